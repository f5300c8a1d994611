//! The output layer and the dot product with WebAssembly's SIMD128.

use core::arch::wasm32::{
    i16x8_extend_low_i8x16, i16x8_max, i16x8_min, i16x8_mul, i16x8_splat, i32x4_add,
    i32x4_dot_i16x8, i32x4_splat, u64x2, v128,
};

use bytemuck::{cast, must_cast_ref};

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

impl Simd for Magic {
    const LISTS_MOTIFS: bool = true;

    #[inline(always)]
    fn dot(self, values: &[i16; 32], weights: &Weights) -> i32 {
        let (values, weights): ([v128; 4], &[[i8; 8]; 4]) = (cast(*values), must_cast_ref(weights));
        let part = |part: usize| i32x4_dot_i16x8(values[part], widened(&weights[part]));
        total(i32x4_add(i32x4_add(part(0), part(1)), i32x4_add(part(2), part(3))))
    }
}
