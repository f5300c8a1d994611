//! The one front door: memory layout, options and search.

mod bench;
mod block;
mod endings;
mod evaluating;
mod human;
#[cfg(feature = "book")]
mod openings;
mod option_table;
mod options;
mod playing;
#[cfg(feature = "review")]
mod reviewing;
mod searching;
mod style;
mod team;
#[cfg(feature = "mcts")]
mod tree;

use core::mem::MaybeUninit;
use core::sync::atomic::Ordering::Relaxed;

pub use bench::Bench;
use block::Block;
pub use human::HumanMoves;
use option_table::Id;
pub use option_table::{OptionInfo, OptionKind, OptionScope};
use options::Options;
pub use team::{Helper, Leader};

use crate::backend::Backend;
use crate::board::{Move, Position, Variant};
use crate::eval::{WdlModel, WinCurve, nnue::Network};
use crate::play::{Level, human::Recent};
use crate::profile::Profile;
use crate::search::{Cluster, Memory, Seat, Tt};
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
    /// The moves that led to it.
    recent: Recent,
    options: Options,
    level: Option<Level>,
    backend: Backend,
    network: Option<Network<'m>>,
    tablebases: Option<&'m dyn crate::Tablebases>,
    #[cfg(feature = "book")]
    openings: openings::Openings<'m>,
    /// The leader's, which also holds the game's keys.
    memory: &'m mut Memory<P>,
    /// Only a helper's own thread touches its memory, which the system then puts near its core.
    helpers: &'m mut [MaybeUninit<Memory<P>>],
    /// One for each thread, and never none.
    seats: &'m [Seat],
    tt: Tt<'m>,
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
    ///
    /// ```
    /// # use inlay_core::{Engine, Full};
    /// assert!(Engine::<Full>::memory_size(2, 1 << 20) > Engine::<Full>::memory_size(1, 1 << 20));
    /// assert_eq!(Engine::<Full>::memory_size(1, usize::MAX), None);
    /// ```
    #[inline(always)]
    pub const fn memory_size(threads: usize, table_bytes: usize) -> Option<usize> {
        let table_bytes =
            if table_bytes < size_of::<Cluster>() { size_of::<Cluster>() } else { table_bytes };
        let size = threads
            .saturating_mul(size_of::<Memory<P>>() + size_of::<Seat>())
            .saturating_add(block::ALIGNMENT - 1)
            .saturating_add(table_bytes);
        if size <= isize::MAX as usize { Some(size) } else { None }
    }

    /// Builds an engine in `block`, in the start position. What its workers leave of the block is
    /// the transposition table.
    ///
    /// ```
    /// # use inlay_core::{Engine, Full, Tiny};
    /// let mut block = [core::mem::MaybeUninit::uninit(); 10 << 10];
    /// assert!(Engine::<Tiny>::new(&mut block, 1).is_ok());
    /// assert!(Engine::<Full>::new(&mut block, 1).is_err());
    /// ```
    ///
    /// # Errors
    /// If `threads` is 0, or the block is shorter than [`Self::memory_size`] with no table.
    pub fn new(block: &'m mut [MaybeUninit<u8>], threads: usize) -> Result<Self, Error> {
        Self::build(block, threads, Block::take)
    }

    /// As [`Self::new`], without touching the table's memory, so that a large engine starts at once.
    ///
    /// ```
    /// # use inlay_core::{Engine, Full};
    /// let mut block = Box::new_zeroed_slice(4 << 20);
    /// // SAFETY: the block is all zeros.
    /// let engine = unsafe { Engine::<Full>::new_zeroed(&mut block, 1) }?;
    /// assert!(engine.table_bytes() > 1 << 20);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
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
        take_tt: fn(&mut Block<'m>, usize) -> Option<&'m mut [Cluster]>,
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
        let memory = block.take(1).and_then(<[_]>::first_mut).ok_or(too_small)?;
        let helpers = block.room(threads - 1).ok_or(too_small)?;
        let tt = Tt::new::<P>(take_tt(&mut block, clusters).ok_or(too_small)?);
        let seats = block.take(threads).ok_or(too_small)?;

        let position = Position::start();
        let curve = WdlModel::CLASSIC.curve(&position);
        let (options, backend) = (Options::DEFAULT, Backend::PORTABLE);
        let mut engine = Self {
            position,
            recent: Recent::UNKNOWN,
            options,
            level: None,
            backend,
            network: None,
            tablebases: None,
            #[cfg(feature = "book")]
            openings: openings::Openings::default(),
            memory,
            helpers,
            seats,
            tt,
            curve,
            entropy: 0,
            #[cfg(feature = "mcts")]
            tree_root: None,
        };
        if P::NETWORK_RUNS > 0 {
            engine.adopt_network(None)?;
        }
        Ok(engine)
    }

    /// Takes over the options, back end and game of `other`, but not its network, book, tablebases
    /// or anything that it has learned: the way to another number of threads, size of table or
    /// profile.
    ///
    /// ```
    /// # use inlay_core::{Engine, Small, Tiny};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// let mut other_block = Box::new_uninit_slice(1 << 15);
    /// let mut tiny = Engine::<Tiny>::new(&mut other_block, 1)?;
    /// tiny.take_over(&engine);
    /// assert_eq!(tiny.position(), engine.position());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn take_over<Q: Profile>(&mut self, other: &Engine<'_, Q>) {
        (self.options, self.backend) = (other.options.clone(), other.backend);
        self.entropy = other.entropy;
        self.set_position(other.position.clone());
        self.recent = other.recent;
        self.adopt_options();
        self.memory.node.keys.copy_from(&other.memory.node.keys);
        self.clear();
    }

    /// Chooses the instructions of the full profile's searches: [`Backend::PORTABLE`] until then.
    ///
    /// ```
    /// # use inlay_core::{Backend, Engine, Full, Position};
    /// # let mut block = Box::new_uninit_slice(4 << 20);
    /// # let mut engine = Engine::<Full>::new(&mut block, 1)?;
    /// let portable = engine.evaluate(&Position::start());
    /// engine.set_backend(Backend::detect());
    /// assert_eq!(engine.evaluate(&Position::start()), portable);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
    }

    /// The workers that [`Self::team`] gives.
    ///
    /// ```
    /// # use inlay_core::{Engine, Tiny};
    /// let mut block = Box::new_uninit_slice(1 << 15);
    /// assert_eq!(Engine::<Tiny>::new(&mut block, 2)?.threads(), 2);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn threads(&self) -> usize {
        self.seats.len()
    }

    /// The size of the transposition table.
    ///
    /// ```
    /// # use inlay_core::{Engine, Tiny};
    /// let mut block = Box::new_uninit_slice(Engine::<Tiny>::memory_size(1, 2048).unwrap());
    /// assert_eq!(Engine::<Tiny>::new(&mut block, 1)?.table_bytes(), 2048);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn table_bytes(&self) -> usize {
        self.tt.bytes()
    }

    /// Sets an option of [`OptionScope::Engine`] by its name.
    ///
    /// ```
    /// # use inlay_core::{Engine, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("MultiPV", "3")?;
    /// assert!(engine.set_option("MultiPV", "many").is_err());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option, it doesn't take the value, or it has another scope.
    pub fn set_option(
        &mut self,
        name: impl AsRef<[u8]>,
        value: impl AsRef<[u8]>,
    ) -> Result<(), Error> {
        let option = OptionInfo::find(name.as_ref())?;
        let terms = self.tt_terms();
        self.options.set(&option, value.as_ref())?;
        self.adopt_options();
        if option.is(Id::ClearHash) || self.tt_terms() != terms {
            self.clear();
        }
        self.abandon_search();
        Ok(())
    }

    /// The value of an option of [`OptionScope::Engine`], as [`OptionInfo::parse`] gives it.
    ///
    /// ```
    /// # use inlay_core::{Engine, OptionInfo, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("MultiPV", "3")?;
    /// assert_eq!(engine.option(&OptionInfo::find("MultiPV")?), Some(3));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn option(&self, option: &OptionInfo) -> Option<i32> {
        self.options.value_of(option).filter(|_| option.scope() == OptionScope::Engine)
    }

    /// How to read FENs and write moves for this engine: Chess960 if the option `UCI_Chess960` is
    /// on.
    ///
    /// ```
    /// # use inlay_core::{Engine, Small, Variant};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("UCI_Chess960", "true")?;
    /// assert_eq!(engine.variant(), Variant::Chess960);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn variant(&self) -> Variant {
        if self.options.is_on(Id::Chess960) { Variant::Chess960 } else { Variant::Standard }
    }

    /// Forgets all that searches have learned, as for a new game. In the full profile it takes
    /// microseconds, whatever the size of the table.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let (limits, control) = (Limits::depth(4), Control::new());
    /// let nodes = engine.search(&limits, &control, &mut ())?.nodes();
    /// engine.clear();
    /// assert_eq!(engine.search(&limits, &control, &mut ())?.nodes(), nodes);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.tt.clear::<P>();
        self.memory.clear();
        self.reset_helpers();
        self.abandon_search();
    }

    /// The position to be searched.
    ///
    /// ```
    /// # use inlay_core::{Engine, Position, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// assert_eq!(*engine.position(), Position::start());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Sets the position, as the first of a game.
    ///
    /// ```
    /// # use inlay_core::{Engine, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// assert_eq!(engine.position().occupied().count(), 6);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn set_position(&mut self, position: Position) {
        (self.position, self.recent) = (position, Recent::UNKNOWN);
        self.memory.node.keys.clear();
        self.leave_position();
    }

    /// Plays a move of the game, which the engine remembers for repetitions.
    ///
    /// ```
    /// # use inlay_core::{Color, Engine, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.play(engine.position().parse_san("e4")?)?;
    /// assert_eq!(engine.position().side_to_move(), Color::Black);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move isn't legal.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        let captures = self.position.captured_by(mv).is_some();
        let undo = self.position.play(mv)?;
        self.recent.push(mv, captures);
        self.memory.node.keys.push(undo.key());
        self.leave_position();
        Ok(())
    }

    fn leave_position(&mut self) {
        self.memory.root.progress.is_conclusive = false;
        self.abandon_search();
    }

    fn abandon_search(&mut self) {
        self.memory.root.progress.paused = false;
    }

    /// Has each helper set up its memory anew, before it next searches.
    fn reset_helpers(&self) {
        self.seats.iter().for_each(|seat| seat.is_prepared.store(false, Relaxed));
    }
}
