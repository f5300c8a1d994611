//! The loss, and its descent by Adam.

use std::f32::consts::PI;

use inlay_core::unstable::Random;

use super::Settings;
use super::model::Table;
use super::samples::{Data, SLOT_ROOM, Sample, Samples};

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
/// A weight whose multiples have a mean square above this is coarse: its rounding shows.
const COARSE: f32 = 2.0;
/// Enough samples to estimate a single number from.
const PLENTY: usize = 100_000;

/// The score that a side expects from `value`, when `spread` makes the odds e to 1.
fn expectation(value: f32, spread: f32) -> f32 {
    1.0 / (1.0 + (-value / spread).exp())
}

/// At most about [`PLENTY`] samples, from all over.
fn spread_over(samples: &Samples) -> impl Iterator<Item = &Sample> {
    samples.all.iter().step_by(1 + samples.all.len() / PLENTY)
}

/// The spread with which the first of each pair best predicts the second.
fn best_spread(pairs: &[(f32, f32)]) -> f32 {
    let error = |spread: f32| -> f64 {
        let miss = |&(value, target): &(f32, f32)| expectation(value, spread) - target;
        pairs.iter().map(|pair| f64::from(miss(pair)).powi(2)).sum()
    };
    let (mut low, mut high) = (20.0, 1000.0);
    while high - low > 0.5 {
        let third = (high - low) / 3.0;
        if error(low + third) < error(high - third) { high -= third } else { low += third }
    }
    low
}

/// All that changes during a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub epoch: u32,
    pub steps: u32,
    /// The spread of the evaluation being tuned.
    pub spread: f32,
    pub weights: Table,
    /// Where a weight stays if the games say little of it.
    pub prior: Table,
    pub momentum: Table,
    pub variance: Table,
}

/// All that doesn't.
pub struct Descent<'a> {
    data: &'a Data,
    settings: &'a Settings,
    /// The spread of the searches' scores, which another evaluation may have made.
    score_spread: f32,
    coarse: Vec<bool>,
}

impl<'a> Descent<'a> {
    pub fn new(data: &'a Data, settings: &'a Settings) -> Self {
        let scores: Vec<_> = spread_over(&data.training).map(|s| (s.score, s.result)).collect();
        let mut squares = vec![0.0; SLOT_ROOM];
        for sample in spread_over(&data.training) {
            let uses = data.training.uses(sample);
            for used in uses.plain.iter().chain(uses.danger[0]) {
                squares[used.slot()] += used.times().powi(2);
            }
        }
        let coarse = squares.iter().map(|sum| sum / scores.len() as f32 > COARSE).collect();
        Self { data, settings, score_spread: best_spread(&scores), coarse }
    }

    pub fn start_from(&self, weights: Table) -> State {
        let samples = &self.data.training;
        let pairs: Vec<_> = spread_over(samples)
            .map(|sample| {
                (weights.evaluate(sample, &samples.uses(sample)).value, self.target(sample))
            })
            .collect();
        State { spread: best_spread(&pairs), prior: weights.clone(), weights, ..State::default() }
    }

    fn target(&self, sample: &Sample) -> f32 {
        let share = self.settings.result_share;
        share * sample.result + (1.0 - share) * expectation(sample.score, self.score_spread)
    }

    /// The mean squared error of the expected score.
    pub fn loss(&self, state: &State, samples: &Samples) -> f64 {
        let errors = samples.all.iter().map(|sample| {
            let value = state.weights.evaluate(sample, &samples.uses(sample)).value;
            f64::from(expectation(value, state.spread) - self.target(sample)).powi(2)
        });
        errors.sum::<f64>() / samples.all.len() as f64
    }

    /// Learns from every training sample once, and returns their mean loss.
    ///
    /// The last third of a run has the pawn pinned and the coarse weights rounded and fixed, so
    /// that the others can make up for the rounding. The run ends with all of them rounded.
    pub fn run_epoch(&self, state: &mut State) -> f64 {
        let (epochs, samples) = (self.settings.epochs, self.shuffled(state.epoch));
        let settling_from = 2 * epochs / 3;
        if state.epoch == settling_from {
            self.settle(state);
        }
        let batches = samples.chunks(self.settings.batch as usize);
        let (count, mut loss) = (batches.len() as f32, 0.0);
        for (number, batch) in batches.enumerate() {
            let done = (state.epoch as f32 + number as f32 / count) / epochs as f32;
            let rate = self.settings.rate * f32::midpoint(1.0, (PI * done).cos());
            let slopes = self.slopes(state, batch, &mut loss);
            self.step(state, &slopes, rate, state.epoch >= settling_from);
        }
        state.epoch += 1;
        if state.epoch == epochs {
            state.weights.values_mut().iter_mut().for_each(|value| *value = value.round());
        }
        loss / samples.len() as f64
    }

    fn shuffled(&self, epoch: u32) -> Vec<Sample> {
        let mut random = Random::new(self.settings.seed ^ u64::from(epoch + 1) << 32);
        let mut samples = self.data.training.all.clone();
        random.shuffle(&mut samples);
        samples
    }

    fn settle(&self, state: &mut State) {
        // Too few games can leave a pawn worth anything, so the correction is bounded.
        let terms = self.data.training.terms;
        let factor = (self.settings.pawn / state.weights.pawn(terms)).clamp(0.25, 4.0);
        state.weights.magnify(terms, factor);
        state.prior.magnify(terms, factor);
        state.spread *= factor;
        for (pair, _) in state.weights.0.iter_mut().zip(&self.coarse).filter(|(_, is)| **is) {
            *pair = pair.map(f32::round);
        }
    }

    /// The slope of the mean loss of `batch` by each weight. Its summed loss is added to `loss`.
    fn slopes(&self, state: &State, batch: &[Sample], loss: &mut f64) -> Table {
        let mut slopes = Table::default();
        let unit = 2.0 / (state.spread * batch.len() as f32);
        for sample in batch {
            let uses = self.data.training.uses(sample);
            let evaluation = state.weights.evaluate(sample, &uses);
            let expected = expectation(evaluation.value, state.spread);
            let error = expected - self.target(sample);
            *loss += f64::from(error * error);
            slopes.add_slopes(&evaluation, &uses, unit * error * expected * (1.0 - expected));
        }
        slopes
    }

    fn step(&self, state: &mut State, slopes: &Table, rate: f32, settled: bool) {
        state.steps += 1;
        let warmth = |decay: f32| 1.0 - decay.powf(state.steps as f32);
        let rate = rate * warmth(VARIANCE_DECAY).sqrt() / warmth(MOMENTUM_DECAY);
        let pull = 2.0 * self.settings.pull / self.data.training.all.len() as f32;
        for (index, weight) in state.weights.values_mut().iter_mut().enumerate() {
            if settled && self.coarse[index / 2] {
                continue;
            }
            let slope = slopes.values()[index] + pull * (*weight - state.prior.values()[index]);
            let momentum = &mut state.momentum.values_mut()[index];
            let variance = &mut state.variance.values_mut()[index];
            *momentum += (1.0 - MOMENTUM_DECAY) * (slope - *momentum);
            *variance += (1.0 - VARIANCE_DECAY) * (slope * slope - *variance);
            *weight -= rate * *momentum / (variance.sqrt() + 1e-9);
        }
    }
}
