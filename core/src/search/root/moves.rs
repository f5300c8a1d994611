//! The list of root moves: the legal moves that the caller allows, with their tablebase ranks.

use bytemuck::Zeroable;

use crate::array::Array;
use crate::board::{Move, Position, Stage};
use crate::profile::Profile;

#[derive(Clone, Copy, Zeroable)]
struct RootMove {
    mv: Option<Move>,
    /// Higher for a better tablebase result.
    rank: i16,
}

/// A profile with no room for the list keeps only the count.
#[derive(Zeroable)]
pub struct RootMoves<P: Profile> {
    moves: Array<RootMove, P::RootMoves>,
    count: u16,
    /// Whether every move has a rank, and the list is sorted with the best first.
    is_ranked: bool,
}

impl<P: Profile> RootMoves<P> {
    /// Lists the legal moves of `position` that are among `allowed`, and shows each to `visit`
    /// with its index.
    #[inline(always)]
    pub fn fill(
        &mut self,
        position: &Position,
        allowed: &[Move],
        mut visit: impl FnMut(usize, Move),
    ) {
        (self.count, self.is_ranked) = (0, false);
        position.for_each_move(Stage::All, &mut |mv| {
            if !mv.is_among(allowed) {
                return;
            }
            if let Some(slot) = self.moves.get_mut(usize::from(self.count)) {
                *slot = RootMove { mv: Some(mv), rank: 0 };
            }
            visit(self.count.into(), mv);
            self.count += 1;
        });
    }

    pub fn count(&self) -> usize {
        self.count.into()
    }

    fn listed(&self) -> &[RootMove] {
        self.moves.get(..self.count()).unwrap_or_default()
    }

    pub fn get(&self, index: usize) -> Option<Move> {
        self.listed().get(index)?.mv
    }

    pub fn set_rank(&mut self, index: usize, rank: i16) {
        self.moves[index].rank = rank;
    }

    /// To be called once every move has its rank.
    pub fn sort_by_rank(&mut self) {
        self.moves[..self.count.into()].sort_unstable_by_key(|listed| -listed.rank);
        self.is_ranked = true;
    }

    #[inline(always)]
    pub fn is_ranked(&self) -> bool {
        P::TABLEBASES && self.is_ranked
    }

    pub fn rank_of(&self, mv: Move) -> Option<i32> {
        let ranked = if self.is_ranked() { self.listed() } else { &[] };
        ranked.iter().find(|listed| listed.mv == Some(mv)).map(|listed| listed.rank.into())
    }

    /// Whether `mv` ranks high enough to begin the `MultiPV` line of index `line`.
    #[inline(always)]
    pub fn ranks_within(&self, mv: Move, line: usize) -> bool {
        !self.is_ranked()
            || self
                .listed()
                .get(line)
                .is_none_or(|least| self.rank_of(mv) >= Some(least.rank.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::{Full, Tiny};

    #[test]
    fn ranks_limit_each_line_to_the_moves_that_are_good_enough() {
        let position = Position::start();
        let allowed = ["a2a3", "b2b3", "c2c3"].map(|uci| position.parse_uci(uci).unwrap());
        let mut list = RootMoves::<Full>::zeroed();
        list.fill(&position, &allowed, |_, _| {});
        let moves = [0, 1, 2].map(|index| list.get(index).unwrap());
        assert_eq!((list.count(), list.get(3)), (3, None));

        list.set_rank(2, 5);
        assert!(list.ranks_within(moves[0], 0), "a partial ranking counts for nothing");
        list.sort_by_rank();
        assert_eq!(moves.map(|mv| list.ranks_within(mv, 0)), [false, false, true]);
        assert_eq!(moves.map(|mv| list.ranks_within(mv, 1)), [true; 3]);
    }

    #[test]
    fn a_list_of_no_length_still_counts() {
        let mut list = RootMoves::<Tiny>::zeroed();
        list.fill(&Position::start(), &[], |_, _| {});
        assert_eq!((list.count(), list.get(0)), (20, None));
    }
}
