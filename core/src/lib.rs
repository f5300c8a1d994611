//! The core of Inlay, a chess engine to set into your own program.
//!
//! It needs neither `std` nor an allocator, does no I/O and starts no threads.

#![no_std]

#[cfg(test)]
extern crate std;

mod backend;
mod board;
mod error;
mod eval;
mod notation;
mod random;

pub use backend::Backend;
pub use board::{Bitboard, Color, File, Piece, PieceKind, Rank, Square, Squares};
pub use board::{MAX_MOVES, Move, MoveList, Outcome, Position, Undo, Variant, Wing};
pub use error::{Error, ErrorKind};
pub use eval::classic::{Explanation, ExplanationRow};
#[cfg(feature = "pgn")]
pub use notation::pgn;
pub use notation::{Epd, Fen, Operand, Repairs, San, Text, Uci};

/// What only the lab and the fuzzers need. Anything here may change in any release.
#[cfg(feature = "unstable")]
pub mod unstable {
    pub use crate::eval::Score;
    pub use crate::eval::classic::tuning;
    pub use crate::random::Random;
}
