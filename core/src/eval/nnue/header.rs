//! The layout of a network file.
//!
//! Everything is little-endian. After the [`Header`] come a row of `width` weights for each input,
//! the row of biases, the output weights of each bucket, a row of `motif_width` weights for each
//! motif, and in version 2 six more such rows for the scale factor and the swing, and output
//! weights for each context. All of those are `i8`.

use bytemuck::{Pod, Zeroable};

use super::Run;
use super::contexts::CONTEXTS;
use super::features::FEATURES;
use super::motifs::{BASIC_MOTIFS, MOTIF_WIDTH, MOTIFS};
use crate::board::Color;
use crate::crc::crc32;
use crate::eval::WdlModel;

/// The rows of `motif_width` weights in version 2.
pub const SHORT_ROWS: usize = MOTIFS + 3 * Color::COUNT;

/// The first 192 bytes of a network file.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// [`Self::MAGIC`].
    pub magic: [u8; 8],
    /// [`Self::VERSION`] or [`Self::VERSION_WITH_ALL_MOTIFS`].
    pub version: u32,
    /// The [`checksum`] of the file.
    pub checksum: u32,
    /// The neurons in one side's accumulator: a multiple of 32.
    pub width: u16,
    /// The output neurons, from 1 to 16.
    pub output_buckets: u16,
    /// The score that an output of 1.0 stands for.
    pub scale: u32,
    /// For each square of the king, from a1 to d8, the set of input weights.
    pub king_buckets: [u8; 32],
    /// How its scores turn into wins.
    pub wdl: WdlModel,
    /// The first neurons, which motifs reach: 64, or 0 if there are no motifs.
    pub motif_width: u16,
    /// The biases of the risk and of the promise, with one step at `SWING_ONE`.
    pub swing_biases: [i16; 2],
    /// Zeros.
    pub reserved: [u8; 54],
    /// Each output's bias, with 1.0 at `ACTIVE_ONE * OUTPUT_ONE`.
    pub output_biases: [i32; 16],
}

static_assertions::const_assert_eq!(size_of::<Header>(), 3 * size_of::<Run>());

impl Header {
    /// How every network file begins.
    pub const MAGIC: [u8; 8] = *b"INLAYNET";
    /// The first layout, which has only the basic motifs.
    pub const VERSION: u32 = 1;
    /// The layout with all motifs, the scale factor, the swing and the contexts.
    pub const VERSION_WITH_ALL_MOTIFS: u32 = 2;

    /// Whether any motifs that it has are all of them, and not only the basic ones.
    #[inline(always)]
    pub fn has_all_motifs(&self) -> bool {
        self.version == Self::VERSION_WITH_ALL_MOTIFS
    }

    /// The sets of input weights.
    pub fn king_bucket_count(&self) -> usize {
        usize::from(self.king_buckets.into_iter().max().unwrap_or(0)) + 1
    }

    /// The bytes of the inputs' rows and the row of biases, and those of all that follows them;
    /// `None` if no network has this shape.
    pub fn lengths(&self) -> Option<[usize; 2]> {
        let (width, buckets) = (usize::from(self.width), usize::from(self.output_buckets));
        let motif_width = usize::from(self.motif_width);
        let possible = width % 32 == 0
            && (motif_width.max(32)..=4096).contains(&width)
            && (motif_width == 0 || motif_width == MOTIF_WIDTH)
            && (1..=16).contains(&buckets);
        let inputs = (self.king_bucket_count() * FEATURES + 1) * width;
        let short_rows = if self.has_all_motifs() { SHORT_ROWS } else { BASIC_MOTIFS };
        let contexts = if self.has_all_motifs() && motif_width != 0 { CONTEXTS } else { 0 };
        possible.then_some([inputs, (buckets + contexts) * 2 * width + short_rows * motif_width])
    }
}

/// The CRC-32 of all of a network file that follows the checksum's own field.
pub fn checksum(file: &[u8]) -> u32 {
    crc32(file.get(core::mem::offset_of!(Header, width)..).unwrap_or_default())
}
