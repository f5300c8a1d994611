//! Monte Carlo tree search, in fixed point and in the memory of the transposition table.
//!
//! Start reading at `playout`. This module knows the tree and its arithmetic; the search lends it
//! a board and a quiescence search as a [`Game`], and decides when to stop.

mod chance;
mod node;
mod playout;
mod selection;
mod tree;
mod view;

pub use node::Node;
pub use playout::{Game, Untried, Verdict};
pub use selection::{Formula, TreePolicy};
pub use tree::{Tree, Usage};
pub use view::TreeNode;
