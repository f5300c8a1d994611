//! Where a game stands, through its variations.

use super::{MAX_DEPTH, syntax};
use crate::{Error, Move, Position};

/// A move, or a pass, with the position in which it was made.
#[derive(Clone)]
struct Step {
    before: Position,
    mv: Option<Move>,
}

#[derive(Clone, Default)]
pub struct Tree {
    position: Position,
    /// `None` at the start of a game or a variation.
    last: Option<Step>,
    /// The move that each open variation replaces.
    replaced: heapless::Vec<Step, MAX_DEPTH>,
}

impl Tree {
    pub fn restart(&mut self, position: Position) {
        (self.position, self.last) = (position, None);
        self.replaced.clear();
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the last move.
    pub fn before(&self) -> &Position {
        self.last.as_ref().map_or(&self.position, |step| &step.before)
    }

    pub fn depth(&self) -> usize {
        self.replaced.len()
    }

    /// Plays a move, or passes for `None`.
    pub fn play(&mut self, mv: Option<Move>) -> Result<(), Error> {
        let before = self.position.clone();
        self.position.play_or_pass(mv)?;
        self.last = Some(Step { before, mv });
        Ok(())
    }

    pub fn open(&mut self) -> Result<(), Error> {
        let last =
            self.last.as_ref().ok_or(syntax("a variation must follow the move it replaces"))?;
        self.replaced.push(last.clone()).or(Err(syntax("variations nest more than 128 deep")))?;
        (self.position, self.last) = (last.before.clone(), None);
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), Error> {
        let step = self.replaced.pop().ok_or(syntax("a ) closes no variation"))?;
        self.position = step.before;
        self.play(step.mv)
    }
}
