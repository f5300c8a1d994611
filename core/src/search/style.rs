//! How a search departs from the strongest play.

use crate::random::Random;

/// The options of `docs/styles.md`, as one search sees them.
#[derive(Clone, Copy)]
pub struct Style {
    pub seed: u32,
    /// The most noise in the evaluation of a leaf, in centipawns.
    pub noise: u16,
    /// The nodes of a human level.
    pub effort: Option<Effort>,
    /// `None` for alpha-beta.
    #[cfg(feature = "mcts")]
    pub tree: Option<crate::mcts::TreePolicy>,
}

/// Limits that hold even while pondering, so that a level is the same on any hardware.
#[derive(Clone, Copy)]
pub struct Effort {
    /// No iteration begins after so many nodes.
    pub soft_nodes: u32,
    /// The search stops at once. A drawn ending gets very deep for few nodes, and then one more
    /// iteration, or trying one more move, could take for ever.
    pub hard_nodes: u32,
}

impl Style {
    /// The strongest play, with nothing left to chance.
    pub const PLAIN: Self = Self {
        seed: 0,
        noise: 0,
        effort: None,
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
        self.effort.is_some()
    }

    /// A tag for what the search puts in the TT; never 0. Searches with different tags can't share
    /// it: noise would spoil an analysis, and a tree overwrites it.
    pub fn tt_use(&self) -> u8 {
        let is_noisy = self.noise > 0;
        1 | u8::from(is_noisy) << 1
            | u8::from(self.effort.is_some()) << 2
            | u8::from(self.is_solitary()) << 3
    }

    /// Random numbers that depend on the seed and `key` alone, so that threads and slices of a
    /// search agree on them without keeping any state.
    pub fn random(&self, key: u64) -> Random {
        Random::new(key ^ u64::from(self.seed))
    }
}
