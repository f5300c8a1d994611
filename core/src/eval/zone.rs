//! Alexander Shashin's kinds of position, each named for the champion who played it best.

use super::Wdl;

/// The kind of play that a position asks of the side to move, by its expected score.
///
/// ```
/// use inlay_core::{Wdl, Zone};
///
/// assert_eq!(Wdl { win: 620, draw: 370, loss: 10 }.zone(), Zone::Tal);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Zone {
    /// Under 25%: defend.
    Petrosian,
    /// From 25% to under 45%: the mixed, chaotic zone between defence and manoeuvre.
    CapablancaPetrosian,
    /// From 45% to 55%: manoeuvre.
    Capablanca,
    /// Over 55% and up to 75%: the mixed, chaotic zone between manoeuvre and attack.
    CapablancaTal,
    /// Over 75%: attack.
    Tal,
}

impl Zone {
    /// Its name, such as `Capablanca-Tal`.
    ///
    /// ```
    /// # use inlay_core::Zone;
    /// assert_eq!(Zone::Tal.name(), "Tal");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::Petrosian => "Petrosian",
            Self::CapablancaPetrosian => "Capablanca-Petrosian",
            Self::Capablanca => "Capablanca",
            Self::CapablancaTal => "Capablanca-Tal",
            Self::Tal => "Tal",
        }
    }
}

impl Wdl {
    /// The zone of the expected score, which is the wins and half of the draws.
    ///
    /// ```
    /// # use inlay_core::{Wdl, Zone};
    /// assert_eq!(Wdl { win: 0, draw: 1000, loss: 0 }.zone(), Zone::Capablanca);
    /// ```
    pub const fn zone(self) -> Zone {
        // In half points, so that no rounding favours one side.
        match self.win.saturating_mul(2).saturating_add(self.draw) {
            ..500 => Zone::Petrosian,
            500..900 => Zone::CapablancaPetrosian,
            900..=1100 => Zone::Capablanca,
            1101..=1500 => Zone::CapablancaTal,
            _ => Zone::Tal,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Zone::*;
    use super::*;

    #[test]
    fn the_borders_are_the_same_for_both_sides() {
        for (lead, ours, theirs) in [
            (0, Capablanca, Capablanca),
            (100, Capablanca, Capablanca),
            (101, CapablancaTal, CapablancaPetrosian),
            (500, CapablancaTal, CapablancaPetrosian),
            (501, Tal, Petrosian),
            (1000, Tal, Petrosian),
        ] {
            assert_eq!(Wdl { win: lead, draw: 1000 - lead, loss: 0 }.zone(), ours);
            assert_eq!(Wdl { win: 0, draw: 1000 - lead, loss: lead }.zone(), theirs);
        }
    }
}
