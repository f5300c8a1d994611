//! Moves on a board, and how its game stands.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use inlay_core::{Move, Outcome, Position, Undo};

use crate::board::side_of;
use crate::pointers::{self, Sealed};
use crate::status::{Failure, Fallible, call};
use crate::{InlayBoard, InlayError, InlayStatus, text};

/// The bytes that hold any one move, in UCI or SAN.
pub const INLAY_MOVE_CAPACITY: usize = 8;
/// The bytes that hold the legal moves of any board.
pub const INLAY_MOVE_LIST_CAPACITY: usize = 2048;

static_assertions::const_assert!(
    inlay_core::MAX_MOVES * "e7e8q ".len() <= INLAY_MOVE_LIST_CAPACITY
);

/// The game goes on.
pub const INLAY_OUTCOME_NONE: u32 = 0;
/// The side to move is mated.
pub const INLAY_OUTCOME_CHECKMATE: u32 = 1;
/// The side to move has no move and isn't in check.
pub const INLAY_OUTCOME_STALEMATE: u32 = 2;
/// Neither side has the material to mate.
pub const INLAY_OUTCOME_INSUFFICIENT_MATERIAL: u32 = 3;
/// Seventy-five moves each without a capture or a pawn move.
pub const INLAY_OUTCOME_SEVENTY_FIVE_MOVES: u32 = 4;
/// The position stands for the fifth time.
pub const INLAY_OUTCOME_FIVEFOLD_REPETITION: u32 = 5;
/// Fifty moves each without a capture or a pawn move: a draw if a player claims it.
pub const INLAY_OUTCOME_FIFTY_MOVES: u32 = 6;
/// The position stands for the third time: a draw if a player claims it.
pub const INLAY_OUTCOME_THREEFOLD_REPETITION: u32 = 7;
/// A player has resigned. This and those below are the ends of an `InlayGame` only.
pub const INLAY_OUTCOME_RESIGNATION: u32 = 8;
/// The players have agreed to a draw.
pub const INLAY_OUTCOME_AGREEMENT: u32 = 9;
/// A player's time has run out: a loss, or a draw if the other lacks mating material.
pub const INLAY_OUTCOME_TIMEOUT: u32 = 10;
/// The result was given for another cause, or for one that isn't known.
pub const INLAY_OUTCOME_ADJUDICATION: u32 = 11;

/// The record of one move, which takes it back. An array of them is a game's history.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InlayUndo {
    /// Only the library reads or writes this.
    opaque: [MaybeUninit<u64>; 7],
}

impl InlayUndo {
    unsafe fn record<'a>(undo: *const Self) -> Fallible<&'a Undo> {
        // SAFETY: a record whose seals are whole holds an `Undo`.
        unsafe { Ok(&*Sealed::find(undo, "no move has filled the undo record")?) }
    }
}

/// Reads a legal move; `None` is the null move.
pub(crate) fn read_move(position: &Position, text: &[u8]) -> Fallible<Option<Move>> {
    Ok(if text.trim_ascii() == b"0000" { None } else { Some(position.parse_uci(text)?) })
}

/// Plays a list of moves, and shows each to `visit` first.
#[inline(never)]
pub(crate) fn play_line(
    position: &mut Position,
    moves: &[u8],
    visit: &mut dyn FnMut(&Position, Option<Move>) -> Fallible,
) -> Fallible {
    for (offset, word) in text::words(moves) {
        let mut step = || {
            let mv = read_move(position, word)?;
            visit(position, mv)?;
            Ok(position.play_or_pass(mv)?)
        };
        step().map_err(|failure: Failure| failure.at(offset))?;
    }
    Ok(())
}

/// Lists the legal moves, in no promised order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_legal_moves(
    board: *const InlayBoard,
    moves: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            pointers::answer_text(moves, capacity, |out| {
                let position = InlayBoard::position(board)?;
                for mv in &position.legal_moves() {
                    out.push_item(" ", &mv.uci(position.variant()));
                }
                Ok(())
            })
        })
    }
}

/// Plays one move; 0000 passes the turn. Castling may be the king's move or the king taking its
/// rook. `undo`, unless it is NULL, gets the move's record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_play(
    board: *mut InlayBoard,
    uci: *const c_char,
    undo: *mut InlayUndo,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let mut position = InlayBoard::position(board)?.clone();
            let undo = pointers::optional_output(undo)?;
            let mv = read_move(&position, pointers::text(uci)?)?;
            let record = position.play_or_pass(mv)?;
            InlayBoard::store(pointers::output(board)?, position);
            if let Some(undo) = undo {
                Sealed::store(undo, record);
            }
            Ok(())
        })
    }
}

