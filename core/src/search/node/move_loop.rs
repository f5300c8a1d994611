//! The move loop: a node's moves are searched in turn until one causes a beta cutoff.

use core::ops::ControlFlow::{Break, Continue};

use super::pvs::{Best, Node, Step};
use super::{BestRootMove, Searcher, Supervisor};
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::ordering::{Context, Picker, Status};
use crate::search::window::{NodeType, Window};

/// A move that is about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// Its place among the node's moves, from 1.
    pub number: i32,
    pub is_quiet: bool,
    /// Its history score, plus any logit that the picker gave it: the policy's, or a killer's.
    pub history: i32,
    /// Its bucket in the quiet history.
    pub bucket: u8,
    /// Whether its piece may be taken.
    pub is_exposed: bool,
}

/// The state of one node's move loop.
struct MoveLoop {
    context: Context,
    picker: Picker,
    alpha: Score,
    best: Best,
    /// The moves that have been picked, and those of them that have been searched.
    picked: u8,
    searched: u8,
}

impl MoveLoop {
    #[inline(always)]
    fn window(&self, node: &Node) -> Window {
        Window { alpha: self.alpha, ..node.window }
    }
}

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &Node, first_extension: i32) -> Step<Best> {
        let mut state = self.begin_loop(node);
        while !self.stopped
            && let Some(candidate) = self.next_candidate(node, &mut state)
        {
            let extension = if Some(candidate.mv) == node.entry.mv { first_extension } else { 0 };
            let score = self.search_move(node, state.window(node), &candidate, extension);
            if self.stopped || self.cuts_off(node, &mut state, candidate.mv, score) {
                break;
            }
        }
        self.end_loop(node, &state)
    }

    #[inline_if_hosted(always)]
    fn begin_loop(&self, node: &Node) -> MoveLoop {
        let (mut picker, ceiling) = (self.pick_all(node.entry.mv), self.futility_ceiling(node));
        picker.only_checks = ceiling.is_some();
        let best = Best { score: ceiling.unwrap_or(-Score::INFINITE), mv: None };
        MoveLoop {
            context: self.context(),
            picker,
            alpha: node.window.alpha,
            best,
            picked: 0,
            searched: 0,
        }
    }

    /// The next move that isn't pruned.
    #[inline_if_hosted(always)]
    fn next_candidate(&mut self, node: &Node, state: &mut MoveLoop) -> Option<Candidate> {
        loop {
            let mv = self.next_move(&mut state.picker, &state.context)?;
            if Some(mv) == node.excluded || self.ply == 0 && !self.root.allows_root_move(mv) {
                continue;
            }
            state.picked = state.picked.saturating_add(1);
            let candidate = self.candidate(state, mv);
            // Nothing is pruned until some move avoids being mated.
            if self.ply == 0
                || state.best.score.is_loss()
                || Some(mv) == node.entry.mv
                || !self.prune_move(node, state.alpha, &candidate, &mut state.picker)
            {
                self.memory.moves.set_status(state.picker.slot(), Status::Searched);
                state.searched = state.searched.saturating_add(1);
                if self.ply == 0 {
                    self.root.begin_root_move(self.nodes);
                }
                return Some(candidate);
            }
            // Fail soft: the pruned quiet moves may be worth this much.
            let unseen = node.eval + self.params().futility_base;
            if !state.picker.wants_quiet && unseen <= state.alpha {
                state.best.score = state.best.score.max(unseen);
            }
        }
    }

    /// Records the `score` of `mv`, and says whether it is a beta cutoff.
    #[inline_if_hosted(always)]
    fn cuts_off(&mut self, node: &Node, state: &mut MoveLoop, mv: Move, score: Score) -> bool {
        state.best.score = state.best.score.max(score);
        if score <= state.alpha {
            return false;
        }
        state.best.mv = Some(mv);
        if node.is_pv() {
            self.extend_pv(mv);
        }
        if self.ply == 0 {
            self.root.record_root_move(&BestRootMove {
                pv: self.memory.pvs[0].moves(),
                score,
                bound: state.window(node).bound(score),
                selective_depth: self.selective_depth,
                nodes: self.nodes,
            });
        }
        if score < node.window.beta {
            state.alpha = score;
            return false;
        }
        self.note_cutoff(state.searched);
        self.update_histories_on_cutoff(
            &state.context,
            mv,
            node.depth.plies(),
            state.picker.first_slot(),
        );
        true
    }

    /// Returns early if the loop has no score to store: there were no moves, the move stack was
    /// full, or the search has stopped.
    #[inline(always)]
    fn end_loop(&mut self, node: &Node, state: &MoveLoop) -> Step<Best> {
        let (crowded, best) = (self.memory.moves.is_full(), state.best);
        self.release(&state.picker);
        match state.picked {
            _ if self.stopped => Break(Score::DRAW),
            _ if crowded && best.mv.is_none() => Break(best.score.max(self.fallback_eval())),
            0 if node.excluded.is_some() => Break(node.window.alpha),
            0 if self.position.in_check() => Break(-Score::mate_at(self.ply)),
            0 if !state.picker.only_checks => Break(Score::DRAW),
            _ => Continue(best),
        }
    }

    #[inline(always)]
    fn candidate(&self, state: &MoveLoop, mv: Move) -> Candidate {
        let (context, slot) = (&state.context, state.picker.slot());
        let is_quiet = !self.position.is_noisy(mv);
        let (histories, position) = (&self.memory.histories, &self.position);
        let history = if is_quiet {
            histories.quiet(context, position.mover(mv), mv.from())(mv.to())
                + self.params().history_per_logit * self.memory.moves.logit(slot)
        } else {
            histories.capture(position, mv)
        };
        let (bucket, is_exposed) = (context.bucket_of(mv), context.exposes(mv));
        Candidate { mv, number: state.picked.into(), is_quiet, history, bucket, is_exposed }
    }

    /// PVS with LMR: a reduced null-window search first, and re-searches at full depth and then
    /// with the full window as long as the move beats alpha.
    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node,
        window: Window,
        candidate: &Candidate,
        extension: i32,
    ) -> Score {
        let undo = self.make_move(candidate.mv);
        let parent = self.parent_mut();
        (parent.played_quiet, parent.quiet_bucket) = (candidate.is_quiet, candidate.bucket);
        let mut depth = node.depth - 1 + extension + self.move_extension(candidate);
        let null_window = -Window::above(window.alpha);
        let mut score = Score::INFINITE;

        if let Some(reduced) = self.lmr_depth(node, candidate, depth) {
            self.parent_mut().reduction = (depth.plies() - reduced.plies()) as u8;
            score = -self.search(reduced, null_window, NodeType::Cut);
            self.parent_mut().reduction = 0;
            if score > window.alpha {
                depth += self.research_extension(score - window.alpha);
                if depth > reduced {
                    score = -self.search(depth, null_window, node.kind.child());
                    self.update_history_after_research(score > window.alpha, depth.plies());
                }
            }
        } else if !node.is_pv() || candidate.number > 1 {
            score = -self.search(depth, null_window, node.kind.child());
        }
        if node.is_pv() && score > window.alpha {
            self.clear_pv(0);
            score = -self.search(depth, -window, NodeType::Pv);
        }
        self.unmake_move(&undo);
        score
    }

    #[inline(always)]
    fn note_cutoff(&mut self, searched: u8) {
        let frame = self.frame_mut();
        frame.cutoffs = frame.cutoffs.saturating_add(1);
        self.memory.cutoffs += 1;
        self.memory.first_move_cutoffs += u64::from(searched == 1);
    }
}
