//! A table's bytes, and reading them without leaving them.

use std::fs::File;
use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::path::Path;

use memmap2::Mmap;

/// Files up to this size are copied, after which nothing that happens to them matters.
const COPIED_BYTES: u64 = 1 << 20;

pub enum Contents {
    Copied(Vec<u8>),
    Mapped(Mmap),
}

impl Contents {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        if file.metadata()?.len() <= COPIED_BYTES {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            return Ok(Self::Copied(bytes));
        }
        // SAFETY: the manual asks that tables aren't rewritten while they are in use. Terabytes
        // that are read a few bytes at a time leave no other way.
        let map = unsafe { Mmap::map(&file) }?;
        // Only a hint, without which each probe would read far ahead.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Ok(Self::Mapped(map))
    }
}

impl Deref for Contents {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Copied(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}

/// A place in a file, from which little-endian numbers are read.
pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// Passes over `length` bytes, and says where they are.
    pub fn skip(&mut self, length: u64) -> Option<Range<usize>> {
        let end = self.at.checked_add(length.try_into().ok()?)?;
        (end <= self.bytes.len()).then(|| std::mem::replace(&mut self.at, end)..end)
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
