//! Alpha-beta: the search of one node, and of everything below it.
//!
//! Start reading at `pvs`. Each technique is a small method of [`Searcher`], whose state is
//! private to this module: the root drives it through the `pub` methods alone.

mod correction;
mod evaluating;
mod extensions;
mod history_updates;
mod move_loop;
mod move_pruning;
mod path;
mod picking;
mod probing;
mod pruning;
mod pvs;
mod quiescence;
mod reductions;
mod repetitions;
#[cfg(test)]
mod rig;

use bytemuck::Zeroable;
use correction::Corrections;
use path::Frame;
pub use repetitions::KeyRing;

use super::ordering::{Histories, MoveStack};
use super::pv::Pv;
use super::{Bound, Params, Setup, Techniques, Tt};
use crate::array::Array;
use crate::board::{Move, Position};
use crate::eval::Score;
use crate::eval::nnue::{Accumulators, Simd};
use crate::profile::Profile;

/// One thread's stacks and histories.
#[derive(Zeroable)]
pub struct NodeMemory<P: Profile> {
    pub keys: KeyRing<P>,
    pub accumulators: Accumulators<P>,
    /// This search's beta cutoffs outside quiescence, and those by the first move searched.
    pub cutoffs: u64,
    pub first_move_cutoffs: u64,
    frames: Array<Frame, P::Plies>,
    moves: MoveStack<P>,
    histories: Histories<P>,
    corrections: Corrections<P>,
    /// The triangular PV table: the principal variation from each of the first plies.
    pvs: Array<Pv<P>, P::PvMoves>,
}

impl<P: Profile> NodeMemory<P> {
    /// Forgets the histories.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut self.histories);
        bytemuck::write_zeroes(&mut self.corrections);
    }
}

/// What alpha-beta asks of the root that runs it.
pub trait Supervisor {
    /// Checks the limits. It gives whether to stop, and the node count at which to ask again.
    fn poll(&mut self, nodes: u64) -> (bool, u64);

    /// The depth of the current iteration.
    fn root_depth(&self) -> u32;

    /// The root move to search first.
    fn first_root_move(&self) -> Option<Move>;

    /// Whether to search the root move `mv`.
    fn allows_root_move(&self, mv: Move) -> bool;

    /// Whether some root moves may be left out, so that the root's score isn't fit for the TT.
    fn restricts_root(&self) -> bool;

    /// The search of a root move begins, at this node count.
    fn begin_root_move(&mut self, nodes: u64);

    /// That move has raised alpha.
    fn record_root_move(&mut self, best: &BestRootMove);

    /// The tablebase result of `position`, `ply` plies below the root, if it is to be probed.
    fn probe_tablebases(&self, position: &Position, ply: usize) -> Option<Score>;
}

/// A new best move at the root.
pub struct BestRootMove<'a> {
    pub pv: &'a [Option<Move>],
    pub score: Score,
    pub bound: Bound,
    pub selective_depth: usize,
    /// The node count at the end of its search.
    pub nodes: u64,
}

/// The state of one thread's alpha-beta search.
///
/// Small fields come first, where a Cortex-M0's short offsets reach them. Otherwise every frame of
/// the recursion would hold their addresses.
#[repr(C)]
pub struct Searcher<'a, P: Profile, C, S> {
    /// The recursion is unwinding, and its scores mean nothing.
    stopped: bool,
    ply: usize,
    /// The searches of a position from within its own node that are under way.
    nested_searches: usize,
    /// While a null move is being verified, no other is tried before this ply.
    nmp_min_ply: usize,
    selective_depth: usize,

    cpu: C,
    memory: &'a mut NodeMemory<P>,
    nodes: u64,
    next_poll: u64,
    pub root: S,
    position: Position,
    setup: Setup<'a>,
}

impl<'a, P: Profile, C: Simd, S: Supervisor> Searcher<'a, P, C, S> {
    #[inline(always)]
    pub fn new(cpu: C, memory: &'a mut NodeMemory<P>, setup: &Setup<'a>, root: S) -> Self {
        if let Some(network) = setup.network::<P>() {
            memory.accumulators.start(cpu, network, setup.root);
        }
        Self {
            stopped: false,
            ply: 0,
            nested_searches: 0,
            nmp_min_ply: 0,
            selective_depth: 0,
            cpu,
            memory,
            nodes: 0,
            next_poll: 0,
            root,
            position: setup.root.clone(),
            setup: *setup,
        }
    }

    /// Resets what belongs to one search, and gives the root's evaluation. A search that resumes
    /// after a pause skips this.
    #[inline(always)]
    pub fn begin_search(&mut self) -> Score {
        self.memory.histories.begin_search(self.memory.cutoffs);
        (self.memory.cutoffs, self.memory.first_move_cutoffs) = (0, 0);
        bytemuck::fill_zeroes(&mut self.memory.frames);
        // In check there is no static evaluation for the guesses to start from.
        let guess = self.fallback_eval();
        self.frame_mut().set_guess(guess);
        guess
    }

    /// Whether the search has to unwind. It checks the limits every so many nodes.
    #[inline(always)]
    pub fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.stopped
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) {
        (self.stopped, self.next_poll) = self.root.poll(self.nodes);
    }

    #[cfg(feature = "mcts")]
    pub fn stop(&mut self) {
        self.stopped = true;
    }

    #[inline(always)]
    pub fn has_stopped(&self) -> bool {
        self.stopped
    }

    #[inline(always)]
    pub fn cpu(&self) -> C {
        self.cpu
    }

    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.ply
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn set_nodes(&mut self, nodes: u64) {
        self.nodes = nodes;
    }

    #[cfg(feature = "mcts")]
    pub fn selective_depth(&self) -> usize {
        self.selective_depth
    }

    #[inline(always)]
    pub fn reset_selective_depth(&mut self) {
        self.selective_depth = 0;
    }

    /// The principal variation from the root.
    #[inline(always)]
    pub fn pv(&self) -> &Pv<P> {
        &self.memory.pvs[0]
    }

    #[inline(always)]
    pub fn keys(&self) -> &KeyRing<P> {
        &self.memory.keys
    }

    /// Lends the move stack, which must be given back at the same height.
    #[inline(always)]
    pub fn move_stack(&mut self) -> &mut MoveStack<P> {
        &mut self.memory.moves
    }

    #[inline(always)]
    pub fn position_and_move_stack(&mut self) -> (&Position, &mut MoveStack<P>) {
        (&self.position, &mut self.memory.moves)
    }

    #[inline(always)]
    pub fn tt(&self) -> Tt<'a> {
        self.setup.tt
    }

    /// Confines the search to a part of its TT, so that the rest can hold something else.
    #[inline(always)]
    pub fn set_tt(&mut self, tt: Tt<'a>) {
        self.setup.tt = tt;
    }

    #[inline(always)]
    fn uses(&self, technique: Techniques) -> bool {
        self.setup.uses::<P>(technique)
    }

    #[inline(always)]
    fn params(&self) -> &'a Params {
        self.setup.params::<P>()
    }
}
