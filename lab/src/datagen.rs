//! Self-play: the games from which every weight of the engine is learned.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_core::{Color, Control, Engine, Full, Limits, Move, Position, Undo};

use crate::games::{Game, Writer};
use crate::network_file::{NetworkFile, engine, engine_block};
use crate::progress;

/// Plays the engine against itself, and appends the games to a file. Run it again to go on.
#[derive(clap::Args)]
pub struct Args {
    /// The file of games
    output: PathBuf,
    /// Stop once the file holds this many positions
    #[arg(long, default_value_t = 10_000_000)]
    positions: u64,
    /// The nodes after which a move's search begins no new iteration
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1 << 24))]
    nodes: u64,
    /// The percentage of games that begin from a Chess960 position
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(..=100))]
    chess960: u32,
    /// A network file to play with, instead of the built-in one
    #[arg(long, conflicts_with = "classic")]
    network: Option<PathBuf>,
    /// Play with the classic evaluation
    #[arg(long)]
    classic: bool,
    /// The games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// Chooses the openings; give each file its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The random plies of an opening: this many, or one more, so that either side may move first.
const RANDOM_PLIES: u32 = 8;
/// An opening that has already decided the game teaches little.
const LOPSIDED: i32 = 500;
/// A game is won after this score has stood for so many plies, and drawn likewise.
const WON: (i32, usize) = (1200, 6);
const DRAWN: (i32, usize) = (8, 12);
const EARLIEST_DRAW: usize = 70;
/// One game in so many is played to its end, so that won endings are among the data too.
const PLAYED_OUT: u32 = 8;
/// A table that stays in the processor's cache is worth more than the entries that it loses.
const TABLE_BYTES_PER_NODE: usize = 128;

pub fn run(args: &Args) -> Result<()> {
    let network = args.network.as_deref().map(NetworkFile::read).transpose()?;
    let writer = Writer::append_to(&args.output)?;
    let (first_game, before) = (writer.games, writer.positions);
    let bar = progress::bar(before, args.positions, "positions");
    let writer = Mutex::new(writer);

    let work = |thread: u16| -> Result<()> {
        let mut block = engine_block(args.nodes as usize * TABLE_BYTES_PER_NODE);
        let engine = engine(&mut block, network.as_ref(), args.classic)?;
        // The games already in the file are part of the seed, so that going on repeats none.
        let seed = [first_game, thread.into()]
            .iter()
            .fold(args.seed, |seed, part| Random::new(seed).bits() ^ part);
        let mut player = Player { engine, random: Random::new(Random::new(seed).bits()), args };

        while bar.position() < args.positions && !progress::interrupted() {
            if let Some(game) = player.play()? {
                writer.lock().expect("no writer panics").write(&game)?;
                bar.inc(game.moves.len() as u64);
            }
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..args.threads).map(|thread| scope.spawn(move || work(thread))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("no player panics"))
    })?;

    bar.finish_and_clear();
    let Writer { games, positions, .. } = writer.into_inner()?;
    let rate = (positions - before) as f64 / bar.elapsed().as_secs_f64();
    println!(
        "{}: {games} games, {positions} positions ({rate:.0} a second)",
        args.output.display()
    );
    Ok(())
}

/// The engine is never cleared: at so few nodes, histories from earlier games are worth having.
struct Player<'a> {
    engine: Engine<'a, Full>,
    random: Random,
    args: &'a Args,
}

impl Player<'_> {
    /// One game; `None` if its opening was no use.
    fn play(&mut self) -> Result<Option<Game>> {
        let start = self.opening()?;
        let adjudicates = self.random.below(PLAYED_OUT) != 0;
        self.engine.set_position(start.clone());
        let (mut position, mut history, mut moves) =
            (start.clone(), Vec::<Undo>::new(), Vec::new());

        let half_points = loop {
            if let Some(outcome) = position.outcome(&history) {
                break outcome
                    .winner()
                    .map_or(1, |winner| if winner == Color::White { 2 } else { 0 });
            }
            if let Some(half_points) = adjudicate(&moves).filter(|_| adjudicates) {
                break half_points;
            }
            let (mv, score) = self.think()?;
            if moves.is_empty() && score.abs() > LOPSIDED {
                return Ok(None);
            }
            moves.push((
                mv,
                if position.side_to_move() == Color::White { score } else { -score } as i16,
            ));
            history.push(position.play(mv)?);
            self.engine.play(mv)?;
        };
        Ok((!moves.is_empty()).then_some(Game { start, moves, half_points }))
    }

    fn opening(&mut self) -> Result<Position> {
        let shuffled = self.random.below(100) < self.args.chess960;
        let mut position =
            Position::chess960(self.random.below(960)).filter(|_| shuffled).unwrap_or_default();
        for _ in 0..RANDOM_PLIES + self.random.below(2) {
            let moves = position.legal_moves();
            if let Some(&mv) = moves.get(self.random.below(moves.len() as u32) as usize) {
                position.play(mv)?;
            }
        }
        Ok(position)
    }

    fn think(&mut self) -> Result<(Move, i32)> {
        let mut limits = Limits::nodes(10 * self.args.nodes);
        limits.soft_nodes = Some(self.args.nodes);
        let report = self.engine.search(&limits, &Control::new(), &mut ())?;
        Ok((report.best_move().expect("the game isn't over"), report.best_line().score().0))
    }
}

/// White's half points, if the last scores leave no doubt.
fn adjudicate(moves: &[(Move, i16)]) -> Option<u8> {
    let stood = |plies, holds: fn(i32) -> bool| {
        moves.iter().rev().take_while(|(_, score)| holds((*score).into())).nth(plies - 1).is_some()
    };
    if stood(WON.1, |score| score >= WON.0) {
        Some(2)
    } else if stood(WON.1, |score| score <= -WON.0) {
        Some(0)
    } else {
        (moves.len() >= EARLIEST_DRAW && stood(DRAWN.1, |score| score.abs() <= DRAWN.0))
            .then_some(1)
    }
}
