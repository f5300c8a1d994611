//! Monte Carlo tree search, in fixed point and in the memory of the transposition table.
//!
//! Start reading at `playout`. This module knows the tree and its arithmetic; the search lends it
//! a board and a quiescence search as a [`Game`], and decides when to stop.

mod chance;
mod node;
mod playout;
mod policy;
mod priors;
mod tree;
mod view;

pub use node::Node;
pub use playout::{Game, Verdict};
pub use policy::{Formula, Policy};
pub use priors::{Untried, next_untried};
pub use tree::{Ledger, Tree};
pub use view::TreeNode;
