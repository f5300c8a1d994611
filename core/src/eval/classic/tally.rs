//! Where the terms report what they find.

use super::listing::{Listed, Role};
use super::terms::WEIGHTS;
use super::{DANGER_DIVISOR, FULL_SCALE, MAX_DANGER, MAX_SCALE, Pair};
use crate::board::Bitboard;
use crate::eval::sets::count;

/// A listener to the terms. The search adds up weights, an explanation sorts them by topic, and
/// the tuner notes only how often each was used.
pub trait Tally {
    /// The weight at `slot` applies `times` times to the side being scored, at first White.
    fn record(&mut self, role: Role, slot: usize, times: i32);

    /// From here on the other side is being scored.
    fn change_sides(&mut self);

    /// The weight at `index` in the table of `term` applies `times` times. An index past the
    /// table's end reaches the terms that follow it, so a run of terms can be indexed as one.
    #[inline(always)]
    fn add(&mut self, term: impl Listed, index: usize, times: i32) {
        let (role, first) = term.place();
        self.record(role, first + index, times);
    }

    /// The weight applies once, if `condition` holds.
    #[inline(always)]
    fn add_if(&mut self, term: impl Listed, index: usize, condition: bool) {
        self.add(term, index, condition.into());
    }

    /// The weight applies once for each of `squares`.
    #[inline(always)]
    fn add_each(&mut self, term: impl Listed, index: usize, squares: Bitboard) {
        self.add(term, index, count(squares));
    }
}

/// The weight at `slot`, which is always in range; the fallback keeps a panic out of the search.
#[inline(always)]
pub fn weight(slot: usize) -> Pair {
    debug_assert!(slot < WEIGHTS.len());
    WEIGHTS.get(slot).copied().unwrap_or_default()
}

/// One side's weights, added up by role.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    plain: Pair,
    danger: Pair,
    scale: Pair,
}

impl Sums {
    #[inline(always)]
    pub fn add(&mut self, role: Role, weights: Pair) {
        match role {
            Role::Plain => self.plain += weights,
            Role::Danger => self.danger += weights,
            Role::Scale => self.scale += weights,
        }
    }

    /// What the danger to the enemy king is worth: two attackers are more than twice one.
    #[inline_if_hosted(always)]
    pub fn attack(self) -> Pair {
        let worth = |danger: i32| (danger.clamp(0, MAX_DANGER).pow(2) / DANGER_DIVISOR) as i16;
        Pair::new(worth(self.danger.middlegame()), worth(self.danger.endgame()))
    }

    /// The side's whole score.
    #[inline(always)]
    pub fn score(self) -> Pair {
        self.plain + self.attack()
    }

    /// What is left of this side's `lead` after its scaling terms.
    #[inline(always)]
    pub fn scaled(self, lead: i32, phase: i32) -> i32 {
        lead * (FULL_SCALE + self.scale.taper(phase)).clamp(0, MAX_SCALE) / FULL_SCALE
    }
}

/// The tally of the search.
#[derive(Default)]
pub struct Totals {
    /// The side being scored.
    pub ours: Sums,
    pub theirs: Sums,
}

impl Tally for Totals {
    #[inline(always)]
    fn record(&mut self, role: Role, slot: usize, times: i32) {
        self.ours.add(role, weight(slot) * times);
    }

    #[inline(always)]
    fn change_sides(&mut self) {
        core::mem::swap(&mut self.ours, &mut self.theirs);
    }
}
