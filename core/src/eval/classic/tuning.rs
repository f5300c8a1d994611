//! The classic evaluation as its tuner sees it: weights, and how often a position uses each.

use core::cell::RefCell;
use core::fmt::Debug;
use core::ops::Range;

pub use super::listing::Role;
pub use super::pair::{OPENING_PHASE, Pair};
pub use super::terms::{SLOTS, Term};
pub use super::{DANGER_DIVISOR, FULL_SCALE, MAX_DANGER, MAX_SCALE};
use super::{Tally, lean, phase, scaling, survey, terms};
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

/// A term's table among all the weights.
pub struct TermTable {
    /// The term, which prints as its name.
    pub term: &'static dyn Debug,
    /// Which sum it goes into.
    pub role: Role,
    /// Its rows and columns.
    pub shape: (usize, usize),
    /// Where it lies.
    pub slots: Range<usize>,
}

/// One of the two handcrafted evaluations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terms {
    /// That of the full profile and of explanations.
    #[default]
    Full,
    /// That of the small profiles.
    Lean,
}

impl Terms {
    /// The built-in weights: at most [`SLOTS`].
    pub fn weights(self) -> &'static [Pair] {
        if self == Self::Lean { &lean::WEIGHTS } else { &terms::WEIGHTS }
    }

    /// Each term's table, in the order of the weights.
    pub fn tables(self) -> impl Iterator<Item = TermTable> {
        macro_rules! table {
            ($term:expr) => {
                $term.map(|term| TermTable {
                    term,
                    role: term.role(),
                    shape: term.shape(),
                    slots: term.slots(),
                })
            };
        }
        (0..).map_while(move |index| match self {
            Self::Full => table!(Term::ALL.get(index)),
            Self::Lean => table!(lean::Term::ALL.get(index)),
        })
    }

    /// Calls `visit` with the side, the role, the slot and the multiple of each weight that
    /// `position` uses, and returns its phase; `None` if no weight has a say in it. A side's scaling
    /// terms are those that apply should it lead.
    pub fn trace(
        self,
        position: &Position,
        visit: impl FnMut(Color, Role, usize, i32),
    ) -> Option<i32> {
        if endgames::bare_king(position).is_some() {
            return None;
        }
        let visit = RefCell::new(visit);
        let visit = |color, role, slot, times| visit.borrow_mut()(color, role, slot, times);
        let mut tracers = Color::ALL.map(|side| Tracer { side, visit });
        if self == Self::Lean {
            let forces = lean::survey(position, &mut tracers);
            for tracer in &mut tracers {
                lean::score_scaling(position, tracer.side, forces, tracer);
            }
            return Some(lean::phase(forces));
        }
        survey(Magic, position, &mut tracers[0]);
        for tracer in &mut tracers {
            scaling::score(position, tracer.side, tracer);
        }
        Some(phase(position))
    }
}
