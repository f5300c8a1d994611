//! Endgame tablebases: what the search asks of them, and what it does with the answers.

use core::ops::ControlFlow::{Break, Continue};
use core::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::node::Step;
use super::pv::Finding;
use super::tt::Entry;
use super::{Bound, Searcher};
use crate::array::{Array, Length};
use crate::board::{Move, Position};
use crate::eval::{FIFTY_MOVES, Score, Verdict, nnue::Simd};
use crate::profile::Profile;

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

/// Wins that zero the clock by this ply rank alike, so that the search can pick a natural one.
const LEISURE: i32 = 50;
/// A win ranks at this, less the clock at which it zeroes.
const TOP_RANK: i32 = 2000;

/// The tablebases of one search.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub tables: &'a dyn Tablebases,
    pub most_pieces: u32,
}

#[derive(Clone, Copy, Zeroable)]
struct RankedMove {
    mv: Option<Move>,
    rank: i16,
}

/// A worker's dealings with the tablebases in one search.
#[derive(Clone, Copy, Zeroable)]
pub struct Probing<P: Profile> {
    /// The root's moves, best first, if the tables hold the root.
    moves: Array<RankedMove, P::TablebaseMoves>,
    ranked: u16,
    /// Below the root, positions with at most so many pieces are looked up.
    most_pieces: u8,
    /// The ranks lack distances, and the clock has run: their wins may come too late.
    wins_are_unsure: bool,
}

impl<P: Profile> Probing<P> {
    fn ranked(&self) -> &[RankedMove] {
        self.moves.get(..self.ranked.into()).unwrap_or_default()
    }

    pub fn holds_root(&self) -> bool {
        !self.ranked().is_empty()
    }

    fn rank_of(&self, mv: Move) -> Option<i32> {
        self.ranked().iter().find(|ranked| ranked.mv == Some(mv)).map(|ranked| ranked.rank.into())
    }

    /// Whether `mv` is good enough to begin the line of that index.
    pub fn allows(&self, mv: Move, line: usize) -> bool {
        self.ranked().get(line).is_none_or(|least| self.rank_of(mv) >= Some(least.rank.into()))
    }

    /// Gives a root move the tables' value, unless the search has found a mate.
    pub fn revise(&self, mv: Option<Move>, finding: &mut Finding) {
        let rank = mv.and_then(|mv| self.rank_of(mv));
        if let Some(rank) = rank.filter(|_| finding.score.mate_in_moves().is_none()) {
            let sign = if rank.abs() >= TOP_RANK - FIFTY_MOVES { rank.signum() } else { 0 };
            if sign == 0 || !self.wins_are_unsure {
                finding.score = Score(sign * Score::tablebase_win_at(0).0);
                (finding.bound, finding.from_tablebases) = (Bound::Exact, true);
            }
        }
    }
}

impl<'a, P: Profile, C: Simd> Searcher<'a, P, C> {
    const HAS_TABLEBASES: bool = P::TablebaseMoves::LEN > 0;

    /// Settles a position that a capture or a pawn move has just brought into the tables.
    #[inline(always)]
    pub(super) fn tablebase_cutoff(&self, entry: &Entry) -> Step {
        let most_pieces = self.memory.probing.most_pieces.into();
        if Self::HAS_TABLEBASES && most_pieces > 0 && self.position.halfmove_clock() == 0 {
            return self.probe(entry, most_pieces).map_or(Continue(()), Break);
        }
        Continue(())
    }

    #[inline(never)]
    fn probe(&self, entry: &Entry, most_pieces: u32) -> Option<Score> {
        let tables = self.tables_within(most_pieces).filter(|_| self.ply > 0)?;
        let score = match tables.verdict(&self.position)? {
            Verdict::Win => Score::tablebase_win_at(self.ply),
            Verdict::Loss => -Score::tablebase_win_at(self.ply),
            _ => Score::DRAW,
        };
        self.count_hits(1);
        let (bound, depth) = (Some(Bound::Exact), P::MAX_PLIES as i32);
        self.store_tt(Entry { score, bound, depth, ..*entry });
        Some(score)
    }