/// Takes back the last move. The record of any other move is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_undo(
    board: *mut InlayBoard,
    undo: *const InlayUndo,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let mut position = InlayBoard::position(board)?.clone();
            position.undo(InlayUndo::record(undo)?)?;
            InlayBoard::store(pointers::output(board)?, position);
            Ok(())
        })
    }
}

/// Writes a line of moves from this board in Standard Algebraic Notation, without numbers.
/// Each takes at most `INLAY_MOVE_CAPACITY` bytes, and the null move is --.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_to_san(
    board: *const InlayBoard,
    moves: *const c_char,
    san: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            pointers::answer_text(san, capacity, |out| {
                let mut position = InlayBoard::position(board)?.clone();
                play_line(&mut position, pointers::text(moves)?, &mut |position, mv| {
                    let san = mv.map(|mv| position.san(mv)).transpose()?;
                    out.push_item(" ", san.as_deref().unwrap_or("--"));
                    Ok(())
                })
            })
        })
    }
}

/// Reads one legal move as people write it (Nf3, 0-0, e8Q, exd6 e.p., Ng1-f3!, g1f3), and writes
/// it in UCI.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_from_san(
    board: *const InlayBoard,
    san: *const c_char,
    uci: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            pointers::answer_text(uci, capacity, |out| {
                let (position, san) = (InlayBoard::position(board)?, pointers::text(san)?);
                let uci = position.parse_move(san)?.map(|mv| mv.uci(position.variant()));
                out.push(uci.as_deref().unwrap_or("0000"));
                Ok(())
            })
        })
    }
}

/// Says how the game stands, as an `INLAY_OUTCOME_`. `history` is the records of the `count` moves
/// that led to the board, oldest first; only the last 150 can matter, and with none no repetition
/// is seen. Mate comes before any draw, and a draw that ends the game before one to be claimed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_outcome(
    board: *const InlayBoard,
    history: *const InlayUndo,
    count: usize,
    outcome: *mut u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let position = InlayBoard::position(board)?;
            let latest = pointers::array(history, count)?.iter().rev();
            let records = latest.take(150).map(|undo| InlayUndo::record(undo));
            records.clone().try_for_each(|record| record.map(drop))?;
            let found = position.outcome_after(records.flatten().map(Undo::key));
            pointers::output(outcome)?.write(outcome_code(found));
            Ok(())
        })
    }
}

/// Sets `answer` to 1 if `side` could mate with its men, were the other to help, and otherwise to 0.
/// It goes by the material and the bishops' colours: a lone knight can mate a king that has a pawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_has_mating_material(
    board: *const InlayBoard,
    side: u32,
    answer: *mut u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let can_mate = InlayBoard::position(board)?.has_mating_material(side_of(side)?);
            pointers::output(answer)?.write(can_mate.into());
            Ok(())
        })
    }
}

pub(crate) fn outcome_code(outcome: Option<Outcome>) -> u32 {
    match outcome {
        Some(Outcome::Checkmate { .. }) => INLAY_OUTCOME_CHECKMATE,
        Some(Outcome::Stalemate) => INLAY_OUTCOME_STALEMATE,
        Some(Outcome::InsufficientMaterial) => INLAY_OUTCOME_INSUFFICIENT_MATERIAL,
        Some(Outcome::SeventyFiveMoves) => INLAY_OUTCOME_SEVENTY_FIVE_MOVES,
        Some(Outcome::FivefoldRepetition) => INLAY_OUTCOME_FIVEFOLD_REPETITION,
        Some(Outcome::FiftyMoves) => INLAY_OUTCOME_FIFTY_MOVES,
        Some(Outcome::ThreefoldRepetition) => INLAY_OUTCOME_THREEFOLD_REPETITION,
        Some(Outcome::Resignation { .. }) => INLAY_OUTCOME_RESIGNATION,
        Some(Outcome::Agreement) => INLAY_OUTCOME_AGREEMENT,
        Some(Outcome::Timeout { .. }) => INLAY_OUTCOME_TIMEOUT,
        Some(Outcome::Adjudication { .. }) => INLAY_OUTCOME_ADJUDICATION,
        _ => INLAY_OUTCOME_NONE,
    }
}
