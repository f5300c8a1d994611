//! Reviewing games, with the system's clock.

use std::borrow::BorrowMut;

use inlay_core::review::{Difficulty, Entry, MoveReview, Puzzle, lay_out};
use inlay_core::{Control, Host, Limits, Move, Position};

use crate::engine::Engine;
use crate::error::Result;
use crate::profiles::each;
use crate::search::with_clock;

impl Engine {
    /// The verdict on each of the `moves` that were played from `start`. `limits` are as for
    /// [`inlay_core::Engine::review`].
    ///
    /// ```
    /// use inlay_chess::{Engine, Limits, Position};
    ///
    /// let start: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?;
    /// let moves = [start.parse_san("Ra7")?];
    /// let reviews = Engine::new()?.review_game(&start, &moves, &Limits::depth(4))?;
    /// assert_eq!(reviews[0].reason.as_ref().unwrap().sentence, "Misses mate in 1");
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move isn't legal, or a limit is none of depth, nodes and time.
    pub fn review_game(
        &mut self,
        start: &Position,
        moves: &[Move],
        limits: &Limits,
    ) -> Result<Vec<MoveReview>> {
        let mut game = lay_out(start, moves.iter().copied()).collect::<Result<Vec<_>, _>>()?;
        self.review(&mut game, limits, &Control::new(), &mut ())?;
        Ok(game.iter().filter_map(Entry::review).collect())
    }

    /// [`inlay_core::Engine::review`]: as [`Self::review_game`], but it can be stopped and resumed.
    ///
    /// # Errors
    /// If a limit is none of depth, nodes and time.
    pub fn review(
        &mut self,
        game: &mut [impl BorrowMut<Entry>],
        limits: &Limits,
        control: &Control,
        host: &mut dyn Host,
    ) -> Result<bool> {
        let host = &mut with_clock(host);
        Ok(each!(&mut self.loans.core, |core| core.review(game, limits, control, host))?)
    }

    /// [`inlay_core::Engine::review_move`]: one move's share of [`Self::review`].
    ///
    /// # Errors
    /// As for [`Self::review`].
    pub fn review_move(
        &mut self,
        entry: &mut Entry,
        limits: &Limits,
        control: &Control,
        host: &mut dyn Host,
    ) -> Result<bool> {
        let host = &mut with_clock(host);
        Ok(each!(&mut self.loans.core, |core| core.review_move(entry, limits, control, host))?)
    }

    /// [`inlay_core::Engine::find_puzzle`]: a mistake as a puzzle, if it makes one.
    ///
    /// # Errors
    /// As for [`Self::review`].
    pub fn find_puzzle(
        &mut self,
        review: &MoveReview,
        limits: &Limits,
        control: &Control,
        host: &mut dyn Host,
    ) -> Result<Option<Puzzle>> {
        Ok(each!(&mut self.loans.core, |core| core.find_puzzle(review, limits, control, host))?)
    }

    /// [`inlay_core::Engine::difficulty`]: how many players of `rating` would have found the move.
    pub fn difficulty(&mut self, entry: &Entry, rating: u32) -> Option<Difficulty> {
        each!(&mut self.loans.core, |core| core.difficulty(entry, rating))
    }
}
