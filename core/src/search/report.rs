//! What a search tells its caller.

use core::fmt;

use super::pv::{Finding, RootLine};
use super::root::RootMemory;
use super::tt::Tt;
use super::{Bound, MateOutcome};
use crate::array::Array;
use crate::board::Move;
use crate::eval::{Score, Value, Verdict, Wdl, WinCurve};
use crate::profile::Profile;

/// The state of a search: its lines, best first, and what they cost.
///
/// ```
/// # use inlay_core::{Control, Engine, Limits, Position, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
/// assert!(Position::start().is_legal(report.best_move().unwrap()));
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Report<'a> {
    lines: &'a dyn Lines,
    line_count: usize,
    tt: Tt<'a>,
    #[cfg(feature = "mcts")]
    tree: crate::mcts::Usage,
    curve: WinCurve,
    nodes: u64,
    tablebase_hits: usize,
    from_book: bool,
    mate_outcome: Option<MateOutcome>,
    time_ms: u32,
    finished: bool,
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Report")
            .field("best_move", &self.best_move())
            .field("nodes", &self.nodes)
            .field("finished", &self.finished)
            .finish_non_exhaustive()
    }
}

/// Hides the profile, so that one host serves them all.
trait Lines: Sync {
    fn line(&self, index: usize) -> (Finding, &[Option<Move>]);
}

impl<P: Profile> Lines for Array<RootLine<P>, P::Lines> {
    fn line(&self, index: usize) -> (Finding, &[Option<Move>]) {
        let (line, mut finding) = (&self[index], self[index].finding);
        // A mate isn't announced without its line.
        if line.is_broken_mate() {
            finding.score = Score::evaluation(finding.score.0);
        }
        (finding, line.pv.moves())
    }
}

impl<P: Profile> RootMemory<P> {
    pub fn report<'a>(
        &'a self,
        tt: Tt<'a>,
        curve: WinCurve,
        nodes: u64,
        finished: bool,
    ) -> Report<'a> {
        let (line_count, time_ms) = (self.progress.lines, self.progress.elapsed_ms);
        Report {
            lines: &self.lines,
            line_count,
            tt,
            #[cfg(feature = "mcts")]
            tree: self.tree,
            tablebase_hits: self.progress.tablebase_hits,
            from_book: self.progress.from_book,
            mate_outcome: self.progress.mate.outcome,
            curve,
            nodes,
            time_ms,
            finished,
        }
    }
}

impl<'a> Report<'a> {
    /// The lines, best first: as many as `MultiPV` asks for and there are moves. Where there is
    /// no legal move, one line without moves gives the value.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("MultiPV", "2")?;
    /// assert_eq!(engine.search(&Limits::depth(2), &Control::new(), &mut ())?.lines().len(), 2);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Line<'a>> + use<'a> {
        let report = *self;
        (0..self.line_count).map(move |index| report.line(index))
    }

    /// The first of the lines.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.best_line().moves().next(), report.best_move());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn best_line(&self) -> Line<'a> {
        self.line(0)
    }

    /// The move to play; `None` only where there is no legal one.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small, Variant};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.best_move().unwrap().uci(Variant::Standard), "a1a8");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn best_move(&self) -> Option<Move> {
        self.best_line().moves().next()
    }

    /// The expected reply.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.ponder_move(), report.best_line().moves().nth(1));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn ponder_move(&self) -> Option<Move> {
        self.best_line().moves().nth(1)
    }

    /// The moves that all workers have made.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert!(report.nodes() >= 20);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The positions that all workers have found in the tablebases.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.tablebase_hits(), 0);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn tablebase_hits(&self) -> u64 {
        self.tablebase_hits as u64
    }

    /// Whether the move is the book's. Nothing was searched then, and its value is a static one.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert!(!report.is_from_book());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn is_from_book(&self) -> bool {
        self.from_book
    }

    /// How a search with a limit of `mate` has ended; `None` for any other search, and in the
    /// tiny profile.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, MateOutcome, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// let report = engine.search(&Limits::mate(1), &Control::new(), &mut ())?;
    /// assert_eq!(report.mate_outcome(), Some(MateOutcome::Found));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn mate_outcome(&self) -> Option<MateOutcome> {
        self.mate_outcome
    }

    /// The milliseconds since the search began; 0 without a clock.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.time_ms(), 0); // `()` has no clock
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn time_ms(&self) -> u64 {
        self.time_ms.into()
    }

    /// The thousandths of the table that this search has filled, or that its tree takes.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert!(report.table_permille() < 500);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn table_permille(&self) -> u32 {
        #[cfg(feature = "mcts")]
        if self.tree.has_tree() {
            return self.tree.permille.into();
        }
        self.tt.permille_full()
    }

    /// False while the search runs, when it has only paused after a slice, and if a search without
    /// slices was stopped before it began.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let mut limits = Limits::depth(20);
    /// limits.slice_nodes = Some(500);
    /// assert!(!engine.search(&limits, &Control::new(), &mut ())?.is_finished());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    fn line(&self, index: usize) -> Line<'a> {
        let (finding, moves) = self.lines.line(index);
        Line { finding, moves, curve: self.curve }
    }
}

