//! Chess as text.

mod fen;
mod text;
mod uci;
pub mod words;

pub use fen::{Fen, Repairs};
pub use text::Text;
pub use uci::Uci;
pub use words::Words;
