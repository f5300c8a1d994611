//! Noise in the evaluation of leaves, so that no two games are alike.
//!
//! It is greatest in level positions, where many moves are about as good, and is gone in decided
//! ones.

use super::Style;
use crate::eval::{Score, WinCurve};

impl Style {
    /// The static evaluation `eval` of the leaf `key`, with any noise.
    #[inline(always)]
    pub fn vary(&self, eval: Score, curve: WinCurve, key: u64) -> Score {
        if self.noise == 0 { eval } else { with_noise(eval, self, curve, key) }
    }
}

/// Adds from 0 to max(0, L − |v|) centipawns to an evaluation of v, where L is the most noise.
#[cold]
#[inline(never)]
fn with_noise(eval: Score, style: &Style, curve: WinCurve, key: u64) -> Score {
    let most = u32::from(style.noise).saturating_sub(curve.centipawns(eval).unsigned_abs());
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
        for limit in [0, 13, 309] {
            for _ in 0..50_000 {
                let style =
                    Style { seed: random.bits() as u32, noise: limit as u16, ..Style::PLAIN };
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
        for (limit, centipawns, most) in [(13, 0, 13), (13, -9, 4), (309, 0, 309), (309, 250, 59)] {
            let (mut by_key, mut by_seed) = (vec![0; most + 1], vec![0; most + 1]);
            let mut keys = Random::new(2);
            let noise = |seed, key| {
                let style = Style { seed, noise: limit, ..Style::PLAIN };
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
        let style = Style { noise: 309, ..Style::PLAIN };
        for ply in 0..200 {
            for mate in [Score::mate_at(ply), -Score::mate_at(ply)] {
                assert_eq!(with_noise(mate, &style, curve(400), ply as u64), mate);
            }
        }
    }
}
