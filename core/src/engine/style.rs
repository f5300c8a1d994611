//! From the options to a search's style of play.

use super::{Engine, Id, OptionKind, option_table::TABLE};
use crate::play::{Level, variety};
use crate::profile::Profile;
use crate::search::Style;
use crate::{Error, ErrorKind};

pub(super) fn check_rating(rating: u32) -> Result<(), Error> {
    match const { TABLE[Id::Elo as usize].kind } {
        OptionKind::Spin { min, max, .. } if (min as u32..=max as u32).contains(&rating) => Ok(()),
        _ => Err(Error::new(ErrorKind::InvalidValue, "the rating must be from 600 to 2850")),
    }
}

impl<P: Profile> Engine<'_, P> {
    /// Gives the engine something unpredictable, such as a timer's count at the first key press,
    /// for `Variety` and the human levels to use while the option `Seed` is 0. Without it their
    /// games differ from one another, but come in the same order from every new engine.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("Variety", "Psychological")?;
    /// let mut nodes_with = |entropy| {
    ///     engine.clear();
    ///     engine.set_entropy(entropy);
    ///     engine.search(&Limits::depth(4), &Control::new(), &mut ()).map(|report| report.nodes())
    /// };
    /// assert_eq!(nodes_with(7)?, nodes_with(7)?);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn set_entropy(&mut self, entropy: u32) {
        self.entropy = entropy;
    }

    pub(super) fn style(&self) -> Style {
        let options = &self.options;
        Style {
            seed: if options.is_on(Id::Seed) { options.get(Id::Seed) as u32 } else { self.entropy },
            noise: variety::noise(options.get(Id::Variety)),
            effort: self.level.as_ref().map(Level::effort),
            #[cfg(feature = "mcts")]
            tree: self.tree_policy(),
        }
    }

    /// Plays at the human level of `rating`, or with `None` at full strength. It sets the options
    /// `UCI_Elo` and `UCI_LimitStrength`, and spares firmware the table of their names.
    ///
    /// ```
    /// # use inlay_core::{Engine, OptionInfo, Tiny};
    /// # let mut block = Box::new_uninit_slice(1 << 14);
    /// # let mut engine = Engine::<Tiny>::new(&mut block, 1)?;
    /// engine.set_level(Some(1200))?;
    /// assert!(engine.set_level(Some(100)).is_err());
    /// assert_eq!(engine.option(&OptionInfo::find("UCI_Elo")?), Some(1200));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rating is outside the range of `UCI_Elo`.
    pub fn set_level(&mut self, rating: Option<u32>) -> Result<(), Error> {
        if let Some(rating) = rating {
            check_rating(rating)?;
            self.options.put(Id::Elo, rating as i32);
        }
        self.options.put(Id::LimitStrength, rating.is_some().into());
        self.adopt_level();
        self.abandon_search();
        Ok(())
    }

    /// Takes up what options may have asked for by name. Firmware that sets none links none of it.
    pub(super) fn adopt_options(&mut self) {
        self.adopt_level();
        #[cfg(feature = "book")]
        self.openings.offer_built_in();
    }

    fn adopt_level(&mut self) {
        let rating = self.options.get(Id::Elo) as u32;
        self.level = self.options.is_on(Id::LimitStrength).then(|| Level::rated::<P>(rating));
    }

    /// The options that affect what the TT holds. Changing one clears it.
    pub(super) fn tt_terms(&self) -> [i32; 3] {
        #[cfg(feature = "mcts")]
        let holds_tree = self.tree_policy().is_some();
        #[cfg(not(feature = "mcts"))]
        let holds_tree = false;
        [self.options.get(Id::Evaluation), self.options.get(Id::Variety), holds_tree.into()]
    }
}
