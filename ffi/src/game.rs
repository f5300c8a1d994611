//! The game that an engine plays.

use core::ffi::c_char;

use inlay_core::Position;

use crate::handle::call_engine;
use crate::inner::Inner;
use crate::moves::play_line;
use crate::status::{Failure, Fallible};
use crate::{InlayBoard, InlayEngine, InlayError, InlayGame, InlayStatus, pointers};

impl Inner {
    /// The position of `board`, or with null the engine's.
    ///
    /// # Safety
    /// As for [`InlayBoard::position`].
    pub(crate) unsafe fn position_of(&self, board: *const InlayBoard) -> Fallible<&Position> {
        if board.is_null() {
            return Ok(self.engine.position());
        }
        // SAFETY: as for this function.
        unsafe { InlayBoard::position(board) }
    }

    fn play_checked(&mut self, moves: &[u8]) -> Fallible {
        let mut position = self.engine.position().clone();
        play_line(&mut position, moves, &mut |_, mv| Ok(self.engine.play_or_pass(mv)?))
    }

    pub(crate) fn set_game(&mut self, fen: Option<&[u8]>, moves: &[u8]) -> Fallible {
        let start = self.read_fen(fen)?;
        check_line(&start, moves).map_err(Failure::in_second_input)?;
        self.engine.set_position(start);
        self.play_checked(moves)
    }
}

/// A trial on a copy, so that a bad move leaves the engine as it was.
fn check_line(start: &Position, moves: &[u8]) -> Fallible {
    play_line(&mut start.clone(), moves, &mut |_, _| Ok(()))
}

/// Sets the game: a FEN, or NULL for the start position, and then any number of moves, or NULL.
/// The FEN is read as by `inlay_board_set`, in the variant of the option `UCI_Chess960`; until that
/// is set, the variant is unstated. `inlay_engine_take_repairs` tells what was mended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_position(
    engine: *mut InlayEngine,
    fen: *const c_char,
    moves: *const c_char,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let moves = pointers::optional_text(moves).unwrap_or_default();
            inner.take_repairs();
            inner.set_game(pointers::optional_text(fen), moves)
        })
    }
}

/// Sets the position that a game has reached, with the moves that led to it. The engine keeps
/// nothing of the game's block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_game(
    engine: *mut InlayEngine,
    game: *const InlayGame,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            inner.engine.set_game(InlayGame::find(game)?);
            Ok(())
        })
    }
}

/// Sets a board's position, as the first of a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_board(
    engine: *mut InlayEngine,
    board: *const InlayBoard,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            inner.engine.set_position(InlayBoard::position(board)?.clone());
            Ok(())
        })
    }
}

/// Appends one or more moves to the game, which may be of any length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_play(
    engine: *mut InlayEngine,
    moves: *const c_char,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let moves = pointers::text(moves)?;
            check_line(inner.engine.position(), moves)?;
            inner.play_checked(moves)
        })
    }
}

/// Copies the position that the game has reached to a board, without the moves that led to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_board(
    engine: *mut InlayEngine,
    board: *mut InlayBoard,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            InlayBoard::store(pointers::output(board)?, inner.engine.position().clone());
            Ok(())
        })
    }
}

/// Gives the engine something unpredictable, such as a timer's count at the first key press, from
/// which `Variety`, the book and the human levels draw while the option `Seed` is 0. A hosted build
/// gets its own from the system; any other plays the same games after each start without this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_entropy(
    engine: *mut InlayEngine,
    entropy: u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            inner.engine.set_entropy(entropy);
            Ok(())
        })
    }
}

/// Forgets all that searches have learned, as for a new game, and keeps the position and the
/// options. In the full profile it takes microseconds, whatever the size of the table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_clear(
    engine: *mut InlayEngine,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            inner.engine.clear();
            Ok(())
        })
    }
}
