//! What the search takes from the transposition table, and how far it believes it.

use core::ops::ControlFlow::{Break, Continue};

use super::node::Step;
use super::table::Entry;
use super::window::{Expect, Window};
use super::{Depth, Searcher, Techniques};
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;

/// From this depth on, a result is dear to find again.
const DEAR_DEPTH: i32 = 2;

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    #[inline_if_hosted(always)]
    pub(super) fn recall(&self, expect: Expect) -> Entry {
        let mut entry =
            self.setup.table.probe::<P>(self.position.key(), self.ply).unwrap_or(Entry::NONE);
        entry.was_pv |= expect == Expect::Pv;
        entry.mv = entry.mv.filter(|_| self.uses(Techniques::TABLE_MOVE));
        if let Some(mv) = entry.mv {
            self.foresee(mv);
        }
        // A stored score knows nothing of the fifty-move rule, which may come before its mate.
        let moves_left = (101 + self.ply as i32 - self.position.halfmove_clock() as i32) / 2;
        if entry.score.mate_in_moves().is_some_and(|moves| moves.abs() > moves_left) {
            (entry.score, entry.bound) = (Score::DRAW, None);
        }
        entry
    }

    /// Asks for the entry behind `mv` well before it is read, since memory is a node's time away.
    #[inline(always)]
    pub(super) fn foresee(&self, mv: Move) {
        if P::ROOMY_TABLE {
            self.setup.table.prefetch(self.position.likely_key_after(mv));
        }
    }

    /// Settles a node that has been searched deeply enough, unless the fifty-move rule is near. A
    /// proof holds at any depth, and even at the end of the principal variation, which would
    /// otherwise deny every mate beyond its horizon.
    #[inline(always)]
    pub(super) fn table_cutoff(
        &self,
        entry: &Entry,
        depth: Depth,
        window: Window,
        expect: Expect,
    ) -> Step {
        let settled = if expect == Expect::Pv {
            depth == Depth::ZERO && entry.is_proof()
        } else {
            let deep_enough = entry.depth >= depth.plies() && self.position.halfmove_clock() < 90;
            (deep_enough || entry.is_proof()) && entry.decides(window.beta)
        };
        if settled { Break(entry.score) } else { Continue(()) }
    }

    /// A small table has no room for what is cheap to find again and brings no move.
    #[inline_if_hosted(always)]
    pub(super) fn remember(&self, entry: Entry) {
        if P::ROOMY_TABLE || entry.mv.is_some() || entry.depth >= DEAR_DEPTH {
            self.setup.table.store::<P>(self.position.key(), self.ply, &entry);
        }
    }
}
