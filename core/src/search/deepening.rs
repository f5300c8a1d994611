//! The root: iterative deepening, several lines, and aspiration windows.

use core::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::mate::{MateOutcome, MateProgress};
use super::pv::{Finding, RootLine};
use super::window::{NodeType, Window};
use super::{Bound, Depth, Searcher, Techniques};
use crate::board::{Move, Stage};
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;

/// Shallower scores swing too much for a narrow window to pay.
const ASPIRATION_DEPTH: u32 = 4;
/// From here on, a profile that strides deepens by two plies at a time.
const STRIDE_DEPTH: u32 = 3;

/// A slice retraces part of the last one's way, so short ones might never get any further. Each
/// pause within one pass over the root adds this many nodes to the least that a slice takes.
const NODES_PER_PAUSE: u32 = 256;

/// How far a search has come. It outlives the call, so that a paused search can go on.
#[derive(Clone, Copy, Zeroable)]
pub struct Progress {
    pub nodes: u64,
    pub cutoffs: u64,
    pub first_move_cutoffs: u64,
    pub tablebase_hits: usize,
    pub started_ms: u64,
    pub elapsed_ms: u32,
    /// The part of the elapsed time that was the opponent's.
    pub pondered_ms: u32,
    pub pondering: bool,
    pub paused: bool,
    least_slice: u32,
    pub from_book: bool,

    /// The moves to choose from, and the lines to report.
    pub root_moves: usize,
    pub lines: usize,
    /// The iteration in hand, and the line within it.
    pub depth: u32,
    line: usize,
    window: Window,
    /// How far the window grows at its next failure.
    delta: i32,
    fail_highs: i32,

