//! What the search remembers of which moves tend to work.

use bytemuck::Zeroable;

use super::move_stack::Fate;
use super::{Searcher, Techniques};
use crate::array::{Array, Length};
use crate::board::{Bitboard, Move, PieceKind, Position};
use crate::eval::nnue::Simd;
use crate::profile::Profile;

/// A piece and the square that it goes to.
const LANDINGS: usize = 12 * 64;

/// A running opinion. Each change also decays it, so it follows recent events and stays in range.
#[derive(Clone, Copy, Zeroable)]
pub struct Opinion(i16);

impl Opinion {
    pub const MAX: i32 = 8192;

    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// `change` must be within [`Self::MAX`] either way.
    #[inline(always)]
    pub fn nudge(&mut self, change: i32) {
        self.0 = (self.get() + change - self.get() * change.abs() / Self::MAX) as i16;
    }
}

/// A move as its successors remember it: the piece and where it landed. Zero is no move.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
pub struct Landing(u16);

impl Landing {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self(landing(position, mv) as u16 + 1)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[inline(always)]
fn landing(position: &Position, mv: Move) -> usize {
    64 * position.mover(mv).index() + mv.to().index()
}

/// Where a profile's table is shorter than its index, the modulo drops the least useful part.
#[derive(Zeroable)]
pub struct Histories<P: Profile> {
    quiet: Array<Opinion, P::QuietHistory>,
    capture: Array<Opinion, P::CaptureHistory>,
    continuation: Array<Opinion, P::ContinuationHistory>,
    counter_moves: Array<Option<Move>, P::CounterMoves>,
}

/// The circumstances in which a quiet move is judged.
#[derive(Clone, Copy)]
pub struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The opponent's last move, and ours before it.
    pub after: [Landing; 2],
}

impl<P: Profile> Histories<P> {
    #[inline(always)]
    fn quiet_index(position: &Position, threats: Bitboard, mv: Move) -> usize {
        let danger =
            2 * usize::from(threats.contains(mv.from())) + usize::from(threats.contains(mv.to()));
        let index = if P::BIG_TABLES {
            (2 * danger + position.side_to_move().index()) << 12 | usize::from(mv.to_bits() & 0xfff)
        } else {
            danger * LANDINGS + landing(position, mv)
        };
        index % P::QuietHistory::LEN
    }

    #[inline(always)]
    fn capture_index(position: &Position, mv: Move) -> usize {
        let victim = position.captured_by(mv).map_or(5, PieceKind::index);
        (victim * LANDINGS + landing(position, mv)) % P::CaptureHistory::LEN.max(1)
    }

    /// In a short table the rows overlap, and the odd stride spreads them evenly.
    #[inline(always)]
    fn continuation_index(position: &Position, earlier: Landing, mv: Move) -> usize {
        let starts = P::ContinuationHistory::LEN.saturating_sub(LANDINGS).max(1);
        earlier.index() * (LANDINGS + 1) % starts + landing(position, mv)
    }
}

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// How well the quiet move `mv` has done: within three times [`Opinion::MAX`] either way.
    #[inline(always)]
    pub(super) fn quiet_history(&self, context: &Context, mv: Move) -> i32 {
        let (histories, position) = (&self.memory.histories, &self.position);
        let general =
            histories.quiet[Histories::<P>::quiet_index(position, context.threats, mv)].get();
        if P::ContinuationHistory::LEN == 0 {
            return 2 * general;
        }
        let following = |earlier| {
            histories.continuation[Histories::<P>::continuation_index(position, earlier, mv)]
        };
        general + following(context.after[0]).get() + following(context.after[1]).get()
    }

    /// How well the noisy move `mv` has done: within [`Opinion::MAX`] either way.
    #[inline(always)]
    pub(super) fn capture_history(&self, mv: Move) -> i32 {
        let index = Histories::<P>::capture_index(&self.position, mv);
        self.memory.histories.capture.get(index).map_or(0, |opinion| opinion.get())
    }

    /// The quiet move that last refuted the opponent's move.
    #[inline(always)]
    pub(super) fn counter_move(&self, context: &Context) -> Option<Move> {
        *self.memory.histories.counter_moves.get(context.after[0].index().wrapping_sub(1))?
    }

    /// Rewards the move that reached beta, and penalises those that were searched before it.
    #[inline(never)]
    pub(super) fn learn_from_cutoff(
        &mut self,
        context: &Context,
        best: Move,
        depth: i32,
        first_slot: usize,
    ) {
        let params = self.params();
        let bonus = (params.history_bonus_per_ply * depth).min(params.history_bonus_max);
        let malus = (params.history_malus_per_ply * depth).min(params.history_malus_max);
        let best_is_quiet = !self.position.is_noisy(best);
        for slot in first_slot..self.memory.moves.len() {
            let Some(mv) = self.memory.moves.with_fate(slot, Fate::Searched) else { continue };
            // That a capture was good says nothing against a quiet move.
            if best_is_quiet || self.position.is_noisy(mv) {
                self.nudge_history(context, mv, if mv == best { bonus } else { -malus });
            }
        }
        if best_is_quiet {
            self.frame_mut().killer = self.uses(Techniques::KILLERS).then_some(best);
            let counter = self.uses(Techniques::COUNTER_MOVES).then_some(best);
            if let Some(slot) = self
                .memory
                .histories
                .counter_moves
                .get_mut(context.after[0].index().wrapping_sub(1))
            {
                *slot = counter;
            }
        }
    }

    #[inline]
    pub(super) fn nudge_history(&mut self, context: &Context, mv: Move, change: i32) {
        let (techniques, position) = (self.setup.techniques, &self.position);
        let histories = &mut self.memory.histories;
        let nudge = |technique, opinion: Option<&mut Opinion>| {
            if let Some(opinion) = opinion.filter(|_| techniques.contains(technique)) {
                opinion.nudge(change);
            }
        };
        if position.is_noisy(mv) {
            let index = Histories::<P>::capture_index(position, mv);
            return nudge(Techniques::CAPTURE_HISTORY, histories.capture.get_mut(index));
        }
        let index = Histories::<P>::quiet_index(position, context.threats, mv);
        nudge(Techniques::HISTORY, histories.quiet.get_mut(index));
        for earlier in context.after.into_iter().filter(|&earlier| earlier != Landing::NONE) {
            let index = Histories::<P>::continuation_index(position, earlier, mv);
            nudge(Techniques::CONTINUATION_HISTORY, histories.continuation.get_mut(index));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opinion_saturates_and_can_still_be_turned() {
        let mut opinion = Opinion(0);
        (0..200).for_each(|_| opinion.nudge(2500));
        assert!((Opinion::MAX - 4..=Opinion::MAX).contains(&opinion.get()));
        (0..3).for_each(|_| opinion.nudge(-2500));
        assert!(opinion.get() < 0);
    }
}
