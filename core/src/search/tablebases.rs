//! What the search asks of endgame tablebases.

use crate::board::Position;
use crate::eval::Verdict;

/// Solved endgames, such as Syzygy tables. Every thread of a search probes them at once, and never
/// with a position that has a right to castle. `None` says that the answer isn't at hand.
///
/// ```
/// # use inlay_core::{Control, Engine, Full, Limits, Position, Tablebases, Verdict};
/// # let mut block = Box::new_uninit_slice(4 << 20);
/// # let mut engine = Engine::<Full>::new(&mut block, 1)?;
/// struct AllDrawn;
/// impl Tablebases for AllDrawn {
///     fn most_pieces(&self) -> u32 { 3 }
///     fn verdict(&self, _: &Position) -> Option<Verdict> { Some(Verdict::Draw) }
///     fn distance(&self, _: &Position) -> Option<i32> { Some(0) }
/// }
/// engine.set_tablebases(Some(&AllDrawn))?;
/// engine.set_position("8/8/8/8/8/k7/P7/K7 w".parse()?);
/// let report = engine.search(&Limits::depth(2), &Control::new(), &mut ())?;
/// assert_eq!(report.best_line().tablebase(), Some(Verdict::Draw));
/// # Ok::<(), inlay_core::Error>(())
/// ```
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
