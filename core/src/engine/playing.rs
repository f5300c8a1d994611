//! The engine as a player: it takes a game, and decides what to do at its turn.

use super::{Engine, Id};
use crate::eval::Value;
use crate::play::{Bot, Decision, TRUSTED_DEPTH, Trust, Turn};
use crate::profile::Profile;
use crate::{Bound, Error, ErrorKind, Game, GameMemory, Move};

impl<P: Profile> Engine<'_, P> {
    /// Sets the position that `game` has reached, with the moves that led to it.
    ///
    /// ```
    /// # use inlay_core::{Engine, Game, Position, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let mut game = Game::new(Position::start(), [0; 600]);
    /// game.play_text("e4")?;
    /// engine.set_game(&game);
    /// assert_eq!(engine.position(), game.position());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn set_game<M: GameMemory + ?Sized>(&mut self, game: &Game<M>) {
        self.set_position(game.start().clone());
        for mv in game.moves() {
            if self.play_or_pass(mv).is_err() {
                break;
            }
        }
    }

    /// As [`Self::play`], or for `None` passes the turn. No repetition reaches back across that.
    ///
    /// ```
    /// # use inlay_core::{Color, Engine, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.play_or_pass(None)?;
    /// assert_eq!(engine.position().side_to_move(), Color::Black);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move isn't legal, or a side in check would pass.
    #[inline(always)]
    pub fn play_or_pass(&mut self, mv: Option<Move>) -> Result<(), Error> {
        if let Some(mv) = mv {
            return self.play(mv);
        }
        self.position.pass()?;
        self.set_position(self.position.clone());
        Ok(())
    }

    /// What `bot` does at this turn, by the search that has just ended. Call it once the engine has
    /// searched for a move, and before it gets another position.
    ///
    /// ```
    /// # use inlay_core::{Bot, Control, Engine, Game, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let (mut game, mut bot) = (Game::new("7k/8/8/8/8/8/8/KR6 b - - 99 80".parse()?, [0; 8]), Bot::new());
    /// engine.set_game(&game);
    /// engine.search(&Limits::depth(4), &Control::new(), &mut ())?;
    /// let decision = engine.decide(&mut bot)?;
    /// assert!(decision.claims_draw && game.claim_draw(Some(decision.best_move)).is_ok());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no legal move, or no search of this position has ended.
    pub fn decide(&mut self, bot: &mut Bot) -> Result<Decision, Error> {
        let (found, trust) = self.finding()?;
        let position = &self.position.clone();
        let evaluation = self.evaluate(position).0.number();
        let occurrences = &|key| self.memory.node.keys.count(position, key);
        Ok(bot.decide(&Turn { position, occurrences, trust, evaluation }, found))
    }

    /// The last search's result with nothing decided yet, and how far to believe it.
    fn finding(&self) -> Result<(Decision, Trust), Error> {
        if !self.position.can_move() {
            return Err(Error::new(ErrorKind::IllegalPosition, "there is no legal move"));
        }
        let report = self.report();
        let line = report.best_line();
        let message = "no search of the engine's position has ended";
        let best_move = report.best_move().filter(|_| self.memory.root.progress.is_conclusive);
        let found = Decision {
            best_move: best_move.ok_or(Error::new(ErrorKind::InvalidValue, message))?,
            ponder_move: report.ponder_move(),
            value: line.value(),
            tablebase: line.tablebase(),
            wdl: line.wdl(),
            resigns: false,
            offers_draw: false,
            accepts_draw: false,
            claims_draw: false,
        };
        let trust = if report.is_from_book() {
            Trust::None
        } else if self.options.is_on(Id::LimitStrength) || line.bound() != Bound::Exact {
            Trust::Doubtful
        } else if matches!(found.value, Value::Mate(_)) || found.tablebase.is_some() {
            Trust::Proved
        } else if line.depth() >= TRUSTED_DEPTH {
            Trust::Deep
        } else {
            Trust::Doubtful
        };
        Ok((found, trust))
    }
}
