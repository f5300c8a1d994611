//! What a search tells its caller.

use core::ffi::c_char;

use bytemuck::Zeroable;
use inlay_core::{Bound, Line, MateOutcome, Report, Value, Variant, Verdict};

use crate::INLAY_END;
use crate::inner::Inner;
use crate::pointers::Answer;
use crate::status::{Fallible, refuse};
use crate::text::{self, Buffer};

/// The score is in centipawns: at +100 the side wins half of its games against an equal.
/// It is at most 20,000 either way.
pub const INLAY_SCORE_CENTIPAWNS: u32 = 0;
/// The side mates in `score` moves, or is mated if that is negative; 0 if it is mated now.
pub const INLAY_SCORE_MATE: u32 = 1;
/// Tablebases have decided the game. The score is `INLAY_TABLEBASE_WIN`, 0 for a draw, or the
/// negative for a loss, so it can be read as centipawns too.
pub const INLAY_SCORE_TABLEBASE: u32 = 2;
/// The score of a tablebase win: above every evaluation.
pub const INLAY_TABLEBASE_WIN: i32 = 25_000;
static_assertions::const_assert_eq!(INLAY_TABLEBASE_WIN, Value::TABLEBASE_CENTIPAWNS);

/// The search had no limit of `mate`, or the profile is the tiny one, which has no mate solver.
pub const INLAY_MATE_NOT_ASKED: u32 = 0;
/// The best line mates in the moves asked for, or fewer.
pub const INLAY_MATE_FOUND: u32 = 1;
/// It is proved that there is no such mate.
pub const INLAY_MATE_REFUTED: u32 = 2;
/// Neither is known: the search is still running, or another limit or a stop has ended it.
pub const INLAY_MATE_UNDECIDED: u32 = 3;

/// The score is the true one.
pub const INLAY_BOUND_EXACT: u32 = 0;
/// The true score is at least this: the search ended while it was rising.
pub const INLAY_BOUND_LOWER: u32 = 1;
/// The true score is at most this.
pub const INLAY_BOUND_UPPER: u32 = 2;

/// One line of a search, and what the whole search has cost. Where memory is scarce, `size` may be
/// `offsetof(InlayResult, pv)`, and nothing from there on is touched.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayResult {
    /// `sizeof(InlayResult)`.
    pub size: u32,
    /// 1, or 0 while the search runs, when it has only paused after a slice, and if a search
    /// without slices was stopped before it began.
    pub finished: u32,
    /// The moves that all threads have made.
    pub nodes: u64,
    /// The milliseconds since the search began; 0 without a clock.
    pub time_ms: u64,
    /// The thousandths of the table that this search has filled.
    pub table_permille: u32,
    /// The lines that there are: as many as `MultiPV` asks for and there are moves, and at least 1.
    pub line_count: u32,
    /// Which of them this is; 0 is the best.
    pub line: u32,
    /// The plies of the iteration that found it; 0 if none has ended.
    pub depth: u32,
    /// The longest line, in plies, that was looked at on the way.
    pub selective_depth: u32,
    /// An `INLAY_SCORE_`.
    pub score_kind: u32,
    /// What the line is worth.
    pub score: i32,
    /// An `INLAY_BOUND_`.
    pub bound: u32,
    /// The chances of a win, a draw and a loss, in thousandths that add up to 1000.
    pub wdl: [u32; 3],
    /// The moves in `pv`.
    pub pv_length: u32,
    /// The positions that all threads have found in the tablebases.
    pub tablebase_hits: u64,
    /// 1 if the move is the book's. Nothing was searched then, and the score is a static one.
    pub from_book: u32,
    /// An `INLAY_MATE_`.
    pub mate_outcome: u32,
    /// The line's first move; empty only where there is no legal one.
    pub best_move: [c_char; 8],
    /// The expected reply, or empty.
    pub ponder_move: [c_char; 8],
    /// The line's moves, each legal after the one before.
    pub pv: [c_char; 512],
}

/// Five bytes for each, and one more for each of 16 promotions, fit `pv`.
const MAX_PV_MOVES: usize = 99;

#[inline(always)]
pub(crate) fn score_kind(value: Value, tablebase: Option<Verdict>) -> u32 {
    match value {
        Value::Mate(_) => INLAY_SCORE_MATE,
        // Firmware has no tablebases.
        _ if cfg!(feature = "full") && tablebase.is_some() => INLAY_SCORE_TABLEBASE,
        Value::Centipawns(_) => INLAY_SCORE_CENTIPAWNS,
    }
}

impl InlayResult {
    /// All that is the same for each line.
    #[inline(always)]
    pub(crate) fn totals(report: &Report) -> Self {
        let mut result = Self::zeroed();
        result.size = size_of::<Self>() as u32;
        result.finished = report.is_finished().into();
        (result.nodes, result.time_ms) = (report.nodes(), report.time_ms());
        result.table_permille = report.table_permille();
        (result.tablebase_hits, result.from_book) =
            (report.tablebase_hits(), report.is_from_book().into());
        result.mate_outcome = match report.mate_outcome() {
            None => INLAY_MATE_NOT_ASKED,
            Some(MateOutcome::Found) => INLAY_MATE_FOUND,
            Some(MateOutcome::Refuted) => INLAY_MATE_REFUTED,
            Some(MateOutcome::Undecided) => INLAY_MATE_UNDECIDED,
        };
        result.line_count = report.lines().len() as u32;
        result
    }

    #[inline(never)]
    pub(crate) fn set_line(&mut self, index: usize, line: &Line, notation: Variant) {
        self.line = index as u32;
        (self.depth, self.selective_depth) = (line.depth(), line.selective_depth());
        let value = line.value();
        self.score = value.number();
        self.score_kind = score_kind(value, line.tablebase());
        self.bound = match line.bound() {
            Bound::Exact => INLAY_BOUND_EXACT,
            Bound::Lower => INLAY_BOUND_LOWER,
            Bound::Upper => INLAY_BOUND_UPPER,
        };
        let wdl = line.wdl();
        self.wdl = [wdl.win, wdl.draw, wdl.loss];

        (self.pv_length, self.best_move, self.ponder_move) = (0, [0; 8], [0; 8]);
        let mut pv = Buffer::field(&mut self.pv);
        for mv in line.moves().take(MAX_PV_MOVES) {
            let uci = mv.uci(notation);
            match self.pv_length {
                0 => text::fill(&mut self.best_move, &uci),
                1 => text::fill(&mut self.ponder_move, &uci),
                _ => {}
            }
            pv.push_item(" ", &uci);
            self.pv_length += 1;
        }
    }
}

impl Inner {
    // Its large result stays out of the frame that the search stands on.
    #[inline(never)]
    pub(crate) fn give_line(&self, index: usize, answer: Answer<InlayResult>) -> Fallible {
        let report = self.engine.report();
        let Some(line) = report.lines().nth(index) else {
            return refuse(INLAY_END, "there are no more lines");
        };
        let mut result = InlayResult::totals(&report);
        result.set_line(index, &line, self.notation());
        answer.give(&result);
        Ok(())
    }
}
