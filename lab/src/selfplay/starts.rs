//! Choosing where the next game begins, and how it is played.

use anyhow::Result;
use inlay_core::Position;

use super::fixture::Fixture;
use super::openings;
use super::player::Player;
use crate::games::Game;

/// An opening that has already decided the game teaches little. An ending may look more lopsided,
/// since fortresses do.
const LOPSIDED: i32 = 400;
const LOPSIDED_ENDING: i32 = 900;
/// The ply before which a game from the opening isn't called a draw.
const EARLIEST_DRAW: usize = 70;
/// One game in so many is played to its end, so that won endings are among the data too.
const PLAYED_OUT: u32 = 16;
/// After so many plies without a capture or a pawn's move, a game is too still to branch off.
const STILL_PLIES: u32 = 7;

impl Player<'_> {
    pub fn fixture(&mut self) -> Result<Fixture> {
        let is_ending = self.random.below(100) < self.rules.endings;
        let adjudicates = self.random.below(PLAYED_OUT) != 0;
        let (start, earliest_draw) = if is_ending {
            (self.open_start(LOPSIDED_ENDING, |own| Ok(openings::ending(&mut own.random)))?, 0)
        } else {
            let earliest_draw = if adjudicates { EARLIEST_DRAW } else { usize::MAX };
            (self.open_start(LOPSIDED, Self::opening)?, earliest_draw)
        };
        let (nodes, adjudicates_wins) = (self.rules.nodes, adjudicates && !is_ending);
        Ok(Fixture { start, has_strays: false, nodes, adjudicates_wins, earliest_draw })
    }

    /// The games with strays that branch off `game`. Strays soon decide a game, so those from the
    /// opening alone would seldom reach an ending.
    pub fn branches(&mut self, game: &Game) -> Result<Vec<Fixture>> {
        let mut branches = Vec::new();
        game.replay(|position, _, score| {
            if position.halfmove_clock() < STILL_PLIES && i32::from(score).abs() <= LOPSIDED {
                let count = (self.rules.strays + self.random.below(100)) / 100;
                branches.extend((0..count).map(|_| Fixture {
                    start: position.clone(),
                    has_strays: true,
                    nodes: self.rules.stray_nodes,
                    adjudicates_wins: true,
                    earliest_draw: 0,
                }));
            }
        })?;
        Ok(branches)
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
}

#[cfg(test)]
mod tests {
    use inlay_core::unstable::Random;

    use super::*;
    use crate::network_file::{engine, engine_block};
    use crate::selfplay::Rules;

    /// The games that branch off thirty plain ones.
    fn branches(strays: u32) -> Vec<Game> {
        let (mut block, syzygy) = (engine_block(1 << 16), Vec::new());
        let mut player = Player {
            engines: vec![engine(&mut block, None, false).unwrap()],
            rules: &Rules { nodes: 100, chess960: 0, endings: 0, strays, stray_nodes: 20, syzygy },
            tables: None,
            random: Random::new(1),
        };
        let mut games = Vec::new();
        for _ in 0..30 {
            let plain = player.fixture().and_then(|fixture| player.play(&fixture, 0)).unwrap();
            assert!(!plain.has_strays());
            for branch in player.branches(&plain).unwrap() {
                games.push(player.play(&branch, 0).unwrap());
            }
        }
        games
    }

    #[test]
    fn games_with_strays_branch_off_every_stage_if_they_are_asked_for() {
        assert!(branches(0).is_empty());
        let mut stages = [0; 3];
        for game in branches(25).iter().filter(|game| game.has_strays()) {
            game.replay(|_, _, _| {}).unwrap();
            let men = game.start.occupied().count();
            stages[usize::from(men <= 24) + usize::from(men <= 16)] += 1;
        }
        assert!(stages.iter().all(|&starts| starts >= 10), "{stages:?}");
    }
}
