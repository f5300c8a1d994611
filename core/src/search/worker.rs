//! One thread's part in a search: its memory, what it shares with the others, and its state.

use core::any::Any;
use core::sync::atomic::{AtomicBool, AtomicUsize};

use bytemuck::Zeroable;

use super::correction::Corrections;
use super::deepening::Progress;
use super::history::Histories;
use super::move_stack::MoveStack;
use super::path::{Frame, KeyRing};
use super::pv::{Pv, RootLine};
use super::tablebases::{Probing, Source};
use super::{Budget, Control, Host, Limits, Params, Style, Techniques, Tt};
use crate::array::Array;
use crate::backend::{Backend, dispatch};
use crate::board::{Compact, Position};
use crate::eval::WinCurve;
use crate::eval::nnue::{Accumulators, Network, Simd};
use crate::profile::{Class, Full, Profile, Small, Tiny};

/// All that is large about a worker. Zeros are a fresh one, so it is built in place.
#[derive(Zeroable)]
pub struct Memory<P: Profile> {
    pub progress: Progress,
    /// The last search's [`Style::tt_use`]; 0 while the table is empty.
    pub tt_use: u8,
    pub keys: KeyRing<P>,
    pub accumulators: Accumulators<P>,
    #[cfg(feature = "mcts")]
    pub tree: crate::mcts::Usage,
    pub(super) frames: Array<Frame, P::Plies>,
    pub(super) moves: MoveStack<P>,
    pub(super) histories: Histories<P>,
    pub(super) corrections: Corrections<P>,
    pub(super) probing: Probing<P>,
    /// The variation from each of the first plies.
    pub(super) pvs: Array<Pv<P>, P::PvMoves>,
    /// The lines of the last iteration that ended, and those of the one in hand.
    pub(super) lines: Array<RootLine<P>, P::Lines>,
    pub(super) drafts: Array<RootLine<P>, P::Lines>,
}

impl<P: Profile> Memory<P> {
    /// Forgets what earlier searches have taught.
    pub fn forget(&mut self) {
        self.tt_use = 0;
        bytemuck::write_zeroes(&mut self.histories);
        bytemuck::write_zeroes(&mut self.corrections);
        #[cfg(feature = "mcts")]
        bytemuck::write_zeroes(&mut self.tree);
    }
}

/// What the other threads see of a worker.
pub struct Seat {
    pub nodes: AtomicUsize,
    pub tablebase_hits: AtomicUsize,
    /// Tells a helper that the search is over.
    pub dismissed: AtomicBool,
}

// SAFETY: zeros are valid atomics. Deriving fails where they can only be loaded and stored.
unsafe impl Zeroable for Seat {}

/// What is the same for every worker of one search.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub root: &'a Position,
    pub limits: &'a Limits<'a>,
    pub control: &'a Control,
    /// The first is the leader's, who keeps the time and whose result counts.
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
    /// The network, in a way that lets a profile without one drop the code.
    #[inline(always)]
    pub(super) fn network<P: Profile>(&self) -> Option<&Network<'a>> {
        self.network.as_ref().filter(|_| P::NETWORK_RUNS > 0)
    }
}

/// A worker while it searches. Small fields come first, where a Cortex-M0's short offsets reach
/// them, or else every frame of the recursion would hold their addresses.
#[repr(C)]
pub struct Searcher<'a, P: Profile, C> {
    /// The recursion is unwinding.
    pub(super) stopped: bool,
    /// It unwinds only because the slice is over.
    pub(super) paused: bool,
    /// The caller has asked for the end.
    pub(super) interrupted: bool,

    pub(super) ply: usize,
    /// The searches of a position within its own search that are under way.
    pub(super) nested_searches: usize,
    /// No null move is tried nearer to the root, while one is being verified.
    pub(super) nmp_min_ply: usize,
    pub(super) selective_depth: usize,

    pub(super) cpu: C,
    pub(super) memory: &'a mut Memory<P>,
    pub(super) nodes: u64,
    pub(super) next_poll: u64,
    pub(super) position: Position,

    pub(super) setup: Setup<'a>,
    pub(super) seat: &'a Seat,
    pub(super) host: &'a mut dyn Host,
    pub(super) slice_end: u64,
}

impl<'a, P: Profile, C: Simd> Searcher<'a, P, C> {
    #[inline(always)]
    pub(super) fn uses(&self, technique: Techniques) -> bool {
        let lacks = P::CLASS == Class::Tiny && Techniques::NOT_IN_TINY.intersects(technique);
        !lacks && self.setup.techniques.has(technique)
    }

    #[inline(always)]
    #[cfg_attr(not(feature = "tune"), expect(clippy::unused_self, reason = "tuning builds use it"))]
    pub(super) fn params(&self) -> &'a Params {
        #[cfg(feature = "tune")]
        return self.setup.params;
        #[cfg(not(feature = "tune"))]
        if P::CLASS == Class::Tiny { &Params::TINY } else { &Params::DEFAULT }
    }

    pub(super) fn leads(&self) -> bool {
        core::ptr::eq(self.seat, self.setup.seats.as_ptr())
    }
}

/// Does one worker's share of a search.
///
/// The search is compiled here, once for each profile, and not again in every crate that names
/// an engine. The linker keeps only the profiles that are used.
pub fn work<'a, P: Profile>(
    memory: &'a mut Memory<P>,
    setup: &Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
) {
    let memory: &mut dyn Any = memory;
    if const { matches!(P::CLASS, Class::Full) } {
        if let Some(memory) = memory.downcast_mut() {
            work_full(memory, setup, seat, host);
        }
    } else if const { matches!(P::CLASS, Class::Small) } {
        if let Some(memory) = memory.downcast_mut() {
            work_small(memory, setup, seat, host);
        }
    } else if let Some(memory) = memory.downcast_mut() {
        work_tiny(memory, setup, seat, host);
    }
}

/// The one place where a search chooses its back end.
#[inline(never)]
fn work_full<'a>(
    memory: &'a mut Memory<Full>,
    setup: &Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
) {
    dispatch!(setup.backend, |cpu| work_on(cpu, memory, setup, seat, host));
}

#[inline(never)]
fn work_small<'a>(
    memory: &'a mut Memory<Small>,
    setup: &Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
) {
    work_on(Compact, memory, setup, seat, host);
}

#[inline(never)]
fn work_tiny<'a>(
    memory: &'a mut Memory<Tiny>,
    setup: &Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
) {
    work_on(Compact, memory, setup, seat, host);
}

fn work_on<'a, P: Profile>(
    cpu: impl Simd,
    memory: &'a mut Memory<P>,
    setup: &Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
) {
    let mut searcher = Searcher {
        cpu,
        position: setup.root.clone(),
        memory,
        setup: *setup,
        seat,
        host,
        ply: 0,
        nested_searches: 0,
        nmp_min_ply: 0,
        selective_depth: 0,
        nodes: 0,
        next_poll: 0,
        slice_end: u64::MAX,
        stopped: false,
        paused: false,
        interrupted: false,
    };
    searcher.run();
}
