//! The generalised sequential probability ratio test, with bounds in logistic Elo.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::elo::{expected_score, outcomes};

#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    /// The lead under H0 and under H1.
    elo: [f64; 2],
    /// The chances of accepting H1 when H0 holds, and the reverse.
    alpha: f64,
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    H0,
    H1,
}

impl Sprt {
    /// The log-likelihood ratio of H1 to H0, for the counts of evenly spaced outcomes.
    pub fn llr(&self, counts: &[u32]) -> f64 {
        let [null, alternative] = self.elo.map(|elo| log_likelihood(counts, expected_score(elo)));
        alternative - null
    }

    /// Wald's bounds on the ratio.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn verdict(&self, llr: f64) -> Option<Verdict> {
        let [lower, upper] = self.bounds();
        (llr >= upper).then_some(Verdict::H1).or((llr <= lower).then_some(Verdict::H0))
    }
}

/// The log-likelihood, less a constant, of the likeliest distribution whose mean is `mean`.
///
/// That distribution divides each observed share by `1 + tilt * (score - mean)`, where the tilt
/// is a Lagrange multiplier. If no tilt short of its limit gives the mean, the rest of the
/// probability falls on an extreme outcome that wasn't seen, and the limit is right.
fn log_likelihood(counts: &[u32], mean: f64) -> f64 {
    let seen = outcomes(counts).filter(|&(_, count)| count > 0.0);
    let offsets = seen.map(|(score, count)| (score - mean, count));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..40 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 = offsets.clone().map(|(by, count)| count * by / (1.0 + tilt * by)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    let tilt = f64::midpoint(low, high);
    -offsets.map(|(by, count)| count * (tilt * by).ln_1p()).sum::<f64>()
}

impl Default for Sprt {
    fn default() -> Self {
        Self { elo: [0.0, 5.0], alpha: 0.05, beta: 0.05 }
    }
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |word: &str| word.trim().parse().ok();
        let numbers: Option<Vec<f64>> =
            text.trim_matches(['[', ']']).split(',').map(number).collect();
        let sprt = match numbers.context("it takes numbers with commas between, such as 0,5")?[..] {
            [low, high] => Self { elo: [low, high], ..Self::default() },
            [low, high, alpha, beta] => Self { elo: [low, high], alpha, beta },
            _ => bail!("it takes two bounds, or those and two error rates"),
        };
        let [low, high] = sprt.elo;
        let in_order = -1000.0 <= low && low < high && high <= 1000.0;
        ensure!(in_order, "the first bound must be below the second, and both within ±1000");
        let is_rate = |rate| 0.0 < rate && rate < 0.5;
        ensure!(is_rate(sprt.alpha) && is_rate(sprt.beta), "an error rate is between 0 and 0.5");
        Ok(sprt)
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.elo[0], self.elo[1])
    }
}

#[cfg(test)]
mod tests {
    use inlay_core::unstable::Random;

    use super::*;

    /// The share of `RUNS` tests that accept H1, where the true lead is `elo`. Each opening
    /// favours White, so that the games of a pair aren't independent.
    fn acceptance(sprt: Sprt, elo: f64, seed: u64) -> f64 {
        const RUNS: u32 = 1000;
        let mut random = Random::new(seed);
        let mut run = |_: &u32| {
            let mut pairs = [0; 5];
            loop {
                let bias = f64::from(random.below(25)) / 100.0;
                let game = |score: f64| match f64::from(random.below(1 << 30)) / f64::from(1 << 30)
                {
                    luck if luck < score - 0.2 => 2,
                    luck => usize::from(luck < score + 0.2),
                };
                let half_points = [bias, -bias].map(|bias| expected_score(elo) + bias).map(game);
                pairs[half_points[0] + half_points[1]] += 1;
                if let Some(verdict) = sprt.verdict(sprt.llr(&pairs)) {
                    return verdict == Verdict::H1;
                }
            }
        };
        (0..RUNS).filter(&mut run).count() as f64 / f64::from(RUNS)
    }

    #[test]
    fn simulated_tests_keep_their_error_rates() {
        let sprt: Sprt = "0,20,0.05,0.1".parse().unwrap();
        let (false_gains, missed_gains) =
            (acceptance(sprt, 0.0, 1), 1.0 - acceptance(sprt, 20.0, 2));
        println!("false gains {false_gains:.3}, missed gains {missed_gains:.3}");
        // Each rate, give or take two and a half standard errors of the simulation.
        assert!((0.033..0.067).contains(&false_gains), "{false_gains}");
        assert!((0.076..0.124).contains(&missed_gains), "{missed_gains}");
    }

    #[test]
    fn results_without_spread_decide_in_time_and_not_at_once() {
        let sprt: Sprt = "0,15".parse().unwrap();
        let verdict = |pairs: [u32; 5]| sprt.verdict(sprt.llr(&pairs));
        assert_eq!([[0; 5], [0, 0, 0, 0, 9], [0, 0, 9, 0, 0]].map(verdict), [None; 3]);
        assert_eq!(verdict([0, 0, 0, 0, 80]), Some(Verdict::H1));
        assert_eq!(verdict([0, 0, 80, 0, 0]), Some(Verdict::H0));
    }
}
