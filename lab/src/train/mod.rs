//! Training a network on the CPU.

mod accumulator;
pub mod checkpoint;
pub mod corpus;
mod first_weights;
pub mod floats;
pub mod labels;
mod optimiser;
mod pass;
pub mod quantise;
mod ranking;
mod rounding;
pub mod sampler;
mod solved;
pub mod stretch;
mod swings;
pub mod teacher;
#[cfg(test)]
mod tests;
pub mod trainer;
pub mod weights;

use std::f32::consts::PI;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use inlay_core::unstable::{Random, WdlModel};
use serde::{Deserialize, Serialize};

use crate::files::{self, Kind};
use crate::games::Game;
use crate::network_file::NetworkFile;
use crate::{graph, pool, progress, remainders, tables};
use corpus::{Block, Corpus};
use labels::Labels;
use sampler::Sampler;
use stretch::Stretch;
use teacher::Teacher;
use trainer::{Settings, Trainer};
use weights::{ShapeArgs, Weights};

/// Trains a network on self-play. Run it again to go on from its checkpoint.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files of games from `datagen`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The network file to write; its remainders, the checkpoint and the graph of the loss go beside it
    #[arg(long, short)]
    output: PathBuf,
    /// The threads that share the work
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    #[command(flatten)]
    recipe: Recipe,
}

/// What a checkpoint must agree with, besides the games.
#[derive(Debug, clap::Args)]
struct Recipe {
    /// A network to start from, which may have another shape
    #[arg(long)]
    from: Option<PathBuf>,
    /// The share of each final weight that is taken from the network started from, which keeps
    /// some of what it learned from games that are not at hand
    #[arg(long, default_value_t = 0.0, requires = "from", value_parser = share)]
    keep: f32,
    /// Learn the static evaluation of `classic` or of a network file, on positions near the
    /// games', instead of the games' own scores and results
    #[arg(long)]
    teacher: Option<PathBuf>,
    /// The share of the games that the teacher labels
    #[arg(long, default_value_t = 1.0, requires = "teacher", value_parser = share)]
    teacher_share: f32,
    /// A folder of Syzygy tables, whose endings are learned too; give it again for another
    #[arg(long, value_name = "DIR")]
    syzygy: Vec<PathBuf>,
    /// The tables' samples for each of the games'
    #[arg(long, default_value_t = SOLVED_SHARE, requires = "syzygy", value_parser = share)]
    syzygy_share: f32,
    /// The millions of samples to learn from, repeats included
    #[arg(long, default_value_t = 100.0, value_parser = positive)]
    millions: f32,
    /// The samples of one step
    #[arg(long, default_value_t = BATCH, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The learning rate at the top of the cosine schedule
    #[arg(long, default_value_t = 0.002, value_parser = share)]
    rate: f32,
    /// The weight decay, as a share of the learning rate
    #[arg(long, default_value_t = DECAY, value_parser = share)]
    decay: f32,
    /// Keep the rate steady, and end on a running average of the weights over so many samples
    #[arg(long, value_name = "MILLIONS", value_parser = positive)]
    average: Option<f32>,
    /// Chooses the first weights and the order of the samples
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    labels: Labels,
}

const BATCH: u32 = 8192;
const DECAY: f32 = 0.02;
const RANKING: f32 = 0.16;
pub const SOLVED_SHARE: f32 = 0.03;
/// The samples that are shuffled together, and learned between two checkpoints.
pub const LESSON: u64 = 1 << 22;
/// The cosine ends at this share of its top.
const FLOOR: f32 = 0.005;

pub fn share(text: &str) -> Result<f32> {
    let share = text.parse()?;
    ensure!((0.0..=1.0).contains(&share), "it must be from 0 to 1");
    Ok(share)
}

pub fn positive(text: &str) -> Result<f32> {
    let number: f32 = text.parse()?;
    ensure!(number > 0.0 && number.is_finite(), "it must be a number above 0");
    Ok(number)
}

/// How far a run has come.
#[derive(Default, Serialize, Deserialize)]
struct Notes {
    recipe: String,
    /// The blocks read, repeats included.
    blocks: usize,
    losses: Vec<Losses>,
}

/// The mean losses after one lesson.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Losses {
    samples: u64,
    training: f64,
    held_out: f64,
}

impl Recipe {
    fn first_weights(&self, origin: &NetworkFile) -> Result<Weights> {
        let (shape, mut random) = (self.shape.shape()?, Random::new(self.seed));
        if self.from.is_none() {
            return Ok(first_weights::random(shape, &mut random));
        }
        Ok(first_weights::reshape(&quantise::import(origin), shape, &mut random))
    }

    fn samples(&self) -> u64 {
        ((f64::from(self.millions) * 1e6).round() as u64).max(1)
    }

    fn settings(&self) -> Settings {
        let average = self.average.map(|millions| millions * 1e6);
        Settings {
            batch: self.batch as usize,
            decay: self.decay,
            ranking: self.labels.ranking,
            average,
        }
    }

