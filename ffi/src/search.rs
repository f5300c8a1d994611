//! Searching the engine's position.

use core::ffi::c_char;

use inlay_core::{Limits, MAX_MOVES, Move};

use crate::handle::call_engine;
use crate::host::Callbacks;
use crate::inner::Inner;
use crate::limits::ends_by_itself;
use crate::pointers::{self, Answer};
use crate::status::{Failure, Fallible, refuse};
use crate::{INLAY_ERROR_INVALID_VALUE, InlayEngine, InlayError, InlayStatus, text};
use crate::{InlayHost, InlayLimits, InlayResult};

/// Whether a search takes all of the engine's threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Crew {
    Alone,
    Everyone,
}

impl Inner {
    pub(crate) fn search(&mut self, limits: &Limits, host: &mut Callbacks, crew: Crew) -> Fallible {
        if !ends_by_itself(limits) && !host.can_stop() {
            return refuse(INLAY_ERROR_INVALID_VALUE, "the search has no limit and no way to stop");
        }
        host.notation = self.notation();
        #[cfg(feature = "std")]
        {
            let search = self.engine.prepare(limits).control(host.control).host(host);
            if crew == Crew::Alone { search.alone() } else { search }.run_in_place()?;
        }
        #[cfg(not(feature = "std"))]
        {
            let _ = crew;
            self.engine.search(limits, host.control, host)?;
        }
        Ok(())
    }
}

#[inline(always)]
unsafe fn search(
    inner: &mut Inner,
    root_moves: &[Move],
    limits: *const InlayLimits,
    host: *const InlayHost,
    result: *mut InlayResult,
) -> Fallible {
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        let (mut limits, mut host) = (InlayLimits::read(limits)?, Callbacks::read(host)?);
        limits.root_moves = root_moves;
        // Checked now and taken afterwards, since a callback may write to it meanwhile.
        Answer::new(result)?;
        inner.search(&limits, &mut host, Crew::Everyone)?;
        inner.give_line(0, Answer::new(result)?)
    }
}

/// Searches the engine's position, and gives the best line. `host` may be NULL. A search that
/// nothing could end is refused. With one thread, a cleared engine and a limit of depth or nodes,
/// the result is the same on every processor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_search(
    engine: *mut InlayEngine,
    limits: *const InlayLimits,
    host: *const InlayHost,
    result: *mut InlayResult,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe { call_engine(engine, error, |inner| search(inner, &[], limits, host, result)) }
}

/// As `inlay_search`, but it chooses only among `moves`; among all if that is NULL or empty.
/// Each slice of such a search takes the same moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_search_among(
    engine: *mut InlayEngine,
    moves: *const c_char,
    limits: *const InlayLimits,
    host: *const InlayHost,
    result: *mut InlayResult,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let mut root_moves = heapless::Vec::<Move, MAX_MOVES>::new();
            for (offset, word) in text::words(pointers::optional_text(moves).unwrap_or_default()) {
                let mv = inner.engine.position().parse_uci(word);
                let mv = mv.map_err(|error| Failure::from(error).at(offset))?;
                if !root_moves.contains(&mv) {
                    // Legal moves that differ always fit.
                    let _ = root_moves.push(mv);
                }
            }
            search(inner, &root_moves, limits, host, result)
        })
    }
}

/// Gives the last search's line at `index`, counted from 0; past the last it returns `INLAY_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_line(
    engine: *mut InlayEngine,
    index: u32,
    result: *mut InlayResult,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| inner.give_line(index as usize, Answer::new(result)?))
    }
}

/// What `inlay_engine_bench` counted.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlayBench {
    /// `sizeof(InlayBench)`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// The moves made: the same on every processor, and the signature of a release's search.
    pub nodes: u64,
    /// The nodes outside quiescence at which a move reached beta.
    pub cutoffs: u64,
    /// Those at which the first move searched did.
    pub first_move_cutoffs: u64,
}

/// Searches a fixed list of positions with one thread, to `depth`, or the profile's own for 0. The
/// table must have at least the profile's default size. It leaves the engine cleared, in the start
/// position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_bench(
    engine: *mut InlayEngine,
    depth: u32,
    bench: *mut InlayBench,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let (answer, depth) = (Answer::new(bench)?, (depth > 0).then_some(depth));
            let inlay_core::Bench { nodes, cutoffs, first_move_cutoffs, .. } =
                inner.engine.bench(depth)?;
            answer.give(&InlayBench { size: 0, reserved: 0, nodes, cutoffs, first_move_cutoffs });
            Ok(())
        })
    }
}
