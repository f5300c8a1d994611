//! Probing and storing: how a node uses the TT and the tablebases.

use core::ops::ControlFlow::{Break, Continue};

use super::pvs::Step;
use super::{Searcher, Supervisor};
use crate::eval::{FADING_CLOCK, FIFTY_MOVES, Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::tt::{Entry, key_with_clock};
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Depth, Techniques};

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// Near the fifty-move rule a score depends on the halfmove clock, so the TT key includes it.
    #[inline(always)]
    fn is_keyed_by_clock(&self) -> bool {
        P::KNOWS_DRAWS && self.position.halfmove_clock() > FADING_CLOCK
    }

    #[inline(always)]
    fn tt_key(&self) -> u64 {
        if self.is_keyed_by_clock() { key_with_clock(&self.position) } else { self.position.key() }
    }

    /// The position's TT entry, or an empty one. It prefetches the entry after the TT move.
    #[inline_if_hosted(always)]
    pub fn probe_tt(&self, node_type: NodeType) -> Entry {
        let mut entry = self.setup.tt.probe::<P>(self.tt_key(), self.ply).unwrap_or(Entry::NONE);
        if entry.score.is_decisive() && !self.still_holds(&entry) {
            (entry.score, entry.bound) = (Score::DRAW, None);
        }
        entry.was_pv |= node_type == NodeType::Pv;
        entry.mv = entry.mv.filter(|_| self.uses(Techniques::TABLE_MOVE));
        if let Some(mv) = entry.mv {
            self.setup.tt.prefetch_after::<P>(&self.position, mv);
        }
        entry
    }

    /// Whether a stored win or loss is this position's, and comes before the fifty-move rule.
    #[inline_if_hosted(always)]
    fn still_holds(&self, entry: &Entry) -> bool {
        // A small TT has no extra check bits beside a move, so the move's legality is the check.
        let lacks_extra_check = P::SOLVES_MATES && !P::LARGE_TT;
        if lacks_extra_check && entry.mv.is_some_and(|mv| !self.position.is_legal(mv)) {
            return false;
        }
        let clock = self.position.halfmove_clock().min(FIFTY_MOVES as u32) as i32;
        let plies = entry.score.plies_to_end() - self.ply as i32;
        // A tablebase result assumes a halfmove clock of 0.
        let is_verdict = P::TABLEBASES && plies == 0 && entry.score.mate_in_moves().is_none();
        self.is_keyed_by_clock()
            || if is_verdict { clock == 0 } else { clock + plies <= FIFTY_MOVES }
    }

    /// Settles a position that a capture or a pawn move has just brought into the tablebases.
    #[inline(always)]
    pub(super) fn tablebase_cutoff(&self, entry: &Entry) -> Step {
        if P::TABLEBASES
            && self.position.halfmove_clock() == 0
            && let Some(score) = self.root.probe_tablebases(&self.position, self.ply)
        {
            let (bound, depth) = (Some(Bound::Exact), P::MAX_PLIES as i32);
            self.store_tt(Entry { score, bound, depth, ..*entry });
            return Break(score);
        }
        Continue(())
    }

    /// TT cutoff: returns the stored score if it is deep enough and its bound fits the window.
    ///
    /// A proven win or loss holds at any depth, though it doesn't rule out a quicker mate. A PV
    /// node takes only such a proof, and only at the horizon, where it would otherwise lose the
    /// mate.
    #[inline(always)]
    pub(super) fn tt_cutoff(
        &self,
        entry: &Entry,
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Step {
        let settled = if node_type == NodeType::Pv {
            depth == Depth::ZERO && entry.is_proof()
        } else {
            // A fail high where none was expected must have been seen a ply deeper.
            let surprises = P::LARGE_TT && node_type == NodeType::All && entry.score >= window.beta;
            let deep_enough = entry.depth
                >= depth.plies() + i32::from(surprises && depth >= Depth::PLY)
                && (P::KNOWS_DRAWS || self.position.halfmove_clock() < 90);
            let is_proved = entry.is_proof()
                && (!P::SOLVES_MATES || entry.score.is_win() == (entry.score >= window.beta));
            (deep_enough || is_proved) && entry.decides(window.beta)
        };
        if settled { Break(entry.score) } else { Continue(()) }
    }

    /// Stores `entry`. A small TT skips shallow results that have no move.
    #[inline_if_hosted(always)]
    pub fn store_tt(&self, entry: Entry) {
        if P::LARGE_TT || entry.mv.is_some() || entry.depth >= self.params().small_tt_store_depth {
            self.setup.tt.store::<P>(self.tt_key(), self.ply, &entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::rig::{START, at};
    use crate::search::window::NodeType::{All, Cut, Pv};

    #[test]
    fn a_tt_cutoff_needs_the_depth_and_the_bound_unless_it_is_a_mate() {
        at(START, |rig| {
            let cuts = |score, bound, plies, node_type| {
                let entry = Entry { score, bound: Some(bound), depth: 4, ..Entry::NONE };
                rig.tt_cutoff(
                    &entry,
                    Depth::from_plies(plies),
                    Window::reaching(Score(0)),
                    node_type,
                )
                .is_break()
            };
            assert!(cuts(Score(50), Bound::Lower, 4, Cut));
            assert!(!cuts(Score(50), Bound::Lower, 5, Cut));
            assert!(cuts(Score(50), Bound::Lower, 3, All));
            assert!(!cuts(Score(50), Bound::Lower, 4, All));
            assert!(!cuts(Score(50), Bound::Upper, 4, Cut));
            assert!(!cuts(Score(50), Bound::Lower, 4, Pv));
            assert!(cuts(Score::mate_at(9), Bound::Lower, 20, Cut));
        });
    }
}
