//! The one stack that holds the moves of every ply.

use bytemuck::Zeroable;

use crate::array::{Array, Length};
use crate::board::{MAX_MOVES, Move};
use crate::profile::Profile;

/// What has become of a move that the picker has passed. These values lie below every priority.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i16)]
pub enum Status {
    /// A bad capture, which waits until after the quiet moves.
    Deferred = i16::MIN,
    /// It was searched, so it gets a malus if a later move causes a cutoff.
    Searched,
}

/// The lowest bits of a quiet move's priority keep its policy logit, in steps of `LOGIT_STEP`.
const LOGIT_BITS: u32 = 5;
const LOGIT_STEP: i32 = 4;

/// A slot holds a move in its low half, and its priority or status in the high half.
#[derive(Zeroable)]
pub struct MoveStack<P: Profile> {
    slots: Array<i32, P::MoveStack>,
    len: usize,
}

impl<P: Profile> MoveStack<P> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether a move may have been dropped. The root always has room for all of its own.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        const { assert!(P::MoveStack::LEN > MAX_MOVES) };
        self.len == self.slots.len()
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// A way to add moves.
    #[inline(always)]
    pub fn listing(&mut self) -> Listing<'_> {
        Listing { slots: &mut self.slots, len: self.len, stack_len: &mut self.len }
    }

    #[inline(always)]
    fn get(&self, slot: usize) -> Option<Move> {
        Move::from_bits(*self.slots.get(slot)? as u16)
    }

    /// The move in `slot`, if the stack reaches so far.
    #[inline(always)]
    pub fn waiting(&self, slot: usize) -> Option<Move> {
        self.get(slot).filter(|_| slot < self.len)
    }

    #[inline(always)]
    pub fn set_status(&mut self, slot: usize, status: Status) {
        if let Some(held) = self.slots.get_mut(slot) {
            *held = (status as i32) << 16 | *held & 0xffff;
        }
    }

    /// Gives the move in `slot` another priority, on the scale of [`Listing::push`].
    #[inline(always)]
    pub fn set_priority(&mut self, slot: usize, priority: i32) {
        if let Some(held) = self.slots.get_mut(slot) {
            *held = (priority >> 2) << 16 | *held & 0xffff;
        }
    }

    /// The move in `slot`, if it has that status.
    #[inline(always)]
    pub fn with_status(&self, slot: usize, status: Status) -> Option<Move> {
        self.get(slot).filter(|_| self.slots[slot] >> 16 == status as i32)
    }

    /// Drops the moves from `first` on that `keep` refuses.
    #[inline(always)]
    pub fn retain(&mut self, first: usize, keep: impl Fn(Move) -> bool) {
        let end = core::mem::replace(&mut self.len, first);
        for slot in first..end {
            if let Some(mv) = self.get(slot).filter(|&mv| keep(mv)) {
                self.listing().push(mv, 0);
            }
        }
    }

    /// The quiet moves from `first` on, which were listed with no priority.
    #[inline(always)]
    pub fn unscored(&mut self, first: usize) -> impl Iterator<Item = (Move, Unscored<'_>)> {
        let slots = self.slots.get_mut(first..self.len).unwrap_or_default();
        slots.iter_mut().map_while(|held| Some((Move::from_bits(*held as u16)?, Unscored(held))))
    }

    /// Sets the logit of the quiet move in `slot`, which was listed with no priority.
    #[inline(always)]
    pub fn set_logit(&mut self, slot: usize, logit: i32) {
        if let Some(held) = self.slots.get_mut(slot) {
            Unscored(held).rank(0, logit);
        }
    }

    /// The policy logit of the quiet move in `slot`. Setting a status overwrites it.
    #[inline(always)]
    pub fn logit(&self, slot: usize) -> i32 {
        let held = self.slots.get(slot).map_or(0, |held| held << (16 - LOGIT_BITS));
        (held >> (32 - LOGIT_BITS)) * LOGIT_STEP
    }

    /// One step of selection sort: swaps the best move from `slot` on into `slot`. Most nodes need
    /// only a few moves, so this beats a full sort, and it has no branch to mispredict.
    #[inline(always)]
    pub fn bring_best_to(&mut self, slot: usize) -> Option<Move> {
        let waiting = self.slots.get_mut(slot..self.len)?;
        let best = waiting.iter().zip(0..).map(|(held, place)| held & !0xffff | place).max()?;
        waiting.swap(0, best as usize & 0xffff);
        self.get(slot)
    }
}

/// The slot of a quiet move that waits for its priority.
pub struct Unscored<'a>(&'a mut i32);

impl Unscored<'_> {
    /// Sets the priority, with the logit in its lowest bits.
    #[inline(always)]
    pub fn rank(self, priority: i32, logit: i32) {
        let (most, mask) = ((1 << (LOGIT_BITS - 1)) - 1, (1 << LOGIT_BITS) - 1);
        let steps = (logit >> LOGIT_STEP.ilog2()).clamp(-most, most);
        *self.0 |= ((priority >> 2).clamp(-31_000, 31_000) & !mask | steps & mask) << 16;
    }
}

/// Adds moves to the stack. It counts them apart, so that the count can stay in a register.
pub struct Listing<'a> {
    slots: &'a mut [i32],
    len: usize,
    stack_len: &'a mut usize,
}

impl Listing<'_> {
    /// Adds `mv`, unless the stack is full.
    #[inline(always)]
    pub fn push(&mut self, mv: Move, priority: i32) {
        // Quartered, so that the largest fits a slot's sixteen bits.
        let priority = priority >> 2;
        debug_assert!(priority.abs() < 32_000);
        if let Some(slot) = self.slots.get_mut(self.len) {
            *slot = priority << 16 | i32::from(mv.to_bits());
            self.len += 1;
        }
    }
}

impl Drop for Listing<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.stack_len = self.len;
    }
}