/// One move of the side to move, with the play that is expected to follow and its value.
///
/// ```
/// # use inlay_core::{Control, Engine, Limits, Small, Value};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
/// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
/// let line = report.best_line();
/// assert_eq!((line.moves().count(), line.value()), (1, Value::Mate(1)));
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    finding: Finding,
    moves: &'a [Option<Move>],
    curve: WinCurve,
}

impl<'a> Line<'a> {
    /// The moves, each legal after the one before.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Position, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// let mut position = Position::start();
    /// for mv in report.best_line().moves() {
    ///     assert!(position.play(mv).is_ok());
    /// }
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<'a> {
        self.moves.iter().flatten().copied()
    }

    /// What the line is worth to the side to move.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small, Value};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert!(matches!(report.best_line().value(), Value::Centipawns(_)));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn value(&self) -> Value {
        self.curve.value(self.finding.score)
    }

    /// `Win`, `Draw` or `Loss`, if tablebases have decided the game and no mate is in sight. It
    /// takes the fifty-move rule into account.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.best_line().tablebase(), None);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn tablebase(&self) -> Option<Verdict> {
        match self.finding.score {
            Score::DRAW => self.finding.from_tablebases.then_some(Verdict::Draw),
            score if !score.is_decisive() || score.mate_in_moves().is_some() => None,
            score => Some(if score.is_win() { Verdict::Win } else { Verdict::Loss }),
        }
    }

    /// The chances of the side to move.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.best_line().wdl().win, 1000);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn wdl(&self) -> Wdl {
        let Finding { score, from_tablebases, .. } = self.finding;
        if score == Score::DRAW && (from_tablebases || self.moves.is_empty()) {
            return Wdl { win: 0, draw: 1000, loss: 0 };
        }
        self.curve.chances(score)
    }

    /// Whether the value is exact, or only a bound because the search ended while it was rising.
    ///
    /// ```
    /// # use inlay_core::{Bound, Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.best_line().bound(), Bound::Exact);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn bound(&self) -> Bound {
        self.finding.bound
    }

    /// The plies of the iteration that found it; 0 if none has ended.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.best_line().depth(), 3);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn depth(&self) -> u32 {
        self.finding.depth.into()
    }

    /// The longest line, in plies, that was looked at on the way.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert!(report.best_line().selective_depth() > 1);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn selective_depth(&self) -> u32 {
        self.finding.selective_depth.into()
    }

    /// The score in the evaluation's own units. It may change in any release.
    #[cfg(feature = "unstable")]
    pub fn score(&self) -> Score {
        self.finding.score
    }
}
