//! Pruning: the nodes and moves that are unlikely enough to matter to go unsearched.

use core::ops::ControlFlow::{Break, Continue};

use super::move_loop::Candidate;
use super::pvs::{Node, Step};
use super::{Searcher, Supervisor};
use crate::board::{PieceKind, attacks};
use crate::eval::{FIFTY_MOVES, Score, endgames, nnue::Simd};
use crate::profile::Profile;
use crate::search::ordering::{Context, Picker, PieceTo};
use crate::search::tt::Entry;
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Techniques};

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// Settles a node whose evaluation lies far enough outside the window.
    #[inline(always)]
    pub(super) fn prune_before_moves(&mut self, node: &Node) -> Step {
        if node.is_pv()
            || node.excluded.is_some()
            || self.position.in_check()
            || node.window.beta.is_decisive()
        {
            return Continue(());
        }
        if node.estimate() < node.window.beta {
            self.razoring(node)?;
        } else if !self.is_king_attacked(node) && !self.lead_may_vanish(node) {
            self.rfp(node)?;
            self.nmp(node)?;
        }
        self.probcut(node)
    }

    /// Whether a move may change the evaluation by more than any margin.
    #[inline(always)]
    pub(super) fn may_jump(&self) -> bool {
        P::KNOWS_DRAWS && endgames::may_jump(&self.position)
    }

    /// Whether the fifty-move rule can draw the game within the node's depth.
    #[inline(always)]
    fn clock_may_run_out(&self, node: &Node) -> bool {
        let plies_left = (FIFTY_MOVES as u32).saturating_sub(self.position.halfmove_clock());
        P::KNOWS_DRAWS && node.depth.plies() >= plies_left as i32
    }

    /// No lead is safe from a draw by rule: fifty moves, or the loss of the last man that can win.
    #[inline(always)]
    fn lead_may_vanish(&self, node: &Node) -> bool {
        let ours = self.position.by_color(self.position.side_to_move());
        node.window.beta > Score::DRAW
            && (self.clock_may_run_out(node)
                || self.may_jump() && (self.position.threats(self.cpu) & ours).any())
    }

    /// Whether a quiet move, however far below `alpha`, may reach a draw by rule that beats it.
    #[inline(always)]
    fn draw_may_rescue(&self, node: &Node, alpha: Score) -> bool {
        alpha < Score::DRAW && (self.may_jump() || self.clock_may_run_out(node))
    }

    /// With several squares around its king attacked, no lead is safe: it may be what the opponent
    /// has given for the mate.
    #[inline_if_hosted(always)]
    fn is_king_attacked(&self, node: &Node) -> bool {
        let king = self.position.king(self.position.side_to_move());
        self.uses(Techniques::KING_ATTACKS)
            && node.depth.plies() >= self.params().king_attack_depth
            && (attacks::king(king) & self.position.threats(self.cpu)).several()
    }

    /// This far above beta, a shallow search is unlikely to come back down.
    #[inline_if_hosted(always)]
    fn rfp(&self, node: &Node) -> Step {
        let (params, depth, beta) = (self.params(), node.depth.plies(), node.window.beta);
        let margin = params.rfp_per_ply * depth - params.rfp_improving * i32::from(node.improving)
            + params.rfp_correction_percent * node.correction_size() / 100;
        let surplus = node.estimate() - beta;
        if self.uses(Techniques::REVERSE_FUTILITY) && depth <= params.rfp_depth && surplus >= margin
        {
            if P::LARGE_TT && node.entry.bound.is_none() {
                // The evaluation is worth keeping, where the table has room to spare.
                self.store_tt(node.entry);
            }
            return Break(beta + surplus / 2);
        }
        Continue(())
    }

    /// This far below alpha, only winning material can help, and quiescence sees that.
    #[inline(always)]
    fn razoring(&mut self, node: &Node) -> Step {
        let (depth, alpha) = (node.depth.plies(), node.window.alpha);
        let hopeless = node.estimate() + self.params().razoring_per_ply * depth < alpha;
        if self.uses(Techniques::RAZORING)
            && depth <= self.params().razoring_depth
            && hopeless
            && !self.draw_may_rescue(node, alpha)
        {
            let score = self.nested(|searcher| searcher.quiesce(node.window, node.kind, true));
            if score <= alpha {
                return Break(score);
            }
        }
        Continue(())
    }

    /// A side that reaches beta without moving will reach it with a move too, unless it is in
    /// zugzwang. So it must have a piece, a profile that goes deep verifies the result, and a
    /// search for a mate, whose problems often turn on zugzwang, does without.
    #[inline(always)]
    fn nmp(&mut self, node: &Node) -> Step {
        let (params, depth, beta) = (self.params(), node.depth.plies(), node.window.beta);
        let position = &self.position;
        let pawns_and_king = position.by_kind(PieceKind::Pawn) | position.by_kind(PieceKind::King);
        let applies = self.uses(Techniques::NULL_MOVE)
            && depth >= params.nmp_depth
            && node.kind == NodeType::Cut
            && node.eval + params.nmp_margin_per_ply * depth >= beta + params.nmp_margin
            && self.moves_before(0)[0] != PieceTo::NONE
            && self.ply >= self.nmp_min_ply
            && self.setup.limits.mate.is_none()
            && (position.by_color(position.side_to_move()) & !pawns_and_king).any();
        if !applies {
            return Continue(());
        }
        let for_surplus = ((node.estimate() - beta) / params.nmp_surplus).min(3);
        let reduced =
            node.depth - (params.nmp_base + params.nmp_per_ply * depth) / 1024 - for_surplus;
        let score = -self.search_null_move(reduced, -node.window, node.kind.child());
        if score < beta {
            return Continue(());
        }
        let has_room = P::MAX_PLIES > 2 * params.nmp_verification_depth as usize;
        if has_room && depth >= params.nmp_verification_depth && self.nmp_min_ply == 0 {
            self.nmp_min_ply = self.ply + reduced.plies().max(1) as usize;
            let verified = self.nested(
                #[inline(always)]
                |searcher| searcher.search(reduced, node.window, NodeType::All),
            );
            self.nmp_min_ply = 0;
            if verified < beta {
                return Continue(());
            }
        }
        // A mate after passing proves no mate.
        Break(if score.is_win() { beta } else { score })
    }

    /// A capture that beats beta by a margin in a shallow search will beat it in a deep one (Buro).
    #[inline(always)]
    fn probcut(&mut self, node: &Node) -> Step {
        let (depth, entry) = (node.depth.plies(), &node.entry);
        let reduction = self.params().probcut_reduction;
        let goal = node.window.beta + self.params().probcut_margin;
        let known_short =
            entry.bound.is_some() && entry.depth > depth - reduction && entry.score < goal;
        if !self.uses(Techniques::PROBCUT)
            || depth < self.params().probcut_depth
            || known_short
            || goal.is_decisive()
        {
            return Continue(());
        }
        let (window, node_type) = (-Window::reaching(goal), node.kind.child());
        let mut picker = self.pick_noisy(entry.mv);
        let mut verdict = Continue(());
        while !self.stopped
            && let Some(mv) = self.next_move(&mut picker, &Context::NONE)
        {
            if !self.position.see_at_least(self.cpu, mv, goal - node.eval) {
                continue;
            }
            let score =
                self.after(mv, |searcher| match -searcher.quiesce(window, node_type, false) {
                    score if score < goal => score,
                    _ => -searcher.search(node.depth - reduction, window, node_type),
                });
            if score >= goal && !self.stopped {
                let depth = depth - reduction + 1;
                self.store_tt(Entry {
                    mv: Some(mv),
                    score,
                    bound: Some(Bound::Lower),
                    depth,
                    ..*entry
                });
                verdict = Break(score);
                break;
            }
        }
        self.release(&picker);
        verdict
    }

    /// So far below alpha, no quiet move but a check is worth even listing. If so, this gives a
    /// generous guess at what the others would score.
    #[inline(always)]
    pub(super) fn futility_ceiling(&self, node: &Node) -> Option<Score> {
        let (depth, alpha) = (node.depth.plies(), node.window.alpha);
        let margin = self.params().quiet_futility_per_ply * depth;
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

    /// Whether to pass over `candidate`. The picker is told when no later quiet move can matter.
    #[inline_if_hosted(always)]
    pub(super) fn prune_move(
        &self,
        node: &Node,
        alpha: Score,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        let depth = node.depth.plies();
        let checks = || self.position.checks_directly(self.cpu, candidate.mv);
        if !candidate.is_quiet {
            let allowance = self.params().see_noisy_per_ply * depth;
            return picker.is_past_good_noisy()
                && !self.may_jump()
                && (self.is_futile(node, alpha - self.position.gain(candidate.mv), depth)
                    && !checks()
                    || self.see_prunes(candidate, allowance));
        }
        // A late move would be reduced, so it is judged by the depth that it would get.
        let likely_depth = (depth - self.lmr_base(node, candidate) / 1024).max(0);
        let credit = self.params().futility_per_history * candidate.history / 8192;
        if self.lmp_prunes(node, candidate)
            || self.is_futile(node, alpha - credit, likely_depth) && !checks()
        {
            picker.wants_quiet = false;
            return true;
        }
        self.history_prunes(depth, candidate)
            || self.see_prunes(
                candidate,
                self.params().see_quiet_per_square * likely_depth * likely_depth,
            )
    }

    /// Late move pruning: after so many moves, the ordering has been wrong too often.
    #[inline(always)]
    fn lmp_prunes(&self, node: &Node, candidate: &Candidate) -> bool {
        let (params, depth) = (self.params(), node.depth.plies());
        let move_count = params.lmp_base + depth * depth * params.lmp_percent / 100;
        self.uses(Techniques::LATE_MOVE_PRUNING)
            && candidate.number > move_count >> u32::from(!node.improving)
    }

    /// Futility, at the frontier and extended above it (Heinz): a quiet move gains only so much.
    #[inline(always)]
    fn is_futile(&self, node: &Node, alpha: Score, depth: i32) -> bool {
        let margin = self.params().futility_base + self.params().futility_per_ply * depth;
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

    #[inline(always)]
    fn history_prunes(&self, depth: i32, candidate: &Candidate) -> bool {
        self.uses(Techniques::HISTORY_PRUNING)
            && depth <= self.params().history_pruning_depth
            && candidate.history < -self.params().history_pruning_per_ply * depth
    }

    #[inline(always)]
    fn see_prunes(&self, candidate: &Candidate, allowance: i32) -> bool {
        self.uses(Techniques::SEE_PRUNING)
            && candidate.is_exposed
            && !self.position.see_at_least(self.cpu, candidate.mv, -allowance)
    }
}
