//! A table's bytes, read in a way that can fail.
//!
//! A mapped file would be quicker, but one that is shortened, as copying over it does, kills the
//! process that reads it.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Files up to this size are copied, after which nothing that happens to them matters. Every
/// header is shorter.
const COPIED_BYTES: u64 = 1 << 20;

pub enum Contents {
    Copied(Vec<u8>),
    /// It is opened for each probe: a full set has more files than a process may keep open.
    OnDisk(PathBuf, Stamp),
}

/// Tells whether a file is still the one whose header was read.
#[derive(PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Self { length: metadata.len(), modified: metadata.modified().ok() }
    }
}

/// The contents, for the length of one probe.
pub enum Reader<'a> {
    Memory(&'a [u8]),
    File(File),
}

impl Contents {
    pub fn open(path: &Path) -> io::Result<Self> {
        let stamp = Stamp::of(&path.metadata()?);
        if stamp.length <= COPIED_BYTES {
            return std::fs::read(path).map(Self::Copied);
        }
        usize::try_from(stamp.length).map_err(|_| io::Error::other("it is too large"))?;
        Ok(Self::OnDisk(std::path::absolute(path)?, stamp))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Copied(bytes) => bytes.len(),
            Self::OnDisk(_, stamp) => stamp.length as usize,
        }
    }

    /// Where the header is.
    pub fn head(&self) -> Range<usize> {
        0..self.len().min(COPIED_BYTES as usize)
    }

    /// What `read` makes of the contents; `None` too if the file has changed since it was opened.
    pub fn read<T>(&self, read: impl FnOnce(&Reader) -> Option<T>) -> Option<T> {
        match self {
            Self::Copied(bytes) => read(&Reader::Memory(bytes)),
            Self::OnDisk(path, stamp) => {
                let reader = Reader::File(File::open(path).ok()?);
                let answer = read(&reader);
                let Reader::File(file) = reader else { return None };
                answer.filter(|_| file.metadata().is_ok_and(|now| Stamp::of(&now) == *stamp))
            }
        }
    }
}

impl Reader<'_> {
    pub fn get(&self, range: Range<usize>) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Memory(bytes) => bytes.get(range).map(Cow::Borrowed),
            Self::File(file) => {
                let (mut file, mut bytes) = (file, vec![0; range.len()]);
                file.seek(SeekFrom::Start(range.start as u64)).ok()?;
                file.read_exact(&mut bytes).ok()?;
                Some(Cow::Owned(bytes))
            }
        }
    }
}
