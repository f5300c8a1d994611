//! From blocks of games to samples, with those of a teacher and of tablebases mixed in.

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_syzygy::Syzygy;
use rayon::prelude::*;

use super::corpus::Block;
use super::labels::Labels;
use super::solved;
use super::stretch::{self, Stretch};
use super::teacher::Teacher;
use crate::games::Game;

/// The blocks that one thread reads at a time.
const SHARE: usize = 8;

pub struct Sampler<'a> {
    pub labels: Labels,
    /// With the share of the games that it labels in place of their own scores.
    pub teacher: Option<(&'a Teacher, f32)>,
    /// With their samples for each of the games'.
    pub tables: Option<(&'a Syzygy, f32)>,
}

impl Sampler<'_> {
    /// The samples of `blocks`, which are the same for a `seed` on any number of threads.
    pub fn read(&self, blocks: &[Block], seed: u64) -> Result<Vec<Stretch>> {
        let shares = blocks.par_chunks(SHARE).enumerate().map(|(share, blocks)| {
            let games = blocks.iter().map(Block::read).collect::<Result<Vec<_>>>()?;
            self.cut(games.into_iter().flatten(), &mut Random::new(seed ^ share as u64))
        });
        Ok(shares.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    pub fn cut(
        &self,
        games: impl Iterator<Item = Game>,
        random: &mut Random,
    ) -> Result<Vec<Stretch>> {
        let mut stretches = Vec::new();
        let share = self.teacher.map_or(0.0, |(_, share)| share);
        let (taught, played): (Vec<_>, _) =
            games.partition(|_| (random.below(1000) as f32) < 1000.0 * share);
        for game in &played {
            self.labels.cut(game, &mut stretches)?;
        }
        if let Some((teacher, _)) = self.teacher {
            teacher.cut(&taught, random, &mut stretches)?;
        }
        if let Some((tables, share)) = self.tables {
            let count = share * stretch::count(&stretches) as f32;
            solved::cut(tables, count as u64, random, &mut stretches);
        }
        Ok(stretches)
    }
}
