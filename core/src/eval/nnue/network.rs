//! A network, read in place from its file, and the way from its accumulators to a score.

use bytemuck::Zeroable;

use super::features::{View, output_bucket};
use super::header::{Header, checksum};
use super::motifs::{BASIC_MOTIFS, MOTIF_WIDTH, MOTIFS, Motif, MotifList, Structure};
use super::motifs::{for_each_motif, for_each_structural_motif};
use super::structure_cache::StructureCache;
use super::{ACTIVE_ONE, Run, Simd, Weights};
use crate::board::{Color, Position, Square};
use crate::eval::{Score, WdlModel};
use crate::profile::Profile;
use crate::{Error, ErrorKind};

/// An output weight's 1.0.
pub const OUTPUT_ONE: i32 = 64;
/// The 1.0 of the scale factor, and of its weights.
pub const SCALE_ONE: i32 = 256;
/// The least and the most of the scale factor. A lead that it took wholly away would leave the
/// search nothing to go by.
pub const SCALE_FACTORS: [i32; 2] = [16, 512];
const MOTIF_RUNS: usize = MOTIF_WIDTH / 32;

/// The weights of one motif.
type MotifRow = [Weights; MOTIF_RUNS];
/// White's and Black's accumulators, and the parts of them that motifs reach.
type Sides<'a> = [&'a [Run]; Color::COUNT];
pub(super) type MotifSums = [[Run; MOTIF_RUNS]; Color::COUNT];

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
    /// The rows of the outputs, and then any rows of the motifs and of the scale factor.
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

    /// The score of `position` for the side to move.
    #[inline(always)]
    pub(super) fn output<P: Profile>(
        &self,
        cpu: impl Simd,
        position: &Position,
        sides @ [white, black]: Sides,
        structures: &mut StructureCache<P::Structures>,
    ) -> Score {
        let us = position.side_to_move();
        let bucket = output_bucket(position.occupied().count(), self.header.output_buckets.into());
        // The side to move has the first row of each bucket.
        let row = |color| &self.outputs[(2 * bucket + usize::from(color != us)) * self.runs()..];
        let (for_white, for_black) = (row(Color::White), row(Color::Black));
        let weigh = |white: &[Run], black: &[Run], first: usize| {
            cpu.weighted_squares(white, &for_white[first..])
                .wrapping_add(cpu.weighted_squares(black, &for_black[first..]))
        };
        let Some(first) = self.with_motifs::<P, _>(cpu, position, sides, structures) else {
            return self.score(weigh(white, black, 0), bucket);
        };
        let rest = weigh(&white[MOTIF_RUNS..], &black[MOTIF_RUNS..], MOTIF_RUNS);
        let score = self.score(weigh(&first[0], &first[1], 0).wrapping_add(rest), bucket);
        self.scaled(cpu, score, if score.0 < 0 { !us } else { us }, &first)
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
        let sum = cpu.weighted_squares(&neurons[0], &rows[leader.index()])
            + cpu.weighted_squares(&neurons[1], &rows[(!leader).index()]);
        let factor = SCALE_ONE + sum / i32::from(ACTIVE_ONE).pow(2);
        Score::evaluation(score.0 * factor.clamp(SCALE_FACTORS[0], SCALE_FACTORS[1]) / SCALE_ONE)
    }

    /// The rows of the motifs, and then any of the scale factor: the leader's and its opponent's.
    #[inline(always)]
    fn short_rows(&self) -> &'a [MotifRow] {
        self.outputs[2 * usize::from(self.header.output_buckets) * self.runs()..].as_chunks().0
    }

    /// The first runs of each side's accumulator with the motifs added, if the network has any.
    #[inline(always)]
    fn with_motifs<P: Profile, C: Simd>(
        &self,
        cpu: C,
        position: &Position,
        [white, black]: Sides,
        structures: &mut StructureCache<P::Structures>,
    ) -> Option<MotifSums> {
        // Asking the rows for the version, and not the header, spares a check of each index.
        let rows = self.short_rows();
        if !P::MOTIFS || rows.len() < BASIC_MOTIFS {
            return None;
        }
        let all = rows.len() >= MOTIFS;
        let view = |color| self.view(color, position.king(color));
        let views = [view(Color::White), view(Color::Black)];
        let mut sums = [*white.first_chunk()?, *black.first_chunk()?];
        if C::LISTS_MOTIFS {
            let listed = cpu.enabled_apart(
                #[inline(always)]
                || MotifList::of(cpu, position, all),
            );
            for motif in listed.iter() {
                add(&mut sums[0], &rows[views[0].motif(motif)]);
            }
            for motif in listed.iter() {
                add(&mut sums[1], &rows[views[1].motif(motif)]);
            }
        } else {
            for_each_motif(cpu, position, all, adding_to(&mut sums, rows, views));
        }
        if all {
            let known = structures.get(
                Structure::of(position),
                #[inline(always)]
                |sums| *sums = structural_sums(cpu, position, rows, views),
            );
            debug_assert!(*known == structural_sums(cpu, position, rows, views));
            let [white, black]: &[[[i16; 32]; MOTIF_RUNS]; 2] = bytemuck::must_cast_ref(known);
            add(&mut sums[0], white);
            add(&mut sums[1], black);
        }
        Some(sums)
    }
}

#[inline(always)]
fn structural_sums(
    cpu: impl Simd,
    position: &Position,
    rows: &[MotifRow],
    views: [View; 2],
) -> MotifSums {
    cpu.enabled_apart(
        #[inline(always)]
        move || {
            let mut sums = MotifSums::zeroed();
            for_each_structural_motif(position, adding_to(&mut sums, &rows[..MOTIFS], views));
            sums
        },
    )
}

/// Adds a motif to both sides' `sums`.
#[inline(always)]
fn adding_to(sums: &mut MotifSums, rows: &[MotifRow], views: [View; 2]) -> impl FnMut(Motif) {
    #[inline(always)]
    move |motif| {
        add(&mut sums[0], &rows[views[0].motif(motif)]);
        add(&mut sums[1], &rows[views[1].motif(motif)]);
    }
}

#[inline(always)]
fn add<T: Copy + Into<i16>>(sums: &mut [Run; MOTIF_RUNS], row: &[[T; 32]; MOTIF_RUNS]) {
    for index in 0..MOTIF_RUNS {
        sums[index] = sums[index].lanewise(&row[index], i16::wrapping_add);
    }
}

const fn bad(message: &'static str) -> Error {
    Error::new(ErrorKind::BadData, message)
}
