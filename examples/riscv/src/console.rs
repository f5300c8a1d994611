//! Words and numbers over the serial port. A line is read as it arrives, and is never stored.

use heapless::Vec;

use crate::board;

/// Longer than any word of UCI that matters, such as a FEN's board. A longer one is cut short.
pub type Word = Vec<u8, 80>;

#[derive(Default)]
pub struct Console {
    /// What a search has looked at, and left for later.
    waiting: Vec<u8, 8>,
    line_ended: bool,
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl Console {
    fn byte(&mut self) -> u8 {
        while self.waiting.is_empty() {
            match board::receive() {
                Some(byte) => return byte,
                None => board::sleep(),
            }
        }
        self.waiting.remove(0)
    }

    /// Passes over the rest of the line in hand.
    pub fn next_line(&mut self) {
        while self.word().is_some() {}
        self.line_ended = false;
    }

    /// The line's next word.
    pub fn word(&mut self) -> Option<Word> {
        let mut word = Word::new();
        while !self.line_ended {
            let byte = self.byte();
            self.line_ended = ends_line(byte);
            if byte > b' ' {
                let _ = word.push(byte);
            } else if !word.is_empty() {
                break;
            }
        }
        (!word.is_empty()).then_some(word)
    }

    pub fn number(&mut self) -> Option<i64> {
        str::from_utf8(&self.word()?).ok()?.parse().ok()
    }

    /// Between lines: the next one, once it has arrived, or as much as there is room for.
    pub fn peek_line(&mut self) -> Option<&[u8]> {
        while !self.waiting.is_full() && !self.waiting.last().copied().is_some_and(ends_line) {
            let byte = board::receive()?;
            if byte > b' ' || !self.waiting.is_empty() {
                self.waiting.push(byte).ok()?;
            }
        }
        Some(self.waiting.trim_ascii_end())
    }

    /// Takes the short line that [`Self::peek_line`] has shown.
    pub fn drop_line(&mut self) {
        self.waiting.clear();
    }
}

pub fn print(text: &str) {
    text.bytes().for_each(board::send);
}

pub fn print_number(label: &str, mut number: u64) {
    let mut digits = Vec::<u8, 20>::new();
    while digits.push(b'0' + (number % 10) as u8).is_ok() && number >= 10 {
        number /= 10;
    }
    print(label);
    digits.into_iter().rev().for_each(board::send);
}
