//! The big lookup tables of `inlay-core`, filled by `const fn`.
//!
//! They are a crate of their own only because the compiler takes seconds to fill them, and
//! would do so again after every edit of the core. This is no stable interface.

#![no_std]
#![allow(long_running_const_eval, reason = "the fills are long, but bounded")]
#![allow(clippy::large_stack_arrays, reason = "they are built at compile time")]

mod magics;
pub mod rays;

use rays::{BISHOP_STEPS, ROOK_STEPS, Steps, blocker_mask, next_subset, walk};

const ROOK_SLOTS: usize = 102_400;
const SLOTS: usize = ROOK_SLOTS + 5_248;

/// Where one square's attacks lie in the tables, and how to index them.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Slider {
    /// The squares that can block.
    pub mask: u64,
    /// The attacks on an empty board.
    pub reach: u64,
    magic: u64,
    shift: u32,
    /// The first of this square's `1 << mask.count_ones()` slots.
    pub offset: u32,
}

impl Slider {
    /// The index into [`BY_MAGIC`]; in range whatever `occupied` is.
    #[inline]
    pub const fn magic_index(&self, occupied: u64) -> usize {
        self.offset as usize
            + ((occupied & self.mask).wrapping_mul(self.magic) >> self.shift) as usize
    }
}

/// A rook on each square.
pub static ROOKS: [Slider; 64] = sliders(&ROOK_STEPS, &magics::ROOK, 0);
/// A bishop on each square.
pub static BISHOPS: [Slider; 64] = sliders(&BISHOP_STEPS, &magics::BISHOP, ROOK_SLOTS);
/// Attacks by [`Slider::magic_index`].
pub static BY_MAGIC: [u64; SLOTS] = ATTACKS.0;
/// Attacks by [`Slider::offset`] plus the occupancy's bits under the mask, packed together. They
/// are packed too, under [`Slider::reach`], which leaves more of the cache to the search.
pub static BY_PEXT: [u16; SLOTS] = ATTACKS.1;
const ATTACKS: ([u64; SLOTS], [u16; SLOTS]) = attacks();
/// The squares strictly between two squares on a line; none if they share no line.
pub static BETWEEN: [[u64; 64]; 64] = between();

const fn sliders(steps: &Steps, magics: &[u64; 64], mut offset: usize) -> [Slider; 64] {
    let mut sliders = [Slider { mask: 0, reach: 0, magic: 0, shift: 0, offset: 0 }; 64];
    let mut square = 0;
    while square < 64 {
        let mask = blocker_mask(steps, square);
        sliders[square] = Slider {
            mask,
            reach: walk(steps, square, 0),
            magic: magics[square],
            shift: mask.count_zeros(),
            offset: offset as u32,
        };
        offset += 1 << mask.count_ones();
        square += 1;
    }
    assert!(offset <= SLOTS, "unchecked lookups rely on this");
    sliders
}

/// One way to block a line through a slider's square, and what the slider then attacks along it.
#[derive(Clone, Copy)]
struct Blocking {
    occupied: u64,
    attacked: u64,
    packed_occupied: u16,
    packed_attacked: u16,
}

/// Every blocking of the squares of `line`, and their number.
const fn blockings(
    steps: &Steps,
    square: usize,
    slider: &Slider,
    line: u64,
) -> ([Blocking; 64], usize) {
    let mut all =
        [Blocking { occupied: 0, attacked: 0, packed_occupied: 0, packed_attacked: 0 }; 64];
    let (mask, mut occupied, mut count) = (slider.mask & line, 0, 0);
    while count < 1 << mask.count_ones() {
        let attacked = walk(steps, square, occupied) & line;
        all[count] = Blocking {
            occupied,
            attacked,
            packed_occupied: bits_under(occupied, slider.mask),
            packed_attacked: bits_under(attacked, slider.reach),
        };
        (occupied, count) = (next_subset(occupied, mask), count + 1);
    }
    (all, count)
}

/// A slider's two lines don't affect each other, so each is walked apart: the compiler is a slow
/// interpreter.
const fn attacks() -> ([u64; SLOTS], [u16; SLOTS]) {
    let (mut by_magic, mut by_pext) = ([0; SLOTS], [0; SLOTS]);
    let mut piece = 0;
    while piece < 128 {
        let square = piece % 64;
        let (steps, slider) = if piece < 64 {
            (&ROOK_STEPS, &ROOKS[square])
        } else {
            (&BISHOP_STEPS, &BISHOPS[square])
        };
        let line = walk(&[steps[0], steps[1], steps[0], steps[1]], square, 0);
        let (along, mut left) = blockings(steps, square, slider, line);
        let (across, count) = blockings(steps, square, slider, !line);
        while left > 0 {
            left -= 1;
            let mut index = 0;
            while index < count {
                let (one, other) = (&along[left], &across[index]);
                by_magic[slider.magic_index(one.occupied | other.occupied)] =
                    one.attacked | other.attacked;
                let packed = (one.packed_occupied | other.packed_occupied) as usize;
                by_pext[slider.offset as usize + packed] =
                    one.packed_attacked | other.packed_attacked;
                index += 1;
            }
        }
        piece += 1;
    }
    (by_magic, by_pext)
}

/// What PEXT gives, for a `mask` of sixteen bits at most.
const fn bits_under(bits: u64, mut mask: u64) -> u16 {
    let (mut packed, mut place) = (0, 1);
    while mask != 0 {
        let rest = mask & (mask - 1);
        if bits & (mask ^ rest) != 0 {
            packed |= place;
        }
        (mask, place) = (rest, place << 1);
    }
    packed
}

const fn between() -> [[u64; 64]; 64] {
    let mut table = [[0; 64]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (a, b) = (pair / 64, pair % 64);
        let steps = if ROOKS[a].reach >> b & 1 == 1 { &ROOK_STEPS } else { &BISHOP_STEPS };
        if (ROOKS[a].reach | BISHOPS[a].reach) >> b & 1 == 1 {
            table[a][b] = walk(steps, a, 1 << b) & walk(steps, b, 1 << a);
        }
        pair += 1;
    }
    table
}
