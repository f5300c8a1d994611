//! One run of training through some games, at a steady rate.
//!
//! The rate never rises, and the result is a running average of the weights. So a course adds to
//! what the network knows, even where the games that taught it are gone.

use anyhow::Result;
use inlay_core::unstable::Random;

use crate::train::corpus::Block;
use crate::train::sampler::Sampler;
use crate::train::stretch;
use crate::train::trainer::{Settings, Trainer};

/// The blocks of games that are shuffled together: up to a few million samples.
const LESSON: usize = 1500;
/// These two are for a network that is already good, and `train`'s defaults for a new one.
const BATCH: usize = 16_384;
const DECAY: f32 = 0.04;
/// The share of a course's samples over which the weights are averaged.
const AVERAGE: f32 = 0.3;

pub fn teach(
    trainer: &mut Trainer,
    blocks: &[Block],
    sampler: &Sampler,
    rate: f32,
    random: &mut Random,
) -> Result<()> {
    for lesson_blocks in blocks.chunks(LESSON) {
        let mut lesson = sampler.read(lesson_blocks, random.bits())?;
        random.shuffle(&mut lesson);
        let per_block = stretch::count(&lesson) as f32 / lesson_blocks.len() as f32;
        let average = Some(AVERAGE * per_block * blocks.len() as f32);
        let ranking = sampler.labels.ranking;
        let settings = Settings { batch: BATCH, decay: DECAY, ranking, average };
        trainer.learn(&mut lesson, settings, |_| rate);
    }
    Ok(())
}
