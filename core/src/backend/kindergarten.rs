//! Sliding attacks by kindergarten bitboards, for WebAssembly: 10 KiB of tables in place of the
//! magics' 840, which there would have to be downloaded, and would lie in small pages.
//!
//! A multiplication gathers the six inner squares of a line, and they index the attacks along it.

use inlay_tables::BETWEEN;
use inlay_tables::rays::{Steps, walk};

use crate::board::{Bitboard, Sliders, Square};

/// The portable back end in WebAssembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kindergarten;

const A_FILE: u64 = 0x0101_0101_0101_0101;
/// Gathers a line with one square on each file.
const BY_FILES: u64 = A_FILE << 1;
/// Gathers the a-file.
const BY_RANKS: u64 = 0x0080_4020_1008_0400;

const RANK_STEPS: Steps = [(1, 0), (-1, 0), (1, 0), (-1, 0)];
const FILE_STEPS: Steps = [(0, 1), (0, -1), (0, 1), (0, -1)];
const LINE_STEPS: [Steps; 4] = [
    [(1, 1), (-1, -1), (1, 1), (-1, -1)],
    [(1, -1), (-1, 1), (1, -1), (-1, 1)],
    RANK_STEPS,
    FILE_STEPS,
];

/// Where `LINES` has each of a square's lines.
const DIAGONAL: usize = 0;
const ANTIDIAGONAL: usize = 1;
const RANK: usize = 2;
const FILE: usize = 3;

/// The other squares of each line through a square.
static LINES: [[u64; 4]; 64] = {
    let (mut lines, mut at) = ([[0; 4]; 64], 0);
    while at < 4 * 64 {
        lines[at / 4][at % 4] = walk(&LINE_STEPS[at % 4], at / 4, 0);
        at += 1;
    }
    lines
};

/// For a slider's file and the gathered squares, the whole files that it reaches. And for its
/// rank, the squares that it attacks on the a-file.
static REACHED: [[[u64; 64]; 8]; 2] = {
    let (mut reached, mut at) = ([[[0; 64]; 8]; 2], 0);
    while at < 8 * 64 {
        let (place, on_rank) = (at / 64, (at as u64 % 64) << 1);
        // The rank, turned onto the a-file.
        let on_file = (on_rank.wrapping_mul(0x8040_2010_0804_0201) >> 7) & A_FILE;
        reached[0][place][gather(on_rank, BY_FILES)] = walk(&RANK_STEPS, place, on_rank) * A_FILE;
        reached[1][place][gather(on_file, BY_RANKS)] = walk(&FILE_STEPS, 8 * place, on_file);
        at += 1;
    }
    reached
};

#[inline(always)]
const fn gather(line: u64, factor: u64) -> usize {
    (line.wrapping_mul(factor) >> 58) as usize
}

#[inline(always)]
fn across(square: Square, line: usize, occupied: Bitboard) -> u64 {
    let line = LINES[square.index()][line];
    line & REACHED[0][square.file().index()][gather(line & occupied.0, BY_FILES)]
}

impl Sliders for Kindergarten {
    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        let file = square.file().index();
        let along =
            REACHED[1][square.rank().index()][gather(occupied.0 >> file & A_FILE, BY_RANKS)];
        Bitboard(across(square, RANK, occupied) | along << file)
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(across(square, DIAGONAL, occupied) | across(square, ANTIDIAGONAL, occupied))
    }

    #[inline(always)]
    fn rook_reach(self, square: Square) -> Bitboard {
        Bitboard(LINES[square.index()][RANK] | LINES[square.index()][FILE])
    }

    #[inline(always)]
    fn bishop_reach(self, square: Square) -> Bitboard {
        Bitboard(LINES[square.index()][DIAGONAL] | LINES[square.index()][ANTIDIAGONAL])
    }

    #[inline(always)]
    fn between(self, a: Square, b: Square) -> Bitboard {
        Bitboard(BETWEEN[a.index()][b.index()])
    }
}
