//! Fitting the swings: how far a search moves the network's score down, and how far up.
//!
//! The logarithm of each is a weighted sum of the neurons that motifs reach. Those are left as
//! they are, so the fit follows the training and needs few games.

use anyhow::Result;
use inlay_core::Color;
use inlay_core::unstable::{MOTIF_WIDTH, Random, bare_king};

use super::pass::Pass;
use super::weights::{Layer, Weights};
use crate::games::{Game, SCALE, STRAY, is_noisy};

const INPUTS: usize = Color::COUNT * MOTIF_WIDTH;
/// What one step of a swing multiplies it by.
const STEP: f32 = 1.5;
/// Little is pruned wrongly once a game is decided.
const DECIDED: f32 = 600.0;
/// The least and the most that a change of the score counts for.
const CHANGES: [f32; 2] = [3.0, 400.0];
const EPOCHS: u8 = 12;
const RATE: f32 = 0.004;

/// The squared neurons of a position, and how far its search moved the score one way.
type Sample = ([f32; INPUTS], f32);

/// Fits the swings of `weights`, if they have motifs, to the scores of `games`.
pub fn fit(weights: &mut Weights, games: &[Game]) -> Result<()> {
    if weights.shape.motifs {
        for (swing, samples) in samples(weights, games)?.into_iter().enumerate() {
            let (row, bias) = regress(samples);
            weights[Layer::Swings].floats_mut()[swing * INPUTS..][..INPUTS].copy_from_slice(&row);
            weights[Layer::SwingBiases].floats_mut()[swing] = bias;
        }
    }
    Ok(())
}

/// Those of the risk, and those of the promise, which is only that of quiet moves.
fn samples(weights: &Weights, games: &[Game]) -> Result<[Vec<Sample>; 2]> {
    let (mut pass, mut falls, mut rises) = (Pass::new(weights), Vec::new(), Vec::new());
    for game in games {
        game.replay(|position, mv, for_white| {
            let evaluation = SCALE * pass.forward(position, None);
            let is_open = evaluation.abs() < DECIDED && bare_king(position).is_none();
            if for_white == STRAY || position.in_check() || !is_open {
                return;
            }
            let sign = if position.side_to_move() == Color::White { 1.0 } else { -1.0 };
            let rise = sign * f32::from(for_white) - evaluation;
            let squares = std::array::from_fn(|input| {
                let neurons: &[f32] = bytemuck::cast_slice(&pass.neurons[input / MOTIF_WIDTH]);
                neurons[input % MOTIF_WIDTH].powi(2)
            });
            falls.push((squares, (-rise).clamp(CHANGES[0], CHANGES[1])));
            if !is_noisy(position, mv) {
                rises.push((squares, rise.clamp(CHANGES[0], CHANGES[1])));
            }
        })?;
    }
    Ok([falls, rises])
}

/// The weights and the bias whose sum is the steps of the mean change, and 0 for the usual inputs.
/// It is gamma regression, by stochastic gradient descent.
fn regress(mut samples: Vec<Sample>) -> ([f32; INPUTS], f32) {
    let count = samples.len().max(1) as f32;
    let means: [f32; INPUTS] = std::array::from_fn(|input| {
        samples.iter().map(|(inputs, _)| inputs[input]).sum::<f32>() / count
    });
    let mut level = (samples.iter().map(|(_, change)| change).sum::<f32>() / count).ln();
    let (mut weights, mut random) = ([0.0; INPUTS], Random::new(1));
    let dot = |one: &[f32], other: &[f32]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
    for epochs_left in (1..=EPOCHS).rev() {
        random.shuffle(&mut samples);
        let rate = RATE * (f32::from(epochs_left) / f32::from(EPOCHS)).powi(2);
        for (inputs, change) in &samples {
            let inputs: [f32; INPUTS] = std::array::from_fn(|input| inputs[input] - means[input]);
            let step = rate * (change / (level + dot(&weights, &inputs)).exp() - 1.0);
            weights.iter_mut().zip(inputs).for_each(|(weight, input)| *weight += step * input);
            level += step / 8.0;
        }
    }
    let weights = weights.map(|weight| weight / STEP.ln());
    (weights, -dot(&weights, &means))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_that_makes_changes_larger_gets_its_steps() {
        let mut random = Random::new(2);
        let sample = |_| {
            let inputs = std::array::from_fn(|input| f32::from(input < 2 && random.below(2) == 0));
            let luck = random.below(60) as f32;
            (inputs, luck * STEP.powf(2.0 * inputs[0]))
        };
        let (weights, bias) = regress((0..5000).map(sample).collect());
        let found = [weights[0], weights[1], bias];
        let is_near = |(found, right): (f32, f32)| (found - right).abs() < 0.15;
        assert!(found.into_iter().zip([2.0, 0.0, -1.0]).all(is_near), "{found:?}");
    }

    #[test]
    fn without_samples_every_swing_is_usual() {
        let (weights, bias) = regress(Vec::new());
        assert!(weights.iter().chain([&bias]).all(|&weight| weight == 0.0));
    }
}
