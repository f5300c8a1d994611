//! Reductions: late move reductions (LMR), internal iterative reduction (IIR) and their kin.

use super::move_loop::Candidate;
use super::pvs::Node;
use super::{Searcher, Supervisor};
use crate::eval::nnue::Simd;
use crate::profile::Profile;
use crate::search::window::NodeType;
use crate::search::{Depth, Techniques};

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// Reduces the whole node by a ply, if any rule says so.
    #[inline_if_hosted(always)]
    pub(super) fn reduce_node(&self, node: &mut Node) {
        let reduces = self.iir_applies(node)
            || self.limited_razoring_applies(node)
            || self.fail_high_reduction_applies(node);
        if reduces && self.ply > 0 && node.excluded.is_none() {
            node.depth -= 1;
        }
    }

    /// Hindsight: the plies to add once a reduced move has been evaluated. It is 1 if the move was
    /// heavily reduced and gained, and -1 if it was reduced and clearly lost.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: &Node) -> i32 {
        let reduction = self.ancestor(1).map_or(0, |parent| parent.reduction);
        match node.last_move_gain.filter(|_| self.uses(Techniques::HINDSIGHT)) {
            Some(gain) if i32::from(reduction) >= self.params().hindsight_reduction && gain > 0 => {
                1
            }
            Some(gain) if reduction >= 1 && gain < -self.params().hindsight_margin => {
                -i32::from(node.depth.plies() >= 2)
            }
            _ => 0,
        }
    }

    /// Internal iterative reduction (IIR): without a TT move, a shallower search finds one for the
    /// next visit. A small TT does without: it has more likely just lost the move.
    #[inline(always)]
    fn iir_applies(&self, node: &Node) -> bool {
        P::LARGE_TT
            && self.uses(Techniques::ITERATIVE_REDUCTION | Techniques::TABLE_MOVE)
            && node.depth.plies() >= self.params().iir_depth
            && node.entry.mv.is_none()
            && node.kind != NodeType::All
    }

    /// Limited razoring (Heinz): far below alpha, two plies show as much as three.
    #[inline(always)]
    fn limited_razoring_applies(&self, node: &Node) -> bool {
        self.uses(Techniques::LIMITED_RAZORING)
            && node.depth.plies() == self.params().limited_razoring_depth
            && !self.position.in_check()
            && node.eval + self.params().limited_razoring_margin <= node.window.alpha
    }

    /// Fail-high reductions (Feldmann): a node that is well above beta needs less depth.
    #[inline(always)]
    fn fail_high_reduction_applies(&self, node: &Node) -> bool {
        self.uses(Techniques::FAIL_HIGH_REDUCTIONS)
            && node.depth.plies() > 1
            && !node.is_pv()
            && node.eval - self.params().fail_high_margin >= node.window.beta
    }

    /// The part of LMR that is known before the move is made, in 1024ths of a ply.
    #[inline(always)]
    pub(super) fn lmr_base(&self, node: &Node, candidate: &Candidate) -> i32 {
        let params = self.params();
        let lateness = log2_sixteenths(node.depth.plies()) * log2_sixteenths(candidate.number);
        params.lmr_base + params.lmr_slope * lateness / 256
            - params.lmr_per_move * (candidate.number.min(40) - 5)
            - params.lmr_per_history * candidate.history / 1024
    }

    /// Late move reductions (LMR): the depth at which to search `candidate` first, which has just
    /// been made. `None` if LMR doesn't apply to it.
    #[inline_if_hosted(always)]
    pub(super) fn lmr_depth(
        &self,
        node: &Node,
        candidate: &Candidate,
        depth: Depth,
    ) -> Option<Depth> {
        if !self.uses(Techniques::LATE_MOVE_REDUCTIONS)
            || depth < Depth::PLY
            || candidate.number == 1
        {
            return None;
        }
        let params = self.params();
        let when = |holds: bool, change: i32| if holds { change } else { 0 };
        let king = self.position.king(self.position.side_to_move());
        let nears_king =
            self.uses(Techniques::KING_ATTACKS) && candidate.mv.to().distance(king) <= 2;
        let reduction = self.lmr_base(node, candidate)
            + when(node.kind == NodeType::Cut, params.lmr_cut)
            + when(!node.improving, params.lmr_not_improving)
            + when(node.tt_move_is_noisy, params.lmr_noisy_tt_move)
            + when(self.frame().cutoffs > 2, params.lmr_refuted_siblings)
            - when(!candidate.is_quiet, params.lmr_noisy)
            - when(node.entry.was_pv, params.lmr_pv)
            - when(node.is_pv(), params.lmr_pv)
            - when(self.position.in_check(), params.lmr_check)
            - when(nears_king, params.lmr_near_king)
            - when(self.ply == 1, params.lmr_root)
            - params.lmr_promise * self.swing(node).promise()
            - params.lmr_per_correction * node.correction_size().min(128);
        Some((depth - reduction / 1024).min(depth).max(Depth::PLY))
    }

    /// The plies to add to the re-search of a reduced move that beat alpha by `surplus`: 1 if that
    /// is large, and -1 if it is small.
    #[inline(always)]
    pub(super) fn research_extension(&self, surplus: i32) -> i32 {
        i32::from(surplus > self.params().deeper_margin)
            - i32::from(surplus < self.params().shallower_margin)
    }
}

