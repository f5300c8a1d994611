//! The tool with which a contributor shows that a change is good.

mod games;
mod progress;

use clap::Parser;

/// Matches, statistics, self-play and training for those who work on Inlay.
#[derive(Parser)]
#[command(version)]
enum Command {}

fn main() -> anyhow::Result<()> {
    match Command::parse() {}
}
