//! Principal variations.

use bytemuck::Zeroable;

use super::Bound;
use crate::array::{Array, Length};
use crate::board::Move;
use crate::eval::Score;
use crate::profile::Profile;

/// The moves that both sides are expected to play, as far as the profile keeps them.
#[derive(Clone, Copy, Zeroable)]
pub struct Pv<P: Profile> {
    len: u8,
    moves: Array<Option<Move>, P::PvMoves>,
}

impl<P: Profile> Pv<P> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn moves(&self) -> &[Option<Move>] {
        self.moves.get(..self.len.into()).unwrap_or_default()
    }

    #[inline]
    pub fn first(&self) -> Option<Move> {
        *self.moves().first()?
    }

    /// Adds `mv`, if there is room.
    pub fn push(&mut self, mv: Move) {
        if let Some(slot) = self.moves.get_mut(usize::from(self.len)) {
            *slot = Some(mv);
            self.len += 1;
        }
    }

    /// Becomes `mv` followed by `rest`.
    pub fn set(&mut self, mv: Move, rest: &[Option<Move>]) {
        self.clear();
        for (slot, &mv) in self.moves.iter_mut().zip([Some(mv)].iter().chain(rest)) {
            *slot = mv;
            self.len += 1;
        }
    }
}

/// What an iteration found out about one root move, apart from its variation.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Finding {
    pub score: Score,
    pub bound: Bound,
    pub depth: u8,
    pub selective_depth: u8,
    /// The tablebases hold the root, and the score is theirs.
    pub from_tablebases: bool,
}

/// One of the lines that a search reports.
#[derive(Clone, Copy, Zeroable)]
pub struct RootLine<P: Profile> {
    pub finding: Finding,
    pub pv: Pv<P>,
}

impl<P: Profile> RootLine<P> {
    /// Whether the score is a mate that the variation has room for and doesn't reach.
    pub fn is_broken_mate(&self) -> bool {
        let score = self.finding.score;
        P::SOLVES_MATES
            && score.mate_in_moves().is_some()
            && self.pv.moves().len() != P::PvMoves::LEN.min(score.plies_to_end() as usize)
    }
}
