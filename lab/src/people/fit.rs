//! Maximum likelihood: a softmax over each turn's moves, fitted to the one played by `AdamW`.

use std::f32::consts::PI;

use inlay_core::unstable::Random;
use inlay_core::unstable::human::{self, BIT, Input, Recent, View, rating_share};

use super::habits::Habits;
use super::network::Network;
use super::turns::Turn;
use crate::progress;
use crate::train::floats::vectorised;

const BATCH: usize = 256;
const RATE: f32 = 0.003;
const DECAY: f32 = 0.03;
/// A habit's move is seen in few batches, so it takes longer steps.
const HABIT_RATE: f32 = 0.03;
/// Most moves are less likely than this. They are learned from only now and then, as if they were
/// this likely, which is the same on average.
const UNLIKELY: f32 = 0.01;

/// One turn, as the networks see it.
pub struct Sample {
    /// Those of all moves, one after another.
    inputs: Box<[Input]>,
    /// Each move's fault, and the place of its habit.
    moves: Box<[(f32, Option<u16>)]>,
    played: usize,
    expertise: f32,
}

impl Sample {
    /// Unless it `remembers`, the moves before the turn are unknown.
    pub fn of(turn: &Turn, remembers: bool, habits: &Habits) -> Self {
        let Turn { position, reference, rating, speed, .. } = turn;
        let recent = if remembers { turn.recent } else { Recent::UNKNOWN };
        let view = View { position, recent, reference, rating: *rating, speed: *speed };
        let (mut all, mut moves, mut played) = (Vec::new(), Vec::new(), 0);
        for (index, &(mv, ref glance, deep)) in turn.moves.iter().enumerate() {
            let mut inputs = view.basic_inputs(mv, glance);
            view.add_rich_inputs(mv, glance, &mut inputs);
            all.extend_from_slice(&inputs);
            let fault = if mv == reference.best_move { 0 } else { reference.fault(deep) };
            moves.push((fault as f32 / BIT as f32, habits.place(position, mv)));
            played = if mv == turn.played { index } else { played };
        }
        let expertise = rating_share(*rating) as f32 / BIT as f32;
        Self { inputs: all.into(), moves: moves.into(), played, expertise }
    }

    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (&[Input], f32, Option<u16>)> {
        let inputs = self.inputs.chunks(self.inputs.len() / self.moves.len());
        inputs.zip(&self.moves).map(|(inputs, &(fault, habit))| (inputs, fault, habit))
    }

    /// Whether the engine's own arithmetic makes the move that was played the likeliest.
    pub fn is_guessed<const I: usize, const F: usize, const S: usize>(
        &self,
        network: &human::Network<I, F, S>,
        habits: &Habits,
    ) -> bool {
        let logits = self.each().map(|(inputs, fault, habit)| {
            let opinion = network.opinion(inputs);
            (opinion.logit as f32 - opinion.alertness as f32 * fault) / BIT as f32
                + habits.logit(habit, self.expertise)
        });
        let likeliest = logits.enumerate().max_by(|one, other| one.1.total_cmp(&other.1));
        likeliest.is_some_and(|(index, _)| index == self.played)
    }

