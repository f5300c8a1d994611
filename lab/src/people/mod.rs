//! Fitting the model of people's moves to their games.

mod fit;
mod habits;
mod network;
mod turns;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use inlay_core::unstable::Random;
use inlay_core::unstable::human::{BASIC_ROWS, COMMONEST_OPENINGS, FILE_BYTES, ROWS, Speed};

use crate::files::{self, Kind};
use crate::pool;
use fit::Sample;
use habits::Habits;
use network::Network;
use turns::Turn;

/// Learns how people of each rating play, for the human levels and for reviews.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files of lichess games, with `WhiteElo`, `BlackElo`, and the speed in `Event`
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// The file to write; the engine is built with `core/nets/people.bin`
    #[arg(short, long)]
    output: PathBuf,
    /// The passes over the games
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    passes: u32,
    /// Threads for scoring the moves, which takes most of the time
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// Chooses the first weights and the order of the moves
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One turn in so many is learned without the moves before it, as a bare FEN would give it.
const FORGOTTEN: u32 = 6;

pub fn run(args: &Args) -> Result<()> {
    files::check_output(&args.output, Kind::People, &args.pgn)?;
    pool::start_global(args.threads)?;
    let (held_out, turns): (Vec<_>, Vec<_>) =
        turns::read(&args.pgn)?.into_iter().partition(|turn| turn.is_held_out);
    ensure!(!turns.is_empty(), "the files hold no game with a rating in WhiteElo or BlackElo");
    let (mut habits, mut random) = (Habits::commonest(&turns), Random::new(args.seed));
    let mut samples: Vec<_> =
        turns.iter().map(|turn| Sample::of(turn, random.below(FORGOTTEN) > 0, &habits)).collect();

    let mut rich = Network::<ROWS, 32, 16>::new(&mut random);
    fit::fit(&mut rich, &mut habits, true, &mut samples, args.passes, &mut random);
    report("full and small profiles", &rich, &habits, &held_out)?;

    let mut basic = Network::<BASIC_ROWS, 8, 2>::new(&mut random);
    let mut few = habits.first(COMMONEST_OPENINGS);
    fit::fit(&mut basic, &mut few, false, &mut samples, args.passes.div_ceil(2), &mut random);
    report("tiny profile", &basic, &few, &held_out)?;

    let parts = [
        bytemuck::bytes_of(&rich.quantised()),
        bytemuck::bytes_of(&basic.quantised()),
        &habits.bytes(),
    ]
    .concat();
    ensure!(parts.len() == FILE_BYTES, "the engine's networks are of other sizes");
    files::replace(&args.output, &parts)
}

/// Prints how often the likeliest move is the one played, in slower games and after move 5.
fn report<const I: usize, const F: usize, const S: usize>(
    name: &str,
    network: &Network<I, F, S>,
    habits: &Habits,
    held_out: &[Turn],
) -> Result<()> {
    let network = network.quantised();
    say!("The model of the {name}, on held-out games:")?;
    for ratings in [900..1100, 1300..1500, 1900..2100, 0..3000] {
        let counts = |turn: &&Turn| {
            ratings.contains(&turn.rating)
                && turn.speed == Speed::Slower
                && turn.position.fullmove_number() > 5
        };
        let turns: Vec<_> = held_out.iter().filter(counts).collect();
        let guessed = |remembers| {
            let right =
                |turn: &&&Turn| Sample::of(turn, remembers, habits).is_guessed(&network, habits);
            100.0 * turns.iter().filter(right).count() as f64 / turns.len() as f64
        };
        if !turns.is_empty() {
            let (count, in_game, by_fen) = (turns.len(), guessed(true), guessed(false));
            say!(
                "  {ratings:?}: {in_game:.1}% of {count} moves guessed, {by_fen:.1}% from a bare FEN"
            )?;
        }
    }
    Ok(())
}
