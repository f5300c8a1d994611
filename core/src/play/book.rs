//! The book's move.

use crate::board::{Move, Position};
use crate::book::{Book, Learning};
use crate::search::Style;

/// One of the book's moves for `position`. With `learning`, it explores `epsilon` percent of the
/// time.
pub fn book_move(
    book: &Book,
    learning: Option<&Learning>,
    position: &Position,
    epsilon: u32,
    style: &Style,
) -> Option<Move> {
    // Each game learned changes the seed, or a fixed `Seed` would explore one line for ever.
    let learned = u64::from(learning.map_or(0, Learning::checksum)) << 32;
    book.choose(position, learning, epsilon, &mut style.random(position.key() ^ learned))
}
