//! What a person would play.

use core::ffi::c_char;

use crate::handle::call_engine;
use crate::{InlayEngine, InlayError, InlayStatus, pointers, text};

/// No position has more legal moves.
pub const INLAY_MAX_MOVES: u32 = 323;
const _: () = assert!(INLAY_MAX_MOVES as usize == inlay_core::MAX_MOVES);

/// A legal move, and how likely a person is to play it. It comes in arrays, and so never grows.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlayHumanMove {
    /// The move.
    pub uci: [c_char; 8],
    /// Its probability. Those of all legal moves add up to about a million.
    pub millionths: u32,
}

/// Plays at the human level of `rating`, from 600 to 2850, or with 0 at full strength. It sets the
/// options `UCI_Elo` and `UCI_LimitStrength`, and spares firmware the table of options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_level(
    engine: *mut InlayEngine,
    rating: u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            Ok(inner.engine.set_level((rating > 0).then_some(rating))?)
        })
    }
}

/// Gives the moves that a person of this lichess blitz `rating`, from 600 to 2850, would play in
/// the engine's position, the likeliest first. `moves` gets as many as fit its `capacity`, and
/// `count` how many that was. The game's last two moves count, if the engine was given them. It
/// takes some thousands of nodes, and clears the engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_human_moves(
    engine: *mut InlayEngine,
    rating: u32,
    moves: *mut InlayHumanMove,
    capacity: usize,
    count: *mut usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let (room, count) =
                (pointers::output_array(moves, capacity)?, pointers::output(count)?);
            let found = inner.engine.human_moves(rating)?;
            count.write(found.len().min(capacity));
            for (slot, human) in room.iter_mut().zip(found.iter()) {
                let millionths = (human.probability * 1e6 + 0.5) as u32;
                let given = slot.write(InlayHumanMove { uci: [0; 8], millionths });
                text::fill(&mut given.uci, &human.mv.uci(inner.notation()));
            }
            Ok(())
        })
    }
}
