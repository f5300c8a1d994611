//! When the search stops: limits of time and nodes, pondering, slices and the host's signals.

use core::sync::atomic::Ordering::Relaxed;

use super::{Driver, Root, time};
use crate::eval::nnue::Simd;
use crate::profile::Profile;
use crate::search::{Effort, Techniques};

/// No limit ends the first iteration before this many nodes, so that its move makes some sense.
const GRACE_NODES: u64 = 2000;

impl<P: Profile, C: Simd> Driver<'_, P, C> {
    /// Whether the iteration that has just finished should be the last.
    #[inline(always)]
    pub(super) fn has_searched_enough(&mut self) -> bool {
        let (nodes, found_mate) = (self.searcher.nodes(), self.has_found_mate());
        self.searcher.root.meets_soft_limits(nodes, found_mate)
    }
}

impl<P: Profile> Root<'_, P> {
    /// Checks the hard limits. It gives whether to stop, and the node count of the next check.
    #[inline(always)]
    pub(super) fn check_limits(&mut self, nodes: u64) -> (bool, u64) {
        let mut next_poll = nodes + P::POLL_NODES;
        self.seat.nodes.store(nodes as usize, Relaxed);
        if !self.leads {
            return (self.seat.dismissed.load(Relaxed), next_poll);
        }
        let elapsed = self.listen();
        let progress = &self.memory.progress;
        let out_of_time = self
            .setup
            .budget
            .hard
            .is_some_and(|hard| elapsed.saturating_sub(progress.pondered_ms) >= hard);
        let nodes_left = self
            .setup
            .limits
            .nodes
            .map_or(u64::MAX, |most| most.saturating_sub(self.team_nodes(nodes)));
        let over = self.interrupted
            || self.has_spent(nodes, |effort| effort.hard_nodes)
            || !self.is_pondering() && (out_of_time || nodes_left == 0);
        let may_stop = progress.depth > 1 || nodes >= GRACE_NODES;
        if may_stop {
            self.paused = !over && nodes >= self.slice_end;
        }
        if !self.is_pondering() {
            next_poll = next_poll.min(nodes.saturating_add(nodes_left));
        }
        (may_stop && (over || self.paused), next_poll.min(self.slice_end))
    }

    /// Whether a level has used a `budget`. Each line has its own, or `MultiPV` would weaken it.
    #[inline(always)]
    fn has_spent(&self, nodes: u64, budget: impl FnOnce(Effort) -> u32) -> bool {
        let lines = self.memory.progress.lines.clamp(1, P::MAX_LINES) as u32;
        self.setup.style.effort.is_some_and(|effort| nodes >= (budget(effort) * lines).into())
    }

    /// Reads the host's and the control block's signals, and gives the elapsed milliseconds.
    fn listen(&mut self) -> u32 {
        self.interrupted |= self.host.poll().is_break() || self.setup.control.is_stopped();
        self.read_clock();
        let progress = &mut self.memory.progress;
        if progress.pondering {
            progress.pondered_ms = progress.elapsed_ms;
            progress.pondering = !self.setup.control.is_ponderhit();
        }
        progress.elapsed_ms
    }

    pub(super) fn read_clock(&mut self) {
        let (now, progress) = (self.host.now_ms().unwrap_or(0), &mut self.memory.progress);
        progress.elapsed_ms = time::saturate(now.saturating_sub(progress.started_ms));
    }

    fn is_pondering(&self) -> bool {
        self.memory.progress.pondering
    }

    /// Checks the limits that apply between iterations.
    #[inline(never)]
    fn meets_soft_limits(&mut self, nodes: u64, found_mate: bool) -> bool {
        let elapsed = self.listen();
        let (limits, progress) = (self.setup.limits, &self.memory.progress);
        let out_of_nodes = limits.soft_nodes.is_some_and(|most| self.team_nodes(nodes) >= most);
        // A forced move needs only a score, and a move to ponder on.
        let forced = self.memory.moves.count() == 1 && progress.depth > 4;
        let out_of_time = self.soft_limit().is_some_and(|soft| forced || elapsed >= soft);
        self.interrupted
            || self.has_spent(nodes, |effort| effort.soft_nodes)
            || !self.is_pondering() && (found_mate || out_of_nodes || out_of_time)
    }

    fn soft_limit(&self) -> Option<u32> {
        let (mut soft, progress) = (self.setup.budget.soft?, &self.memory.progress);
        if self.setup.uses::<P>(Techniques::TIME_BY_STABILITY) {
            soft = time::percent(soft, time::by_stability(progress.stable_iterations));
            soft = time::percent(soft, time::by_trend(progress.score_drop));
            let score = self.memory.lines[0].finding.score;
            soft = time::percent(soft, time::by_complexity(progress.early_scores[0] - score));
            let setback = self.memory.last_score.setback(self.setup.root, score);
            soft = time::percent(soft, time::by_setback(setback));
        }
        if self.setup.uses::<P>(Techniques::TIME_BY_EFFORT) {
            soft = time::percent(soft, time::by_effort(progress.best_move_percent));
        }
        Some(soft)
    }

    /// Notes this search's score, so that the next takes longer if it finds a worse one.
    #[inline(always)]
    pub(super) fn remember_score(&mut self) {
        // A search that is still pondering may be of a position that never comes.
        let is_played = !self.memory.progress.from_book && !self.is_pondering();
        if self.setup.uses::<P>(Techniques::TIME_BY_STABILITY) && is_played {
            let score = self.memory.lines[0].finding.score;
            self.memory.last_score = time::LastScore::new(self.setup.root, score);
        }
    }

    /// An infinite or pondering search returns only when it is told to.
    pub(super) fn wait_for_release(&mut self) {
        self.listen();
        while !self.interrupted && (self.setup.limits.infinite || self.is_pondering()) {
            if self.setup.limits.slice_nodes.is_some() {
                // A caller who asks for slices has no other thread to release it from.
                return;
            }
            self.host.idle();
            self.listen();
        }
    }

    /// This thread's `own` nodes, plus those that the helpers have published.
    pub(super) fn team_nodes(&self, own: u64) -> u64 {
        let helpers = self.setup.seats.iter().skip(1);
        own + helpers.map(|seat| seat.nodes.load(Relaxed) as u64).sum::<u64>()
    }
}
