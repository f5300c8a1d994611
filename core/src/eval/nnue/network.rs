//! A network, read in place from its file, and the way from its accumulators to a score.

use super::contexts::OutputRow;
use super::features::{View, output_bucket};
use super::header::{Header, SHORT_ROWS, checksum};
use super::motif_sums::{MOTIF_RUNS, MotifRow, MotifRows, MotifSums, StructureCache};
use super::motifs::{BASIC_MOTIFS, MOTIFS};
use super::{ACTIVE_ONE, Run, Simd, Weights};
use crate::board::{Color, Position, Square};
use crate::eval::{Evaluation, Score, Swing, WdlModel};
use crate::profile::Profile;
use crate::{Error, ErrorKind};

/// An output weight's 1.0.
pub const OUTPUT_ONE: i32 = 64;
/// The 1.0 of the scale factor, and of its weights.
pub const SCALE_ONE: i32 = 256;
/// The least and the most of the scale factor. A lead that it took wholly away would leave the
/// search nothing to go by.
pub const SCALE_FACTORS: [i32; 2] = [16, 512];
/// One step of a swing, and the 1.0 of its weights.
pub const SWING_ONE: i32 = 32;

/// A trained evaluation, read in place from the bytes of its file.
///
/// ```
/// use inlay_core::{Engine, Full, Network};
///
/// #[repr(C, align(64))]
/// struct Aligned<Bytes: ?Sized>(Bytes);
/// static FILE: &Aligned<[u8]> =
///     &Aligned(*include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/nets/small.nnue")));
/// assert_eq!(align_of_val(FILE), Network::ALIGNMENT);
///
/// let mut block = Box::new_uninit_slice(4 << 20);
/// let mut engine = Engine::<Full>::new(&mut block, 1)?;
/// engine.set_network(Some(Network::from_bytes(&FILE.0)?))?;
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Network<'a> {
    header: &'a Header,
    /// The rows of the inputs, and then the biases.
    inputs: &'a [Weights],
    /// The rows of the outputs, and then any short rows and those of the contexts.
    outputs: &'a [Weights],
    runs: usize,
}

impl<'a> Network<'a> {
    /// The alignment that a network's bytes must have.
    pub const ALIGNMENT: usize = align_of::<Run>();

    /// Checks a network file and borrows it.
    ///
    /// ```
    /// assert!(inlay_core::Network::from_bytes(b"no network").is_err());
    /// ```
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
        if header.version != Header::VERSION && !header.has_all_motifs() {
            return Err(bad("the network file has a version that this release doesn't know"));
        }
        let [inputs, outputs] = header.lengths().ok_or(bad("the network's shape is impossible"))?;
        if rows.len() != inputs + outputs {
            return Err(wrong_length);
        }
        let runs = bytemuck::must_cast_slice::<u8, i8>(rows).as_chunks().0;
        let (inputs, outputs) = runs.split_at(inputs / 32);
        Ok(Self { header, inputs, outputs, runs: usize::from(header.width) / 32 })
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

