//! Monte Carlo tree search (MCTS), in fixed point and in the memory of the TT.
//!
//! Start reading at `playout`. This module has the tree and its arithmetic. The search supplies the
//! board, priors and leaf evaluation as a [`Game`], and decides when to stop.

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
