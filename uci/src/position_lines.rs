//! Files with a FEN or a line of EPD on each line, read as a stream.

use std::io::{self, BufRead};

use crate::console::MAX_LINE_BYTES;

pub const TOO_LONG: io::ErrorKind = io::ErrorKind::FileTooLarge;

/// A line that is neither blank nor a comment.
pub struct Line<'a> {
    /// The byte at which it begins.
    pub offset: u64,
    /// Counted from 1.
    pub number: u64,
    bytes: &'a [u8],
}

impl Line<'_> {
    /// Positions are ASCII, which is what UTF-16 becomes without its NULs and its first mark.
    pub fn text(&self) -> String {
        let bytes = self.bytes.iter().skip_while(|byte| !byte.is_ascii_graphic());
        let bytes: Vec<u8> = bytes.copied().filter(|byte| !matches!(byte, 0 | 0x1a)).collect();
        String::from_utf8_lossy(&bytes).trim_end().to_owned()
    }

    /// All of it, as UTF-8 or else as Windows-1252.
    pub fn whole(&self) -> String {
        let is_padding = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
        let western = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(self.bytes).0;
        let text = str::from_utf8(self.bytes)
            .map_or_else(western, Into::into)
            .replace(['\0', '\u{1a}'], "");
        text.trim_matches(is_padding).to_owned()
    }
}

pub struct PositionLines<R> {
    input: R,
    line: Vec<u8>,
    offset: u64,
    number: u64,
    follows_return: bool,
    keeps_comments: bool,
}

impl<R: BufRead> PositionLines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            line: Vec::new(),
            offset: 0,
            number: 0,
            follows_return: false,
            keeps_comments: false,
        }
    }

    /// For a caller who can tell a comment from a row of a table that begins like one.
    pub fn with_comments(input: R) -> Self {
        Self { keeps_comments: true, ..Self::new(input) }
    }

    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        loop {
            let (offset, end) = (self.offset, self.read_line()?);
            let ends_pair = self.follows_return
                && end == Some(b'\n')
                && self.line.iter().all(|&byte| byte == 0);
            self.follows_return = end == Some(b'\r');
            self.number += u64::from(!ends_pair);
            let has_letters =
                || str::from_utf8(&self.line).is_ok_and(|text| text.contains(char::is_alphabetic));
            match self
                .line
                .iter()
                .find(|byte| byte.is_ascii_graphic())
                .or_else(|| has_letters().then_some(&0))
            {
                None if end.is_none() => return Ok(None),
                None => {}
                Some(b'#' | b'%' | b';' | b'/') if !self.keeps_comments => {}
                Some(_) => {
                    return Ok(Some(Line { offset, number: self.number, bytes: &self.line }));
                }
            }
        }
    }

    /// Goes on after an error of the kind [`TOO_LONG`], and gives the number of that line.
    pub fn pass_over_long_line(&mut self) -> io::Result<u64> {
        loop {
            match self.read_line() {
                Err(error) if error.kind() == TOO_LONG => {}
                end => {
                    self.follows_return = end? == Some(b'\r');
                    self.number += 1;
                    return Ok(self.number);
                }
            }
        }
    }

    /// Reads up to a CR or an LF, and gives that; `None` at the end of the input.
    fn read_line(&mut self) -> io::Result<Option<u8>> {
        self.line.clear();
        loop {
            let buffer = self.input.fill_buf()?;
            let length = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            self.line.extend_from_slice(&buffer[..length]);
            let used = length + usize::from(end.is_some());
            self.input.consume(used);
            self.offset += used as u64;
            if end.is_some() || used == 0 {
                return Ok(end);
            } else if self.line.len() > MAX_LINE_BYTES {
                return Err(io::Error::new(TOO_LONG, "a line is too long to be a position"));
            }
        }
    }
}
