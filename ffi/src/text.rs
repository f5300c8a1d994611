//! Text in C's buffers, without `core::fmt`, which firmware has no room for.

use core::ffi::c_char;
use core::mem::MaybeUninit;

/// Text that is being written. Once a piece doesn't fit, nothing more is taken.
pub struct Buffer<'a> {
    room: &'a mut [MaybeUninit<c_char>],
    length: usize,
    overflowed: bool,
}

impl<'a> Buffer<'a> {
    /// A text field of a struct.
    pub fn field(field: &'a mut [c_char]) -> Self {
        // SAFETY: the layouts are the same, and a buffer writes only initialised bytes.
        let room = unsafe { &mut *(core::ptr::from_mut(field) as *mut [MaybeUninit<c_char>]) };
        Self::new(room)
    }

    pub fn new(room: &'a mut [MaybeUninit<c_char>]) -> Self {
        let overflowed = room.first_mut().map(|first| first.write(0)).is_none();
        Self { room, length: 0, overflowed }
    }

    pub fn has_overflowed(&self) -> bool {
        self.overflowed
    }

    /// Leaves empty text.
    pub fn discard(self) {
        Self::new(self.room);
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    /// For a path, which needn't be UTF-8.
    #[inline(never)]
    pub fn push_bytes(&mut self, text: &[u8]) {
        let end = self.length + text.len();
        match self.room.get_mut(self.length..=end) {
            Some([room @ .., nul]) if !self.overflowed => {
                for (slot, &byte) in room.iter_mut().zip(text) {
                    // A NUL would end the text early.
                    slot.write(if byte == 0 { b' ' } else { byte } as c_char);
                }
                nul.write(0);
                self.length = end;
            }
            _ => self.overflowed = true,
        }
    }

    /// Appends an item of a list.
    pub fn push_item(&mut self, separator: &str, item: &str) {
        if self.length > 0 {
            self.push(separator);
        }
        self.push(item);
    }

    pub fn push_number(&mut self, number: i32) {
        if number < 0 {
            self.push("-");
        }
        self.push_digits(number.unsigned_abs());
    }

    fn push_digits(&mut self, number: u32) {
        if number >= 10 {
            self.push_digits(number / 10);
        }
        self.push(char::from(b'0' + (number % 10) as u8).encode_utf8(&mut [0; 4]));
    }
}

#[cfg(feature = "pgn")]
impl core::fmt::Write for Buffer<'_> {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        self.push(text);
        if self.overflowed { Err(core::fmt::Error) } else { Ok(()) }
    }
}

/// Sets a text field to as many whole letters of `text` as fit.
pub fn fill(field: &mut [c_char], text: &str) {
    let end = text.floor_char_boundary(field.len().saturating_sub(1));
    Buffer::field(field).push(text.get(..end).unwrap_or_default());
}

/// The words of a list, each with its offset.
pub fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}
