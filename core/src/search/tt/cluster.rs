//! How TT entries are packed into memory.

use core::ops::Range;
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::Entry;
use crate::profile::Profile;
use crate::search::Bound;

pub(super) const WAYS: usize = 4;
pub(super) const AGES: u16 = 32;

/// The entries that one key may use: half a cache line.
///
/// A large TT gives up the first entry for speed. Its check holds the epoch in which the cluster
/// was written, so that a clear only starts a new epoch. Its slot holds the static evaluations of
/// the other three.
#[repr(C, align(32))]
pub struct Cluster {
    pub(super) checks: [AtomicU16; WAYS],
    pub(super) slots: [Slot; WAYS],
}

static_assertions::const_assert_eq!(size_of::<Cluster>(), 32);

// SAFETY: it is all atomic integers. Deriving fails where they can only be loaded and stored.
unsafe impl Zeroable for Cluster {}

/// A move, a score and a [`Tag`].
pub type Slot = [AtomicU16; 3];

impl Cluster {
    #[inline(always)]
    pub(super) fn ways<P: Profile>() -> Range<usize> {
        P::LARGE_TT.into()..WAYS
    }

    #[inline(always)]
    pub(super) fn way_of<P: Profile>(&self, key: u64) -> Option<usize> {
        Self::ways::<P>().find(|&way| self.checks[way].load(Relaxed) == key as u16)
    }

    #[inline(always)]
    pub(super) fn tag(&self, way: usize) -> Tag {
        let [_, _, tag] = &self.slots[way];
        Tag(tag.load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn eval<P: Profile>(&self, way: usize) -> Option<&AtomicU16> {
        self.slots[0].get(way.wrapping_sub(1)).filter(|_| P::LARGE_TT)
    }

    #[inline(always)]
    pub(super) fn epoch(&self) -> u16 {
        self.checks[0].load(Relaxed)
    }

    pub(super) fn reset(&self, epoch: u16) {
        for (check, [mv, _, tag]) in self.checks.iter().zip(&self.slots) {
            check.store(0, Relaxed);
            mv.store(0, Relaxed);
            tag.store(0, Relaxed);
        }
        self.checks[0].store(epoch, Relaxed);
    }
}

/// From the lowest bit: 8 for the depth plus one, 2 for the bound, 1 for `was_pv`, 5 for the age.
/// An empty slot has zero.
#[derive(Clone, Copy)]
pub(super) struct Tag(pub(super) u16);

impl Tag {
    #[inline(always)]
    pub(super) fn new(entry: &Entry, age: u16) -> Self {
        let bound = entry.bound.map_or(3, |bound| bound as u16);
        let depth = entry.depth.clamp(0, 254) as u16;
        Self((depth + 1) | bound << 8 | u16::from(entry.was_pv) << 10 | age << 11)
    }

    #[inline(always)]
    pub(super) fn depth(self) -> i32 {
        i32::from(self.0 & 0xff) - 1
    }

    #[inline(always)]
    pub(super) fn bound(self) -> Option<Bound> {
        match self.0 >> 8 & 3 {
            0 => Some(Bound::Exact),
            1 => Some(Bound::Lower),
            2 => Some(Bound::Upper),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn was_pv(self) -> bool {
        self.0 >> 10 & 1 == 1
    }

    /// The searches that have begun since it was written.
    #[inline(always)]
    pub(super) fn relative_age(self, age: u16) -> i32 {
        (age.wrapping_sub(self.0 >> 11) % AGES).into()
    }
}
