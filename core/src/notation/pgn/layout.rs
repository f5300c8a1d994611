//! Setting moves and comments in lines.

use core::fmt::{self, Write};

/// The standard asks for lines of fewer than 80 characters.
const WIDTH: usize = 79;

#[derive(Clone, Copy, Default)]
pub struct Layout {
    column: usize,
    /// Tags were written last, so that a blank line must come before anything else.
    after_tags: bool,
    /// A `(` waits to be written with the next word, so that no line ends with it.
    opens: bool,
}

impl Layout {
    pub fn tag(&mut self, out: &mut dyn Write, name: &str, value: &str) -> fmt::Result {
        if self.column > 0 {
            out.write_char('\n')?;
        }
        *self = Self { after_tags: true, ..Self::default() };
        let pair = "[".chars().chain(spell(name)).chain(" \"".chars());
        pair.chain(escape(value)).try_for_each(|letter| out.write_char(letter))?;
        out.write_str("\"]\n")
    }

    /// Writes what is not to be broken across lines.
    pub fn word(
        &mut self,
        out: &mut dyn Write,
        mut letters: impl Iterator<Item = char> + Clone,
    ) -> fmt::Result {
        let width = usize::from(self.opens) + letters.clone().count();
        if core::mem::take(&mut self.after_tags)
            || self.column > 0 && self.column + 1 + width > WIDTH
        {
            out.write_char('\n')?;
            self.column = 0;
        }
        // Some readers take a line that begins like this for an escape or a tag, even in a comment.
        if self.column > 0 || matches!(letters.clone().next(), Some('%' | '[')) {
            out.write_char(' ')?;
            self.column += 1;
        }
        if core::mem::take(&mut self.opens) {
            out.write_char('(')?;
        }
        self.column += width;
        letters.try_for_each(|letter| out.write_char(letter))
    }

    pub fn comment(&mut self, out: &mut dyn Write, text: &str) -> fmt::Result {
        // Beyond ASCII, a space or a control code may be a letter of another code page.
        let is_gap = |letter: char| letter == ' ' || letter.is_ascii_control();
        let mut words = text.split(is_gap).filter(|word| !word.is_empty());
        let (mut opening, mut word) = (Some('{'), words.next().unwrap_or_default());
        loop {
            let next = words.next();
            // PGN has no way to escape a brace.
            let letters = word.chars().map(|letter| match letter {
                '{' => '(',
                '}' => ')',
                _ => letter,
            });
            let closing = next.is_none().then_some('}');
            self.word(out, opening.take().into_iter().chain(letters).chain(closing))?;
            let Some(next) = next else { return Ok(()) };
            word = next;
        }
    }

    pub fn open(&mut self) {
        self.opens = true;
    }

    pub fn close(&mut self, out: &mut dyn Write) -> fmt::Result {
        if self.opens || self.column >= WIDTH {
            return self.word(out, ")".chars());
        }
        self.column += 1;
        out.write_char(')')
    }

    pub fn end(&mut self, out: &mut dyn Write, result: &str) -> fmt::Result {
        self.word(out, result.chars())?;
        *self = Self::default();
        out.write_str("\n\n")
    }
}

/// A tag's name in ASCII, which is all that other programs read there: `é` becomes `u00e9`.
pub fn spell(name: &str) -> impl Iterator<Item = char> {
    name.encode_utf16().flat_map(|unit| {
        let plain = char::from_u32(unit.into()).filter(char::is_ascii);
        let digits = [12, 8, 4, 0].map(|shift| char::from_digit(u32::from(unit >> shift) % 16, 16));
        let spelled = [Some('u')].into_iter().chain(digits).flatten();
        plain.into_iter().chain(spelled.filter(move |_| plain.is_none()))
    })
}

/// A tag's value as it stands between its quotes.
pub fn escape(value: &str) -> impl Iterator<Item = char> {
    value.chars().flat_map(|letter| {
        let backslash = matches!(letter, '"' | '\\').then_some('\\');
        backslash.into_iter().chain([if letter.is_ascii_control() { ' ' } else { letter }])
    })
}