    /// Whether it has no motifs.
    pub(crate) fn is_plain(&self) -> bool {
        self.header.motif_width == 0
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

    /// The evaluation of `position` for the side to move.
    #[inline(always)]
    pub(super) fn output<P: Profile>(
        &self,
        cpu: impl Simd,
        position: &Position,
        [white, black]: [&[Run]; Color::COUNT],
        structures: &mut StructureCache<P::Structures>,
    ) -> Evaluation {
        let us = position.side_to_move();
        let bucket = output_bucket(position.occupied().count(), self.header.output_buckets.into());
        let weigh = |row: &[Weights], white: &[Run], black: &[Run], first: usize| {
            // The side to move has the first half of the row.
            let half = |color| &row[usize::from(color != us) * self.runs() + first..];
            cpu.weighted_squares(white, half(Color::White))
                .wrapping_add(cpu.weighted_squares(black, half(Color::Black)))
        };
        let (mut row, rows) = (&self.outputs[2 * bucket * self.runs()..], self.short_rows());
        let firsts = white.first_chunk().zip(black.first_chunk());
        let Some((&of_white, &of_black)) =
            firsts.filter(|_| P::MOTIFS && rows.len() >= BASIC_MOTIFS)
        else {
            return self.score(weigh(row, white, black, 0), bucket).into();
        };
        let mut sum = OutputRow::new();
        if let Some(contexts) = rows.get(SHORT_ROWS..) {
            row = sum.add_up(&row[..2 * self.runs()], contexts.as_flattened(), position);
        }
        let view = |color| self.view(color, position.king(color));
        let motifs = MotifRows { rows, views: [view(Color::White), view(Color::Black)] };
        let first = motifs.add_all(cpu, position, structures, [of_white, of_black]);
        let rest = weigh(row, &white[MOTIF_RUNS..], &black[MOTIF_RUNS..], MOTIF_RUNS);
        let score = self.score(weigh(row, &first[0], &first[1], 0).wrapping_add(rest), bucket);
        let score = self.scaled(cpu, score, if score.0 < 0 { !us } else { us }, &first);
        Evaluation { score, swing: self.swing(cpu, us, &first) }
    }

    /// The score that the weighted squares' `sum` stands for.
    #[inline(always)]
    fn score(&self, sum: i32, bucket: usize) -> Score {
        let one = i32::from(ACTIVE_ONE);
        let output = (sum / one).wrapping_add(self.header.output_biases[bucket % 16]);
        Score::evaluation(output.wrapping_mul(self.header.scale as i32) / (one * OUTPUT_ONE))
    }

    /// `score` times the scale factor, a second output that says how well the `leader` can win with
    /// its lead. A sum alone can't say that two extra pawns are worth nothing.
    #[inline(always)]
    fn scaled(&self, cpu: impl Simd, score: Score, leader: Color, neurons: &MotifSums) -> Score {
        let Some(rows) = self.short_rows().get(MOTIFS..MOTIFS + 2) else { return score };
        let factor = SCALE_ONE + short_output(cpu, rows, leader, neurons);
        Score::evaluation(score.0 * factor.clamp(SCALE_FACTORS[0], SCALE_FACTORS[1]) / SCALE_ONE)
    }

    /// Two more outputs, which say how far a search is likely to move the score of `us`.
    #[inline(always)]
    fn swing(&self, cpu: impl Simd, us: Color, neurons: &MotifSums) -> Swing {
        let Some(rows) = self.short_rows().get(MOTIFS + 2..SHORT_ROWS) else { return Swing::USUAL };
        let [risk, promise] = self.header.swing_biases.map(i32::from);
        let steps = |output: i32| (output + SWING_ONE / 2).div_euclid(SWING_ONE);
        Swing::new(
            steps(risk + short_output(cpu, &rows[..2], us, neurons)),
            steps(promise + short_output(cpu, &rows[2..], us, neurons)),
        )
    }

    /// The rows of the motifs, and then any pairs of rows of the scale factor, the risk and the
    /// promise. The contexts' weights follow those.
    #[inline(always)]
    fn short_rows(&self) -> &'a [MotifRow] {
        self.outputs[2 * usize::from(self.header.output_buckets) * self.runs()..].as_chunks().0
    }
}

/// An output of the `neurons` that motifs reach, whose `rows` are for `side` and for its opponent.
#[inline(always)]
fn short_output(cpu: impl Simd, rows: &[MotifRow], side: Color, neurons: &MotifSums) -> i32 {
    let sum = cpu.weighted_squares(&neurons[0], &rows[side.index()])
        + cpu.weighted_squares(&neurons[1], &rows[(!side).index()]);
    sum / i32::from(ACTIVE_ONE).pow(2)
}

const fn bad(message: &'static str) -> Error {
    Error::new(ErrorKind::BadData, message)
}
