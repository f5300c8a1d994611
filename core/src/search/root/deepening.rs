//! Iterative deepening, `MultiPV` and aspiration windows.

use bytemuck::Zeroable;

use super::mate::MateProgress;
use super::{Choice, Driver};
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Depth, Techniques};

/// How far a search has come: all that it needs to resume after a pause.
#[derive(Clone, Copy, Zeroable)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Progress {
    pub nodes: u64,
    pub tablebase_hits: usize,
    pub(super) started_ms: u64,
    pub elapsed_ms: u32,
    /// The part of the elapsed time that was on the opponent's clock.
    pub(super) pondered_ms: u32,
    pub(super) pondering: bool,
    pub paused: bool,
    /// Whether the search has ended, and the engine is still in its position.
    pub is_conclusive: bool,
    /// Never in slices, where a result that isn't finished asks for another.
    pub stopped_before_start: bool,
    /// The fewest nodes that the next slice takes.
    pub(super) least_slice: u32,
    pub from_book: bool,

    /// How many lines are reported.
    pub lines: usize,
    /// The depth of the current iteration, and the index of the line that it is searching.
    pub(super) depth: u32,
    pub(super) line: usize,
    /// The aspiration window, and by how much it widens when the score falls outside.
    window: Window,
    delta: i32,
    fail_highs: i32,

    /// For time management: the iterations that the best move has survived, the fall in its score
    /// over the last one, and its share of that one's nodes.
    pub(super) stable_iterations: u32,
    pub(super) score_drop: i32,
    pub(super) best_move_percent: u32,
    /// The node counts when the root and its current move were last entered.
    pub(super) nodes_before_root: u64,
    pub(super) nodes_before_move: u64,
    pub(super) best_move_nodes: u64,
    /// The best scores of the first two iterations. Before the first it is the static evaluation.
    pub(super) early_scores: [Score; 2],
    pub(super) choice: Choice,
    pub mate: MateProgress,
}

impl Progress {
    #[inline(always)]
    pub(super) fn new(started_ms: u64, pondering: bool) -> Self {
        Self { depth: 1, started_ms, pondering, ..Zeroable::zeroed() }
    }
}

impl<P: Profile, C: Simd> Driver<'_, P, C> {
    pub(super) fn deepen_iteratively(&mut self) {
        while !self.progress().choice.has_begun && self.progress().depth <= self.last_depth() {
            self.iterate();
            if self.searcher.has_stopped() || self.leads() && self.has_searched_enough() {
                break;
            }
        }
    }

    /// The depth of the last iteration that the limits and the profile allow.
    pub(super) fn last_depth(&self) -> u32 {
        let limits = self.setup().limits;
        // Without the solver, only depth can end a mate search. The margin is for reductions.
        let for_mate = limits
            .mate
            .filter(|_| !P::SOLVES_MATES)
            .map(|moves| moves.saturating_mul(3).saturating_add(12));
        let asked = limits.depth.or(for_mate).filter(|_| self.leads());
        asked.unwrap_or(u32::MAX).clamp(1, P::MAX_PLIES as u32 - 1)
    }

    /// One iteration: searches each line at the current depth, and then makes them the result.
    pub(super) fn iterate(&mut self) {
        loop {
            self.aspiration_search();
            // A pause while its mate is being completed doesn't undo the line.
            let is_unfinished = self.searcher.has_stopped();
            if P::SOLVES_MATES && self.leads() {
                self.complete_mate(self.progress().line);
            }
            if is_unfinished {
                return;
            }
            self.progress_mut().line += 1;
            if self.progress().line == self.progress().lines {
                break;
            }
            self.begin_line();
        }
        let nodes = self.searcher.nodes();
        self.memory_mut().publish_lines(nodes);
        self.report_progress();
        let depth = self.progress().depth;
        let strides = P::STRIDES
            && depth >= self.setup().params::<P>().stride_depth as u32
            && depth + 2 <= self.last_depth();
        let progress = self.progress_mut();
        (progress.depth, progress.line) = (depth + 1 + u32::from(strides), 0);
        self.begin_line();
    }

    /// Opens an aspiration window around the line's score of the last iteration.
    pub(super) fn begin_line(&mut self) {
        let (setup, variation) = (self.setup(), self.variation());
        let memory = self.memory_mut();
        let (params, progress) = (setup.params::<P>(), &mut memory.progress);
        let last = memory.lines[progress.line].finding.score;
        progress.delta = params.aspiration_width + last.0.abs() / 32 + variation;
        progress.fail_highs = 0;
        progress.window = Window::OPEN;
        if setup.uses::<P>(Techniques::ASPIRATION)
            && progress.depth >= params.aspiration_depth as u32
            && !last.is_decisive()
        {
            progress.window = Window { alpha: last - progress.delta, beta: last + progress.delta };
        }
        memory.drafts[progress.line].pv.clear();
        self.searcher.reset_selective_depth();
    }

    /// What this thread adds to its aspiration windows, so that threads search different trees.
    #[inline(always)]
    fn variation(&self) -> i32 {
        if !P::VOTES {
            return 0;
        }
        let (setup, params) = (self.setup(), self.setup().params::<P>());
        let number = setup.seats.element_offset(self.searcher.root.seat).unwrap_or(0) as i32;
        number * params.variation_per_thread % params.variation_range
    }

    /// Searches the root in wider and wider windows, until the score falls inside one.
    fn aspiration_search(&mut self) {
        loop {
            let (nodes, progress) = (self.searcher.nodes(), self.progress_mut());
            progress.nodes_before_root = nodes;
            // A move that keeps failing high is good enough to be confirmed at a lower depth.
            let depth =
                Depth::from_plies((progress.depth as i32 - progress.fail_highs.min(3)).max(1));
            let window = progress.window;
            let score = self.searcher.search_without(None, depth, window, NodeType::Pv);
            if self.searcher.has_stopped() {
                return;
            }
            let growth = self.setup().params::<P>().aspiration_growth_percent;
            let memory = self.memory_mut();
            let progress = &mut memory.progress;
            progress.least_slice = 0;
            match window.bound(score) {
                Bound::Exact => return,
                Bound::Lower => {
                    progress.window.beta = (score + progress.delta).min(Score::INFINITE);
                    progress.fail_highs += i32::from(!score.is_decisive());
                }
                Bound::Upper => {
                    progress.window.beta = window.alpha + (window.beta - window.alpha + 1) / 2;
                    progress.window.alpha = (score - progress.delta).max(-Score::INFINITE);
                    progress.fail_highs = 0;
                    memory.drafts[progress.line].pv.clear();
                }
            }
            progress.delta = (progress.delta * (100 + growth) / 100).min(Score::INFINITE.0);
        }
    }
}
