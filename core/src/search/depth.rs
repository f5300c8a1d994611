//! Depth, in fractions of a ply.

use core::ops::{Add, AddAssign, Sub, SubAssign};

/// Remaining depth, in sixteenths of a ply, so that fractional extensions add up along a line (the
/// SEX algorithm of Levy, Broughton and Taylor). Adding an integer adds whole plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(i32);

impl Depth {
    const PARTS: i32 = 16;

    pub const ZERO: Self = Self(0);
    pub const PLY: Self = Self(Self::PARTS);

    #[inline(always)]
    pub const fn from_plies(plies: i32) -> Self {
        Self(plies * Self::PARTS)
    }

    #[inline(always)]
    pub const fn sixteenths(parts: i32) -> Self {
        Self(parts)
    }

    /// The whole plies, rounded down.
    #[inline(always)]
    pub const fn plies(self) -> i32 {
        self.0.div_euclid(Self::PARTS)
    }
}

impl Add for Depth {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Add<i32> for Depth {
    type Output = Self;

    #[inline(always)]
    fn add(self, plies: i32) -> Self {
        self + Self::from_plies(plies)
    }
}

impl Sub<i32> for Depth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, plies: i32) -> Self {
        self + Self::from_plies(-plies)
    }
}

impl AddAssign<i32> for Depth {
    #[inline(always)]
    fn add_assign(&mut self, plies: i32) {
        *self = *self + plies;
    }
}

impl SubAssign<i32> for Depth {
    #[inline(always)]
    fn sub_assign(&mut self, plies: i32) {
        *self = *self - plies;
    }
}
