//! The lines that a search reports: one for each of `MultiPV`.

use core::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::{Driver, RootMemory};
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::pv::{Finding, RootLine};
use crate::search::window::NodeType;
use crate::search::{Bound, Techniques};

impl<P: Profile> RootMemory<P> {
    /// Makes the book's move the only line, so that nothing is searched.
    #[cfg(feature = "book")]
    pub(super) fn adopt_book_move(&mut self, mv: Move) {
        self.lines[0].pv.set(mv, &[]);
        (self.progress.lines, self.progress.from_book) = (1, true);
    }

    /// Sorts a finished iteration's lines into the result, and notes for time management how
    /// settled the best move is.
    #[inline(never)]
    pub(super) fn publish_lines(&mut self, nodes: u64) {
        let progress = &mut self.progress;
        let (old_move, old_score) = (self.lines[0].pv.first(), self.lines[0].finding.score);
        for (sorted, draft) in self.drafts[..progress.lines].iter().enumerate() {
            let place = self.lines[..sorted]
                .partition_point(|line| line.finding.score >= draft.finding.score);
            // `copy_within` would cost firmware the 700 bytes of `memmove`.
            let mut line = *draft;
            for slot in self.lines.iter_mut().take(sorted + 1).skip(place) {
                line = core::mem::replace(slot, line);
            }
        }
        let best = &self.lines[0];
        if let Some(early) = progress.early_scores.get_mut(progress.depth as usize - 1..) {
            early.fill(best.finding.score);
        }
        progress.stable_iterations =
            if best.pv.first() == old_move { progress.stable_iterations + 1 } else { 0 };
        progress.score_drop = old_score - best.finding.score;
        if P::LACKS.contains(Techniques::TIME_BY_EFFORT) {
            return;
        }
        let all = nodes - progress.nodes_before_root;
        let shift = (all >> 24).checked_ilog2().map_or(0, |bits| bits + 1);
        progress.best_move_percent = 100 * (progress.best_move_nodes.min(all) >> shift) as u32
            / ((all >> shift) as u32).max(1);
    }

    /// Keeps the best move of an unfinished iteration, if its own search was finished. With several
    /// lines nothing changes, so that all have the same depth.
    pub(super) fn keep_unfinished_line(&mut self) {
        if self.progress.lines == 1 && self.drafts[0].pv.first().is_some() {
            self.lines[0] = self.drafts[0];
        }
    }
}

impl<P: Profile, C: Simd> Driver<'_, P, C> {
    /// Fills the list of root moves, and gives each line a move and the static `eval`.
    #[inline(always)]
    pub(super) fn list_root_moves(&mut self, eval: Score) {
        let mut finding = Finding { score: eval, ..Zeroable::zeroed() };
        let setup = self.setup();
        let wanted = if self.leads() { setup.lines.min(P::MAX_LINES) } else { 1 };
        let RootMemory { moves, lines, progress, .. } = self.memory_mut();
        moves.fill(setup.root, setup.limits.root_moves, |index, mv| {
            if let Some(line) = lines.get_mut(index) {
                line.finding = finding;
                line.pv.set(mv, &[]);
            }
        });
        if moves.count() == 0 {
            finding.score = if setup.root.in_check() { -Score::mate_at(0) } else { Score::DRAW };
            lines[0].finding = finding;
            lines[0].pv.clear();
        }
        progress.early_scores[0] = finding.score;
        progress.lines = wanted.min(moves.count()).max(1);
    }

    /// Gives a best move that has just failed high a reply to ponder on. Its search refuted them
    /// all, and so left no line.
    #[inline(never)]
    pub(super) fn guess_reply(&mut self) {
        let RootLine { finding, pv } = &self.memory().lines[0];
        if let &[Some(mv)] = pv.moves()
            && finding.bound == Bound::Lower
            && !finding.score.is_decisive()
        {
            self.follow_tt(mv, 2);
            self.memory_mut().lines[0].pv = *self.searcher.pv();
        }
    }

    /// Makes this ply's PV `mv` and the TT moves that follow it, `plies` at most.
    pub(super) fn follow_tt(&mut self, mv: Move, plies: u8) {
        self.look_after(mv, |driver| {
            let searcher = &mut driver.searcher;
            searcher.clear_pv(0);
            let goes_on = plies > 1 && !searcher.is_draw() && !searcher.is_at_cap();
            let reply = searcher.probe_tt(NodeType::Pv).mv;
            if let Some(reply) = reply.filter(|&mv| goes_on && searcher.position().is_legal(mv)) {
                driver.follow_tt(reply, plies - 1);
            }
        });
        self.searcher.extend_pv(mv);
    }

    /// Makes `line` the first. It replaces the line of the same move, or else the last one.
    pub(super) fn put_first(&mut self, mut line: RootLine<P>) {
        let (chosen, memory) = (line.pv.first(), self.memory_mut());
        for slot in memory.lines.iter_mut().take(memory.progress.lines) {
            line = core::mem::replace(slot, line);
            if line.pv.first() == chosen {
                break;
            }
        }
        self.report_progress();
    }

    /// Shows the lines to the host.
    pub(super) fn report_progress(&mut self) {
        let (tt, nodes, root) =
            (self.searcher.tt(), self.searcher.nodes(), &mut self.searcher.root);
        if !root.leads {
            return;
        }
        if P::TABLEBASES {
            let hits = root.setup.seats.iter().map(|seat| seat.tablebase_hits.load(Relaxed));
            root.memory.progress.tablebase_hits = hits.fold(0, usize::wrapping_add);
        }
        root.read_clock();
        let report = root.memory.report(tt, root.setup.curve, root.team_nodes(nodes), false);
        root.host.progress(&report);
    }
}
