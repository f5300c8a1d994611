//! A game in the caller's memory: its start and its moves.

mod ending;

use core::ffi::c_char;
use core::mem::MaybeUninit;

use bytemuck::Zeroable;
pub use ending::*;
use inlay_core::{Game, Piece, Ply, Position};

use crate::board::side_code;
use crate::moves::{outcome_code, play_line};
use crate::pointers::{self, Answer, Sealed};
use crate::status::{Failure, Fallible, call, refuse};
use crate::text::fill;
use crate::{INLAY_END, INLAY_ERROR_MEMORY, INLAY_NOBODY, InlayBoard, InlayError, InlayStatus};

/// For `inlay_game_board`: after all of the game's moves.
pub const INLAY_GAME_NOW: u32 = 4_294_967_295;

/// For `inlay_game_moves`: in SAN, and not in UCI.
pub const INLAY_MOVES_SAN: u32 = 1;

/// A game. It is a block of the caller's, aligned to 8, that holds no pointer and needs no freeing:
/// copy or move it freely within a process, but store or send it as PGN, or a FEN and moves.
#[expect(dead_code, reason = "the field gives the size and the alignment")]
pub struct InlayGame(MaybeUninit<Block<[u16; 0]>>);

#[repr(C, align(8))]
struct Block<M: ?Sized> {
    /// The number of slots, sealed.
    capacity: MaybeUninit<[u32; 4]>,
    game: Game<M>,
}

// No padding ends a game without slots, so the slots begin where that ends.
static_assertions::const_assert!(size_of::<Block<[u16; 1]>>() > size_of::<InlayGame>());

/// How a game stands.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayGameInfo {
    /// `sizeof(InlayGameInfo)`.
    pub size: u32,
    /// The moves that both sides have played.
    pub plies: u32,
    /// The most that its memory holds.
    pub capacity: u32,
    /// An `INLAY_OUTCOME_`. A draw that needs a claim is none until it has been claimed.
    pub outcome: u32,
    /// `INLAY_WHITE`, `INLAY_BLACK`, or `INLAY_NOBODY` in a draw and while the game goes on.
    pub winner: u32,
    /// The `INLAY_OUTCOME_` of a draw that can be claimed without announcing a move, if one can.
    pub claimable: u32,
    /// 1-0, 0-1, 1/2-1/2, or * while the game goes on.
    pub result: [c_char; 8],
}

/// One move of a game.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayGameMove {
    /// `sizeof(InlayGameMove)`.
    pub size: u32,
    /// `INLAY_WHITE` or `INLAY_BLACK`.
    pub side: u32,
    /// The number that it has in PGN.
    pub number: u32,
    /// The letter in FEN of the piece that moved; 0 for the null move.
    pub piece: u32,
    /// That of the piece that it took, or 0.
    pub captured: u32,
    /// The move in UCI.
    pub uci: [c_char; 8],
    /// The move in SAN.
    pub san: [c_char; 8],
}

impl InlayGame {
    /// # Safety
    /// `game` must be null or readable, and as long as it was last said to be.
    #[inline(never)]
    #[expect(clippy::cast_ptr_alignment, reason = "the address is still that of `game`")]
    unsafe fn locate(game: *const Self) -> Fallible<(*mut Game<[u16]>, u32)> {
        // SAFETY: a block whose seals are whole holds a game, and then so many slots.
        unsafe {
            let capacity = *Sealed::<u32>::find(game, "the game hasn't been set up")?;
            let slots = core::ptr::slice_from_raw_parts(game.cast::<u16>(), capacity as usize);
            Ok((&raw mut (*(slots as *mut Block<[u16]>)).game, capacity))
        }
    }

    /// # Safety
    /// As for [`Self::locate`], and nothing may write to it while the game is in use.
    pub(crate) unsafe fn find<'a>(game: *const Self) -> Fallible<&'a Game<[u16]>> {
        // SAFETY: as for this function.
        unsafe { Ok(&*Self::locate(game)?.0) }
    }

