//! AdamW, the optimiser of Loshchilov and Hutter, for only the rows that a batch has used.
//!
//! All king buckets of an input take one step together and then each its own, so that a rare
//! bucket learns from the others.

use inlay_core::unstable::FEATURES;
use rayon::prelude::*;

use super::floats::{Floats, LANES, each, update, vectorised};
use super::quantise;
use super::weights::{Layer, Matrix, Shape, Weights};

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;
/// Adam's ε. A weight with slopes this small has too few samples to be worth a full step.
const FAINT_SLOPE: f32 = 1e-6;
/// A bucket decays towards the mean of all so many times faster than that decays to nothing.
const BUCKET_DECAY: f32 = 8.0;
/// Every sample adds to the scale factor, so it can take longer steps.
const SCALE_FACTOR_RATE: f32 = 8.0;
/// The least rows that are worth giving to a thread.
const SHARE: usize = 64;

/// Adam's two moments for each layer: a row of means and then one of squares for each row of
/// weights. Each input's king buckets are followed by the moments of their common step.
#[derive(Clone, PartialEq)]
pub struct Optimiser {
    pub moments: [Matrix; Layer::ALL.len()],
    pub steps: u64,
}

/// The numbers of one step.
#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    pub decay: f32,
    /// The samples whose gradients were summed.
    pub samples: usize,
}

impl Optimiser {
    pub fn new(shape: &Shape) -> Self {
        let moments = Layer::ALL.map(|layer| {
            let (rows, columns) = shape.size(layer);
            let common = if buckets(shape, layer) > 1 { FEATURES } else { 0 };
            Matrix::zeros((rows + common, 2 * columns))
        });
        Self { moments, steps: 0 }
    }

    /// Moves `weights` against `gradient`, which is used up.
    pub fn step(&mut self, weights: &mut Weights, gradient: &mut Weights, step: Step) {
        self.steps += 1;
        let warmed = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        let (shape, rate) =
            (weights.shape, step.rate * warmed(SMOOTHING).sqrt() / warmed(MOMENTUM));
        for (layer, moments) in Layer::ALL.into_iter().zip(&mut self.moments) {
            let (buckets, stride) = (buckets(&shape, layer), weights[layer].stride);
            let group = Group {
                stride,
                rate: rate * if layer == Layer::ScaleFactor { SCALE_FACTOR_RATE } else { 1.0 },
                decay: step.rate * step.decay,
                per_sample: 1.0 / step.samples as f32,
                limit: quantise::limit(layer),
            };
            let moment_rows = buckets + usize::from(buckets > 1);
            let groups = weights[layer].cells.par_chunks_mut(buckets * stride);
            let moments = moments.cells.par_chunks_mut(moment_rows * 2 * stride);
            let slopes = gradient[layer].cells.par_chunks_mut(buckets * stride);
            groups.zip(moments).zip(slopes).with_min_len(SHARE).for_each_init(
                || vec![Floats::ZERO; stride],
                |common, ((rows, moments), slopes)| {
                    vectorised(
                        #[inline(always)]
                        || group.step(rows, moments, slopes, common),
                    );
                },
            );
        }
    }
}

fn buckets(shape: &Shape, layer: Layer) -> usize {
    if layer == Layer::Inputs { shape.king_bucket_count() } else { 1 }
}

/// The step of one row, or of one input's rows in all king buckets.
struct Group {
    stride: usize,
    rate: f32,
    decay: f32,
    per_sample: f32,
    limit: f32,
}

impl Group {
    /// `sums` is the rows' gradient, and `common` is room for one row.
    #[inline(always)]
    fn step(
        &self,
        rows: &mut [Floats],
        moments: &mut [Floats],
        sums: &mut [Floats],
        common: &mut [Floats],
    ) {
        if is_zero(sums) {
            return;
        }
        let (stride, buckets) = (self.stride, rows.len() / self.stride);
        common.fill(Floats::ZERO);
        let (moments, common_moments) = moments.split_at_mut(2 * rows.len());
        if buckets > 1 {
            for sum in sums.chunks_exact(stride) {
                update(common, sum, |common, sum| *common += sum);
            }
            self.find_moves(common, common_moments);
            let pull = self.decay * (BUCKET_DECAY - 1.0);
            for row in rows.chunks_exact(stride) {
                update(common, row, |common, weight| *common += weight * (pull / buckets as f32));
            }
        }
        let kept = 1.0 - self.decay * if buckets > 1 { BUCKET_DECAY } else { 1.0 };
        let own = sums.chunks_exact_mut(stride).zip(moments.chunks_exact_mut(2 * stride));
        for (row, (moves, moments)) in rows.chunks_exact_mut(stride).zip(own) {
            if !is_zero(moves) {
                self.find_moves(moves, moments);
            }
            update(moves, common, |own, common| *own += common);
            update(row, moves, |weight, step| {
                *weight = (*weight * kept + step).within(-self.limit, self.limit);
            });
        }
    }

    /// Replaces a row's gradient by how far each weight is to move.
    #[inline(always)]
    fn find_moves(&self, row: &mut [Floats], moments: &mut [Floats]) {
        let (means, squares) = moments.split_at_mut(row.len());
        each(
            row.len(),
            #[inline(always)]
            |cell| {
                let (cell, mean, square) = (&mut row[cell], &mut means[cell], &mut squares[cell]);
                // The trace of a slope keeps unused weights clear of denormal numbers, which are slow.
                let slope = cell.map(|sum| sum * self.per_sample + 1e-15);
                *mean = *mean * MOMENTUM + slope * (1.0 - MOMENTUM);
                *square = *square * SMOOTHING + slope * slope * (1.0 - SMOOTHING);
                *cell = mean
                    .zip(*square, |mean, square| -self.rate * mean / (square.sqrt() + FAINT_SLOPE));
            },
        );
    }
}

#[inline(always)]
fn is_zero(cells: &[Floats]) -> bool {
    cells.iter().all(|&cell| bytemuck::cast::<_, [u32; LANES]>(cell) == [0; LANES])
}
