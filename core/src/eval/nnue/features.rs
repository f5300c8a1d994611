//! What the network is shown of a position. The trainer uses the same functions.

use super::motifs::Motif;
use crate::board::{Color, Piece, Square};

/// The inputs of one king bucket: every piece on every square.
pub const FEATURES: usize = Piece::COUNT * Square::COUNT;

/// A piece on a square.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Placed(u16);

impl Placed {
    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self(64 * piece as u16 + square as u16)
    }
}

/// How one side sees the board, which changes only when its king moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
pub struct View {
    /// Turns a square to the side's own end and mirrors it; the next bit swaps the colours.
    flip: u8,
    bucket: u8,
}

impl View {
    /// The view of `color` with its king on `king`. `buckets` runs a1 to d1, a2 to d2 and so on.
    #[inline(always)]
    pub fn new(color: Color, king: Square, buckets: &[u8; 32]) -> Self {
        let flip = (64 + 56) * color as u8 + 7 * (king.file() as u8 / 4);
        let seen = usize::from(king as u8 ^ flip) % Square::COUNT;
        Self { flip, bucket: buckets[seen / 8 * 4 + seen % 4] }
    }

    /// The input that `piece` on `square` switches on.
    #[inline(always)]
    pub fn feature(self, piece: Piece, square: Square) -> usize {
        self.feature_of(Placed::new(piece, square))
    }

    #[inline(always)]
    pub(super) fn feature_of(self, placed: Placed) -> usize {
        usize::from(self.bucket) * FEATURES + usize::from(placed.0 ^ u16::from(self.flip))
    }

    /// The input, among those of the motifs, that `motif` switches on.
    #[inline(always)]
    pub fn motif(self, motif: Motif) -> usize {
        motif.input ^ usize::from(self.flip & motif.turns)
    }

    /// A different number for each view, below four times the buckets.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        4 * usize::from(self.bucket) + 2 * usize::from(self.flip & 1) + self.color()
    }

    #[inline(always)]
    fn color(self) -> usize {
        usize::from(self.flip >> 6)
    }
}

/// Which of `buckets` output neurons judges a position of so many `pieces`.
#[inline(always)]
pub fn output_bucket(pieces: u32, buckets: usize) -> usize {
    (pieces as usize - 1) * buckets / 32
}
