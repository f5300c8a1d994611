//! Training the policy: a softmax over each position's quiet moves, fitted to the one played.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use inlay_core::unstable::Random;
use inlay_core::unstable::policy::{
    self, BIASES, DIMENSIONS, EMBEDDING_ONE, EMBEDDINGS, LOGIT_ONE, PieceTo,
};
use inlay_core::{Move, Position};

use crate::files::{self, Kind};
use crate::games::{Game, read_all};
use crate::progress;
use crate::train::floats::dot;

/// Learns which quiet moves are likely to be the best, from those that self-play chose.
#[derive(clap::Args)]
pub struct Args {
    /// Files of games from `datagen`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The file to write; the engine is built with `core/nets/intuition.bin`
    #[arg(short, long)]
    output: PathBuf,
    /// The millions of positions to go through, repeats included
    #[arg(long, default_value_t = 40.0)]
    millions: f64,
    /// Chooses the first weights and the order of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Beyond these scores, almost any move does.
const UNDECIDED: RangeInclusive<i16> = -700..=700;
/// The initial learning rates, which decay to 0. A position's many embeddings share one step.
const BIAS_RATE: f32 = 0.004;
const MOVE_RATE: f32 = 0.02;
const POSITION_RATE: f32 = 0.003;
/// A z-loss pulls the sum of the logits' exponentials towards this, so that the search can use one
/// logit without the others. A logit of 0 then means a move that is best once in so many times.
const ORDINARY_ODDS: f32 = 32.0;
const PULL: f32 = 0.2;
/// The search knows no last move at its root, after a null move, or in MCTS. So one in so many is
/// hidden.
const HIDDEN: u32 = 8;

type Embedding = [f32; DIMENSIONS];

pub fn run(args: &Args) -> Result<()> {
    files::check_output(&args.output, Kind::Policy, &args.games)?;
    let games = read_all(&args.games)?;
    let (mut random, total) = (Random::new(args.seed), (args.millions * 1e6) as u64);
    let (mut model, mut accuracy) = (Model::new(&mut random), Accuracy::default());
    let teaches = |game: &Game| game.moves.iter().any(|(_, score)| UNDECIDED.contains(score));
    ensure!(games.iter().any(teaches), "the files hold no undecided position");

    let bar = progress::bar(0, total, "positions");
    while bar.position() < total {
        let (pace, mut count) = (1.0 - bar.position() as f32 / total as f32, 0);
        let mut last_moves = PieceTo::NO_LAST_MOVES;
        games[random.below(games.len() as u32) as usize].replay(|position, played, score| {
            if UNDECIDED.contains(&score) {
                model.learn(position, last_moves, played, pace, &mut accuracy);
                count += 1;
            }
            let is_hidden = random.below(HIDDEN) == 0;
            let last = if is_hidden { PieceTo::NONE } else { PieceTo::of(position, played) };
            last_moves = [last, last_moves[0]];
        })?;
        bar.inc(count);
        // Accuracy is measured on the last tenth of the run.
        if pace > 0.1 {
            accuracy = Accuracy::default();
        }
    }
    bar.finish_and_clear();
    let Accuracy { moves, by_biases, in_full } = accuracy;
    ensure!(moves > 0, "no quiet move was learned from: give more games, or more --millions");
    ensure!(
        model.embeddings.as_flattened().iter().all(|weight| weight.is_finite()),
        "the run diverged"
    );
    let share = |right| 100.0 * f64::from(right) / f64::from(moves);
    say!(
        "Of the last {moves} quiet moves, {:.1}% were guessed by the biases and {:.1}% in full.",
        share(by_biases),
        share(in_full)
    )?;
    files::replace(&args.output, &model.quantised())
}

/// How many moves were predicted correctly, each before it was trained on.
#[derive(Default)]
struct Accuracy {
    moves: u32,
    by_biases: u32,
    in_full: u32,
}

/// The active features of a move's origin and destination.
struct MoveFeatures {
    biases: [usize; 4],
    embeddings: [usize; 2],
}

struct Model {
    biases: Vec<f32>,
    embeddings: Vec<Embedding>,
}

impl Model {
    fn new(random: &mut Random) -> Self {
        let mut small = |_| (random.below(2001) as f32 - 1000.0) / 20_000.0;
        let embeddings = (0..EMBEDDINGS).map(|_| std::array::from_fn(&mut small)).collect();
        Self { biases: vec![0.0; BIASES], embeddings }
    }

    /// One step of gradient descent. The biases are trained as if alone, as they are in the tiny
    /// profile, and the embeddings learn the residual.
    fn learn(
        &mut self,
        position: &Position,
        last_moves: [PieceTo; 2],
        played: Move,
        pace: f32,
        accuracy: &mut Accuracy,
    ) {
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|&mv| position.captured_by(mv).is_none() && mv.promotion().is_none());
        let Some(best) = moves.iter().position(|&mv| mv == played) else { return };
        let features = policy::features(position);
        let features_of = |mv: &Move| {
            let piece = features.piece(position.piece_on(mv.from())?.kind(), mv.from());
            let (leaving, arriving) = (piece.origin(), piece.destination(mv.to()));
            let ([a], [b, c, d]) = (leaving.biases, arriving.biases);
            Some(MoveFeatures {
                biases: [a, b, c, d],
                embeddings: [leaving.embedding, arriving.embedding],
            })
        };
        let active: Vec<MoveFeatures> = moves.iter().filter_map(features_of).collect();

