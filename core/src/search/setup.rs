//! What the threads of one search share.

use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::root::Ballot;
use super::{Budget, Control, Limits, Params, Source, Style, Techniques, Tt};
use crate::backend::Backend;
use crate::board::Position;
use crate::eval::{WinCurve, nnue::Network};
use crate::profile::Profile;

/// One thread's counters and stop flag, which the other threads can reach.
pub struct Seat {
    pub nodes: AtomicUsize,
    pub tablebase_hits: AtomicUsize,
    /// Tells a helper that the search is over.
    pub dismissed: AtomicBool,
    /// Whether a helper's memory is set up. If not, the helper does that before it searches.
    pub is_prepared: AtomicBool,
    pub ballot: Ballot,
}

// SAFETY: zeros are valid atomics. Deriving fails where they can only be loaded and stored.
unsafe impl Zeroable for Seat {}

/// What is the same for every thread of one search.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub root: &'a Position,
    pub limits: &'a Limits<'a>,
    pub control: &'a Control,
    /// One for each thread. The first is the leader's, which keeps the time and gives the result.
    pub seats: &'a [Seat],
    pub tt: Tt<'a>,
    pub network: Option<Network<'a>>,
    pub tablebases: Option<Source<'a>>,
    #[cfg(feature = "book")]
    pub book_move: Option<crate::Move>,
    pub curve: WinCurve,
    pub budget: Budget,
    pub lines: usize,
    pub techniques: Techniques,
    pub style: Style,
    pub backend: Backend,
    #[cfg(feature = "tune")]
    pub params: &'a Params,
}

impl<'a> Setup<'a> {
    /// The network. In a profile without one this is a constant `None`, which drops the code.
    #[inline(always)]
    pub(super) fn network<P: Profile>(&self) -> Option<&Network<'a>> {
        self.network.as_ref().filter(|_| P::NETWORK_RUNS > 0)
    }

    #[inline(always)]
    pub(super) fn uses<P: Profile>(&self, technique: Techniques) -> bool {
        !P::LACKS.intersects(technique) && self.techniques.has(technique)
    }

    #[inline(always)]
    #[cfg_attr(not(feature = "tune"), expect(clippy::unused_self, reason = "tuning builds use it"))]
    #[cfg_attr(
        feature = "tune",
        expect(clippy::extra_unused_type_parameters, reason = "other builds use it")
    )]
    pub(super) fn params<P: Profile>(&self) -> &'a Params {
        #[cfg(feature = "tune")]
        return self.params;
        #[cfg(not(feature = "tune"))]
        if P::CLASS == crate::profile::Class::Tiny { &Params::TINY } else { &Params::DEFAULT }
    }
}

impl Seat {
    /// Only the seat's own thread writes the count, so a load and a store are enough.
    pub(super) fn add_tablebase_hits(&self, hits: usize) {
        self.tablebase_hits.store(self.tablebase_hits.load(Relaxed).wrapping_add(hits), Relaxed);
    }
}
