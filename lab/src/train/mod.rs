//! Training a network on the CPU.

mod checkpoint;
mod model;
mod optimiser;
mod plot;
mod quantise;
mod samples;
mod teacher;
#[cfg(test)]
mod tests;
mod trainer;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use inlay_core::unstable::{MOTIF_WIDTH, Random};

use crate::games::SCALE;
use crate::network_file::NetworkFile;
use crate::{progress, wdl};
use checkpoint::Round;
use model::{MAX_WIDTH, Shape, Target};
use samples::{Corpus, Sample};
use trainer::{Schedule, Trainer};

/// Trains a network on self-play. Run it again to go on from its checkpoint.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files of games from `datagen`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The network file to write; the checkpoint and the graph of the loss go beside it
    #[arg(long, short)]
    output: PathBuf,
    /// The neurons in each side's accumulator: a multiple of 32
    #[arg(long, default_value_t = 128)]
    width: usize,
    /// The sets of input weights that the king's square chooses among: 1, 2, 4 or 8
    #[arg(long, default_value_t = 1)]
    king_buckets: u8,
    /// The output neurons that the number of pieces chooses among
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=16))]
    output_buckets: u8,
    /// Show the network mobility, threats and other motifs, which only the full profile can find
    #[arg(long)]
    motifs: bool,
    /// A network to start from, which may have another width or fewer buckets
    #[arg(long)]
    from: Option<PathBuf>,
    /// The share of each final weight that is taken from the network started from, which keeps
    /// some of what it learned from games that are not at hand
    #[arg(long, default_value_t = 0.0, requires = "from")]
    keep: f32,
    /// Learn the static evaluation of `classic` or of a network file, on positions near the
    /// games', instead of the games' own scores and results
    #[arg(long)]
    teacher: Option<PathBuf>,
    /// The millions of samples to learn from, repeats included
    #[arg(long, default_value_t = 100.0)]
    millions: f64,
    /// The samples of one step
    #[arg(long, default_value_t = 8192, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The learning rate at the top of the cosine schedule
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The weight decay, as a share of the learning rate
    #[arg(long, default_value_t = 0.02)]
    decay: f32,
    /// The share of the game's result in the target; the rest is the search's score
    #[arg(long, default_value_t = 0.25)]
    result_weight: f32,
    /// The share of each score that is taken from those later in its game: the λ of TD(λ)
    #[arg(long, default_value_t = 0.8)]
    look_ahead: f32,
    /// The threads that share each batch
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// Chooses the first weights and the order of the samples
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The samples between two checkpoints, which are also as many as a teacher labels at once.
const ROUND: u64 = 1 << 22;

