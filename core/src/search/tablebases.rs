//! What the search asks of endgame tablebases.

use crate::board::Position;
use crate::eval::Verdict;

/// Solved endgames, such as Syzygy tables. Every thread of a search probes them at once, and never
/// with a position that has a right to castle. `None` says that the answer isn't at hand.
pub trait Tablebases: Sync {
    /// The pieces, kings included, of the largest ending.
    fn most_pieces(&self) -> u32;

    /// How `position` ends.
    fn verdict(&self, position: &Position) -> Option<Verdict>;

    /// The plies to the next capture, pawn move or mate, which the winner hastens and the loser
    /// delays: negative for the loser, 0 in a draw, and over 100 where the fifty-move rule decides.
    fn distance(&self, position: &Position) -> Option<i32>;
}

/// The tablebases of one search.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub tables: &'a dyn Tablebases,
    pub most_pieces: u32,
}
