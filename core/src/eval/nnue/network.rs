//! The network file, and the output layer that reads it in place.
//!
//! Everything is little-endian. After the [`Header`] come, as `i8`: a row of `width` weights for
//! each input, the row of biases, for each output bucket two rows of weights, the first for the
//! side to move, and a row of `motif_width` weights for each motif.

use bytemuck::{Pod, Zeroable};

use super::features::{FEATURES, View, output_bucket};
use super::motifs::{MOTIF_WIDTH, MOTIFS, for_each_motif};
use super::{ACTIVE_ONE, Run, Simd, Weights};
use crate::board::{Color, Position, Square};
use crate::crc::crc32;
use crate::eval::{Score, WdlModel};
use crate::profile::Profile;
use crate::{Error, ErrorKind};

/// An output weight's 1.0.
pub const OUTPUT_ONE: i32 = 64;
const MOTIF_RUNS: usize = MOTIF_WIDTH / 32;

/// The first 192 bytes of a network file.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// [`Self::MAGIC`].
    pub magic: [u8; 8],
    /// [`Self::VERSION`].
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
    /// The first neurons, which motifs reach: 64, or 0 in a network without them.
    pub motif_width: u16,
    /// Zeros.
    pub reserved: [u8; 58],
    /// Each output's bias, with 1.0 at `ACTIVE_ONE * OUTPUT_ONE`.
    pub output_biases: [i32; 16],
}

static_assertions::const_assert_eq!(size_of::<Header>(), 3 * size_of::<Run>());

impl Header {
    /// How every network file begins.
    pub const MAGIC: [u8; 8] = *b"INLAYNET";
    /// The version of the format.
    pub const VERSION: u32 = 1;

    /// The sets of input weights.
    pub fn king_bucket_count(&self) -> usize {
        usize::from(self.king_buckets.into_iter().max().unwrap_or(0)) + 1
    }
}

/// The CRC-32 of all of a network file that follows the checksum's own field.
pub fn checksum(file: &[u8]) -> u32 {
    crc32(file.get(core::mem::offset_of!(Header, width)..).unwrap_or_default())
}

/// A trained evaluation, read in place from the bytes of its file.
#[derive(Clone, Copy)]
pub struct Network<'a> {
    header: &'a Header,
    /// The rows of the inputs, and then the biases.
    inputs: &'a [Weights],
    /// The rows of the outputs, and then any of the motifs.
    outputs: &'a [Weights],
    runs: usize,
}

impl<'a> Network<'a> {
    /// The alignment that a network's bytes must have.
    pub const ALIGNMENT: usize = align_of::<Run>();

