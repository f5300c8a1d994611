//! The rules of chess.

pub mod attacks;
mod bitboard;
mod cover;
mod halves;
mod index_enum;
mod legality;
mod movegen;
mod moves;
mod outcome;
pub mod perft;
mod piece;
mod play;
mod position;
mod see;
mod setup;
mod square;
mod zobrist;

pub use attacks::{Compact, Sliders};
pub use bitboard::{Bitboard, Squares};
pub use cover::Cover;
pub use movegen::Stage;
pub use moves::{MAX_MOVES, Move, MoveList, Moves};
pub use outcome::Outcome;
pub use piece::{Color, Piece, PieceKind};
pub use play::Undo;
pub use position::{Position, Variant, Wing};
pub use see::see_value;
#[cfg(feature = "unstable")]
pub use see::{can_win_material, loses_material};
pub use square::{File, Rank, Square};
