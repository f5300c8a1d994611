//! The output layers for any processor.

use super::{ACTIVE_ONE, Lanes, Run, Weights};

#[inline]
pub fn weighted_squares(values: &[Run], weights: &[Weights]) -> i32 {
    let mut sum = 0i32;
    for (values, weights) in values.iter().zip(weights) {
        for (&value, &weight) in values.0.iter().zip(weights) {
            let clipped = value.clamp(0, ACTIVE_ONE);
            sum = sum
                .wrapping_add(i32::from(clipped.wrapping_mul(weight.into())) * i32::from(clipped));
        }
    }
    sum
}

#[cfg_attr(target_feature = "neon", expect(dead_code, reason = "that target has its own"))]
#[inline]
pub fn add_dots(mut sums: Lanes, bytes: &[u8; 64], weights: &[i8; 64]) -> Lanes {
    for (at, (&byte, &weight)) in bytes.iter().zip(weights).enumerate() {
        sums[at / 4] = sums[at / 4].wrapping_add(i32::from(byte) * i32::from(weight));
    }
    sums
}
