//! Tactical themes, puzzles, and how hard a move is to find.

use core::ffi::c_char;

use bytemuck::Zeroable;
use inlay_core::Move;

use super::game::{read_limits, require_finished};
use super::verdict::phase_code;
use super::{InlayReviewEntry, write_line, write_themes};
use crate::handle::call_engine;
use crate::host::Callbacks;
use crate::moves::play_line;
use crate::pointers::{self, Answer};
use crate::status::{Failure, call, refuse};
use crate::text::{self, Buffer};
use crate::{INLAY_END, INLAY_ERROR_INVALID_VALUE, InlayError, InlayStatus};
use crate::{InlayBoard, InlayEngine, InlayHost, InlayLimits};

/// The line begins with the move before the tactic, so the themes are those of the other side.
pub const INLAY_THEMES_OF_REPLY: u32 = 1;
/// The bytes that hold any list of themes.
pub const INLAY_THEMES_CAPACITY: usize = 512;

const MOST_PLIES: usize = 512;

/// Names the tactics of a `line` of up to 512 moves with lichess's words, parted by spaces: fork,
/// pin, skewer, discoveredAttack, doubleCheck, hangingPiece, trappedPiece, promotion,
/// underPromotion, sacrifice, mate, backRankMate, smotheredMate, and mateIn1 to mateIn5.
///
/// They are those of the side that begins the line. If it ends with a move of the other side,
/// which has mated or gained material, it is read as with the flag `INLAY_THEMES_OF_REPLY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_themes(
    board: *const InlayBoard,
    line: *const c_char,
    flags: u32,
    themes: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            pointers::answer_text(themes, capacity, |out| {
                pointers::require_unset(flags & !INLAY_THEMES_OF_REPLY)?;
                let start = InlayBoard::position(board)?;
                let mut moves = heapless::Vec::<Move, MOST_PLIES>::new();
                play_line(&mut start.clone(), pointers::text(line)?, &mut |_, mv| {
                    let complaint = |message| Failure::new(INLAY_ERROR_INVALID_VALUE, message);
                    let mv = mv.ok_or_else(|| complaint("a tactic has no null move"))?;
                    moves.push(mv).map_err(|_| complaint("the line has more than 512 moves"))
                })?;
                let found =
                    if flags == 0 { start.themes(&moves) } else { start.themes_of_reply(&moves) };
                write_themes(out, found?);
                Ok(())
            })
        })
    }
}

/// A position in which exactly one move is good, at each of the solver's turns.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayPuzzle {
    /// `sizeof(InlayPuzzle)`.
    pub size: u32,
    /// 0 if the better move is to be found; 1 if the mistake has been made, and is to be punished.
    pub is_punishment: u32,
    /// An `INLAY_PHASE_`.
    pub phase: u32,
    /// The position, with the solver to move.
    pub fen: [c_char; 100],
    /// The solver's moves, with the replies between them.
    pub solution: [c_char; 192],
    /// As from `inlay_board_themes`.
    pub themes: [c_char; 192],
}

/// Makes a puzzle of a reviewed move. It returns `INLAY_END` unless that is a mistake or a blunder
/// with exactly one good move before or after it. The rest is as for `inlay_review_game`, but of
/// `limits` only the nodes count, and never fewer than `INLAY_REVIEW_NODES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_review_puzzle(
    engine: *mut InlayEngine,
    entry: *const InlayReviewEntry,
    limits: *const InlayLimits,
    host: *const InlayHost,
    puzzle: *mut InlayPuzzle,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let (limits, mut host) = (read_limits(limits)?, Callbacks::read(host)?);
            let (review, control) = (InlayReviewEntry::review(entry)?, host.control);
            // Checked now and taken afterwards, since a callback may write to it meanwhile.
            Answer::new(puzzle)?;
            let Some(found) = inner.engine.find_puzzle(&review, &limits, control, &mut host)?
            else {
                require_finished(!host.has_stopped())?;
                return refuse(INLAY_END, "the move makes no puzzle");
            };
            let mut out = InlayPuzzle::zeroed();
            (out.is_punishment, out.phase) = (found.is_punishment.into(), phase_code(found.phase));
            text::fill(&mut out.fen, &found.position.fen());
            write_line(&mut out.solution, &found.solution, found.position.variant());
            write_themes(&mut Buffer::field(&mut out.themes), found.themes);
            Answer::new(puzzle)?.give(&out);
            Ok(())
        })
    }
}

/// How hard a best move was to find.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayDifficulty {
    /// `sizeof(InlayDifficulty)`.
    pub size: u32,
    /// The rating that the model of people's moves was asked about.
    pub rating: u32,
    /// The thousandths of such players who would have played it.
    pub found_by_permille: u32,
    /// Such as "31% of players rated 1200 would have found g6".
    pub sentence: [c_char; 128],
}

/// Says how many players of a lichess blitz `rating` would have found the best move, where the
/// reviewed one is marked, or that one where it is praised. For any other it returns `INLAY_END`.
/// A rating beyond the range of `UCI_Elo` counts as its nearer end. The engine is cleared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_review_difficulty(
    engine: *mut InlayEngine,
    entry: *const InlayReviewEntry,
    rating: u32,
    difficulty: *mut InlayDifficulty,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let (answer, entry) = (Answer::new(difficulty)?, &*InlayReviewEntry::find(entry)?);
            let Some(found) = inner.engine.difficulty(entry, rating) else {
                return refuse(INLAY_END, "the move is neither marked nor praised");
            };
            let mut out = InlayDifficulty::zeroed();
            (out.rating, out.found_by_permille) = (found.rating, found.found_by_permille);
            text::fill(&mut out.sentence, &found.sentence);
            answer.give(&out);
            Ok(())
        })
    }
}
