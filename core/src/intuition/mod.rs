//! Intuition: how likely each quiet move is to be the best, before any has been searched.
//!
//! A hunch has two parts, both learned from self-play by `inlay-lab intuition`. Habits are the
//! same in every position: knights like the centre, and an attacked piece likes to leave. The
//! second part sums the men's rows of weights into an impression of the position, and asks how
//! well the move's own rows agree with it.

mod cues;
#[cfg(test)]
mod tests;

pub use cues::{Cues, HABITS, ROWS, Scene};

use core::marker::PhantomData;

use bytemuck::must_cast;

use crate::board::{PieceKind, Position, Sliders, Square};
use crate::eval::nnue::Simd;
use crate::profile::{Class, Profile};

/// A hunch's 1.0: the move is e times as likely as an ordinary one. It is a habit's 1.0 too.
pub const HUNCH_ONE: i32 = 16;
/// A row's 1.0, and the most that an impression can be.
pub const ROW_ONE: i32 = 32;
/// The weights in a row.
pub const LANES: usize = 16;

/// The habits and then the rows, as `i8`. Each is copied out, so that a profile links only what
/// it reads.
const FILE: &[u8; HABITS + ROWS * LANES] = include_bytes!("../../nets/intuition.bin");
static WEIGHTS_OF_HABITS: [i8; HABITS] = must_cast::<[u8; HABITS], _>(*FILE.first_chunk().unwrap());
static WEIGHTS_OF_ROWS: [[i8; LANES]; ROWS] =
    must_cast::<[u8; ROWS * LANES], _>(*FILE.last_chunk().unwrap());

/// The hunches about one position's moves.
pub struct Intuition<'a, P, C> {
    cpu: C,
    scene: Scene<'a, C>,
    impression: [i16; LANES],
    profile: PhantomData<P>,
}

impl<'a, P: Profile, C: Simd> Intuition<'a, P, C> {
    /// The tiny profile has no flash for the rows.
    const BY_HABIT_ALONE: bool = matches!(P::CLASS, Class::Tiny);

    #[inline(always)]
    pub fn new(cpu: C, position: &'a Position) -> Self {
        let scene = Scene::new(cpu, position);
        let impression = if Self::BY_HABIT_ALONE { [0; LANES] } else { impression(&scene) };
        Self { cpu, scene, impression, profile: PhantomData }
    }

    /// For each square that our `kind` of man on `from` can go to quietly, the logarithm of how
    /// much likelier than an ordinary move that is.
    #[inline(always)]
    pub fn hunches(&self, kind: PieceKind, from: Square) -> impl Fn(Square) -> i32 {
        let traveller = self.scene.traveller(kind, from);
        let leaving = self.weigh(&traveller.departure());
        #[inline(always)]
        move |to| leaving + self.weigh(&traveller.arrival(to))
    }

    #[inline(always)]
    fn weigh<const N: usize>(&self, cues: &Cues<N>) -> i32 {
        let by_habit = cues.habits.iter().map(|&habit| i32::from(WEIGHTS_OF_HABITS[habit])).sum();
        if Self::BY_HABIT_ALONE {
            return by_habit;
        }
        let agreement = self.cpu.dot(&self.impression, &WEIGHTS_OF_ROWS[cues.row]);
        by_habit + (agreement >> (ROW_ONE * ROW_ONE / HUNCH_ONE).ilog2())
    }
}

#[inline(always)]
fn impression(scene: &Scene<impl Sliders>) -> [i16; LANES] {
    let mut sums = [0; LANES];
    scene.for_each_row(
        #[inline(always)]
        |row| {
            for (sum, &weight) in sums.iter_mut().zip(&WEIGHTS_OF_ROWS[row]) {
                *sum += i16::from(weight);
            }
        },
    );
    for sum in &mut sums {
        *sum = (*sum).clamp(-ROW_ONE as i16, ROW_ONE as i16);
    }
    sums
}

/// How the trainer sees `position`.
#[cfg(feature = "unstable")]
pub fn scene(position: &Position) -> Scene<'_, impl Sliders> {
    Scene::new(crate::backend::Magic, position)
}
