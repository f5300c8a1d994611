//! The rules.

use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use anyhow::Result;
use inlay::{INLAY_CHESS960, INLAY_FEN_CAPACITY, INLAY_MOVE_CAPACITY, INLAY_MOVE_LIST_CAPACITY};
use inlay::{INLAY_STANDARD, InlayBoard, InlayBoardInfo, InlayError, InlayStatus, InlayTerm};

use super::{Control, c_text, check, list, sized, written};

/// A position.
#[derive(Clone, Copy)]
pub struct Board(pub(super) InlayBoard);

type Visitor<'a> = &'a mut dyn FnMut(&str, u64);

impl Board {
    /// The board that `call` sets.
    pub(super) fn set_by(
        call: impl FnOnce(*mut InlayBoard, *mut InlayError) -> InlayStatus,
    ) -> Result<Self> {
        let mut board = MaybeUninit::zeroed();
        check(|error| call(board.as_mut_ptr(), error))?;
        // SAFETY: any bytes are an `InlayBoard`.
        Ok(Self(unsafe { board.assume_init() }))
    }

    /// The position of a FEN, or the start, with the `INLAY_REPAIR_` bits that it needed.
    pub fn new(fen: Option<&str>, chess960: bool) -> Result<(Self, u32)> {
        Self::read(fen, if chess960 { INLAY_CHESS960 } else { INLAY_STANDARD })
    }

    /// As [`Self::new`], of Chess960 if the FEN's castling rights only fit that.
    pub fn of_either_variant(fen: &str) -> Result<(Self, u32)> {
        Self::read(Some(fen), inlay::INLAY_VARIANT_UNSTATED).or_else(|_| Self::new(Some(fen), true))
    }

    fn read(fen: Option<&str>, variant: u32) -> Result<(Self, u32)> {
        let (fen, mut repairs) = (fen.map(c_text).transpose()?, 0);
        let fen = fen.as_deref().map_or(null(), CStr::as_ptr);
        // SAFETY: every pointer is null or to a live value.
        let board = Self::set_by(|board, error| unsafe {
            inlay::inlay_board_set(board, fen, variant, &raw mut repairs, error)
        })?;
        Ok((board, repairs))
    }

    pub fn fen(&self) -> Result<String> {
        self.write_fen(0)
    }

    /// A FEN that keeps its castling rights in whichever variant it is read.
    pub fn portable_fen(&self) -> Result<String> {
        let is_chess960 = self.info()?.variant == INLAY_CHESS960;
        self.write_fen(if is_chess960 { inlay::INLAY_FEN_SHREDDER } else { 0 })
    }

    fn write_fen(&self, flags: u32) -> Result<String> {
        // SAFETY: every pointer is to a live value.
        written(INLAY_FEN_CAPACITY, |fen, capacity, error| unsafe {
            inlay::inlay_board_fen(&raw const self.0, flags, fen, capacity, error)
        })
    }

    pub fn info(&self) -> Result<InlayBoardInfo> {
        let mut info = sized::<InlayBoardInfo>(|info| &mut info.size);
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe { inlay::inlay_board_info(&raw const self.0, &raw mut info, error) })?;
        Ok(info)
    }

    pub fn legal_moves(&self) -> Result<Vec<String>> {
        // SAFETY: every pointer is to a live value.
        let moves = written(INLAY_MOVE_LIST_CAPACITY, |moves, capacity, error| unsafe {
            inlay::inlay_board_legal_moves(&raw const self.0, moves, capacity, error)
        })?;
        Ok(moves.split_whitespace().map(str::to_owned).collect())
    }

    pub fn play(&mut self, uci: &str) -> Result<()> {
        let uci = c_text(uci)?;
        // SAFETY: every pointer is null or to a live value.
        check(|error| unsafe {
            inlay::inlay_board_play(&raw mut self.0, uci.as_ptr(), null_mut(), error)
        })
    }

    /// A line of moves in SAN.
    pub fn san(&self, moves: &str) -> Result<String> {
        let capacity = (moves.split_whitespace().count() + 1) * INLAY_MOVE_CAPACITY;
        let moves = c_text(moves)?;
        // SAFETY: every pointer is to a live value.
        written(capacity, |san, capacity, error| unsafe {
            inlay::inlay_board_to_san(&raw const self.0, moves.as_ptr(), san, capacity, error)
        })
    }

    /// A move in SAN or UCI, in UCI.
    pub fn uci(&self, san: &str) -> Result<String> {
        let san = c_text(san)?;
        // SAFETY: every pointer is to a live value.
        written(INLAY_MOVE_CAPACITY, |uci, capacity, error| unsafe {
            inlay::inlay_board_from_san(&raw const self.0, san.as_ptr(), uci, capacity, error)
        })
    }

    /// The rows of the classic evaluation.
    pub fn terms(&self) -> Result<Vec<InlayTerm>> {
        // SAFETY: every pointer is to a live value.
        list(sized::<InlayTerm>(|term| &mut term.size), |index, term, error| unsafe {
            inlay::inlay_board_explain(&raw const self.0, index, term, error)
        })
    }

    /// Perft, which tells `visit` each first move's share.
    pub fn divide(&self, depth: u32, control: &Control, mut visit: Visitor) -> Result<u64> {
        unsafe extern "C" fn tell(context: *mut c_void, uci: *const c_char, leaves: u64) {
            // SAFETY: the context is the visitor below, and the move ends with a NUL.
            unsafe { (*context.cast::<Visitor>())(&CStr::from_ptr(uci).to_string_lossy(), leaves) }
        }
        let (board, context, mut leaves) = (&raw const self.0, (&raw mut visit).cast(), 0);
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            let (control, leaves) = (control.as_ptr(), &raw mut leaves);
            inlay::inlay_board_divide(board, depth, control, Some(tell), context, leaves, error)
        })?;
        Ok(leaves)
    }
}

/// The `INLAY_REPAIR_` bits of `repairs` in words.
pub fn describe_repairs(repairs: u32) -> Result<String> {
    // SAFETY: every pointer is to a live value.
    written(256, |words, capacity, error| unsafe {
        inlay::inlay_repairs_describe(repairs, words, capacity, error)
    })
}