    fn rate_after(&self, samples: u64) -> f32 {
        let along = (samples as f32 / self.samples() as f32).min(1.0);
        let cosine = FLOOR + (1.0 - FLOOR) * f32::midpoint(1.0, (PI * along).cos());
        self.rate * if self.average.is_some() { 1.0 } else { cosine }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let graph = args.output.with_added_extension("svg");
    files::check_output(
        &args.output,
        Kind::Network,
        args.games.iter().chain(&args.recipe.teacher),
    )?;
    files::check_output(&remainders::beside(&args.output), Kind::Remainders, &args.games)?;
    files::check_output(&graph, Kind::Graph, &args.games)?;
    let saved = args.output.with_added_extension("checkpoint");
    let origin = NetworkFile::read_or_built_in(args.recipe.from.as_deref())?;
    let (recipe, first_weights) = (&args.recipe, args.recipe.first_weights(&origin)?);
    let fresh = Notes { recipe: format!("{:?} {recipe:?}", args.games), ..Notes::default() };
    let (mut trainer, mut notes) = match checkpoint::load::<Notes>(&saved)? {
        Some((trainer, notes)) => {
            let (name, theirs) = (saved.display(), &notes.recipe);
            ensure!(*theirs == fresh.recipe, "{name} is of a run with other settings: {theirs}");
            (trainer, notes)
        }
        None => (Trainer::new(first_weights.clone()), fresh),
    };

    let mut corpus = Corpus::default();
    args.games.iter().try_for_each(|path| corpus.add(path))?;
    ensure!(!corpus.training.is_empty(), "the files hold too few games to train on");
    let teacher = recipe.teacher.as_deref().map(Teacher::open).transpose()?;
    let tables = tables::open(&recipe.syzygy)?;
    let sampler = Sampler {
        labels: recipe.labels,
        teacher: teacher.as_ref().map(|teacher| (teacher, recipe.teacher_share)),
        tables: tables.as_ref().map(|tables| (tables, recipe.syzygy_share)),
    };
    let held_out = sampler.cut(corpus.held_out.iter().cloned(), &mut Random::new(0))?;

    pool::start_global(args.threads)?;
    let bar = progress::bar(trainer.samples, recipe.samples(), "samples");
    while trainer.samples < recipe.samples() {
        ensure!(
            !progress::interrupted(),
            "interrupted; the same command goes on from {}",
            saved.display()
        );
        let wanted = (recipe.samples() - trainer.samples).min(LESSON);
        let mut lesson =
            next_lesson(&corpus.training, &sampler, wanted, recipe.seed, &mut notes.blocks)?;
        let training =
            trainer.learn(&mut lesson, recipe.settings(), |done| recipe.rate_after(done));
        let held_out = trainer::loss(&trainer.average, &held_out);
        notes.losses.push(Losses { samples: trainer.samples, training, held_out });
        checkpoint::save(&saved, &trainer, &notes)?;
        bar.set_position(trainer.samples);
        let millions = trainer.samples as f64 / 1e6;
        bar.suspend(|| say!("{millions:8.1} million: loss {training:.6}, held out {held_out:.6}"))?;
    }
    bar.finish_and_clear();

    trainer.average.move_towards(&first_weights, recipe.keep);
    // Every network scores on one scale, and games for training are too quick for a fit of their own.
    let wdl = origin.header().wdl;
    finish(trainer.average, wdl, &corpus.held_out, &sampler)?.write(&args.output)?;
    files::replace(&graph, draw(&notes.losses)?.as_bytes())?;
    Ok(std::fs::remove_file(saved)?)
}

/// The file of the trained `weights`, whose swings and rounding are fitted to `games`.
pub fn finish(
    mut weights: Weights,
    wdl: WdlModel,
    games: &[Game],
    sampler: &Sampler,
) -> Result<NetworkFile> {
    swings::fit(&mut weights, games)?;
    let stretches = sampler.cut(games.iter().cloned(), &mut Random::new(0))?;
    let mut file = quantise::export(&rounding::round(&weights, &stretches), wdl);
    file.remainders = Some(quantise::remainders(&weights, &file));
    Ok(file)
}

/// About `wanted` samples in a random order, from the blocks that follow those `read` so far. Each
/// pass over the blocks takes them in an order of its own.
fn next_lesson(
    blocks: &[Block],
    sampler: &Sampler,
    wanted: u64,
    seed: u64,
    read: &mut usize,
) -> Result<Vec<Stretch>> {
    let (mut lesson, mut found, first) = (Vec::new(), 0, *read);
    let mut order = Vec::<&Block>::new();
    while found < wanted {
        let (pass, place) = (*read / blocks.len(), *read % blocks.len());
        if order.is_empty() || place == 0 {
            order = blocks.iter().collect();
            Random::new(Random::new(seed).bits() ^ pass as u64).shuffle(&mut order);
        }
        // A block has up to a few thousand samples.
        let enough = (wanted - found).div_ceil(4000) as usize;
        let next: Vec<_> = order[place..].iter().take(enough).copied().cloned().collect();
        let stretches = sampler.read(&next, Random::new(seed ^ *read as u64).bits())?;
        found += stretch::count(&stretches);
        lesson.extend(stretches);
        *read += next.len();
        ensure!(found > 0 || *read < first + blocks.len(), "the games have no quiet position");
    }
    Random::new(seed ^ *read as u64).shuffle(&mut lesson);
    Ok(lesson)
}

fn draw(losses: &[Losses]) -> Result<String> {
    let millions = |at: &Losses| at.samples as f64 / 1e6;
    // The first training loss includes the untrained start, which would dwarf the rest.
    let training = losses.iter().skip(1).map(|at| (millions(at), at.training)).collect();
    let held_out = losses.iter().map(|at| (millions(at), at.held_out)).collect();
    graph::draw(&[("training", training), ("held out", held_out)], ["million samples", "loss"])
}
