//! Zobrist keys.
//!
//! Each square has one random key, and each thing that can stand there takes another rotation of
//! it. That costs half a kilobyte of flash where a key for every pair would cost seven.

use super::{Piece, Square};
use crate::random::Random;

const SEED: u64 = u64::from_be_bytes(*b"Zobrist!");

/// Black is to move.
pub const BLACK_TO_MOVE: u64 = Random::new(!SEED).bits();

static SQUARES: [u64; 64] = {
    let mut random = Random::new(SEED);
    let mut keys = [0; 64];
    let mut square = 0;
    while square < 64 {
        keys[square] = random.bits();
        square += 1;
    }
    keys
};

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    SQUARES[square.index()].rotate_left(piece as u32)
}

/// A rook that may castle, or the target of en passant: their ranks keep the two apart.
#[inline_if_hosted(always)]
pub fn right(square: Square) -> u64 {
    SQUARES[square.index()].rotate_left(Piece::COUNT as u32)
}
