//! The one front door: memory layout, options and search.

mod bench;
mod block;
mod endings;
#[cfg(feature = "book")]
mod openings;
mod option_table;
mod options;
mod style;
mod team;
#[cfg(feature = "mcts")]
mod tree;

use core::mem::MaybeUninit;
use core::sync::atomic::Ordering::Relaxed;

pub use bench::Bench;
use block::Block;
use option_table::Id;
pub use option_table::{OptionInfo, OptionKind, OptionScope};
use options::Options;
pub use team::{Helper, Leader};

use crate::backend::{Backend, dispatch};
use crate::board::{Compact, Move, Position, Variant};
use crate::eval::nnue::{Accumulators, Network, Simd};
use crate::eval::{self, Score, Value, Wdl, WdlModel, WinCurve};
use crate::profile::Profile;
use crate::search::{Budget, Cluster, Control, Host, Limits, Memory, Report, Seat, Setup, Table};
use crate::{Error, ErrorKind};

/// A chess engine that lives in a block of the caller's memory.
///
/// The value itself is a handle of a few hundred bytes. Engines share nothing that they write.
///
/// ```
/// use inlay_core::{Control, Engine, Full, Limits, Value};
///
/// let mut block = Box::new_uninit_slice(Engine::<Full>::memory_size(1, 1 << 20).unwrap());
/// let mut engine = Engine::<Full>::new(&mut block, 1)?;
/// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
///
/// let report = engine.search(&Limits::depth(6), &Control::new(), &mut ())?;
/// assert_eq!(report.best_line().value(), Value::Mate(1));
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub struct Engine<'m, P: Profile> {
    position: Position,
    options: Options,
    backend: Backend,
    network: Option<Network<'m>>,
    tablebases: Option<&'m dyn crate::Tablebases>,
    #[cfg(feature = "book")]
    openings: openings::Openings<'m>,
    /// One for each thread, and never none. The first also holds the game's keys.
    workers: &'m mut [Memory<P>],
    seats: &'m [Seat],
    table: Table<'m>,
    /// How the last search's scores are reported.
    curve: WinCurve,
    /// The seed of the last search, where the option gives none.
    entropy: u32,
    /// The position at the root of the tree, and whether all of its moves were allowed.
    #[cfg(feature = "mcts")]
    tree_root: Option<(Position, bool)>,
}

impl<'m, P: Profile> Engine<'m, P> {
    /// The bytes for an engine of so many `threads` with `table_bytes` of transposition table, in
    /// a block of any alignment; `None` if that is more than can be addressed.
    pub const fn memory_size(threads: usize, table_bytes: usize) -> Option<usize> {
        let table_bytes =
            if table_bytes < size_of::<Cluster>() { size_of::<Cluster>() } else { table_bytes };
        let size = threads as u128 * (size_of::<Memory<P>>() + size_of::<Seat>()) as u128
            + table_bytes as u128
            + (block::ALIGNMENT - 1) as u128;
        if size <= isize::MAX as u128 { Some(size as usize) } else { None }
    }

    /// Builds an engine in `block`, in the start position. What its workers leave of the block is
    /// the transposition table.
    ///
    /// # Errors
    /// If `threads` is 0, or the block is shorter than [`Self::memory_size`] with no table.
    pub fn new(block: &'m mut [MaybeUninit<u8>], threads: usize) -> Result<Self, Error> {
        Self::build(block, threads, Block::take)
    }

    /// As [`Self::new`], without touching the table's memory, so that a large engine starts at once.
    ///
    /// # Errors
    /// As for [`Self::new`].
    ///
    /// # Safety
    /// Every byte of `block` must be initialised. Unless they are zeros, the engine still plays
    /// legal moves, but its results aren't repeatable.
    pub unsafe fn new_zeroed(
        block: &'m mut [MaybeUninit<u8>],
        threads: usize,
    ) -> Result<Self, Error> {
        Self::build(block, threads, |block, count| {
            // SAFETY: the bytes are initialised, and a cluster is integers, which any bytes make.
            Some(unsafe { block.room(count)?.assume_init_mut() })
        })
    }

