//! What a position is worth without searching it.

pub mod classic;
mod score;

pub use score::Score;
