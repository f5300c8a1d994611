//! Winning chances, which unlike scores can be averaged.

/// The share of the points that a side can expect, from 0 to [`Chance::CERTAIN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Chance(pub u16);

/// The centipawns that count as a chance of 75%. Real games reach that at half as many, but so
/// steep a curve would magnify the evaluation's noise.
const THREE_QUARTERS: i32 = 200;
const HALF: i32 = 32_000;

impl Chance {
    pub const EVEN: Self = Self(HALF as u16);
    pub const CERTAIN: Self = Self(2 * HALF as u16);

    /// ½ + ½·v / (|v| + 200). The reported chances reach certainty a few pawns up, and by them a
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

    /// How steep the curve is here, out of the 2¹⁶ of an even chance.
    pub fn slope(self) -> u64 {
        let rest = u64::from(self.min(self.flipped()).0);
        ((rest * rest) << 16) / (HALF * HALF) as u64
    }

    /// The opponent's.
    pub fn flipped(self) -> Self {
        Self(Self::CERTAIN.0 - self.0)
    }
}

/// What some playouts have found, from one side.
#[derive(Clone, Copy)]
pub struct Results {
    pub count: u32,
    /// The sum of their chances.
    pub total: u32,
}

impl Results {
    pub fn of(chance: Chance) -> Self {
        Self { count: 1, total: chance.0.into() }
    }

    pub fn and(self, more: Self) -> Self {
        Self { count: self.count + more.count, total: self.total + more.total }
    }

    /// From the other side.
    pub fn flipped(self) -> Self {
        Self { total: self.count * u32::from(Chance::CERTAIN.0) - self.total, ..self }
    }

    /// With a mean of no more than `ceiling`.
    pub fn at_most(self, ceiling: Chance) -> Self {
        Self { total: self.total.min(self.count * u32::from(ceiling.0)), ..self }
    }

    /// With a quarter of their excess over `ceiling` removed.
    pub fn drawn_down_to(self, ceiling: Chance) -> Self {
        Self { total: (3 * self.total + self.at_most(ceiling).total) / 4, ..self }
    }

    /// No further from `mean` than half of its slope. In a won position, one stalemate among the
    /// playouts would else outweigh all progress.
    pub fn near(self, mean: Chance) -> Self {
        let reach = ((mean.slope() * HALF as u64) >> 16) as u16;
        let [least, most] = [mean.0 - reach, mean.0 + reach].map(|end| self.count * u32::from(end));
        Self { total: self.total.max(least).min(most), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn centipawns_come_back_from_a_chance() {
        assert_eq!([0, 200, -200].map(|v| Chance::of_centipawns(v).0), [32_000, 48_000, 16_000]);
        for centipawns in -1000..=1000 {
            let chance = Chance::of_centipawns(centipawns);
            assert_eq!(chance.centipawns(), centipawns);
            assert_eq!(chance.flipped(), Chance::of_centipawns(-centipawns));
        }
        assert_eq!(
            [0, 200, -600].map(|v| Chance::of_centipawns(v).slope()),
            [65_536, 16_384, 4096]
        );
        assert_eq!([Chance(0), Chance::CERTAIN].map(Chance::centipawns), [-20_000, 20_000]);
    }
}
