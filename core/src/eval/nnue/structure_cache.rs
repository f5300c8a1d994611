//! A cache of what the structural motifs add to the accumulators, like a pawn hash table.

use bytemuck::Zeroable;

use super::motifs::Structure;
use super::network::MotifSums;
use crate::array::{Array, Length};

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
    pub fn get(
        &mut self,
        structure: Structure,
        work_out: impl FnOnce(&mut MotifSums),
    ) -> &MotifSums {
        let slot = (((structure.hash() >> 32) * L::LEN as u64) >> 32) as usize;
        if self.structures[slot] != structure {
            self.structures[slot] = structure;
            work_out(&mut self.sums[slot]);
        }
        &self.sums[slot]
    }
}
