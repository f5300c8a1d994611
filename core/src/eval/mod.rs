//! What a position is worth without searching it.

pub mod classic;
pub mod endgames;
mod score;

pub use score::Score;