/// Sixteen times the binary logarithm, which stops growing at 63.
#[inline(always)]
fn log2_sixteenths(number: i32) -> i32 {
    static TABLE: [u8; 64] = {
        let mut table = [0; 64];
        let mut number = 1;
        while number < 64 {
            table[number] = (number as u128).pow(16).ilog2() as u8;
            number += 1;
        }
        table
    };
    TABLE[(number as usize).min(63)].into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::rig::{PARAMS, Rig, START, at, node};
    use crate::search::tt::Entry;

    /// The plies that `reduce_node` takes off `node`, below the root.
    fn taken_off(mut node: Node) -> i32 {
        let before = node.depth.plies();
        at(START, |rig| {
            rig.play("e2e4");
            rig.reduce_node(&mut node);
        });
        before - node.depth.plies()
    }

    #[test]
    fn iir_reduces_a_deep_node_without_a_tt_move() {
        let deep = || node(PARAMS.iir_depth, 0, 0);
        assert_eq!(taken_off(deep()), 1);
        assert_eq!(taken_off(node(PARAMS.iir_depth - 1, 0, 0)), 0);
        assert_eq!(taken_off(Node { kind: NodeType::All, ..deep() }), 0);
        let entry = Entry { mv: Some(at(START, |rig| rig.mv("e2e4"))), ..Entry::NONE };
        assert_eq!(taken_off(Node { entry, ..deep() }), 0);
    }

    #[test]
    fn limited_razoring_reduces_at_one_depth_only() {
        let (plies, margin) = (PARAMS.limited_razoring_depth, PARAMS.limited_razoring_margin);
        assert_eq!(taken_off(node(plies, 0, margin + 1)), 1);
        assert_eq!(taken_off(node(plies, 0, margin)), 0);
        assert_eq!(taken_off(node(plies - 1, 0, margin + 1)), 0);
    }

    #[test]
    fn a_fail_high_reduction_needs_its_margin_and_spares_the_pv() {
        let margin = PARAMS.fail_high_margin;
        assert_eq!(taken_off(node(2, margin, 0)), 1);
        assert_eq!(taken_off(node(2, margin - 1, 0)), 0);
        assert_eq!(taken_off(Node { kind: NodeType::Pv, ..node(2, margin, 0) }), 0);
    }

    #[test]
    fn hindsight_corrects_a_reduction_by_what_the_move_gained() {
        at(START, |rig| {
            rig.play("e2e4");
            let loss = -PARAMS.hindsight_margin - 1;
            for (reduction, gain, change) in
                [(2, 1, 1), (1, 1, 0), (1, loss, -1), (0, loss, 0), (1, loss + 1, 0)]
            {
                rig.parent_mut().reduction = reduction;
                assert_eq!(
                    rig.hindsight(&Node { last_move_gain: Some(gain), ..node(4, 0, 0) }),
                    change
                );
            }
        });
    }

    #[test]
    fn lmr_reduces_later_and_worse_moves_more() {
        at(START, |rig| {
            rig.play("e2e4");
            let made = rig.play("a7a6");
            let plies = |rig: &Rig, kind, number, history| {
                let (node, late) =
                    (Node { kind, ..node(12, 0, 0) }, Candidate { number, history, ..made });
                rig.lmr_depth(&node, &late, Depth::from_plies(11)).map(Depth::plies)
            };
            assert_eq!(plies(rig, NodeType::Cut, 1, 0), None);
            let usual = plies(rig, NodeType::Cut, 4, 0).unwrap();
            assert!(usual < 11);
            assert!(plies(rig, NodeType::Cut, 30, 0).unwrap() < usual);
            assert!(plies(rig, NodeType::Cut, 4, 8000).unwrap() > usual);
            assert!(plies(rig, NodeType::Pv, 4, 0).unwrap() > usual);
            // It never extends, and never drops into quiescence.
            assert_eq!(plies(rig, NodeType::Pv, 2, 30_000), Some(11));
            assert_eq!(plies(rig, NodeType::Cut, 60, -30_000), Some(1));
        });
    }

    #[test]
    fn a_re_search_goes_deeper_after_a_large_surplus_and_shallower_after_a_small_one() {
        let surpluses = [1, PARAMS.deeper_margin, PARAMS.deeper_margin + 1];
        assert_eq!(
            at(START, |rig| surpluses.map(|surplus| rig.research_extension(surplus))),
            [-1, 0, 1]
        );
    }
}
