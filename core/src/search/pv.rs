//! Principal variations (PVs), and the root's lines.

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

    /// Sets it to `mv` followed by `rest`.
    pub fn set(&mut self, mv: Move, rest: &[Option<Move>]) {
        self.clear();
        for (slot, &mv) in self.moves.iter_mut().zip([Some(mv)].iter().chain(rest)) {
            *slot = mv;
            self.len += 1;
        }
    }
}

/// The result for one root move, apart from its PV.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Finding {
    pub score: Score,
    pub bound: Bound,
    pub depth: u8,
    pub selective_depth: u8,
    /// The root is in the tablebases, and the score is theirs.
    pub from_tablebases: bool,
}

/// One of the lines that a search reports.
#[derive(Clone, Copy, Zeroable)]
pub struct RootLine<P: Profile> {
    pub finding: Finding,
    pub pv: Pv<P>,
}

impl<P: Profile> RootLine<P> {
    /// Whether the score is a mate, but the PV stops short of it though it has room.
    pub fn is_broken_mate(&self) -> bool {
        let score = self.finding.score;
        P::SOLVES_MATES
            && score.mate_in_moves().is_some()
            && self.pv.moves().len() != P::PvMoves::LEN.min(score.plies_to_end() as usize)
    }
}
