//! Many positions in one call, for languages in which a call is dear.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use bytemuck::Zeroable;
use inlay_core::{Color, Host};

use crate::handle::call_engine;
use crate::host::Callbacks;
use crate::limits::ends_by_itself;
use crate::moves::play_line;
use crate::pointers::{self, Answer};
use crate::search::Crew;
use crate::status::{Fallible, refuse};
use crate::{INLAY_BLACK, INLAY_ERROR_INVALID_VALUE, INLAY_OK, INLAY_STOPPED, INLAY_WHITE};
use crate::{InlayEngine, InlayError, InlayEvaluation, InlayHost, InlayLimits};
use crate::{InlayResult, InlayStatus};

/// Positions, each as `inlay_engine_set_position` takes it. A bad one gets its own status and
/// costs no other its result; that call tells the cause in words.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InlayBatch {
    /// `sizeof(InlayBatch)`.
    pub size: u32,
    /// The length of each array.
    pub count: u32,
    /// The FENs.
    pub fens: *const *const c_char,
    /// The moves that follow each FEN; NULL if none has any.
    pub moves: *const *const c_char,
    /// Gets each position's status.
    pub statuses: *mut InlayStatus,
    /// Gets each position's side to move, whose score it is, unless this is NULL; a bad position's
    /// is 0.
    pub sides: *mut u32,
}

// SAFETY: zeros are null pointers.
unsafe impl Zeroable for InlayBatch {}

struct Item<'a> {
    fen: Option<&'a [u8]>,
    moves: &'a [u8],
    status: &'a mut MaybeUninit<InlayStatus>,
    side: Option<&'a mut MaybeUninit<u32>>,
}

impl Item<'_> {
    /// Notes the position's side to move, or why it has no result.
    fn settle(self, ending: &Fallible<Color>) -> InlayStatus {
        if let Some(side) = self.side {
            side.write(if matches!(ending, Ok(Color::Black)) { INLAY_BLACK } else { INLAY_WHITE });
        }
        *self.status.write(ending.as_ref().map_or_else(|failure| failure.status, |_| INLAY_OK))
    }
}

impl InlayBatch {
    unsafe fn items<'a>(batch: *const Self) -> Fallible<impl ExactSizeIterator<Item = Item<'a>>> {
        // SAFETY: the caller vouches for the batch and all that it points to.
        unsafe {
            let batch = pointers::read(batch)?;
            let count = batch.count as usize;
            let fens = pointers::array(batch.fens, count)?;
            let moves =
                pointers::array(batch.moves, if batch.moves.is_null() { 0 } else { count })?;
            let statuses = pointers::output_array(batch.statuses, count)?;
            let sides = if batch.sides.is_null() { 0 } else { count };
            let mut sides = pointers::output_array(batch.sides, sides)?.iter_mut();
            Ok(fens.iter().zip(statuses).enumerate().map(move |(index, (&fen, status))| {
                let moves = moves.get(index).and_then(|&moves| pointers::optional_text(moves));
                let (fen, side) = (pointers::optional_text(fen), sides.next());
                Item { fen, moves: moves.unwrap_or_default(), status, side }
            }))
        }
    }
}

/// Evaluates each position of a batch, and leaves the engine's own as it is. `centipawns` gets one
/// number for each, and `wdl`, unless it is NULL, three; a bad position's are 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_evaluate_many(
    engine: *mut InlayEngine,
    batch: *const InlayBatch,
    centipawns: *mut i32,
    wdl: *mut u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let items = InlayBatch::items(batch)?;
            let centipawns = pointers::output_array(centipawns, items.len())?;
            let count = if wdl.is_null() { 0 } else { items.len() };
            let mut chances = pointers::output_array(wdl.cast::<[u32; 3]>(), count)?.iter_mut();
            inner.take_repairs();
            for (item, centipawns) in items.zip(centipawns) {
                let mut evaluation = InlayEvaluation::zeroed();
                let found = inner.read_fen(item.fen).and_then(|mut position| {
                    play_line(&mut position, item.moves, &mut |_, _| Ok(()))?;
                    evaluation = inner.evaluate(&position);
                    Ok(position.side_to_move())
                });
                item.settle(&found);
                centipawns.write(evaluation.centipawns);
                if let Some(chances) = chances.next() {
                    chances.write(evaluation.wdl);
                }
            }
            Ok(())
        })
    }
}

/// Searches each position of a batch with one thread and a cleared engine, so that its result
/// depends on no other. The engine is left in the last position that it searched.
///
/// `results` has `lines` pointers for each position, which get its best lines; set `MultiPV` to
/// match. Those that get no line are zeroed, but for `size`. If `host` stops the batch, the call
/// and each position that wasn't searched to its limit have the status `INLAY_STOPPED`.
/// A batch is analysis: it always has `INLAY_LIMIT_FULL_STRENGTH`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_search_many(
    engine: *mut InlayEngine,
    batch: *const InlayBatch,
    limits: *const InlayLimits,
    host: *const InlayHost,
    results: *const *mut InlayResult,
    lines: u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let (items, lines) = (InlayBatch::items(batch)?, lines as usize);
            let (mut limits, mut host) = (InlayLimits::read(limits)?, Callbacks::read(host)?);
            limits.full_strength = true;
            if lines == 0 || !ends_by_itself(&limits) || limits.slice_nodes.is_some() {
                return refuse(
                    INLAY_ERROR_INVALID_VALUE,
                    "a batch needs a limit, a line and no slices",
                );
            }
            let results = pointers::array(results, items.len().saturating_mul(lines))?;
            results.iter().try_for_each(|&result| Answer::new(result).map(drop))?;

            inner.take_repairs();
            let mut ending = Ok(());
            for (item, results) in items.zip(results.chunks(lines)) {
                let searched = go_on(&mut host).and_then(|()| {
                    inner.set_game(item.fen, item.moves)?;
                    inner.engine.clear();
                    let searched = inner.search(&limits, &mut host, Crew::Alone);
                    go_on(&mut host).and(searched).map(|()| inner.engine.position().side_to_move())
                });
                for (index, &result) in results.iter().enumerate() {
                    if searched.is_err() || inner.give_line(index, Answer::new(result)?).is_err() {
                        Answer::new(result)?.give(&InlayResult::zeroed());
                    }
                }
                if item.settle(&searched) == INLAY_STOPPED {
                    ending = searched.map(drop);
                }
            }
            ending
        })
    }
}

fn go_on(host: &mut Callbacks) -> Fallible {
    if host.has_stopped() || host.poll().is_break() {
        return refuse(INLAY_STOPPED, "the batch was stopped");
    }
    Ok(())
}
