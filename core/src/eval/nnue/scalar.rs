//! The output layer for any processor.

use super::{ACTIVE_ONE, Run, Weights};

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
