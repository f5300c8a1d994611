//! Naming the tactics of a line, with lichess's words.

mod mates;
mod motifs;

use super::material::{self, gain};
use super::steps::{Step, end_of, is_checkmate, steps};
use crate::board::{Move, PieceKind, Position};
use crate::{Error, ErrorKind};

bitflags::bitflags! {
    /// A set of tactical themes, from [`Position::themes`].
    ///
    /// ```
    /// use inlay_core::review::Themes;
    ///
    /// assert!((Themes::FORK | Themes::PIN).contains(Themes::PIN));
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Themes: u32 {
        /// A piece moves to attack two at once.
        const FORK = 1;
        /// A piece can't defend or flee, because it shields a greater one.
        const PIN = 1 << 1;
        /// A piece must step aside, and a lesser one behind it is taken.
        const SKEWER = 1 << 2;
        /// A piece moves out of the way of another, which gives check or then captures.
        const DISCOVERED_ATTACK = 1 << 3;
        /// Two pieces give check at once.
        const DOUBLE_CHECK = 1 << 4;
        /// The first move takes an undefended piece for nothing.
        const HANGING_PIECE = 1 << 5;
        /// A piece is taken because it has no safe square.
        const TRAPPED_PIECE = 1 << 6;
        /// A pawn is promoted.
        const PROMOTION = 1 << 7;
        /// A pawn is promoted to less than a queen.
        const UNDER_PROMOTION = 1 << 8;
        /// Material is given up on the way.
        const SACRIFICE = 1 << 9;
        /// The line ends in mate.
        const MATE = 1 << 10;
        /// The king is mated on its first rank, behind its own men.
        const BACK_RANK_MATE = 1 << 11;
        /// A knight mates a king that its own men surround.
        const SMOTHERED_MATE = 1 << 12;
        /// The first move mates.
        const MATE_IN_1 = 1 << 13;
        /// The second move mates.
        const MATE_IN_2 = 1 << 14;
        /// The third move mates.
        const MATE_IN_3 = 1 << 15;
        /// The fourth move mates.
        const MATE_IN_4 = 1 << 16;
        /// The fifth move mates, or a later one.
        const MATE_IN_5 = 1 << 17;
    }
}

/// In the order of the bits.
const NAMES: [&str; Themes::all().bits().count_ones() as usize] = [
    "fork",
    "pin",
    "skewer",
    "discoveredAttack",
    "doubleCheck",
    "hangingPiece",
    "trappedPiece",
    "promotion",
    "underPromotion",
    "sacrifice",
    "mate",
    "backRankMate",
    "smotheredMate",
    "mateIn1",
    "mateIn2",
    "mateIn3",
    "mateIn4",
    "mateIn5",
];

impl Themes {
    /// The patterns and lengths of mate.
    pub(super) const MATES: Self = Self::from_bits_truncate(!(Self::MATE.bits() - 1));

    /// lichess's name for each.
    ///
    /// ```
    /// use inlay_core::review::Themes;
    ///
    /// assert!((Themes::FORK | Themes::MATE_IN_2).names().eq(["fork", "mateIn2"]));
    /// ```
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let named = NAMES.into_iter().enumerate();
        named.filter(move |(bit, _)| self.bits() >> bit & 1 != 0).map(|(_, name)| name)
    }
}

/// A motif that wins something, and the index in its line of the move that makes it.
#[derive(Clone, Copy)]
pub(super) struct Motif {
    pub theme: Themes,
    pub ply: usize,
}

