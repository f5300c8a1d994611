//! From the bytes of a file to its characters, whatever it was saved as.

use core::char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Unknown,
    /// UTF-8, and Windows-1252 (which includes Latin-1) for each byte that isn't: collections are
    /// often joined from files of both kinds.
    Bytes,
    Utf16 {
        big_endian: bool,
    },
    Compressed,
}

/// What Windows-1252 has from 0x80 to 0x9f, where Latin-1 has control codes.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Reads UTF-8, Latin-1, Windows-1252 and UTF-16 from chunks that are cut anywhere.
#[derive(Clone, Default)]
pub struct Decoder {
    encoding: Encoding,
    /// Bytes that don't yet make a character; no character needs a fifth to be recognised.
    pending: heapless::Vec<u8, 4>,
    after_return: bool,
    /// The last character, and how many in a row were bytes that are no UTF-8.
    last: char,
    stray_bytes: u8,
    is_in_doubt: bool,
}

impl Decoder {
    /// The next character, with `\n` for each kind of line end and never a NUL. `None` when
    /// `input` is used up; `at_end` says that no more will follow.
    #[inline]
    pub fn next(&mut self, input: &mut &[u8], at_end: bool) -> Option<char> {
        loop {
            let letter = match **input {
                [byte @ ..0x80, ..]
                    if self.encoding == Encoding::Bytes && self.pending.is_empty() =>
                {
                    (*input, self.last, self.stray_bytes) = (&input[1..], byte.into(), 0);
                    byte.into()
                }
                _ => self.decode(input, at_end)?,
            };
            match (core::mem::replace(&mut self.after_return, letter == '\r'), letter) {
                (true, '\n') => {}
                (_, '\r') => return Some('\n'),
                (_, '\0') => return Some(REPLACEMENT_CHARACTER),
                _ => return Some(letter),
            }
        }
    }

    /// Whether the input turned out to be an archive, of which nothing is read.
    pub fn is_compressed(&self) -> bool {
        self.encoding == Encoding::Compressed
    }

    /// Whether what was read as Windows-1252 is unlike any language that is written in it.
    pub fn is_in_doubt(&self) -> bool {
        self.is_in_doubt
    }

    /// Other alphabets give whole words of accents, and Polish gives signs inside words.
    fn weigh(&mut self, letter: char, length: usize) {
        let is_stray = length == 1 && !letter.is_ascii() && self.encoding == Encoding::Bytes;
        let counts = is_stray && letter.is_alphabetic();
        self.stray_bytes = if counts { self.stray_bytes.saturating_add(1) } else { 0 };
        let is_misplaced = is_stray && self.last.is_alphabetic() && "³¹¾¿".contains(letter);
        self.is_in_doubt |= self.stray_bytes >= 3 || is_misplaced;
        self.last = letter;
    }

    fn decode(&mut self, input: &mut &[u8], at_end: bool) -> Option<char> {
        loop {
            let is_all = self.pending.is_full() || at_end && input.is_empty();
            if self.encoding == Encoding::Unknown && is_all {
                self.encoding = sniff(&self.pending);
            }
            let found = match self.encoding {
                Encoding::Unknown => None,
                Encoding::Bytes => utf8(&self.pending, is_all),
                Encoding::Utf16 { big_endian } => utf16(&self.pending, big_endian, is_all),
                Encoding::Compressed => {
                    *input = &[];
                    return None;
                }
            };
            if let Some((letter, length)) = found {
                self.pending.drain(..length);
                self.weigh(letter, length);
                return Some(letter);
            }
            self.pending.push(*input.split_off_first()?).ok()?;
        }
    }
}

fn sniff(start: &[u8]) -> Encoding {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Encoding::Utf16 { big_endian: false },
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Encoding::Utf16 { big_endian: true },
        [0x1f, 0x8b, ..]
        | b"\x28\xb5\x2f\xfd"
        // The frame that pzstd begins with.
        | [0x50..=0x5f, 0x2a, 0x4d, 0x18]
        | b"PK\x03\x04"
        | b"\xfd7zX"
        | b"7z\xbc\xaf"
        | [b'B', b'Z', b'h', _] => Encoding::Compressed,
        _ => Encoding::Bytes,
    }
}

/// The first character of `bytes` and its length; `None` if more bytes are needed to tell.
fn utf8(bytes: &[u8], is_all: bool) -> Option<(char, usize)> {
    if let Some(letter) = bytes.utf8_chunks().next()?.valid().chars().next() {
        return Some((letter, letter.len_utf8()));
    }
    let may_go_on = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none());
    let letter = WINDOWS_1252.chars().nth(usize::from(bytes[0] & 0x7f)).unwrap_or(bytes[0].into());
    (is_all || !may_go_on).then_some((letter, 1))
}

fn utf16(bytes: &[u8], big_endian: bool, is_all: bool) -> Option<(char, usize)> {
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    match char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).next() {
        Some(Ok(letter)) => Some((letter, 2 * letter.len_utf16())),
        _ => (is_all && !bytes.is_empty()).then_some((REPLACEMENT_CHARACTER, bytes.len().min(2))),
    }
}