    fn tables_within(&self, most_pieces: u32) -> Option<&'a dyn Tablebases> {
        let position = &self.position;
        let fits =
            position.occupied().count() <= most_pieces && position.castling_rooks().is_empty();
        self.setup.tablebases.filter(|_| fits).map(|source| source.tables)
    }

    fn count_hits(&self, hits: usize) {
        let counter = &self.seat.tablebase_hits;
        counter.store(counter.load(Relaxed).wrapping_add(hits), Relaxed);
    }

    /// Adds up the positions that all workers have found in the tables, for the report.
    pub(super) fn total_tablebase_hits(&mut self) {
        if Self::HAS_TABLEBASES {
            let hits = self.setup.seats.iter().map(|seat| seat.tablebase_hits.load(Relaxed));
            self.memory.progress.tablebase_hits = hits.fold(0, usize::wrapping_add);
        }
    }

    /// Ranks the root's moves if the tables hold it, and decides whether to probe below it.
    pub(super) fn consult_tablebases(&mut self) {
        if !Self::HAS_TABLEBASES {
            return;
        }
        (self.memory.probing.ranked, self.memory.probing.most_pieces) = (0, 0);
        self.memory.probing.wins_are_unsure = false;
        // A table's win would hide the mate that is asked for.
        let Some(source) = self.setup.tablebases.filter(|_| self.setup.limits.mate.is_none())
        else {
            return;
        };
        if let Some(tables) = self.tables_within(source.most_pieces) {
            // With distances every move that is left makes progress, and the search looks for mate.
            if self.rank_root(|after| tables.distance(after)).is_some() {
                return;
            }
            self.rank_root(|after| Some(tables.verdict(after)?.least_distance()));
            self.memory.probing.wins_are_unsure = self.position.halfmove_clock() > 0;
        }
        self.memory.probing.most_pieces = source.most_pieces as u8;
    }

    fn rank_root(&mut self, distance: impl Fn(&Position) -> Option<i32>) -> Option<()> {
        let tables = self.setup.tablebases?.tables;
        let (allowed, clock) = (self.setup.limits.root_moves, self.position.halfmove_clock());
        // Once play has gone in a circle, only the quickest win is sure not to go round again.
        let leisure = if self.memory.keys.has_repeated(&self.position) { 0 } else { LEISURE };
        let mut moves = self.position.legal_moves();
        moves.retain(|mv| mv.is_among(allowed));

        for (index, &mv) in moves.iter().enumerate() {
            let zeroing_clock = self.after(mv, |searcher| match &searcher.position {
                after if !after.can_move() => Some(after.in_check().into()),
                _ if searcher.is_draw() => Some(0),
                after if after.halfmove_clock() == 0 => {
                    Some((-tables.verdict(after)?).least_distance())
                }
                after => distance(after)
                    .map(|theirs| -theirs.signum() * (theirs.abs() + 1 + clock as i32)),
            })?;
            let rank = rank(zeroing_clock, leisure);
            *self.memory.probing.moves.get_mut(index)? = RankedMove { mv: Some(mv), rank };
        }
        let probing = &mut self.memory.probing;
        probing.moves.get_mut(..moves.len())?.sort_unstable_by_key(|ranked| -ranked.rank);
        probing.ranked = moves.len() as u16;
        self.count_hits(moves.len());
        Some(())
    }
}

/// Orders moves by the clock at which they zero it, which is negative for a loss: quick wins, slow
/// wins, draws, slow losses, quick losses.
fn rank(zeroing_clock: i32, leisure: i32) -> i16 {
    let clock = if zeroing_clock > 0 { zeroing_clock.max(leisure) } else { -zeroing_clock };
    (zeroing_clock.signum() * (TOP_RANK - clock).max(1)) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_wins_rank_first_and_quick_losses_last() {
        let ranks = [1, 51, 100, 101, 5000, 0, -5000, -101, -100, -2, -1].map(|at| rank(at, 50));
        assert!(ranks.is_sorted_by(|better, worse| better > worse), "{ranks:?}");
        assert_eq!(rank(1, 50), rank(50, 50));
        assert!(rank(1, 0) > rank(2, 0));
    }
}
