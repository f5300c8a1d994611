//! What a reader finds.

use super::{GameResult, Notice};
use crate::{Error, Move, Position};

/// One thing that a [`Reader`](super::Reader) found.
///
/// A game is `GameStart`, its `Tag`s, `Setup`, its moves with their annotations, and `GameEnd`.
/// An `Error` takes the place of the rest of its game, `GameEnd` included. Comments can come
/// anywhere, and so can the error of text that is no game at all.
///
/// ```
/// # use inlay_core::pgn::{Event, Reader};
/// let (mut reader, mut input) = (Reader::new(), "[White \"Anna\"]\n1. e4 *\n".as_bytes());
/// assert_eq!(reader.read(&mut input), Some(Event::GameStart));
/// assert_eq!(reader.read(&mut input), Some(Event::Tag { name: "White", value: "Anna" }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A game begins.
    GameStart,
    /// A tag pair.
    Tag {
        /// Its name, such as `White`.
        name: &'a str,
        /// Its value, with escapes undone.
        value: &'a str,
    },
    /// The tags are over, and the game starts from this position.
    Setup(&'a Position),
    /// A legal move, in the main line or a variation.
    Move {
        /// The move.
        mv: Move,
        /// The position in which it is played.
        before: &'a Position,
    },
    /// The side to move passes.
    NullMove,
    /// A piece of a comment, of either kind. A comment under 2 KiB is one piece.
    Comment {
        /// The text as it stands in the file, but in UTF-8 and with `\n` for each line's end.
        text: &'a str,
        /// Whether the comment ends with this piece.
        last: bool,
    },
    /// A numeric annotation glyph, written as `$5` or as its symbol, `!?`.
    Nag(u8),
    /// An alternative to the last move begins.
    VariationStart,
    /// The alternative ends, and the line that it left goes on.
    VariationEnd,
    /// The result that ends the moves. Many files lack it.
    Result(GameResult),
    /// The game is whole. Its result is the one after the moves, or failing that its tag's, unless
    /// mate or stalemate says otherwise. One such as `0-0` is `Unknown`.
    GameEnd(GameResult),
    /// Something in the game at hand was mended, or is in doubt. The game goes on.
    Notice {
        /// The line, counted from 1.
        line: u64,
        /// What it was.
        notice: Notice,
        /// The word at fault; empty if the fault is in no one word.
        text: &'a str,
    },
    /// The game can't be read. Reading goes on with the next.
    Error {
        /// The line of the fault, counted from 1.
        line: u64,
        /// The cause.
        error: Error,
        /// The move or tag at fault; empty if the fault is in no one word.
        text: &'a str,
    },
}
