//! A middlegame and an endgame value, and the blend between them.

use core::ops::{Add, AddAssign, Mul, Sub};

use crate::board::{PieceKind, Position};
use crate::eval::sets::count;

/// The phase of a full board. It falls to zero as the pieces come off.
pub const OPENING_PHASE: i32 = 64;

/// How much of the middlegame is left, up to [`OPENING_PHASE`].
#[inline_if_hosted(always)]
pub fn phase(position: &Position) -> i32 {
    let minors = position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop);
    let rooks = count(position.by_kind(PieceKind::Rook));
    let queens = count(position.by_kind(PieceKind::Queen));
    (3 * count(minors) + 5 * rooks + 10 * queens).min(OPENING_PHASE)
}

/// Two 16-bit values in one word, so that one addition or multiplication serves both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair(i32);

impl Pair {
    /// The pair of these two values.
    #[inline(always)]
    pub const fn new(middlegame: i16, endgame: i16) -> Self {
        Self(((endgame as i32) << 16).wrapping_add(middlegame as i32))
    }

    /// Its value on a full board.
    #[inline(always)]
    pub const fn middlegame(self) -> i32 {
        self.0 as i16 as i32
    }

    /// Its value when only kings and pawns are left.
    #[inline(always)]
    pub const fn endgame(self) -> i32 {
        // A negative middlegame value has borrowed one from the upper half.
        self.0.wrapping_add(0x8000) >> 16
    }

    /// Its value at `phase`. Rounding towards zero treats both colours alike.
    #[inline_if_hosted(always)]
    pub const fn taper(self, phase: i32) -> i32 {
        (self.middlegame() * phase + self.endgame() * (OPENING_PHASE - phase)) / OPENING_PHASE
    }
}

impl Add for Pair {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Pair {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Pair {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Mul<i32> for Pair {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times))
    }
}
