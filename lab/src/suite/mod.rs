//! `suite`: how many positions of an EPD test suite an engine solves.

mod comparison;
mod problem;
mod run_file;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use inlay_core::Variant;

use self::problem::Problem;
use self::run_file::{Attempt, Run, RunFile};
use crate::player::{KEYS_HELP, Player, PositionCommand, Silence, Spec};
use crate::pool::{self, Halt};
use crate::progress::Status;
use crate::stats::{Table, escape, percent};
use crate::{positions, progress};

#[derive(clap::Args)]
#[command(after_help = KEYS_HELP)]
pub struct Args {
    /// EPD with the operations bm, am or dm; moves in SAN or coordinates
    #[arg(value_name = "FILE", required_unless_present = "compare", requires = "engine")]
    suite: Option<PathBuf>,
    /// The engine (see below) [default limit: st=1]
    #[arg(long, value_name = "WORD", num_args = 1..)]
    engine: Vec<String>,
    /// Save each answer here, for --compare. If it has some, the run goes on from them
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The positions that are searched at once
    #[arg(long, short = 'j', value_name = "N", default_value = "2")]
    concurrency: NonZeroUsize,
    /// Read the positions as those of Chess960
    #[arg(long)]
    chess960: bool,
    /// Run nothing, and say whether two saved runs differ by more than chance
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], exclusive = true, action = clap::ArgAction::Set)]
    compare: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    match (&args.suite, &args.compare[..]) {
        (Some(suite), _) => run_suite(args, suite),
        (None, [old, new]) => comparison::print(&Run::read(old)?, &Run::read(new)?),
        _ => bail!("name a suite, or two runs to compare"),
    }
}

fn run_suite(args: &Args, suite: &Path) -> Result<()> {
    let spec = Spec::parse(&[&["st=1".into()], &args.engine])?;
    ensure!(spec.limits.clock.is_none(), "a suite has no clock: give st=, nodes= or depth=");
    let variant = if args.chess960 { Variant::Chess960 } else { Variant::Standard };
    let problems = positions::load(suite, variant, Problem::read)?;
    // An engine that can't start must leave no file behind to refuse the corrected command.
    Player::start(&spec, None, &Halt::default())?;
    let mut run = Run::new(&spec, &problems)?;
    let mut file = args.out.as_deref().map(|path| RunFile::open(path, &mut run)).transpose()?;

    let open: Vec<_> =
        (1..).zip(&problems).filter(|(number, _)| !run.attempts.contains_key(number)).collect();
    let mut status = Status::new(run.attempts.len(), problems.len(), "positions");
    let work = |player: &mut _, (number, problem), halt: &Halt| {
        let attempt = attempt(player, &spec, number, problem, halt);
        if halt.is_due() { Ok(None) } else { attempt.map(Some) }
    };
    pool::run(open.into_iter(), args.concurrency, work, |attempt| {
        file.as_mut().map_or(Ok(()), |file| file.append(&attempt))?;
        run.attempts.insert(attempt.number, attempt);
        status.advance(format!("{} solved", run.solved()));
        Ok(ControlFlow::Continue(()))
    })?;
    drop(status);
    print_run(&run, &problems)?;
    let advice = if file.is_some() {
        "the same command goes on from here"
    } else {
        "--out would save a run"
    };
    ensure!(!progress::interrupted(), "interrupted: {advice}");
    Ok(())
}

/// Each position gets a new game, so that its result doesn't depend on those before it.
fn attempt(
    kept: &mut Option<Player>,
    spec: &Spec,
    number: usize,
    problem: &Problem,
    halt: &Halt,
) -> Result<Attempt> {
    let mut player = kept.take().map_or_else(|| Player::start(spec, None, halt), Ok)?;
    player.set_variant(problem.position.variant()).with_context(|| spec.name.clone())?;
    let answer = player.new_game(halt).and_then(|()| {
        let position = PositionCommand::new(&problem.position);
        let began = player.send(&format!("{}\ngo{}", position.as_str(), spec.limits.arguments()));
        player.answer(spec.limits.move_time.map(|time| began + time + spec.timeout), halt)
    });
    let (solved, answer) = match answer {
        Ok(answer) => {
            *kept = Some(player);
            problem.judge(&answer)
        }
        Err(Silence::Crashed) => (false, "a crash".into()),
        Err(_) => (false, "a hang".into()),
    };
    Ok(Attempt { number, id: problem.id.clone(), solved, answer })
}

fn print_run(run: &Run, problems: &[Problem]) -> Result<()> {
    let (solved, tried) = (run.solved(), run.attempts.len());
    if solved < tried {
        let mut table = Table::new(&["unsolved", "wanted", "answer"]);
        for (number, problem) in (1..).zip(problems) {
            if let Some(miss) = run.attempts.get(&number).filter(|attempt| !attempt.solved) {
                table.push([miss.name(), problem.wanted(), escape(&miss.answer)]);
            }
        }
        say!("{table}")?;
    }
    let share = percent(solved as f64 / tried.max(1) as f64);
    say!("{} solved {solved} of {tried} ({share}).", escape(&run.header.engine))
}
