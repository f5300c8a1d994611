//! `ladder`: the level of a limited Stockfish at which an engine scores half.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::matches::{DEFAULT_CLOCK, Match, Rules};
use crate::player::{KEYS_HELP, Player, Spec};
use crate::pool::Halt;
use crate::progress;
use crate::stats::{Record, Report, Table, Tally, percent};

/// A limited Stockfish picks its move at a depth that a fast clock may not reach, and nodes cost
/// the same on any machine.
const OPPONENT: [&str; 3] = ["stockfish", "nodes=50000", "option.UCI_LimitStrength=true"];

#[derive(clap::Args)]
#[command(after_help = KEYS_HELP)]
pub struct Args {
    /// The engine to place (see below) [default limit: tc=3+0.03]
    #[arg(long, value_name = "WORD", num_args = 1.., required = true)]
    engine: Vec<String>,
    /// Words that change the opponent [default: stockfish nodes=50000]
    #[arg(long, value_name = "WORD", num_args = 1..)]
    opponent: Vec<String>,
    /// The lowest level to try [default: the opponent's lowest]
    #[arg(long, value_name = "ELO")]
    low: Option<i64>,
    /// The highest level to try [default: the opponent's highest]
    #[arg(long, value_name = "ELO")]
    high: Option<i64>,
    /// Stop when the bracket is this narrow
    #[arg(long, value_name = "ELO", default_value_t = 100, value_parser = clap::value_parser!(i64).range(1..))]
    width: i64,
    /// The games at each level
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// The folder for each level's games. If it has some, the ladder goes on from them
    #[arg(long, value_name = "DIR", default_value = "ladder")]
    out: PathBuf,
    #[command(flatten)]
    rules: Rules,
}

struct Ladder<'a> {
    args: &'a Args,
    engine: Spec,
    rungs: BTreeMap<i64, Rung>,
}

struct Rung {
    records: Vec<Record>,
    /// Without the pairs that have a forfeit.
    tally: Tally,
}

pub fn run(args: &Args) -> Result<()> {
    let engine = Spec::parse(&[&[DEFAULT_CLOCK.into()], &args.engine])?;
    let mut ladder = Ladder { args, engine, rungs: BTreeMap::new() };
    let (mut low, mut high) = ladder.range()?;
    std::fs::create_dir_all(&args.out)
        .with_context(|| format!("can't make {}", args.out.display()))?;
    while high - low > args.width {
        let middle = low.midpoint(high);
        *(if ladder.holds(middle)? { &mut low } else { &mut high }) = middle;
    }
    // An end of the range counts only once it has been played.
    let (conclusion, levels) = if !ladder.holds(low)? {
        (
            format!("It scores under half even at {low}, so the figure is an extrapolation"),
            vec![low],
        )
    } else if ladder.holds(high)? {
        (
            format!("It scores half or more even at {high}, so the figure is an extrapolation"),
            vec![high],
        )
    } else {
        (format!("Its score falls below half between {low} and {high}"), vec![low, high])
    };
    ladder.report(&conclusion, &levels)
}

impl Ladder<'_> {
    fn opponent(&self, level: &[String]) -> Result<Spec> {
        Spec::parse(&[&OPPONENT.map(String::from), &self.args.opponent, level])
    }

    fn range(&self) -> Result<(i64, i64)> {
        let opponent = Player::start(&self.opponent(&[])?, None, &Halt::default())?;
        let range = opponent.option("UCI_Elo").and_then(|option| option.range.clone());
        let (least, most) = range.context("the opponent has no option UCI_Elo")?.into_inner();
        let (low, high) = (self.args.low.unwrap_or(least), self.args.high.unwrap_or(most));
        let fits = least <= low && low <= high && high <= most;
        ensure!(fits, "--low and --high must be in order, and from {least} to {most}");
        Ok((low, high))
    }

    /// Whether the engine scores half or more at `level`, which is played unless it has been.
    fn holds(&mut self, level: i64) -> Result<bool> {
        if !self.rungs.contains_key(&level) {
            let rung = self.play(level)?;
            tell!("level {level}: {}", percent(rung.tally.score()));
            self.rungs.insert(level, rung);
        }
        Ok(self.rungs[&level].tally.score() >= 0.5)
    }

    fn play(&self, level: i64) -> Result<Rung> {
        let mut opponent =
            self.opponent(&[format!("option.UCI_Elo={level}"), format!("elo={level}")])?;
        opponent.name = format!("{} {level}", opponent.name);
        let (engines, pgn) =
            ([self.engine.clone(), opponent], self.args.out.join(format!("{level}.pgn")));
        let (rules, games) = (&self.args.rules, self.args.games);
        let records = Match { engines: &engines, rules, games, sprt: None }.play(&pgn)?;
        ensure!(!progress::interrupted(), "interrupted: the same command goes on from here");
        let tally = Report::new(&records, None, None)?.total(false);
        ensure!(tally.game_count() > 0, "every pair in {} has a forfeit", pgn.display());
        Ok(Rung { records, tally })
    }

    /// Prints each level's result, and the performance over `levels`.
    fn report(&self, conclusion: &str, levels: &[i64]) -> Result<()> {
        let mut table =
            Table::new(&["UCI_Elo", "games", "score", "Elo (95%)", "left out for forfeits"]);
        for (level, Rung { records, tally }) in &self.rungs {
            let (games, score) = (tally.game_count(), percent(tally.score()));
            let left_out = (records.len() - games as usize).to_string();
            table.push([
                level.to_string(),
                games.to_string(),
                score,
                tally.estimate().to_string(),
                left_out,
            ]);
        }
        let records: Vec<_> =
            levels.iter().flat_map(|level| self.rungs[level].records.clone()).collect();
        let report = Report::new(&records, None, None)?;
        let (total, mean) = (report.total(false), report.opposition(false).context("no levels")?);
        say!("{table}\n{conclusion}.")?;
        say!(
            "Performance over those {} games: {}.",
            total.game_count(),
            total.estimate().above(mean)
        )?;
        say!(
            "That is a place on this opponent's UCI_Elo scale at these limits, and no FIDE or CCRL rating."
        )?;
        Ok(())
    }
}
