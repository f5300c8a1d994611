//! Probes of the tables of `SyzygyPath`.

use inlay_chess::{Engine, Position, Verdict};

use crate::handle::call_engine;
use crate::status::refuse;
use crate::{INLAY_END, InlayBoard, InlayEngine, InlayError, InlayStatus, pointers};

unsafe fn probe(
    engine: *mut InlayEngine,
    board: *const InlayBoard,
    answer: *mut i32,
    error: *mut InlayError,
    look_up: fn(&Engine, &Position) -> Option<i32>,
) -> InlayStatus {
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        call_engine(engine, error, |inner| {
            let position = inner.position_of(board)?;
            let answer = pointers::output(answer)?;
            let Some(found) = look_up(&inner.engine, position) else {
                return refuse(INLAY_END, "the tablebases don't hold the position");
            };
            answer.write(found);
            Ok(())
        })
    }
}

/// Hosted. Looks a board, or with NULL the engine's position, up in the tables of `SyzygyPath`.
/// For the side to move, and as if the halfmove clock were 0, `wdl` is 2 for a win, 1 for a win that
/// the fifty-move rule takes away, 0 for a draw, and -1 and -2 for such losses. It returns
/// `INLAY_END` if a table that it needs is lacking, or a side may castle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_probe_wdl(
    engine: *mut InlayEngine,
    board: *const InlayBoard,
    wdl: *mut i32,
    error: *mut InlayError,
) -> InlayStatus {
    let look_up = |engine: &Engine, position: &Position| {
        Some(engine.probe_wdl(position)? as i32 - Verdict::Draw as i32)
    };
    // SAFETY: the pointers keep the header's contract.
    unsafe { probe(engine, board, wdl, error, look_up) }
}

/// Hosted. As `inlay_engine_probe_wdl`, for the plies to the next capture, pawn move or mate:
/// negative for the loser, 0 in a draw, and beyond 100 where the fifty-move rule decides. Tables
/// that store whole moves may give one ply too few.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_probe_dtz(
    engine: *mut InlayEngine,
    board: *const InlayBoard,
    dtz: *mut i32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe { probe(engine, board, dtz, error, Engine::probe_dtz) }
}
