//! What the motifs add to the accumulators. The structural ones' part is cached, as in a pawn hash
//! table.

use bytemuck::Zeroable;

use super::features::View;
use super::motifs::{MOTIF_WIDTH, MOTIFS, Motif, MotifList, Structure};
use super::motifs::{for_each_motif, for_each_structural_motif};
use super::{Run, Simd, Weights};
use crate::array::{Array, Length};
use crate::backend::prefetch;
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
    /// The `sums` with each motif of `position` added. They stay in registers meanwhile.
    #[inline(always)]
    pub fn add_all<C: Simd>(
        self,
        cpu: C,
        position: &Position,
        cache: &mut StructureCache<impl Length>,
        mut sums: MotifSums,
    ) -> MotifSums {
        // Asking the rows for the version, and not the header, spares a check of each index.
        if self.rows.len() < MOTIFS {
            return self.add_basic(cpu, position, sums);
        }
        let structure = Structure::of(position);
        cache.prefetch(structure);
        if C::LISTS_MOTIFS {
            let listed = cpu.enabled_apart(
                #[inline(always)]
                || MotifList::of(cpu, position),
            );
            for motif in listed.iter() {
                add(&mut sums[0], &self.rows[self.views[0].motif(motif)]);
            }
            for motif in listed.iter() {
                add(&mut sums[1], &self.rows[self.views[1].motif(motif)]);
            }
        } else {
            for_each_motif(cpu, position, true, self.adding_to(&mut sums));
        }
        let known = cache.get(
            structure,
            #[inline(always)]
            |sums| *sums = self.structural_sums(cpu, position),
        );
        debug_assert!(*known == self.structural_sums(cpu, position));
        let [white, black]: &[[[i16; 32]; MOTIF_RUNS]; 2] = bytemuck::must_cast_ref(known);
        add(&mut sums[0], white);
        add(&mut sums[1], black);
        sums
    }

    /// The same for version 1 of the network file, which has only the basic motifs.
    #[inline(always)]
    fn add_basic(self, cpu: impl Simd, position: &Position, mut sums: MotifSums) -> MotifSums {
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                for_each_motif(cpu, position, false, self.adding_to(&mut sums));
                sums
            },
        )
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

    #[inline(always)]
    fn slot(structure: Structure) -> usize {
        (((structure.hash() >> 32) * L::LEN as u64) >> 32) as usize
    }

    #[inline(always)]
    fn prefetch(&self, structure: Structure) {
        let slot = Self::slot(structure);
        prefetch(&self.structures[slot]);
        self.sums[slot].as_flattened().iter().for_each(prefetch);
    }

    /// The sums of `structure`, which `work_out` writes unless they are known.
    #[inline(always)]
    fn get(&mut self, structure: Structure, work_out: impl FnOnce(&mut MotifSums)) -> &MotifSums {
        let slot = Self::slot(structure);
        if self.structures[slot] != structure {
            self.structures[slot] = structure;
            work_out(&mut self.sums[slot]);
        }
        &self.sums[slot]
    }
}
