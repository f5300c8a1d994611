//! The output layers and the dot product with WebAssembly's SIMD128.

use core::arch::wasm32::{
    i16x8_extend_low_i8x16, i16x8_max, i16x8_min, i16x8_mul, i16x8_q15mulr_sat, i16x8_shl,
    i16x8_splat, i32x4_add, i32x4_bitmask, i32x4_dot_i16x8, i32x4_gt, i32x4_mul, i32x4_shuffle,
    i32x4_splat, u8x16_narrow_i16x8, u64x2, u64x2_splat, v128,
};

use bytemuck::{cast, must_cast_mut, must_cast_ref};

use super::head::{FIRST_LAYER, Head, PRODUCT_DIVISOR, SECOND_LAYER, SecondSums, Sums};
pub use super::scalar::add_dots;
use super::{ACTIVE_ONE, Run, Simd, Weights};
use crate::backend::Magic;

/// Eight weights, widened as they are loaded.
#[inline(always)]
fn widened(weights: &[i8; 8]) -> v128 {
    i16x8_extend_low_i8x16(u64x2(cast(*weights), 0))
}

#[inline(always)]
fn clipped(values: v128) -> v128 {
    i16x8_min(i16x8_max(values, i16x8_splat(0)), i16x8_splat(ACTIVE_ONE))
}

#[inline(always)]
fn total(sums: v128) -> i32 {
    cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
}

#[inline]
pub fn weighted_squares(values: &[Run], weights: &[Weights]) -> i32 {
    let mut sums = i32x4_splat(0);
    for (run, weights) in values.iter().zip(weights) {
        for (&values, weights) in
            must_cast_ref::<_, [v128; 4]>(run).iter().zip(weights.as_chunks().0)
        {
            let values = clipped(values);
            sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(values, widened(weights)), values));
        }
    }
    total(sums)
}

/// The blocks whose fours of products have a bit each in a `u64`.
const BATCH: usize = 4;

impl Simd for Magic {
    const LISTS_MOTIFS: bool = true;

    /// With no dot product of bytes the first layer is dear, so this passes over each four zeros.
    #[inline(always)]
    fn add_blocks(self, sums: &mut Sums, [ours, theirs]: [&[Run]; 2], first_run: usize) {
        let sides = ours.as_chunks().0.iter().zip(theirs.as_chunks().0);
        let mut blocks = sides.zip(&sums.direct_weights[first_run / 2..]);
        let mut direct = i32x4_splat(0);
        let mut batch = [[i16x8_splat(0); 8]; BATCH];
        for weights in sums.first_weights[first_run / 2..][..ours.len() / 2].chunks(BATCH) {
            let mut active = 0;
            for (index, (block, ((ours, theirs), weights))) in
                batch.iter_mut().zip(&mut blocks).enumerate()
            {
                let (bits, weighted) = fill(block, [ours, theirs], weights);
                active |= u64::from(bits) << (16 * index);
                direct = i32x4_add(direct, weighted);
            }
            let halves: &mut [[[i32; 4]; 2]; 2] = must_cast_mut(&mut sums.first[0]);
            for (half, neurons) in halves.iter_mut().enumerate() {
                add_active(neurons, half, must_cast_ref(&batch), active, weights.as_flattened());
            }
        }
        sums.direct[0] = sums.direct[0].wrapping_add(total(direct));
    }

    #[inline(always)]
    fn second_layer(self, head: &Head, first: [i32; FIRST_LAYER]) -> SecondSums {
        let mut sums: [v128; SECOND_LAYER / 4] = cast(head.second_biases);
        for (value, weights) in first.into_iter().zip(&head.second) {
            for (sums, &weights) in sums.iter_mut().zip(weights.as_chunks::<4>().0) {
                *sums = i32x4_add(*sums, i32x4_mul(cast(weights), i32x4_splat(value)));
            }
        }
        cast(sums)
    }

    #[inline(always)]
    fn dot(self, values: &[i16; 16], weights: &[i8; 16]) -> i32 {
        let (values, weights): ([v128; 2], &[[i8; 8]; 2]) = (cast(*values), must_cast_ref(weights));
        let half = |half: usize| i32x4_dot_i16x8(values[half], widened(&weights[half]));
        total(i32x4_add(half(0), half(1)))
    }
}

/// Adds the `active` ones of some `fours` of products to one `half` of the first layer's neurons.
/// All of them at once wouldn't fit the registers.
#[inline(always)]
fn add_active(
    neurons: &mut [[i32; 4]; 2],
    half: usize,
    fours: &[u64; 16 * BATCH],
    mut active: u64,
    weights: &[[i8; 4 * FIRST_LAYER]],
) {
    // Each has two neurons, in two lanes each.
    let mut pairs = [i32x4_splat(0); 4];
    while active != 0 {
        let four = active.trailing_zeros() as usize;
        active &= active - 1;
        let products = u64x2_splat(fours[four]);
        for (sums, weights) in pairs.iter_mut().zip(&weights[four].as_chunks().0[4 * half..]) {
            *sums = i32x4_add(*sums, i32x4_dot_i16x8(products, widened(weights)));
        }
    }
    for (neurons, &[low, high]) in neurons.iter_mut().zip(pairs.as_chunks().0) {
        let (even, odd) =
            (i32x4_shuffle::<0, 2, 4, 6>(low, high), i32x4_shuffle::<1, 3, 5, 7>(low, high));
        *neurons = cast(i32x4_add(cast(*neurons), i32x4_add(even, odd)));
    }
}

/// Writes a block's products. It gives a bit for each four that aren't all zero, and their sums
/// by the `direct` weights.
#[inline(always)]
fn fill(block: &mut [v128; 8], sides: [&[Run; 2]; 2], direct: &[i8; 64]) -> (u16, v128) {
    // The multiplication rounds, and drops fifteen bits.
    const SHIFT: u32 = 15 - PRODUCT_DIVISOR.ilog2();
    let (mut bits, mut sums) = (0, i32x4_splat(0));
    for quarter in 0..4 {
        let [left, right]: &[[v128; 4]; 2] = must_cast_ref(sides[quarter / 2]);
        for at in [2 * quarter, 2 * quarter + 1] {
            let scaled = i16x8_shl(clipped(right[at % 4]), SHIFT);
            block[at] = i16x8_q15mulr_sat(clipped(left[at % 4]), scaled);
            sums = i32x4_add(sums, i32x4_dot_i16x8(block[at], widened(&direct.as_chunks().0[at])));
        }
        let bytes = u8x16_narrow_i16x8(block[2 * quarter], block[2 * quarter + 1]);
        bits |= u16::from(i32x4_bitmask(i32x4_gt(bytes, i32x4_splat(0)))) << (4 * quarter);
    }
    (bits, sums)
}
