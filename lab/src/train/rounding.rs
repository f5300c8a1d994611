//! Rounding the weights to what the file can hold, so that their errors cancel.
//!
//! Neurons fire together, so the error of one weight can be made up for by the others in its row.
//! Each is rounded in turn, with that correction: Babai's nearest plane method. Plain rounding would
//! also undo every change of less than half a step, which is most of what a short round learns.

use super::floats::{Floats, vectorised};
use super::pass::Pass;
use super::quantise;
use super::stretch::Stretch;
use super::weights::{Layer, Weights};
use crate::games::sigmoid;

/// The samples that show which neurons fire together.
const SAMPLES: usize = 40_000;
/// The share of the mean curvature that each weight gets besides its own. A neuron that the samples
/// seldom use would otherwise take on any error.
const DAMPING: f32 = 0.03;

/// The second derivatives of the loss along the weights of a row. Only the lower half is kept.
#[derive(Clone)]
struct Curvature(Vec<Vec<f32>>);

impl Curvature {
    fn zeros(columns: usize) -> Self {
        Self((1..=columns).map(|length| vec![0.0; length]).collect())
    }

    /// Adds a sample, whose expected result has these `slopes` at the weights.
    #[inline(always)]
    fn add(&mut self, slopes: &[f32]) {
        for (row, &slope) in self.0.iter_mut().zip(slopes).filter(|(_, slope)| **slope != 0.0) {
            row.iter_mut().zip(slopes).for_each(|(sum, other)| *sum += slope * other);
        }
    }

    fn sum(parts: &[Self]) -> Self {
        let mut sum = parts[0].clone();
        for part in &parts[1..] {
            let cells = sum.0.iter_mut().flatten().zip(part.0.iter().flatten());
            cells.for_each(|(sum, cell)| *sum += cell);
        }
        sum
    }

    /// For each of the first `columns`, the share of each earlier one's error that it makes up for.
    fn shares(&self, columns: usize) -> Vec<Vec<f32>> {
        let mut rows = self.0[..columns].to_vec();
        let trace: f32 = rows.iter().filter_map(|row| row.last()).sum();
        let damping = (DAMPING * trace / columns as f32).max(f32::MIN_POSITIVE);
        for column in (0..columns).rev() {
            let (earlier, own) = rows.split_at_mut(column);
            let pivot = own[0].pop().expect("each row ends on the diagonal") + damping;
            for (row, &link) in earlier.iter_mut().zip(&own[0]) {
                let share = link / pivot;
                row.iter_mut().zip(&own[0]).for_each(|(sum, other)| *sum -= share * other);
            }
            own[0].iter_mut().for_each(|link| *link /= pivot);
        }
        rows
    }

    /// Rounds `rows` of `layer`, each of so many `columns`.
    fn round(&self, rows: &mut [f32], layer: Layer, columns: usize) {
        let shares = self.shares(columns);
        for row in rows.chunks_mut(columns) {
            let mut errors = Vec::with_capacity(columns);
            for (weight, shares) in row.iter_mut().zip(&shares) {
                let owed: f32 =
                    shares.iter().zip(&errors).map(|(share, error)| share * error).sum();
                let rounded = quantise::nearest(layer, *weight - owed);
                errors.push(rounded - std::mem::replace(weight, rounded));
            }
        }
    }
}

/// The `weights` as a file can hold them, with little change to the scores of `stretches`.
pub fn round(weights: &Weights, stretches: &[Stretch]) -> Weights {
    let (at_neurons, at_outputs) = curvatures(weights, stretches);
    let (mut rounded, shape) = (weights.clone(), weights.shape);
    for layer in [Layer::Inputs, Layer::Biases, Layer::Motifs] {
        let columns = shape.size(layer).1.min(shape.width);
        at_neurons.round(rounded[layer].floats_mut(), layer, columns);
    }
    let columns = shape.size(Layer::Outputs).1;
    Curvature::sum(&at_outputs).round(
        rounded[Layer::Contexts].floats_mut(),
        Layer::Contexts,
        columns,
    );
    for (row, curvature) in rounded[Layer::Outputs].floats_mut().chunks_mut(columns).zip(at_outputs)
    {
        curvature.round(row, Layer::Outputs, columns);
    }
    rounded
}

/// That of any row that adds to the neurons, and that of each output bucket's.
fn curvatures(weights: &Weights, stretches: &[Stretch]) -> (Curvature, Vec<Curvature>) {
    let shape = weights.shape;
    let mut at_neurons = Curvature::zeros(shape.width);
    let mut at_outputs = vec![Curvature::zeros(2 * shape.width); shape.output_buckets];
    let (mut pass, mut unused) = (Pass::new(weights), Weights::zeros(shape));
    vectorised(
        #[inline(always)]
        || {
            for (position, _) in stretches.iter().flat_map(Stretch::samples).take(SAMPLES) {
                let expected = sigmoid(pass.forward(&position, None));
                let slope = expected * (1.0 - expected);
                let squares: Vec<Floats> =
                    pass.neurons.iter().flatten().map(|&neuron| neuron * neuron * slope).collect();
                at_outputs[pass.bucket].add(bytemuck::cast_slice(&squares));
                pass.backward(&position, slope, &mut unused);
                for slopes in &pass.neurons {
                    at_neurons.add(bytemuck::cast_slice(slopes));
                }
            }
        },
    );
    (at_neurons, at_outputs)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(steps: [f32; 4], samples: &[[f32; 4]]) -> [i32; 4] {
        let mut curvature = Curvature::zeros(4);
        for slopes in samples {
            curvature.add(slopes);
        }
        let mut row = steps.map(|steps| steps / 64.0);
        curvature.round(&mut row, Layer::Outputs, 4);
        row.map(|weight| (weight * 64.0) as i32)
    }

    #[test]
    fn only_weights_that_act_together_make_up_for_each_other() {
        let steps = [0.4, 0.4, 0.4, 0.4];
        assert_eq!(rounded(steps, &[]), [0; 4]);
        assert_eq!(rounded(steps, &[[1.0, 0.0, 1.0, 0.0]]), [0, 0, 1, 0]);
        assert_eq!(rounded(steps, &[[1.0, 0.0, -1.0, 0.0]]), [0; 4]);
        assert_eq!(rounded(steps, &[[1.0; 4]]).iter().sum::<i32>(), 2);
    }

    #[test]
    fn a_weight_stays_within_a_byte_and_one_that_fits_is_kept() {
        assert_eq!(rounded([0.4, 127.0, 0.0, 0.0], &[[9.0, 2.0, 0.0, 0.0]])[1], 127);
        assert_eq!(rounded([3.0, -7.0, 0.0, 127.0], &[[1.0; 4]]), [3, -7, 0, 127]);
    }
}
