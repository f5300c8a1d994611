//! Pruning single moves: futility, late move pruning (LMP), history pruning and SEE pruning.

use super::move_loop::Candidate;
use super::pvs::Node;
use super::{Searcher, Supervisor};
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::Techniques;
use crate::search::ordering::Picker;

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// Futility pruning before move generation: far below alpha, only quiet checks are listed. It
    /// then gives an optimistic score for the quiet moves that are skipped.
    #[inline(always)]
    pub(super) fn futility_ceiling(&self, node: &Node) -> Option<Score> {
        let (depth, alpha) = (node.depth.plies(), node.window.alpha);
        let for_promise = self.params().quiet_futility_promise * self.swing(node).promise();
        let margin = (self.params().quiet_futility_per_ply + for_promise) * depth;
        let futile = self.uses(Self::futility_of(node))
            && depth <= self.params().quiet_futility_depth
            && node.estimate().max(node.eval) + margin <= alpha
            && !node.is_pv()
            && node.excluded.is_none()
            && !self.position.in_check()
            && !alpha.is_decisive()
            && !self.draw_may_rescue(node, alpha);
        futile.then_some(node.eval + margin / 2)
    }

    /// Whether to skip `candidate`. If no later quiet move can matter either, it tells the picker.
    #[inline_if_hosted(always)]
    pub(super) fn prune_move(
        &self,
        node: &Node,
        alpha: Score,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        let (params, depth) = (self.params(), node.depth.plies());
        let checks = || self.position.checks_directly(self.cpu, candidate.mv);
        if !candidate.is_quiet {
            let allowance = params.see_noisy_per_ply * depth;
            return picker.is_past_good_noisy()
                && !self.may_jump()
                && (self.is_futile(node, alpha - self.position.gain(candidate.mv), depth)
                    && !checks()
                    || self.see_prunes(candidate, allowance));
        }
        // A late move would be reduced, so the margins use its depth after LMR.
        let spared = params.pruning_former_pv * i32::from(node.entry.was_pv);
        let likely_depth = (depth - (self.lmr_base(node, candidate) - spared) / 1024).max(0);
        let credit = params.futility_per_history * candidate.history / 8192;
        if self.lmp_prunes(node, candidate)
            || self.is_futile(node, alpha - credit, likely_depth) && !checks()
        {
            picker.wants_quiet = false;
            return true;
        }
        let allowance = params.see_quiet_per_square * likely_depth * likely_depth
            + params.see_quiet_per_ply * depth;
        self.history_prunes(depth, candidate) || self.see_prunes(candidate, allowance)
    }

    /// Late move pruning (LMP): at low depth, a quiet move this late in the order is rarely best.
    #[inline(always)]
    fn lmp_prunes(&self, node: &Node, candidate: &Candidate) -> bool {
        let (params, depth) = (self.params(), node.depth.plies());
        let usual = params.lmp_base + depth * depth * params.lmp_percent / 100;
        let move_count = usual + usual * params.lmp_promise * self.swing(node).promise() / 128;
        let credit = params.lmp_per_history * candidate.history / 8192;
        self.uses(Techniques::LATE_MOVE_PRUNING)
            && candidate.number > (move_count >> u32::from(!node.improving)) + credit
    }

    /// Futility pruning and its extended form (Heinz): a quiet move gains at most a margin, which
    /// here wouldn't reach alpha.
    #[inline(always)]
    fn is_futile(&self, node: &Node, alpha: Score, depth: i32) -> bool {
        let for_promise = self.params().futility_promise * self.swing(node).promise();
        let margin =
            self.params().futility_base + for_promise + self.params().futility_per_ply * depth;
        self.uses(Self::futility_of(node))
            && depth <= self.params().futility_depth
            && !self.position.in_check()
            && node.eval + margin <= alpha
            && !self.draw_may_rescue(node, node.window.alpha)
    }

    #[inline(always)]
    fn futility_of(node: &Node) -> Techniques {
        if node.depth.plies() <= 1 { Techniques::FUTILITY } else { Techniques::EXTENDED_FUTILITY }
    }

    /// History pruning: at low depth, skips a quiet move that has often failed.
    #[inline(always)]
    fn history_prunes(&self, depth: i32, candidate: &Candidate) -> bool {
        self.uses(Techniques::HISTORY_PRUNING)
            && depth <= self.params().history_pruning_depth
            && candidate.history < -self.params().history_pruning_per_ply * depth
    }

    /// SEE pruning: skips a move whose static exchange loses more than `allowance`.
    #[inline(always)]
    fn see_prunes(&self, candidate: &Candidate, allowance: i32) -> bool {
        self.uses(Techniques::SEE_PRUNING)
            && candidate.is_exposed
            && !self.position.see_at_least(self.cpu, candidate.mv, -allowance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::rig::{IN_CHECK, PARAMS, START, at, node};

    #[test]
    fn lmp_allows_half_as_many_moves_when_not_improving_and_more_with_a_good_history() {
        at(START, |rig| {
            let count = PARAMS.lmp_base + 4 * PARAMS.lmp_percent / 100;
            for (improving, count) in [(true, count), (false, count / 2)] {
                let node = Node { improving, ..node(2, 0, 0) };
                assert!(!rig.lmp_prunes(&node, &rig.nth(count, "a2a3")));
                assert!(rig.lmp_prunes(&node, &rig.nth(count + 1, "a2a3")));
                let liked = Candidate { history: 8192, ..rig.nth(count + 1, "a2a3") };
                assert!(!rig.lmp_prunes(&node, &liked));
            }
        });
    }

    #[test]
    fn futility_needs_its_margin_and_no_check() {
        let futile = |fen, plies, alpha| {
            at(fen, |rig| rig.is_futile(&node(plies, 0, alpha + 1), Score(alpha), plies))
        };
        for plies in [1, PARAMS.futility_depth] {
            let margin = PARAMS.futility_base + plies * PARAMS.futility_per_ply;
            assert!(futile(START, plies, margin));
            assert!(!futile(START, plies, margin - 1));
            assert!(!futile(IN_CHECK, plies, margin));
        }
        assert!(!futile(START, PARAMS.futility_depth + 1, 5000));
    }

    #[test]
    fn futility_spares_a_check_and_a_side_that_a_draw_would_rescue() {
        let prunes = |fen, uci| {
            at(fen, |rig| {
                let (node, mut picker) = (node(1, -900, -100), rig.pick_all(None));
                let pruned =
                    rig.prune_move(&node, node.window.alpha, &rig.nth(2, uci), &mut picker);
                assert_eq!(picker.wants_quiet, !pruned);
                pruned
            })
        };
        assert!(prunes("q3k3/ppp5/8/8/8/8/PPP5/1K5R w", "h1h2"));
        assert!(!prunes("q3k3/ppp5/8/8/8/8/PPP5/1K5R w", "h1e1"));
        assert!(!prunes("q3k3/ppp5/8/8/8/8/PPP5/1K5R w - - 99 80", "h1h2"));
    }

    #[test]
    fn far_below_alpha_quiet_moves_are_not_generated() {
        at(START, |rig| {
            let margin = 2 * PARAMS.quiet_futility_per_ply;
            assert_eq!(rig.futility_ceiling(&node(2, 0, margin + 1)), Some(Score(margin / 2)));
            assert_eq!(rig.futility_ceiling(&node(2, 0, margin)), None);
            assert_eq!(rig.futility_ceiling(&node(PARAMS.quiet_futility_depth + 1, 0, 5000)), None);
        });
    }

    #[test]
    fn history_pruning_needs_a_worse_history_at_each_depth() {
        at(START, |rig| {
            let with = |history| Candidate { history, ..rig.nth(2, "a2a3") };
            let bad = with(-PARAMS.history_pruning_per_ply - 1);
            assert!(rig.history_prunes(1, &bad) && !rig.history_prunes(2, &bad));
            assert!(!rig.history_prunes(PARAMS.history_pruning_depth + 1, &with(-30_000)));
        });
    }

    #[test]
    fn see_pruning_drops_a_move_that_loses_more_than_its_allowance() {
        at("4k3/8/2p5/8/8/2N5/8/4K3 w", |rig| {
            assert!(rig.see_prunes(&rig.nth(2, "c3d5"), 324));
            assert!(!rig.see_prunes(&rig.nth(2, "c3d5"), 325));
            assert!(!rig.see_prunes(&rig.nth(2, "c3e4"), 0));
        });
    }
}
