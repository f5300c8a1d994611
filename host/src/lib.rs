//! Inlay, a chess engine to set into your own program.
//!
//! ```
//! use inlay_chess::{Engine, Limits};
//!
//! let mut engine = Engine::new()?;
//! engine.set_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?;
//! let best = engine.search(&Limits::depth(10))?.best_move().unwrap();
//! assert_eq!(engine.position().san(best)?, "Ra8#");
//! # Ok::<(), inlay_chess::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | set the table's size, threads or a level | [`Engine::set`] and [`options`] |
//! | follow a search, or stop it from another thread | [`Engine::prepare`] |
//! | use files | [`Engine::load_tablebases`], [`Engine::load_network`], `Engine::load_book` |
//! | hear of a damaged tablebase or a repaired FEN | [`Engine::notices`] |
//! | keep a game, and play it as a bot | [`Game`], [`Engine::set_game`], [`Engine::decide`] |
//! | use the rules and notations alone | [`Position`] |
//!
//! Without `std`, use [`inlay_core`], which this crate is built on.
//!
//! # Debug builds
//!
//! Unoptimised, the search is about 300 times slower. With this in your workspace's `Cargo.toml` it
//! runs about as fast as in a release, while your own code still builds quickly and can be debugged:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 3
//! debug-assertions = false
//! overflow-checks = false
//! ```

#![deny(unsafe_code)]

#[cfg(not(any(feature = "tiny", feature = "small", feature = "full")))]
compile_error!("inlay-chess needs at least one of the features `tiny`, `small` and `full`");

mod analysis;
#[cfg(feature = "book")]
mod books;
mod config;
mod engine;
mod error;
mod files;
mod game;
mod human;
#[cfg(feature = "book")]
mod learning;
#[cfg(all(feature = "book", feature = "pgn"))]
mod lessons;
#[expect(unsafe_code, reason = "the core's engine borrows from what lies beside it")]
mod loans;
mod notice;
pub mod options;
mod pages;
mod pool;
mod profiles;
#[cfg(feature = "review")]
mod reviewing;
mod search;
mod settings;
mod tablebases;

pub use analysis::{Analysis, Line};
pub use config::Config;
pub use engine::Engine;
pub use error::{Error, ErrorKind, Result};
pub use game::Game;
pub use inlay_core;
#[cfg(feature = "mcts")]
pub use inlay_core::TreeNode;
#[cfg(feature = "pgn")]
pub use inlay_core::pgn;
#[cfg(feature = "review")]
pub use inlay_core::review;
pub use inlay_core::{Backend, Bench, Network, OptionInfo, OptionKind, OptionScope};
pub use inlay_core::{Bitboard, Color, File, Piece, PieceKind, Rank, Square, Wing};
#[cfg(feature = "book")]
pub use inlay_core::{Book, BookMove, Learning, Lesson};
pub use inlay_core::{Bot, Decision, Ply};
pub use inlay_core::{Bound, Clock, Control, Host, Limits, MateOutcome, Report};
pub use inlay_core::{Epd, Move, MoveList, Outcome, Position, Repairs, Undo, Variant};
pub use inlay_core::{HumanMove, Value, Verdict, Wdl, Zone};
pub use notice::{Notice, NoticeKind};
pub use options::{OptionValue, Profile};
pub use search::Search;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
mod manual {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/game.md")]
mod manual_of_games {}
