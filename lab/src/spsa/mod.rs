//! `spsa`: tuning an engine's numbers by playing it against itself.

mod descent;
mod parameter;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use inlay_core::Color;
use inlay_core::pgn::GameResult;
use inlay_core::unstable::Random;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::matches::{Opening, Openings, Referee, Rules, Seat};
use crate::player::{KEYS_HELP, Player, Spec};
use crate::pool::{self, Halt};
use crate::progress::{self, Status};
use crate::selfplay::mix;
use descent::{Descent, Trial};
use parameter::Parameter;

#[derive(clap::Args)]
#[command(after_help = KEYS_HELP)]
pub struct Args {
    /// Lines of `name, int, value, min, max, c, r`, as `inlay spsa` prints them. The tuned ones are
    /// printed in the same form
    #[arg(value_name = "FILE")]
    parameters: PathBuf,
    /// The engine (see below) [default limit: nodes=25000]
    #[arg(long, value_name = "WORD", num_args = 1.., required = true)]
    engine: Vec<String>,
    /// The pairs of games in all
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    /// Where the tune is kept after each pair, and goes on from [default: FILE.json]
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
}

#[derive(Serialize, Deserialize)]
struct State {
    seed: u64,
    /// Of the engine, its limits and the parameters that the tune began with.
    fingerprint: u32,
    descent: Descent,
}

pub fn run(args: &Args) -> Result<()> {
    let spec = Spec::parse(&[&["nodes=25000".into()], &args.engine])?;
    let parameters = parameter::load(&args.parameters)?;
    check_ranges(&spec, &parameters)?;
    let path = args.state.clone().unwrap_or_else(|| args.parameters.with_added_extension("json"));
    let mut state = State::open(&path, args, &spec, &parameters)?;
    state.descent.pairs = args.pairs;

    let (seed, played) = (state.seed, state.descent.played);
    let openings = Openings::load(&args.rules.openings, seed)?;
    let (mut status, state) =
        (Status::new(played as usize, args.pairs as usize, "pairs"), Mutex::new(state));
    let lock = || state.lock().expect("no holder panics");
    let table = Table { spec: &spec, rules: &args.rules, parameters: &parameters };
    let work = |players: &mut _, pair: u32, halt: &_| {
        let trial = lock().descent.trial(&mut Random::new(mix([seed, pair.into()])));
        let net_wins = table.play_pair(players, &trial, &openings.get(pair), halt);
        Ok(if halt.is_due() { None } else { net_wins?.map(|net_wins| (trial, net_wins)) })
    };
    pool::run(played..args.pairs, args.rules.concurrency, work, |(trial, net_wins)| {
        let mut state = lock();
        state.descent.learn(&trial, net_wins);
        files::replace(&path, &serde_json::to_vec_pretty(&*state)?)?;
        status.advance(String::new());
        Ok(ControlFlow::Continue(()))
    })?;
    drop(status);

    lock().descent.parameters.iter().try_for_each(|parameter| say!("{parameter}"))?;
    ensure!(!progress::interrupted(), "interrupted; the same command goes on");
    Ok(())
}

/// A range that the engine refuses would otherwise end the tune hours later.
fn check_ranges(spec: &Spec, parameters: &[Parameter]) -> Result<()> {
    let mut player = Player::start(spec, None, &Halt::default())?;
    for Parameter { name, min, max, .. } in parameters {
        for limit in [min, max] {
            player.set(name, &limit.to_string()).with_context(|| format!("can't tune {name}"))?;
        }
    }
    Ok(())
}

impl State {
    fn open(path: &Path, args: &Args, spec: &Spec, parameters: &[Parameter]) -> Result<Self> {
        let fingerprint = spec.fingerprint()? ^ crc32fast::hash(&serde_json::to_vec(parameters)?);
        if !path.exists() {
            let descent = Descent { parameters: parameters.into(), pairs: args.pairs, played: 0 };
            return Ok(Self { seed: args.rules.seed(None), fingerprint, descent });
        }
        let name = path.display();
        let bytes = std::fs::read(path).with_context(|| format!("can't read {name}"))?;
        let saved: Self = serde_json::from_slice(&bytes)
            .with_context(|| format!("{name} is no saved tune: name another --state"))?;
        ensure!(
            saved.fingerprint == fingerprint,
            "{name} is a tune of another program, limit or list of parameters: name another --state"
        );
        Ok(Self { seed: args.rules.seed(Some(saved.seed)), ..saved })
    }
}

/// What every pair of games has in common.
struct Table<'a> {
    spec: &'a Spec,
    rules: &'a Rules,
    parameters: &'a [Parameter],
}

impl Table<'_> {
    /// The net wins of the trial's first side; `None` if it was halted.
    fn play_pair(
        &self,
        players: &mut Option<[Player; 2]>,
        trial: &Trial,
        opening: &Opening,
        halt: &Halt,
    ) -> Result<Option<i32>> {
        let start = || Player::start(self.spec, None, halt);
        let players = match players {
            Some(players) => players,
            None => players.insert([start()?, start()?]),
        };
        for (side, player) in players.iter_mut().enumerate() {
            player.set_variant(opening.start.variant())?;
            for (parameter, values) in self.parameters.iter().zip(&trial.values) {
                player.set(&parameter.name, &values[side].to_string())?;
            }
        }
        let mut net_wins = 0;
        for first_side in Color::ALL {
            let mut seats = players.each_mut().map(|player| Seat::new(self.spec, player));
            seats.rotate_left(first_side.index());
            let Some(game) = Referee::play(seats, opening, &self.rules.adjudication, halt)? else {
                return Ok(None);
            };
            if let Some((_, request)) = game.ending.culprit {
                bail!(
                    "{}, so the tune stops here. Its last search was:\n{request}",
                    game.ending.cause
                );
            }
            if let GameResult::Win(winner) = game.ending.result {
                net_wins += if winner == first_side { 1 } else { -1 };
            }
        }
        Ok(Some(net_wins))
    }
}
