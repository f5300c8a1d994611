//! The network in floating point: its forward pass and its gradient.

use bytemuck::{cast_slice, cast_slice_mut};
use inlay_core::unstable::{FEATURES, MOTIF_WIDTH, MOTIFS, output_bucket};
use pulp::{Arch, Simd, WithSimd};

use super::samples::{Inputs, Sample};

/// A width is a multiple of this, which makes whole vectors on any processor.
const LANES: usize = 32;
pub const MAX_WIDTH: usize = 1024;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Run([f32; LANES]);

type MotifRow = [f32; MOTIF_WIDTH];

const ZEROS: Run = Run([0.0; LANES]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub king_buckets: [u8; 32],
    pub output_buckets: usize,
    pub motifs: bool,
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

    /// The first neurons, which motifs reach too.
    pub fn motif_width(&self) -> usize {
        if self.motifs { MOTIF_WIDTH } else { 0 }
    }

    /// Where the motifs' narrower rows begin, after all the others.
    pub fn motifs_start(&self) -> usize {
        (self.output_bias_row() + 1) * self.width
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
        Self {
            shape,
            runs: vec![ZEROS; (shape.motifs_start() + MOTIFS * shape.motif_width()) / LANES],
        }
    }

    pub fn all(&self) -> &[f32] {
        cast_slice(&self.runs)
    }

    pub fn all_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.runs)
    }

    pub fn motifs(&self) -> &[f32] {
        &self.all()[self.shape.motifs_start()..]
    }

    pub fn motifs_mut(&mut self) -> &mut [f32] {
        let start = self.shape.motifs_start();
        &mut self.all_mut()[start..]
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.all()[row * self.shape.width..][..self.shape.width]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let width = self.shape.width;
        &mut self.all_mut()[row * width..][..width]
    }

    /// Takes each weight that `share` of the way to its like in `other`.
    pub fn move_towards(&mut self, other: &Self, share: f32) {
        for (weight, other) in self.all_mut().iter_mut().zip(other.all()) {
            *weight += share * (other - *weight);
        }
    }
}

/// What the network is taught to give: a blend of the score and the result, as an expected result.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// One sample's way through the network, in the vectors of `S`. `TILE` of them are worked on at
/// once: as many as stay in registers.
struct Pass<'a, S: Simd, const TILE: usize> {
    simd: S,
    shape: Shape,
    weights: &'a [[S::f32s; TILE]],
    output_biases: &'a [f32],
    motif_weights: &'a [MotifRow],
    /// The tiles in a row, and the row of the biases.
    tiles: usize,
    bias_row: usize,

    features: Inputs,
    motifs: Inputs,
    bucket: usize,
    /// The accumulators of the side to move and of its opponent, clipped.
    active: Vec<[S::f32s; TILE]>,
}

impl<'a, S: Simd, const TILE: usize> Pass<'a, S, TILE> {
    #[inline(always)]
    fn new(simd: S, weights: &'a Weights) -> Self {
        let shape = weights.shape;
        let tiles = shape.width / (TILE * S::F32_LANES);
        Self {
            simd,
            shape,
            weights: cast_slice(weights.all()).as_chunks().0,
            output_biases: weights.row(shape.output_bias_row()),
            motif_weights: weights.motifs().as_chunks().0,
            tiles,
            bias_row: shape.bias_row(),
            features: Inputs::new(),
            motifs: Inputs::new(),
            bucket: 0,
            active: vec![[simd.splat_f32s(0.0); TILE]; 2 * tiles],
        }
    }

    /// The output before the sigmoid.
    #[inline(always)]
    fn forward(&mut self, sample: &Sample) -> f32 {
        let (simd, tiles) = (self.simd, self.tiles);
        let (zero, one) = (simd.splat_f32s(0.0), simd.splat_f32s(1.0));
        sample.features(&self.shape.king_buckets, &mut self.features);
        if self.shape.motifs {
            sample.motifs(&mut self.motifs);
        }
        self.bucket = output_bucket(self.features.len() as u32, self.shape.output_buckets);
        let mut output = zero;
        for side in 0..2 {
            let active = &mut self.active[side * tiles..][..tiles];
            active.copy_from_slice(&self.weights[self.bias_row * tiles..][..tiles]);
            if let Some(first) = cast_slice_mut(active.as_flattened_mut()).first_chunk_mut() {
                let mut sums = *first;
                for motif in &self.motifs {
                    add_motif(&mut sums, &self.motif_weights[motif[side]]);
                }
                *first = sums;
            }
            for tile in 0..tiles {
                let mut sums = self.active[side * tiles + tile];
                for feature in &self.features {
                    add(simd, &mut sums, &self.weights[feature[side] * tiles + tile]);
                }
                let outputs = &self.weights[self.output_row(side) * tiles + tile];
                for (sum, &weight) in sums.iter_mut().zip(outputs) {
                    *sum = simd.min_f32s(simd.max_f32s(*sum, zero), one);
                    output = simd.mul_add_e_f32s(simd.mul_f32s(*sum, *sum), weight, output);
                }
                self.active[side * tiles + tile] = sums;
            }
        }
        simd.reduce_sum_f32s(output) + self.output_biases[self.bucket]
    }

