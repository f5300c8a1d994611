//! `match`: one engine against one or more others.

mod adjudication;
mod archive;
mod openings;
mod referee;
mod schedule;
mod seat;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

pub use openings::{Opening, Openings};
pub use referee::Referee;
pub use schedule::Match;
pub use seat::Seat;

use crate::player::{KEYS_HELP, Spec};
use crate::progress;
use crate::stats::{Report, Sprt};

pub const DEFAULT_CLOCK: &str = "tc=3+0.03";
const DEFAULT_GAMES: u32 = 100;
/// Far more than a test with sensible bounds needs.
const DEFAULT_SPRT_GAMES: u32 = 100_000;

#[derive(clap::Args)]
#[command(after_help = KEYS_HELP)]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
    /// Words for every engine; a limit of an engine's own replaces all the limits given here
    /// [default: tc=3+0.03]
    #[arg(long, value_name = "WORD", num_args = 1..)]
    each: Vec<String>,
    /// The games against each opponent, rounded up to whole pairs [default: 100, or with --sprt
    /// 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    /// Stop once the first engine is shown to lead by ELO1 rather than by ELO0, or the reverse.
    /// The error rates default to 0.05
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The file for the games, beside which goes a .log. If it has some, the match goes on from
    /// them [default: the first free match-N.pgn]
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
}

/// How games are played, whoever plays them.
#[derive(clap::Args)]
pub struct Rules {
    /// The games that are played at once
    #[arg(long, short = 'j', value_name = "N", default_value = "2")]
    pub concurrency: NonZeroUsize,
    /// Chooses the openings [default: that of the games so far, or a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    pub openings: openings::Args,
    #[command(flatten)]
    pub adjudication: adjudication::Adjudication,
}

impl Rules {
    /// The seed that was asked for, or else that of the `earlier` games, or else a fresh one.
    pub fn seed(&self, earlier: Option<u64>) -> u64 {
        self.seed.or(earlier).unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000)
    }
}

/// The words of each `--engine`, which clap's derive would run together.
struct Engines(Vec<Vec<String>>);

impl clap::Args for Engines {
    fn augment_args(command: clap::Command) -> clap::Command {
        let engine =
            clap::arg!(--engine <WORD> "An engine (see below). The first plays each of the others");
        command.arg(engine.num_args(1..).action(clap::ArgAction::Append).required(true))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let parse = |own: &Vec<String>| Spec::parse(&[&[DEFAULT_CLOCK.into()], &args.each, own]);
    let mut engines = args.engines.0.iter().map(parse).collect::<Result<Vec<_>>>()?;
    ensure!(engines.len() >= 2, "a match needs --engine twice or more");
    ensure!(engines.len() == 2 || args.sprt.is_none(), "--sprt compares two engines only");
    tell_apart(&mut engines);

    let mut names = (1..=u32::MAX).map(|number| PathBuf::from(format!("match-{number}.pgn")));
    let pgn = args.pgn.clone().or_else(|| names.find(|name| !name.exists())).context("no name")?;
    let default_games = if args.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
    let games = args.games.unwrap_or(default_games);
    let records =
        Match { engines: &engines, rules: &args.rules, games, sprt: args.sprt }.play(&pgn)?;

    if !records.is_empty() {
        let report = Report::new(&records, Some(&engines[0].name), args.sprt)?;
        say!("{}", report.to_string().trim_end())?;
    }
    ensure!(!progress::interrupted(), "interrupted: to go on, run it with --pgn {}", pgn.display());
    Ok(())
}

/// Numbers the engines that share a name.
fn tell_apart(engines: &mut [Spec]) {
    let mut taken = HashSet::new();
    for engine in engines {
        let (name, mut number) = (engine.name.clone(), 1);
        while !taken.insert(engine.name.clone()) {
            number += 1;
            engine.name = format!("{name}-{number}");
        }
    }
}