    fn build(
        block: &'m mut [MaybeUninit<u8>],
        threads: usize,
        take_table: fn(&mut Block<'m>, usize) -> Option<&'m mut [Cluster]>,
    ) -> Result<Self, Error> {
        if threads == 0 {
            return Err(Error::new(ErrorKind::InvalidValue, "an engine needs at least one thread"));
        }
        let too_small = Error::new(ErrorKind::Memory, "the block of memory is too small");
        let spare = Self::memory_size(threads, 0)
            .and_then(|least| block.len().checked_sub(least))
            .ok_or(too_small)?;
        // The count depends on the block's length and not on its address, as results must.
        let clusters = (1 + spare / size_of::<Cluster>()).min(u32::MAX as usize);
        // In falling order of alignment, so that only the first needs padding.
        const { assert!(align_of::<Memory<P>>() == block::ALIGNMENT) };
        let mut block = Block(block);
        let workers = block.take(threads).ok_or(too_small)?;
        let table = Table::new(take_table(&mut block, clusters).ok_or(too_small)?);
        let seats = block.take(threads).ok_or(too_small)?;

        let position = Position::start();
        let curve = WdlModel::CLASSIC.curve(&position);
        let (options, backend) = (Options::DEFAULT, Backend::PORTABLE);
        let mut engine = Self {
            position,
            options,
            backend,
            network: None,
            tablebases: None,
            #[cfg(feature = "book")]
            openings: openings::Openings::default(),
            workers,
            seats,
            table,
            curve,
            entropy: 0,
            #[cfg(feature = "mcts")]
            tree_root: None,
        };
        engine.set_network(None)?;
        Ok(engine)
    }

    /// Takes over the options, back end and game of `other`, but not its network or anything that
    /// it has learned: the way to another number of threads, size of table or profile.
    pub fn take_over<Q: Profile>(&mut self, other: &Engine<'_, Q>) {
        (self.options, self.backend) = (other.options.clone(), other.backend);
        self.entropy = other.entropy;
        self.set_position(other.position.clone());
        self.workers[0].keys.copy_from(&other.workers[0].keys);
        self.clear();
    }

    /// Chooses the instructions of the full profile's searches: [`Backend::PORTABLE`] until then.
    pub fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
    }

    /// The workers that [`Self::team`] gives.
    pub fn threads(&self) -> usize {
        self.workers.len()
    }

    /// The size of the transposition table.
    pub fn table_bytes(&self) -> usize {
        self.table.bytes()
    }

    /// Sets an option of [`OptionScope::Engine`] by its name.
    ///
    /// # Errors
    /// If there is no such option, it doesn't take the value, or it has another scope.
    pub fn set_option(
        &mut self,
        name: impl AsRef<[u8]>,
        value: impl AsRef<[u8]>,
    ) -> Result<(), Error> {
        let option = OptionInfo::find(name.as_ref())?;
        let terms = self.table_terms();
        self.options.set(&option, value.as_ref())?;
        if option.is(Id::ClearHash) || self.table_terms() != terms {
            self.clear();
        }
        self.abandon_search();
        Ok(())
    }

    /// The value of an option of [`OptionScope::Engine`], as [`OptionInfo::parse`] gives it.
    pub fn option(&self, option: &OptionInfo) -> Option<i32> {
        self.options.value_of(option).filter(|_| option.scope() == OptionScope::Engine)
    }

    /// How to read FENs and write moves for this engine: Chess960 if the option `UCI_Chess960` is
    /// on.
    pub fn variant(&self) -> Variant {
        if self.options.is_on(Id::Chess960) { Variant::Chess960 } else { Variant::Standard }
    }

    /// Evaluates with `network` from now on, or with the built-in one, and clears the engine.
    ///
    /// # Errors
    /// If the network is too large for the profile; the old one is kept.
    pub fn set_network(&mut self, network: Option<Network<'m>>) -> Result<(), Error> {
        let network = network.or(Network::embedded::<P>());
        if let Some(network) = &network {
            if !Accumulators::<P>::fit(network) {
                return Err(Error::new(
                    ErrorKind::Unsupported,
                    "the network is too large for this profile",
                ));
            }
            self.workers.iter_mut().for_each(|worker| worker.accumulators.adopt(network));
        }
        self.network = network;
        self.clear();
        Ok(())
    }

    /// Forgets all that searches have learned, as for a new game. It takes microseconds, whatever
    /// the size of the table.
    pub fn clear(&mut self) {
        self.table.clear();
        self.workers.iter_mut().for_each(Memory::forget);
        self.abandon_search();
    }

    /// The position to be searched.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Sets the position, as the first of a game.
    pub fn set_position(&mut self, position: Position) {
        self.position = position;
        self.workers[0].keys.clear();
        self.abandon_search();
    }

