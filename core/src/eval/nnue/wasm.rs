//! The output layers with WebAssembly's SIMD128.

use core::arch::wasm32::{
    i16x8_extend_low_i8x16, i16x8_max, i16x8_min, i16x8_mul, i16x8_shl, i16x8_shr, i16x8_splat,
    i32x4_add, i32x4_dot_i16x8, v128,
};

use bytemuck::{cast, cast_slice};

use super::{ACTIVE_ONE, Lanes, Run, Weights};

#[inline]
pub fn weighted_squares(values: &[Run], weights: &[Weights]) -> i32 {
    let (zero, one) = (i16x8_splat(0), i16x8_splat(ACTIVE_ONE));
    let mut sums = zero;
    let weights = weights.as_flattened().as_chunks::<8>().0;
    for (&value, &weight) in cast_slice::<_, v128>(values).iter().zip(weights) {
        let weight = i16x8_extend_low_i8x16(cast([weight; 2]));
        let clipped = i16x8_min(i16x8_max(value, zero), one);
        sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, weight), clipped));
    }
    cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
}

#[inline]
pub fn add_dots(sums: Lanes, bytes: &[u8; 64], weights: &[i8; 64]) -> Lanes {
    let mut sums: [v128; 4] = cast(sums);
    let (bytes, weights): ([v128; 4], [v128; 4]) = (cast(*bytes), cast(*weights));
    // There is no dot product of bytes, so the even and the odd ones are widened where they lie.
    let (even, odd) = (|both| i16x8_shr(i16x8_shl(both, 8), 8), |both| i16x8_shr(both, 8));
    for ((sum, bytes), weights) in sums.iter_mut().zip(bytes).zip(weights) {
        *sum = i32x4_add(*sum, i32x4_dot_i16x8(even(bytes), even(weights)));
        *sum = i32x4_add(*sum, i32x4_dot_i16x8(odd(bytes), odd(weights)));
    }
    cast(sums)
}