    /// Adds the gradient of its loss to the two, and gives that loss in bits.
    #[inline(always)]
    fn learn<const I: usize, const F: usize, const S: usize>(
        &self,
        (network, habits): (&Network<I, F, S>, &Habits),
        (gradient, of_habits): (&mut Network<I, F, S>, &mut [[f32; 2]]),
    ) -> f32 {
        let mut passes = Vec::with_capacity(self.moves.len());
        for (inputs, fault, habit) in self.each() {
            let pass = network.forward(inputs);
            let [logit, alertness] = pass.outputs;
            passes.push((
                pass,
                logit - alertness.max(0.0) * fault + habits.logit(habit, self.expertise),
            ));
        }
        let most = passes.iter().map(|&(_, logit)| logit).fold(f32::MIN, f32::max);
        for (_, logit) in &mut passes {
            *logit = (*logit - most).exp2();
        }
        let sum: f32 = passes.iter().map(|(_, odds)| odds).sum();
        for (index, ((inputs, fault, habit), (pass, odds))) in self.each().zip(&passes).enumerate()
        {
            let mut slope = odds / sum - f32::from(index == self.played);
            if (0.0..UNLIKELY).contains(&slope) {
                // The last bits of a float are as good as random.
                if (slope.to_bits() % 4096) as f32 / 4096.0 >= slope / UNLIKELY {
                    continue;
                }
                slope = UNLIKELY;
            }
            // Below 0 the alertness may still learn to rise.
            let is_stuck = pass.outputs[1] <= 0.0 && slope < 0.0;
            let of_alertness = if is_stuck { 0.0 } else { -slope * fault };
            network.backward(inputs, pass, [slope, of_alertness], gradient);
            if let Some(entry) = habit.and_then(|place| of_habits.get_mut(usize::from(place))) {
                entry[0] += slope * (1.0 - self.expertise);
                entry[1] += slope * self.expertise;
            }
        }
        -(passes[self.played].1 / sum).max(1e-9).log2()
    }
}

/// The running means of each weight's gradient, and of its square.
struct Adam(Vec<(f32, f32)>);

impl Adam {
    /// Steps the `weights`, which stay within their `bound`, and clears the `gradient`.
    #[inline(always)]
    fn step(
        &mut self,
        weights: &mut [f32],
        gradient: &mut [f32],
        bounds: &[f32],
        rate: f32,
        decay: f32,
    ) {
        let all = weights.iter_mut().zip(gradient).zip(&mut self.0).zip(bounds);
        for (((weight, slope), (mean, square)), &bound) in all {
            // The constants keep the means of rare weights from becoming subnormal, which is slow.
            *mean = 0.9 * *mean + 0.1 * *slope + 1e-12;
            *square = 0.999 * *square + 0.001 * *slope * *slope + 1e-12;
            *weight -= rate * (*mean / (square.sqrt() + 0.01) + decay * *weight);
            (*weight, *slope) = (weight.max(-bound).min(bound), 0.0);
        }
    }
}

/// Trains `network`, and the `habits` too if it `fits_habits`.
pub fn fit<const I: usize, const F: usize, const S: usize>(
    network: &mut Network<I, F, S>,
    habits: &mut Habits,
    fits_habits: bool,
    samples: &mut [Sample],
    passes: u32,
    random: &mut Random,
) {
    let mut gradient = Network::zeroed();
    let mut of_habits = vec![[0.0; 2]; if fits_habits { habits.logits.len() } else { 0 }];
    let bounds: Vec<_> =
        (0..network.weights.len()).map(|index| 127.0 / Network::<I, F, S>::scale(index)).collect();
    let habit_bounds = vec![127.0 / human::OPENING_ONE as f32; 2 * of_habits.len()];
    let [mut adam, mut habit_adam] =
        [&bounds, &habit_bounds].map(|each| Adam(vec![(0.0, 0.0); each.len()]));
    let bar = progress::bar(0, u64::from(passes) * samples.len() as u64, "moves");
    for _ in 0..passes {
        random.shuffle(samples);
        let mut bits = 0.0;
        for batch in samples.chunks(BATCH) {
            let done = bar.position() as f32 / bar.length().unwrap_or(1) as f32;
            let pace = (50.0 * done).min(f32::midpoint(1.0, (PI * done).cos()));
            vectorised(
                #[inline(always)]
                || {
                    for sample in batch {
                        bits += f64::from(
                            sample.learn((network, habits), (&mut gradient, &mut of_habits)),
                        );
                    }
                    adam.step(
                        &mut network.weights,
                        &mut gradient.weights,
                        &bounds,
                        pace * RATE,
                        DECAY,
                    );
                },
            );
            let (logits, slopes) = (habits.logits.as_flattened_mut(), of_habits.as_flattened_mut());
            habit_adam.step(logits, slopes, &habit_bounds, pace * HABIT_RATE, DECAY / 10.0);
            bar.inc(batch.len() as u64);
        }
        bar.set_message(format!("{:.3} bits a move", bits / samples.len() as f64));
    }
    bar.finish_and_clear();
}