    /// Checks a network file and borrows it.
    ///
    /// # Errors
    /// If the bytes are misaligned, damaged, of a later version, or no network at all.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        let network = Self::from_trusted_bytes(bytes)?;
        if checksum(bytes) != network.header.checksum {
            return Err(bad("the network is damaged: its checksum is wrong"));
        }
        Ok(network)
    }

    /// Checks only the shape, which takes no time.
    pub(super) fn from_trusted_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        let wrong_length = bad("the network is cut short, or longer than its shape");
        if !bytes.starts_with(&Header::MAGIC) {
            return Err(bad("this is no Inlay network file"));
        }
        let (header, rows) = bytes.split_at_checked(size_of::<Header>()).ok_or(wrong_length)?;
        let header: &Header = bytemuck::try_from_bytes(header)
            .ok()
            .filter(|_| bytes.as_ptr().addr().is_multiple_of(Self::ALIGNMENT))
            .ok_or(Error::new(ErrorKind::Memory, "a network's bytes must be aligned to 64"))?;
        if header.version != Header::VERSION {
            return Err(bad("the network file has a version that this release doesn't know"));
        }
        let (width, outputs) = (usize::from(header.width), usize::from(header.output_buckets));
        let motif_width = usize::from(header.motif_width);
        let widths_agree = motif_width == 0 || motif_width == MOTIF_WIDTH && width >= MOTIF_WIDTH;
        if width % 32 != 0
            || !(32..=4096).contains(&width)
            || !widths_agree
            || !(1..=16).contains(&outputs)
        {
            return Err(bad("the network's shape is impossible"));
        }
        let input_rows = header.king_bucket_count() * FEATURES + 1;
        if rows.len() != (input_rows + 2 * outputs) * width + MOTIFS * motif_width {
            return Err(wrong_length);
        }
        let runs = bytemuck::must_cast_slice::<u8, i8>(rows).as_chunks().0;
        let (inputs, outputs) = runs.split_at(input_rows * width / 32);
        Ok(Self { header, inputs, outputs, runs: width / 32 })
    }

    /// The runs in one row.
    #[inline(always)]
    pub(crate) fn runs(&self) -> usize {
        self.runs
    }

    /// The views that the two sides can have.
    pub(crate) fn views(&self) -> usize {
        4 * self.header.king_bucket_count()
    }

    #[inline(always)]
    pub(crate) fn has_motifs(&self) -> bool {
        self.header.motif_width != 0
    }

    pub(crate) fn wdl(&self) -> &WdlModel {
        &self.header.wdl
    }

    #[inline(always)]
    pub(super) fn view(&self, color: Color, king: Square) -> View {
        View::new(color, king, &self.header.king_buckets)
    }

    #[inline(always)]
    pub(super) fn row(&self, feature: usize) -> &'a [Weights] {
        &self.inputs[feature * self.runs()..][..self.runs()]
    }

    /// One run of an input's row.
    #[inline(always)]
    pub(super) fn run(&self, feature: u16, index: usize) -> &'a Weights {
        &self.inputs[usize::from(feature) * self.runs() + index]
    }

    pub(super) fn biases(&self) -> &'a [Weights] {
        &self.inputs[self.inputs.len() - self.runs()..]
    }

    /// The score, from the views and accumulators of the side to move and of its opponent.
    #[inline(always)]
    pub(super) fn output<P: Profile>(
        &self,
        cpu: impl Simd,
        position: &Position,
        sides @ [(_, ours), (_, theirs)]: [(View, &[Run]); 2],
    ) -> Score {
        let bucket = output_bucket(position.occupied().count(), self.header.output_buckets.into());
        let (for_ours, for_theirs) = self.outputs[2 * bucket * self.runs()..].split_at(self.runs());
        let weigh = |ours: &[Run], theirs: &[Run], first: usize| {
            cpu.weighted_squares(ours, &for_ours[first..])
                .wrapping_add(cpu.weighted_squares(theirs, &for_theirs[first..]))
        };
        let squares = match self.with_motifs::<P>(cpu, position, sides) {
            Some([our_first, their_first]) => weigh(&our_first, &their_first, 0)
                .wrapping_add(weigh(&ours[MOTIF_RUNS..], &theirs[MOTIF_RUNS..], MOTIF_RUNS)),
            None => weigh(ours, theirs, 0),
        };
        let one = i32::from(ACTIVE_ONE);
        let output = (squares / one).wrapping_add(self.header.output_biases[bucket % 16]);
        Score::evaluation(output.wrapping_mul(self.header.scale as i32) / (one * OUTPUT_ONE))
    }

    /// The first runs of each side's accumulator with the motifs added, if the network has any.
    #[inline(always)]
    fn with_motifs<P: Profile>(
        &self,
        cpu: impl Simd,
        position: &Position,
        [(our_view, ours), (their_view, theirs)]: [(View, &[Run]); 2],
    ) -> Option<[[Run; MOTIF_RUNS]; 2]> {
        if !P::MOTIFS || !self.has_motifs() {
            return None;
        }
        let rows = self.outputs.last_chunk::<{ MOTIFS * MOTIF_RUNS }>()?.as_chunks().0;
        let (mut ours, mut theirs) = (*ours.first_chunk()?, *theirs.first_chunk()?);
        for_each_motif(
            cpu,
            position,
            #[inline(always)]
            |motif| {
                add(&mut ours, &rows[our_view.motif(motif)]);
                add(&mut theirs, &rows[their_view.motif(motif)]);
            },
        );
        Some([ours, theirs])
    }
}

#[inline(always)]
fn add(sums: &mut [Run; MOTIF_RUNS], row: &[Weights; MOTIF_RUNS]) {
    for index in 0..MOTIF_RUNS {
        sums[index] = sums[index].lanewise(&row[index], i16::wrapping_add);
    }
}

const fn bad(message: &'static str) -> Error {
    Error::new(ErrorKind::BadData, message)
}