    /// # Safety
    /// As for [`Self::locate`], and nothing else may touch it while the game is in use.
    pub(crate) unsafe fn find_mut<'a>(game: *mut Self) -> Fallible<&'a mut Game<[u16]>> {
        // SAFETY: as for this function.
        unsafe { Ok(&mut *Self::locate(game)?.0) }
    }

    /// The plies that a block of `bytes` holds, which must be `least` or more.
    fn capacity(game: *const Self, bytes: usize, least: usize) -> Fallible<u32> {
        pointers::check(game)?;
        // In whole words, since Rust counts a game's padding as part of it.
        let words = bytes.min(i32::MAX as usize) & !(align_of::<Self>() - 1);
        match words.checked_sub(size_of::<Self>()).map(|spare| spare / size_of::<u16>()) {
            Some(plies) if plies >= least => Ok(plies as u32),
            _ => refuse(INLAY_ERROR_MEMORY, "the block of memory is too small"),
        }
    }

    /// Gives a block that holds a game room for `capacity` plies, and zeros those after `kept`.
    unsafe fn seal(game: *mut Self, kept: usize, capacity: u32) {
        // SAFETY: the caller vouches that the block is so long.
        unsafe {
            game.add(1).cast::<u16>().add(kept).write_bytes(0, capacity as usize - kept);
            Sealed::store(&mut (*game.cast::<Block<[u16; 0]>>()).capacity, capacity);
        }
    }
}

/// The bytes for a game of at most `plies` moves by both sides: some 370, and 2 for each. It is 0
/// if no game can be so long.
#[unsafe(no_mangle)]
pub extern "C" fn inlay_game_size(plies: u32) -> usize {
    let bytes = (size_of::<InlayGame>() as u64 + 2 * u64::from(plies)).next_multiple_of(8);
    i32::try_from(bytes).unwrap_or(0) as usize
}

/// Begins a game in a block of `bytes`, from a board or with NULL the start position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_init(
    game: *mut InlayGame,
    bytes: usize,
    start: *const InlayBoard,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let capacity = InlayGame::capacity(game, bytes, 0)?;
            let start = if start.is_null() {
                Position::start()
            } else {
                InlayBoard::position(start)?.clone()
            };
            (&raw mut (*game.cast::<Block<[u16; 0]>>()).game).write(Game::new(start, []));
            InlayGame::seal(game, 0, capacity);
            Ok(())
        })
    }
}

/// Tells a game that its block now has `bytes`, as after a `realloc`. A block that can't hold the
/// moves is refused, so call this before making one shorter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_resize(
    game: *mut InlayGame,
    bytes: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract. Only the part before the slots is read.
    unsafe {
        call(error, || {
            InlayGame::capacity(game, bytes, 0)?;
            InlayGame::locate(game)?;
            let plies = (*game.cast::<Block<[u16; 0]>>()).game.plies();
            InlayGame::seal(game, plies, InlayGame::capacity(game, bytes, plies)?);
            Ok(())
        })
    }
}

/// Plays a list of moves in UCI: all of them, or none. If the block is full it returns
/// `INLAY_ERROR_MEMORY`. It refuses a move after `inlay_game_end` or a claim, but not after a draw
/// by rule, as many recorded games have such moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_play(
    game: *mut InlayGame,
    moves: *const c_char,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (game, moves) = (InlayGame::find_mut(game)?, pointers::text(moves)?);
            let (before, mut position) = (game.plies(), game.position().clone());
            let ending = play_line(&mut position, moves, &mut |_, mv| Ok(game.play(mv)?));
            if ending.is_err() && game.plies() > before {
                game.undo(game.plies() - before)?;
            }
            ending
        })
    }
}

/// As `inlay_game_play`, for one move in SAN or any other form that `inlay_board_from_san` reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_play_san(
    game: *mut InlayGame,
    san: *const c_char,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || Ok(InlayGame::find_mut(game)?.play_text(pointers::text(san)?).map(drop)?))
    }
}

