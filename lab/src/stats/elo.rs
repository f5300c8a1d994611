//! From results to an Elo difference and its uncertainty.

use std::fmt;

use super::Record;

/// The standard deviations on each side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// The share of games that must be in pairs for the others to be left out of an estimate.
const PAIRED_SHARE: f64 = 0.9;

pub fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// Each of a sample's outcomes, as a score from 0 to 1, with its count.
pub fn outcomes(counts: &[u32]) -> impl Iterator<Item = (f64, f64)> + Clone {
    let best = (counts.len() - 1) as f64;
    counts.iter().enumerate().map(move |(points, &count)| (points as f64 / best, count.into()))
}

/// One player's results.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Losses, draws and wins.
    pub games: [u32; 3],
    /// The pentanomial: pairs of games by their half points.
    pub pairs: [u32; 5],
}

impl Tally {
    /// Counts a pair of games, or a single one, if `player` played it.
    pub fn add(&mut self, player: &str, group: &[&Record]) {
        let mut sum = 0;
        for game in group {
            let Some((_, half_points)) = game.seen_by(player) else { return };
            self.games[usize::from(half_points)] += 1;
            sum += usize::from(half_points);
        }
        self.pairs[sum] += u32::from(group.len() == 2);
    }

    pub fn game_count(&self) -> u32 {
        self.games.iter().sum()
    }

    pub fn paired_games(&self) -> u32 {
        2 * self.pairs.iter().sum::<u32>()
    }

    pub fn score(&self) -> f64 {
        Estimate::of(&self.games).score
    }

    /// Whether the estimate rests on pairs. Their games share an opening and so aren't
    /// independent: counted singly they give too wide an interval.
    pub fn is_paired(&self) -> bool {
        f64::from(self.paired_games()) >= PAIRED_SHARE * f64::from(self.game_count())
    }

    pub fn sample(&self) -> &[u32] {
        if self.is_paired() { &self.pairs } else { &self.games }
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::of(self.sample())
    }
}

/// A mean score and its standard error.
#[derive(Clone, Copy)]
pub struct Estimate {
    score: f64,
    error: f64,
}

impl Estimate {
    fn of(counts: &[u32]) -> Self {
        let size = f64::from(counts.iter().sum::<u32>());
        let mean = |of: &dyn Fn(f64) -> f64| {
            outcomes(counts).map(|(score, count)| count * of(score)).sum::<f64>() / size
        };
        let score = mean(&|score| score);
        Self { score, error: (mean(&|other| (other - score).powi(2)) / size).sqrt() }
    }

    pub fn elo(self) -> f64 {
        elo(self.score)
    }

    /// The ends of the 95% interval; `None` if the results are all alike, and so show no spread.
    pub fn interval(self) -> Option<[f64; 2]> {
        (self.error > 0.0).then(|| [-Z_95, Z_95].map(|z| elo(self.score + z * self.error)))
    }

    /// The likelihood of superiority.
    pub fn superiority(self) -> Option<f64> {
        let z = (self.score - 0.5) / self.error;
        (self.error > 0.0).then(|| 0.5 * libm::erfc(-z / std::f64::consts::SQRT_2))
    }

    /// The rating that it makes against opponents of `rating`, with its margin.
    pub fn above(self, rating: f64) -> String {
        let [low, high] = self.interval().unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        match (rating + self.elo(), (high - low) / 2.0) {
            (rating, margin) if margin.is_finite() => format!("{rating:.0} ± {margin:.0}"),
            (rating, _) if rating.is_finite() => format!("{rating:.0} ± ∞"),
            _ => "unknown (one side has all the points)".into(),
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.interval() {
            Some([low, high]) => format!("{:+.2} ± {:.2}", self.elo(), (high - low) / 2.0),
            None if self.elo().is_finite() => format!("{:+.2} ± ?", self.elo()),
            None => format!("{:+}", self.elo()),
        };
        f.write_str(&text.replace("inf", "∞"))
    }
}
