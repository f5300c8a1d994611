//! Samples, kept as short stretches of games so that each is a cheap step from the one before.

use inlay_core::{Move, Position};

/// Longer stretches are cheaper, and make the samples of a batch more alike.
pub const PLIES: usize = 24;

/// Positions that follow one another, some of which are samples.
#[derive(Clone)]
pub struct Stretch {
    start: Position,
    /// The move to each position but the first, and if it is a sample its target: the result that
    /// the side to move can expect, from 0 to 1.
    steps: heapless::Vec<(Option<Move>, Option<f32>), PLIES>,
}

impl Stretch {
    /// The samples in it.
    pub fn len(&self) -> usize {
        self.steps.iter().filter(|(_, target)| target.is_some()).count()
    }

    /// Each sample, with its target.
    #[inline(always)]
    pub fn samples(&self) -> impl Iterator<Item = (Position, f32)> {
        let mut position = self.start.clone();
        self.steps.iter().filter_map(move |&(mv, target)| {
            if let Some(mv) = mv {
                position.play(mv).expect("it was played before");
            }
            Some((position.clone(), target?))
        })
    }
}

/// The samples in `stretches`.
pub fn count(stretches: &[Stretch]) -> u64 {
    stretches.iter().map(|stretch| stretch.len() as u64).sum()
}

/// Cuts one line of play into stretches.
pub struct Cutter<'a> {
    stretches: &'a mut Vec<Stretch>,
    /// Whether the last stretch is of this line, and may go on.
    is_open: bool,
}

impl<'a> Cutter<'a> {
    pub fn new(stretches: &'a mut Vec<Stretch>) -> Self {
        Self { stretches, is_open: false }
    }

    /// Takes the next `position` of the line, to which `last_move` led.
    pub fn push(&mut self, last_move: Option<Move>, position: &Position, target: Option<f32>) {
        let open = self.stretches.last_mut().filter(|_| self.is_open);
        self.is_open = open.is_some_and(|open| open.steps.push((last_move, target)).is_ok());
        if !self.is_open && target.is_some() {
            self.stretches
                .push(Stretch { start: position.clone(), steps: [(None, target)].into() });
            self.is_open = true;
        }
    }
}
