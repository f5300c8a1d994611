//! The core of Inlay, a chess engine to set into your own program.
//!
//! It needs neither `std` nor an allocator, does no I/O and starts no threads. [`Position`] has
//! the rules and the notations, and [`Engine`] the search.
//!
//! ```
//! use inlay_core::{Backend, Control, Engine, Full, Limits, Position, Square};
//!
//! let mut position = Position::start();
//! let e4: Square = "e4".parse()?;
//! let push = position.legal_moves().into_iter().find(|mv| mv.to() == e4).unwrap();
//! position.play(push)?;
//!
//! let mut block = Box::new_uninit_slice(Engine::<Full>::memory_size(1, 16 << 20).unwrap());
//! let mut engine = Engine::<Full>::new(&mut block, 1)?;
//! engine.set_backend(Backend::detect()); // without this, it uses no special instructions
//! engine.set_position(position.clone());
//! let report = engine.search(&Limits::depth(8), &Control::new(), &mut ())?;
//! assert!(position.is_legal(report.best_move().unwrap()));
//! # Ok::<(), inlay_core::Error>(())
//! ```

#![no_std]
#![allow(clippy::multiple_bound_locations, reason = "deriving `Zeroable` writes such bounds")]

#[macro_use]
extern crate inlay_inlining;
#[cfg(test)]
extern crate std;

mod array;
mod backend;
mod board;
#[cfg(feature = "book")]
mod book;
mod crc;
mod engine;
mod error;
mod eval;
mod game;
#[cfg(feature = "mcts")]
mod mcts;
mod notation;
mod play;
mod profile;
mod random;
#[cfg(feature = "review")]
pub mod review;
mod search;

pub use backend::Backend;
pub use board::{Bitboard, Color, File, Piece, PieceKind, Rank, Square, Squares};
pub use board::{MAX_MOVES, Move, MoveList, Moves, Outcome, Position, Undo, Variant, Wing};
#[cfg(feature = "book")]
pub use book::{Book, BookMove, Learning, Lesson};
pub use engine::{Bench, Engine, Helper, HumanMoves, Leader, OptionInfo, OptionKind, OptionScope};
pub use error::{Error, ErrorKind};
pub use eval::classic::{Explanation, ExplanationRow};
pub use eval::{Value, Verdict, Wdl, Zone, nnue::Network};
pub use game::{Game, GameMemory, Ply};
#[cfg(feature = "mcts")]
pub use mcts::TreeNode;
#[cfg(feature = "pgn")]
pub use notation::pgn;
pub use notation::{Epd, Fen, Operand, Repairs, San, Text, Uci};
pub use play::{Bot, Decision, human::HumanMove};
pub use profile::{Full, Profile, Small, Tiny};
pub use search::Tablebases;
pub use search::{Bound, Clock, Control, Host, Limits, Line, MateOutcome, Report};

/// What only the lab and the fuzzers need. Anything here may change in any release.
#[cfg(feature = "unstable")]
pub mod unstable {
    pub use crate::board::{can_win_material, loses_material};
    pub use crate::eval::Score;
    pub use crate::eval::WdlModel;
    pub use crate::eval::classic::tuning;
    pub use crate::eval::draws::is_known_draw;
    pub use crate::eval::endgames::bare_king;
    pub use crate::eval::nnue::{
        ACTIVE_ONE, CONTEXTS, FEATURES, Header, MOTIF_WIDTH, MOTIFS, Motif, OUTPUT_ONE,
        SCALE_FACTORS, SCALE_ONE, SWING_ONE, Structure, View, checksum, contexts,
        for_each_structural_motif, output_bucket, visit_motifs,
    };
    #[cfg(feature = "pgn")]
    pub use crate::notation::pgn::decode::Decoder;
    pub use crate::random::Random;

    /// The model of people's moves, for its trainer.
    pub mod human {
        pub use crate::play::human::features::{
            BASIC_ROWS, Input, Inputs, ROWS, Recent, Speed, View,
        };
        pub use crate::play::human::logarithms::BIT;
        pub use crate::play::human::network::{FILE_BYTES, Network, Opinion, SCALES};
        pub use crate::play::human::openings::{COMMONEST_OPENINGS, OPENING_ONE, OPENING_PLIES};
        pub use crate::play::human::openings::{OPENINGS, opening_key, rating_share};
        pub use crate::play::human::scores::{Glance, Reference};
    }

    /// The policy's features and sizes, for its trainer.
    pub mod policy {
        pub use crate::search::PieceTo;
        pub use crate::search::policy::{
            BIASES, DIMENSIONS, EMBEDDING_ONE, EMBEDDINGS, LOGIT_ONE, features,
        };
    }
}
