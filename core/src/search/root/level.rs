//! The search's side of a human level.

use core::ops::ControlFlow::{self, Break, Continue};

use super::Driver;
use crate::board::{Move, Position};
use crate::eval::{Score, nnue::Simd};
use crate::play::RootSearch;
use crate::profile::Profile;
use crate::search::pv::{Finding, RootLine};
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Depth};

impl<P: Profile, C: Simd> Driver<'_, P, C> {
    /// Lets the level, if there is one, replace the best move with a plausible one.
    #[inline(never)]
    pub(super) fn choose_at_level(&mut self) {
        let (setup, best) = (self.setup(), &self.memory().lines[0]);
        let Some(level) = setup.style.level else { return };
        if !self.searcher.has_stopped() && best.finding.depth > 0 {
            let best = (best.pv.first(), best.finding.score);
            level.choose(self, best, &setup.style, setup.curve);
        }
    }
}

impl<P: Profile, C: Simd> RootSearch for Driver<'_, P, C> {
    #[inline(always)]
    fn position(&self) -> &Position {
        self.searcher.position()
    }

    #[inline(always)]
    fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.memory().moves.for_each(self.setup(), visit);
    }

    #[inline(always)]
    fn try_move(&mut self, mv: Move, floor: Score) -> ControlFlow<()> {
        let best = self.memory().lines[0].finding;
        let depth = Depth::from_plies(i32::from(best.depth) - 1);
        // A null window rejects most moves. One that passes is searched again for its exact score.
        let score = self.after(mv, |Self { searcher }| {
            let bound = -searcher.search(depth, -Window::reaching(floor), NodeType::Cut);
            if bound < floor {
                return bound;
            }
            searcher.clear_pv(0);
            -searcher.search(depth, -Window { alpha: floor - 1, ..Window::OPEN }, NodeType::Pv)
        });
        if self.searcher.has_stopped() {
            return Break(());
        }
        if score < floor {
            return Continue(());
        }
        self.searcher.extend_pv(mv);
        let finding = Finding { score, bound: Bound::Exact, ..best };
        self.put_first(RootLine { finding, pv: *self.searcher.pv() });
        Break(())
    }

    #[inline(always)]
    fn last_rejected(&mut self) -> &mut u32 {
        &mut self.progress_mut().last_rejected
    }
}
