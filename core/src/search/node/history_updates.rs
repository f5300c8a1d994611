//! History updates: on a beta cutoff, and from what the search finds after a quiet move.

use super::pvs::Node;
use super::{Searcher, Supervisor};
use crate::board::Move;
use crate::eval::nnue::Simd;
use crate::profile::Profile;
use crate::search::Techniques;
use crate::search::ordering::{Context, PieceTo, Status};
use crate::search::window::NodeType;

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// Gives the cutoff move a bonus, and the moves searched before it a malus. That is largest for
    /// the first, of which most was expected.
    #[inline(never)]
    pub(super) fn update_histories_on_cutoff(
        &mut self,
        context: &Context,
        best: Move,
        depth: i32,
        first_slot: usize,
    ) {
        let (bonus, mut malus) = (self.bonus(depth), self.malus(depth));
        let best_is_quiet = !self.position.is_noisy(best);
        for slot in first_slot..self.memory.moves.len() {
            let Some(mv) = self.memory.moves.with_status(slot, Status::Searched) else { continue };
            // That a capture was good says nothing against a quiet move.
            if best_is_quiet || self.position.is_noisy(mv) {
                self.update_move(context, mv, if mv == best { bonus } else { -malus });
                malus -= malus * self.params().history_malus_decay / 16;
            }
        }
        if best_is_quiet && self.uses(Techniques::KILLERS) {
            self.frame_mut().killer = Some(best);
        }
        if best_is_quiet && self.uses(Techniques::COUNTER_MOVES) {
            self.memory.histories.set_counter_move(context, best);
        }
    }

    /// Updates the last move's history by what it gained in static evaluation.
    #[inline(always)]
    pub(super) fn update_history_from_eval(&mut self, node: &Node) {
        if let Some(gain) = node.last_move_gain.filter(|_| node.entry.bound.is_none()) {
            let params = self.params();
            let change = (gain + params.feedback_tempo) * params.feedback_per_gain;
            self.update_last_move(change.clamp(-params.feedback_max, params.feedback_max), 0);
        }
    }

    /// An unexpected fail low gives a bonus to the opponent's move that caused it.
    #[inline(always)]
    pub(super) fn update_history_on_fail_low(&mut self, node: &Node) {
        if node.kind != NodeType::All {
            let bonus = self.bonus(node.depth.plies()) * self.params().feedback_percent / 100;
            self.update_last_move(bonus, bonus);
        }
    }

    /// Updates the continuation history of the reduced move just made, by whether it `held` in its
    /// re-search to `depth`.
    #[inline(always)]
    pub(super) fn update_history_after_research(&mut self, held: bool, depth: i32) {
        self.update_last_move(0, if held { self.bonus(depth) } else { -self.malus(depth) });
    }

    fn bonus(&self, depth: i32) -> i32 {
        let params = self.params();
        (params.history_bonus_base + params.history_bonus_per_ply * depth)
            .min(params.history_bonus_max)
    }

    fn malus(&self, depth: i32) -> i32 {
        (self.params().history_malus_per_ply * depth).min(self.params().history_malus_max)
    }

    #[inline(always)]
    fn update_move(&mut self, context: &Context, mv: Move, change: i32) {
        let sixteenths = self.params().continuation_sixteenths;
        let change_by = |technique| if self.setup.techniques.has(technique) { change } else { 0 };
        let (histories, piece_to) = (&mut self.memory.histories, PieceTo::of(&self.position, mv));
        if self.position.is_noisy(mv) {
            histories.update_capture(&self.position, mv, change_by(Techniques::CAPTURE_HISTORY));
            return;
        }
        histories.update_quiet(context.bucket_of(mv), piece_to, change_by(Techniques::HISTORY));
        histories.update_pawn(context, piece_to, change_by(Techniques::PAWN_HISTORY));
        let change = change_by(Techniques::CONTINUATION_HISTORY) * sixteenths / 16;
        histories.update_continuation(context.after, piece_to, change);
    }

    /// Updates the quiet and continuation histories of the move that led here, if it was quiet.
    #[inline_if_hosted(always)]
    fn update_last_move(&mut self, main: i32, continuation: i32) {
        let Some(&parent) = self.ancestor(1).filter(|parent| parent.played_quiet) else { return };
        if main != 0 && self.uses(Techniques::HISTORY_FEEDBACK | Techniques::HISTORY) {
            self.memory.histories.update_quiet(parent.quiet_bucket, parent.played, main);
        }
        let techniques = Techniques::HISTORY_FEEDBACK | Techniques::CONTINUATION_HISTORY;
        if continuation != 0 && self.uses(techniques) {
            let earlier = self.moves_before(1);
            self.memory.histories.update_continuation(earlier, parent.played, continuation);
        }
    }
}