        let mut position_embedding = [0.0; DIMENSIONS];
        features.for_each_embedding(last_moves, |embedding| {
            add(&mut position_embedding, &self.embeddings[embedding], 1.0);
        });
        position_embedding = position_embedding.map(|sum| sum.clamp(-1.0, 1.0));
        let of_biases =
            |active: &MoveFeatures| active.biases.iter().map(|&bias| self.biases[bias]).sum();
        let of_embeddings = |active: &MoveFeatures| -> f32 {
            active
                .embeddings
                .iter()
                .map(|&embedding| dot(&self.embeddings[embedding], &position_embedding))
                .sum()
        };
        let mut by_biases: Vec<f32> = active.iter().map(of_biases).collect();
        let mut in_full: Vec<f32> = active
            .iter()
            .zip(&by_biases)
            .map(|(active, logit)| logit + of_embeddings(active))
            .collect();

        let leads = |logits: &[f32]| logits.iter().all(|&logit| logit <= logits[best]);
        accuracy.moves += 1;
        accuracy.by_biases += u32::from(leads(&by_biases));
        accuracy.in_full += u32::from(leads(&in_full));

        into_gradients(&mut by_biases, best);
        into_gradients(&mut in_full, best);
        let mut gradients = [0.0; DIMENSIONS];
        for ((active, of_bias), of_full) in active.iter().zip(by_biases).zip(in_full) {
            for bias in active.biases {
                self.biases[bias] -= pace * BIAS_RATE * of_bias;
            }
            for embedding in active.embeddings {
                add(&mut gradients, &self.embeddings[embedding], of_full);
                add(
                    &mut self.embeddings[embedding],
                    &position_embedding,
                    -pace * MOVE_RATE * of_full,
                );
            }
        }
        for (gradient, lane) in gradients.iter_mut().zip(position_embedding) {
            *gradient *= f32::from(lane.abs() < 1.0);
        }
        features.for_each_embedding(last_moves, |embedding| {
            add(&mut self.embeddings[embedding], &gradients, -pace * POSITION_RATE);
        });
    }

    fn quantised(&self) -> Vec<u8> {
        let byte = |one: i32| move |weight: &f32| (weight * one as f32).round() as i8 as u8;
        let embeddings = self.embeddings.as_flattened().iter().map(byte(EMBEDDING_ONE));
        self.biases.iter().map(byte(LOGIT_ONE)).chain(embeddings).collect()
    }
}

/// Replaces each logit by the gradient of the loss with respect to it, given that `best` was
/// played.
fn into_gradients(logits: &mut [f32], best: usize) {
    let mut sum = 0.0;
    for logit in &mut *logits {
        *logit = logit.exp();
        sum += *logit;
    }
    let scale = (1.0 + PULL * (sum / ORDINARY_ODDS).ln()) / sum;
    for odds in &mut *logits {
        *odds *= scale;
    }
    logits[best] -= 1.0;
}

fn add(sum: &mut Embedding, embedding: &Embedding, times: f32) {
    sum.iter_mut().zip(embedding).for_each(|(sum, weight)| *sum += times * weight);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradients_are_those_of_the_loss() {
        let loss = |logits: [f32; 3]| {
            let log_sum = logits.iter().map(|logit| logit.exp()).sum::<f32>().ln();
            log_sum - logits[1] + PULL / 2.0 * (log_sum - ORDINARY_ODDS.ln()).powi(2)
        };
        let logits = [0.5, -1.0, 2.0];
        let mut gradients = logits;
        into_gradients(&mut gradients, 1);
        for (index, gradient) in gradients.into_iter().enumerate() {
            let mut moved = logits;
            moved[index] += 0.001;
            assert!(((loss(moved) - loss(logits)) / 0.001 - gradient).abs() < 0.01);
        }
    }

    #[test]
    fn only_the_embeddings_can_learn_a_move_that_depends_on_the_position() {
        let lessons =
            [("k7/8/8/8/8/8/4P3/K7 w - -", "e2e4"), ("7k/8/8/8/8/8/4P3/K7 w - -", "a1b1")];
        let (mut model, mut accuracy) = (Model::new(&mut Random::new(1)), Accuracy::default());
        for _ in 0..3000 {
            accuracy = Accuracy::default();
            for (fen, mv) in lessons {
                let position: Position = fen.parse().unwrap();
                model.learn(
                    &position,
                    PieceTo::NO_LAST_MOVES,
                    position.parse_uci(mv).unwrap(),
                    1.0,
                    &mut accuracy,
                );
            }
        }
        assert!(accuracy.by_biases < 2);
        assert_eq!(accuracy.in_full, 2);
    }
}