/// Takes back the last `plies` moves, and any end by `inlay_game_end` or a claim; with 0, only that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_undo(
    game: *mut InlayGame,
    plies: u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe { call(error, || Ok(InlayGame::find_mut(game)?.undo(plies as usize)?)) }
}

/// Says how long the game is, and how it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_info(
    game: *const InlayGame,
    info: *mut InlayGameInfo,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (game, capacity) = InlayGame::locate(game)?;
            Answer::new(info)?.give(&describe(&*game, capacity));
            Ok(())
        })
    }
}

fn describe(game: &Game<[u16]>, capacity: u32) -> InlayGameInfo {
    let outcome = game.outcome();
    let mut info = InlayGameInfo {
        plies: game.plies() as u32,
        capacity,
        outcome: outcome_code(outcome),
        winner: outcome.and_then(inlay_core::Outcome::winner).map_or(INLAY_NOBODY, side_code),
        claimable: outcome_code(game.claimable_draw(None)),
        ..Zeroable::zeroed()
    };
    let result = outcome.map_or("*", |_| ["1-0", "0-1", "1/2-1/2"][info.winner as usize]);
    fill(&mut info.result, result);
    info
}

/// Sets a board to the position after the first `plies` moves: 0 is the start, and `INLAY_GAME_NOW`
/// the position that stands. Past the last move it returns `INLAY_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_board(
    game: *const InlayGame,
    plies: u32,
    board: *mut InlayBoard,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (game, board) = (InlayGame::find(game)?, pointers::output(board)?);
            let plies = if plies == INLAY_GAME_NOW { game.plies() } else { plies as usize };
            InlayBoard::store(board, game.position_after(plies).ok_or_else(past_the_end)?);
            Ok(())
        })
    }
}

/// Gives the move at `index`, counted from 0; past the last it returns `INLAY_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_move(
    game: *const InlayGame,
    index: u32,
    found: *mut InlayGameMove,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (game, answer) = (InlayGame::find(game)?, Answer::new(found)?);
            answer.give(&describe_move(
                &game.history().nth(index as usize).ok_or_else(past_the_end)?,
            ));
            Ok(())
        })
    }
}

fn describe_move(ply: &Ply) -> InlayGameMove {
    let (position, side) = (&ply.before, ply.before.side_to_move());
    let letter = |piece: Option<Piece>| piece.map_or(0, |piece| piece.letter().into());
    let mut found = InlayGameMove {
        side: side_code(side),
        number: position.fullmove_number(),
        ..Zeroable::zeroed()
    };
    if let Some(mv) = ply.played {
        found.piece = letter(position.piece_on(mv.from()));
        found.captured = letter(position.captured_by(mv).map(|kind| Piece::new(!side, kind)));
    }
    let uci = ply.played.map(|mv| mv.uci(position.variant()));
    fill(&mut found.uci, uci.as_deref().unwrap_or("0000"));
    fill(&mut found.san, &ply.san());
    found
}

/// Lists all of the game's moves, without numbers. `flags` is 0 or `INLAY_MOVES_SAN`. Each takes at
/// most `INLAY_MOVE_CAPACITY` bytes, and an empty list 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_moves(
    game: *const InlayGame,
    flags: u32,
    moves: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            pointers::answer_text(moves, capacity, |out| {
                let game = InlayGame::find(game)?;
                pointers::require_unset(flags & !INLAY_MOVES_SAN)?;
                if flags == INLAY_MOVES_SAN {
                    game.history().for_each(|ply| out.push_item(" ", &ply.san()));
                } else {
                    for uci in game.moves().map(|mv| Some(mv?.uci(game.start().variant()))) {
                        out.push_item(" ", uci.as_deref().unwrap_or("0000"));
                    }
                }
                Ok(())
            })
        })
    }
}

fn past_the_end() -> Failure {
    Failure::new(INLAY_END, "the game has no more moves")
}
