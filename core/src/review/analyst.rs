//! The searches that a review is made of.

use core::ops::Deref;

use super::game::Spot;
use super::scale::Standing;
use crate::board::Move;
use crate::search::{Limits, Line};
use crate::{Error, ErrorKind};

/// The nodes of a review's first look at each position, where it is given no limit.
///
/// ```
/// use inlay_core::{Limits, review::DEFAULT_NODES};
///
/// assert_eq!(Limits::nodes(DEFAULT_NODES / 10).nodes, Some(20_000));
/// ```
pub const DEFAULT_NODES: u64 = 200_000;

/// The longest [`Variation`].
///
/// ```
/// use inlay_core::review::{MAX_LINE_PLIES, Variation};
///
/// assert!(Variation::default().len() <= MAX_LINE_PLIES);
/// ```
pub const MAX_LINE_PLIES: usize = 32;

/// A line of moves, each legal after the one before. It is read as a slice.
///
/// ```
/// use inlay_core::review::Variation;
///
/// assert_eq!(Variation::default().first(), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation(heapless::Vec<Move, MAX_LINE_PLIES>);

impl Variation {
    pub(super) fn of(moves: &[Move]) -> Self {
        Self::default().followed_by(moves.iter().copied())
    }

    /// With as many of `moves` as fit.
    pub(super) fn followed_by(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.0.extend(moves.into_iter().take(MAX_LINE_PLIES - self.len()));
        self
    }
}

impl Deref for Variation {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

/// A move with its sequel, and what that is worth to the side that moves.
#[derive(Clone, Debug)]
pub struct Choice {
    pub line: Variation,
    pub standing: Standing,
}

impl Choice {
    pub fn first(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The choice of `mv`, to which this is the best reply.
    pub fn after(&self, mv: Move) -> Self {
        let line = Variation::of(&[mv]).followed_by(self.line.iter().copied());
        Self { line, standing: self.standing.a_ply_earlier() }
    }
}

/// Why a review ends early.
pub enum Halt {
    Stopped,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// What a review needs of an engine. It hides the profile, so the review is compiled once.
pub trait Searcher {
    fn clear(&mut self);
    fn search(&mut self, spot: &Spot, limits: &Limits) -> Result<Line<'_>, Halt>;
}

/// How long a search is beside the caller's limits: so many times doubled.
#[derive(Clone, Copy)]
pub enum Effort {
    Glance = -3,
    Usual = 0,
    Double = 1,
    Quadruple = 2,
}

pub struct Analyst<'a> {
    searcher: &'a mut dyn Searcher,
    limits: Limits<'static>,
}

impl<'a> Analyst<'a> {
    pub fn new(searcher: &'a mut dyn Searcher, given: &Limits) -> Result<Self, Error> {
        let Limits { depth, nodes, move_time_ms, full_strength, .. } = *given;
        let mut limits = Limits { depth, nodes, move_time_ms, full_strength, ..Limits::default() };
        if limits != *given {
            let message = "a review takes only limits of depth, nodes and time for a position";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        if depth.is_none() && move_time_ms.is_none() {
            limits.nodes.get_or_insert(DEFAULT_NODES);
        }
        limits.full_strength = true;
        Ok(Self { searcher, limits })
    }

    /// One that searches no less than a review does by default.
    pub(super) fn thorough(&mut self) -> Analyst<'_> {
        let nodes = self.limits.nodes.max(Some(DEFAULT_NODES));
        let limits = Limits { depth: None, move_time_ms: None, nodes, ..self.limits };
        Analyst { searcher: self.searcher, limits }
    }

    /// Each task begins with this, so that its result depends on no other, nor on their order.
    pub(super) fn clear(&mut self) {
        self.searcher.clear();
    }

    fn search(&mut self, spot: &Spot, among: &[Move], effort: Effort) -> Result<Choice, Halt> {
        let doublings = effort as i32;
        let scale = |count: u64| (count.saturating_mul(1 << (doublings + 3)) >> 3).max(1);
        let limits = Limits {
            depth: self.limits.depth.map(|plies| plies.saturating_add_signed(doublings).max(1)),
            nodes: self.limits.nodes.map(scale),
            move_time_ms: self.limits.move_time_ms.map(scale),
            root_moves: among,
            ..self.limits
        };
        let found = self.searcher.search(spot, &limits)?;
        let from_tablebases = found.tablebase().is_some();
        let standing = Standing { value: found.value(), from_tablebases };
        Ok(Choice { line: Variation::default().followed_by(found.moves()), standing })
    }

    /// The best move; a choice without one where there is none.
    pub(super) fn best(&mut self, spot: &Spot, effort: Effort) -> Result<Choice, Halt> {
        self.search(spot, &[], effort)
    }

    /// The best move but for `excluded`, if there is another.
    pub(super) fn best_but(
        &mut self,
        spot: &Spot,
        excluded: Move,
        effort: Effort,
    ) -> Result<Option<Choice>, Halt> {
        let mut others = spot.position.legal_moves();
        others.retain(|mv| mv != excluded);
        (!others.is_empty()).then(|| self.search(spot, &others, effort)).transpose()
    }

    /// `mv`, as a search of the position after it has it.
    pub(super) fn weigh(&mut self, spot: &Spot, mv: Move, effort: Effort) -> Result<Choice, Halt> {
        let after = spot.after(&[mv])?;
        if after.outcome().is_some_and(|outcome| outcome.winner().is_none()) {
            return Ok(Choice { line: Variation::of(&[mv]), standing: Standing::DRAW });
        }
        Ok(self.best(&after, effort)?.after(mv))
    }

    /// Plays a line on to `plies` if the search cut it short, as it does wherever the TT has the answer.
    pub(super) fn complete(
        &mut self,
        spot: &Spot,
        line: &mut Variation,
        plies: usize,
    ) -> Result<(), Halt> {
        while line.len() < plies {
            let end = spot.after(line)?;
            if end.outcome().is_some() {
                break;
            }
            let sequel = self.best(&end, Effort::Glance)?.line;
            *line = line.clone().followed_by(sequel.iter().copied());
        }
        Ok(())
    }
}
