//! The attacks of all of a side's officers at once, with a direction to each lane of AVX2.

use core::arch::x86_64::{
    __m256i, _mm256_add_epi64, _mm256_and_si256, _mm256_or_si256, _mm256_sllv_epi64,
    _mm256_srlv_epi64,
};

use bytemuck::cast;

use crate::board::{Bitboard, File};

/// North, north-east, north-west and east; or down the board, their opposites.
const STEPS: [u64; 4] = [8, 9, 7, 1];
const LEAPS: [u64; 4] = [17, 15, 10, 6];
/// Where a move can land without having wrapped round the board, by the files that it goes east or west.
const EAST: [u64; 3] = [!0, !File::A.squares().0, !File::A.squares().0 & !File::B.squares().0];
const WEST: [u64; 3] = [!0, !File::H.squares().0, !File::H.squares().0 & !File::G.squares().0];

#[inline]
#[target_feature(enable = "avx2")]
pub fn attacks([knights, diagonal, straight]: [Bitboard; 3], occupied: Bitboard) -> Bitboard {
    let sliders = [straight.0, diagonal.0, diagonal.0, straight.0];
    let men = [cast([knights.0; 4]), cast(sliders), cast([!occupied.0; 4])];
    let up = half(men, [EAST, WEST], |set, by| _mm256_sllv_epi64(set, by));
    let down = half(men, [WEST, EAST], |set, by| _mm256_srlv_epi64(set, by));
    let [a, b, c, d]: [u64; 4] = cast(_mm256_or_si256(up, down));
    Bitboard(a | b | c | d)
}

/// The attacks in the directions that `shift` goes in. The sliders' are a Kogge-Stone fill.
#[inline]
#[target_feature(enable = "avx2")]
fn half(
    [knights, mut reached, empty]: [__m256i; 3],
    [right, left]: [[u64; 3]; 2],
    shift: impl Fn(__m256i, __m256i) -> __m256i,
) -> __m256i {
    let (and, or) = (|a, b| _mm256_and_si256(a, b), |a, b| _mm256_or_si256(a, b));
    let landings = cast([right[0], right[1], left[1], right[1]]);
    let (mut open, mut steps) = (and(empty, landings), cast(STEPS));
    for _ in 0..3 {
        reached = or(reached, and(open, shift(reached, steps)));
        open = and(open, shift(open, steps));
        steps = _mm256_add_epi64(steps, steps);
    }
    let leaps = and(shift(knights, cast(LEAPS)), cast([right[1], left[1], right[2], left[2]]));
    or(leaps, and(shift(reached, cast(STEPS)), landings))
}
