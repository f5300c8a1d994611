//! The tool with which a contributor shows that a change is good.

mod datagen;
mod files;
mod games;
mod network_file;
mod progress;
mod train;
mod tune;
mod wdl;

use clap::Parser;

/// Matches, statistics, self-play and training for those who work on Inlay.
#[derive(Parser)]
#[command(version)]
enum Command {
    Datagen(datagen::Args),
    Tune(tune::Args),
    Train(train::Args),
    Wdl(wdl::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Datagen(args) => datagen::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Wdl(args) => wdl::run(&args),
    }
}
