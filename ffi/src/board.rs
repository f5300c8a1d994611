//! A position in the caller's keeping. The rules need no engine.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use inlay_core::{Color, Piece, Position, Repairs, Square, Variant};

use crate::pointers::{self, Answer, Sealed};
use crate::status::{Failure, Fallible, call, refuse};
use crate::{INLAY_ERROR_INVALID_VALUE, InlayError, InlayStatus};

/// Standard chess.
pub const INLAY_STANDARD: u32 = 0;
/// Chess960: `KQkq` in a FEN are the outermost rooks, and castling is the king taking its rook.
pub const INLAY_CHESS960: u32 = 1;
/// For a FEN that came with no word of its variant: standard chess, but castling rights that only
/// fit Chess960 are refused with `INLAY_ERROR_AMBIGUOUS_VARIANT`, and not dropped.
pub const INLAY_VARIANT_UNSTATED: u32 = 2;

/// White, as the side to move or the winner.
pub const INLAY_WHITE: u32 = 0;
/// Black, likewise.
pub const INLAY_BLACK: u32 = 1;
/// Neither side.
pub const INLAY_NOBODY: u32 = 2;

/// Fields after the side to move were missing, and got their defaults.
pub const INLAY_REPAIR_MISSING_FIELDS: u32 = 1;
/// The move number was 0, and became 1.
pub const INLAY_REPAIR_MOVE_NUMBER: u32 = 2;
/// A castling right without its king or rook was dropped.
pub const INLAY_REPAIR_CASTLING: u32 = 4;
/// An en passant square that no pawn can have just passed was dropped.
pub const INLAY_REPAIR_EN_PASSANT: u32 = 8;
/// A semicolon or EPD operations followed, and were ignored.
pub const INLAY_REPAIR_TRAILING_TEXT: u32 = 16;

static_assertions::const_assert!(
    Repairs::MISSING_FIELDS.bits() == INLAY_REPAIR_MISSING_FIELDS
        && Repairs::MOVE_NUMBER.bits() == INLAY_REPAIR_MOVE_NUMBER
        && Repairs::CASTLING.bits() == INLAY_REPAIR_CASTLING
        && Repairs::EN_PASSANT.bits() == INLAY_REPAIR_EN_PASSANT
        && Repairs::TRAILING_TEXT.bits() == INLAY_REPAIR_TRAILING_TEXT
);

/// Writes each castling right as its rook's file, and not as X-FEN's `KQkq`.
pub const INLAY_FEN_SHREDDER: u32 = 1;
/// The bytes that hold any FEN.
pub const INLAY_FEN_CAPACITY: usize = 100;

/// A position. Copy it freely within a process, but store or send it as a FEN.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InlayBoard {
    /// Only the library reads or writes this.
    opaque: [MaybeUninit<u64>; 32],
}

/// What can be read off a board.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlayBoardInfo {
    /// `sizeof(InlayBoardInfo)`.
    pub size: u32,
    /// `INLAY_STANDARD` or `INLAY_CHESS960`.
    pub variant: u32,
    /// `INLAY_WHITE` or `INLAY_BLACK`.
    pub side_to_move: u32,
    /// The square on which a pawn can legally be taken en passant, or 0. a1 is 0, b1 1, h8 63.
    pub en_passant: u32,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move, from 1.
    pub fullmove_number: u32,
    /// A hash of all that makes a repetition. It may differ from release to release.
    pub key: u64,
    /// A bit for the square of each piece that gives check; 0 if there is no check.
    pub checkers: u64,
    /// A bit for the square of each rook that still has the right to castle.
    pub castling_rooks: u64,
    /// For each square, its piece's letter in FEN or '.'. There is no NUL.
    pub squares: [c_char; 64],
}

impl InlayBoard {
    /// # Safety
    /// `board` must be null or readable, and not be written while the position is in use.
    pub(crate) unsafe fn position<'a>(board: *const Self) -> Fallible<&'a Position> {
        // SAFETY: a board whose seals are whole holds a position.
        unsafe { Ok(&*Sealed::find(board, "the board hasn't been set")?) }
    }

    pub(crate) fn store(board: &mut MaybeUninit<Self>, position: Position) {
        Sealed::store(board, position);
    }
}

pub(crate) fn variant_of(code: u32) -> Fallible<Variant> {
    match code {
        INLAY_STANDARD => Ok(Variant::Standard),
        INLAY_CHESS960 => Ok(Variant::Chess960),
        _ => refuse(INLAY_ERROR_INVALID_VALUE, "there is no such variant"),
    }
}

pub(crate) fn variant_code(variant: Variant) -> u32 {
    if variant == Variant::Chess960 { INLAY_CHESS960 } else { INLAY_STANDARD }
}

pub(crate) fn side_of(code: u32) -> Fallible<Color> {
    match code {
        INLAY_WHITE => Ok(Color::White),
        INLAY_BLACK => Ok(Color::Black),
        _ => refuse(INLAY_ERROR_INVALID_VALUE, "a side is INLAY_WHITE or INLAY_BLACK"),
    }
}

