//! What a person would play.

use inlay_core::HumanMove;

use crate::profiles::each;
use crate::{Engine, Result};

impl Engine {
    /// Plays at the human level of `rating`, or with `None` at full strength: the options `UCI_Elo`
    /// and `UCI_LimitStrength` in one.
    ///
    /// ```
    /// let mut engine = inlay_chess::Engine::new()?;
    /// assert!(engine.set_level(Some(1200)).is_ok() && engine.set_level(Some(100)).is_err());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the rating is from 600 to 2850.
    pub fn set_level(&mut self, rating: Option<u32>) -> Result {
        Ok(each!(&mut self.loans.core, |core| core.set_level(rating))?)
    }

    /// Each legal move with the probability that a person of this lichess blitz `rating` plays it,
    /// the likeliest first. The game's last two moves count. It clears the engine.
    ///
    /// ```
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.play_uci("e2e4 d7d5 e4d5")?;
    /// let likeliest = engine.human_moves(1400)?[0];
    /// assert_eq!(likeliest.mv, engine.position().parse_san("Qxd5")?);
    /// assert!(likeliest.probability > 0.5);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the rating is from 600 to 2850.
    pub fn human_moves(&mut self, rating: u32) -> Result<Vec<HumanMove>> {
        Ok(each!(&mut self.loans.core, |core| core.human_moves(rating))?.to_vec())
    }
}
