//! Positions, boiled down to how often they use each weight.

use std::path::PathBuf;

use anyhow::Result;
use inlay_core::Position;
use inlay_core::unstable::Random;
use inlay_core::unstable::tuning::{OPENING_PHASE, Role, SLOTS, Terms};

use crate::games::Reader;
use crate::progress;

/// One game in this many is held out. A game's positions share its result, so they stay together.
const HELD_OUT_ONE_IN: u32 = 10;

const SLOT_BITS: u32 = 11;
/// Room for every slot that a [`Use`] can name, so that indexing needs no check.
pub const SLOT_ROOM: usize = 1 << SLOT_BITS;
const _: () = assert!(SLOTS <= SLOT_ROOM);
const MAX_TIMES: i32 = i16::MAX as i32 >> SLOT_BITS;

/// A slot and a small multiple of its weight, in two bytes, since memory bounds the tuner's speed.
#[derive(Clone, Copy)]
pub struct Use(i16);

impl Use {
    pub fn slot(self) -> usize {
        self.0 as usize % SLOT_ROOM
    }

    pub fn times(self) -> f32 {
        (self.0 >> SLOT_BITS).into()
    }
}

/// A sample's uses come in five lists: White's plain ones less Black's, then each side's danger,
/// then each side's scale.
const LISTS: usize = 5;

#[derive(Clone, Copy)]
pub struct Sample {
    start: usize,
    lengths: [u16; LISTS],
    /// From 1 on a full board to 0 in a pawn ending.
    pub phase: f32,
    /// The search's score, for White.
    pub score: f32,
    /// White's result, from 0 to 1.
    pub result: f32,
}

/// The uses of one sample; those of danger and scale are by colour.
pub struct Uses<'a> {
    pub plain: &'a [Use],
    pub danger: [&'a [Use]; 2],
    pub scale: [&'a [Use]; 2],
}

#[derive(Default)]
pub struct Samples {
    pub terms: Terms,
    pub all: Vec<Sample>,
    uses: Vec<Use>,
}

impl Samples {
    pub fn of(terms: Terms) -> Self {
        Self { terms, ..Self::default() }
    }

    /// Adds `position`, unless no weight has a say in it.
    pub fn push(&mut self, position: &Position, score: f32, result: f32) {
        let mut plain = [0_i16; SLOTS];
        let mut lists: [Vec<(usize, i32)>; LISTS] = [256, 32, 32, 8, 8].map(Vec::with_capacity);
        let traced = self.terms.trace(position, |color, role, slot, times| match role {
            Role::Plain => {
                plain[slot] += (times * (1 - 2 * color as i32)) as i16;
                lists[0].push((slot, 0));
            }
            Role::Danger => lists[1 + color.index()].push((slot, times)),
            Role::Scale => lists[3 + color.index()].push((slot, times)),
        });
        let Some(phase) = traced else { return };
        for (slot, times) in &mut lists[0] {
            *times = std::mem::take(&mut plain[*slot]).into();
        }
        let start = self.uses.len();
        let lengths = lists.map(|list| self.store(&list));
        let phase = phase as f32 / OPENING_PHASE as f32;
        self.all.push(Sample { start, lengths, phase, score, result });
    }

    /// Appends a list, splitting what is too large for one use, and returns its length.
    fn store(&mut self, list: &[(usize, i32)]) -> u16 {
        let start = self.uses.len();
        for &(slot, mut times) in list {
            while times != 0 {
                let part = times.clamp(-MAX_TIMES, MAX_TIMES);
                self.uses.push(Use((part << SLOT_BITS) as i16 | slot as i16));
                times -= part;
            }
        }
        (self.uses.len() - start) as u16
    }

    pub fn uses(&self, sample: &Sample) -> Uses<'_> {
        let mut rest = &self.uses[sample.start..];
        let [plain, white_danger, black_danger, white_scale, black_scale] =
            sample.lengths.map(|length| rest.split_off(..length.into()).unwrap_or_default());
        Uses { plain, danger: [white_danger, black_danger], scale: [white_scale, black_scale] }
    }
}

/// What is learnt from, and what only checks the learning.
pub struct Data {
    pub training: Samples,
    pub held_out: Samples,
}

impl Data {
    /// Reads one in `thinning` of the quiet positions of `files`; `None` if interrupted.
    pub fn read(terms: Terms, files: &[PathBuf], thinning: u32, seed: u64) -> Result<Option<Self>> {
        let mut data = Self { training: Samples::of(terms), held_out: Samples::of(terms) };
        let bar = progress::bar(0, files.len() as u64, "files");
        for (number, file) in (0..).zip(files) {
            // A stream for each file keeps its split when an earlier file grows.
            let mut random = Random::new(seed ^ Random::new(number).bits());
            for game in Reader::open(file)? {
                if progress::interrupted() {
                    return Ok(None);
                }
                let (game, held_out) = (game?, random.below(HELD_OUT_ONE_IN) == 0);
                game.check_plain()?;
                let samples = if held_out { &mut data.held_out } else { &mut data.training };
                game.replay_quiet(|position, score| {
                    if random.below(thinning) == 0 {
                        samples.push(position, score.into(), f32::from(game.half_points) / 2.0);
                    }
                })?;
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(Some(data))
    }
}
