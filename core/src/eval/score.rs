//! The score inside the engine.

use core::ops::{Add, Neg, Sub};

/// What a position is worth to the side to move, in the evaluation's own units (about a hundred
/// for a pawn). Forced wins lie above every evaluation, and the nearer the higher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
pub struct Score(pub i32);

impl Score {
    /// A level position.
    pub const DRAW: Self = Self(0);
    /// Above every score. It fits sixteen bits, as the table needs.
    pub const INFINITE: Self = Self(32_001);
    /// The highest that an evaluation may give.
    pub const MAX_EVAL: Self = Self(Self::TABLEBASE_WIN - Self::DISTANCES - 1);

    const MATE: i32 = 32_000;
    const TABLEBASE_WIN: i32 = Self::MATE - Self::DISTANCES - 1;
    /// The room for distances to a win, well over any profile's plies.
    const DISTANCES: i32 = 1000;

    /// An evaluation, kept clear of the forced wins.
    #[inline(always)]
    pub fn evaluation(value: i32) -> Self {
        Self(value.clamp(-Self::MAX_EVAL.0, Self::MAX_EVAL.0))
    }

    /// The side to move mates, `ply` plies from the root.
    #[inline(always)]
    pub const fn mate_at(ply: usize) -> Self {
        Self(Self::MATE - ply as i32)
    }

    /// The tablebases give the side to move a win, `ply` plies from the root.
    #[inline(always)]
    pub const fn tablebase_win_at(ply: usize) -> Self {
        Self(Self::TABLEBASE_WIN - ply as i32)
    }

    /// Whether it is a proven win.
    #[inline(always)]
    pub fn is_win(self) -> bool {
        self > Self::MAX_EVAL
    }

    /// Whether it is a proven loss.
    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self < -Self::MAX_EVAL
    }

    /// Whether it is a proven win or loss.
    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        self.0.abs() > Self::MAX_EVAL.0
    }

    /// The moves until mate, negative if the side to move is the one mated.
    pub fn mate_in_moves(self) -> Option<i32> {
        let plies = Self::MATE - self.0.abs();
        (plies <= Self::DISTANCES).then(|| self.0.signum() * ((plies + 1) / 2))
    }

    /// For a proven win or loss, the plies from the root to the mate or into the tablebases.
    #[inline(always)]
    pub fn plies_to_end(self) -> i32 {
        let end = if self.0.abs() > Self::TABLEBASE_WIN { Self::MATE } else { Self::TABLEBASE_WIN };
        end - self.0.abs()
    }

    /// The same win or loss, counted from `plies` further down the line.
    #[inline(always)]
    pub fn nearer_by(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}
