//! Portable Game Notation as a stream of events, which a reader gives and a writer takes.

mod reader;
mod writer;

mod game;

use core::ffi::c_char;

pub use game::*;
pub use reader::*;
pub use writer::*;

use crate::status::{Failure, Fallible};

/// A game begins. Its tags, `SETUP`, its moves with their annotations, and `GAME_END` follow.
pub const INLAY_PGN_GAME_START: u32 = 1;
/// A tag: `name`, and its value in `text`.
pub const INLAY_PGN_TAG: u32 = 2;
/// The tags are over. The game starts from the FEN in `text`, in the variant in `value`.
pub const INLAY_PGN_SETUP: u32 = 3;
/// A legal move, in `uci` and `san`; the null move is 0000 and --. A writer takes `uci`, or `san`
/// if that is empty.
pub const INLAY_PGN_MOVE: u32 = 4;
/// A comment, in `text`. From 2 KiB on it may come in pieces, and then `value` is 1 in all but the
/// last. A writer makes a comment of each piece.
pub const INLAY_PGN_COMMENT: u32 = 5;
/// The numeric annotation glyph in `value`: 1 for !, 2 for ?, and so on.
pub const INLAY_PGN_NAG: u32 = 6;
/// An alternative to the last move begins.
pub const INLAY_PGN_VARIATION_START: u32 = 7;
/// The alternative ends, and the line that it left goes on.
pub const INLAY_PGN_VARIATION_END: u32 = 8;
/// The game is whole. `text` is its result: 1-0, 0-1, 1/2-1/2 or *. A writer refuses one that mate
/// or stalemate rules out.
pub const INLAY_PGN_GAME_END: u32 = 9;
/// The game can't be read, and this takes the place of its rest. `value` is a status, `text` the
/// cause and `name` the word at fault, if one is. Reading goes on with the next game.
pub const INLAY_PGN_ERROR: u32 = 10;
/// Something in the game was mended, or is in doubt, and the game goes on. `value` is an
/// `INLAY_PGN_NOTICE_`, `text` says it in words, and `name` is the word at fault, if one is. A writer
/// passes over it.
pub const INLAY_PGN_NOTICE: u32 = 11;

/// A variation has a fault. Its text from there on follows as a comment.
pub const INLAY_PGN_NOTICE_FAULTY_VARIATION: i32 = 1;
/// The game ends with an illegal king move to the centre, which was given as a comment.
pub const INLAY_PGN_NOTICE_KINGS_TO_CENTRE: i32 = 2;
/// No result follows the moves.
pub const INLAY_PGN_NOTICE_NO_RESULT: i32 = 3;
/// The result after the moves isn't the tag's.
pub const INLAY_PGN_NOTICE_RESULT_AGAINST_TAG: i32 = 4;
/// The game ends in mate or stalemate, and had another result.
pub const INLAY_PGN_NOTICE_RESULT_AGAINST_BOARD: i32 = 5;
/// The result is none of PGN's four, and no tag has it. It was given as a comment.
pub const INLAY_PGN_NOTICE_UNUSUAL_RESULT: i32 = 6;
/// The FEN tag needed a repair.
pub const INLAY_PGN_NOTICE_FEN: i32 = 7;
/// The file is no UTF-8, and doesn't look like Windows-1252 either: convert it to UTF-8.
pub const INLAY_PGN_NOTICE_ENCODING: i32 = 8;

/// One thing in a PGN file. Pass over kinds that you don't know: later releases may add some.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InlayPgnEvent {
    /// `sizeof(InlayPgnEvent)`.
    pub size: u32,
    /// An `INLAY_PGN_`, which says what the other fields hold.
    pub kind: u32,
    /// The line of the file, counted from 1.
    pub line: u64,
    /// How many variations are open after it; 0 in the main line.
    pub depth: u32,
    /// A number.
    pub value: i32,
    /// A move in UCI.
    pub uci: [c_char; 8],
    /// That move in SAN.
    pub san: [c_char; 8],
    /// From a reader, this and `text` are never NULL, and last until the next call to it.
    pub name: *const c_char,
    /// UTF-8, whatever the file's encoding.
    pub text: *const c_char,
}

fn utf8(text: Option<&[u8]>) -> Fallible<&str> {
    str::from_utf8(text.unwrap_or_default()).map_err(|error| {
        Failure::new(crate::INLAY_ERROR_SYNTAX, "the text isn't UTF-8").at(error.valid_up_to())
    })
}

// SAFETY: zeros are null pointers.
unsafe impl bytemuck::Zeroable for InlayPgnEvent {}
