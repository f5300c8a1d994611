//! A game: its start, its moves and its end.
//!
//! Only the moves are kept. Earlier positions are found by replaying them, since an undo record
//! would take twenty times the memory.

mod ending;
mod memory;
#[cfg(feature = "pgn")]
mod pgn;

use core::fmt;

pub use memory::GameMemory;

use crate::board::{Move, Outcome, Position};
use crate::{Error, ErrorKind, San};

const FULL: Error = Error::new(ErrorKind::Memory, "the game's memory has no room for another move");

/// A game of chess, with its moves in the caller's memory at two bytes each. A move of `None` is
/// the null move of analysis.
///
/// ```
/// use inlay_core::{Color, Game, Position};
///
/// let mut game = Game::new(Position::start(), [0; 600]);
/// for text in ["f3", "e7e5", "g4", "Qh4"] {
///     game.play_text(text)?;
/// }
/// assert_eq!(game.outcome().unwrap().winner(), Some(Color::Black));
/// game.undo(2)?;
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone)]
// The memory comes last at every length, so that a game can fill a block of any size.
#[repr(C)]
pub struct Game<M: ?Sized> {
    plies: usize,
    /// An end that the board doesn't show, such as a resignation or a claim.
    declared: Option<Outcome>,
    /// Whether that end is only a result in PGN, with no word of its cause.
    is_unexplained: bool,
    position: Position,
    start: Position,
    memory: M,
}

/// One move of a game, with the position in which it was played.
///
/// ```
/// # use inlay_core::{Game, Position};
/// let mut game = Game::new(Position::start(), [0; 8]);
/// game.play_text("e4")?;
/// assert_eq!(game.history().next().unwrap().before, Position::start());
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The position before the move.
    pub before: Position,
    /// The move; `None` if the side passed.
    pub played: Option<Move>,
}

impl Ply {
    /// The move in Standard Algebraic Notation; `--` for a pass.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// let mut game = Game::new(Position::start(), [0; 8]);
    /// game.play_text("g1f3")?;
    /// assert_eq!(game.history().next().unwrap().san(), "Nf3");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn san(&self) -> San {
        self.played.and_then(|mv| self.before.san(mv).ok()).unwrap_or_else(|| {
            let mut pass = San::default();
            b"--".iter().for_each(|&dash| pass.push(dash));
            pass
        })
    }
}

impl<M: GameMemory> Game<M> {
    /// A game without moves. What `memory` holds doesn't matter.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// let mut slots = [0; 300];
    /// assert_eq!(Game::new(Position::chess960(0).unwrap(), &mut slots).plies(), 0);
    /// ```
    pub fn new(start: Position, memory: M) -> Self {
        let position = start.clone();
        Self { plies: 0, declared: None, is_unexplained: false, position, start, memory }
    }
}

