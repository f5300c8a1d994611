//! The files of books and of what is learned about them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use inlay_core::{Book, Learning};

use super::files::{failure, ordinary_size};
use crate::book::Game;
use crate::handle::Inner;
use crate::profiles::{AnyEngine, each};
use crate::status::{Failure, Fallible, refuse};
use crate::{INLAY_ERROR_BAD_DATA, INLAY_ERROR_FILE, INLAY_ERROR_MEMORY};

const MAX_FILE_BYTES: u64 = 4 << 30;

/// The bytes that the engine borrows. They stay where they are when a vector moves.
#[derive(Default)]
pub struct BookFiles {
    book: Vec<u8>,
    learning: Option<(PathBuf, Vec<u8>)>,
}

fn read(path: &Path) -> Fallible<Vec<u8>> {
    if ordinary_size(path)? > MAX_FILE_BYTES {
        return refuse(INLAY_ERROR_FILE, "the file is larger than 4 GiB");
    }
    fs::read(path).map_err(failure("read"))
}

/// The core reads no UTF-16, in which Windows programs may save an EPD book.
fn as_utf8(bytes: Vec<u8>) -> Vec<u8> {
    let begins_text = |unit: &fn([u8; 2]) -> u16| {
        let mut start = bytes.as_chunks().0.iter().take(8).map(|&pair| unit(pair));
        start.clone().next() == Some(0xfeff) || start.all(|unit| (9..0x7f).contains(&unit))
    };
    let Some(unit) = [u16::from_le_bytes, u16::from_be_bytes].into_iter().find(begins_text) else {
        return bytes;
    };
    let units: Vec<_> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
    String::from_utf16_lossy(&units).into_bytes()
}

/// Names the line of a fault in text, and the byte of any other.
fn place(error: inlay_core::Error, bytes: &[u8]) -> Failure {
    let (status, before) = (Failure::from(error).status, &bytes[..error.offset().min(bytes.len())]);
    let ends_line = |at: &usize| {
        before[*at] == b'\n' || before[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
    };
    let message = match (status, before.len()) {
        (INLAY_ERROR_BAD_DATA, 0) => error.to_string(),
        (INLAY_ERROR_BAD_DATA, byte) => format!("byte {byte}: {error}"),
        (_, length) => format!("line {}: {error}", 1 + (0..length).filter(ends_line).count()),
    };
    Failure::new(status, message)
}

/// Learning that goes on from `saved` and has room to grow, and the memory that it borrows.
///
/// # Safety
/// The memory must outlive it, untouched.
unsafe fn lend(mut saved: Vec<u8>) -> Fallible<(Learning<'static>, Vec<u8>)> {
    let length = saved.len();
    if length > 0 && Learning::restore(&mut saved)?.as_bytes().len() != length {
        return refuse(INLAY_ERROR_BAD_DATA, "the learning file goes on after its end");
    }
    saved.resize(length + length / 2 + Learning::memory_size(Learning::MOVES_PER_GAME), 0);
    // SAFETY: the caller vouches for the memory.
    let memory = unsafe { std::slice::from_raw_parts_mut(saved.as_mut_ptr(), saved.len()) };
    Ok((if length > 0 { Learning::restore(memory) } else { Learning::new(memory) }?, saved))
}

/// A file that isn't there yet is an empty one.
fn read_learning(path: &Path) -> Fallible<Vec<u8>> {
    if path.try_exists().map_err(failure("read"))? { read(path) } else { Ok(Vec::new()) }
}

/// The same file, whatever becomes of the working folder, and not a link to it.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|missing| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

/// A kill or a power cut at any moment leaves the old file or the new one, with the old mode.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

impl Inner {
    pub(super) fn load_book(&mut self, path: Option<&Path>) -> Fallible {
        let file = path.map(|path| read(path).map(as_utf8)).transpose()?;
        // SAFETY: the vector is kept, unchanged, for as long as the book is.
        let bytes = file
            .as_ref()
            .map(|file| unsafe { std::slice::from_raw_parts(file.as_ptr(), file.len()) });
        let book =
            bytes.map(|bytes| Book::new(bytes).map_err(|error| place(error, bytes))).transpose()?;
        each!(&mut self.engine, |engine| engine.set_book(book));
        self.hosted.books.book = file.unwrap_or_default();
        Ok(())
    }

    pub(super) fn load_learning(&mut self, path: Option<&Path>) -> Fallible {
        let Some(path) = path else {
            self.engine.set_learning(None);
            self.hosted.books.learning = None;
            return Ok(());
        };
        let path = resolve(path).map_err(failure("made"))?;
        // SAFETY: the memory is kept for as long as the learning is.
        let (learning, memory) = unsafe { lend(read_learning(&path)?) }?;
        self.engine.set_learning(Some(learning));
        self.hosted.books.learning = Some((path, memory));
        Ok(())
    }

    /// To be called once the engine has another book.
    pub fn forget_book_file(&mut self) {
        self.hosted.books.book = Vec::new();
        self.hosted.texts.retain(|(option, _)| option.name() != "BookFile");
    }

    /// To be called once the engine has other memory for learning.
    pub fn forget_learning_file(&mut self) {
        self.hosted.books.learning = None;
        self.hosted.texts.retain(|(option, _)| option.name() != "BookLearningFile");
    }

    pub fn has_learning_file(&self) -> bool {
        self.hosted.books.learning.is_some()
    }

    pub(super) fn hand_over_book(&mut self, to: &mut AnyEngine) {
        let book = each!(&self.engine, |engine| engine.book());
        each!(&mut *to, |engine| engine.set_book(Some(book)));
        to.set_learning(self.engine.set_learning(None));
    }

    /// Adds the games that `teach` gives to the learning file: all of them, or none. The file is
    /// read again under a lock, so that engines that share it lose nothing of one another's.
    pub(crate) fn update_learning_file(
        &mut self,
        teach: impl FnOnce(&mut dyn FnMut(&Game) -> Fallible) -> Fallible,
    ) -> Fallible {
        let Some((path, kept)) = &mut self.hosted.books.learning else {
            return refuse(crate::INLAY_ERROR_UNSUPPORTED, "the option BookLearningFile isn't set");
        };
        // Appending leaves whole a file that happens to have the lock's name.
        let lock = File::options().create(true).read(true).append(true).clone();
        let lock = lock.open(path.with_added_extension("lock")).map_err(failure("written"))?;
        lock.lock().map_err(failure("locked"))?;

        let engine = &mut self.engine;
        // SAFETY: the memory is kept, or the engine gets its old learning back, before the end.
        let (learning, mut memory) = unsafe { lend(read_learning(path)?) }?;
        let old = engine.set_learning(Some(learning));
        let taught = teach(&mut |game| learn_with_room(engine, &mut memory, game));
        let saved = engine.learning().map_or(&[][..], Learning::as_bytes);
        let ending = taught.and_then(|()| replace(path, saved).map_err(failure("written")));
        match ending {
            Ok(()) => *kept = memory,
            Err(_) => drop(engine.set_learning(old)),
        }
        ending
    }
}

fn learn_with_room(engine: &mut AnyEngine, memory: &mut Vec<u8>, game: &Game) -> Fallible {
    match engine.learn(game) {
        Err(full) if full.status == INLAY_ERROR_MEMORY => {
            let saved = engine.learning().map_or(&[][..], Learning::as_bytes).to_vec();
            // SAFETY: the new memory takes the place of the old, as the learning does.
            let (learning, larger) = unsafe { lend(saved) }?;
            engine.set_learning(Some(learning));
            *memory = larger;
            engine.learn(game)
        }
        ending => ending,
    }
}
