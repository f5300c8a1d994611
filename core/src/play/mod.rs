//! Ways to choose a move that isn't the best: human levels, `Variety` and the book.
//!
//! None of them sees the search's state. A level searches through the trait [`RootSearch`].

#[cfg(feature = "book")]
mod book;
mod bot;
mod level;
mod variety;

#[cfg(feature = "book")]
pub use book::book_move;
pub use bot::{Bot, Decision, TRUSTED_DEPTH, Trust, Turn};
pub use level::{Level, RootSearch};
pub use variety::Variety;

use crate::random::Random;

/// The options of `docs/styles.md`, as one search sees them.
#[derive(Clone, Copy)]
pub struct Style {
    pub seed: u32,
    pub variety: Variety,
    pub level: Option<Level>,
    /// `None` for alpha-beta.
    #[cfg(feature = "mcts")]
    pub tree: Option<crate::mcts::TreePolicy>,
}

impl Style {
    /// The strongest play, with nothing left to chance.
    pub const PLAIN: Self = Self {
        seed: 0,
        variety: Variety::OFF,
        level: None,
        #[cfg(feature = "mcts")]
        tree: None,
    };

    /// Whether the search uses one thread only: helpers would make a level depend on the hardware,
    /// and an MCTS tree can't be shared.
    pub fn is_solitary(&self) -> bool {
        #[cfg(feature = "mcts")]
        if self.tree.is_some() {
            return true;
        }
        self.level.is_some()
    }

    /// A tag for what the search puts in the TT; never 0. Searches with different tags can't share
    /// it: noise would spoil an analysis, an analysis would strengthen a level, and a tree
    /// overwrites it.
    pub fn tt_use(&self) -> u8 {
        let is_noisy = self.variety != Variety::OFF;
        1 | u8::from(is_noisy) << 1
            | u8::from(self.level.is_some()) << 2
            | u8::from(self.is_solitary()) << 3
    }

    /// Random numbers that depend on the seed and `key` alone, so that threads and slices of a
    /// search agree on them without keeping any state.
    pub fn random(&self, key: u64) -> Random {
        Random::new(key ^ u64::from(self.seed))
    }
}
