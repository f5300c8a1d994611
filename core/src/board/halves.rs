//! Bitboard arithmetic for microcontrollers, on the two 32-bit halves of a set.
//!
//! There a 64-bit shift is a call into a library, and most have no instruction to count or find
//! bits. A 32-bit multiplication takes one cycle on nearly all.

use super::attacks::{RANK_ATTACKS, antidiagonal, diagonal};
use super::{Bitboard, Square};

/// Whether this target is such a processor.
pub const IN_USE: bool = cfg!(target_os = "none");

const A_FILE: u32 = 0x0101_0101;

#[inline(always)]
const fn split(set: Bitboard) -> (u32, u32) {
    (set.0 as u32, (set.0 >> 32) as u32)
}

#[inline(always)]
const fn join(low: u32, high: u32) -> Bitboard {
    Bitboard((high as u64) << 32 | low as u64)
}

/// Sideways addition, of both halves together once the sums have room.
#[inline(always)]
pub const fn count(set: Bitboard) -> u32 {
    #[inline(always)]
    const fn by_nibble(half: u32) -> u32 {
        let pairs = half - (half >> 1 & 0x5555_5555);
        (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333)
    }
    let (low, high) = split(set);
    let nibbles = by_nibble(low) + by_nibble(high);
    ((nibbles & 0x0f0f_0f0f) + (nibbles >> 4 & 0x0f0f_0f0f)).wrapping_mul(A_FILE) >> 24
}

/// The index of the lowest bit of a half that has one, by a de Bruijn sequence.
#[inline(always)]
const fn lowest_bit(half: u32) -> usize {
    const SEQUENCE: u32 = 0x077c_b531;
    static INDICES: [u8; 32] = {
        let (mut indices, mut index) = ([0; 32], 0);
        while index < 32 {
            indices[(SEQUENCE << index >> 27) as usize] = index;
            index += 1;
        }
        indices
    };
    if cfg!(arm_dsp) {
        return half.trailing_zeros() as usize;
    }
    INDICES[((half & half.wrapping_neg()).wrapping_mul(SEQUENCE) >> 27) as usize] as usize
}

/// The lowest square of a set that has one.
#[inline(always)]
pub const fn lowest(set: Bitboard) -> Square {
    let (low, high) = split(set);
    Square::at(if low == 0 { 32 + lowest_bit(high) } else { lowest_bit(low) } & 63)
}

/// Takes the lowest square out of `set`.
#[inline(always)]
pub fn pop(set: &mut Bitboard) -> Option<Square> {
    let (low, high) = split(*set);
    let index = if low != 0 {
        *set = join(low & (low - 1), high);
        lowest_bit(low)
    } else if high != 0 {
        *set = join(0, high & (high - 1));
        32 + lowest_bit(high)
    } else {
        return None;
    };
    Some(Square::at(index & 63))
}

/// The attacks from `place` along a line of eight squares, with `blockers` in the lowest byte.
#[inline(always)]
fn along(blockers: u32, place: usize) -> u32 {
    RANK_ATTACKS[(blockers >> 1) as usize & 63][place].into()
}

/// Kindergarten bitboards: a diagonal has one square on each file, so a multiplication gathers it
/// into a rank, and another spreads that rank's attacks over the board.
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    #[inline(always)]
    fn on(line: Bitboard, occupied: Bitboard, file: usize) -> (u32, u32) {
        let (low, high) = split(occupied & line);
        let files = along((low | high).wrapping_mul(A_FILE) >> 24, file) * A_FILE;
        let (low, high) = split(line);
        (low & files, high & files)
    }
    let rising = on(diagonal(square), occupied, square.file().index());
    let falling = on(antidiagonal(square), occupied, square.file().index());
    join(rising.0 | falling.0, rising.1 | falling.1)
}

/// Likewise, with multiplications that turn four squares of a file into four bits, and back.
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let ((low, high), file, rank) = (split(occupied), square.file().index(), square.rank().index());
    let column = low >> file & A_FILE | (high >> file & A_FILE) << 4;
    let ranks = along(column.wrapping_mul(0x0102_0408) >> 24, rank);
    let spread = |four: u32| ((four * 0x0020_4081) & A_FILE) << file;
    let (below, above, shift) = (spread(ranks & 15), spread(ranks >> 4), 8 * (rank % 4));
    if rank < 4 {
        join(below | along(low >> shift, file) << shift, above)
    } else {
        join(below, above | along(high >> shift, file) << shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Compact, Sliders};
    use crate::random::Random;

    #[test]
    fn halves_agree_with_whole_bitboards() {
        let mut random = Random::new(1);
        let sparse = (0..3000).map(|round| (0..=round % 5).fold(!0, |set, _| set & random.bits()));
        for set in sparse.chain([0, !0, 1 << 63]).map(Bitboard) {
            assert_eq!(count(set), set.count());
            assert!(set.first().is_none_or(|first| first == lowest(set)));
            let mut rest = set;
            assert!(core::iter::from_fn(|| pop(&mut rest)).eq(set));
            for square in Square::ALL {
                assert_eq!(bishop(square, set), Compact.bishop(square, set));
                assert_eq!(rook(square, set), Compact.rook(square, set));
            }
        }
    }
}
