//! The output layer with AVX2.

use core::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16,
    _mm256_mullo_epi16, _mm256_set1_epi16, _mm256_setzero_si256,
};

use bytemuck::{cast, cast_slice};

use super::{ACTIVE_ONE, Run, Simd};
use crate::backend::{Avx2, Pext};

#[inline]
#[target_feature(enable = "avx2")]
fn weighted_squares(values: &[Run], weights: &[Run]) -> i32 {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVE_ONE));
    let mut sums = zero;
    for (&value, &weight) in cast_slice::<_, __m256i>(values).iter().zip(cast_slice(weights)) {
        let clipped = _mm256_min_epi16(_mm256_max_epi16(value, zero), one);
        let squares = _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped);
        sums = _mm256_add_epi32(sums, squares);
    }
    cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
}

impl Simd for Avx2 {
    #[inline(always)]
    fn weighted_squares(self, values: &[Run], weights: &[Run]) -> i32 {
        // SAFETY: the token proves that the processor has AVX2.
        unsafe { weighted_squares(values, weights) }
    }
}

impl Simd for Pext {
    #[inline(always)]
    fn weighted_squares(self, values: &[Run], weights: &[Run]) -> i32 {
        // SAFETY: the token proves that the processor has AVX2.
        unsafe { weighted_squares(values, weights) }
    }
}
