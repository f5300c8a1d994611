//! A game that grows by itself, and the engine as its player.

use std::ops::{Deref, DerefMut};

use inlay_core::{Bot, Decision, GameMemory, Position};

use crate::engine::Engine;
use crate::error::Result;
use crate::profiles::each;

/// A game of any length. Its moves, undo, claims and results are those of [`inlay_core::Game`],
/// which it derefs to.
///
/// ```
/// use inlay_chess::{Color, Game};
///
/// let mut game = Game::new();
/// game.play_text("e4")?;
/// game.play_text("e7e5")?;
/// assert_eq!(game.flag(Color::White)?.winner(), Some(Color::Black));
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(inlay_core::Game<Heap>);

/// The memory of a [`Game`].
#[derive(Clone)]
pub struct Heap(Vec<u16>);

impl GameMemory for Heap {
    fn slots(&self) -> &[u16] {
        &self.0
    }

    fn reserve(&mut self, plies: usize) -> Option<&mut [u16]> {
        self.0.resize(self.0.len().max(plies), 0);
        self.0.get_mut(..plies)
    }
}

impl Game {
    /// A game from the start position. `Game::from` takes any other.
    ///
    /// ```
    /// # use inlay_chess::{Game, Position};
    /// assert_eq!(Game::new(), Game::from(Position::start()));
    /// ```
    pub fn new() -> Self {
        Position::start().into()
    }

    /// The main line and the result of the one game in `pgn`.
    /// [`read_pgn`](inlay_core::Game::read_pgn) takes one of several, and tells tags and repairs.
    ///
    /// ```
    /// assert_eq!(inlay_chess::Game::from_pgn("1. e4 e5 2. Nf3 *")?.plies(), 3);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text has no game, or several, or its game can't be read.
    #[cfg(feature = "pgn")]
    pub fn from_pgn(pgn: impl AsRef<[u8]>) -> Result<Self> {
        use inlay_core::pgn::{Event, Reader};

        use crate::error::{Error, ErrorKind, refuse};

        let (pgn, mut game, mut reader) = (pgn.as_ref(), Self::new(), Reader::new());
        let (mut place, mut has_second) = (String::new(), false);
        let first = game.read_pgn(&mut reader, pgn, 0, &mut |event| match event {
            Event::Error { line, text: "", .. } => place = format!("line {line}: "),
            Event::Error { line, text, .. } => place = format!("line {line}, {text:?}: "),
            _ => {}
        });
        let placed = |error: inlay_core::Error| {
            Error::new(error.kind(), format!("{place}{error}")).at(error.offset())
        };
        if !first.map_err(placed)? {
            return refuse(ErrorKind::Syntax, "the text has no game");
        }
        // Only whether another begins matters, and not whether it can be read.
        let _ = Self::new().read_pgn(&mut reader, pgn, 1, &mut |_| has_second = true);
        if has_second {
            return refuse(
                ErrorKind::InvalidValue,
                "the text has several games: choose one with read_pgn",
            );
        }
        Ok(game)
    }

    /// The game as PGN, with `tags` as [`write_pgn`](inlay_core::Game::write_pgn) takes them.
    ///
    /// ```
    /// # use inlay_chess::Game;
    /// let game = Game::from_pgn("1. f3 e5 2. g4 Qh4")?;
    /// assert!(game.to_pgn(&[("Black", "Inlay")])?.ends_with("1. f3 e5 2. g4 Qh4# 0-1\n\n"));
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a tag can't be written, or comes twice.
    #[cfg(feature = "pgn")]
    pub fn to_pgn(&self, tags: &[(&str, &str)]) -> Result<String> {
        let mut pgn = String::new();
        self.write_pgn(&mut inlay_core::pgn::Writer::new(), &mut pgn, tags.iter().copied())?;
        Ok(pgn)
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Position> for Game {
    fn from(start: Position) -> Self {
        Self(inlay_core::Game::new(start, Heap(Vec::new())))
    }
}

impl Deref for Game {
    type Target = inlay_core::Game<Heap>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Engine {
    /// Sets the position that `game` has reached, with the moves that led to it.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Game};
    /// let (mut engine, mut game) = (Engine::new()?, Game::new());
    /// game.play_text("e4")?;
    /// engine.set_game(&game);
    /// assert_eq!(engine.position(), game.position());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn set_game<M: GameMemory + ?Sized>(&mut self, game: &inlay_core::Game<M>) {
        each!(&mut self.loans.core, |core| core.set_game(game));
    }

    /// What `bot` does at this turn, by the search that has just ended. Call it once the engine has
    /// searched for a move, and before it gets another position.
    ///
    /// ```
    /// # use inlay_chess::{Bot, Engine, Limits};
    /// let (mut engine, mut bot) = (Engine::new()?, Bot::new());
    /// engine.set_fen("3qk3/8/8/8/8/8/4P3/4K3 w - - 0 1")?;
    /// engine.search(&Limits::depth(6))?;
    /// let decision = engine.decide(&mut bot)?;
    /// assert!(decision.accepts_draw && !decision.resigns);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no legal move, or no search of this position has ended.
    pub fn decide(&mut self, bot: &mut Bot) -> Result<Decision> {
        Ok(each!(&mut self.loans.core, |core| core.decide(bot))?)
    }
}
