//! What a reader finds.

use core::fmt;

use crate::{Color, Error, Move, Position};

/// One thing that a [`Reader`](super::Reader) found.
///
/// A game is `GameStart`, its `Tag`s, `Setup`, its moves with their annotations, and `GameEnd`.
/// An `Error` takes the place of the rest of its game, `GameEnd` included. Comments can come
/// anywhere, and so can the error of text that is no game at all.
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
    /// The game is whole. Its result is the one after the moves, or failing that its tag's.
    GameEnd(GameResult),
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

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`: the game is unfinished, or nobody knows.
    #[default]
    Unknown,
}

impl GameResult {
    /// Reads a result, also as typed or typeset: `½-½`, `1/2`, `1–0`, `0:1`.
    pub fn parse(text: &str) -> Option<Self> {
        let is_half = |text: &str| matches!(text.trim(), "1/2" | "½" | "0.5");
        match text.split_once(['-', ':', '‐', '‑', '‒', '–', '—', '−']) {
            Some((white, black)) => match (white.trim(), black.trim()) {
                ("1", "0") => Some(Self::Win(Color::White)),
                ("0", "1") => Some(Self::Win(Color::Black)),
                _ => (is_half(white) && is_half(black)).then_some(Self::Draw),
            },
            None if text.trim() == "*" => Some(Self::Unknown),
            None => is_half(text).then_some(Self::Draw),
        }
    }

    /// The result as PGN writes it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
