//! What the search remembers of which moves tend to work.

use bytemuck::Zeroable;

use super::move_stack::Fate;
use super::{Searcher, Techniques};
use crate::array::{Array, Length};
use crate::board::{Bitboard, Move, Piece, PieceKind, Position, Square};
use crate::eval::nnue::Simd;
use crate::profile::Profile;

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
        Self(64 * position.mover(mv) as u16 + mv.to() as u16 + 1)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The opinions of one piece's moves, by the square that it goes to.
type Row = [Opinion; Square::COUNT];

/// Where a profile has fewer rows than the index tells apart, the remainder drops its least useful
/// part, or lets rows be shared.
#[derive(Zeroable)]
pub struct Histories<P: Profile> {
    /// By whether the move's two squares are attacked.
    quiet: Array<Row, P::QuietRows>,
    /// By the victim.
    capture: Array<Row, P::CaptureRows>,
    /// By one of the last two moves.
    continuation: Array<Row, P::ContinuationRows>,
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

#[inline(always)]
fn row<L: Length>(case: usize, piece: Piece) -> usize {
    (case * Piece::COUNT + piece.index()) % L::LEN.max(1)
}

#[inline(always)]
fn danger(from_attacked: bool, to_attacked: bool) -> usize {
    2 * usize::from(from_attacked) + usize::from(to_attacked)
}

/// A promotion without a capture counts as taking a king, which nothing else does.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured_by(mv).unwrap_or(PieceKind::King).index()
}

impl<P: Profile> Histories<P> {
    /// How well `piece` has done by going quietly from `from` to a square: within three times
    /// [`Opinion::MAX`] either way. The rows are found once for all of its moves.
    #[inline(always)]
    pub fn quiet(&self, context: &Context, piece: Piece, from: Square) -> impl Fn(Square) -> i32 {
        let (threats, flees) = (context.threats, context.threats.contains(from));
        let general = |attacked| &self.quiet[row::<P::QuietRows>(danger(flees, attacked), piece)];
        let following = |earlier: Landing| {
            self.continuation.get(row::<P::ContinuationRows>(earlier.index(), piece))
        };
        let (safe, attacked) = (general(false), general(true));
        let following = following(context.after[0]).zip(following(context.after[1]));
        #[inline(always)]
        move |to| {
            let general = if threats.contains(to) { attacked } else { safe }[to.index()].get();
            general
                + following.map_or(general, |(last, before)| {
                    last[to.index()].get() + before[to.index()].get()
                })
        }
    }

    /// How well the noisy move `mv` has done: within [`Opinion::MAX`] either way.
    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        let row = self.capture.get(row::<P::CaptureRows>(victim(position, mv), position.mover(mv)));
        row.map_or(0, |row| row[mv.to().index()].get())
    }

    /// The quiet move that last refuted the opponent's move.
    #[inline(always)]
    pub fn counter_move(&self, context: &Context) -> Option<Move> {
        *self.counter_moves.get(context.after[0].index().wrapping_sub(1))?
    }
}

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
        let (histories, piece) = (&mut self.memory.histories, position.mover(mv));
        let nudge = |technique, row: Option<&mut Row>| {
            if let Some(row) = row.filter(|_| techniques.contains(technique)) {
                row[mv.to().index()].nudge(change);
            }
        };
        if position.is_noisy(mv) {
            let row = row::<P::CaptureRows>(victim(position, mv), piece);
            return nudge(Techniques::CAPTURE_HISTORY, histories.capture.get_mut(row));
        }
        let danger = danger(context.threats.contains(mv.from()), context.threats.contains(mv.to()));
        nudge(Techniques::HISTORY, histories.quiet.get_mut(row::<P::QuietRows>(danger, piece)));
        for earlier in context.after.into_iter().filter(|&earlier| earlier != Landing::NONE) {
            let row = row::<P::ContinuationRows>(earlier.index(), piece);
            nudge(Techniques::CONTINUATION_HISTORY, histories.continuation.get_mut(row));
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
