//! Steps of gradient descent, on a cosine schedule, with each batch shared among threads.

use std::f32::consts::PI;

use super::model::{self, Target, Weights};
use super::optimiser::{self, Optimiser, Step};
use super::samples::Sample;

/// The learning rate climbs for this share of the run, and ends at this share of its top.
const WARM_UP: f32 = 0.01;
const FLOOR: f32 = 0.005;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub samples: u64,
    pub batch: usize,
    pub rate: f32,
    pub decay: f32,
}

pub struct Trainer {
    pub weights: Weights,
    pub optimiser: Optimiser,
    /// One for each thread.
    gradients: Vec<Weights>,
    target: Target,
    schedule: Schedule,
    done: u64,
}

impl Trainer {
    pub fn new(weights: Weights, target: Target, schedule: Schedule, threads: usize) -> Self {
        let gradients = vec![Weights::zeros(weights.shape); threads];
        Self { optimiser: Optimiser::new(&weights), weights, gradients, target, schedule, done: 0 }
    }

    /// Takes up a run whose optimiser has been restored.
    pub fn go_on_from(&mut self, samples: u64) {
        self.done = samples;
        self.optimiser.write(&mut self.weights);
    }

    pub fn samples_done(&self) -> u64 {
        self.done
    }

    pub fn samples_left(&self) -> u64 {
        self.schedule.samples.saturating_sub(self.done)
    }

    /// The mean loss on `samples`.
    pub fn loss(&self, samples: &[Sample]) -> f64 {
        model::loss(&self.weights, samples, self.target, None) / samples.len().max(1) as f64
    }

    /// Learns from each of `samples` once, and gives their mean loss on the way.
    pub fn learn(&mut self, samples: &[Sample]) -> f64 {
        let sum: f64 = samples.chunks(self.schedule.batch).map(|batch| self.step(batch)).sum();
        sum / samples.len() as f64
    }

    fn step(&mut self, batch: &[Sample]) -> f64 {
        let loss = self.find_gradient(batch);
        self.done += batch.len() as u64;
        let Schedule { samples, batch: size, rate, decay } = self.schedule;
        let along = self.done as f32 / samples as f32;
        let cosine = FLOOR + (1.0 - FLOOR) * f32::midpoint(1.0, (PI * along).cos());
        let rate = rate * cosine * (along / WARM_UP).min(1.0);
        let step = Step { number: self.done.div_ceil(size as u64), rate, decay, samples: size };
        self.optimiser.step(&self.gradients[0], step);
        self.optimiser.write(&mut self.weights);
        loss
    }

    /// Leaves the batch's gradient in the first thread's, and gives its loss.
    fn find_gradient(&mut self, batch: &[Sample]) -> f64 {
        let (weights, target) = (&self.weights, self.target);
        let mut shares = batch.chunks(batch.len().div_ceil(self.gradients.len()));
        let work = |gradient: &mut Weights, share: Option<&[Sample]>| {
            gradient.all_mut().fill(0.0);
            model::loss(weights, share.unwrap_or_default(), target, Some(gradient))
        };
        let (first, others) = self.gradients.split_first_mut().expect("there is a thread");
        let loss = std::thread::scope(|scope| {
            let own_share = shares.next();
            let spawn = |gradient| {
                let share = shares.next();
                scope.spawn(move || work(gradient, share))
            };
            let threads: Vec<_> = others.iter_mut().map(spawn).collect();
            work(first, own_share)
                + threads
                    .into_iter()
                    .map(|thread| thread.join().expect("no thread panics"))
                    .sum::<f64>()
        });
        for other in others {
            optimiser::add(first.all_mut(), other.all());
        }
        loss
    }
}