    /// Plays a move of the game, which the engine remembers for repetitions.
    ///
    /// # Errors
    /// If the move isn't legal.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        let undo = self.position.play(mv)?;
        self.workers[0].keys.push(undo.key());
        self.abandon_search();
        Ok(())
    }

    /// What `position` is worth to the side to move, without a search.
    pub fn evaluate(&mut self, position: &Position) -> (Value, Wdl) {
        let (score, curve) = (self.static_score(position), self.curve_for(position));
        (curve.value(score), curve.chances(score))
    }

    /// [`Self::evaluate`] in the evaluation's own units. It may change in any release.
    #[cfg(feature = "unstable")]
    pub fn score(&mut self, position: &Position) -> Score {
        self.static_score(position)
    }

    fn static_score(&mut self, position: &Position) -> Score {
        fn on<P: Profile>(
            cpu: impl Simd,
            network: Option<&Network>,
            memory: &mut Memory<P>,
            position: &Position,
        ) -> Score {
            if let Some(network) = network {
                memory.accumulators.start(cpu, network, position);
            }
            eval::evaluate(cpu, network, &mut memory.accumulators, position)
        }
        let network = self.active_network();
        if const { P::BIG_TABLES } {
            dispatch!(self.backend, |cpu| on(cpu, network.as_ref(), &mut self.workers[0], position))
        } else {
            on(Compact, network.as_ref(), &mut self.workers[0], position)
        }
    }

    /// Searches the position on the calling thread alone.
    ///
    /// # Errors
    /// As for [`Self::team`], or if there is a limit of time and `host` has no clock.
    pub fn search(
        &mut self,
        limits: &Limits,
        control: &Control,
        host: &mut dyn Host,
    ) -> Result<Report<'_>, Error> {
        if (limits.clock.is_some() || limits.move_time_ms.is_some()) && host.now_ms().is_none() {
            return Err(Error::new(ErrorKind::Unsupported, "a limit of time needs a clock"));
        }
        self.begin_search(limits)?;
        self.leader(limits, control).0.run(host);
        Ok(self.report())
    }

    /// Prepares a search by all of the engine's workers, for the caller to give threads to.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Full, Limits};
    /// # let mut block = Box::new_uninit_slice(16 << 20);
    /// let mut engine = Engine::<Full>::new(&mut block, 2)?;
    /// let (limits, control) = (Limits::depth(8), Control::new());
    /// let (leader, helpers) = engine.team(&limits, &control)?;
    /// std::thread::scope(|scope| {
    ///     for helper in helpers {
    ///         scope.spawn(|| helper.run());
    ///     }
    ///     leader.run(&mut ());
    /// });
    /// assert!(engine.report().best_move().is_some());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a root move isn't legal, or the table is too small for MCTS.
    pub fn team<'a>(
        &'a mut self,
        limits: &'a Limits<'a>,
        control: &'a Control,
    ) -> Result<(Leader<'a, P>, impl Iterator<Item = Helper<'a, P>> + use<'a, P>), Error> {
        self.begin_search(limits)?;
        let (leader, others) = self.leader(limits, control);
        for helper in &mut *others {
            helper.keys = leader.memory.keys;
        }
        let setup = leader.setup;
        let seated = others.iter_mut().zip(&setup.seats[1..]);
        Ok((leader, seated.map(move |(memory, seat)| Helper { memory, setup, seat })))
    }

    fn begin_search(&mut self, limits: &Limits) -> Result<(), Error> {
        if !limits.root_moves.iter().all(|&mv| self.position.is_legal(mv)) {
            return Err(Error::new(ErrorKind::IllegalMove, "a move to search isn't legal"));
        }
        if !(limits.resume && self.workers[0].progress.paused) {
            #[cfg(feature = "mcts")]
            self.plant_tree(limits)?;
            self.abandon_search();
            self.table.begin_search();
            self.entropy = self.entropy.wrapping_add(1);
            self.curve = self.curve_for(&self.position);
            self.seats.iter().for_each(|seat| seat.nodes.store(0, Relaxed));
            self.seats.iter().for_each(|seat| seat.tablebase_hits.store(0, Relaxed));
        }
        self.seats.iter().for_each(|seat| seat.dismissed.store(false, Relaxed));
        Ok(())
    }

    /// The leader of a search that has begun, and the memories that are left for helpers.
    fn leader<'a>(
        &'a mut self,
        limits: &'a Limits<'a>,
        control: &'a Control,
    ) -> (Leader<'a, P>, &'a mut [Memory<P>]) {
        let overhead = self.options.get(Id::MoveOverhead) as u32;
        let setup = Setup {
            root: &self.position,
            limits,
            control,
            seats: self.seats,
            table: self.table,
            network: self.active_network(),
            tablebases: self.tablebase_source(),
            #[cfg(feature = "book")]
            book_move: self.book_move(limits),
            curve: self.curve,
            budget: Budget::new(limits, overhead, self.options.is_on(Id::Ponder)),
            lines: self.options.get(Id::MultiPv) as usize,
            techniques: self.options.techniques,
            style: self.style(),
            backend: self.backend,
            #[cfg(feature = "tune")]
            params: &self.options.params,
        };
        let (first, others) = self.workers.split_at_mut(1);
        (Leader { memory: &mut first[0], setup }, others)
    }

    /// The result of the last search; it has no lines before the first.
    pub fn report(&self) -> Report<'_> {
        let leader = &self.workers[0];
        let helpers: u64 = self.seats[1..].iter().map(|seat| seat.nodes.load(Relaxed) as u64).sum();
        leader.report(
            self.table,
            self.curve,
            leader.progress.nodes + helpers,
            !leader.progress.paused,
        )
    }

    fn abandon_search(&mut self) {
        self.workers.iter_mut().for_each(|worker| worker.progress.paused = false);
    }

    fn active_network(&self) -> Option<Network<'m>> {
        self.network.filter(|_| P::NETWORK_RUNS > 0 && !self.options.is_on(Id::Evaluation))
    }

    fn curve_for(&self, position: &Position) -> WinCurve {
        self.active_network().map_or(WdlModel::CLASSIC, |network| *network.wdl()).curve(position)
    }
}
