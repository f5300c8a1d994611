//! `stats`: what the games of a PGN file say about their players.

mod elo;
mod graph;
mod record;
mod report;
mod sprt;
mod table;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use elo::Tally;
pub use record::{CANDIDATE_TAG, Forfeit, Record};
pub use report::{Report, percent};
pub use sprt::Sprt;
pub use table::{Table, escape};

use crate::files::{self, Kind};
use crate::pgn_file;

#[derive(clap::Args)]
pub struct Args {
    /// PGN from this lab, fastchess, cutechess, c-chess-cli or anywhere else
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// From whose side to see it [default: the first engine of a match of this lab, or else the
    /// best of those with the most games]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The hypotheses and error rates of the LLR, where there are two players
    #[arg(
        long,
        value_name = "ELO0,ELO1[,ALPHA,BETA]",
        default_value = "0,5",
        allow_hyphen_values = true
    )]
    sprt: Sprt,
    /// An opponent's known rating, in place of its Elo tags
    #[arg(long, value_name = "NAME=ELO", value_parser = rating)]
    rating: Vec<(String, i32)>,
    /// Draw the Elo and its interval against the number of games
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn rating(text: &str) -> Result<(String, i32)> {
    let (name, elo) = text.rsplit_once('=').context("it is written NAME=ELO")?;
    Ok((name.into(), elo.parse()?))
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.svg {
        files::check_output(path, Kind::Graph, &args.files)?;
    }
    let (mut records, mut left_out) = (Vec::new(), 0);
    for path in &args.files {
        left_out += read(path, &mut records)?;
    }
    for (name, elo) in &args.rating {
        let plays = records.iter().any(|game| game.players.contains(name));
        ensure!(plays, "{name}, of --rating, isn't among the players");
        for game in &mut records {
            if let Some(side) = game.players.iter().position(|player| player == name) {
                game.ratings[side] = Some(f64::from(*elo));
            }
        }
    }
    let report = Report::new(&records, args.player.as_deref(), Some(args.sprt))?;
    say!("{}", report.to_string().trim_end())?;
    if left_out > 0 {
        say!("\nLeft out, as unfinished or unreadable: {left_out}.")?;
    }
    if !args.rating.is_empty() && report.opposition(true).is_none() {
        tell!("warning: a performance needs a rating for every opponent of {}", report.player);
    }
    if let Some(path) = &args.svg {
        files::replace(path, graph::draw(&report)?.as_bytes())?;
    }
    Ok(())
}

/// Adds a file's games to `records`, and counts those that it had to leave out.
fn read(path: &Path, records: &mut Vec<Record>) -> Result<u64> {
    let mut left_out = 0;
    pgn_file::read_file(path, |game| {
        let record = game.and_then(|game| {
            Record::of(&game).with_context(|| format!("the game at line {}", game.line))
        });
        match record {
            Ok(record) => records.push(record),
            Err(error) => {
                tell!("warning: {}, {error:#}", path.display());
                left_out += 1;
            }
        }
        Ok(())
    })?;
    Ok(left_out)
}
