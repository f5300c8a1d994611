//! Winning chances, which unlike scores can be averaged.

/// The share of the points that a side can expect, from 0 to [`Chance::CERTAIN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Chance(pub u16);

/// The centipawns at which a side wins half of its games and draws the rest.
const THREE_QUARTERS: i32 = 100;
const HALF: i32 = 32_000;

impl Chance {
    pub const EVEN: Self = Self(HALF as u16);
    pub const CERTAIN: Self = Self(2 * HALF as u16);

    /// ½ + ½·v / (|v| + 100). The reported chances reach certainty a few pawns up, and by them a
    /// winning side would see no reason to go on; this curve never stops rising.
    pub fn of_centipawns(centipawns: i32) -> Self {
        let centipawns = centipawns.clamp(-20_000, 20_000);
        Self((HALF + HALF * centipawns / (centipawns.abs() + THREE_QUARTERS)) as u16)
    }

    /// The inverse of [`Self::of_centipawns`], to the nearest.
    pub fn centipawns(self) -> i32 {
        let lead = i32::from(self.0) - HALF;
        let rest = (HALF - lead.abs()).max(1);
        lead.signum() * ((THREE_QUARTERS * lead.abs() + rest / 2) / rest).min(20_000)
    }

    /// The opponent's.
    pub fn flipped(self) -> Self {
        Self(Self::CERTAIN.0 - self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn centipawns_come_back_from_a_chance() {
        assert_eq!([0, 100, -100].map(|v| Chance::of_centipawns(v).0), [32_000, 48_000, 16_000]);
        for centipawns in -1000..=1000 {
            let chance = Chance::of_centipawns(centipawns);
            assert_eq!(chance.centipawns(), centipawns);
            assert_eq!(chance.flipped(), Chance::of_centipawns(-centipawns));
        }
        assert_eq!([Chance(0), Chance::CERTAIN].map(Chance::centipawns), [-20_000, 20_000]);
    }
}
