//! A node's moves, one after another, until one reaches beta.

use core::ops::ControlFlow::{Break, Continue};

use super::Searcher;
use super::history::Context;
use super::move_stack::Fate;
use super::node::{Best, Node, Step};
use super::window::{Expect, Window};
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;

/// A move that is about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// Its place among the node's moves, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
    /// Its case in the quiet history.
    pub case: u8,
}

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &Node, first_extension: i32) -> Step<Best> {
        let context = self.context();
        let mut picker = self.pick_all(node.entry.mv);
        let mut window = node.window;
        let mut best = Best { score: -Score::INFINITE, mv: None };
        let (mut number, mut searched) = (0, 0);

        while let Some(mv) = self.next_move(&mut picker, &context) {
            if Some(mv) == node.excluded || self.ply == 0 && !self.is_root_candidate(mv) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(&context, mv, number);
            // Until one move escapes mate, none may be passed over.
            if self.ply > 0
                && !best.score.is_loss()
                && self.prune_move(node, window.alpha, &candidate, &mut picker)
            {
                continue;
            }
            self.memory.moves.set_fate(picker.slot(), Fate::Searched);
            searched += 1;

            let extension = if Some(mv) == node.entry.mv { first_extension } else { 0 };
            let nodes_before = self.nodes;
            let score = self.search_move(node, window, &candidate, extension);
            if self.stopped {
                break;
            }
            best.score = best.score.max(score);
            if score > window.alpha {
                best.mv = Some(mv);
                if node.is_pv() {
                    self.extend_pv(mv);
                }
                if self.ply == 0 {
                    self.note_root_move(score, window, self.nodes - nodes_before);
                }
                if score >= window.beta {
                    self.note_cutoff(searched);
                    self.learn_from_cutoff(&context, mv, node.depth.plies(), picker.first_slot());
                    break;
                }
                window.alpha = score;
            }
        }

        let crowded = self.memory.moves.is_full();
        self.release(&picker);
        self.settle_unfinished(node, number, crowded, best)
    }

    /// Settles a node whose moves gave no score to keep: there were none, some had no room, or
    /// the search was stopped.
    #[inline(always)]
    fn settle_unfinished(
        &mut self,
        node: &Node,
        moves: i32,
        crowded: bool,
        best: Best,
    ) -> Step<Best> {
        match moves {
            _ if self.stopped => Break(Score::DRAW),
            _ if crowded && best.mv.is_none() => Break(best.score.max(self.guess())),
            0 if node.excluded.is_some() => Break(node.window.alpha),
            0 if self.position.in_check() => Break(-Score::mate_at(self.ply)),
            0 => Break(Score::DRAW),
            _ => Continue(best),
        }
    }

    #[inline_if_hosted(always)]
    fn candidate(&self, context: &Context, mv: Move, number: i32) -> Candidate {
        let is_quiet = !self.position.is_noisy(mv);
        let (histories, position) = (&self.memory.histories, &self.position);
        let history = if is_quiet {
            histories.quiet(context, position.mover(mv), mv.from())(mv.to())
        } else {
            histories.capture(position, mv)
        };
        Candidate { mv, number, is_quiet, history, case: context.case_of(mv) }
    }

    /// Searches one move as cheaply as will show that it is no better than alpha, and again in
    /// full if it turns out to be.
    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node,
        window: Window,
        candidate: &Candidate,
        extension: i32,
    ) -> Score {
        let undo = self.descend(candidate.mv);
        let parent = self.parent_mut();
        (parent.played_quiet, parent.quiet_case) = (candidate.is_quiet, candidate.case);
        let mut depth = node.depth - 1 + extension + self.move_extension(candidate);
        let null_window = -Window::above(window.alpha);
        let mut score = Score::INFINITE;

        if let Some(reduced) = self.reduced_depth(node, candidate, depth) {
            self.parent_mut().reduction = (depth.plies() - reduced.plies()) as u8;
            score = -self.search(reduced, null_window, Expect::Cut);
            self.parent_mut().reduction = 0;
            if score > window.alpha {
                depth += self.second_thoughts(score - window.alpha);
                if depth > reduced {
                    score = -self.search(depth, null_window, node.expect.of_reply());
                    self.learn_from_second_search(score > window.alpha, depth.plies());
                }
            }
        } else if !node.is_pv() || candidate.number > 1 {
            score = -self.search(depth, null_window, node.expect.of_reply());
        }
        if node.is_pv() && score > window.alpha {
            self.clear_pv(0);
            score = -self.search(depth, -window, Expect::Pv);
        }
        self.ascend(&undo);
        score
    }

    #[inline_if_hosted(always)]
    fn note_cutoff(&mut self, searched: u32) {
        let frame = self.frame_mut();
        frame.cutoffs = frame.cutoffs.saturating_add(1);
        self.memory.progress.cutoffs += 1;
        self.memory.progress.first_move_cutoffs += u64::from(searched == 1);
    }
}
