//! The option `SyzygyPath`, and probes of its tables.

use std::sync::Arc;

use inlay_core::{Position, Tablebases, Verdict};
use inlay_syzygy::Syzygy;

use crate::handle::{Inner, call_engine};
use crate::profiles::each;
use crate::status::{Failure, Fallible, refuse};
use crate::{
    INLAY_END, INLAY_ERROR_FILE, InlayBoard, InlayEngine, InlayError, InlayStatus, pointers,
};

impl Inner {
    pub(super) fn load_tablebases(&mut self, paths: &str) -> Fallible {
        // Settings that were written for Windows are met everywhere.
        let folders = paths.split(';').map(str::trim).flat_map(std::env::split_paths);
        let folders = folders.filter(|folder| !folder.as_os_str().is_empty());
        let tables = (!paths.is_empty()).then(|| Syzygy::open(folders)).transpose();
        let tables = tables.map_err(|cause| Failure::new(INLAY_ERROR_FILE, cause.to_string()))?;
        // The old tables last until the engine has let go of them.
        let _old = std::mem::replace(&mut self.hosted.tablebases, tables.map(Arc::new));
        self.lend_tablebases();
        Ok(())
    }

    /// A small profile takes none, and they are kept for when the profile changes.
    pub(super) fn lend_tablebases(&mut self) {
        // SAFETY: the tables don't move with their `Arc`, which is kept while the engine has them.
        let lend = |tables| unsafe { &*Arc::<Syzygy>::as_ptr(tables) } as &dyn Tablebases;
        let tables = self.hosted.tablebases.as_ref().map(lend);
        if let Err(refusal) = each!(&mut self.engine, |engine| engine.set_tablebases(tables)) {
            self.hosted.notices = [refusal.to_string()].into();
        }
    }
}

unsafe fn probe(
    engine: *mut InlayEngine,
    board: *const InlayBoard,
    answer: *mut i32,
    error: *mut InlayError,
    look_up: fn(&Syzygy, &Position) -> Option<i32>,
) -> InlayStatus {
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        call_engine(engine, error, |inner| {
            let position = if board.is_null() {
                inner.engine.position()
            } else {
                InlayBoard::position(board)?
            };
            let answer = pointers::output(answer)?;
            let tables = inner.hosted.tablebases.as_ref();
            let Some(found) = tables.and_then(|tables| look_up(tables, position)) else {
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
    let look_up = |tables: &Syzygy, position: &Position| {
        Some(tables.verdict(position)? as i32 - Verdict::Draw as i32)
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
    unsafe { probe(engine, board, dtz, error, Syzygy::distance) }
}
