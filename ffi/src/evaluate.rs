//! What a position is worth without a search.

use core::ffi::{c_char, c_void};

use inlay_core::{Network, Position};

use crate::handle::call_engine;
use crate::inner::Inner;
use crate::pointers::{self, Answer};
use crate::status::{Failure, call};
use crate::{INLAY_END, InlayBoard, InlayEngine, InlayError, InlayStatus, text};

/// A static evaluation. It looks at no move, so it knows nothing of tactics, or of mate.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlayEvaluation {
    /// `sizeof(InlayEvaluation)`.
    pub size: u32,
    /// At +100 the side to move wins half of its games against an equal.
    pub centipawns: i32,
    /// The chances of a win, a draw and a loss, in thousandths that add up to 1000.
    pub wdl: [u32; 3],
}

/// One row of the classic evaluation, in its own units of about a hundredth of a pawn. The sum of
/// `white - black` over all rows is that evaluation, from White's side.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlayTerm {
    /// `sizeof(InlayTerm)`.
    pub size: u32,
    /// What it is worth to White.
    pub white: i32,
    /// What it is worth to Black.
    pub black: i32,
    /// What it is about, such as "Passed pawns".
    pub name: [c_char; 52],
}

impl Inner {
    pub(crate) fn evaluate(&mut self, position: &Position) -> InlayEvaluation {
        let (value, wdl) = self.engine.evaluate(position);
        // No evaluation is a mate, which only a search finds.
        let centipawns = value.number();
        InlayEvaluation { size: 0, centipawns, wdl: [wdl.win, wdl.draw, wdl.loss] }
    }
}

/// Evaluates a board, or with NULL the engine's position, as the option Evaluation says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_evaluate(
    engine: *mut InlayEngine,
    board: *const InlayBoard,
    evaluation: *mut InlayEvaluation,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let position = inner.position_of(board)?.clone();
            Answer::new(evaluation)?.give(&inner.evaluate(&position));
            Ok(())
        })
    }
}

/// Gives the row at `index`, counted from 0, of the board's classic evaluation; past the last it
/// returns `INLAY_END`. Every board has the same rows, but they may change in any release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_explain(
    board: *const InlayBoard,
    index: u32,
    term: *mut InlayTerm,
    error: *mut InlayError,
) -> InlayStatus {
    let end = || Failure::new(INLAY_END, "there are no more terms");
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (explanation, answer) =
                (InlayBoard::position(board)?.explain(), Answer::new(term)?);
            let row = explanation.rows().nth(index as usize).ok_or_else(end)?;
            let mut term = InlayTerm { size: 0, white: row.white, black: row.black, name: [0; 52] };
            text::fill(&mut term.name, row.name);
            answer.give(&term);
            Ok(())
        })
    }
}

/// Evaluates with the network file in `bytes` from now on, or with NULL the built-in one, and
/// clears the engine. The bytes are aligned to `INLAY_ALIGNMENT`, and are borrowed: they stay
/// unchanged until the engine has another network or is done with. Engines may share them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_network(
    engine: *mut InlayEngine,
    bytes: *const c_void,
    length: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and the bytes outlive their use.
    unsafe {
        call_engine(engine, error, |inner| {
            let file = (!bytes.is_null()).then(|| pointers::array(bytes.cast(), length));
            let network = file.transpose()?.map(Network::from_bytes).transpose()?;
            inner.engine.set_network(network)?;
            Ok(())
        })
    }
}
