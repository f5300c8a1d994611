//! One thread's games, played in process.

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_core::{Color, Control, Engine, Full, Limits, Move, Position, Tablebases, Verdict};

use super::fixture::{Fixture, scores};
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
}

impl Player<'_> {
    /// One game, in which the engine `white` has that side.
    pub fn play(&mut self, fixture: &Fixture, white: usize) -> Result<Game> {
        let (mut position, mut history, mut moves) =
            (fixture.start.clone(), Vec::new(), Vec::new());
        self.engines.iter_mut().for_each(|engine| engine.set_position(position.clone()));
        let half_points = loop {
            let by_the_rules =
                position.outcome(&history).map(|outcome| half_points(outcome.winner()));
            let result = by_the_rules.or_else(|| self.solved(&position));
            if let Some(result) = result.or_else(|| fixture.adjudicate(&moves)) {
                break result;
            }
            let engine = (white + position.side_to_move().index()) % self.engines.len();
            let (mv, score) = self.choose(engine, fixture, &moves)?;
            moves.push((mv, score));
            history.push(position.play(mv)?);
            self.engines.iter_mut().try_for_each(|engine| engine.play(mv))?;
        };
        Ok(Game { start: fixture.start.clone(), moves, half_points })
    }

    /// The `engine`'s move after the game's `moves`, and White's score.
    fn choose(
        &mut self,
        engine: usize,
        fixture: &Fixture,
        moves: &[(Move, i16)],
    ) -> Result<(Move, i16)> {
        let is_white = self.engines[engine].position().side_to_move() == Color::White;
        let turned = |score: i32| if is_white { score } else { -score };
        let last = scores(moves).next();
        let is_decided = last.is_some_and(|score| score.abs() > DECIDED.0);
        if let Some(last) = last.filter(|_| fixture.has_strays && !is_decided)
            && let Some(mv) =
                strays::choose(&mut self.engines[engine], turned(last), &mut self.random)
        {
            return Ok((mv, STRAY));
        }
        let nodes = fixture.nodes.div_ceil(if is_decided { DECIDED.1 } else { 1 });
        if let [.., (_, STRAY)] = moves {
            let (mv, score) = self.think(engine, nodes.div_ceil(GLANCE))?;
            if !is_quiet(self.engines[engine].position(), mv, score as i16) {
                return Ok((mv, turned(score) as i16));
            }
        }
        let (mv, score) = self.think(engine, nodes)?;
        Ok((mv, turned(score) as i16))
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
