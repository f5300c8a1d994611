//! The root of the search.
//!
//! [`Driver`] runs one thread's search from start to end: iterative deepening, or MCTS or the mate
//! solver in its place, and then a level's choice of move. It owns alpha-beta's [`Searcher`], but
//! can reach only its public methods. [`Root`] is the state that alpha-beta calls back into.

mod choosing;
mod deepening;
mod lines;
mod mate;
#[cfg(feature = "mcts")]
mod monte_carlo;
mod moves;
mod stopping;
mod supervisor;
mod tablebases;
mod time;
mod voting;

use core::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;
use choosing::Choice;
pub use choosing::{Chooser, Probe, RootSearch};
use deepening::Progress;
pub use mate::MateOutcome;
use moves::RootMoves;
use tablebases::Probing;
pub use time::Budget;
use time::LastScore;
pub use voting::Ballot;
#[cfg(test)]
pub use voting::Vote;

use super::node::{NodeMemory, Searcher};
use super::pv::RootLine;
use super::{Host, Seat, Setup};
use crate::array::Array;
use crate::board::Move;
use crate::eval::nnue::Simd;
use crate::profile::{Class, Profile};

/// A slice retraces part of the last one, so short slices might never get any further. Each pause
/// within one search of the root adds this many nodes to the shortest slice allowed.
const NODES_PER_PAUSE: u32 = 256;

/// The root's data. It outlives the call, so that a paused search can resume and a finished one
/// can be reported.
#[derive(Zeroable)]
#[repr(C)]
pub struct RootMemory<P: Profile> {
    pub progress: Progress,
    /// The last search's [`Style::tt_use`](super::Style::tt_use); 0 while the TT is empty.
    pub tt_use: u8,
    last_score: LastScore,
    probing: Probing,
    #[cfg(feature = "mcts")]
    pub tree: crate::mcts::Usage,
    moves: RootMoves<P>,
    /// The `MultiPV` lines of the last finished iteration.
    pub(super) lines: Array<RootLine<P>, P::Lines>,
    /// Those of the current iteration.
    drafts: Array<RootLine<P>, P::Lines>,
}

impl<P: Profile> RootMemory<P> {
    /// Notes that the TT, and any tree in it, has been cleared.
    pub fn clear(&mut self) {
        (self.tt_use, self.last_score) = (0, LastScore::zeroed());
        #[cfg(feature = "mcts")]
        bytemuck::write_zeroes(&mut self.tree);
    }
}

/// The root's state during one call.
#[repr(C)]
struct Root<'a, P: Profile> {
    /// The search has stopped only because its slice is over.
    paused: bool,
    /// The caller has asked it to stop.
    interrupted: bool,
    /// Whether this is the main thread, which keeps the time and gives the result.
    leads: bool,
    memory: &'a mut RootMemory<P>,
    setup: &'a Setup<'a>,
    seat: &'a Seat,
    host: &'a mut dyn Host,
    /// The node count at which to pause.
    slice_end: u64,
}

/// Runs one thread's search.
pub struct Driver<'a, P: Profile, C> {
    searcher: Searcher<'a, P, C, Root<'a, P>>,
}

impl<'a, P: Profile, C: Simd> Driver<'a, P, C> {
    #[inline(always)]
    pub fn new(
        cpu: C,
        memory: &'a mut RootMemory<P>,
        node_memory: &'a mut NodeMemory<P>,
        setup: &'a Setup<'a>,
        seat: &'a Seat,
        host: &'a mut dyn Host,
    ) -> Self {
        let root = Root {
            paused: false,
            interrupted: false,
            leads: core::ptr::eq(seat, setup.seats.as_ptr()),
            memory,
            setup,
            seat,
            host,
            slice_end: u64::MAX,
        };
        Self { searcher: Searcher::new(cpu, node_memory, setup, root) }
    }

    /// Searches until a limit is met, and leaves the result in the root's memory. A `chooser`
    /// may then replace the best move.
    pub fn run(&mut self, chooser: Option<Chooser>) {
        if !self.progress().paused {
            self.begin();
        }
        self.begin_slice();
        if self.memory().moves.count() > 0 && !self.progress().from_book {
            self.think();
            if let Some(chooser) = chooser {
                self.consult(chooser);
            }
        }
        let (nodes, paused) = (self.searcher.nodes(), self.searcher.root.paused);
        let progress = self.progress_mut();
        (progress.nodes, progress.paused, progress.is_conclusive) = (nodes, paused, !paused);
        if self.leads() && !paused {
            self.finish();
        }
    }

