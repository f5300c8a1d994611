//! The root's answers to alpha-beta.

use super::Root;
use super::voting::Vote;
use crate::board::{Move, Position};
use crate::eval::Score;
use crate::profile::Profile;
use crate::search::node::{BestRootMove, Supervisor};
use crate::search::pv::Finding;

impl<P: Profile> Supervisor for Root<'_, P> {
    #[inline(always)]
    fn poll(&mut self, nodes: u64) -> (bool, u64) {
        self.check_limits(nodes)
    }

    #[inline(always)]
    fn root_depth(&self) -> u32 {
        self.memory.progress.depth
    }

    /// The line's best move so far in this iteration, or else its move of the last.
    fn first_root_move(&self) -> Option<Move> {
        let line = self.memory.progress.line;
        let last = &self.memory.lines[line];
        self.memory.drafts[line].pv.first().or(last.pv.first().filter(|_| last.finding.depth > 0))
    }

    /// A move must be allowed, rank high enough, and not begin a better line of this iteration.
    fn allows_root_move(&self, mv: Move) -> bool {
        let better = &self.memory.drafts[..self.memory.progress.line];
        mv.is_among(self.setup.limits.root_moves)
            && self.memory.moves.ranks_within(mv, better.len())
            && better.iter().all(|line| line.pv.first() != Some(mv))
    }

    fn restricts_root(&self) -> bool {
        self.memory.progress.line > 0
            || self.memory.moves.is_ranked()
            || !self.setup.limits.root_moves.is_empty()
    }

    #[inline(always)]
    fn begin_root_move(&mut self, nodes: u64) {
        self.memory.progress.nodes_before_move = nodes;
    }

    fn record_root_move(&mut self, best: &BestRootMove) {
        let [Some(mv), ref rest @ ..] = *best.pv else { return };
        let mut finding = Finding {
            score: best.score,
            bound: best.bound,
            depth: self.memory.progress.depth as u8,
            selective_depth: best.selective_depth as u8,
            from_tablebases: false,
        };
        if P::TABLEBASES {
            self.apply_tablebase_rank(mv, &mut finding);
        }
        if P::VOTES && !self.leads {
            let Finding { score, depth, bound, .. } = finding;
            self.seat.ballot.cast(Vote { mv, score, depth }, bound);
        }
        let memory = &mut *self.memory;
        let draft = &mut memory.drafts[memory.progress.line];
        draft.finding = finding;
        draft.pv.set(mv, rest);
        memory.progress.best_move_nodes = best.nodes - memory.progress.nodes_before_move;
    }

    #[inline(always)]
    fn probe_tablebases(&self, position: &Position, ply: usize) -> Option<Score> {
        self.probe_wdl(position, ply)
    }
}
