//! Generating a node's moves, and scoring them for the picker.

use super::policy::Policy;
use super::{Context, Orderer};
use crate::board::{Move, Position, Sliders, Stage, attacks, see_value};
use crate::eval::nnue::Simd;
use crate::profile::Profile;
use crate::search::Techniques;

impl<P: Profile, C: Simd> Orderer<'_, P, C> {
    /// Lists captures and promotions by MVV-LVA (most valuable victim, least valuable attacker) and
    /// capture history. Landing on an attacked square lowers the score, and leaving one raises it.
    #[inline(always)]
    pub(super) fn list_noisy(&mut self, context: &Context) {
        let (position, histories, params) = (self.position, self.histories, self.params());
        let mut listing = self.moves.listing();
        let mut rank = |mv| {
            let attacker = position.mover(mv).kind();
            let at_stake =
                |square| see_value(attacker) * i32::from(context.threats.contains(square));
            let priority = params.capture_per_gain * position.gain(mv)
                - 16 * attacker as i32
                - params.capture_per_risk * at_stake(mv.to())
                + params.capture_per_rescue * at_stake(mv.from())
                + params.capture_history_sixteenths * histories.capture(position, mv) / 16;
            listing.push(mv, priority);
        };
        generate::<P>(self.cpu, position, Stage::Noisy, &mut rank);
    }

    /// Lists the quiet moves, or `only_checks`, and says whether there was any quiet move. A check
    /// must land on a safe square, or beside the king, where it may mate.
    #[inline(always)]
    pub(super) fn list_quiet(&mut self, context: &Context, only_checks: bool) -> bool {
        let (cpu, position, first) = (self.cpu, self.position, self.moves.len());
        if !only_checks {
            self.histories.prefetch_quiet(context, position.side_to_move());
        }
        let promising = !context.threats | attacks::king(position.king(!position.side_to_move()));
        let mut listing = self.moves.listing();
        generate::<P>(cpu, position, Stage::Quiet, &mut |mv| listing.push(mv, 0));
        drop(listing);
        let any = self.moves.len() > first;
        // A full stack must stay so, or the node would trust a list that has lost moves.
        if only_checks && !self.moves.is_full() {
            let keep = |mv: Move| promising.contains(mv.to()) && position.checks_directly(cpu, mv);
            self.moves.retain(first, keep);
        }
        if self.moves.len() > first {
            self.score_quiet(context, first);
        }
        any
    }

    /// Scores the quiet moves from slot `first` on: by history, policy and counter move.
    #[inline_if_hosted(always)]
    fn score_quiet(&mut self, context: &Context, first: usize) {
        let (position, histories, params) = (self.position, self.histories, self.params());
        let counter_move = histories.counter_move(context).map_or(0, Move::to_bits);
        let policy = Policy::<P, C>::new(self.cpu, position, [context.after[0], context.after[1]]);
        let heeded = i32::from(self.uses(Techniques::INTUITION));

        // A piece's moves come together, and share much of the work.
        let mut waiting = self.moves.unscored(first).peekable();
        while let Some(&(mv, _)) = waiting.peek() {
            let (piece, from) = (position.mover(mv), mv.from());
            let history = histories.quiet(context, piece, from);
            let logits = policy.logits(piece.kind(), from);
            while let Some((mv, slot)) = waiting.next_if(|(mv, _)| mv.from() == from) {
                let logit = heeded * logits(mv.to());
                let hints = params.order_per_logit * logit
                    + params.counter_move_bonus * i32::from(counter_move == mv.to_bits());
                slot.rank(history(mv.to()) + hints, logit);
            }
        }
    }
}

/// Generates moves. The small profiles share one copy of the generator, which saves flash.
#[inline(always)]
pub fn generate<P: Profile>(
    cpu: impl Sliders,
    position: &Position,
    stage: Stage,
    visit: &mut impl FnMut(Move),
) {
    if P::BIG_TABLES {
        position.generate(cpu, stage, visit);
    } else {
        position.for_each_move(stage, visit);
    }
}
