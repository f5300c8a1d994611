//! When a search ends.

use inlay_core::{Clock, Limits};

use crate::pointers;
use crate::status::Fallible;

/// `clock_ms` is set, even if it is 0.
pub const INLAY_LIMIT_CLOCK: u32 = 1;
/// The search doesn't return before it is stopped, even with nothing left to search.
pub const INLAY_LIMIT_INFINITE: u32 = 2;
/// The search is infinite until `inlay_control_ponderhit`, and only then does the clock run.
pub const INLAY_LIMIT_PONDER: u32 = 4;
/// The search goes on from where the last slice paused, if nothing has changed the engine since.
/// The other limits count from the beginning of the first slice.
pub const INLAY_LIMIT_RESUME: u32 = 8;
/// The search analyses, and so ignores the options that are ways of playing: the level, `Variety`
/// and the book. An infinite search and a search for a mate always do.
pub const INLAY_LIMIT_FULL_STRENGTH: u32 = 16;

const KNOWN_FLAGS: u32 = INLAY_LIMIT_CLOCK
    | INLAY_LIMIT_INFINITE
    | INLAY_LIMIT_PONDER
    | INLAY_LIMIT_RESUME
    | INLAY_LIMIT_FULL_STRENGTH;

/// A search ends at the first of these limits that it meets. Zero means no limit. However small
/// they are, it spends a few nodes on finding a sensible move.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlayLimits {
    /// `sizeof(InlayLimits)`.
    pub size: u32,
    /// `INLAY_LIMIT_` bits.
    pub flags: u32,
    /// The plies of the last iteration.
    pub depth: u32,
    /// It ends on finding a mate in so many moves or fewer, or on proving that there is none. The
    /// result's `mate_outcome` says which.
    pub mate: u32,
    /// The nodes after which it ends at once. A node is a move made.
    pub nodes: u64,
    /// The nodes after which it begins no new iteration.
    pub soft_nodes: u64,
    /// The nodes after which it pauses, with a result that isn't `finished`. A slice retraces up
    /// to a few thousand nodes of the last; those too short to get further grow until they do.
    pub slice_nodes: u64,
    /// The milliseconds to think.
    pub move_time_ms: u64,
    /// The milliseconds left to the side to move, from which the engine decides how long to think.
    pub clock_ms: i64,
    /// The milliseconds that each move adds to that clock.
    pub increment_ms: i64,
    /// The moves until that clock gets more time.
    pub moves_to_go: u32,
    /// Zero.
    pub reserved: u32,
}

impl InlayLimits {
    /// # Safety
    /// `limits` must be null or readable.
    #[inline(never)]
    pub(crate) unsafe fn read(limits: *const Self) -> Fallible<Limits<'static>> {
        fn set<T: Default + PartialEq>(value: T) -> Option<T> {
            Some(value).filter(|value| *value != T::default())
        }
        // SAFETY: the caller vouches for the pointer.
        let given = unsafe { pointers::read(limits) }?;
        pointers::require_unset(given.flags & !KNOWN_FLAGS | given.reserved)?;
        let has = |flag| given.flags & flag != 0;
        let mut clock = Clock::new(given.clock_ms, given.increment_ms);
        clock.moves_to_go = set(given.moves_to_go);

        let mut limits = Limits::default();
        limits.depth = set(given.depth);
        limits.mate = set(given.mate);
        limits.nodes = set(given.nodes);
        limits.soft_nodes = set(given.soft_nodes);
        limits.slice_nodes = set(given.slice_nodes);
        limits.move_time_ms = set(given.move_time_ms);
        limits.clock = (has(INLAY_LIMIT_CLOCK) || given.clock_ms != 0).then_some(clock);
        limits.infinite = has(INLAY_LIMIT_INFINITE);
        limits.ponder = has(INLAY_LIMIT_PONDER);
        limits.resume = has(INLAY_LIMIT_RESUME);
        limits.full_strength = has(INLAY_LIMIT_FULL_STRENGTH);
        Ok(limits)
    }
}

/// Whether a search returns without being told to.
pub(crate) fn ends_by_itself(limits: &Limits) -> bool {
    let is_bounded = limits.depth.or(limits.mate).is_some()
        || limits.nodes.or(limits.soft_nodes).or(limits.move_time_ms).is_some()
        || limits.clock.is_some();
    limits.slice_nodes.is_some() || is_bounded && !limits.infinite && !limits.ponder
}
