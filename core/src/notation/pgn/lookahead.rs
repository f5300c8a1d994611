//! Whether a `{` inside a comment has a `}` of its own.
//!
//! The standard has no nesting, so that `{a { b}` is whole; but programs that quote an engine
//! write `{a {b} c}`. Only what follows tells them apart.

/// The most bytes that are looked at.
const REACH: usize = 2000;

/// Characters that were read ahead, and are still to be lexed.
#[derive(Clone, Default)]
pub struct Lookahead {
    text: heapless::String<REACH>,
    lexed: usize,
    /// How far the current lookahead has read, and how many braces are open there.
    searched: usize,
    open: u32,
}

impl Lookahead {
    #[inline]
    pub fn next(&mut self) -> Option<char> {
        let letter = self.text.get(self.lexed..)?.chars().next()?;
        self.lexed += letter.len_utf8();
        Some(letter)
    }

    /// Begins a search, just after a comment's second `{`.
    pub fn begin(&mut self) {
        self.text.drain(..self.lexed);
        (self.lexed, self.searched, self.open) = (0, 0, 2);
    }

    /// Whether both braces close before the next game. `None` if `more` runs dry first.
    pub fn balances(&mut self, mut more: impl FnMut() -> Option<char>) -> Option<bool> {
        loop {
            let (seen, unseen) = self.text.split_at(self.searched);
            let Some(letter) = unseen.chars().next() else {
                if self.text.len() + char::MAX.len_utf8() > REACH {
                    return Some(false);
                }
                self.text.push(more()?).ok();
                continue;
            };
            self.searched += letter.len_utf8();
            match letter {
                '{' => self.open += 1,
                '}' if self.open == 1 => return Some(true),
                '}' => self.open -= 1,
                'A'..='Z' if seen.ends_with("\n[") => return Some(false),
                _ => {}
            }
        }
    }
}
