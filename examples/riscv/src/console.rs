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
        // `remove(0)` would link `memmove`, and flash is scarce.
        self.waiting.reverse();
        let first = self.waiting.pop().unwrap_or_default();
        self.waiting.reverse();
        first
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
        // `str::parse` would link the validation of UTF-8.
        let word = self.word()?;
        let (sign, digits) = match &word[..] {
            [b'-', digits @ ..] => (-1, digits),
            [b'+', digits @ ..] | digits => (1, digits),
        };
        let mut number = (!digits.is_empty()).then_some(0_i64)?;
        for &digit in digits {
            let digit = char::from(digit).to_digit(10)?;
            number = number.checked_mul(10)?.checked_add(digit.into())?;
        }
        Some(sign * number)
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
    loop {
        let rest = board::divide(number, 10);
        if digits.push(b'0' + (number - 10 * rest).to_le_bytes()[0]).is_err() || rest == 0 {
            break;
        }
        number = rest;
    }
    print(label);
    digits.into_iter().rev().for_each(board::send);
}
