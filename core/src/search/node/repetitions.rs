//! Repetition detection.

use bytemuck::Zeroable;

use crate::array::{Array, Length};
use crate::board::Position;
use crate::profile::Profile;

/// The keys of the positions before this one, in the game and then in the search.
#[derive(Clone, Copy, Zeroable)]
pub struct KeyRing<P: Profile> {
    /// Half of a key is plenty to tell a hundred positions apart.
    keys: Array<u32, P::KeyRing>,
    next: usize,
    /// How many of the latest keys can repeat: none from before a null move or the game's start.
    pub(super) reach: usize,
}

impl<P: Profile> KeyRing<P> {
    /// From this clock on the position is a draw, so nothing older is ever looked at.
    const MAX_REACH: usize = 100;

    pub fn clear(&mut self) {
        self.reach = 0;
    }

    /// Copies the game of `other`, as far back as a repetition can reach.
    pub fn copy_from<Q: Profile>(&mut self, other: &KeyRing<Q>) {
        self.clear();
        for back in (1..=other.reach.min(Self::MAX_REACH)).rev() {
            self.push(other.keys[other.next.wrapping_sub(back) % Q::KeyRing::LEN].into());
        }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64) {
        const {
            assert!(
                P::KeyRing::LEN.is_power_of_two()
                    && P::KeyRing::LEN >= Self::MAX_REACH + P::MAX_PLIES
            );
        };
        self.keys[self.next % P::KeyRing::LEN] = key as u32;
        self.next = self.next.wrapping_add(1);
        self.reach = self.reach.saturating_add(1);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.next = self.next.wrapping_sub(1);
        self.reach -= 1;
    }

    /// Whether any position has occurred twice since the halfmove clock was last 0.
    pub fn has_repeated(&self, position: &Position) -> bool {
        let reach = self.reach.min(position.halfmove_clock() as usize).min(Self::MAX_REACH);
        let key = |back| match back {
            0 => position.key() as u32,
            _ => self.keys[self.next.wrapping_sub(back) % P::KeyRing::LEN],
        };
        (0..reach).any(|later| (later + 1..=reach).any(|earlier| key(earlier) == key(later)))
    }

    /// How often the position `key` has occurred, up to and including `position`.
    pub fn count(&self, position: &Position, key: u64) -> usize {
        let reach = self.reach.min(position.halfmove_clock() as usize).min(Self::MAX_REACH);
        let earlier = |back: &usize| self.keys[self.next.wrapping_sub(*back) % P::KeyRing::LEN];
        (1..=reach).filter(|back| earlier(back) == key as u32).count()
            + usize::from(position.key() == key)
    }

    /// Whether `key` occurs for the third time, or for the second within the `ply` plies of the
    /// search: what the search can repeat once, it can repeat again.
    #[inline(always)]
    pub(super) fn is_repetition(&self, key: u64, halfmove_clock: usize, ply: usize) -> bool {
        let reach = self.reach.min(halfmove_clock).min(Self::MAX_REACH);
        let (mut back, mut seen) = (4, false);
        while back <= reach {
            if self.keys[self.next.wrapping_sub(back) % P::KeyRing::LEN] == key as u32 {
                if seen || back < ply {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }
}
