//! Steps of gradient descent, with each batch shared among the threads of the pool.

use rayon::prelude::*;

use super::floats::{Floats, update};
use super::optimiser::{Optimiser, Step};
use super::stretch::{self, Stretch};
use super::weights::{Layer, Weights};
use super::{pass, ranking};

/// Adam's first steps know too little of the slopes to be taken in full.
const WARM_UP_STEPS: f32 = 100.0;
/// The steps between two updates of the average.
const AVERAGE_STEPS: u64 = 8;
/// The cells of a gradient that are worth giving to a thread.
const CHUNK: usize = 4096;

#[derive(Clone, Copy)]
pub struct Settings {
    pub batch: usize,
    pub decay: f32,
    /// The weight of the comparisons of moves, beside that of the scores.
    pub ranking: f32,
    /// The samples over which the average forgets all but 1/e of what it was.
    pub average: Option<f32>,
}

/// All that a checkpoint keeps.
#[derive(Clone, PartialEq)]
pub struct Trainer {
    pub weights: Weights,
    /// A running average of the weights, which is free of the last steps' noise.
    pub average: Weights,
    pub optimiser: Optimiser,
    pub samples: u64,
}

impl Trainer {
    pub fn new(weights: Weights) -> Self {
        let optimiser = Optimiser::new(&weights.shape);
        Self { average: weights.clone(), weights, optimiser, samples: 0 }
    }

    /// Learns from each sample once, at the `rate` for the samples done, and gives their mean loss.
    pub fn learn(
        &mut self,
        stretches: &mut [Stretch],
        settings: Settings,
        rate: impl Fn(u64) -> f32,
    ) -> f64 {
        let Settings { batch, decay, ranking, average } = settings;
        let mut gradients = vec![Weights::zeros(self.weights.shape); rayon::current_num_threads()];
        let (mut loss, all) = (0.0, stretch::count(stretches));
        let batches = all.div_ceil(batch as u64).max(1) as usize;
        for stretches in stretches.chunks_mut(stretches.len().div_ceil(batches).max(1)) {
            loss += self.find_gradients(stretches, ranking, &mut gradients);
            self.samples += stretch::count(stretches);
            let warmth = ((self.optimiser.steps + 1) as f32 / WARM_UP_STEPS).min(1.0);
            let step = Step { rate: warmth * rate(self.samples), decay, samples: batch };
            self.optimiser.step(&mut self.weights, gather(&mut gradients), step);
            if let Some(horizon) =
                average.filter(|_| self.optimiser.steps.is_multiple_of(AVERAGE_STEPS))
            {
                let kept = (-(AVERAGE_STEPS as f32) * batch as f32 / horizon).exp();
                self.average.move_towards(&self.weights, 1.0 - kept);
            }
        }
        if average.is_none() {
            self.average.clone_from(&self.weights);
        }
        loss / all as f64
    }

    /// Leaves a part of the batch's gradient in each of `gradients`, and gives its scores' loss.
    fn find_gradients(
        &self,
        batch: &mut [Stretch],
        ranking: f32,
        gradients: &mut [Weights],
    ) -> f64 {
        let share = batch.len().div_ceil(gradients.len());
        // Positions of one stage use the same rows, which then stay in the cache.
        batch.chunks_mut(share).for_each(|own| own.sort_by_cached_key(Stretch::men));
        let parts = gradients.par_iter_mut().enumerate().map(|(part, gradient)| {
            gradient.layers.iter_mut().for_each(|layer| layer.cells.fill(Floats::ZERO));
            let own = batch.chunks(share).nth(part).unwrap_or_default();
            if ranking > 0.0 {
                ranking::learn(&self.weights, own, ranking, self.samples, gradient);
            }
            pass::loss(&self.weights, own, Some(gradient))
        });
        parts.sum()
    }
}

/// Adds the threads' gradients up in the first.
fn gather(gradients: &mut [Weights]) -> &mut Weights {
    let (sum, others) = gradients.split_first_mut().expect("there is a thread");
    for layer in Layer::ALL {
        sum[layer].cells.par_chunks_mut(CHUNK).enumerate().for_each(|(chunk, sums)| {
            for other in &*others {
                update(sums, &other[layer].cells[chunk * CHUNK..], |sum, part| *sum += part);
            }
        });
    }
    sum
}

/// The mean loss of `weights`.
pub fn loss(weights: &Weights, stretches: &[Stretch]) -> f64 {
    let sum: f64 = stretches.par_chunks(1024).map(|part| pass::loss(weights, part, None)).sum();
    sum / stretch::count(stretches).max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::super::weights::tests::times;
    use super::*;

    #[test]
    fn every_part_of_every_threads_gradient_is_gathered() {
        assert!(*gather(&mut [1.0, 2.0, 4.0].map(times)) == times(7.0));
    }
}
