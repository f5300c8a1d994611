//! The C interface of Inlay. `include/inlay.h` is made from this crate and its comments.
//!
//! Only the C interface is stable: as Rust, its structs may grow in any release. Rust programs
//! are better served by `inlay-chess`, or without `std` by `inlay-core`.
//!
//! # Safety
//! Every function has the one contract that the header begins with: each pointer is null or valid
//! for its type and length, outputs overlap nothing else, text ends with a NUL, and callbacks
//! return.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(clippy::missing_safety_doc, reason = "one contract, above, covers every function")]

#[cfg(not(any(feature = "tiny", feature = "small", feature = "full")))]
compile_error!("inlay-ffi needs at least one of the features `tiny`, `small` and `full`");

// In the order of the header.
mod status;

mod board;

mod moves;

mod record;

mod perft;

mod config;

mod engine;

#[cfg(feature = "std")]
mod hosted;

mod game;

mod fens;

mod options;

mod limits;

mod host;

mod result;

mod search;

mod bot;

mod evaluate;

mod zone;

mod human;

#[cfg(feature = "mcts")]
mod tree;

mod batch;

#[cfg(feature = "book")]
mod book;

#[cfg(feature = "review")]
mod review;

mod backend;

#[cfg(feature = "pgn")]
mod pgn;

#[cfg(not(feature = "std"))]
mod bare;
mod handle;
mod inner;
mod layout;
mod pointers;
mod text;

#[cfg(feature = "book")]
pub use book::*;
pub use fens::inlay_engine_take_repairs;
#[cfg(feature = "std")]
pub use hosted::*;
#[cfg(feature = "pgn")]
pub use pgn::*;
#[cfg(feature = "review")]
pub use review::*;
#[cfg(feature = "mcts")]
pub use tree::*;
pub use {backend::*, batch::*, board::*, engine::*, evaluate::*, game::*, host::*, limits::*};
pub use {bot::*, record::*};
pub use {config::*, human::*, zone::*};
pub use {handle::InlayEngine, moves::*, options::*, perft::*, result::*, search::*, status::*};

/// The release that this header belongs to: 10000 * major + 100 * minor + patch.
pub const INLAY_VERSION_NUMBER: u32 = 100;

/// The library's release, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn inlay_version() -> *const core::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// No input leads here. It looks at no message, so that none is linked.
#[cfg(all(feature = "panic-handler", not(feature = "std")))]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    #[cfg(target_arch = "wasm32")]
    core::arch::wasm32::unreachable();
    #[cfg(not(target_arch = "wasm32"))]
    loop {
        core::hint::spin_loop();
    }
}
