//! What the motifs add to the accumulators. The structural ones' part is cached, as in a pawn hash
//! table.

use bytemuck::Zeroable;

use super::features::View;
use super::motifs::{MOTIF_WIDTH, MOTIFS, Motif, MotifList, Structure};
use super::motifs::{for_each_motif, for_each_structural_motif};
use super::{Run, Simd, Weights};
use crate::array::{Array, Length};
use crate::board::{Color, Position};

pub const MOTIF_RUNS: usize = MOTIF_WIDTH / 32;

/// The weights of one motif.
pub type MotifRow = [Weights; MOTIF_RUNS];
/// The parts of White's and Black's accumulators that motifs reach.
pub type MotifSums = [[Run; MOTIF_RUNS]; Color::COUNT];

/// A network's rows of motifs, and White's and Black's views of one position.
#[derive(Clone, Copy)]
pub struct MotifRows<'a> {
    pub rows: &'a [MotifRow],
    pub views: [View; 2],
}

impl MotifRows<'_> {
    /// Adds each motif of `position` to the `sums`.
    #[inline(always)]
    pub fn add_all<C: Simd>(
        self,
        cpu: C,
        position: &Position,
        cache: &mut StructureCache<impl Length>,
        sums: &mut MotifSums,
    ) {
        // Asking the rows for the version, and not the header, spares a check of each index.
        let all = self.rows.len() >= MOTIFS;
        if C::LISTS_MOTIFS {
            let listed = cpu.enabled_apart(
                #[inline(always)]
                || MotifList::of(cpu, position, all),
            );
            for motif in listed.iter() {
                add(&mut sums[0], &self.rows[self.views[0].motif(motif)]);
            }
            for motif in listed.iter() {
                add(&mut sums[1], &self.rows[self.views[1].motif(motif)]);
            }
        } else {
            for_each_motif(cpu, position, all, self.adding_to(sums));
        }
        if all {
            let known = cache.get(
                Structure::of(position),
                #[inline(always)]
                |sums| *sums = self.structural_sums(cpu, position),
            );
            debug_assert!(*known == self.structural_sums(cpu, position));
            let [white, black]: &[[[i16; 32]; MOTIF_RUNS]; 2] = bytemuck::must_cast_ref(known);
            add(&mut sums[0], white);
            add(&mut sums[1], black);
        }
    }

    #[inline(always)]
    fn structural_sums(self, cpu: impl Simd, position: &Position) -> MotifSums {
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                let (mut sums, rows) = (MotifSums::zeroed(), &self.rows[..MOTIFS]);
                for_each_structural_motif(position, Self { rows, ..self }.adding_to(&mut sums));
                sums
            },
        )
    }

    /// Adds a motif to both sides' `sums`.
    #[inline(always)]
    fn adding_to(self, sums: &mut MotifSums) -> impl FnMut(Motif) {
        #[inline(always)]
        move |motif| {
            add(&mut sums[0], &self.rows[self.views[0].motif(motif)]);
            add(&mut sums[1], &self.rows[self.views[1].motif(motif)]);
        }
    }
}

#[inline(always)]
fn add<T: Copy + Into<i16>>(sums: &mut [Run; MOTIF_RUNS], row: &[[T; 32]; MOTIF_RUNS]) {
    for index in 0..MOTIF_RUNS {
        sums[index] = sums[index].lanewise(&row[index], i16::wrapping_add);
    }
}

#[derive(Zeroable)]
pub struct StructureCache<L: Length> {
    sums: Array<MotifSums, L>,
    structures: Array<Structure, L>,
}

impl<L: Length> StructureCache<L> {
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.structures);
    }

    /// The sums of `structure`, which `work_out` writes unless they are known.
    #[inline(always)]
    fn get(&mut self, structure: Structure, work_out: impl FnOnce(&mut MotifSums)) -> &MotifSums {
        let slot = (((structure.hash() >> 32) * L::LEN as u64) >> 32) as usize;
        if self.structures[slot] != structure {
            self.structures[slot] = structure;
            work_out(&mut self.sums[slot]);
        }
        &self.sums[slot]
    }
}
