//! A TT entry, as the search reads and writes it.

use crate::board::Move;
use crate::eval::{Evaluation, Score};
use crate::search::Bound;

/// What the TT knows of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mv: Option<Move>,
    pub score: Score,
    /// `None` where no score is known.
    pub bound: Option<Bound>,
    /// The static evaluation, before any correction.
    pub eval: Option<Evaluation>,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    pub const NONE: Self =
        Self { mv: None, score: Score::DRAW, bound: None, eval: None, depth: 0, was_pv: false };

    /// Whether its score tells on which side of `pivot` the true one lies.
    #[inline(always)]
    pub fn decides(&self, pivot: Score) -> bool {
        self.bound.is_some_and(|bound| bound.decides(self.score, pivot))
    }

    /// Whether it shows a forced win or loss, if not the fastest.
    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        self.score.is_decisive() && self.decides(Score::DRAW)
    }

    /// Whether it proves a faster win or loss than a new search has `found`. If the slower score
    /// replaced it, a mate could recede for ever.
    #[inline(always)]
    pub fn proves_faster_than(&self, found: Score) -> bool {
        self.is_proof() && found != self.score && self.score.is_win() == (self.score > found)
    }

    /// `eval`, or the entry's score if its bound shows that to be nearer the truth.
    #[inline(always)]
    pub fn refine_eval(&self, eval: Score) -> Score {
        if self.decides(eval) && !self.score.is_decisive() { self.score } else { eval }
    }
}
