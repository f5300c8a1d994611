//! The head's two layers in floating point.

use inlay_core::unstable::{FIRST_LAYER, SECOND_LAYER};

use super::floats::{Floats, LANES, dot, update};
use super::weights::{Layer, Weights};

const _: () = assert!(FIRST_LAYER == LANES);

/// The layers' values for one sample.
pub struct Head {
    bucket: usize,
    first: Floats,
    second: [Floats; SECOND_LAYER / LANES],
}

impl Head {
    #[inline(always)]
    pub fn forward(weights: &Weights, bucket: usize, activations: &[Floats]) -> Self {
        let mut first = weights[Layer::FirstBiases][bucket][0];
        for (neuron, sum) in first.0.iter_mut().enumerate() {
            *sum += dot(&weights[Layer::First][neuron], activations);
        }
        let first = first.clipped();
        let mut second = [Floats::ZERO; SECOND_LAYER / LANES];
        second.copy_from_slice(&weights[Layer::SecondBiases][0]);
        for (neuron, value) in first.0.into_iter().enumerate() {
            update(&mut second, &weights[Layer::Second][neuron], |sum, row| *sum += row * value);
        }
        Self { bucket, first, second: [second[0].clipped(), second[1].clipped()] }
    }

    #[inline(always)]
    pub fn output(&self, weights: &Weights) -> f32 {
        dot(&weights[Layer::Last][self.bucket], &self.second)
    }

    /// Adds the head's gradient, and to `slopes` its part of those at the `activations`.
    #[inline(always)]
    pub fn backward(
        &self,
        weights: &Weights,
        gradient: &mut Weights,
        slope: f32,
        activations: &[Floats],
        slopes: &mut [Floats],
    ) {
        let bucket = self.bucket;
        update(&mut gradient[Layer::Last][bucket], &self.second, |sum, value| {
            *sum += value * slope;
        });
        let mut at_second = self.second;
        update(&mut at_second, &weights[Layer::Last][bucket], |value, weight| {
            *value = (weight * slope).unless_clipped(*value);
        });
        update(&mut gradient[Layer::SecondBiases][0], &at_second, |sum, slope| *sum += slope);
        for (neuron, value) in self.first.0.into_iter().enumerate() {
            update(&mut gradient[Layer::Second][neuron], &at_second, |sum, at| *sum += at * value);
            if value > 0.0 && value < 1.0 {
                let slope = dot(&weights[Layer::Second][neuron], &at_second);
                gradient[Layer::FirstBiases][bucket][0].0[neuron] += slope;
                let (row, of_row) =
                    (&weights[Layer::First][neuron], &mut gradient[Layer::First][neuron]);
                update(of_row, activations, |sum, activation| *sum += activation * slope);
                update(slopes, row, |sum, weight| *sum += weight * slope);
            }
        }
    }
}
