//! Pairwise products, and the head of two small layers that they feed.
//!
//! Each run of an accumulator is clipped and multiplied by the next, which halves what the layers
//! must read. A block is 32 such products of the side to move and then 32 of its opponent. They
//! reach the output both through the head and directly, so a network without a head can be given
//! one and lose nothing.

use bytemuck::{Pod, Zeroable};

use super::{ACTIVE_ONE, Lanes, Run, Simd, Weights};

/// The neurons of the head's first layer.
pub const FIRST_LAYER: usize = 16;
/// The neurons of its second layer.
pub const SECOND_LAYER: usize = 32;

/// A product is divided by this, to fit a signed byte.
pub(super) const PRODUCT_DIVISOR: u16 = 128;
/// The 1.0 of a product.
#[cfg(feature = "unstable")]
pub const PRODUCT_ONE: f32 = (ACTIVE_ONE * ACTIVE_ONE) as f32 / PRODUCT_DIVISOR as f32;
/// The 1.0 of the first layer's sums and biases.
pub const FIRST_ONE: i32 = 1 << 14;
/// The 1.0 of both layers' values, which are clipped there, and of the later weights.
pub const HIDDEN_ONE: i32 = 1 << 10;
/// The 1.0 of the output.
pub const SUM_ONE: i32 = 1 << 13;

/// All of the head but the first layer's weights, whose number depends on the width.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// For each output bucket.
    pub first_biases: [[i32; FIRST_LAYER]; 16],
    /// From each neuron of the first layer.
    pub second: [[i32; SECOND_LAYER]; FIRST_LAYER],
    /// With 1.0 at `HIDDEN_ONE²`.
    pub second_biases: [i32; SECOND_LAYER],
    /// For each output bucket, the weights from the second layer to the output.
    pub last: [[i32; SECOND_LAYER]; 16],
}

/// The first layer's weights for one block: for each four products, those four of every neuron.
type BlockWeights = [[i8; 4 * FIRST_LAYER]; 16];

pub type SecondSums = [i32; SECOND_LAYER];

/// What the blocks have added up to so far.
pub struct Sums<'a> {
    head: &'a Head,
    bucket: usize,
    pub(super) direct_weights: &'a [[i8; 64]],
    pub(super) first_weights: &'a [BlockWeights],
    pub(super) direct: Lanes,
    /// In four parts, so that no addition waits for the one before.
    pub(super) first: [Lanes; 4],
}

impl<'a> Sums<'a> {
    /// `layers` begins with a [`Head`], and goes on with the first layer's weights.
    #[inline(always)]
    pub fn new(direct: &'a [Weights], layers: &'a [Weights], bucket: usize) -> Self {
        let (head, first) = layers.as_flattened().split_at(size_of::<Head>());
        let head: &Head = bytemuck::from_bytes(bytemuck::must_cast_slice(head));
        Self {
            head,
            bucket,
            direct_weights: direct.as_flattened().as_chunks().0,
            first_weights: first.as_chunks().0.as_chunks().0,
            direct: [0; 16],
            first: [head.first_biases[bucket % 16], [0; 16], [0; 16], [0; 16]],
        }
    }

    /// Adds the blocks of some runs of both accumulators, which begin at `first_run`.
    #[inline(always)]
    pub fn add(&mut self, cpu: impl Simd, ours: &[Run], theirs: &[Run], first_run: usize) {
        let pairs = ours.as_chunks().0.iter().zip(theirs.as_chunks().0);
        let weights = self.direct_weights.iter().zip(self.first_weights).skip(first_run / 2);
        for ((ours, theirs), (direct, first)) in pairs.zip(weights) {
            let block: [u8; 64] = bytemuck::must_cast([products(ours), products(theirs)]);
            self.direct = cpu.add_dots(self.direct, &block, direct);
            let fours: [u32; 16] = bytemuck::must_cast(block);
            for (fours, weights) in fours.as_chunks::<4>().0.iter().zip(first.as_chunks::<4>().0) {
                for part in 0..4 {
                    let repeated = bytemuck::must_cast([fours[part]; 16]);
                    self.first[part] = cpu.add_dots(self.first[part], &repeated, &weights[part]);
                }
            }
        }
    }

    /// The output before its bias. It wraps only in a file that no trainer wrote.
    #[inline(always)]
    pub fn output(&self, cpu: impl Simd) -> i32 {
        let mut first = [0; FIRST_LAYER];
        for (neuron, value) in first.iter_mut().enumerate() {
            let sum = self.first.iter().fold(0, |sum: i32, part| sum.wrapping_add(part[neuron]));
            *value = clipped(sum, FIRST_ONE);
        }
        let second = cpu.second_layer(self.head, first);
        let mut output = 0i32;
        for (sum, weight) in second.into_iter().zip(&self.head.last[self.bucket % 16]) {
            output = output.wrapping_add(weight.wrapping_mul(clipped(sum, HIDDEN_ONE.pow(2))));
        }
        self.direct.into_iter().fold(output / (HIDDEN_ONE.pow(2) / SUM_ONE), i32::wrapping_add)
    }
}

#[inline(always)]
fn products([left, right]: &[Run; 2]) -> [u8; 32] {
    let mut products = [0; 32];
    for ((product, &left), &right) in products.iter_mut().zip(&left.0).zip(&right.0) {
        let exact = left.clamp(0, ACTIVE_ONE) as u16 * right.clamp(0, ACTIVE_ONE) as u16;
        *product = ((exact + PRODUCT_DIVISOR / 2) / PRODUCT_DIVISOR) as u8;
    }
    products
}

/// Clipped ReLU of a `sum` whose 1.0 is `one`.
#[inline(always)]
fn clipped(sum: i32, one: i32) -> i32 {
    sum.clamp(0, one) >> (one / HIDDEN_ONE).ilog2()
}
