//! The classic evaluation as its tuner sees it: weights, and how often a position uses each.

pub use super::pair::{OPENING_PHASE, Pair};
pub use super::terms::{Role, SLOTS, Term, WEIGHTS};
pub use super::{DANGER_DIVISOR, FULL_SCALE, MAX_DANGER, MAX_SCALE};
use super::{Tally, phase, scaling, survey};
use crate::backend::Magic;
use crate::board::{Color, Position};
use crate::eval::endgames;

struct Tracer<F> {
    side: Color,
    visit: F,
}

impl<F: FnMut(Color, Role, usize, i32)> Tally for Tracer<F> {
    #[inline(always)]
    fn record(&mut self, role: Role, slot: usize, times: i32) {
        if times != 0 {
            (self.visit)(self.side, role, slot, times);
        }
    }

    #[inline(always)]
    fn change_sides(&mut self) {
        self.side = !self.side;
    }
}

/// Calls `visit` with the side, the role, the slot and the multiple of each weight that `position`
/// uses, and returns its phase; `None` if no weight has a say in it. A side's scaling terms are
/// those that apply should it lead.
pub fn trace(position: &Position, visit: impl FnMut(Color, Role, usize, i32)) -> Option<i32> {
    if endgames::bare_king(position).is_some() {
        return None;
    }
    let mut tracer = Tracer { side: Color::White, visit };
    survey(Magic, position, &mut tracer);
    for color in Color::ALL {
        scaling::score(position, color, &mut tracer);
        tracer.change_sides();
    }
    Some(phase(position))
}
