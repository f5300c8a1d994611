//! Reading a table's header without leaving it.

use std::ops::Range;

/// A place in a file, from which little-endian numbers are read.
pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    /// The length of the file, of which `bytes` may be only the beginning.
    pub end: usize,
}

impl<'a> Cursor<'a> {
    /// Passes over `length` bytes, and says where they are.
    pub fn skip(&mut self, length: u64) -> Option<Range<usize>> {
        let end = self.at.checked_add(length.try_into().ok()?)?;
        (end <= self.end).then(|| std::mem::replace(&mut self.at, end)..end)
    }

    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.bytes.get(self.skip(length as u64)?)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn align(&mut self, alignment: usize) {
        self.at = self.at.next_multiple_of(alignment);
    }
}
