//! Quiescence search: at the horizon, captures are played out until the position is quiet.

use core::ops::ControlFlow::{Break, Continue};

use super::pvs::{Best, Step};
use super::{Searcher, Supervisor};
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::ordering::Context;
use crate::search::tt::Entry;
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Depth, Techniques};

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// The score once the captures are over. Its `first_ply` may try quiet checks too.
    #[inline(always)]
    pub fn quiesce(&mut self, window: Window, node_type: NodeType, first_ply: bool) -> Score {
        let cpu = self.cpu;
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                let (Break(score) | Continue(score)) =
                    self.visit_leaf(window, node_type, first_ply);
                score
            },
        )
    }

    #[inline(always)]
    fn visit_leaf(&mut self, window: Window, node_type: NodeType, first_ply: bool) -> Step<Score> {
        let window = self.apply_rules(window)?;
        let mut entry = self.probe_tt(node_type);
        self.tt_cutoff(&entry, Depth::ZERO, window, node_type)?;

        if P::SOLVES_MATES && entry.is_proof() {
            // Quiescence can't improve on a proven score, and would overwrite it.
            return Break(entry.score);
        }

        // Stand pat: a side that isn't in check may keep the static evaluation.
        let eval = self.static_eval(&mut entry, window.alpha, self.params().lazy_quiescence_margin);
        let eval =
            eval.map(|eval| self.setup.style.vary(eval, self.setup.curve, self.position.key()));
        let stand_pat = eval.map_or(-Score::mate_at(self.ply), |eval| entry.refine_eval(eval));
        if stand_pat >= window.beta {
            if P::LARGE_TT && entry.bound.is_none() {
                self.store_tt(entry);
            }
            return Break(self.softened(stand_pat, window.beta, 0));
        }

        let with_checks = first_ply && self.uses(Techniques::QUIET_CHECKS);
        let mut best = self.search_captures(entry.mv, stand_pat, window, node_type, with_checks)?;
        let mut bound = Bound::Upper;
        if best.score >= window.beta {
            (bound, best.score) = (Bound::Lower, self.softened(best.score, window.beta, 0));
        }
        self.store_tt(Entry {
            mv: best.mv,
            score: best.score,
            bound: Some(bound),
            depth: 0,
            ..entry
        });
        Continue(best.score)
    }

    #[inline(always)]
    fn search_captures(
        &mut self,
        tt_move: Option<Move>,
        stand_pat: Score,
        mut window: Window,
        node_type: NodeType,
        with_checks: bool,
    ) -> Step<Best> {
        let in_check = self.position.in_check();
        let (mut picker, context) = if in_check || with_checks {
            (self.pick_all(tt_move), self.context())
        } else {
            (self.pick_noisy(tt_move), Context::NONE)
        };
        picker.only_checks = !in_check;
        let mut best = Best { score: stand_pat, mv: None };
        window.alpha = window.alpha.max(stand_pat);
        let mut searched = 0;

        while let Some(mv) = self.next_move(&mut picker, &context) {
            if !best.score.is_loss() {
                // Once one evasion avoids mate, the other quiet ones are skipped.
                picker.wants_quiet &= !in_check;
                if searched >= self.params().quiescence_moves
                    && self.uses(Techniques::LATE_MOVE_PRUNING)
                {
                    break;
                }
                let ceiling = self.delta_ceiling(mv, stand_pat);
                if ceiling <= window.alpha {
                    best.score = best.score.max(ceiling);
                    continue;
                }
                if self.quiescence_prunes(mv, stand_pat, window.alpha) {
                    continue;
                }
            }
            searched += 1;
            let score = -self.after(mv, |searcher| {
                if node_type == NodeType::Pv {
                    searcher.clear_pv(0);
                }
                searcher.quiesce(-window, node_type, false)
            });
            best.score = best.score.max(score);
            if score > window.alpha {
                (best.mv, window.alpha) = (Some(mv), score);
                if node_type == NodeType::Pv {
                    self.extend_pv(mv);
                }
            }
            if score >= window.beta || self.stopped {
                break;
            }
        }

        if self.memory.moves.is_full() && best.score.is_loss() {
            best.score = self.fallback_eval();
        }
        self.release(&picker);
        if self.stopped { Break(Score::DRAW) } else { Continue(best) }
    }

    /// Delta pruning: the most that the capture `mv` is likely to score. Before a recapture the
    /// evaluation means little.
    #[inline(always)]
    fn delta_ceiling(&self, mv: Move, stand_pat: Score) -> Score {
        if self.prunes_by_delta(mv) {
            let (params, recaptures) = (self.params(), self.moves_before(0)[0].lands_on(mv.to()));
            let margin = params.delta_margin + params.delta_recapture * i32::from(recaptures);
            stand_pat + margin + self.position.gain(mv)
        } else {
            Score::INFINITE
        }
    }

    #[inline(always)]
    fn prunes_by_delta(&self, mv: Move) -> bool {
        self.uses(Techniques::DELTA_PRUNING)
            && self.position.is_noisy(mv)
            && !self.position.in_check()
            && !self.may_jump()
    }

    /// Whether to skip `mv`: it is quiet and no check, loses material by SEE, or only trades where
    /// it must win material.
    #[inline_if_hosted(always)]
    fn quiescence_prunes(&self, mv: Move, stand_pat: Score, alpha: Score) -> bool {
        let (params, position) = (self.params(), &self.position);
        if !position.is_noisy(mv)
            && (position.in_check() || !position.checks_directly(self.cpu, mv))
        {
            return true;
        }
        let must_win = self.prunes_by_delta(mv) && stand_pat + params.delta_margin <= alpha;
        let needed = if must_win { 1 } else { -params.quiescence_see };
        self.uses(Techniques::SEE_PRUNING)
            && !self.may_jump()
            && !position.see_at_least(self.cpu, mv, needed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::rig::{
        BEFORE_HANGING_QUEEN, HANGING_QUEEN, IN_CHECK, PARAMS, START, at,
    };

    #[test]
    fn a_side_stands_pat_unless_it_is_in_check() {
        let moves_made = |fen| {
            at(fen, |rig| {
                assert!(
                    rig.quiesce(Window::reaching(Score(-3000)), NodeType::Cut, false)
                        >= Score(-3000)
                );
                rig.nodes
            })
        };
        assert_eq!(moves_made(HANGING_QUEEN), 0);
        assert!(moves_made(IN_CHECK) > 0);
    }

    #[test]
    fn delta_pruning_skips_a_capture_that_cannot_reach_alpha() {
        let ceiling = at(HANGING_QUEEN, |rig| rig.delta_ceiling(rig.mv("e4d5"), Score(-900)));
        assert_eq!(ceiling, Score(-900 + 975 + PARAMS.delta_margin));
        let recapture = at(BEFORE_HANGING_QUEEN, |rig| {
            rig.play("d8d5");
            rig.delta_ceiling(rig.mv("e4d5"), Score(-900))
        });
        assert_eq!(recapture, ceiling + PARAMS.delta_recapture);
        let moves_made = |alpha| {
            at(HANGING_QUEEN, |rig| {
                rig.quiesce(Window::above(Score(alpha)), NodeType::All, false);
                rig.nodes
            })
        };
        assert_eq!([moves_made(-300), moves_made(3000)], [1, 0]);
        // The last piece's capture may change the evaluation by any amount.
        let last_piece =
            at("4k3/8/8/3q4/4P3/8/8/4K3 w", |rig| rig.delta_ceiling(rig.mv("e4d5"), Score(0)));
        assert_eq!(last_piece, Score::INFINITE);
    }

    #[test]
    fn losing_captures_and_quiet_moves_are_pruned() {
        let prunes =
            |fen, uci| at(fen, |rig| rig.quiescence_prunes(rig.mv(uci), Score(0), Score(0)));
        assert!(prunes(START, "e2e4"));
        assert!(prunes("4k3/8/2p5/3p4/8/8/P2R4/4K3 w", "d2d5"));
        assert!(!prunes(HANGING_QUEEN, "e4d5"));
    }

    #[test]
    fn lmp_ends_the_search_after_a_few_captures() {
        let moves_made = |lmp| {
            at("7k/8/8/1p1p4/p3p3/2N5/P6P/7K w", |rig| {
                rig.setup.techniques = Techniques::empty();
                rig.setup.techniques.set(Techniques::LATE_MOVE_PRUNING, lmp);
                // Each reply stands pat at once, so only this node's captures are counted.
                rig.quiesce(Window::above(Score(3000)), NodeType::All, false);
                rig.nodes
            })
        };
        assert_eq!([moves_made(true), moves_made(false)], [PARAMS.quiescence_moves as u64, 4]);
    }
}
