//! When the search ends.

use core::sync::atomic::Ordering::Relaxed;

use super::{Searcher, Techniques, time};
use crate::eval::nnue::Simd;
use crate::profile::Profile;

/// No limit ends the first iteration before this many nodes, so that its move makes some sense.
const GRACE_NODES: u64 = 2000;

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// Whether the search has to unwind. Scores mean nothing once this is true.
    #[inline(always)]
    pub(super) fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.stopped
    }

    #[cold]
    #[inline(never)]
    pub(super) fn poll(&mut self) {
        self.next_poll = self.nodes + P::POLL_NODES;
        self.seat.nodes.store(self.nodes as usize, Relaxed);
        if !self.leads() {
            self.stopped = self.seat.dismissed.load(Relaxed);
            return;
        }
        let elapsed = self.listen();
        let progress = &self.memory.progress;
        let out_of_time = self
            .setup
            .budget
            .hard
            .is_some_and(|hard| elapsed.saturating_sub(progress.pondered_ms) >= hard);
        let nodes_left =
            self.setup.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.team_nodes()));
        let over = self.interrupted
            || self.has_overrun_level()
            || !self.is_pondering() && (out_of_time || nodes_left == 0);
        if progress.depth > 1 || self.nodes >= GRACE_NODES {
            self.paused = !over && self.nodes >= self.slice_end;
            self.stopped = over || self.paused;
        }
        if !self.is_pondering() {
            self.next_poll = self.next_poll.min(self.nodes.saturating_add(nodes_left));
        }
        self.next_poll = self.next_poll.min(self.slice_end);
    }

    /// Takes in the host's and the control block's signals, and gives the search's age.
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

    /// Whether the iteration that has just ended should be the last.
    #[inline(never)]
    pub(super) fn has_searched_enough(&mut self) -> bool {
        let elapsed = self.listen();
        let (limits, progress) = (self.setup.limits, &self.memory.progress);
        let found_mate = self.has_found_mate();
        let out_of_nodes = limits.soft_nodes.is_some_and(|most| self.team_nodes() >= most);
        // A forced move needs only a score, and a move to ponder on.
        let forced = progress.root_moves == 1 && progress.depth > 4;
        let out_of_time = self.soft_limit().is_some_and(|soft| forced || elapsed >= soft);
        self.interrupted
            || self.has_reached_level()
            || !self.is_pondering() && (found_mate || out_of_nodes || out_of_time)
    }

    fn soft_limit(&self) -> Option<u32> {
        let (mut soft, progress) = (self.setup.budget.soft?, &self.memory.progress);
        if self.uses(Techniques::TIME_BY_STABILITY) {
            soft = time::percent(soft, time::by_stability(progress.stable_iterations));
            soft = time::percent(soft, time::by_trend(progress.score_drop));
        }
        if self.uses(Techniques::TIME_BY_EFFORT) {
            soft = time::percent(soft, time::by_effort(progress.best_move_percent));
        }
        Some(soft)
    }

    /// An infinite search returns only when it is told to.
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

    /// The nodes of all workers, as far as they have told.
    pub(super) fn team_nodes(&self) -> u64 {
        let helpers = self.setup.seats.iter().skip(1);
        self.nodes + helpers.map(|seat| seat.nodes.load(Relaxed) as u64).sum::<u64>()
    }
}
