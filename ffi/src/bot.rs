//! What a player decides at its turn.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use bytemuck::Zeroable;
use inlay_core::{Bot, Decision, Variant};

use crate::handle::call_engine;
use crate::pointers::{self, Answer, Sealed};
use crate::result::score_kind;
use crate::text::fill;
use crate::{InlayEngine, InlayError, InlayStatus};

/// What one player remembers from turn to turn. Zero it before its first use. It forgets by itself
/// when a position doesn't follow from its last move, as in a new game.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InlayBot {
    /// Only the library reads or writes this.
    opaque: [MaybeUninit<u64>; 32],
}

// SAFETY: any bytes are a `MaybeUninit`.
unsafe impl Zeroable for InlayBot {}

/// What to do at a turn. Claim or resign if it says so, accept a draw that is on offer if it says
/// so, and otherwise move.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayDecision {
    /// `sizeof(InlayDecision)`.
    pub size: u32,
    /// 1 if the game is lost beyond doubt.
    pub resigns: u32,
    /// 1 to offer a draw with the move.
    pub offers_draw: u32,
    /// 1 to accept a draw, if the opponent offers one at this turn.
    pub accepts_draw: u32,
    /// 1 to claim a draw, announcing the move, as `inlay_game_claim_draw` does.
    pub claims_draw: u32,
    /// An `INLAY_SCORE_`.
    pub score_kind: u32,
    /// What the move is worth to its side.
    pub score: i32,
    /// The chances of a win, a draw and a loss, in thousandths that add up to 1000.
    pub wdl: [u32; 3],
    /// The move to play, also for a caller who won't resign.
    pub best_move: [c_char; 8],
    /// The reply to ponder on, or empty.
    pub ponder_move: [c_char; 8],
    /// 1 if the move is the book's. It then has no score: `score` and `wdl` mean nothing.
    pub from_book: u32,
}

impl InlayDecision {
    fn new(decided: &Decision, notation: Variant, from_book: bool) -> Self {
        let mut decision = Self {
            from_book: from_book.into(),
            resigns: decided.resigns.into(),
            offers_draw: decided.offers_draw.into(),
            accepts_draw: decided.accepts_draw.into(),
            claims_draw: decided.claims_draw.into(),
            score_kind: score_kind(decided.value, decided.tablebase),
            score: decided.value.number(),
            wdl: [decided.wdl.win, decided.wdl.draw, decided.wdl.loss],
            ..Zeroable::zeroed()
        };
        fill(&mut decision.best_move, &decided.best_move.uci(notation));
        if let Some(reply) = decided.ponder_move {
            fill(&mut decision.ponder_move, &reply.uci(notation));
        }
        decision
    }
}

/// Says what `bot` does at this turn, by the search that has just ended. Call it once the engine
/// has searched for a move, and before it gets another position. It searches nothing itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_decide(
    engine: *mut InlayEngine,
    bot: *mut InlayBot,
    decision: *mut InlayDecision,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and a bot whose seals are whole holds one.
    unsafe {
        call_engine(engine, error, |inner| {
            let known = Sealed::<Bot>::find(bot, "");
            let mut player = known.map_or_else(|_| Bot::new(), |known| (*known).clone());
            let (bot, answer) = (pointers::output(bot)?, Answer::new(decision)?);
            let decided = inner.engine.decide(&mut player)?;
            let from_book = inner.engine.report().is_from_book();
            answer.give(&InlayDecision::new(&decided, inner.notation(), from_book));
            Sealed::store(bot, player);
            Ok(())
        })
    }
}
