//! The output layer with NEON.

use core::arch::aarch64::{
    int16x8_t, vaddq_s32, vaddvq_s32, vdupq_n_s16, vdupq_n_s32, vget_low_s16, vmaxq_s16, vminq_s16,
    vmlal_high_s16, vmlal_s16, vmovl_s8, vmulq_s16,
};

use bytemuck::{cast, cast_slice};

use super::{ACTIVE_ONE, Run, Weights};

#[inline]
pub fn weighted_squares(values: &[Run], weights: &[Weights]) -> i32 {
    // SAFETY: this file is compiled only for targets that have NEON.
    unsafe {
        let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(ACTIVE_ONE));
        let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
        let weights = weights.as_flattened().as_chunks::<8>().0;
        for (&value, &weight) in cast_slice::<_, int16x8_t>(values).iter().zip(weights) {
            let clipped = vminq_s16(vmaxq_s16(value, zero), one);
            let weighted = vmulq_s16(clipped, vmovl_s8(cast(weight)));
            low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
            high = vmlal_high_s16(high, weighted, clipped);
        }
        vaddvq_s32(vaddq_s32(low, high))
    }
}
