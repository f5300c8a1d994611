//! A game under review, in the caller's keeping.

use core::borrow::{Borrow, BorrowMut};
use core::ffi::c_char;
use core::mem::MaybeUninit;

use inlay_core::Limits;
use inlay_core::review::{Entry, MoveReview, lay_out};

use crate::handle::call_engine;
use crate::host::Callbacks;
use crate::moves::{play_line, read_move};
use crate::pointers::{self, Sealed};
use crate::status::{Fallible, call, refuse};
use crate::{INLAY_ERROR_INVALID_VALUE, INLAY_ERROR_SHORT_BUFFER, INLAY_STOPPED};
use crate::{InlayBoard, InlayEngine, InlayError, InlayHost, InlayLimits, InlayStatus, text};

/// The nodes of a review's first look at each position, where it is given no limit.
pub const INLAY_REVIEW_NODES: u32 = 200_000;
static_assertions::const_assert_eq!(INLAY_REVIEW_NODES as u64, inlay_core::review::DEFAULT_NODES);

/// A move of a game with all that its review needs, and then with what that has found. Copy it
/// freely among the threads and processes of one release, but don't store it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InlayReviewEntry {
    /// Only the library reads or writes this.
    opaque: [MaybeUninit<u64>; 256],
}

impl InlayReviewEntry {
    /// # Safety
    /// `entry` must be null or readable.
    pub(super) unsafe fn find(entry: *const Self) -> Fallible<*mut Entry> {
        // SAFETY: the caller vouches for the pointer.
        unsafe { Sealed::find(entry, "the move hasn't been laid out") }
    }

    /// # Safety
    /// `entry` must be null or readable.
    pub(super) unsafe fn review(entry: *const Self) -> Fallible<MoveReview> {
        // SAFETY: a move whose seals are whole holds a `Entry`.
        let review = unsafe { &*Self::find(entry)? }.review();
        review
            .map_or_else(|| refuse(INLAY_ERROR_INVALID_VALUE, "the move hasn't been reviewed"), Ok)
    }
}

/// A move whose seals have been found whole.
#[repr(transparent)]
struct Checked(InlayReviewEntry);

impl Borrow<Entry> for Checked {
    fn borrow(&self) -> &Entry {
        // SAFETY: the seals are whole.
        unsafe { &*InlayReviewEntry::find(&raw const self.0).unwrap_unchecked() }
    }
}

impl BorrowMut<Entry> for Checked {
    fn borrow_mut(&mut self) -> &mut Entry {
        // SAFETY: the seals are whole, and the pointer comes from a unique borrow.
        unsafe { &mut *InlayReviewEntry::find(&raw mut self.0).unwrap_unchecked() }
    }
}

/// # Safety
/// `limits` must be null or readable.
pub(super) unsafe fn read_limits(limits: *const InlayLimits) -> Fallible<Limits<'static>> {
    // SAFETY: the caller vouches for the pointer.
    if limits.is_null() { Ok(Limits::default()) } else { unsafe { InlayLimits::read(limits) } }
}

pub(super) fn require_finished(is_finished: bool) -> Fallible {
    if is_finished { Ok(()) } else { refuse(INLAY_STOPPED, "the review was stopped") }
}

/// Lays out the `moves` that were played from `board`, one to each element of `game`, and gives
/// their `count`. With NULL for `game` it only counts. A null move, 0000, is never marked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_review_lay_out(
    board: *const InlayBoard,
    moves: *const c_char,
    game: *mut InlayReviewEntry,
    capacity: usize,
    count: *mut usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (start, moves) = (InlayBoard::position(board)?, pointers::text(moves)?);
            let (count, length) = (pointers::output(count)?, text::words(moves).count());
            play_line(&mut start.clone(), moves, &mut |_, _| Ok(()))?;
            if !game.is_null() && capacity < length {
                return refuse(INLAY_ERROR_SHORT_BUFFER, "the moves don't fit their array");
            }
            let game = pointers::output_array(game, if game.is_null() { 0 } else { length })?;
            let played = text::words(moves).scan(start.clone(), |position, (_, word)| {
                let mv = read_move(position, word).ok()?;
                play_line(position, word, &mut |_, _| Ok(())).ok().map(|()| mv)
            });
            for (room, entry) in game.iter_mut().zip(lay_out(start, played)) {
                Sealed::store(room, entry?);
            }
            count.write(length);
            Ok(())
        })
    }
}

/// Reviews a game that has been laid out. If `host` stops it, the status is `INLAY_STOPPED`, and
/// the same call goes on from where it was. `host` may be NULL, and its `progress` isn't called.
///
/// `limits` are those of the first look at each position: a depth, nodes or a time, or with none
/// or NULL `INLAY_REVIEW_NODES`. A verdict in doubt gets up to four times as much. The searches
/// take one thread and full strength. The engine keeps its game and options, but is cleared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_review_game(
    engine: *mut InlayEngine,
    game: *mut InlayReviewEntry,
    count: usize,
    limits: *const InlayLimits,
    host: *const InlayHost,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and each move's seals are checked.
    unsafe {
        call_engine(engine, error, |inner| {
            let (limits, mut host) = (read_limits(limits)?, Callbacks::read(host)?);
            let game = pointers::output_array(game.cast::<Checked>(), count)?;
            game.iter()
                .try_for_each(|entry| InlayReviewEntry::find(entry.as_ptr().cast()).map(drop))?;
            let (game, control) = (game.assume_init_mut(), host.control);
            require_finished(inner.engine.review(game, &limits, control, &mut host)?)
        })
    }
}

/// Does one move's share of `inlay_review_game` ahead of it, to show progress or to share a game
/// among engines. If those are alike in options and table, the review is the same either way. The
/// move has a verdict at once, which the game's review may still correct by the moves around it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_review_move(
    engine: *mut InlayEngine,
    entry: *mut InlayReviewEntry,
    limits: *const InlayLimits,
    host: *const InlayHost,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let (limits, mut host) = (read_limits(limits)?, Callbacks::read(host)?);
            let (entry, control) = (&mut *InlayReviewEntry::find(entry)?, host.control);
            require_finished(inner.engine.review_move(entry, &limits, control, &mut host)?)
        })
    }
}
