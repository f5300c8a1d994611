//! Simultaneous perturbation stochastic approximation (SPSA), after Spall (1998).
//!
//! Each pair of games is between two settings, for which every parameter is moved a step up or
//! down at random, and oppositely. All of them then move a little towards the winner's.

use inlay_core::unstable::Random;
use serde::{Deserialize, Serialize};

use super::parameter::Parameter;

/// Spall's exponents for the decay of the gain and of the steps, and the share of the run by which
/// the gain's decay is softened.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
const STABILITY: f64 = 0.1;

#[derive(Serialize, Deserialize)]
pub struct Descent {
    /// With their present values.
    pub parameters: Vec<Parameter>,
    pub pairs: u32,
    pub played: u32,
}

/// The two settings of a pair of games.
pub struct Trial {
    /// Each parameter's value on the side that gets its step, and on the other.
    pub values: Vec<[f64; 2]>,
    /// How far each moves for a net win of the first side.
    gains: Vec<f64>,
}

impl Descent {
    pub fn trial(&self, random: &mut Random) -> Trial {
        let (pair, last) = (f64::from(self.played + 1), f64::from(self.pairs));
        let widening = (last / pair).powf(GAMMA);
        let haste = ((STABILITY * last + last) / (STABILITY * last + pair)).powf(ALPHA);
        let each = self.parameters.iter().map(|parameter| {
            let step = if random.below(2) == 0 { parameter.step } else { -parameter.step };
            // Rounding at random lets a whole number feel a step of less than 1.
            let dither = f64::from(random.below(1024)) / 1024.0;
            let values = [step, -step].map(|step| {
                let value = parameter.value + step * widening;
                parameter.clamp(if parameter.is_whole { (value + dither).floor() } else { value })
            });
            (values, parameter.rate * step * haste / widening)
        });
        let (values, gains) = each.unzip();
        Trial { values, gains }
    }

    /// Takes in the `net_wins` of the trial's first side, from −2 to 2.
    pub fn learn(&mut self, trial: &Trial, net_wins: i32) {
        for (parameter, gain) in self.parameters.iter_mut().zip(&trial.gains) {
            parameter.value = parameter.clamp(parameter.value + gain * f64::from(net_wins));
        }
        self.played += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_a_peak_through_the_noise_of_games() {
        let lines = ["a, int, 20, 0, 100, 5, 0.01", "b, float, 9, 0, 10, 0.5, 0.01"];
        let parameters = lines.map(|line| line.parse().unwrap()).into();
        let (mut descent, mut random) =
            (Descent { parameters, pairs: 20_000, played: 0 }, Random::new(1));
        while descent.played < descent.pairs {
            let trial = descent.trial(&mut random);
            let [first, second] = [0, 1].map(|side| {
                let (a, b) = (trial.values[0][side], trial.values[1][side]);
                -(a - 60.0).powi(2) / 20.0 - 5.0 * (b - 4.0).powi(2)
            });
            let chance = 1.0 / (1.0 + 10_f64.powf((second - first) / 400.0));
            let mut game = || if f64::from(random.below(1000)) < 1000.0 * chance { 1 } else { -1 };
            descent.learn(&trial, game() + game());
        }
        let [a, b] = [0, 1].map(|index| descent.parameters[index].value);
        assert!((a - 60.0).abs() < 8.0 && (b - 4.0).abs() < 0.8, "{a} {b}");
    }
}
