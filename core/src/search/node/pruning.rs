//! Pruning whole nodes: razoring, reverse futility pruning (RFP), null move pruning (NMP) and
//! `ProbCut`.

use core::ops::ControlFlow::{Break, Continue};

use super::pvs::{Node, Step};
use super::{Searcher, Supervisor};
use crate::board::{PieceKind, attacks};
use crate::eval::{FIFTY_MOVES, Score, endgames, nnue::Simd};
use crate::profile::Profile;
use crate::search::ordering::{Context, PieceTo};
use crate::search::tt::Entry;
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Techniques};

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// Returns early from a non-PV node whose static evaluation is far outside the window.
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

    /// Whether one move may bring an endgame rule into force, and so change the evaluation by more
    /// than any margin.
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

    /// Whether a draw by rule may take the lead away: fifty moves, or the loss of the last piece
    /// that can win.
    #[inline(always)]
    fn lead_may_vanish(&self, node: &Node) -> bool {
        let ours = self.position.by_color(self.position.side_to_move());
        node.window.beta > Score::DRAW
            && (self.clock_may_run_out(node)
                || self.may_jump() && (self.position.threats(self.cpu) & ours).any())
    }

    /// Whether a quiet move may beat `alpha` by reaching a draw by rule, however bad the
    /// evaluation.
    #[inline(always)]
    pub(super) fn draw_may_rescue(&self, node: &Node, alpha: Score) -> bool {
        alpha < Score::DRAW && (self.may_jump() || self.clock_may_run_out(node))
    }

    /// Whether several squares around our king are attacked. A material lead is then unsafe: the
    /// opponent may have sacrificed for a mate.
    #[inline_if_hosted(always)]
    fn is_king_attacked(&self, node: &Node) -> bool {
        let king = self.position.king(self.position.side_to_move());
        self.uses(Techniques::KING_ATTACKS)
            && node.depth.plies() >= self.params().king_attack_depth
            && (attacks::king(king) & self.position.threats(self.cpu)).several()
    }

    /// Reverse futility pruning (RFP): this far above beta, a shallow search is unlikely to fail
    /// low.
    #[inline_if_hosted(always)]
    fn rfp(&self, node: &Node) -> Step {
        let (params, depth, beta) = (self.params(), node.depth.plies(), node.window.beta);
        let has_quiet_tt_move = node.entry.mv.is_some() && !node.tt_move_is_noisy;
        let margin = params.rfp_base + params.rfp_per_ply * depth
            - params.rfp_improving * i32::from(node.improving)
            + params.rfp_quiet_tt_move * i32::from(has_quiet_tt_move)
            + params.rfp_correction_percent * node.correction_size() / 100
            + self.swing(node).risk() * (params.rfp_risk + params.rfp_risk_per_ply * depth);
        let surplus = node.estimate() - beta;
        if self.uses(Techniques::REVERSE_FUTILITY) && depth <= params.rfp_depth && surplus >= margin
        {
            if P::LARGE_TT && node.entry.bound.is_none() {
                // A large TT has room to cache the static evaluation.
                self.store_tt(node.entry);
            }
            return Break(beta + surplus / 2);
        }
        Continue(())
    }

    /// Razoring: this far below alpha only a capture can help, so quiescence decides.
    #[inline(always)]
    fn razoring(&mut self, node: &Node) -> Step {
        let (depth, alpha) = (node.depth.plies(), node.window.alpha);
        let for_promise = self.params().razoring_promise * self.swing(node).promise();
        let hopeless =
            node.estimate() + (self.params().razoring_per_ply + for_promise) * depth < alpha;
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

    /// Null move pruning (NMP): if passing still reaches beta, so will some move, except in
    /// zugzwang.
    ///
    /// Against zugzwang, the side must have more than pawns, a cutoff at high depth is verified by
    /// a search without null moves, and a search for a mate does no NMP.
    #[inline(always)]
    fn nmp(&mut self, node: &Node) -> Step {
        let (params, depth, beta) = (self.params(), node.depth.plies(), node.window.beta);
        let position = &self.position;
        let pawns_and_king = position.by_kind(PieceKind::Pawn) | position.by_kind(PieceKind::King);
        let margin = params.nmp_margin + params.nmp_risk * self.swing(node).risk();
        let applies = self.uses(Techniques::NULL_MOVE)
            && depth >= params.nmp_depth
            && node.kind == NodeType::Cut
            && node.eval + params.nmp_margin_per_ply * depth >= beta + margin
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
        // A mate found after a null move isn't a real one.
        Break(if score.is_win() { beta } else { score })
    }

    /// `ProbCut` (Buro): a capture that beats beta by a margin in a shallow search will very likely
    /// beat beta in a deep one.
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Evaluation, Swing};
    use crate::search::node::rig::{
        BEFORE_HANGING_QUEEN, HANGING_QUEEN, IN_CHECK, PARAMS, START, at, node,
    };

    #[test]
    fn rfp_needs_its_margin_and_a_shallow_node() {
        at(START, |rig| {
            let margin = PARAMS.rfp_base + 3 * PARAMS.rfp_per_ply - PARAMS.rfp_improving;
            assert_eq!(rig.rfp(&node(3, margin, 0)), Break(Score(margin / 2)));
            assert!(rig.rfp(&node(3, margin - 1, 0)).is_continue());
            assert!(rig.rfp(&Node { improving: false, ..node(3, margin, 0) }).is_continue());
            let entry = Entry { mv: Some(rig.mv("e2e4")), ..Entry::NONE };
            assert!(rig.rfp(&Node { entry, ..node(3, margin, 0) }).is_continue());
            assert!(rig.rfp(&node(PARAMS.rfp_depth + 1, 5000, 0)).is_continue());
        });
    }

    #[test]
    fn rfp_needs_more_of_a_lead_where_more_is_at_risk() {
        let prunes = |risk| {
            let lead = PARAMS.rfp_base + 3 * PARAMS.rfp_per_ply - PARAMS.rfp_improving;
            let eval = Some(Evaluation { score: Score(lead), swing: Swing::new(risk, 0) });
            let node = Node { entry: Entry { eval, ..Entry::NONE }, ..node(3, lead, 0) };
            at(START, |rig| rig.rfp(&node)).is_break()
        };
        assert_eq!([-1, 0, 1].map(prunes), [true, true, false]);
    }

    #[test]
    fn no_node_is_pruned_on_the_pv_or_in_check() {
        let ahead = || node(2, 2000, 0);
        assert!(at(START, |rig| rig.prune_before_moves(&ahead())).is_break());
        let on_pv = Node { kind: NodeType::Pv, ..ahead() };
        assert!(at(START, |rig| rig.prune_before_moves(&on_pv)).is_continue());
        assert!(at(IN_CHECK, |rig| rig.prune_before_moves(&ahead())).is_continue());
    }

    #[test]
    fn a_lead_is_not_trusted_under_attack_or_near_the_fifty_move_rule() {
        let prunes = |fen| at(fen, |rig| rig.prune_before_moves(&node(4, 2000, 100))).is_break();
        assert!(prunes("r3k3/ppp5/8/8/8/8/PPP5/QQ4K1 w - - 0 80"));
        assert!(!prunes("4kr1r/ppp5/8/8/8/8/PPP5/QQ4K1 w - - 0 80"));
        assert!(!prunes("r3k3/ppp5/8/8/8/8/PPP5/QQ4K1 w - - 97 80"));
    }

    #[test]
    fn razoring_gives_up_unless_a_capture_helps() {
        assert!(at(START, |rig| rig.razoring(&node(1, 0, 500))).is_break());
        assert!(at(START, |rig| rig.razoring(&node(2, 0, 500))).is_continue());
        assert!(at(HANGING_QUEEN, |rig| rig.razoring(&node(1, -900, -400))).is_continue());
    }

    #[test]
    fn nmp_cuts_where_passing_holds_and_zugzwang_is_unlikely() {
        let cuts = |fen, last_move, plies| {
            at(fen, |rig| {
                rig.play(last_move);
                rig.nmp(&node(plies, 300, 100)).is_break()
            })
        };
        let rook_up = "4k3/ppp5/8/8/8/8/PPP5/R3K3 b";
        assert!(cuts(rook_up, "a7a6", PARAMS.nmp_depth));
        assert!(!cuts(rook_up, "a7a6", PARAMS.nmp_depth - 1));
        // Passing loses the rook.
        assert!(!cuts("3bk3/ppp5/8/8/8/8/P1P5/R3K3 b", "d8f6", PARAMS.nmp_depth));
        assert!(!cuts("4k3/pp6/8/8/8/8/PPPPPPPP/4K3 b", "a7a6", PARAMS.nmp_depth));
    }

    #[test]
    fn nmp_is_verified_at_high_depth() {
        let verifies = |plies| {
            at("4k3/ppp5/8/8/8/8/PPP5/R3K3 b", |rig| {
                rig.play("a7a6");
                assert!(rig.nmp(&node(plies, 2000, 100)).is_break());
                assert_eq!(rig.nmp_min_ply, 0);
                // Only a search with real moves evaluates this position.
                rig.probe_tt(NodeType::Cut).eval.is_some()
            })
        };
        assert!(verifies(PARAMS.nmp_verification_depth));
        assert!(!verifies(PARAMS.nmp_verification_depth - 1));
    }

    #[test]
    fn probcut_cuts_on_a_capture_that_beats_beta_by_its_margin() {
        let cut_by = |plies, beta| {
            at(BEFORE_HANGING_QUEEN, |rig| {
                rig.play("d8d5");
                let cuts = rig.probcut(&node(plies, -900, beta)).is_break();
                cuts && rig.probe_tt(NodeType::Cut).mv == Some(rig.mv("e4d5"))
            })
        };
        assert!(cut_by(PARAMS.probcut_depth, -500));
        assert!(!cut_by(PARAMS.probcut_depth - 1, -500));
        assert!(!cut_by(PARAMS.probcut_depth, 500));
    }
}
