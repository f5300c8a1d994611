//! Texel tuning: the weights with which the classic evaluation best predicts self-play.

mod descent;
mod files;
mod model;
mod samples;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use inlay_core::unstable::tuning::Terms;

use crate::files::Kind;
use crate::progress;
use descent::Descent;
use files::Checkpoint;
use model::Table;
use samples::Data;

/// Tunes the classic evaluation on self-play, starting from the weights built into this program.
///
/// Ctrl-C ends it after the epoch, and the same command goes on from there.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Files of games that `datagen` wrote.
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The Rust file to write.
    #[arg(long, short, default_value = "core/src/eval/classic/weights.rs")]
    #[arg(default_value_if("lean", "true", "core/src/eval/classic/lean/weights.rs"))]
    output: PathBuf,
    /// Tunes the small profiles' lean evaluation, and by default writes its file.
    #[arg(long)]
    lean: bool,
    /// Uses one position in this many. Each takes about 300 bytes of memory.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    thin: u32,
    #[command(flatten)]
    settings: Settings,
}

impl Args {
    fn terms(&self) -> Terms {
        if self.lean { Terms::Lean } else { Terms::Full }
    }
}

#[derive(clap::Args, Clone, Debug)]
struct Settings {
    /// Passes over the positions.
    #[arg(long, default_value_t = 12, value_parser = value_parser!(u32).range(1..=100_000))]
    epochs: u32,
    /// Positions for each step.
    #[arg(long, default_value_t = 2048, value_parser = value_parser!(u32).range(1..))]
    batch: u32,
    /// The size of the first steps, which falls to nothing over the run.
    #[arg(long, default_value_t = 0.5, value_parser = within(0.0..=100.0))]
    rate: f32,
    /// The share of the game's result in what is predicted; the rest is the search's score.
    #[arg(long, default_value_t = 0.35, value_parser = within(0.0..=1.0))]
    result_share: f32,
    /// Holds rare weights near where they began: a squared change costs this much summed loss.
    #[arg(long, default_value_t = 0.003, value_parser = within(0.0..=1000.0))]
    pull: f32,
    /// What a pawn is to be worth.
    #[arg(long, default_value_t = 100.0, value_parser = within(25.0..=150.0))]
    pawn: f32,
    /// Decides which games are held out, and the order of the positions.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

pub fn run(args: &Args) -> Result<()> {
    crate::files::check_output(&args.output, Kind::ClassicWeights, &args.games)?;
    tune(args, Table::built_in(args.terms()), progress::interrupted)
}

fn tune(args: &Args, start: Table, mut interrupted: impl FnMut() -> bool) -> Result<()> {
    let settings = &args.settings;
    let checkpoint = Checkpoint {
        path: args.output.with_added_extension("checkpoint"),
        fingerprint: crc32fast::hash(format!("{args:?} {start:?}").as_bytes()),
    };
    let saved = checkpoint.load()?;
    let data =
        Data::read(args.terms(), &args.games, args.thin, settings.seed)?.context("interrupted")?;
    let (training, held_out) = (data.training.all.len(), data.held_out.all.len());
    say!("{training} positions to learn from, and {held_out} held out")?;
    ensure!(training > 0 && held_out > 0, "there are too few games to tune on");

    let descent = Descent::new(&data, settings);
    let fresh = descent.start_from(start);
    let before = descent.loss(&fresh, &data.held_out);
    let mut state = saved.unwrap_or(fresh);
    // Saving at once finds a folder that can't be written before any work is lost.
    checkpoint.save(&state)?;
    let bar = progress::bar(state.epoch.into(), settings.epochs.into(), "epochs");
    while state.epoch < settings.epochs {
        if interrupted() {
            bar.finish_and_clear();
            bail!("interrupted after epoch {}; the same command goes on from there", state.epoch);
        }
        let loss = descent.run_epoch(&mut state);
        checkpoint.save(&state)?;
        let held_out = descent.loss(&state, &data.held_out);
        bar.suspend(|| say!("epoch {:3}: loss {loss:.6}, held out {held_out:.6}", state.epoch))?;
        bar.inc(1);
    }
    bar.finish_and_clear();

    crate::files::replace(&args.output, files::source(args.terms(), &state.weights).as_bytes())?;
    std::fs::remove_file(&checkpoint.path)?;
    say!(
        "held-out loss {before:.6} before and {:.6} after; a pawn is worth {:.0}; wrote {}",
        descent.loss(&state, &data.held_out),
        state.weights.pawn(args.terms()),
        args.output.display()
    )?;
    Ok(())
}
