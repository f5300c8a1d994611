//! Extensions: forcing moves cost less depth than others.

use core::ops::ControlFlow::{Break, Continue};

use super::move_loop::Candidate;
use super::pvs::{Node, Step};
use super::{Searcher, Supervisor};
use crate::board::{Bitboard, PieceKind, Rank, Square};
use crate::eval::nnue::Simd;
use crate::profile::Profile;
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Depth, Techniques};

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// The plies to add to the table's move: some if every other move falls well short of its
    /// score (Anantharaman, Campbell and Hsu), and fewer than none if others do as well.
    #[inline(always)]
    pub(super) fn singular_extension(&mut self, node: &Node) -> Step<i32> {
        let (params, depth, entry) = (self.params(), node.depth.plies(), &node.entry);
        let applies = self.uses(Techniques::SINGULAR_EXTENSION)
            && depth >= params.singular_depth
            && self.may_extend()
            && node.excluded.is_none()
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && entry.depth >= depth - 3
            && !entry.score.is_decisive();
        if !applies || entry.mv.is_none() || self.ply == 0 {
            return Continue(0);
        }
        let singular_beta = entry.score - params.singular_margin_sixteenths * depth / 16;
        let node_type = if node.is_pv() { NodeType::All } else { node.kind };
        let shallow = Depth::from_plies((depth - 1) / 2);
        let others = self.nested(
            #[inline(always)]
            |searcher| {
                searcher.search_without(
                    entry.mv,
                    shallow,
                    Window::reaching(singular_beta),
                    node_type,
                )
            },
        );

        let lead = singular_beta - others;
        if lead > 0 {
            let double = !node.is_pv() && lead > params.double_extension_margin;
            let triple = double && !node.tt_move_is_noisy && lead > params.triple_extension_margin;
            return Continue(1 + i32::from(double) + i32::from(triple));
        }
        // Multi-cut: a second move reaches beta too, and one of the two will hold.
        if self.uses(Techniques::MULTI_CUT)
            && !node.is_pv()
            && others >= node.window.beta
            && !others.is_decisive()
        {
            return Break(others);
        }
        Continue(if entry.score >= node.window.beta || node.kind == NodeType::Cut { -2 } else { 0 })
    }

    /// The fraction of a ply that `candidate`, which has just been made, gets back.
    #[inline_if_hosted(always)]
    pub(super) fn move_extension(&self, candidate: &Candidate) -> Depth {
        let (params, position, to) = (self.params(), &self.position, candidate.mv.to());
        let is_pawn = position.by_kind(PieceKind::Pawn).contains(to);
        let rank = to.rank().relative_to(!position.side_to_move());
        Depth::sixteenths(if !self.may_extend() {
            0
        } else if self.uses(Techniques::CHECK_EXTENSION) && position.in_check() {
            params.check_sixteenths
        } else if self.uses(Techniques::SEVENTH_RANK_EXTENSION) && is_pawn && rank == Rank::Seventh
        {
            params.seventh_rank_sixteenths
        } else if self.uses(Techniques::PASSED_PAWN_EXTENSION)
            && is_pawn
            && rank >= Rank::Fifth
            && self.has_passed(to)
        {
            params.passed_pawn_sixteenths
        } else {
            0
        })
    }

    /// Extensions end at twice the iteration's depth, or one line could swallow the search.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        self.ply < 2 * self.root.root_depth() as usize
    }

    /// Whether no pawn can stop the one that has just reached `square`, in the opponent's half.
    fn has_passed(&self, square: Square) -> bool {
        let us = !self.position.side_to_move();
        let step = square.bit().forward(us);
        let path: Bitboard = step | step.forward(us);
        ((path | path.east() | path.west()) & self.position.pieces(!us, PieceKind::Pawn)).is_empty()
    }
}
