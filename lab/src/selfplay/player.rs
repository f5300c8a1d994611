//! One thread's games, played in process.

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_core::{Color, Control, Engine, Full, Limits, Move, Position, Tablebases, Verdict};

use super::{Rules, openings};
use crate::games::Game;

/// An opening that has already decided the game teaches little. An ending may look more lopsided,
/// since fortresses do.
const LOPSIDED: i32 = 400;
const LOPSIDED_ENDING: i32 = 900;
/// Beyond this score a label weighs little, so a move gets only this part of the nodes.
const DECIDED: (i16, u64) = (600, 4);
/// A game is won after this score has stood for so many plies, and drawn likewise.
const WON: (i32, usize) = (1200, 6);
const DRAWN: (i32, usize) = (8, 12);
const EARLIEST_DRAW: usize = 70;
/// One game in so many is played to its end, so that won endings are among the data too.
const PLAYED_OUT: u32 = 8;

/// Where a game begins, and how it may end early.
pub struct Fixture {
    start: Position,
    adjudicates_wins: bool,
    earliest_draw: usize,
}

/// The engines are never cleared: at so few nodes, histories from earlier games are worth having.
pub struct Player<'a> {
    /// One that plays both sides, or two.
    pub engines: Vec<Engine<'a, Full>>,
    pub rules: &'a Rules,
    pub tables: Option<&'a dyn Tablebases>,
    pub random: Random,
}

impl Player<'_> {
    /// A start that leaves a game to be played.
    pub fn fixture(&mut self) -> Result<Fixture> {
        let is_ending = self.random.below(100) < self.rules.endings;
        let is_chess960 = self.random.below(100) < self.rules.chess960;
        let adjudicates = self.random.below(PLAYED_OUT) != 0;
        loop {
            let (start, lopsided) = if is_ending {
                (openings::ending(&mut self.random), LOPSIDED_ENDING)
            } else {
                (openings::opening(&mut self.engines[0], is_chess960, &mut self.random)?, LOPSIDED)
            };
            self.engines[0].set_position(start.clone());
            let is_open = start.outcome(&[]).is_none() && self.solved(&start).is_none();
            if is_open && self.think(0, self.rules.nodes)?.1.abs() <= lopsided {
                let earliest_draw = match (is_ending, adjudicates) {
                    (true, _) => 0,
                    (false, true) => EARLIEST_DRAW,
                    (false, false) => usize::MAX,
                };
                return Ok(Fixture {
                    start,
                    adjudicates_wins: adjudicates && !is_ending,
                    earliest_draw,
                });
            }
        }
    }

    /// One game, in which the engine `white` has that side.
    pub fn play(&mut self, fixture: &Fixture, white: usize) -> Result<Game> {
        let (mut position, mut history) = (fixture.start.clone(), Vec::new());
        let mut moves = Vec::<(Move, i16)>::new();
        self.engines.iter_mut().for_each(|engine| engine.set_position(position.clone()));
        let half_points = loop {
            let by_the_rules =
                position.outcome(&history).map(|outcome| half_points(outcome.winner()));
            let result = by_the_rules.or_else(|| self.solved(&position));
            if let Some(result) = result.or_else(|| fixture.adjudicate(&moves)) {
                break result;
            }
            let side = position.side_to_move();
            let is_decided = moves.last().is_some_and(|(_, score)| score.abs() > DECIDED.0);
            let nodes = self.rules.nodes.div_ceil(if is_decided { DECIDED.1 } else { 1 });
            let (mv, score) = self.think((white + side.index()) % self.engines.len(), nodes)?;
            moves.push((mv, if side == Color::White { score } else { -score } as i16));
            history.push(position.play(mv)?);
            self.engines.iter_mut().try_for_each(|engine| engine.play(mv))?;
        };
        Ok(Game { start: fixture.start.clone(), moves, half_points })
    }

    fn think(&mut self, engine: usize, nodes: u64) -> Result<(Move, i32)> {
        let mut limits = Limits::nodes(10 * nodes);
        limits.soft_nodes = Some(nodes);
        let report = self.engines[engine].search(&limits, &Control::new(), &mut ())?;
        Ok((report.best_move().expect("the game isn't over"), report.best_line().score().0))
    }

    /// White's half points, if the tablebases know them.
    fn solved(&self, position: &Position) -> Option<u8> {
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

impl Fixture {
    /// White's half points, if the last scores leave no doubt.
    fn adjudicate(&self, moves: &[(Move, i16)]) -> Option<u8> {
        let stood = |plies, holds: fn(i32) -> bool| {
            let streak = moves.iter().rev().take_while(|(_, score)| holds((*score).into()));
            streak.take(plies).count() == plies
        };
        if self.adjudicates_wins && stood(WON.1, |score| score >= WON.0) {
            Some(2)
        } else if self.adjudicates_wins && stood(WON.1, |score| score <= -WON.0) {
            Some(0)
        } else {
            let is_late = moves.len() >= self.earliest_draw;
            (is_late && stood(DRAWN.1, |score| score.abs() <= DRAWN.0)).then_some(1)
        }
    }
}

fn half_points(winner: Option<Color>) -> u8 {
    winner.map_or(1, |winner| if winner == Color::White { 2 } else { 0 })
}
