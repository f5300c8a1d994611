//! Chess as text.

mod epd;
mod fen;
#[cfg(feature = "pgn")]
pub mod pgn;
mod san;
mod spelling;
mod text;
mod uci;
pub mod words;

pub use epd::{Epd, Operand};
pub use fen::{Fen, Repairs};
pub use san::San;
pub use text::Text;
pub use uci::Uci;
pub use words::Words;