impl Position {
    /// The tactics of `line`, for the side that begins it.
    ///
    /// A line may also begin with the mistake, as lichess's puzzles do. That is known by its ending
    /// with a move of the other side, which has mated or gained material that can't be taken back
    /// at once.
    ///
    /// ```
    /// use inlay_core::{Position, review::Themes};
    ///
    /// let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?;
    /// let themes = position.themes(&[position.parse_san("Ra8#")?])?;
    /// assert_eq!(themes, Themes::MATE | Themes::MATE_IN_1 | Themes::BACK_RANK_MATE);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move isn't legal.
    pub fn themes(&self, line: &[Move]) -> Result<Themes, Error> {
        self.check_line(line)?;
        let end = end_of(self, line);
        let taken_back = line.last().map_or(0, |mv| material::exchange(&end, mv.to()));
        let gain = gain(self, &end, self.side_to_move());
        // A line that is cut off in the middle of an exchange hasn't changed sides.
        let is_punished = is_checkmate(&end) || gain + taken_back < 0;
        if line.len().is_multiple_of(2) && is_punished {
            return self.themes_of_reply(line);
        }
        Ok(of_line(self, line, None))
    }

    /// The tactics of the side that replies to the first move of `line`. Knowing that move, it
    /// doesn't take a recapture for the win of a hanging piece.
    ///
    /// ```
    /// use inlay_core::{Move, Position, review::Themes};
    ///
    /// let position: Position = "3rk3/8/8/8/8/8/8/3RK3 b".parse()?;
    /// let mut after = position.clone();
    /// let trade = position.parse_san("Rxd1+")?;
    /// after.play(trade)?;
    /// let recapture = after.parse_san("Kxd1")?;
    /// assert_eq!(after.themes(&[recapture])?, Themes::HANGING_PIECE);
    /// assert_eq!(position.themes_of_reply(&[trade, recapture])?, Themes::empty());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move isn't legal.
    pub fn themes_of_reply(&self, line: &[Move]) -> Result<Themes, Error> {
        self.check_line(line)?;
        let themes = |first: Step| of_line(&first.after, &line[1..], Capture::of(&first));
        Ok(Step::first(self, line).map(themes).unwrap_or_default())
    }

    fn check_line(&self, line: &[Move]) -> Result<(), Error> {
        if steps(self, line).count() < line.len() {
            return Err(Error::new(ErrorKind::IllegalMove, "a move of the line isn't legal"));
        }
        Ok(())
    }
}

/// What the move before a line took, and where.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capture {
    square: crate::Square,
    victim: PieceKind,
}

impl Capture {
    pub fn of(step: &Step) -> Option<Self> {
        Some(Self { square: step.mv.to(), victim: step.victim()? })
    }

    /// Whether `step` only takes back as much, or less.
    pub fn is_returned_by(self, step: &Step) -> bool {
        let worth = step.victim().map_or(0, material::worth);
        step.mv.to() == self.square && worth <= material::worth(self.victim)
    }
}

/// The themes of the side that begins a legal `line`.
pub(super) fn of_line(start: &Position, line: &[Move], previous: Option<Capture>) -> Themes {
    let (side, end) = (start.side_to_move(), end_of(start, line));
    let mut themes = Themes::empty();
    for step in steps(start, line).step_by(2) {
        themes |= motifs::shown_by(&step, line.len());
        let is_behind = |next: Step| gain(start, &next.after, side) <= -material::LEAST_SACRIFICE;
        let is_taken = step.next().is_some_and(|reply| reply.mv.promotion().is_none());
        if is_taken && step.follow_up().is_some_and(is_behind) {
            themes |= Themes::SACRIFICE;
        }
    }
    if Step::first(start, line).is_some_and(|first| motifs::takes_hanging(&first, previous)) {
        themes |= Themes::HANGING_PIECE;
    }
    if line.len() % 2 == 1 && is_checkmate(&end) {
        themes |= mates::patterns(&end, line.len().div_ceil(2));
    }
    themes
}

/// The first motif, among the first `moves` of the side that begins `line`, that the line cashes.
pub(super) fn winning_motif(start: &Position, line: &[Move], moves: usize) -> Option<Motif> {
    let motif = |step: Step| Some(Motif { theme: motifs::cashed_by(&step)?, ply: step.ply });
    steps(start, line).step_by(2).take(moves).find_map(motif)
}
