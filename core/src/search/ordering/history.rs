//! The histories: how well each move has done in this game's searches.

use core::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::gravity::{HistoryTable, Row, STEP};
use crate::array::{Array, Length};
use crate::backend::prefetch;
use crate::board::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};
use crate::profile::Profile;

const FEW_CUTOFFS: u64 = 100;

/// A move's piece and destination square, as the histories index it. Zero is no move.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
pub struct PieceTo(u16);

impl PieceTo {
    /// No move, or a null move.
    pub const NONE: Self = Self(0);
    /// Each side's last move, where they aren't known.
    pub const NO_LAST_MOVES: [Self; 2] = [Self::NONE; 2];

    /// That of `mv`, which is about to be played in `position`.
    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self(64 * position.mover(mv) as u16 + mv.to() as u16 + 1)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn lands_on(self, square: Square) -> bool {
        self != Self::NONE && self.parts().1 == square
    }

    #[inline(always)]
    fn parts(self) -> (Piece, Square) {
        let index = self.index().wrapping_sub(1);
        (Piece::from_index(index / 64).unwrap_or(Piece::WhitePawn), Square::at(index % 64))
    }
}

/// Tables by piece and destination square, each with its own buckets. A row that overlaps no other
/// is one cache line.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Histories<P: Profile> {
    /// One bucket. It backs up the others in a profile where their rows overlap.
    general: HistoryTable<P::GeneralHistory, 1>,
    /// The main quiet history: by origin square, and whether origin and destination are attacked.
    quiet: HistoryTable<P::QuietHistory, { 4 * Square::COUNT }>,
    /// Pawn history: by the pawn structure.
    pawns: HistoryTable<P::PawnHistory, 256>,
    /// Capture history: by the captured piece.
    capture: HistoryTable<P::CaptureHistory, { PieceKind::COUNT }>,
    /// Continuation history: by an earlier move.
    continuation: HistoryTable<P::ContinuationHistory, { Piece::COUNT * Square::COUNT + 1 }>,
    counter_moves: Array<Option<Move>, P::CounterMoves>,
}

/// What selects a node's buckets in the histories.
#[derive(Clone, Copy)]
pub struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The opponent's last move, and our two before it.
    pub after: [PieceTo; 3],
    /// A hash of the pawns.
    pub pawns: u8,
}

impl Context {
    /// For quiescence and `ProbCut`, which score their captures without the threats.
    pub const NONE: Self = Self { threats: Bitboard::EMPTY, after: [PieceTo::NONE; 3], pawns: 0 };

    /// Whether the piece may be captured after `mv`, if only by a slider that the move uncovers.
    #[inline(always)]
    pub fn exposes(&self, mv: Move) -> bool {
        (self.threats & (mv.from().bit() | mv.to().bit())).any()
    }

    /// The quiet history's bucket for a move from `from`.
    #[inline(always)]
    fn departure(&self, from: Square, into_attack: bool) -> usize {
        4 * from.index() + 2 * usize::from(self.threats.contains(from)) + usize::from(into_attack)
    }

    /// That bucket for `mv`. The search keeps it, to update the entry after the move is made.
    #[inline(always)]
    pub fn bucket_of(&self, mv: Move) -> u8 {
        self.departure(mv.from(), self.threats.contains(mv.to())) as u8
    }
}

/// A promotion without a capture counts as taking a king, which nothing else does.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured_by(mv).unwrap_or(PieceKind::King).index()
}

impl<P: Profile> Histories<P> {
    /// Whether the tables are large enough for no rows to overlap.
    const HAS_OWN_ROWS: bool = P::GeneralHistory::LEN == 0;

    /// The history score of each quiet move of `piece` from `from`, by destination: at most four
    /// full entries either way. The rows are looked up once for all of its moves.
    #[inline(always)]
    pub fn quiet(&self, context: &Context, piece: Piece, from: Square) -> impl Fn(Square) -> i32 {
        let leaving = |into_attack| self.quiet.row(context.departure(from, into_attack), piece);
        let following =
            |earlier: usize| self.continuation.row(context.after[earlier].index(), piece);
        let (threats, safe, attacked) = (context.threats, leaving(false), leaving(true));
        let (general, last, own_last) = (self.general.row(0, piece), following(0), following(1));
        let (pawns, earliest) = (self.pawns.row(context.pawns.into(), piece), following(2));
        #[inline(always)]
        move |to| {
            let of = |row: &Row| i32::from(row[to.index()]);
            let departure = select_unpredictable(threats.contains(to), attacked, safe);
            let halves =
                if Self::HAS_OWN_ROWS { of(pawns) + of(earliest) } else { 2 * of(general) };
            (of(departure) + of(last) + of(own_last)) * STEP + halves * (STEP / 2)
        }
    }

    /// Has the rows of the largest tables fetched, while the quiet moves of `color` are listed.
    #[inline(always)]
    pub fn prefetch_quiet(&self, context: &Context, color: Color) {
        if Self::HAS_OWN_ROWS {
            for kind in PieceKind::ALL {
                let piece = Piece::new(color, kind);
                prefetch(self.pawns.row(context.pawns.into(), piece));
                for earlier in context.after {
                    prefetch(self.continuation.row(earlier.index(), piece));
                }
            }
        }
    }

    /// The capture history entry of the noisy move `mv`.
    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        let row = self.capture.row(victim(position, mv), position.mover(mv));
        i32::from(row[mv.to().index()]) * STEP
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
    pub fn update_capture(&mut self, position: &Position, mv: Move, change: i32) {
        self.capture.update(victim(position, mv), (position.mover(mv), mv.to()), change);
    }

    #[inline_if_hosted(always)]
    pub fn update_quiet(&mut self, bucket: u8, piece_to: PieceTo, change: i32) {
        self.general.update(0, piece_to.parts(), change);
        self.quiet.update(bucket.into(), piece_to.parts(), change);
    }

    #[inline(always)]
    pub fn update_pawn(&mut self, context: &Context, piece_to: PieceTo, change: i32) {
        self.pawns.update(context.pawns.into(), piece_to.parts(), change);
    }

    #[inline_if_hosted(always)]
    pub fn update_continuation(&mut self, earlier: [PieceTo; 3], piece_to: PieceTo, change: i32) {
        // The small profiles' table is too crowded for the earliest move.
        let heeded = if Self::HAS_OWN_ROWS { 3 } else { 2 };
        for earlier in earlier.into_iter().take(heeded).filter(|&mv| mv != PieceTo::NONE) {
            self.continuation.update(earlier.index(), piece_to.parts(), change);
        }
    }

    /// Ages the histories that go stale quickly: those with little context, or whose rows overlap.
    /// After a search of few `cutoffs`, ageing the large table would take as long as that did.
    #[inline(always)]
    pub fn begin_search(&mut self, cutoffs: u64) {
        if !Self::HAS_OWN_ROWS {
            self.quiet.age();
            self.general.age();
            self.continuation.age();
        } else if cutoffs >= FEW_CUTOFFS {
            self.quiet.age();
        }
    }
}
