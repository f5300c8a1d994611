//! What a search has found, in values that borrow nothing.

use std::time::Duration;

use inlay_core::{Bound, MateOutcome, Move, Report, Value, Verdict, Wdl};

/// What a search has found, and what that cost.
///
/// ```
/// use inlay_chess::{Engine, Limits, MateOutcome, Value};
///
/// let mut engine = Engine::new()?;
/// engine.set_fen("k7/8/2K5/8/8/8/8/7R w - - 0 1")?;
/// assert_eq!(engine.search(&Limits::mate(1))?.mate_outcome, Some(MateOutcome::Refuted));
///
/// let found = engine.search(&Limits::mate(2))?;
/// assert_eq!(found.mate_outcome, Some(MateOutcome::Found));
/// assert_eq!(found.best_line().value, Value::Mate(2));
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The lines, best first: as many as [`MultiPv`](crate::options::MultiPv) asks for and there
    /// are moves. Where there is no legal move, one line without moves gives the value.
    pub lines: Vec<Line>,
    /// The moves that all threads have made.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// The thousandths of the table that the search has filled.
    pub table_permille: u32,
    /// The positions that all threads have found in the tablebases.
    pub tablebase_hits: u64,
    /// How a search with a limit of `mate` has ended; `None` for any other search, and in the tiny
    /// profile.
    pub mate_outcome: Option<MateOutcome>,
    /// Whether the move is the book's. Nothing was searched then, and its value is a static one.
    pub is_from_book: bool,
    /// False while the search runs, when it has only paused after a slice, and if a search without
    /// slices was stopped before it began.
    pub is_finished: bool,
}

/// One move of the side to move, with the play that is expected to follow and its value.
///
/// ```
/// use inlay_chess::{Engine, Limits, options::MultiPv};
///
/// let lines = Engine::new()?.set(MultiPv(3))?.search(&Limits::depth(5))?.lines;
/// assert_eq!(lines.len(), 3);
/// assert_ne!(lines[0].moves[0], lines[1].moves[0]);
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The moves, each legal after the one before.
    pub moves: Vec<Move>,
    /// What the line is worth to the side to move.
    pub value: Value,
    /// `Win`, `Draw` or `Loss`, if tablebases have decided the game and no mate is in sight.
    pub tablebase: Option<Verdict>,
    /// The chances of the side to move.
    pub wdl: Wdl,
    /// Whether the value is exact, or only a bound because the search ended while it was changing.
    pub bound: Bound,
    /// The plies of the iteration that found it; 0 if none has ended.
    pub depth: u32,
    /// The longest line, in plies, that was looked at on the way.
    pub selective_depth: u32,
}

impl Analysis {
    /// The first of the lines.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits};
    /// assert_eq!(Engine::new()?.search(&Limits::depth(5))?.best_line().depth, 5);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn best_line(&self) -> &Line {
        &self.lines[0]
    }

    /// The move to play; `None` only where there is no legal one.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits};
    /// let mut engine = Engine::new()?;
    /// engine.play_uci("f2f3 e7e5 g2g4 d8h4")?;
    /// assert_eq!(engine.search(&Limits::depth(5))?.best_move(), None);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn best_move(&self) -> Option<Move> {
        self.best_line().moves.first().copied()
    }

    /// The expected reply.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits};
    /// let mut engine = Engine::new()?;
    /// let found = engine.search(&Limits::depth(5))?;
    /// engine.play(found.best_move().unwrap())?;
    /// engine.play(found.ponder_move().unwrap())?;
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn ponder_move(&self) -> Option<Move> {
        self.best_line().moves.get(1).copied()
    }
}

impl From<inlay_core::Line<'_>> for Line {
    fn from(line: inlay_core::Line) -> Self {
        Self {
            moves: line.moves().collect(),
            value: line.value(),
            tablebase: line.tablebase(),
            wdl: line.wdl(),
            bound: line.bound(),
            depth: line.depth(),
            selective_depth: line.selective_depth(),
        }
    }
}

impl From<Report<'_>> for Analysis {
    fn from(report: Report) -> Self {
        // Before the first search a report lists no line, but has an empty best one.
        let lines = [report.best_line()].into_iter().chain(report.lines().skip(1));
        Self {
            lines: lines.map(Line::from).collect(),
            nodes: report.nodes(),
            time: Duration::from_millis(report.time_ms()),
            table_permille: report.table_permille(),
            tablebase_hits: report.tablebase_hits(),
            mate_outcome: report.mate_outcome(),
            is_from_book: report.is_from_book(),
            is_finished: report.is_finished(),
        }
    }
}
