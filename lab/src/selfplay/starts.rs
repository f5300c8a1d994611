//! Choosing where the next game begins, and how it is played.

use anyhow::Result;
use inlay_core::Position;

use super::fixture::{Fixture, Manner};
use super::openings;
use super::player::Player;

/// An opening that has already decided the game teaches little. An ending may look more lopsided,
/// since fortresses do.
const LOPSIDED: i32 = 400;
const LOPSIDED_ENDING: i32 = 900;
/// The ply before which a game from the opening isn't called a draw.
const EARLIEST_DRAW: usize = 70;
/// One game in so many is played to its end, so that won endings are among the data too.
const PLAYED_OUT: u32 = 16;
/// A game that others branch off gets this part of the nodes, and has so many plies between them.
const TRUNK: u64 = 12;
const BRANCH_EVERY: u32 = 7;

impl Player<'_> {
    pub fn fixture(&mut self) -> Result<Fixture> {
        let manner = if self.random.below(100) < self.rules.strays {
            Manner::WithStrays
        } else if self.random.below(100) < self.rules.takebacks {
            Manner::WithTakebacks
        } else {
            Manner::Plain
        };
        let is_ending = self.random.below(100) < self.rules.endings;
        let adjudicates = self.random.below(PLAYED_OUT) != 0;
        let nodes = self.rules.nodes.div_ceil(if manner == Manner::WithStrays { 2 } else { 1 });
        let (start, earliest_draw) = if is_ending {
            (self.open_start(LOPSIDED_ENDING, |own| Ok(openings::ending(&mut own.random)))?, 0)
        } else if manner == Manner::WithStrays {
            (self.branch()?, 0)
        } else {
            let earliest_draw = if adjudicates { EARLIEST_DRAW } else { usize::MAX };
            (self.open_start(LOPSIDED, Self::opening)?, earliest_draw)
        };
        let adjudicates_wins = adjudicates && !is_ending;
        Ok(Fixture { start, manner, nodes, adjudicates_wins, earliest_draw })
    }

    /// The first start from `source` that leaves a game to be played.
    fn open_start(
        &mut self,
        lopsided: i32,
        source: fn(&mut Self) -> Result<Position>,
    ) -> Result<Position> {
        loop {
            let start = source(self)?;
            self.engines[0].set_position(start.clone());
            let is_open = start.outcome(&[]).is_none() && self.solved(&start).is_none();
            if is_open && self.think(0, self.rules.nodes.div_ceil(2))?.1.abs() <= lopsided {
                return Ok(start);
            }
        }
    }

    fn opening(&mut self) -> Result<Position> {
        let is_chess960 = self.random.below(100) < self.rules.chess960;
        openings::opening(&mut self.engines[0], is_chess960, &mut self.random)
    }

    /// Strays soon decide a game, so those from the opening alone would seldom reach an ending.
    /// They branch off a quick game instead, which isn't kept.
    fn branch(&mut self) -> Result<Position> {
        loop {
            if let Some(branch) = self.branches.pop() {
                return Ok(branch);
            }
            let trunk = Fixture {
                start: self.open_start(LOPSIDED, Self::opening)?,
                manner: Manner::WithTakebacks,
                nodes: self.rules.nodes.div_ceil(TRUNK),
                adjudicates_wins: true,
                earliest_draw: 0,
            };
            let mut plies = 0..;
            self.play(&trunk, 0)?.replay(|position, _, score| {
                let is_due = plies.next().is_some_and(|ply| ply % BRANCH_EVERY == 0);
                let is_lively = position.halfmove_clock() < BRANCH_EVERY
                    && position.occupied().count() >= openings::ENDING_MEN.end;
                if is_due && is_lively && i32::from(score).abs() <= LOPSIDED {
                    self.branches.push(position.clone());
                }
            })?;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::selfplay::player::tests::with_player;

    #[test]
    fn only_games_with_strays_begin_at_every_stage() {
        let stages = |strays| {
            with_player(strays, 0, |player| {
                let mut stages = [0; 3];
                for _ in 0..200 {
                    let men = player.fixture().unwrap().start.occupied().count();
                    stages[usize::from(men <= 24) + usize::from(men <= 16)] += 1;
                }
                stages
            })
        };
        assert_eq!(stages(0)[2], 0);
        assert!(stages(100).iter().all(|&starts| starts >= 10), "{:?}", stages(100));
    }
}
