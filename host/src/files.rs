//! What every reader of a file does first, and how it fails.

use std::path::Path;
use std::{fs, io};

use bstr::ByteSlice;

use crate::error::{Error, ErrorKind, Result, refuse};

pub fn failure(doing: &'static str) -> impl Fn(io::Error) -> Error {
    move |cause| Error::new(ErrorKind::File, format!("the file can't be {doing}: {cause}"))
}

/// Asked before opening a file, which for a pipe might never end.
pub fn ordinary_size(path: &Path) -> Result<u64> {
    match fs::metadata(path).map_err(failure("read"))? {
        found if found.is_file() => Ok(found.len()),
        _ => refuse(ErrorKind::File, "that is no ordinary file"),
    }
}

#[cfg(feature = "book")]
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if ordinary_size(path)? > 4 << 30 {
        return refuse(ErrorKind::File, "the file is larger than 4 GiB");
    }
    fs::read(path).map_err(failure("read"))
}

/// The path that an option's value names: any bytes on Unix, and UTF-8 elsewhere.
pub fn path_of(text: &[u8]) -> Result<&Path> {
    text.to_path().or_else(|_| refuse(ErrorKind::File, "the path isn't UTF-8"))
}
