//! The search's side of a human level: once the iterations are over, it scores any move on request.

use bytemuck::Zeroable;

use super::Driver;
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::{Class, Profile};
use crate::search::pv::Finding;
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Depth, Setup};

/// Looks at the root's moves after the last iteration, and may play another than the best.
pub type Chooser<'a> = &'a mut dyn FnMut(&mut dyn RootSearch);

/// What the iterations have found.
#[derive(Clone, Copy)]
pub struct Searched {
    pub best_move: Move,
    pub score: Score,
    pub depth: u32,
    /// The best scores at depths 1 and 2.
    pub early_scores: [Score; 2],
}

/// A way to score a root move.
#[derive(Clone, Copy)]
pub enum Probe {
    /// The static evaluation after it.
    Static,
    /// What quiescence finds if the opponent passes. In check, as at depth 1.
    Threat,
    /// A search of this depth, the move included.
    Depth(u32),
}

/// How far a chooser has come. It survives a pause.
#[derive(Clone, Copy, Zeroable)]
pub struct Choice {
    pub(super) has_begun: bool,
    /// The last move that it has finished with.
    pub last_weighed: Option<Move>,
    /// The merit of the move that it prefers so far.
    pub merit: i32,
}

/// What a [`Chooser`] may ask of the search.
pub trait RootSearch {
    fn setup(&self) -> &Setup<'_>;

    /// The score of `mv` for the side that plays it; `None` if the search has to stop.
    fn probe(&mut self, mv: Move, probe: Probe) -> Option<Score>;

    /// Makes `mv`, with the score and line of the last probe, the move to play.
    fn prefer(&mut self, mv: Move, score: Score);

    fn searched(&self) -> Option<Searched>;

    fn choice(&mut self) -> &mut Choice;
}

impl<P: Profile, C: Simd> Driver<'_, P, C> {
    #[inline(always)]
    pub(super) fn consult(&mut self, chooser: Chooser) {
        if self.searcher.has_stopped() {
            return;
        }
        self.progress_mut().choice.has_begun = true;
        chooser(self);
        self.play_preferred();
    }

    #[inline(never)]
    fn play_preferred(&mut self) {
        if P::SOLVES_MATES {
            self.complete_mate(0);
        }
        let preferred = self.memory().drafts[0];
        if preferred.pv.first().is_some() && !self.searcher.root.paused {
            self.put_first(preferred);
        }
    }
}

impl<P: Profile, C: Simd> RootSearch for Driver<'_, P, C> {
    fn setup(&self) -> &Setup<'_> {
        self.searcher.root.setup
    }

    fn probe(&mut self, mv: Move, probe: Probe) -> Option<Score> {
        let score = self.after(mv, |Self { searcher }| {
            searcher.clear_pv(0);
            // The tiny profile's model asks only for depths.
            let plies = match probe {
                Probe::Depth(plies) => plies,
                _ if P::CLASS == Class::Tiny => 1,
                Probe::Static => return -searcher.fallback_eval(),
                Probe::Threat if searcher.position().in_check() => 1,
                Probe::Threat => {
                    return searcher.search_null_move(Depth::ZERO, Window::OPEN, NodeType::Pv);
                }
            };
            -searcher.search(Depth::from_plies(plies as i32 - 1), Window::OPEN, NodeType::Pv)
        });
        (!self.searcher.has_stopped()).then_some(score)
    }

    fn prefer(&mut self, mv: Move, score: Score) {
        self.searcher.extend_pv(mv);
        let memory = &mut *self.searcher.root.memory;
        memory.drafts[0].finding =
            Finding { score, bound: Bound::Exact, ..memory.lines[0].finding };
        self.memory_mut().drafts[0].pv = *self.searcher.pv();
    }

    fn searched(&self) -> Option<Searched> {
        let best = &self.memory().lines[0];
        Some(Searched {
            best_move: best.pv.first()?,
            score: best.finding.score,
            depth: best.finding.depth.into(),
            early_scores: self.progress().early_scores,
        })
    }

    fn choice(&mut self) -> &mut Choice {
        &mut self.progress_mut().choice
    }
}
