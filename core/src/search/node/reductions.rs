//! Reductions: what is unlikely to matter is searched less deeply.

use super::move_loop::Candidate;
use super::pvs::Node;
use super::{Searcher, Supervisor};
use crate::eval::nnue::Simd;
use crate::profile::Profile;
use crate::search::window::NodeType;
use crate::search::{Depth, Techniques};

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// Takes a ply off a whole node.
    #[inline_if_hosted(always)]
    pub(super) fn reduce_node(&self, node: &mut Node) {
        let reduces = self.iir_applies(node)
            || self.limited_razoring_applies(node)
            || self.fail_high_reduction_applies(node);
        if reduces && self.ply > 0 && node.excluded.is_none() {
            node.depth -= 1;
        }
    }

    /// The plies to add now that a reduced move has been evaluated: one if it was reduced by much
    /// and has gained, and fewer than none if it has plainly lost.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: &Node) -> i32 {
        let reduction = self.ancestor(1).map_or(0, |parent| parent.reduction);
        match node.last_move_gain.filter(|_| self.uses(Techniques::HINDSIGHT)) {
            Some(gain) if reduction >= 3 && gain > 0 => 1,
            Some(gain) if reduction >= 1 && gain < -self.params().hindsight_margin => {
                -i32::from(node.depth.plies() >= 2)
            }
            _ => 0,
        }
    }

    /// Internal iterative reduction: with no move to try first, a cheaper search finds one for the
    /// next visit. A small table is more likely to have lost the move, and would lose the next.
    #[inline(always)]
    fn iir_applies(&self, node: &Node) -> bool {
        P::LARGE_TT
            && self.uses(Techniques::ITERATIVE_REDUCTION | Techniques::TABLE_MOVE)
            && node.depth.plies() >= self.params().iir_depth
            && node.entry.mv.is_none()
            && node.kind != NodeType::All
    }

    /// Limited razoring (Heinz): so far behind, two plies show as much as three.
    #[inline(always)]
    fn limited_razoring_applies(&self, node: &Node) -> bool {
        self.uses(Techniques::LIMITED_RAZORING)
            && node.depth.plies() == self.params().limited_razoring_depth
            && !self.position.in_check()
            && node.eval + self.params().limited_razoring_margin <= node.window.alpha
    }

    /// Fail-high reductions (Feldmann): a side that is above beta already needs less proof.
    #[inline(always)]
    fn fail_high_reduction_applies(&self, node: &Node) -> bool {
        self.uses(Techniques::FAIL_HIGH_REDUCTIONS)
            && node.depth.plies() > 1
            && !node.is_pv()
            && node.eval - self.params().fail_high_margin >= node.window.beta
    }

    /// The part of a late move's reduction that is known before it is made, in 1024ths of a ply.
    #[inline(always)]
    pub(super) fn lmr_base(&self, node: &Node, candidate: &Candidate) -> i32 {
        let params = self.params();
        let lateness = log2_sixteenths(node.depth.plies()) * log2_sixteenths(candidate.number);
        params.lmr_base + params.lmr_slope * lateness / 256
            - params.lmr_per_history * candidate.history / 1024
    }

    /// Late move reductions: the depth at which to try `candidate`, which has just been made.
    #[inline_if_hosted(always)]
    pub(super) fn lmr_depth(
        &self,
        node: &Node,
        candidate: &Candidate,
        depth: Depth,
    ) -> Option<Depth> {
        let unreduced_moves = 1 + i32::from(self.ply == 1);
        if !self.uses(Techniques::LATE_MOVE_REDUCTIONS)
            || depth < Depth::PLY
            || candidate.number <= unreduced_moves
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
            - params.lmr_per_correction * node.correction_size().min(128);
        Some((depth - reduction / 1024).min(depth).max(Depth::PLY))
    }

    /// A reduced move has beaten alpha by `surplus`. By much, it earns a ply for its second
    /// search; by little, it loses one.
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
