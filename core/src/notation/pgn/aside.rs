//! Finding the end of a variation that can't be played, and is kept as text.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Aside {
    /// The parentheses that opened within it.
    open: u32,
    /// What ends the comment that it is in, where parentheses don't count.
    comment_end: Option<char>,
    /// Whether its `(` is part of the text, and so its `)` too.
    pub is_whole: bool,
}

impl Aside {
    pub fn new(is_whole: bool) -> Self {
        Self { open: 0, comment_end: None, is_whole }
    }

    /// Whether `letter` is the variation's `)`.
    pub fn ends_at(&mut self, letter: char) -> bool {
        match (self.comment_end, letter) {
            (Some(end), _) if end == letter => self.comment_end = None,
            (None, '{') => self.comment_end = Some('}'),
            (None, ';') => self.comment_end = Some('\n'),
            (None, '(') => self.open = self.open.saturating_add(1),
            (None, ')') if self.open == 0 => return true,
            (None, ')') => self.open -= 1,
            _ => {}
        }
        false
    }
}
