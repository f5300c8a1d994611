//! `AdamW`, the optimiser of Loshchilov and Hutter.
//!
//! An input's weight is learned as the sum of a part that all king buckets share and a part of
//! its own bucket, so that a rare bucket starts from what the others know.

use inlay_core::unstable::{ACTIVE_ONE, FEATURES, OUTPUT_ONE};

use super::model::Weights;

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;
/// No weight grows past what a byte of the file can hold.
const INPUT_LIMIT: f32 = i8::MAX as f32 / ACTIVE_ONE as f32;
const OUTPUT_LIMIT: f32 = i8::MAX as f32 / OUTPUT_ONE as f32;
/// A bucket's own part decays so many times faster than the shared one.
const BUCKET_DECAY: f32 = 8.0;

/// The parameters and Adam's two moments. Each has the layout of the weights, followed by the
/// shared part of the inputs if there are several king buckets.
pub struct Optimiser {
    pub parameters: Vec<f32>,
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
}

/// The numbers of one step.
#[derive(Clone, Copy)]
pub struct Step {
    /// From 1.
    pub number: u64,
    pub rate: f32,
    pub decay: f32,
    /// The samples whose gradients were summed.
    pub samples: usize,
}

impl Optimiser {
    pub fn new(weights: &Weights) -> Self {
        let (buckets, size) = (weights.shape.king_bucket_count(), FEATURES * weights.shape.width);
        let mut parameters = weights.all().to_vec();
        if buckets > 1 {
            let mut shared = sum_of_buckets(weights);
            for weight in &mut shared {
                *weight /= buckets as f32;
            }
            for (own, shared) in parameters[..buckets * size].iter_mut().zip(shared.iter().cycle())
            {
                *own -= shared;
            }
            parameters.extend(shared);
        }
        let zeros = vec![0.0; parameters.len()];
        Self { parameters, means: zeros.clone(), squares: zeros }
    }

    /// Moves the parameters against `gradient`.
    pub fn step(&mut self, gradient: &Weights, step: Step) {
        let shape = gradient.shape;
        let (biases, outputs) = (shape.bias_row() * shape.width, shape.output_row(0) * shape.width);
        self.update(biases, gradient.row(shape.bias_row()), step, INPUT_LIMIT);
        let motifs = shape.motifs_start();
        self.update(outputs, &gradient.all()[outputs..motifs], step, OUTPUT_LIMIT);
        self.update(motifs, gradient.motifs(), step, INPUT_LIMIT);
        let mut own_step = step;
        if shape.king_bucket_count() > 1 {
            own_step.decay *= BUCKET_DECAY;
            self.update(gradient.all().len(), &sum_of_buckets(gradient), step, INPUT_LIMIT);
        }
        self.update(0, &gradient.all()[..biases], own_step, INPUT_LIMIT);
    }

    /// Gives `weights` the values that the parameters stand for.
    pub fn write(&self, weights: &mut Weights) {
        let inputs = weights.shape.bias_row() * weights.shape.width;
        let size = FEATURES * weights.shape.width;
        let (own, shared) = self.parameters.split_at(weights.all().len());
        weights.all_mut().copy_from_slice(own);
        for bucket in weights.all_mut()[..inputs].chunks_mut(size) {
            for (weight, shared) in bucket.iter_mut().zip(shared) {
                *weight = (*weight + shared).clamp(-INPUT_LIMIT, INPUT_LIMIT);
            }
        }
    }

    fn update(&mut self, start: usize, gradient: &[f32], step: Step, limit: f32) {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                adam(
                    &mut self.parameters[start..],
                    &mut self.means[start..],
                    &mut self.squares[start..],
                    gradient,
                    step,
                    limit,
                );
            },
        );
    }
}

#[inline(always)]
fn adam(
    parameters: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    gradient: &[f32],
    step: Step,
    limit: f32,
) {
    let warmed = |memory: f32| 1.0 - memory.powf(step.number as f32);
    let rate = step.rate * warmed(SMOOTHING).sqrt() / warmed(MOMENTUM);
    let (kept, per_sample) = (1.0 - step.rate * step.decay, 1.0 / step.samples as f32);
    for (((parameter, mean), square), sum) in
        parameters.iter_mut().zip(means).zip(squares).zip(gradient)
    {
        // The trace of a slope keeps unused weights clear of denormal numbers, which are slow.
        let slope = sum * per_sample + 1e-15;
        *mean += (1.0 - MOMENTUM) * (slope - *mean);
        *square += (1.0 - SMOOTHING) * (slope * slope - *square);
        *parameter =
            (*parameter * kept - rate * *mean / (square.sqrt() + 1e-8)).max(-limit).min(limit);
    }
}

fn sum_of_buckets(weights: &Weights) -> Vec<f32> {
    let mut sum = vec![0.0; FEATURES * weights.shape.width];
    for bucket in weights.all().chunks_exact(sum.len()).take(weights.shape.king_bucket_count()) {
        add(&mut sum, bucket);
    }
    sum
}

pub fn add(sum: &mut [f32], other: &[f32]) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += other;
    }
}
