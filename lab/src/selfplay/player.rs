//! One thread's games, played in process.

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_core::{Color, Control, Engine, Full, Limits, Move, Position, Tablebases, Verdict};

use super::fixture::{Fixture, Manner, scores};
use super::takebacks::Takebacks;
use super::{Rules, strays};
use crate::games::{Game, STRAY, is_quiet};

/// Beyond this score a label weighs little, so a move gets only this part of the nodes.
const DECIDED: (i32, u64) = (600, 4);
/// After a stray, this part of the nodes looks for a capture, whose score no label would use.
const GLANCE: u64 = 10;

/// The engines are never cleared: at so few nodes, histories from earlier games are worth having.
pub struct Player<'a> {
    /// One that plays both sides, or two.
    pub engines: Vec<Engine<'a, Full>>,
    pub rules: &'a Rules,
    pub tables: Option<&'a dyn Tablebases>,
    pub random: Random,
    /// The starts of the next games with strays.
    pub branches: Vec<Position>,
}

impl Player<'_> {
    /// One game, in which the engine `white` has that side.
    pub fn play(&mut self, fixture: &Fixture, white: usize) -> Result<Game> {
        let (mut moves, mut takebacks) = (Vec::<(Move, i16)>::new(), Takebacks::default());
        let (mut position, mut history) = (fixture.start.clone(), Vec::new());
        self.set_up(&fixture.start, &moves)?;
        let half_points = loop {
            let by_the_rules =
                position.outcome(&history).map(|outcome| half_points(outcome.winner()));
            let result = by_the_rules.or_else(|| self.solved(&position));
            if let Some(result) = result.or_else(|| fixture.adjudicate(&moves)) {
                break result;
            }
            let side = position.side_to_move();
            let engine = (white + side.index()) % self.engines.len();
            let nodes = fixture.nodes * takebacks.effort(moves.len());
            let (mv, score) = self.choose(engine, fixture.manner, &moves, nodes)?;
            moves.push((mv, score));
            if fixture.manner == Manner::WithTakebacks
                && let Some(ply) = takebacks.regret(&moves, side)
            {
                moves.truncate(ply);
                history.drain(ply..).rev().try_for_each(|undo| position.undo(&undo))?;
                self.set_up(&fixture.start, &moves)?;
            } else {
                history.push(position.play(mv)?);
                self.engines.iter_mut().try_for_each(|engine| engine.play(mv))?;
            }
        };
        Ok(Game { start: fixture.start.clone(), moves, half_points })
    }

    /// The `engine`'s move after the game's `moves`, and White's score.
    fn choose(
        &mut self,
        engine: usize,
        manner: Manner,
        moves: &[(Move, i16)],
        nodes: u64,
    ) -> Result<(Move, i16)> {
        let is_white = self.engines[engine].position().side_to_move() == Color::White;
        let turned = |score: i32| if is_white { score } else { -score };
        let last = scores(moves).next();
        let is_decided = last.is_some_and(|score| score.abs() > DECIDED.0);
        if let Some(last) = last.filter(|_| manner == Manner::WithStrays && !is_decided)
            && let Some(mv) =
                strays::choose(&mut self.engines[engine], turned(last), &mut self.random)
        {
            return Ok((mv, STRAY));
        }
        let nodes = nodes.div_ceil(if is_decided { DECIDED.1 } else { 1 });
        if let [.., (_, STRAY)] = moves {
            let (mv, score) = self.think(engine, nodes.div_ceil(GLANCE))?;
            if !is_quiet(self.engines[engine].position(), mv, score as i16) {
                return Ok((mv, turned(score) as i16));
            }
        }
        let (mv, score) = self.think(engine, nodes)?;
        Ok((mv, turned(score) as i16))
    }

    /// Takes the engines to the position after `moves`.
    fn set_up(&mut self, start: &Position, moves: &[(Move, i16)]) -> Result<()> {
        for engine in &mut self.engines {
            engine.set_position(start.clone());
            moves.iter().try_for_each(|&(mv, _)| engine.play(mv))?;
        }
        Ok(())
    }

    pub fn think(&mut self, engine: usize, nodes: u64) -> Result<(Move, i32)> {
        let mut limits = Limits::nodes(10 * nodes);
        limits.soft_nodes = Some(nodes);
        let report = self.engines[engine].search(&limits, &Control::new(), &mut ())?;
        Ok((report.best_move().expect("the game isn't over"), report.best_line().score().0))
    }

    /// White's half points, if the tablebases know them.
    pub fn solved(&self, position: &Position) -> Option<u8> {
        let tables = self.tables.filter(|tables| {
            position.occupied().count() <= tables.most_pieces()
                && position.halfmove_clock() == 0
                && position.castling_rooks().is_empty()
        })?;
        Some(half_points(match tables.verdict(position)? {
            Verdict::Win => Some(position.side_to_move()),
            Verdict::Loss => Some(!position.side_to_move()),
            _ => None,
        }))
    }
}

fn half_points(winner: Option<Color>) -> u8 {
    winner.map_or(1, |winner| if winner == Color::White { 2 } else { 0 })
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::games::expected_result;
    use crate::network_file::{engine, engine_block};

    pub fn with_player<R>(strays: u32, takebacks: u32, test: impl FnOnce(&mut Player) -> R) -> R {
        let mut block = engine_block(1 << 16);
        let syzygy = Vec::new();
        test(&mut Player {
            engines: vec![engine(&mut block, None, false).unwrap()],
            rules: &Rules { nodes: 40, chess960: 0, endings: 0, strays, takebacks, syzygy },
            tables: None,
            random: Random::new(1),
            branches: Vec::new(),
        })
    }

    /// The strays in some games, and the large jumps between searched scores.
    fn strays_and_jumps(strays: u32, takebacks: u32) -> [usize; 2] {
        with_player(strays, takebacks, |player| {
            let mut counts = [0, 0];
            for _ in 0..20 {
                let game = player.fixture().and_then(|fixture| player.play(&fixture, 0)).unwrap();
                game.replay(|_, _, _| {}).unwrap();
                let results: Vec<_> = scores(&game.moves).map(expected_result).collect();
                let jumps = results.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 0.2);
                counts[0] += game.moves.len() - results.len();
                counts[1] += jumps.count();
            }
            counts
        })
    }

    #[test]
    fn takebacks_steady_the_scores_and_strays_are_marked() {
        let [plain, steady] = [0, 100].map(|takebacks| strays_and_jumps(0, takebacks));
        assert!(plain[0] == 0 && 2 * steady[1] < plain[1], "{plain:?} {steady:?}");
        assert!(strays_and_jumps(100, 100)[0] > 20);
    }
}
