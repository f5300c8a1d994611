//! Endgame tablebases: ranking the root moves, and probing below the root.

use bytemuck::Zeroable;

use super::{Driver, Root};
use crate::board::{Move, PieceKind, Position};
use crate::eval::{FIFTY_MOVES, Score, Verdict, nnue::Simd};
use crate::profile::Profile;
use crate::search::pv::Finding;
use crate::search::{Bound, Tablebases};

/// Wins that zero the halfmove clock by this ply rank alike, so the search can pick a natural one.
/// So do such losses, among which it can then find the longest defence.
const LEISURE: i32 = 50;
/// A win's rank is this, minus the halfmove clock at which it zeroes.
const TOP_RANK: i32 = 2000;

/// How one search uses the tablebases.
#[derive(Clone, Copy, Zeroable)]
pub struct Probing {
    /// Below the root, positions with at most so many pieces are probed.
    most_pieces: u8,
    /// The root was ranked without DTZ and its clock isn't 0, so a win may come too late.
    wins_are_unsure: bool,
}

impl<'a, P: Profile> Root<'a, P> {
    /// The WDL result of a position whose halfmove clock is 0.
    #[inline(always)]
    pub(super) fn probe_wdl(&self, position: &Position, ply: usize) -> Option<Score> {
        if self.memory.probing.most_pieces == 0 { None } else { self.look_up(position, ply) }
    }

    #[inline(never)]
    fn look_up(&self, position: &Position, ply: usize) -> Option<Score> {
        let most_pieces = self.memory.probing.most_pieces.into();
        let tables = self.tables_for(position, most_pieces).filter(|_| ply > 0)?;
        let score = match tables.verdict(position)? {
            Verdict::Win => Score::tablebase_win_at(ply),
            Verdict::Loss => -Score::tablebase_win_at(ply),
            _ => Score::DRAW,
        };
        self.seat.add_tablebase_hits(1);
        Some(score)
    }

    fn tables_for(&self, position: &Position, most_pieces: u32) -> Option<&'a dyn Tablebases> {
        let fits =
            position.occupied().count() <= most_pieces && position.castling_rooks().is_empty();
        self.setup.tablebases.filter(|_| fits).map(|source| source.tables)
    }

    /// Whether only a search can tell if a move of this `rank` zeroes the clock in time. A table of
    /// whole moves may give a ply too few, which matters on the rule's very last ply. Its count is
    /// believed if it ends on a move of the winner, and the loser has no pawn to be forced to move.
    fn is_in_doubt(&self, rank: i32) -> bool {
        let (root, clock) = (self.setup.root, self.setup.root.halfmove_clock());
        let loser = if rank > 0 { !root.side_to_move() } else { root.side_to_move() };
        let winner_zeroes = (clock % 2 == 1) == (rank > 0);
        rank.abs() == TOP_RANK - FIFTY_MOVES
            && clock > 0
            && (!winner_zeroes || root.pieces(loser, PieceKind::Pawn).any())
    }

    /// Replaces the score of the root move `mv` by its tablebase result, unless it is a mate. Being
    /// mated counts only if no move has been left out, since that might hold out longer.
    pub(super) fn apply_tablebase_rank(&self, mv: Move, finding: &mut Finding) {
        let moves = &self.memory.moves;
        let is_mate = |rank| {
            let lowest = moves.get(moves.count() - 1).and_then(|last| moves.rank_of(last));
            finding.score.mate_in_moves().is_some_and(|moves| moves > 0 || lowest == Some(rank))
        };
        if let Some(rank) = moves.rank_of(mv).filter(|&rank| !is_mate(rank)) {
            let sign = if rank.abs() >= TOP_RANK - FIFTY_MOVES { rank.signum() } else { 0 };
            if sign == 0 || !(self.memory.probing.wins_are_unsure || self.is_in_doubt(rank)) {
                finding.score = Score(sign * Score::tablebase_win_at(0).0);
                (finding.bound, finding.from_tablebases) = (Bound::Exact, true);
            }
        }
    }
}

impl<P: Profile, C: Simd> Driver<'_, P, C> {
    /// Ranks the root moves if the root is in the tables, and decides whether to probe below it.
    pub(super) fn consult_tablebases(&mut self) {
        self.memory_mut().probing = Probing::zeroed();
        let setup = self.setup();
        // A tablebase win would hide the mate that is asked for.
        let Some(source) = setup.tablebases.filter(|_| setup.limits.mate.is_none()) else { return };
        if let Some(tables) = self.searcher.root.tables_for(setup.root, source.most_pieces) {
            // With DTZ every move that is left makes progress, so the search only looks for mate.
            if self.rank_root_moves(tables, |after| tables.distance(after)).is_some() {
                let moves = &self.memory().moves;
                let best = moves.get(0).and_then(|mv| moves.rank_of(mv));
                if !best.is_some_and(|rank| self.searcher.root.is_in_doubt(rank)) {
                    return;
                }
            } else {
                self.rank_root_moves(tables, |after| Some(tables.verdict(after)?.least_distance()));
                self.memory_mut().probing.wins_are_unsure = setup.root.halfmove_clock() > 0;
            }
        }
        self.memory_mut().probing.most_pieces = source.most_pieces as u8;
    }

    /// It gives `None`, and leaves the list unranked, if any probe fails.
    fn rank_root_moves(
        &mut self,
        tables: &dyn Tablebases,
        distance: impl Fn(&Position) -> Option<i32>,
    ) -> Option<()> {
        let position = self.setup().root;
        let clock = position.halfmove_clock() as i32;
        // After a repetition, only the quickest win is sure not to repeat again.
        let leisure = if self.searcher.keys().has_repeated(position) { 0 } else { LEISURE };

        let mut index = 0;
        while let Some(mv) = self.memory().moves.get(index) {
            let zeroing_clock = self.after(mv, |driver| match driver.searcher.position() {
                after if !after.can_move() => Some(after.in_check().into()),
                _ if driver.searcher.is_draw() => Some(0),
                after if after.halfmove_clock() == 0 => {
                    Some((-tables.verdict(after)?).least_distance())
                }
                after => distance(after).map(|dtz| -dtz.signum() * (dtz.abs() + 1 + clock)),
            })?;
            self.memory_mut().moves.set_rank(index, rank(zeroing_clock, leisure));
            index += 1;
        }
        self.memory_mut().moves.sort_by_rank();
        self.searcher.root.seat.add_tablebase_hits(index);
        Some(())
    }
}

/// Orders moves by the clock at which they zero it, which is negative for a loss: quick wins, slow
/// wins, draws, slow losses, quick losses.
fn rank(zeroing_clock: i32, leisure: i32) -> i16 {
    let clock = zeroing_clock.abs().max(leisure);
    (zeroing_clock.signum() * (TOP_RANK - clock).max(1)) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_wins_rank_first_and_quick_losses_last() {
        let ranks = [1, 51, 100, 101, 5000, 0, -5000, -101, -100, -51, -1].map(|at| rank(at, 50));
        assert!(ranks.is_sorted_by(|better, worse| better > worse), "{ranks:?}");
        assert_eq!([rank(1, 50), rank(-1, 50)], [rank(50, 50), rank(-50, 50)]);
        assert!(rank(1, 0) > rank(2, 0));
    }
}
