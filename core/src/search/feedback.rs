//! How the histories learn: from cutoffs, and from what the search finds behind a quiet move.

use super::history::{Context, Landing};
use super::move_stack::Fate;
use super::node::Node;
use super::window::Expect;
use super::{Searcher, Techniques};
use crate::board::Move;
use crate::eval::nnue::Simd;
use crate::profile::Profile;

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// Rewards the move that reached beta, and penalises those that were searched before it.
    #[inline(never)]
    pub(super) fn learn_from_cutoff(
        &mut self,
        context: &Context,
        best: Move,
        depth: i32,
        first_slot: usize,
    ) {
        let (bonus, malus) = (self.bonus(depth), self.malus(depth));
        let best_is_quiet = !self.position.is_noisy(best);
        for slot in first_slot..self.memory.moves.len() {
            let Some(mv) = self.memory.moves.with_fate(slot, Fate::Searched) else { continue };
            // That a capture was good says nothing against a quiet move.
            if best_is_quiet || self.position.is_noisy(mv) {
                self.judge(context, mv, if mv == best { bonus } else { -malus });
            }
        }
        if best_is_quiet && self.uses(Techniques::KILLERS) {
            self.frame_mut().killer = Some(best);
        }
        if best_is_quiet && self.uses(Techniques::COUNTER_MOVES) {
            self.memory.histories.set_counter_move(context, best);
        }
    }

    /// The evaluation's own opinion of the last move, which is known long before any cutoff.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, node: &Node) {
        if let Some(gain) = node.last_move_gain.filter(|_| node.entry.bound.is_none()) {
            let params = self.params();
            let change = (gain + params.feedback_tempo) * params.feedback_per_gain;
            self.judge_last_move(change.clamp(-params.feedback_max, params.feedback_max), 0);
        }
    }

    /// No reply was good enough, though one was expected to be: the last move was better than
    /// it looked.
    #[inline(always)]
    pub(super) fn learn_from_failure(&mut self, node: &Node) {
        if node.expect != Expect::All {
            let bonus = self.bonus(node.depth.plies()) * self.params().feedback_percent / 100;
            self.judge_last_move(bonus, bonus);
        }
    }

    /// A reduced move, which has just been made, has been searched again to `depth`.
    #[inline(always)]
    pub(super) fn learn_from_second_search(&mut self, held: bool, depth: i32) {
        self.judge_last_move(0, if held { self.bonus(depth) } else { -self.malus(depth) });
    }

    fn bonus(&self, depth: i32) -> i32 {
        (self.params().history_bonus_per_ply * depth).min(self.params().history_bonus_max)
    }

    fn malus(&self, depth: i32) -> i32 {
        (self.params().history_malus_per_ply * depth).min(self.params().history_malus_max)
    }

    #[inline(always)]
    fn judge(&mut self, context: &Context, mv: Move, change: i32) {
        let change_by = |technique| if self.setup.techniques.has(technique) { change } else { 0 };
        let (histories, landing) = (&mut self.memory.histories, Landing::of(&self.position, mv));
        if self.position.is_noisy(mv) {
            histories.nudge_capture(&self.position, mv, change_by(Techniques::CAPTURE_HISTORY));
            return;
        }
        histories.nudge_quiet(context.case_of(mv), landing, change_by(Techniques::HISTORY));
        histories.nudge_by_pawns(context, landing, change_by(Techniques::PAWN_HISTORY));
        let change = change_by(Techniques::CONTINUATION_HISTORY);
        histories.nudge_following(context.after, landing, change);
    }

    /// Changes the opinions of the move that led here, if it was quiet: on its own, and as a
    /// sequel to those before it.
    #[inline_if_hosted(always)]
    fn judge_last_move(&mut self, alone: i32, as_sequel: i32) {
        let Some(&parent) = self.ancestor(1).filter(|parent| parent.played_quiet) else { return };
        if alone != 0 && self.uses(Techniques::HISTORY_FEEDBACK | Techniques::HISTORY) {
            self.memory.histories.nudge_quiet(parent.quiet_case, parent.played, alone);
        }
        let sequels = Techniques::HISTORY_FEEDBACK | Techniques::CONTINUATION_HISTORY;
        if as_sequel != 0 && self.uses(sequels) {
            let earlier = self.moves_before(1);
            self.memory.histories.nudge_following(earlier, parent.played, as_sequel);
        }
    }
}
