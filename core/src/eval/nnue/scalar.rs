//! The arithmetic for any processor.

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

/// `after = before + added - removed`, for one run. Without vectors, each neuron is best finished
/// while it is in a register; four to a round, since firmware's compiler unrolls no loop.
#[cfg(all(target_os = "none", not(arm_dsp)))]
#[inline(always)]
pub fn combine<const A: usize, const R: usize>(
    after: &mut Run,
    before: &Run,
    added: [&Weights; A],
    removed: [&Weights; R],
) {
    for round in 0..8 {
        macro_rules! finish {
            ($($offset:literal)*) => {$(
                let lane = 4 * round + $offset;
                let mut sum = before.0[lane];
                for row in 0..A {
                    sum = sum.wrapping_add(added[row][lane].into());
                }
                for row in 0..R {
                    sum = sum.wrapping_sub(removed[row][lane].into());
                }
                after.0[lane] = sum;
            )*};
        }
        finish!(0 1 2 3);
    }
}