    pub stable_iterations: u32,
    pub score_drop: i32,
    pub best_move_percent: u32,
    /// The nodes before the root was last entered and before its move in hand, and those of its
    /// best move.
    nodes_before_root: u64,
    pub nodes_before_move: u64,
    best_move_nodes: u64,
    /// How far a human level has come in choosing its move; 0 until the iterations are over.
    pub weighed: u32,
    pub mate: MateProgress,
}

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// Searches until a limit is met, and leaves the result in the worker's memory.
    pub(super) fn run(&mut self) {
        if let Some(network) = self.setup.network::<P>() {
            self.memory.accumulators.start(self.cpu, network, &self.position);
        }
        if !self.memory.progress.paused {
            self.begin();
        }
        // A helper begins afresh with each slice, and only its seat has what it counted before.
        self.nodes = if self.leads() {
            self.memory.progress.nodes
        } else {
            self.seat.nodes.load(Relaxed) as u64
        };
        let slice = self.setup.limits.slice_nodes.unwrap_or(u64::MAX);
        let least = u64::from(self.memory.progress.least_slice) + 1;
        self.slice_end = self.nodes.saturating_add(slice.max(least));

        if self.memory.progress.root_moves > 0 {
            self.deepen();
            self.choose_at_level();
        }
        self.memory.progress.nodes = self.nodes;
        self.memory.progress.paused = self.paused;
        if self.leads() && !self.paused {
            if self.stopped {
                self.keep_unfinished_line();
            }
            if P::SOLVES_MATES {
                self.settle_mate();
            }
            if self.stopped || self.memory.lines[0].finding.depth == 0 {
                self.tell_progress();
            }
            self.wait_for_release();
        }
    }

    fn deepen(&mut self) {
        #[cfg(feature = "mcts")]
        if let Some(policy) = self.setup.style.tree {
            return self.grow_tree(policy);
        }
        let least_slice = &mut self.memory.progress.least_slice;
        *least_slice = least_slice.saturating_add(NODES_PER_PAUSE);
        match self.setup.limits.mate {
            Some(moves) if P::SOLVES_MATES => self.seek_mate(moves),
            _ => self.deepen_iteratively(),
        }
    }

    pub(super) fn deepen_iteratively(&mut self) {
        while self.memory.progress.weighed == 0 && self.memory.progress.depth <= self.last_depth() {
            self.iterate();
            if self.stopped || self.leads() && self.has_searched_enough() {
                break;
            }
        }
    }

    /// Starts afresh, with lines that can stand as the result if not even one iteration ends.
    #[inline(never)]
    fn begin(&mut self) {
        let started_ms = self.host.now_ms().unwrap_or(0);
        self.memory.progress = Progress {
            depth: 1,
            started_ms,
            pondering: self.setup.limits.ponder,
            ..Zeroable::zeroed()
        };
        self.memory.progress.mate.outcome =
            (P::SOLVES_MATES && self.setup.limits.mate.is_some()).then_some(MateOutcome::Undecided);
        bytemuck::fill_zeroes(&mut self.memory.frames);
        self.memory.histories.begin_search();

        let mut finding = Finding { score: self.fallback_eval(), ..Zeroable::zeroed() };
        let (lines, allowed, mut count) = (&mut self.memory.lines, self.setup.limits.root_moves, 0);
        self.position.for_each_move(Stage::All, &mut |mv| {
            if mv.is_among(allowed) {
                if let Some(line) = lines.get_mut(count) {
                    line.finding = finding;
                    line.pv.set(mv, &[]);
                }
                count += 1;
            }
        });
        if count == 0 {
            finding.score = if self.position.in_check() { -Score::mate_at(0) } else { Score::DRAW };
            lines[0].finding = finding;
            lines[0].pv.clear();
        }
        let wanted = if self.leads() { self.setup.lines.min(P::MAX_LINES) } else { 1 };
        (self.memory.progress.root_moves, self.memory.progress.lines) =
            (count, wanted.min(count).max(1));
        self.consult_tablebases();
        #[cfg(feature = "book")]
        self.adopt_book_move();
        self.begin_line();
    }

    pub(super) fn last_depth(&self) -> u32 {
        let limits = self.setup.limits;
        // Without the solver nothing else would end it. Reductions hide a mate only for a while.
        let for_mate = limits
            .mate
            .filter(|_| !P::SOLVES_MATES)
            .map(|moves| moves.saturating_mul(3).saturating_add(12));
        let asked = limits.depth.or(for_mate).filter(|_| self.leads());
        asked.unwrap_or(u32::MAX).clamp(1, P::MAX_PLIES as u32 - 1)
    }

    /// Searches each line at the depth in hand, and then makes them the result.
    pub(super) fn iterate(&mut self) {
        loop {
            self.aspiration_search();
            // A pause while its mate is being completed doesn't undo the line.
            let is_unfinished = self.stopped;
            if P::SOLVES_MATES && self.leads() {
                self.complete_mate(self.memory.progress.line);
            }
            if is_unfinished {
                return;
            }
            self.memory.progress.line += 1;
            if self.memory.progress.line == self.memory.progress.lines {
                break;
            }
            self.begin_line();
        }
        self.publish_lines();
        self.tell_progress();
        let depth = self.memory.progress.depth;
        let strides = P::STRIDES && depth >= STRIDE_DEPTH && depth + 2 <= self.last_depth();
        self.memory.progress.depth += 1 + u32::from(strides);
        self.memory.progress.line = 0;
        self.begin_line();
    }

    /// Opens a narrow window around the score that the line had last time.
    fn begin_line(&mut self) {
        let (width, aspires) = (self.params().aspiration_width, self.uses(Techniques::ASPIRATION));
        let progress = &mut self.memory.progress;
        let last = self.memory.lines[progress.line].finding.score;
        progress.delta = width + last.0.abs() / 32;
        progress.fail_highs = 0;
        progress.window = Window::OPEN;
        if aspires && progress.depth >= ASPIRATION_DEPTH && !last.is_decisive() {
            progress.window = Window { alpha: last - progress.delta, beta: last + progress.delta };
        }
        self.memory.drafts[progress.line].pv.clear();
        self.selective_depth = 0;
    }

    /// Searches the root, in wider and wider windows until the score falls inside one.
    fn aspiration_search(&mut self) {
        loop {
            let progress = &mut self.memory.progress;
            progress.nodes_before_root = self.nodes;
            // A move that keeps failing high is good enough to be confirmed more cheaply.
            let depth =
                Depth::from_plies((progress.depth as i32 - progress.fail_highs.min(3)).max(1));
            let window = progress.window;
            let score = self.search_without(None, depth, window, NodeType::Pv);
            if self.stopped {
                return;
            }
            let growth = self.params().aspiration_growth_percent;
            let progress = &mut self.memory.progress;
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
                    self.memory.drafts[progress.line].pv.clear();
                }
            }
            progress.delta = (progress.delta * (100 + growth) / 100).min(Score::INFINITE.0);
        }
    }

    #[inline(never)]
    fn publish_lines(&mut self) {
        let memory = &mut *self.memory;
        let progress = &mut memory.progress;
        let (old_move, old_score) = (memory.lines[0].pv.first(), memory.lines[0].finding.score);
        for (sorted, draft) in memory.drafts[..progress.lines].iter().enumerate() {
            let place = memory.lines[..sorted]
                .partition_point(|line| line.finding.score >= draft.finding.score);
            memory.lines.copy_within(place..sorted, place + 1);
            memory.lines[place] = *draft;
        }
        let best = &memory.lines[0];
        progress.stable_iterations =
            if best.pv.first() == old_move { progress.stable_iterations + 1 } else { 0 };
        progress.score_drop = old_score - best.finding.score;
        let all = self.nodes - progress.nodes_before_root;
        let shift = (all >> 24).checked_ilog2().map_or(0, |bits| bits + 1);
        progress.best_move_percent = 100 * (progress.best_move_nodes.min(all) >> shift) as u32
            / ((all >> shift) as u32).max(1);
    }

    /// A move that was searched to the end in a broken-off iteration is the best that is known.
    /// Several lines stay as they were, so that all have one depth.
    fn keep_unfinished_line(&mut self) {
        if self.memory.progress.lines == 1 && self.memory.drafts[0].pv.first().is_some() {
            self.memory.lines[0] = self.memory.drafts[0];
        }
    }

    /// Makes `line` the first, in place of its own move's line or else of the last.
    pub(super) fn put_first(&mut self, mut line: RootLine<P>) {
        let chosen = line.pv.first();
        for slot in self.memory.lines.iter_mut().take(self.memory.progress.lines) {
            line = core::mem::replace(slot, line);
            if line.pv.first() == chosen {
                break;
            }
        }
        self.tell_progress();
    }

    /// Records the root's new best move, whose variation is in place.
    pub(super) fn note_root_move(&mut self, score: Score, window: Window) {
        let memory = &mut *self.memory;
        let (depth, selective_depth) = (memory.progress.depth as u8, self.selective_depth as u8);
        let draft = &mut memory.drafts[memory.progress.line];
        let bound = window.bound(score);
        draft.finding = Finding { score, bound, depth, selective_depth, from_tablebases: false };
        memory.probing.revise(memory.pvs[0].first(), &mut draft.finding);
        draft.pv = memory.pvs[0];
        memory.progress.best_move_nodes = self.nodes - memory.progress.nodes_before_move;
    }

    /// The move to try first at the root.
    pub(super) fn expected_root_move(&self) -> Option<Move> {
        let line = self.memory.progress.line;
        let last = &self.memory.lines[line];
        self.memory.drafts[line].pv.first().or(last.pv.first().filter(|_| last.finding.depth > 0))
    }

    /// Whether `mv` may be played, and doesn't begin one of this iteration's better lines.
    pub(super) fn is_root_candidate(&self, mv: Move) -> bool {
        let better = &self.memory.drafts[..self.memory.progress.line];
        mv.is_among(self.setup.limits.root_moves)
            && self.memory.probing.allows(mv, better.len())
            && better.iter().all(|line| line.pv.first() != Some(mv))
    }

    pub(super) fn root_is_restricted(&self) -> bool {
        self.memory.progress.line > 0
            || self.memory.probing.holds_root()
            || !self.setup.limits.root_moves.is_empty()
    }

    pub(super) fn tell_progress(&mut self) {
        if self.leads() {
            self.total_tablebase_hits();
            self.read_clock();
            let report =
                self.memory.report(self.setup.tt, self.setup.curve, self.team_nodes(), false);
            self.host.progress(&report);
        }
    }
}