impl<M: GameMemory + ?Sized> Game<M> {
    /// Begins another game in the same memory.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// # let mut game = Game::new(Position::start(), [0; 8]);
    /// game.play_text("e4")?;
    /// game.restart(Position::start());
    /// assert_eq!(game.plies(), 0);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn restart(&mut self, start: Position) {
        (self.plies, self.declared) = (0, None);
        (self.position, self.start) = (start.clone(), start);
    }

    /// The position before the first move.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// # let mut game = Game::new(Position::start(), [0; 8]);
    /// game.play_text("e4")?;
    /// assert_eq!(*game.start(), Position::start());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// # let mut game = Game::new(Position::start(), [0; 8]);
    /// assert_eq!(game.position().legal_moves().len(), 20);
    /// ```
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves have been played, by both sides.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// # let mut game = Game::new(Position::start(), [0; 8]);
    /// game.play_text("e4")?;
    /// assert_eq!(game.plies(), 1);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The moves, oldest first.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// # let mut game = Game::new(Position::start(), [0; 8]);
    /// let e4 = game.play_text("e4")?;
    /// assert_eq!(game.moves().next_back(), Some(e4));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Option<Move>> + DoubleEndedIterator {
        self.memory.slots().iter().take(self.plies).map(|&bits| Move::from_bits(bits))
    }

    /// The moves with their positions, oldest first.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// # let mut game = Game::new(Position::start(), [0; 8]);
    /// game.play_text("e2e4")?;
    /// game.play_text("c7c5")?;
    /// assert!(game.history().map(|ply| ply.san()).eq(["e4", "c5"]));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn history(&self) -> impl Iterator<Item = Ply> {
        let mut position = self.start.clone();
        self.moves().map_while(move |played| {
            let before = position.clone();
            position.play_or_pass(played).ok().map(|_| Ply { before, played })
        })
    }

    /// The position after the first `plies` moves; `None` if the game is shorter.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// # let mut game = Game::new(Position::start(), [0; 8]);
    /// game.play_text("e4")?;
    /// assert_eq!((game.position_after(0), game.position_after(2)), (Some(Position::start()), None));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn position_after(&self, plies: usize) -> Option<Position> {
        if plies >= self.plies {
            return (plies == self.plies).then(|| self.position.clone());
        }
        let mut position = self.start.clone();
        for mv in self.moves().take(plies) {
            position.play_or_pass(mv).ok()?;
        }
        Some(position)
    }

    /// Plays a move, or passes for `None`. It takes one after a draw by rule too, as many recorded
    /// games have such moves: ask for the [outcome](Self::outcome) after each.
    ///
    /// ```
    /// # use inlay_core::{ErrorKind, Game, Position};
    /// let mut game = Game::new(Position::start(), [0; 1]);
    /// game.play(game.position().parse_san("e4")?)?;
    /// let full = game.play(game.position().parse_san("e5")?).unwrap_err();
    /// assert_eq!((full.kind(), game.plies()), (ErrorKind::Memory, 1));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move isn't legal, the memory is full, or the game was ended by a call such as
    /// [`Self::resign`].
    pub fn play(&mut self, mv: impl Into<Option<Move>>) -> Result<(), Error> {
        match mv.into() {
            None if !self.position.can_move() => Err(ending::OVER),
            mv => self.record(mv),
        }
    }

    fn record(&mut self, mv: Option<Move>) -> Result<(), Error> {
        if self.declared.is_some() {
            return Err(ending::OVER);
        }
        let mut after = self.position.clone();
        after.play_or_pass(mv)?;
        let slot = self.memory.reserve(self.plies + 1).and_then(<[u16]>::last_mut).ok_or(FULL)?;
        *slot = mv.map_or(0, Move::to_bits);
        (self.plies, self.position) = (self.plies + 1, after);
        Ok(())
    }

    /// Plays a move in UCI or SAN, as [`Position::parse_move`] reads it, and gives it back.
    ///
    /// ```
    /// # use inlay_core::{Game, Position, Square};
    /// # let mut game = Game::new(Position::start(), [0; 8]);
    /// assert_eq!(game.play_text("Nf3")?.unwrap().from(), Square::G1);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::play`], or if the text is no move or could mean several.
    pub fn play_text(&mut self, text: impl AsRef<[u8]>) -> Result<Option<Move>, Error> {
        let mv = self.position.parse_move(text)?;
        self.play(mv).map(|()| mv)
    }

    /// Takes back the last `plies` moves, and any end that was declared. With 0, a game goes on
    /// after a resignation or the like.
    ///
    /// ```
    /// # use inlay_core::{Game, Position};
    /// # let mut game = Game::new(Position::start(), [0; 8]);
    /// game.play_text("e4")?;
    /// assert!(game.undo(2).is_err());
    /// game.undo(1)?;
    /// assert_eq!(*game.position(), Position::start());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game has fewer moves.
    pub fn undo(&mut self, plies: usize) -> Result<(), Error> {
        let too_few = Error::new(ErrorKind::IllegalMove, "there is no move to take back");
        let left = self.plies.checked_sub(plies).ok_or(too_few)?;
        self.position = self.position_after(left).ok_or(too_few)?;
        (self.plies, self.declared) = (left, None);
        Ok(())
    }
}

impl<M: GameMemory + ?Sized, N: GameMemory + ?Sized> PartialEq<Game<N>> for Game<M> {
    fn eq(&self, other: &Game<N>) -> bool {
        self.start == other.start
            && self.declared == other.declared
            && self.moves().eq(other.moves())
    }
}

impl<M: GameMemory + ?Sized> Eq for Game<M> {}

impl<M: GameMemory + ?Sized> fmt::Debug for Game<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("start", &self.start)
            .field("plies", &self.plies)
            .field("position", &self.position)
            .field("outcome", &self.outcome())
            .finish_non_exhaustive()
    }
}
