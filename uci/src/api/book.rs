//! The engine's book, what it learns, and its notices.

use std::ffi::CStr;
use std::ptr::null;

use anyhow::Result;
use inlay::{INLAY_NOTICE_CAPACITY, InlayBookMove};

use super::{Engine, c_text, check, list, sized, written};
use crate::console::exact;

impl Engine {
    pub fn book_moves(&self) -> Result<Vec<InlayBookMove>> {
        // SAFETY: every pointer is to a live value.
        list(sized::<InlayBookMove>(|found| &mut found.size), |index, found, error| unsafe {
            inlay::inlay_engine_book_move(self.0, index, found, error)
        })
    }

    /// Learns from a game in which the engine played `side`.
    pub fn learn(&mut self, fen: &str, moves: &str, result: &str, side: u32) -> Result<()> {
        let (fen, moves, result) = (c_text(fen)?, c_text(moves)?, c_text(result)?);
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_engine_learn(
                self.0,
                fen.as_ptr(),
                moves.as_ptr(),
                result.as_ptr(),
                side,
                error,
            )
        })
    }

    /// Learns from the games of a PGN file, and counts them.
    pub fn learn_pgn(&mut self, path: &str, player: Option<&str>) -> Result<u64> {
        let (path, player, mut games) = (c_text(exact(path)?)?, player.map(c_text).transpose()?, 0);
        let player = player.as_deref().map_or(null(), CStr::as_ptr);
        // SAFETY: every pointer is null or to a live value.
        check(|error| unsafe {
            inlay::inlay_engine_learn_pgn(self.0, path.as_ptr(), player, &raw mut games, error)
        })?;
        Ok(games)
    }

    /// Takes the messages that have gathered, each fit to stand in a line.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        std::iter::from_fn(|| {
            // SAFETY: every pointer is to a live value.
            let notice = written(INLAY_NOTICE_CAPACITY, |notice, capacity, error| unsafe {
                inlay::inlay_engine_take_notice(self.0, notice, capacity, error)
            });
            Some(notice.ok()?.replace(char::is_control, " "))
        })
    }
}
