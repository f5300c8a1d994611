//! Move ordering: the move picker, and the histories and the policy by which it scores moves.

pub mod gravity;
mod history;
mod move_stack;
mod picker;
pub mod policy;
#[cfg(feature = "mcts")]
mod priors;
mod scoring;

pub use history::{Context, Histories, PieceTo};
pub use move_stack::{MoveStack, Status};
pub use picker::{Orderer, Picker};
#[cfg(feature = "mcts")]
pub use priors::next_untried;
pub use scoring::generate;
