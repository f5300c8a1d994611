//! The tool with which a contributor shows that a change is good.

#[macro_use]
mod output;

mod book;
mod files;
mod games;
mod graph;
mod import;
mod improve;
mod intuition;
mod ladder;
mod list_file;
mod matches;
mod network_file;
mod people;
mod pgn_file;
mod player;
mod pool;
mod positions;
mod progress;
mod remainders;
mod selfplay;
mod spsa;
mod stats;
mod suite;
mod tables;
mod train;
mod tune;
mod wdl;

use std::process::ExitCode;

use clap::Parser;

/// Matches, statistics, self-play and training for those who work on Inlay.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Play one UCI engine against one or more others
    Match(matches::Args),
    /// Elo, likelihood of superiority and SPRT from the games of a PGN file
    Stats(stats::Args),
    /// Find the level of a limited Stockfish at which an engine scores half
    Ladder(ladder::Args),
    /// Run an EPD test suite, or compare two runs
    Suite(suite::Args),
    /// Tune an engine's numbers by self-play
    Spsa(spsa::Args),
    Book(book::Args),
    Improve(improve::Args),
    Datagen(selfplay::Args),
    Import(import::Args),
    Tune(tune::Args),
    Train(train::Args),
    Wdl(wdl::Args),
    Intuition(intuition::Args),
    People(people::Args),
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else { return ExitCode::SUCCESS };
    tell!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Match(args) => matches::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::Ladder(args) => ladder::run(&args),
        Command::Suite(args) => suite::run(&args),
        Command::Spsa(args) => spsa::run(&args),
        Command::Book(args) => book::run(&args),
        Command::Improve(args) => improve::run(&args),
        Command::Datagen(args) => selfplay::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Wdl(args) => wdl::run(&args),
        Command::Intuition(args) => intuition::run(&args),
        Command::People(args) => people::run(&args),
    }
}
