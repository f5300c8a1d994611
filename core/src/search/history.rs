//! What the search remembers of which moves tend to work.

use bytemuck::Zeroable;

use crate::array::{Array, Length};
use crate::board::{Bitboard, Move, Piece, PieceKind, Position, Square};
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

    #[inline(always)]
    fn parts(self) -> (Piece, Square) {
        let index = self.index().wrapping_sub(1);
        (Piece::from_index(index / 64).unwrap_or(Piece::WhitePawn), Square::at(index % 64))
    }
}

/// The opinions of one piece's moves, by the square that it goes to.
type Row = [Opinion; Square::COUNT];

/// Where a profile has fewer rows than the index tells apart, the remainder drops its least useful
/// part, or lets rows be shared.
#[derive(Zeroable)]
pub struct Histories<P: Profile> {
    /// By the square that the move leaves, and whether its two squares are attacked.
    quiet: Array<Row, P::QuietRows>,
    /// By the pawns on the board.
    pawns: Array<Row, P::PawnRows>,
    /// By the victim.
    capture: Array<Row, P::CaptureRows>,
    /// By an earlier move.
    continuation: Array<Row, P::ContinuationRows>,
    counter_moves: Array<Option<Move>, P::CounterMoves>,
}

/// The circumstances in which a quiet move is judged.
#[derive(Clone, Copy)]
pub struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The opponent's last move, and our two before it.
    pub after: [Landing; 3],
    /// A hash of the pawns.
    pub pawns: u8,
}

impl Context {
    /// For a picker of noisy moves, which looks at none of it.
    pub const NONE: Self = Self { threats: Bitboard::EMPTY, after: [Landing::NONE; 3], pawns: 0 };

    /// The case of the quiet history for a move that leaves `from`.
    #[inline(always)]
    fn departure(&self, from: Square, into_attack: bool) -> usize {
        4 * from.index() + 2 * usize::from(self.threats.contains(from)) + usize::from(into_attack)
    }

    /// That case for `mv`, by which the move can still be judged once it is made.
    #[inline(always)]
    pub fn case_of(&self, mv: Move) -> u8 {
        self.departure(mv.from(), self.threats.contains(mv.to())) as u8
    }
}

#[inline(always)]
fn row<L: Length>(case: usize, piece: Piece) -> usize {
    (case * Piece::COUNT + piece.index()) % L::LEN.max(1)
}

#[inline(always)]
fn nudge<L: Length>(rows: &mut Array<Row, L>, case: usize, landing: Landing, change: i32) {
    let (piece, to) = landing.parts();
    if let Some(row) = rows.get_mut(row::<L>(case, piece)) {
        row[to.index()].nudge(change);
    }
}

/// A promotion without a capture counts as taking a king, which nothing else does.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured_by(mv).unwrap_or(PieceKind::King).index()
}

impl<P: Profile> Histories<P> {
    /// How well `piece` has done by going quietly from `from` to a square: within four times
    /// [`Opinion::MAX`] either way. The rows are found once for all of its moves.
    #[inline(always)]
    pub fn quiet(&self, context: &Context, piece: Piece, from: Square) -> impl Fn(Square) -> i32 {
        let general =
            |attacked| &self.quiet[row::<P::QuietRows>(context.departure(from, attacked), piece)];
        let following = |earlier: usize| {
            self.continuation.get(row::<P::ContinuationRows>(context.after[earlier].index(), piece))
        };
        let (threats, safe, attacked) = (context.threats, general(false), general(true));
        let near = following(0).zip(following(1));
        let far = self.pawns.get(row::<P::PawnRows>(context.pawns.into(), piece)).zip(following(2));
        #[inline(always)]
        move |to| {
            let sum = |(one, other): (&Row, &Row)| one[to.index()].get() + other[to.index()].get();
            let general = if threats.contains(to) { attacked } else { safe }[to.index()].get();
            general + near.map_or(general, sum) + (far.map_or(0, sum) >> 1)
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

    pub fn set_counter_move(&mut self, context: &Context, mv: Move) {
        if let Some(slot) = self.counter_moves.get_mut(context.after[0].index().wrapping_sub(1)) {
            *slot = Some(mv);
        }
    }

    #[inline(always)]
    pub fn nudge_capture(&mut self, position: &Position, mv: Move, change: i32) {
        nudge(&mut self.capture, victim(position, mv), Landing::of(position, mv), change);
    }

    #[inline(always)]
    pub fn nudge_quiet(&mut self, case: u8, landing: Landing, change: i32) {
        nudge(&mut self.quiet, case.into(), landing, change);
    }

    #[inline(always)]
    pub fn nudge_by_pawns(&mut self, context: &Context, landing: Landing, change: i32) {
        nudge(&mut self.pawns, context.pawns.into(), landing, change);
    }

    #[inline(always)]
    pub fn nudge_following(&mut self, earlier: [Landing; 3], landing: Landing, change: i32) {
        // The small profiles' shared rows are too crowded for the earliest move.
        let heeded = if P::BIG_TABLES { 3 } else { 2 };
        for earlier in earlier.into_iter().take(heeded).filter(|&mv| mv != Landing::NONE) {
            nudge(&mut self.continuation, earlier.index(), landing, change);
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
