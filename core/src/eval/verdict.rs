//! What tablebases say of a position.

use core::ops::Neg;

/// The plies of the fifty-move rule.
pub const FIFTY_MOVES: i32 = 100;

/// How a position ends with perfect play, for the side to move, if the halfmove clock is at 0.
///
/// ```
/// # use inlay_core::Verdict;
/// assert_eq!(-Verdict::CursedWin, Verdict::BlessedLoss);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// It is lost.
    Loss,
    /// It would be lost but for the fifty-move rule.
    BlessedLoss,
    /// It is drawn.
    Draw,
    /// It would be won but for the fifty-move rule.
    CursedWin,
    /// It is won.
    Win,
}

impl Verdict {
    /// The [distance](crate::Tablebases::distance) of a position whose best move zeroes the clock.
    ///
    /// ```
    /// # use inlay_core::Verdict;
    /// assert_eq!([Verdict::Win, Verdict::Draw].map(Verdict::least_distance), [1, 0]);
    /// ```
    pub const fn least_distance(self) -> i32 {
        match self {
            Self::Loss => -1,
            Self::BlessedLoss => -(FIFTY_MOVES + 1),
            Self::Draw => 0,
            Self::CursedWin => FIFTY_MOVES + 1,
            Self::Win => 1,
        }
    }
}

impl Neg for Verdict {
    type Output = Self;

    fn neg(self) -> Self {
        [Self::Win, Self::CursedWin, Self::Draw, Self::BlessedLoss, Self::Loss][self as usize]
    }
}
