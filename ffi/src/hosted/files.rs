//! What every reader of a file does first, and how it fails.

use std::path::Path;
use std::{fs, io};

use bstr::ByteSlice;

use crate::INLAY_ERROR_FILE;
use crate::status::{Failure, Fallible, refuse};

pub fn failure(doing: &'static str) -> impl Fn(io::Error) -> Failure {
    move |cause| Failure::new(INLAY_ERROR_FILE, format!("the file can't be {doing}: {cause}"))
}

/// Asked before opening a file, which for a pipe might never end.
pub fn ordinary_size(path: &Path) -> Fallible<u64> {
    match fs::metadata(path).map_err(failure("read"))? {
        found if found.is_file() => Ok(found.len()),
        _ => refuse(INLAY_ERROR_FILE, "that is no ordinary file"),
    }
}

/// The path that a C string names: any bytes on Unix, and UTF-8 elsewhere.
pub fn path_of(text: &[u8]) -> Fallible<&Path> {
    text.to_path().or_else(|_| refuse(INLAY_ERROR_FILE, "the path isn't UTF-8"))
}
