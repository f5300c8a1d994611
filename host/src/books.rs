//! Opening books.

use std::path::Path;

use inlay_core::Book;

use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::profiles::each;

impl Engine {
    /// Plays from the Polyglot or EPD book in a file while [`OwnBook`](crate::options::OwnBook) is
    /// on: the option `BookFile`.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits, options::OwnBook};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("book.epd");
    /// std::fs::write(&path, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm a3;")?;
    /// let mut engine = Engine::new()?;
    /// engine.set(OwnBook(true))?.load_book(&path)?;
    /// assert!(engine.search(&Limits::depth(9))?.is_from_book);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file can't be read, or is no book.
    pub fn load_book(&mut self, path: impl AsRef<Path>) -> Result {
        self.loans.lend_book(as_utf8(files::read(path.as_ref())?), place)?;
        self.keep_path("BookFile", path.as_ref());
        Ok(())
    }

    /// As [`Self::load_book`], for a book in memory, or with `None` the built-in one.
    ///
    /// ```
    /// # use inlay_chess::{Book, Engine};
    /// let book = Book::new(b"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm a3 h3;")?;
    /// let mut engine = Engine::new()?;
    /// engine.set_book(Some(book));
    /// assert_eq!(engine.book().moves(engine.position()).count(), 2);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn set_book(&mut self, book: Option<Book<'static>>) {
        self.loans.set_book(book);
        self.keep_text("BookFile", b"");
    }

    /// Plays from `book` from now on, or from none: [`Self::set_book`] and `OwnBook` in one.
    ///
    /// ```
    /// # use inlay_chess::{Book, Engine};
    /// let mut engine = Engine::new()?;
    /// engine.use_book(Some(Book::SMALL));
    /// assert!(engine.book().moves(engine.position()).eq(Book::SMALL.moves(engine.position())));
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn use_book(&mut self, book: Option<Book<'static>>) {
        self.set_book(book);
        each!(&mut self.loans.core, |core| core.use_book(book));
    }

    /// The book that is in use.
    ///
    /// ```
    /// let engine = inlay_chess::Engine::new()?;
    /// let e4 = engine.position().parse_san("e4")?;
    /// assert!(engine.book().moves(engine.position()).any(|choice| choice.mv == e4));
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn book(&self) -> Book<'_> {
        each!(&self.loans.core, |core| core.book())
    }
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
fn place(error: inlay_core::Error, bytes: &[u8]) -> Error {
    let (kind, before) = (Error::from(error).kind(), &bytes[..error.offset().min(bytes.len())]);
    let ends_line = |at: &usize| {
        before[*at] == b'\n' || before[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
    };
    let message = match (kind, before.len()) {
        (ErrorKind::BadData, 0) => error.to_string(),
        (ErrorKind::BadData, byte) => format!("byte {byte}: {error}"),
        (_, length) => format!("line {}: {error}", 1 + (0..length).filter(ends_line).count()),
    };
    Error::new(kind, message)
}