impl Args {
    fn shape(&self) -> Result<Shape> {
        let width = self.width;
        ensure!(
            width.is_multiple_of(32) && (32..=MAX_WIDTH).contains(&width),
            "the width must be a multiple of 32, up to {MAX_WIDTH}"
        );
        ensure!(
            !self.motifs || width >= MOTIF_WIDTH,
            "motifs need a width of {MOTIF_WIDTH} or more"
        );
        // The ranks of the board's queenside half, from the king's own end. Most games are
        // decided with the king at home, so the home ranks are told apart most finely.
        let ranks: &[[u8; 4]] = match self.king_buckets {
            1 => &[[0; 4]],
            2 => &[[0; 4], [1; 4]],
            4 => &[[0, 0, 1, 1], [2; 4], [3; 4]],
            8 => &[[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [6; 4], [7; 4]],
            _ => bail!("the king buckets must be 1, 2, 4 or 8"),
        };
        let king_buckets =
            std::array::from_fn(|square| ranks[(square / 4).min(ranks.len() - 1)][square % 4]);
        Ok(Shape {
            width,
            motifs: self.motifs,
            king_buckets,
            output_buckets: self.output_buckets.into(),
        })
    }

    fn trainer(&self) -> Result<Trainer> {
        ensure!(
            [self.result_weight, self.look_ahead, self.keep]
                .iter()
                .all(|share| (0.0..=1.0).contains(share)),
            "the result's weight, the look ahead and the share to keep must be from 0 to 1"
        );
        ensure!(
            [self.rate, self.decay].iter().all(|number| (0.0..=1.0).contains(number))
                && self.rate > 0.0,
            "the rate and the decay must be from 0 to 1, and the rate above 0"
        );
        ensure!(
            self.millions > 0.0 && self.millions.is_finite(),
            "the millions must be a number above 0"
        );
        let mut weights = quantise::random(self.shape()?, &mut Random::new(self.seed));
        if let Some(path) = &self.from {
            quantise::import(&NetworkFile::read(path)?, &mut weights);
        }
        let samples = ((self.millions * 1e6) as u64).max(1);
        let schedule =
            Schedule { samples, batch: self.batch as usize, rate: self.rate, decay: self.decay };
        let target = Target { scale: SCALE, result_weight: self.result_weight };
        Ok(Trainer::new(weights, target, schedule, self.threads.into()))
    }
}

pub fn run(args: &Args) -> Result<()> {
    crate::files::ensure_distinct(&args.output, args.games.iter().chain(&args.teacher))?;
    let mut trainer = args.trainer()?;
    let first_weights = trainer.weights.clone();
    let (saved, recipe) = (args.output.with_added_extension("checkpoint"), format!("{args:?}"));
    let mut rounds = checkpoint::resume(&saved, &recipe, &mut trainer.optimiser)
        .with_context(|| format!("can't go on from {}", saved.display()))?;
    trainer.go_on_from(rounds.last().map_or(0, |round| round.samples));

    let mut corpus = Corpus::read(&args.games)?;
    let wdl = wdl::fit(&corpus.held_out)?;
    for game in corpus.training.iter_mut().chain(&mut corpus.held_out) {
        game.look_ahead(args.look_ahead);
    }
    let network = args
        .teacher
        .as_deref()
        .filter(|path| path.as_os_str() != "classic")
        .map(NetworkFile::read)
        .transpose()?;
    let mut block = crate::network_file::engine_block(0);
    let mut teacher = crate::network_file::engine(&mut block, network.as_ref(), network.is_none())?;
    let (mut pool, held_out) = if args.teacher.is_some() {
        (
            Vec::new(),
            teacher::samples(
                &mut teacher,
                &corpus.held_out,
                200_000.min(trainer.samples_left() as usize + 1),
                &mut Random::new(0),
            )?,
        )
    } else {
        (samples::of_games(&corpus.training)?, samples::of_games(&corpus.held_out)?)
    };
    ensure!(args.teacher.is_some() || !pool.is_empty(), "the games have no quiet position");
    if args.teacher.is_none() {
        eprintln!("{} games with {} samples", corpus.training.len(), pool.len());
    }

    let mut random = Random::new(args.seed ^ trainer.samples_done());
    let mut unseen = 0;
    let bar = progress::bar(
        trainer.samples_done(),
        trainer.samples_done() + trainer.samples_left(),
        "samples",
    );
    while trainer.samples_left() > 0 && !progress::interrupted() {
        let wanted = trainer.samples_left().min(ROUND) as usize;
        if unseen == 0 {
            if args.teacher.is_some() {
                pool = teacher::samples(&mut teacher, &corpus.training, wanted, &mut random)?;
                pool.truncate(wanted);
            }
            random.shuffle(&mut pool);
            unseen = pool.len();
        }
        let lesson: &[Sample] = &pool[unseen.saturating_sub(wanted)..unseen];
        unseen -= lesson.len();
        let training = trainer.learn(lesson);
        let round =
            Round { samples: trainer.samples_done(), training, held_out: trainer.loss(&held_out) };
        rounds.push(round);
        checkpoint::save(&saved, &recipe, &rounds, &trainer.optimiser)?;
        bar.set_position(round.samples);
        bar.suspend(|| {
            println!(
                "{:8.1} million: loss {training:.6}, held out {:.6}",
                round.samples as f64 / 1e6,
                round.held_out
            );
        });
    }
    bar.finish_and_clear();

    ensure!(
        trainer.samples_left() == 0,
        "interrupted; the same command goes on from {}",
        saved.display()
    );
    trainer.weights.move_towards(&first_weights, args.keep);
    quantise::export(&trainer.weights, SCALE, wdl).write(&args.output)?;
    plot::losses(&args.output.with_added_extension("svg"), &rounds)?;
    Ok(std::fs::remove_file(saved)?)
}
