//! One position of the tree.

use core::cell::Cell;

use super::chance::{Chance, Results};
use super::playout::Untried;
use crate::board::Move;
use crate::eval::{Score, WinCurve};

/// The index of a node. The root is node 0 and nobody's relative, so as a link 0 means none.
pub type Link = u32;

/// A move and what playouts have made of it, all from the side of the player who made the move.
///
/// It is as large as a cluster of the table, and holds only integers, which any bytes make.
#[repr(C)]
pub struct Node {
    /// Never written, so that a large TT still sees the cluster as cleared.
    _epoch: Cell<u16>,
    mv: Cell<u16>,
    /// Its prior probability, out of 2¹⁶.
    pub(super) prior: Cell<u16>,
    /// The plies up to a proven mate, counting this move: odd for a win, and 0 without a proof.
    mate_plies: Cell<u8>,
    /// Not 0 once every move from here has a node.
    complete: Cell<u8>,
    /// t/n and 2¹⁶/√n. Selection reads them for every child, and a playout changes them for one.
    pub(super) mean: Cell<Chance>,
    pub(super) inverse_sqrt_visits: Cell<u16>,
    /// The children are a list, from the newest to the oldest.
    pub(super) child: Cell<Link>,
    pub(super) sibling: Cell<Link>,
    /// n and t.
    pub(super) visits: Cell<u32>,
    pub(super) total: Cell<u64>,
}

impl Node {
    /// The memory of the table's `clusters`, as nodes.
    ///
    /// # Safety
    /// `T` must be all atomic or `Cell` integers, without padding. While nodes are written, nothing
    /// else may read or write the clusters.
    pub unsafe fn over<T>(clusters: &[T]) -> &[Self] {
        const { assert!(size_of::<T>() == size_of::<Self>() && align_of::<T>() >= align_of::<Self>()) };
        // SAFETY: size and alignment agree, and both types are shared mutable integers throughout,
        // without padding. The caller rules out a race.
        unsafe { core::slice::from_raw_parts(clusters.as_ptr().cast(), clusters.len()) }
    }

    /// Makes it an unvisited node without relatives; the root has no move.
    pub(super) fn reset(&self, untried: Option<Untried>) {
        self.mv.set(untried.map_or(0, |untried| untried.mv.to_bits()));
        self.prior.set(untried.map_or(0, |untried| untried.prior));
        self.mate_plies.set(0);
        self.complete.set(0);
        self.mean.set(Chance::EVEN);
        self.inverse_sqrt_visits.set(0);
        self.child.set(0);
        self.sibling.set(0);
        self.visits.set(0);
        self.total.set(0);
    }

    /// Takes over the playouts and the children of `other`.
    pub(super) fn inherit(&self, other: &Self) {
        self.mate_plies.set(other.mate_plies.get());
        self.complete.set(other.complete.get());
        self.mean.set(other.mean.get());
        self.child.set(other.child.take());
        self.visits.set(other.visits.get());
        self.total.set(other.total.get());
    }

    pub(super) fn record(&self, results: Results) {
        let visits = self.visits.get() + results.count;
        let total = self.total.get() + u64::from(results.total);
        self.visits.set(visits);
        self.total.set(total);
        self.mean.set(Chance((total / u64::from(visits)) as u16));
        self.inverse_sqrt_visits.set((u32::MAX / visits).isqrt() as u16);
    }

    pub fn mv(&self) -> Option<Move> {
        Move::from_bits(self.mv.get())
    }

    pub fn visits(&self) -> u32 {
        self.visits.get()
    }

    pub fn is_complete(&self) -> bool {
        self.complete.get() != 0
    }

    pub(super) fn set_complete(&self) {
        self.complete.set(1);
    }

    pub(super) fn mate_plies(&self) -> u8 {
        self.mate_plies.get()
    }

    pub(super) fn prove(&self, mate_plies: u8) {
        self.mate_plies.set(mate_plies);
    }

    pub fn is_proven(&self) -> bool {
        self.mate_plies() != 0
    }

    pub(super) fn is_won(&self) -> bool {
        self.mate_plies() % 2 == 1
    }

    /// The score of the move, in the position before it.
    pub fn score(&self, curve: WinCurve) -> Score {
        let mate = Score::mate_at(self.mate_plies().into());
        match self.mate_plies() {
            0 => Score::evaluation(curve.units(self.mean.get().centipawns())),
            _ if self.is_won() => mate,
            _ => -mate,
        }
    }

    /// A sort key, unique among siblings: quickest wins first, then the most visited moves, then
    /// the slowest losses.
    pub(super) fn rank(&self) -> impl Ord + Copy + use<> {
        let plies = i32::from(self.mate_plies());
        let proof = if plies == 0 {
            0
        } else if self.is_won() {
            256 - plies
        } else {
            plies - 256
        };
        (proof, self.visits(), self.mean.get(), self.mv.get())
    }
}
