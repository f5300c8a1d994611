//! The output layer and the dot product with AVX-512.

use core::arch::x86_64::{
    __m512i, _mm512_add_epi32, _mm512_cvtepi8_epi16, _mm512_madd_epi16, _mm512_max_epi16,
    _mm512_min_epi16, _mm512_mullo_epi16, _mm512_reduce_add_epi32, _mm512_set1_epi16,
    _mm512_setzero_si512,
};

use bytemuck::{cast, cast_slice};

use super::{ACTIVE_ONE, Run, Simd, Weights};
use crate::backend::Avx512;

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn weighted_squares(values: &[Run], weights: &[Weights]) -> i32 {
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(ACTIVE_ONE));
    let mut sums = zero;
    for (&value, &weight) in cast_slice::<_, __m512i>(values).iter().zip(weights) {
        let weight = _mm512_cvtepi8_epi16(cast(weight));
        let clipped = _mm512_min_epi16(_mm512_max_epi16(value, zero), one);
        let squares = _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped);
        sums = _mm512_add_epi32(sums, squares);
    }
    _mm512_reduce_add_epi32(sums)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn dot(values: &[i16; 32], weights: &Weights) -> i32 {
    _mm512_reduce_add_epi32(_mm512_madd_epi16(cast(*values), _mm512_cvtepi8_epi16(cast(*weights))))
}

impl Simd for Avx512 {
    #[inline(always)]
    fn weighted_squares(self, values: &[Run], weights: &[Weights]) -> i32 {
        // SAFETY: the token proves that the processor has AVX-512 F and BW.
        unsafe { weighted_squares(values, weights) }
    }

    #[inline(always)]
    fn dot(self, values: &[i16; 32], weights: &Weights) -> i32 {
        // SAFETY: as above.
        unsafe { dot(values, weights) }
    }
}
