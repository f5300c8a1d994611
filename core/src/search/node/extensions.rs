//! Extensions: singular moves, checks and pawn pushes are searched more deeply.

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
    /// Singular extension (Anantharaman, Campbell and Hsu): the plies to add to the TT move.
    ///
    /// It searches the node without that move. If all others fall well short of the TT score, the
    /// move is extended by up to three plies. If not, it may get a negative extension.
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
            return Continue(self.is_shallowly_singular(node).into());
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
        // Multi-cut: a second move reaches beta too, so at least one is likely to hold.
        if self.uses(Techniques::MULTI_CUT)
            && !node.is_pv()
            && others >= node.window.beta
            && !others.is_decisive()
        {
            return Break(others);
        }
        Continue(if entry.score >= node.window.beta || node.kind == NodeType::Cut { -2 } else { 0 })
    }

    /// Below the depth of a singular search, a TT move counts as singular if it has failed high
    /// from an evaluation well below alpha.
    #[inline(always)]
    fn is_shallowly_singular(&self, node: &Node) -> bool {
        self.uses(Techniques::SINGULAR_EXTENSION)
            && node.depth.plies() < self.params().singular_depth
            && node.kind == NodeType::Cut
            && node.entry.bound == Some(Bound::Lower)
            && !self.position.in_check()
            && node.eval + self.params().shallow_singular_margin <= node.window.alpha
            && self.may_extend()
    }

    /// The fractional extension of `candidate`, which has just been made.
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

    /// Whether the pawn that has just reached `square`, in the opponent's half, is passed.
    fn has_passed(&self, square: Square) -> bool {
        let us = !self.position.side_to_move();
        let step = square.bit().forward(us);
        let path: Bitboard = step | step.forward(us);
        ((path | path.east() | path.west()) & self.position.pieces(!us, PieceKind::Pawn)).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Score;
    use crate::search::node::rig::{BEFORE_HANGING_QUEEN, PARAMS, START, at, node};
    use crate::search::tt::Entry;

    /// The singular search after `last_move`, where the TT has `tt_move` with at least `score`.
    fn singular(fen: &str, [last_move, tt_move]: [&str; 2], score: i32, node: &Node) -> Step<i32> {
        at(fen, |rig| {
            rig.play(last_move);
            let (mv, bound) = (Some(rig.mv(tt_move)), Some(Bound::Lower));
            let entry = Entry { mv, bound, score: Score(score), depth: 6, ..Entry::NONE };
            rig.singular_extension(&Node { entry, ..*node })
        })
    }

    #[test]
    fn the_only_good_move_is_extended() {
        let extension = |node| singular(BEFORE_HANGING_QUEEN, ["d8d5", "e4d5"], 50, &node);
        assert_eq!(extension(node(6, -900, 0)), Continue(3));
        assert_eq!(extension(Node { tt_move_is_noisy: true, ..node(6, -900, 0) }), Continue(2));
        assert_eq!(extension(Node { kind: NodeType::Pv, ..node(6, -900, 0) }), Continue(1));
        assert_eq!(extension(node(PARAMS.singular_depth - 1, -900, 0)), Continue(1));
        assert_eq!(extension(node(PARAMS.singular_depth - 1, 0, 0)), Continue(0));
    }

    #[test]
    fn a_second_good_move_cuts_the_node_or_reduces_the_tt_move() {
        let outcome = |beta| singular(START, ["e2e4", "e7e5"], -300, &node(6, 0, beta));
        assert!(outcome(-400).is_break());
        assert_eq!(outcome(1000), Continue(-2));
    }

    #[test]
    fn checks_and_pawn_pushes_get_a_fraction_of_a_ply() {
        for (uci, root_depth, sixteenths) in [
            ("h1h8", 10, PARAMS.check_sixteenths),
            ("a6a7", 10, PARAMS.seventh_rank_sixteenths),
            ("c4c5", 10, PARAMS.passed_pawn_sixteenths),
            ("g4g5", 10, 0),
            ("h1h2", 10, 0),
            ("h1h8", 0, 0),
        ] {
            let extension = at("4k3/5p2/P7/8/2P3P1/8/8/4K2R w", |rig| {
                rig.root.0 = root_depth;
                let made = rig.play(uci);
                rig.move_extension(&made)
            });
            assert_eq!(extension, Depth::sixteenths(sixteenths), "{uci}");
        }
    }
}
