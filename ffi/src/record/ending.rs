//! The ends of a game that its board doesn't show.

use core::ffi::c_char;

use inlay_core::{Game, Move};

use crate::board::side_of;
use crate::moves::outcome_code;
use crate::status::{Fallible, call, refuse};
use crate::{INLAY_ERROR_INVALID_VALUE, INLAY_NOBODY, INLAY_OUTCOME_ADJUDICATION};
use crate::{INLAY_OUTCOME_AGREEMENT, INLAY_OUTCOME_RESIGNATION, INLAY_OUTCOME_TIMEOUT};
use crate::{InlayError, InlayGame, InlayStatus, pointers};

/// Ends a game that is going on. `how` is `INLAY_OUTCOME_RESIGNATION`, `_TIMEOUT`, `_AGREEMENT` or
/// `_ADJUDICATION`. `side` is who resigns, whose flag has fallen or who is given the loss, and
/// `INLAY_NOBODY` for a draw by agreement or adjudication. A flag only draws if the other side
/// lacks mating material; `inlay_game_info` has the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_end(
    game: *mut InlayGame,
    how: u32,
    side: u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let game = InlayGame::find_mut(game)?;
            match (how, side) {
                (INLAY_OUTCOME_RESIGNATION, _) => game.resign(side_of(side)?),
                (INLAY_OUTCOME_TIMEOUT, _) => game.flag(side_of(side)?),
                (INLAY_OUTCOME_AGREEMENT, INLAY_NOBODY) => game.agree_draw(),
                (INLAY_OUTCOME_ADJUDICATION, INLAY_NOBODY) => game.adjudicate(None),
                (INLAY_OUTCOME_ADJUDICATION, _) => game.adjudicate(Some(!side_of(side)?)),
                (INLAY_OUTCOME_AGREEMENT, _) => {
                    return refuse(INLAY_ERROR_INVALID_VALUE, "an agreed draw takes INLAY_NOBODY");
                }
                _ => {
                    return refuse(
                        INLAY_ERROR_INVALID_VALUE,
                        "only the board or a claim ends a game so",
                    );
                }
            }?;
            Ok(())
        })
    }
}

unsafe fn announced(game: &Game<[u16]>, uci: *const c_char) -> Fallible<Option<Move>> {
    // SAFETY: the caller vouches for the pointer.
    let uci = unsafe { pointers::optional_text(uci) };
    Ok(uci.map(|uci| game.position().parse_uci(uci)).transpose()?)
}

/// Gives the `INLAY_OUTCOME_` of the draw that the side to move could claim, or
/// `INLAY_OUTCOME_NONE`: in the position that stands, or else by announcing the move `uci`, which
/// may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_claimable_draw(
    game: *const InlayGame,
    uci: *const c_char,
    outcome: *mut u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let game = InlayGame::find(game)?;
            let draw = game.claimable_draw(announced(game, uci)?);
            pointers::output(outcome)?.write(outcome_code(draw));
            Ok(())
        })
    }
}

/// Ends the game with that draw, and plays the announced move if the claim needs it. A wrong claim
/// is refused with `INLAY_ERROR_INVALID_VALUE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_game_claim_draw(
    game: *mut InlayGame,
    uci: *const c_char,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let game = InlayGame::find_mut(game)?;
            game.claim_draw(announced(game, uci)?)?;
            Ok(())
        })
    }
}