    /// Starts a new search, with lines that can stand as the result if no iteration finishes.
    #[inline(never)]
    fn begin(&mut self) {
        let (limits, root) = (self.setup().limits, &mut self.searcher.root);
        root.memory.progress = Progress::new(root.host.now_ms().unwrap_or(0), limits.ponder);
        root.memory.progress.stopped_before_start =
            root.setup.control.is_stopped() && limits.slice_nodes.is_none();
        if P::SOLVES_MATES && limits.mate.is_some() {
            root.memory.progress.mate.outcome = Some(MateOutcome::Undecided);
        }
        let eval = self.searcher.begin_search();
        self.list_root_moves(eval);
        if P::TABLEBASES {
            self.consult_tablebases();
        }
        #[cfg(feature = "book")]
        if let Some(mv) = self.setup().book_move {
            self.memory_mut().adopt_book_move(mv);
        }
        self.begin_line();
    }

    fn begin_slice(&mut self) {
        let root = &mut self.searcher.root;
        let progress = &root.memory.progress;
        // A helper starts afresh with each slice, and only its seat has its earlier count.
        let nodes = if root.leads { progress.nodes } else { root.seat.nodes.load(Relaxed) as u64 };
        let slice = root.setup.limits.slice_nodes.unwrap_or(u64::MAX);
        root.slice_end = nodes.saturating_add(slice.max(u64::from(progress.least_slice) + 1));
        self.searcher.set_nodes(nodes);
    }

    /// Runs the kind of search that the options and limits ask for.
    fn think(&mut self) {
        #[cfg(feature = "mcts")]
        if let Some(policy) = self.setup().style.tree {
            return self.grow_tree(policy);
        }
        let least_slice = &mut self.progress_mut().least_slice;
        *least_slice = least_slice.saturating_add(NODES_PER_PAUSE);
        match self.setup().limits.mate {
            Some(moves) if P::SOLVES_MATES => self.seek_mate(moves),
            _ => self.deepen_iteratively(),
        }
    }

    fn finish(&mut self) {
        let stopped = self.searcher.has_stopped();
        if stopped {
            self.memory_mut().keep_unfinished_line();
            if P::CLASS != Class::Tiny {
                self.guess_reply();
            }
        }
        if P::SOLVES_MATES {
            self.settle_mate();
        }
        let is_outvoted = P::VOTES && self.count_votes();
        if stopped || is_outvoted || self.memory().lines[0].finding.depth == 0 {
            self.report_progress();
        }
        self.searcher.root.remember_score();
        self.searcher.root.wait_for_release();
    }

    /// Makes `mv`, runs `below` in the position after it, and unmakes it.
    #[inline(always)]
    fn after<R>(&mut self, mv: Move, below: impl FnOnce(&mut Self) -> R) -> R {
        let undo = self.searcher.make_move(mv);
        let result = below(self);
        self.searcher.unmake_move(&undo);
        result
    }

    /// As `after`, but `mv` isn't counted as a node: following the TT may go on past a node limit.
    fn look_after<R>(&mut self, mv: Move, below: impl FnOnce(&mut Self) -> R) -> R {
        self.after(mv, |driver| {
            driver.searcher.set_nodes(driver.searcher.nodes() - 1);
            below(driver)
        })
    }

    #[inline(always)]
    fn leads(&self) -> bool {
        self.searcher.root.leads
    }

    #[inline(always)]
    fn setup(&self) -> &'a Setup<'a> {
        self.searcher.root.setup
    }

    #[inline(always)]
    fn memory(&self) -> &RootMemory<P> {
        self.searcher.root.memory
    }

    #[inline(always)]
    fn memory_mut(&mut self) -> &mut RootMemory<P> {
        self.searcher.root.memory
    }

    #[inline(always)]
    fn progress(&self) -> &Progress {
        &self.memory().progress
    }

    #[inline(always)]
    fn progress_mut(&mut self) -> &mut Progress {
        &mut self.memory_mut().progress
    }
}