pub(crate) fn side_code(side: Color) -> u32 {
    if side == Color::White { INLAY_WHITE } else { INLAY_BLACK }
}

/// Reads a FEN, or with none gives the start position.
#[inline(never)]
pub(crate) fn read_fen(fen: Option<&[u8]>, variant: Variant) -> Fallible<(Position, Repairs)> {
    let Some(text) = fen else {
        let shuffled = Position::chess960(518).filter(|_| variant == Variant::Chess960);
        return Ok((shuffled.unwrap_or_default(), Repairs::empty()));
    };
    let (position, repairs) = Position::from_fen(text, variant)?;
    // Firmware has no room for the reader of operations.
    if cfg!(not(target_os = "none")) && repairs.contains(Repairs::TRAILING_TEXT) {
        return Ok((inlay_core::Epd::parse(text, variant)?.position().clone(), repairs));
    }
    Ok((position, repairs))
}

/// A build of the tiny profile alone has no room to read a FEN in both variants.
pub(crate) const CHECKS_VARIANT: bool = cfg!(any(feature = "small", feature = "full"));

/// As [`read_fen`], where the variant may be unstated.
#[inline(always)]
pub(crate) fn read_fen_as(
    fen: Option<&[u8]>,
    variant: Option<Variant>,
) -> Fallible<(Position, Repairs)> {
    let (position, repairs) = read_fen(fen, variant.unwrap_or_default())?;
    if CHECKS_VARIANT && variant.is_none() && repairs.contains(Repairs::CASTLING) {
        Position::from_fen_unstated(fen.unwrap_or_default())?;
    }
    Ok((position, repairs))
}

/// Sets a board from a FEN, X-FEN, Shredder-FEN or EPD line; NULL is the start position.
/// `variant` is `INLAY_STANDARD`, `INLAY_CHESS960` or `INLAY_VARIANT_UNSTATED`. In any of them, a
/// FEN that names its rooks' files, or a start position, can make the board one of Chess960.
/// `repairs`, unless it is NULL, gets the `INLAY_REPAIR_` bits of what had to be mended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_set(
    board: *mut InlayBoard,
    fen: *const c_char,
    variant: u32,
    repairs: *mut u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (board, repairs) = (pointers::output(board)?, pointers::optional_output(repairs)?);
            let variant = (variant != INLAY_VARIANT_UNSTATED).then(|| variant_of(variant));
            let (position, made) = read_fen_as(pointers::optional_text(fen), variant.transpose()?)?;
            InlayBoard::store(board, position);
            if let Some(repairs) = repairs {
                repairs.write(made.bits());
            }
            Ok(())
        })
    }
}

/// Writes in words, for a person, the `INLAY_REPAIR_` bits of `repairs`; 256 bytes hold them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_repairs_describe(
    repairs: u32,
    words: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            pointers::answer_text(words, capacity, |out| {
                pointers::require_unset(repairs & !Repairs::all().bits())?;
                let messages = Repairs::from_bits_truncate(repairs).messages();
                messages.for_each(|message| out.push_item("; ", message));
                Ok(())
            })
        })
    }
}

/// Sets a board to a start position of Chess960, by Scharnagl's number from 0 to 959.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_set_chess960(
    board: *mut InlayBoard,
    number: u32,
    error: *mut InlayError,
) -> InlayStatus {
    let unknown = || Failure::new(INLAY_ERROR_INVALID_VALUE, "Chess960's numbers end at 959");
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let position = Position::chess960(number).ok_or_else(unknown)?;
            InlayBoard::store(pointers::output(board)?, position);
            Ok(())
        })
    }
}

/// Writes the board's FEN. `flags` is 0 or `INLAY_FEN_SHREDDER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_fen(
    board: *const InlayBoard,
    flags: u32,
    fen: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            pointers::answer_text(fen, capacity, |out| {
                let position = InlayBoard::position(board)?;
                pointers::require_unset(flags & !INLAY_FEN_SHREDDER)?;
                out.push(&if flags == 0 { position.fen() } else { position.shredder_fen() });
                Ok(())
            })
        })
    }
}

/// Reads the pieces, the side to move, the rights and the clocks off a board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_info(
    board: *const InlayBoard,
    info: *mut InlayBoardInfo,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            Answer::new(info)?.give(&describe(InlayBoard::position(board)?));
            Ok(())
        })
    }
}

fn describe(position: &Position) -> InlayBoardInfo {
    let letter = |square| position.piece_on(square).map_or('.', Piece::letter) as c_char;
    let bits = |squares: inlay_core::Bitboard| {
        squares.into_iter().fold(0, |bits, square| bits | 1 << square.index())
    };
    InlayBoardInfo {
        size: 0,
        variant: variant_code(position.variant()),
        side_to_move: side_code(position.side_to_move()),
        en_passant: position.en_passant().map_or(0, |square| square.index() as u32),
        halfmove_clock: position.halfmove_clock(),
        fullmove_number: position.fullmove_number(),
        key: position.key(),
        checkers: bits(position.checkers()),
        castling_rooks: bits(position.castling_rooks()),
        squares: Square::ALL.map(letter),
    }
}
