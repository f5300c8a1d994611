//! Variety: noise in the evaluation of leaves, so that no two games are alike.
//!
//! It is greatest in level positions, where many moves are about as good, and is gone in decided
//! ones.

use super::Style;
use crate::eval::{Score, WinCurve};

/// The most noise, in centipawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variety(u16);

impl Variety {
    pub const OFF: Self = Self(0);
    const STANDARD: Self = Self(13);
    const PSYCHOLOGICAL: Self = Self(309);

    /// By its index among the option's choices.
    pub fn from_choice(index: i32) -> Self {
        match index {
            0 => Self::OFF,
            1 => Self::STANDARD,
            _ => Self::PSYCHOLOGICAL,
        }
    }
}

impl Style {
    /// The static evaluation `eval` of the leaf `key`, with the noise of `Variety` if that is on.
    #[inline(always)]
    pub fn vary(&self, eval: Score, curve: WinCurve, key: u64) -> Score {
        if self.variety == Variety::OFF { eval } else { with_noise(eval, self, curve, key) }
    }
}

/// Adds from 0 to max(0, L − |v|) centipawns to an evaluation of v, where L is the most noise.
#[cold]
#[inline(never)]
fn with_noise(eval: Score, style: &Style, curve: WinCurve, key: u64) -> Score {
    let most = u32::from(style.variety.0).saturating_sub(curve.centipawns(eval).unsigned_abs());
    let noise = style.random(key).below(most + 1);
    if noise == 0 { eval } else { Score::evaluation(eval.0 + curve.units(noise as i32)) }
}

#[cfg(test)]
mod tests {
    use std::vec;

    use super::*;
    use crate::board::Position;
    use crate::eval::WdlModel;
    use crate::random::Random;

    /// The curve on which a score of `even` is reported as 100 centipawns.
    fn curve(even: u16) -> WinCurve {
        WdlModel { even: [even; 3], doubling: [50; 3] }.curve(&Position::start())
    }

    #[test]
    fn noise_is_never_negative_and_fades_with_the_evaluation() {
        let mut random = Random::new(1);
        for (choice, limit) in [(0, 0), (1, 13), (2, 309)] {
            for _ in 0..50_000 {
                let (seed, variety) = (random.bits() as u32, Variety::from_choice(choice));
                let style = Style { seed, variety, ..Style::PLAIN };
                let curve = curve(100 + random.below(300) as u16);
                let spread = 1 << random.below(15);
                let eval = Score(random.below(2 * spread) as i32 - spread as i32);

                let varied = with_noise(eval, &style, curve, random.bits());
                let most = (limit - curve.centipawns(eval).abs()).max(0);
                assert!((0..=most).contains(&curve.centipawns(Score(varied - eval))));
                assert!(varied >= eval && (most > 0 || varied == eval));
            }
        }
    }

    #[test]
    fn noise_is_uniform_over_positions_and_over_seeds() {
        const EACH: u32 = 1000;
        for (choice, centipawns, most) in [(1, 0, 13), (1, -9, 4), (2, 0, 309), (2, 250, 59)] {
            let (mut by_key, mut by_seed) = (vec![0; most + 1], vec![0; most + 1]);
            let mut keys = Random::new(2);
            let noise = |seed, key| {
                let style = Style { seed, variety: Variety::from_choice(choice), ..Style::PLAIN };
                let eval = Score(2 * centipawns);
                (with_noise(eval, &style, curve(200), key) - eval) as usize / 2
            };
            for seed in 0..EACH * (most as u32 + 1) {
                by_key[noise(7, keys.bits())] += 1;
                by_seed[noise(seed, 7)] += 1;
            }
            // Five standard deviations.
            assert!(by_key.iter().chain(&by_seed).all(|&count| EACH.abs_diff(count) < 160));
        }
    }

    #[test]
    fn mates_are_left_alone() {
        let style = Style { variety: Variety::PSYCHOLOGICAL, ..Style::PLAIN };
        for ply in 0..200 {
            for mate in [Score::mate_at(ply), -Score::mate_at(ply)] {
                assert_eq!(with_noise(mate, &style, curve(400), ply as u64), mate);
            }
        }
    }
}
