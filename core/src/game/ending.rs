//! How a game ends: on the board, by a claim, by the clock or by the players' word.

use super::{Game, GameMemory};
use crate::board::{Color, Move, Outcome, Position};
use crate::{Error, ErrorKind};

pub(super) const OVER: Error = Error::new(ErrorKind::IllegalMove, "the game has already ended");

impl<M: GameMemory + ?Sized> Game<M> {
    /// How the game has ended; `None` while it goes on, also where a draw could be
    /// [claimed](Self::claimable_draw).
    ///
    /// ```
    /// # use inlay_core::{Game, Outcome};
    /// let game = Game::new("7k/5Q2/8/8/8/8/8/K7 b".parse()?, []);
    /// assert_eq!(game.outcome(), Some(Outcome::Stalemate));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.by_rule(&self.position).filter(|end| !end.needs_claim()))
    }

    /// The draw that the side to move could claim: in the position that stands, or else by
    /// announcing a move that brings it about (FIDE's articles 9.2 and 9.3).
    ///
    /// ```
    /// # use inlay_core::{Game, Outcome};
    /// let game = Game::new("7k/8/8/8/8/8/8/KR6 b - - 99 80".parse()?, []);
    /// assert_eq!(game.claimable_draw(None), None);
    /// let announced = game.position().parse_san("Kg8")?;
    /// assert_eq!(game.claimable_draw(Some(announced)), Some(Outcome::FiftyMoves));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn claimable_draw(&self, announced: Option<Move>) -> Option<Outcome> {
        self.claim(announced).ok().map(|(draw, _)| draw)
    }

    /// Ends the game with the [draw that can be claimed](Self::claimable_draw). The `announced`
    /// move is played only if the claim needs it.
    ///
    /// ```
    /// # use inlay_core::{Game, Outcome, Position};
    /// let mut game = Game::new(Position::start(), [0; 8]);
    /// for san in ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"] {
    ///     game.play_text(san)?;
    /// }
    /// assert!(game.claim_draw(None).is_err());
    /// game.claim_draw(Some(game.position().parse_san("Ng8")?))?;
    /// assert_eq!((game.outcome(), game.plies()), (Some(Outcome::ThreefoldRepetition), 8));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, there is no such draw, or the move can't be played.
    pub fn claim_draw(&mut self, announced: Option<Move>) -> Result<Outcome, Error> {
        let (draw, needed) = self.claim(announced)?;
        if needed.is_some() {
            self.record(needed)?;
        }
        (self.declared, self.is_unexplained) = (Some(draw), false);
        Ok(draw)
    }

    /// Ends the game as a loss for `side`.
    ///
    /// ```
    /// # use inlay_core::{Color, Game, Position};
    /// # let mut game = Game::new(Position::start(), []);
    /// assert_eq!(game.resign(Color::White)?.winner(), Some(Color::Black));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over.
    pub fn resign(&mut self, side: Color) -> Result<Outcome, Error> {
        self.declare(Outcome::Resignation { winner: !side })
    }

    /// Ends the game as a draw that both players want.
    ///
    /// ```
    /// # use inlay_core::{Game, Outcome, Position};
    /// # let mut game = Game::new(Position::start(), []);
    /// assert_eq!(game.agree_draw()?, Outcome::Agreement);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over.
    pub fn agree_draw(&mut self) -> Result<Outcome, Error> {
        self.declare(Outcome::Agreement)
    }

    /// Ends the game because the time of `side` has run out. That loses, unless the opponent lacks
    /// [mating material](Position::has_mating_material) (FIDE's article 6.9).
    ///
    /// ```
    /// # use inlay_core::{Color, Game};
    /// let mut game = Game::new("7k/8/8/8/8/8/8/KQ6 w".parse()?, []);
    /// assert_eq!(game.flag(Color::White)?.winner(), None);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over: a mate stands, though the flag falls.
    pub fn flag(&mut self, side: Color) -> Result<Outcome, Error> {
        let winner = self.position.has_mating_material(!side).then_some(!side);
        self.declare(Outcome::Timeout { winner })
    }

    /// Ends the game for any other cause, such as a forfeit; with no `winner`, as a draw.
    ///
    /// ```
    /// # use inlay_core::{Color, Game, Position};
    /// # let mut game = Game::new(Position::start(), []);
    /// assert_eq!(game.adjudicate(Some(Color::White))?.winner(), Some(Color::White));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over.
    pub fn adjudicate(&mut self, winner: Option<Color>) -> Result<Outcome, Error> {
        self.declare(Outcome::Adjudication { winner })
    }

    fn declare(&mut self, outcome: Outcome) -> Result<Outcome, Error> {
        if self.outcome().is_some() {
            return Err(OVER);
        }
        (self.declared, self.is_unexplained) = (Some(outcome), false);
        Ok(outcome)
    }

    /// The draw, and the move if the claim needs it.
    fn claim(&self, announced: Option<Move>) -> Result<(Outcome, Option<Move>), Error> {
        if self.outcome().is_some() {
            return Err(OVER);
        }
        let mut after = self.position.clone();
        announced.map(|mv| after.play(mv)).transpose()?;
        let message = "no draw can be claimed: it takes a third repetition, or fifty moves";
        let now = self.by_rule(&self.position).map(|draw| (draw, None));
        now.or_else(|| announced.and_then(|_| Some((self.by_rule(&after)?, announced))))
            .filter(|(draw, _)| draw.needs_claim())
            .ok_or(Error::new(ErrorKind::InvalidValue, message))
    }

    /// What the rules say of `position`, which stands now or after one more move.
    fn by_rule(&self, position: &Position) -> Option<Outcome> {
        let mut earlier = 0;
        // Only passes could repeat a position sooner, and twice takes four even of those.
        if position.halfmove_clock() >= 4 {
            let mut replay = self.start.clone();
            for mv in self.moves() {
                earlier += usize::from(replay.key() == position.key());
                replay.play_or_pass(mv).ok()?;
            }
        }
        position.outcome_with_repeats(earlier)
    }
}
