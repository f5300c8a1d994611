//! Counting the leaves of the tree of legal moves.

use core::ffi::{c_char, c_void};

use inlay_core::{Control, Position};

use crate::status::{Fallible, call, refuse};
use crate::{INLAY_ERROR_INVALID_VALUE, INLAY_MOVE_CAPACITY, INLAY_STOPPED};
use crate::{InlayBoard, InlayControl, InlayError, InlayStatus, pointers, text};

/// The deepest perft, which bounds its stack.
pub const INLAY_MAX_PERFT_DEPTH: u32 = 32;

/// A tree of this depth takes milliseconds, so it is counted without a look at the control block.
const UNBROKEN_DEPTH: u32 = 4;

fn check_depth(depth: u32) -> Fallible {
    if depth > INLAY_MAX_PERFT_DEPTH {
        return refuse(INLAY_ERROR_INVALID_VALUE, "perft goes no deeper than 32 plies");
    }
    Ok(())
}

fn count(position: &Position, depth: u32) -> u64 {
    if cfg!(feature = "full") {
        position.perft(depth, crate::backend::fastest())
    } else {
        position.perft_compact(depth)
    }
}

type Visitor<'a> = &'a mut dyn FnMut(&str, u64);

fn divide(position: &Position, depth: u32, control: &Control, visit: Visitor) -> Fallible<u64> {
    let mut total = 0;
    for &mv in &position.legal_moves() {
        if control.is_stopped() {
            return refuse(INLAY_STOPPED, "the perft was stopped");
        }
        let mut child = position.clone();
        child.play(mv)?;
        let leaves = match depth - 1 {
            depth @ ..=UNBROKEN_DEPTH => count(&child, depth),
            depth => divide(&child, depth, control, &mut |_, _| {})?,
        };
        visit(&mv.uci(position.variant()), leaves);
        total += leaves;
    }
    Ok(total)
}

/// Counts the move sequences of `depth` plies from the board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_perft(
    board: *const InlayBoard,
    depth: u32,
    leaves: *mut u64,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            check_depth(depth)?;
            pointers::output(leaves)?.write(count(InlayBoard::position(board)?, depth));
            Ok(())
        })
    }
}

/// As `inlay_board_perft`, but it tells `visit` each first move's share as soon as that is known,
/// and `control` can stop it. Either may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_board_divide(
    board: *const InlayBoard,
    depth: u32,
    control: *const InlayControl,
    visit: Option<unsafe extern "C" fn(context: *mut c_void, uci: *const c_char, leaves: u64)>,
    context: *mut c_void,
    leaves: *mut u64,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers and the callback keep the header's contract.
    unsafe {
        call(error, || {
            check_depth(depth)?;
            let (position, leaves) =
                (InlayBoard::position(board)?.clone(), pointers::output(leaves)?);
            let unused = Control::new();
            let control = InlayControl::signals(control)?.unwrap_or(&unused);
            let mut tell = |uci: &str, share| {
                let mut name = [0; INLAY_MOVE_CAPACITY];
                text::fill(&mut name, uci);
                if let Some(visit) = visit {
                    visit(context, name.as_ptr(), share);
                }
            };
            leaves.write(if depth == 0 {
                1
            } else {
                divide(&position, depth, control, &mut tell)?
            });
            Ok(())
        })
    }
}
