//! One thread's games, played in process.

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_core::{Color, Control, Engine, Full, Limits, Move, Position, Tablebases, Verdict};

use super::takebacks::Takebacks;
use super::{Rules, openings, strays};
use crate::games::{Game, STRAY, is_quiet};

/// An opening that has already decided the game teaches little. An ending may look more lopsided,
/// since fortresses do.
const LOPSIDED: i32 = 400;
const LOPSIDED_ENDING: i32 = 900;
/// Beyond this score a label weighs little, so a move gets only this part of the nodes.
const DECIDED: (i32, u64) = (600, 4);
/// After a stray, this part of the nodes looks for a capture, whose score no label would use.
const GLANCE: u64 = 10;
/// A game is won after this score has stood for so many plies, and drawn likewise.
const WON: (i32, usize) = (1200, 6);
const DRAWN: (i32, usize) = (8, 12);
/// A game with strays is given up sooner: they end once it is decided, and so does what it teaches.
const WON_WITH_STRAYS: (i32, usize) = (700, 2);
const EARLIEST_DRAW: usize = 70;
/// One game in so many is played to its end, so that won endings are among the data too.
const PLAYED_OUT: u32 = 16;
/// A game that others branch off gets this part of the nodes, and has so many plies between them.
const TRUNK: u64 = 12;
const BRANCH_EVERY: u32 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Plain,
    WithStrays,
    WithTakebacks,
}

/// Where a game begins, how it is played, and how it may end early.
pub struct Fixture {
    start: Position,
    manner: Manner,
    nodes: u64,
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
    /// The starts of the next games with strays.
    pub branches: Vec<Position>,
}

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
            (self.open_start(LOPSIDED, Self::branch)?, 0)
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
        let stood = |plies, holds: &dyn Fn(i32) -> bool| {
            scores(moves).take_while(|&score| holds(score)).take(plies).count() == plies
        };
        let (lead, plies) = if self.manner == Manner::WithStrays { WON_WITH_STRAYS } else { WON };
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
fn scores(moves: &[(Move, i16)]) -> impl Iterator<Item = i32> {
    moves.iter().rev().filter(|&&(_, score)| score != STRAY).map(|&(_, score)| score.into())
}

fn half_points(winner: Option<Color>) -> u8 {
    winner.map_or(1, |winner| if winner == Color::White { 2 } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::expected_result;
    use crate::network_file::{engine, engine_block};

    /// The strays in some games, and the large jumps between searched scores.
    fn strays_and_jumps(strays: u32, takebacks: u32) -> [usize; 2] {
        let mut block = engine_block(1 << 16);
        let syzygy = Vec::new();
        let mut player = Player {
            engines: vec![engine(&mut block, None, false).unwrap()],
            rules: &Rules { nodes: 40, chess960: 0, endings: 0, strays, takebacks, syzygy },
            tables: None,
            random: Random::new(1),
            branches: Vec::new(),
        };
        let mut counts = [0, 0];
        for _ in 0..20 {
            let game = player.fixture().and_then(|fixture| player.play(&fixture, 0)).unwrap();
            game.replay(|_, _, _| {}).unwrap();
            let results: Vec<_> = scores(&game.moves).map(expected_result).collect();
            counts[0] += game.moves.len() - results.len();
            counts[1] += results.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 0.2).count();
        }
        counts
    }

    #[test]
    fn takebacks_steady_the_scores_and_strays_are_marked() {
        let [plain, steady] = [0, 100].map(|takebacks| strays_and_jumps(0, takebacks));
        assert!(plain[0] == 0 && 2 * steady[1] < plain[1], "{plain:?} {steady:?}");
        assert!(strays_and_jumps(100, 100)[0] > 20);
    }
}
