//! The network in floating point: its forward pass and its gradient.

use inlay_core::unstable::{FEATURES, output_bucket};
use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::samples::Sample;

/// As many floats as are worked on at once; a width is a multiple of it.
const LANES: usize = 32;
const MAX_RUNS: usize = 32;
pub const MAX_WIDTH: usize = LANES * MAX_RUNS;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Run([f32; LANES]);

const ZEROS: Run = Run([0.0; LANES]);

impl Run {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub width: usize,
    pub king_buckets: [u8; 32],
    pub output_buckets: usize,
}

impl Shape {
    pub fn king_bucket_count(&self) -> usize {
        usize::from(self.king_buckets.into_iter().max().unwrap_or(0)) + 1
    }

    /// The row of the accumulators' biases. Those of the inputs come before it.
    pub fn bias_row(&self) -> usize {
        self.king_bucket_count() * FEATURES
    }

    /// The first of an output bucket's two rows.
    pub fn output_row(&self, bucket: usize) -> usize {
        self.bias_row() + 1 + 2 * bucket
    }

    /// The last row, which begins with the outputs' biases.
    pub fn output_bias_row(&self) -> usize {
        self.output_row(self.output_buckets)
    }
}

/// One number for each weight of a network, in rows of its width: the weights themselves, or
/// their gradient.
#[derive(Clone)]
pub struct Weights {
    pub shape: Shape,
    runs: Vec<Run>,
}

impl Weights {
    pub fn zeros(shape: Shape) -> Self {
        Self { shape, runs: vec![ZEROS; (shape.output_bias_row() + 1) * shape.width / LANES] }
    }

    pub fn all(&self) -> &[f32] {
        bytemuck::cast_slice(&self.runs)
    }

    pub fn all_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.runs)
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.all()[row * self.shape.width..][..self.shape.width]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let width = self.shape.width;
        &mut self.all_mut()[row * width..][..width]
    }
}

/// What the network is taught to give: a blend of the score and the result, as an expected result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// The score that an output of 1.0 stands for.
    pub scale: f32,
    pub result_weight: f32,
}

impl Target {
    #[inline(always)]
    fn of(self, sample: &Sample) -> f32 {
        let expected = sigmoid(f32::from(sample.score) / self.scale);
        let result =
            sample.half_points.map_or(expected, |half_points| f32::from(half_points) / 2.0);
        expected + self.result_weight * (result - expected)
    }
}

#[inline(always)]
fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// One sample's way through the network.
struct Pass {
    features: [[u16; 32]; 2],
    pieces: usize,
    bucket: usize,
    /// The accumulators of the side to move and of its opponent, clipped.
    active: [[Run; MAX_RUNS]; 2],
    /// Where the rows that aren't inputs begin, in runs.
    biases: usize,
}

impl Pass {
    fn new(shape: &Shape) -> Self {
        let biases = shape.bias_row() * shape.width / LANES;
        Self {
            features: [[0; 32]; 2],
            pieces: 0,
            bucket: 0,
            active: [[ZEROS; MAX_RUNS]; 2],
            biases,
        }
    }

    /// The runs are taken `TILE` at a time, as many as stay in registers.
    #[inline(always)]
    fn forward<const TILE: usize>(&mut self, weights: &Weights, sample: &Sample) -> f32 {
        let (shape, runs) = (&weights.shape, weights.shape.width / LANES);
        self.pieces = sample.features(&shape.king_buckets, &mut self.features);
        self.bucket = output_bucket(self.pieces as u32, shape.output_buckets);
        let tile = |start: usize| {
            weights.runs[start..].first_chunk::<TILE>().expect("rows are whole tiles")
        };
        let mut output = ZEROS;
        for side in 0..2 {
            for start in (0..runs).step_by(TILE) {
                let mut sums = *tile(self.biases + start);
                for &feature in &self.features[side][..self.pieces] {
                    let row = tile(usize::from(feature) * runs + start);
                    for run in 0..TILE {
                        sums[run].add(&row[run]);
                    }
                }
                let outputs = tile(self.biases + (1 + 2 * self.bucket + side) * runs + start);
                for run in 0..TILE {
                    let active = &mut self.active[side][start + run];
                    for lane in 0..LANES {
                        active.0[lane] = sums[run].0[lane].clamp(0.0, 1.0);
                        output.0[lane] += active.0[lane] * active.0[lane] * outputs[run].0[lane];
                    }
                }
            }
        }
        output.0.iter().sum::<f32>() + weights.runs[weights.runs.len() - runs].0[self.bucket]
    }

    /// Adds the gradient of the last sample, for which the loss has `slope` at the output.
    #[inline(always)]
    fn backward<const TILE: usize>(&self, weights: &Weights, slope: f32, gradient: &mut [Run]) {
        let runs = weights.shape.width / LANES;
        gradient[weights.runs.len() - runs].0[self.bucket] += slope;
        for side in 0..2 {
            for start in (0..runs).step_by(TILE) {
                let outputs = self.biases + (1 + 2 * self.bucket + side) * runs + start;
                let mut slopes = [ZEROS; TILE];
                for (run, slopes) in slopes.iter_mut().enumerate() {
                    let (active, weight) =
                        (&self.active[side][start + run], &weights.runs[outputs + run]);
                    let mut of_output = ZEROS;
                    for lane in 0..LANES {
                        let value = active.0[lane];
                        of_output.0[lane] = slope * value * value;
                        slopes.0[lane] =
                            if value < 1.0 { 2.0 * slope * value * weight.0[lane] } else { 0.0 };
                    }
                    gradient[outputs + run].add(&of_output);
                }
                let inputs = self.features[side][..self.pieces]
                    .iter()
                    .map(|&feature| usize::from(feature) * runs);
                for row in inputs.chain([self.biases]) {
                    let row = &mut gradient[row + start..][..TILE];
                    for run in 0..TILE {
                        row[run].add(&slopes[run]);
                    }
                }
            }
        }
    }
}

/// The sum of the squared errors on `samples`. Its gradient is added to `gradient`, if given.
#[multiversion(targets("x86_64+avx512f+avx512vl+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
pub fn loss(
    weights: &Weights,
    samples: &[Sample],
    target: Target,
    gradient: Option<&mut Weights>,
) -> f64 {
    match weights.shape.width / LANES % 4 {
        0 => tiled_loss::<4>(weights, samples, target, gradient),
        2 => tiled_loss::<2>(weights, samples, target, gradient),
        _ => tiled_loss::<1>(weights, samples, target, gradient),
    }
}

#[inline(always)]
fn tiled_loss<const TILE: usize>(
    weights: &Weights,
    samples: &[Sample],
    target: Target,
    mut gradient: Option<&mut Weights>,
) -> f64 {
    let mut pass = Pass::new(&weights.shape);
    let mut sum = 0.0;
    for sample in samples {
        let expected = sigmoid(pass.forward::<TILE>(weights, sample));
        let error = expected - target.of(sample);
        sum += f64::from(error * error);
        if let Some(gradient) = &mut gradient {
            pass.backward::<TILE>(
                weights,
                2.0 * error * expected * (1.0 - expected),
                &mut gradient.runs,
            );
        }
    }
    sum
}

/// The network's output for `sample`, before the sigmoid.
#[cfg(test)]
pub fn output(weights: &Weights, sample: &Sample) -> f32 {
    Pass::new(&weights.shape).forward::<1>(weights, sample)
}
