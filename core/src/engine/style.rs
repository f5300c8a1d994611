//! From the options to a search's style of play.

use super::{Engine, Id};
use crate::play::{Level, variety};
use crate::profile::Profile;
use crate::search::Style;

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

    /// Only setting an option leads here, so firmware that sets none links no level.
    pub(super) fn adopt_level(&mut self) {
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
