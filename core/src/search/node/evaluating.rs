//! A node's static evaluation: remembered, guessed or worked out, and then corrected.

use super::pvs::Node;
use super::{Searcher, Supervisor};
use crate::eval::{self, Evaluation, Score, Swing, nnue::Simd};
use crate::profile::{Class, Profile};
use crate::search::Techniques;
use crate::search::ordering::PieceTo;
use crate::search::tt::Entry;

/// Where alpha is this high, the search is after a mate, and every guess would be far below it.
const LAZY_LIMIT: Score = Score(3000);

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// Whether an evaluation costs so much of a node that a rougher one is often better: that of an
    /// earlier visit, whose correction may be stale, or a guess after a null move.
    const IS_THRIFTY: bool = matches!(P::CLASS, Class::Tiny);

    /// The corrected static evaluation; `None` in check. It caches the raw one in `entry`.
    #[inline_if_hosted(always)]
    pub(super) fn static_eval(
        &mut self,
        entry: &mut Entry,
        alpha: Score,
        lazy_margin: i32,
    ) -> Option<Score> {
        if self.position.in_check() {
            return None;
        }
        let mut eval = self.frame().guess();
        let cached = entry.eval.filter(|_| P::LARGE_TT);
        if cached.is_some() || !self.guess_will_do(alpha - lazy_margin) {
            let raw = if let Some(raw) = cached { raw } else { self.evaluate() };
            (entry.eval, eval) = (Some(raw), self.corrected(raw.score));
            self.frame_mut().is_worked_out = true;
        }
        self.frame_mut().set_eval(eval);
        Some(eval)
    }

    /// Whether the evaluation of the node with this `entry` is more than a guess.
    #[inline(always)]
    pub(super) fn has_evaluated(&self, entry: &Entry) -> bool {
        if Self::IS_THRIFTY { self.frame().is_worked_out } else { entry.eval.is_some() }
    }

    /// How far the node's search is likely to move its static evaluation.
    #[inline(always)]
    pub(super) fn swing(&self, node: &Node) -> Swing {
        let is_heeded = P::MOTIFS && self.uses(Techniques::SWINGS);
        node.entry.eval.filter(|_| is_heeded).map_or(Swing::USUAL, |eval| eval.swing)
    }

    /// Lazy evaluation: a side that is far behind, as after losing a piece, must win material, and so
    /// needs no exact evaluation while the guess is at most `ceiling`.
    #[inline(always)]
    fn guess_will_do(&self, ceiling: Score) -> bool {
        let (Some(parent), frame) = (self.ancestor(1), self.frame()) else { return false };
        self.uses(Techniques::LAZY_EVALUATION)
            && (Self::IS_THRIFTY && (frame.is_worked_out || parent.played == PieceTo::NONE)
                || frame.guess() <= ceiling && ceiling < LAZY_LIMIT && !self.may_jump())
    }

    /// The corrected static evaluation, even in check: for a node that can't be searched.
    #[cold]
    pub fn fallback_eval(&mut self) -> Score {
        let raw = self.evaluate();
        self.corrected(raw.score)
    }

    /// The static evaluation, before any correction.
    #[inline(always)]
    fn evaluate(&mut self) -> Evaluation {
        self.prefetch_corrections();
        eval::evaluate(
            self.cpu,
            self.setup.network::<P>(),
            &mut self.memory.accumulators,
            &self.position,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::rig::at;

    /// Whether Black's position is evaluated after White's `uci`, if alpha is as it was before.
    fn evaluates_after(fen: &str, uci: &str) -> bool {
        at(fen, |rig| {
            rig.begin_search();
            let (alpha, mut entry) = (-rig.frame().guess(), Entry::NONE);
            rig.play(uci);
            let eval = rig.static_eval(&mut entry, alpha, 200).unwrap();
            assert!(entry.eval.is_some() || eval <= alpha - 200);
            entry.eval.is_some()
        })
    }

    #[test]
    fn a_guess_will_do_only_for_a_side_that_has_lost_much() {
        let rooks = "2kr4/ppp5/8/3r4/8/8/PPP5/2KR4 w";
        assert!(evaluates_after(rooks, "a2a3"));
        assert!(!evaluates_after(rooks, "d1d5"));
        // With one man left, a rule for endings may overturn any guess.
        assert!(evaluates_after("2kr4/8/8/3r4/8/8/PPP5/2KR4 w", "d1d5"));
    }
}
