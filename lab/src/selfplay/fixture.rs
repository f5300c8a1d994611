//! The terms of one game.

use inlay_core::{Move, Position};

use crate::games::STRAY;

/// A game is won after this score has stood for so many plies, and drawn likewise.
const WON: (i32, usize) = (1200, 6);
const DRAWN: (i32, usize) = (8, 12);
/// A game with strays is given up sooner: they end once it is decided, and so does what it teaches.
const WON_WITH_STRAYS: (i32, usize) = (700, 2);

/// Where a game begins, how it is played, and how it may end early.
pub struct Fixture {
    pub start: Position,
    pub has_strays: bool,
    pub nodes: u64,
    pub adjudicates_wins: bool,
    pub earliest_draw: usize,
}

impl Fixture {
    /// White's half points, if the last scores leave no doubt.
    pub fn adjudicate(&self, moves: &[(Move, i16)]) -> Option<u8> {
        let stood = |plies, holds: &dyn Fn(i32) -> bool| {
            scores(moves).take_while(|&score| holds(score)).take(plies).count() == plies
        };
        let (lead, plies) = if self.has_strays { WON_WITH_STRAYS } else { WON };
        if self.adjudicates_wins && stood(plies, &|score| score >= lead) {
            Some(2)
        } else if self.adjudicates_wins && stood(plies, &|score| score <= -lead) {
            Some(0)
        } else {
            let is_late = moves.len() >= self.earliest_draw;
            (is_late && stood(DRAWN.1, &|score| score.abs() <= DRAWN.0)).then_some(1)
        }
    }
}

/// The searches' scores for White, from the last one back.
pub fn scores(moves: &[(Move, i16)]) -> impl Iterator<Item = i32> {
    moves.iter().rev().filter(|&&(_, score)| score != STRAY).map(|&(_, score)| score.into())
}
