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
    /// Whether a search chose the moves.
    is_searched: bool,
}

impl Stretch {
    /// The samples in it.
    pub fn len(&self) -> usize {
        self.steps.iter().filter(|(_, target)| target.is_some()).count()
    }

    /// The men on the board when it begins.
    pub fn men(&self) -> u32 {
        self.start.occupied().count()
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

    /// Each sample in which a search chose a move that led to another sample, with that move.
    #[inline(always)]
    pub fn choices(&self) -> impl Iterator<Item = (Position, Move)> {
        let mut position = self.start.clone();
        self.steps.windows(2).filter(|_| self.is_searched).filter_map(move |steps| {
            let (before, mv) = (position.clone(), steps[1].0?);
            position.play(mv).expect("it was played before");
            steps.iter().all(|(_, target)| target.is_some()).then_some((before, mv))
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
    is_searched: bool,
}

impl<'a> Cutter<'a> {
    /// For a line of random moves.
    pub fn new(stretches: &'a mut Vec<Stretch>) -> Self {
        Self { stretches, is_open: false, is_searched: false }
    }

    /// For a line whose moves a search chose.
    pub fn of_game(stretches: &'a mut Vec<Stretch>) -> Self {
        Self { is_searched: true, ..Self::new(stretches) }
    }

    /// Takes the next `position` of the line, to which `last_move` led.
    pub fn push(&mut self, last_move: Option<Move>, position: &Position, target: Option<f32>) {
        let open = self.stretches.last_mut().filter(|_| self.is_open);
        self.is_open = open.is_some_and(|open| open.steps.push((last_move, target)).is_ok());
        if !self.is_open && target.is_some() {
            let (start, steps) = (position.clone(), [(None, target)].into());
            self.stretches.push(Stretch { start, steps, is_searched: self.is_searched });
            self.is_open = true;
        }
    }
}
