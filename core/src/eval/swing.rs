//! How far a static evaluation can be trusted.
//!
//! A search moves the score of a sharp position six times as far as that of a calm one, and a
//! network can tell the two apart. So the margins of pruning need not be the same for both.

use core::num::NonZeroU32;

use super::Score;

/// How far a search is likely to move a score down and up, each in steps from the usual. A step is
/// half as far again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swing(NonZeroU32);

impl Swing {
    pub const USUAL: Self = Self::new(0, 0);
    const MOST_STEPS: i32 = 2;
    const LEVELS: i32 = 2 * Self::MOST_STEPS + 1;
    const COUNT: i32 = Self::LEVELS.pow(2);

    #[inline(always)]
    pub const fn new(risk: i32, promise: i32) -> Self {
        const fn level(steps: i32) -> i32 {
            let level = steps + Swing::MOST_STEPS;
            if level < 0 {
                0
            } else if level < Swing::LEVELS {
                level
            } else {
                Swing::LEVELS - 1
            }
        }
        Self::from_index(Self::LEVELS * level(risk) + level(promise))
    }

    /// How much the side to move may lose, from -2 to 2.
    #[inline(always)]
    pub fn risk(self) -> i32 {
        self.index() / Self::LEVELS - Self::MOST_STEPS
    }

    /// How much it may gain by a quiet move, likewise.
    #[inline(always)]
    pub fn promise(self) -> i32 {
        self.index() % Self::LEVELS - Self::MOST_STEPS
    }

    #[inline(always)]
    const fn from_index(index: i32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline(always)]
    fn index(self) -> i32 {
        self.0.get() as i32 - 1
    }
}

/// A static evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub score: Score,
    pub swing: Swing,
}

impl Evaluation {
    /// The largest score that fits sixteen bits beside a swing.
    const MOST_PACKED: i32 = i16::MAX as i32 / Swing::COUNT - 1;

    /// As a number above `i16::MIN`; `None` if the score is too lopsided to fit.
    #[inline(always)]
    pub fn packed(self) -> Option<i16> {
        (self.score.0.abs() <= Self::MOST_PACKED)
            .then_some((self.score.0 * Swing::COUNT + self.swing.index()) as i16)
    }

    #[inline(always)]
    pub fn unpack(packed: i16) -> Self {
        let packed = i32::from(packed);
        let swing = Swing::from_index(packed.rem_euclid(Swing::COUNT));
        Self { score: Score(packed.div_euclid(Swing::COUNT)), swing }
    }
}

impl From<Score> for Evaluation {
    #[inline(always)]
    fn from(score: Score) -> Self {
        Self { score, swing: Swing::USUAL }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swing_keeps_its_steps_within_their_limits() {
        let steps = |swing: Swing| (swing.risk(), swing.promise());
        assert_eq!(steps(Swing::USUAL), (0, 0));
        assert_eq!(steps(Swing::new(-1, 2)), (-1, 2));
        assert_eq!(steps(Swing::new(3, -9)), (2, -2));
    }

    #[test]
    fn an_evaluation_is_packed_exactly_or_not_at_all() {
        for score in (-2000..=2000).map(Score) {
            for swing in (0..Swing::COUNT).map(Swing::from_index) {
                let evaluation = Evaluation { score, swing };
                let packed = evaluation.packed().filter(|&packed| packed > i16::MIN);
                let fits = score.0.abs() < 1310;
                assert_eq!(packed.map(Evaluation::unpack), fits.then_some(evaluation));
            }
        }
    }
}