    /// Adds the gradient of the last sample, for which the loss has `slope` at the output.
    #[inline(always)]
    fn backward(&mut self, slope: f32, gradient: &mut [f32]) {
        let (simd, tiles) = (self.simd, self.tiles);
        let (gradient, of_motifs) = gradient.split_at_mut(self.shape.motifs_start());
        let of_motifs: &mut [MotifRow] = of_motifs.as_chunks_mut().0;
        gradient[gradient.len() - self.shape.width + self.bucket] += slope;
        let gradient: &mut [[S::f32s; TILE]] = cast_slice_mut(gradient).as_chunks_mut().0;
        let (zero, one, slope) =
            (simd.splat_f32s(0.0), simd.splat_f32s(1.0), simd.splat_f32s(slope));
        for side in 0..2 {
            for tile in 0..tiles {
                let outputs = self.output_row(side) * tiles + tile;
                let mut slopes = self.active[side * tiles + tile];
                for (place, value) in slopes.iter_mut().enumerate() {
                    let (scaled, of_output) =
                        (simd.mul_f32s(slope, *value), &mut gradient[outputs][place]);
                    *of_output = simd.mul_add_e_f32s(scaled, *value, *of_output);
                    let unclipped =
                        simd.mul_f32s(simd.add_f32s(scaled, scaled), self.weights[outputs][place]);
                    *value = simd.select_f32s(simd.less_than_f32s(*value, one), unclipped, zero);
                }
                add(simd, &mut gradient[self.bias_row * tiles + tile], &slopes);
                for feature in &self.features {
                    add(simd, &mut gradient[feature[side] * tiles + tile], &slopes);
                }
                self.active[side * tiles + tile] = slopes;
            }
            if let Some(&slopes) =
                cast_slice(self.active[side * tiles..].as_flattened()).first_chunk()
            {
                for motif in &self.motifs {
                    add_motif(&mut of_motifs[motif[side]], &slopes);
                }
            }
        }
    }

    #[inline(always)]
    fn output_row(&self, side: usize) -> usize {
        self.bias_row + 1 + 2 * self.bucket + side
    }
}

#[inline(always)]
fn add<S: Simd, const TILE: usize>(simd: S, sums: &mut [S::f32s; TILE], row: &[S::f32s; TILE]) {
    for place in 0..TILE {
        sums[place] = simd.add_f32s(sums[place], row[place]);
    }
}

#[inline(always)]
fn add_motif(sums: &mut MotifRow, row: &MotifRow) {
    for lane in 0..MOTIF_WIDTH {
        sums[lane] += row[lane];
    }
}

/// The sum of the squared errors on `samples`. Its gradient is added to `gradient`, if given.
pub fn loss(
    weights: &Weights,
    samples: &[Sample],
    target: Target,
    gradient: Option<&mut Weights>,
) -> f64 {
    Arch::new().dispatch(Loss { weights, samples, target, gradient })
}

struct Loss<'a> {
    weights: &'a Weights,
    samples: &'a [Sample],
    target: Target,
    gradient: Option<&'a mut Weights>,
}

impl WithSimd for Loss<'_> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f64 {
        match self.weights.shape.width / S::F32_LANES % 8 {
            0 => self.sum::<S, 8>(simd),
            4 => self.sum::<S, 4>(simd),
            _ => self.sum::<S, 2>(simd),
        }
    }
}

impl Loss<'_> {
    #[inline(always)]
    fn sum<S: Simd, const TILE: usize>(mut self, simd: S) -> f64 {
        let mut pass = Pass::<S, TILE>::new(simd, self.weights);
        let mut sum = 0.0;
        for sample in self.samples {
            let expected = sigmoid(pass.forward(sample));
            let error = expected - self.target.of(sample);
            sum += f64::from(error * error);
            if let Some(gradient) = &mut self.gradient {
                pass.backward(2.0 * error * expected * (1.0 - expected), gradient.all_mut());
            }
        }
        sum
    }
}

/// The network's output for `sample`, before the sigmoid.
#[cfg(test)]
pub fn output(weights: &Weights, sample: &Sample) -> f32 {
    Pass::<_, 2>::new(pulp::Scalar, weights).forward(sample)
}
