//! What a caller asks of a search.

use crate::board::Move;

/// When a search ends: at the first limit that it meets. With none, it goes on until it is
/// stopped or can go no deeper.
///
/// However small the limits, it spends a few nodes on finding a sensible move.
///
/// ```
/// let mut limits = inlay_core::Limits::depth(12);
/// limits.nodes = Some(1_000_000);
/// assert_eq!((limits.depth, limits.clock), (Some(12), None));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub struct Limits<'a> {
    /// The plies of the last iteration.
    pub depth: Option<u32>,
    /// The nodes after which it ends at once. A node is a move made.
    pub nodes: Option<u64>,
    /// The nodes after which it begins no new iteration.
    pub soft_nodes: Option<u64>,
    /// It ends on finding a mate in so many moves or fewer, or on proving that there is none:
    /// [`Report::mate_outcome`](crate::Report::mate_outcome) says which.
    pub mate: Option<u32>,
    /// The milliseconds to think.
    pub move_time_ms: Option<u64>,
    /// The clock of the side to move, from which the engine decides how long to think.
    pub clock: Option<Clock>,
    /// The only moves to consider; all of them if this is empty.
    pub root_moves: &'a [Move],
    /// It doesn't return before [`Control::stop`](crate::Control::stop), even with nothing left
    /// to search.
    pub infinite: bool,
    /// It thinks on the opponent's time: it is infinite until
    /// [`Control::ponderhit`](crate::Control::ponderhit), and only then does the clock run.
    pub ponder: bool,
    /// It pauses after so many nodes, and reports that it isn't
    /// [finished](crate::Report::is_finished).
    ///
    /// A slice retraces up to a few thousand nodes of the last. Where slices are too short to get
    /// further, they grow by 256 nodes each until they do.
    pub slice_nodes: Option<u64>,
    /// It goes on from where the last search paused, if nothing has changed the engine since.
    /// The other limits count from the beginning of the first slice.
    pub resume: bool,
    /// It analyses, and so ignores the options that are ways of playing: the level, `Variety` and
    /// the book. An infinite search and a search for a mate always do.
    pub full_strength: bool,
}

impl Limits<'_> {
    /// Whether the search ignores the level, `Variety` and the book.
    pub(crate) fn is_analysis(&self) -> bool {
        self.full_strength || self.infinite || self.mate.is_some()
    }

    /// A search to `plies`.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.best_line().depth(), 3);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A search for a mate in `moves` or fewer.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small, Value};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// let report = engine.search(&Limits::mate(1), &Control::new(), &mut ())?;
    /// assert_eq!(report.best_line().value(), Value::Mate(1));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn mate(moves: u32) -> Self {
        Self { mate: Some(moves), ..Self::default() }
    }

    /// A search of `nodes`.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// assert_eq!(engine.search(&Limits::nodes(500), &Control::new(), &mut ())?.nodes(), 500);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search of `milliseconds`.
    ///
    /// ```
    /// # use inlay_core::Limits;
    /// assert_eq!(Limits::move_time(250).move_time_ms, Some(250));
    /// ```
    pub fn move_time(milliseconds: u64) -> Self {
        Self { move_time_ms: Some(milliseconds), ..Self::default() }
    }

    /// A search for a move in a game, with the side to move's `clock`.
    ///
    /// ```
    /// # use inlay_core::{Clock, Limits};
    /// assert_eq!(Limits::clock(Clock::new(60_000, 0)).clock.unwrap().remaining_ms, 60_000);
    /// ```
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }
}

/// One player's clock.
///
/// ```
/// # use inlay_core::{Clock, Limits};
/// let mut clock = Clock::new(300_000, 0);
/// clock.moves_to_go = Some(40);
/// assert_eq!(Limits::clock(clock).clock, Some(clock));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The milliseconds left; it may have run out.
    pub remaining_ms: i64,
    /// The milliseconds that each move adds.
    pub increment_ms: i64,
    /// The moves until more time is given; `None` if this is all.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    ///
    /// ```
    /// # use inlay_core::Clock;
    /// assert_eq!(Clock::new(180_000, 2000).moves_to_go, None);
    /// ```
    pub fn new(remaining_ms: i64, increment_ms: i64) -> Self {
        Self { remaining_ms, increment_ms, moves_to_go: None }
    }
}
