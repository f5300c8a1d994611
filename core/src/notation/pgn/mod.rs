//! Portable Game Notation, read and written as a stream.
//!
//! A [`Reader`] is fed a file in chunks of any size and answers with [`Event`]s; a [`Writer`] is
//! told a game move by move. Each is one value of a fixed size that borrows nothing, so a file of
//! any length takes the same memory.

mod aside;
pub(crate) mod decode;
mod event;
mod glyphs;
mod layout;
mod letters;
mod lexer;
mod lookahead;
mod notice;
mod reader;
mod result;
mod tags;
mod token;
mod tree;
mod writer;

pub use event::Event;
pub use notice::Notice;
pub use reader::Reader;
pub use result::GameResult;
pub use writer::Writer;

use crate::{Error, ErrorKind};

/// How deeply variations may nest.
///
/// ```
/// # use inlay_core::pgn::{MAX_DEPTH, Writer};
/// let (mut writer, mut pgn) = (Writer::new(), String::new());
/// for depth in 0..=MAX_DEPTH {
///     writer.play(&mut pgn, writer.position().parse_san("e4")?)?;
///     assert_eq!(writer.start_variation().is_ok(), depth < MAX_DEPTH);
/// }
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub const MAX_DEPTH: usize = 128;

/// The most bytes of UTF-8 in a tag, as it stands between its brackets, and in one piece of a
/// comment.
///
/// ```
/// # use inlay_core::pgn::{MAX_TEXT, Writer};
/// let (mut writer, mut pgn) = (Writer::new(), String::new());
/// assert!(writer.tag(&mut pgn, "Site", &"x".repeat(MAX_TEXT)).is_err());
/// ```
pub const MAX_TEXT: usize = 4096;

const fn syntax(message: &'static str) -> Error {
    Error::new(ErrorKind::Syntax, message)
}

const LONG_TAG: Error = syntax("a tag is longer than 4096 bytes");

static_assertions::assert_impl_all!(Reader: Send, Sync, Clone);
static_assertions::assert_impl_all!(Writer: Send, Sync, Clone);
static_assertions::const_assert!(
    size_of::<Reader>() <= 32 << 10 && size_of::<Writer>() <= 32 << 10
);
