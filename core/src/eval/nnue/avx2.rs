//! The output layer and the dot product with AVX2.

use core::arch::x86_64::{
    __m128i, __m256i, _mm256_add_epi32, _mm256_cvtepi8_epi16, _mm256_madd_epi16, _mm256_max_epi16,
    _mm256_min_epi16, _mm256_mullo_epi16, _mm256_set1_epi16, _mm256_setzero_si256,
};

use bytemuck::{cast, cast_slice};

use super::{ACTIVE_ONE, Run, Simd, Weights};
use crate::backend::{Avx2, Pext};

#[inline]
#[target_feature(enable = "avx2")]
fn weighted_squares(values: &[Run], weights: &[Weights]) -> i32 {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVE_ONE));
    let mut sums = zero;
    let weights = weights.as_flattened().as_chunks::<16>().0;
    for (&value, &weight) in cast_slice::<_, __m256i>(values).iter().zip(weights) {
        let weight = _mm256_cvtepi8_epi16(cast(weight));
        let clipped = _mm256_min_epi16(_mm256_max_epi16(value, zero), one);
        let squares = _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped);
        sums = _mm256_add_epi32(sums, squares);
    }
    cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
}

#[inline]
#[target_feature(enable = "avx2")]
fn dot(values: &[i16; 32], weights: &Weights) -> i32 {
    let (values, weights): ([__m256i; 2], [__m128i; 2]) = (cast(*values), cast(*weights));
    let half = |half: usize| _mm256_madd_epi16(values[half], _mm256_cvtepi8_epi16(weights[half]));
    cast::<_, [i32; 8]>(_mm256_add_epi32(half(0), half(1))).into_iter().sum()
}

macro_rules! simd_by_avx2 {
    ($($token:ty),*) => {$(
        impl Simd for $token {
            #[inline(always)]
            fn weighted_squares(self, values: &[Run], weights: &[Weights]) -> i32 {
                // SAFETY: the token proves that the processor has AVX2.
                unsafe { weighted_squares(values, weights) }
            }

            #[inline(always)]
            fn dot(self, values: &[i16; 32], weights: &Weights) -> i32 {
                // SAFETY: as above.
                unsafe { dot(values, weights) }
            }
        }
    )*};
}

simd_by_avx2!(Avx2, Pext);
