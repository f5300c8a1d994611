//! Ways to choose a move that isn't the best: human levels, `Variety` and the book.
//!
//! None of them sees the search's state. A level searches through the trait
//! [`RootSearch`](crate::search::RootSearch).

#[cfg(feature = "book")]
mod book;
mod bot;
pub mod human;
mod level;
pub mod variety;

#[cfg(feature = "book")]
pub use book::{book_move, learned_move};
pub use bot::{Bot, Decision, TRUSTED_DEPTH, Trust, Turn};
pub use level::Level;
