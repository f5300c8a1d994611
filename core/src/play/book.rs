//! The book's move.

use crate::board::{Move, Position};
use crate::book::{Book, Learning};
use crate::search::Style;

/// One of the book's moves for `position`, by their weights.
pub fn book_move(book: &Book, position: &Position, style: &Style) -> Option<Move> {
    book.choose(position, &mut style.random(position.key()), |_| true)
}

/// One of them by what has been learned. It explores `epsilon` percent of the time.
pub fn learned_move(
    book: &Book,
    learning: &Learning,
    position: &Position,
    epsilon: u32,
    style: &Style,
) -> Option<Move> {
    // Each game learned changes the seed, or a fixed `Seed` would explore one line for ever.
    let learned = u64::from(learning.checksum()) << 32;
    book.choose_learned(position, learning, epsilon, &mut style.random(position.key() ^ learned))
}
