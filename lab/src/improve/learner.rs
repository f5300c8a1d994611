//! A round's training: the new games and some earlier ones, at a low and steady rate.
//!
//! The rate never rises, and the candidate is a running average of the weights. So a round adds to
//! what the network knows, even where the games that taught it are gone.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::PathBuf;

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_syzygy::Syzygy;

use super::folder::Folder;
use crate::network_file::NetworkFile;
use crate::selfplay::mix;
use crate::train::corpus::{self, Block};
use crate::train::labels::Labels;
use crate::train::sampler::Sampler;
use crate::train::trainer::{Settings, Trainer};
use crate::train::{BATCH, DECAY, SOLVED_SHARE, checkpoint, finish, positive, quantise, share};

/// The blocks of games that are shuffled together: a few million samples.
const LESSON: usize = 1500;
/// The blocks whose games guide the rounding and the swings.
const FINISHING: usize = 80;

#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
pub struct Recipe {
    /// The learning rate
    #[arg(long, default_value_t = 0.0002, value_parser = share)]
    rate: f32,
    /// The samples over which the candidate's weights are averaged
    #[arg(long, value_name = "MILLIONS", default_value_t = 16.0, value_parser = positive)]
    average: f32,
    /// The games that are learned from again for each new one
    #[arg(long, default_value_t = 2)]
    replay: u16,
    /// The last rounds, from which those are drawn
    #[arg(long, value_name = "ROUNDS", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..))]
    window: u16,
    /// Files of games from elsewhere, which are drawn from too
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    labels: Labels,
}

pub struct Learner<'a> {
    recipe: &'a Recipe,
    sampler: Sampler<'a>,
    /// The blocks of each round in the window.
    blocks: BTreeMap<usize, Vec<Block>>,
    from_elsewhere: Vec<Block>,
}

impl<'a> Learner<'a> {
    pub fn new(recipe: &'a Recipe, tables: Option<&'a Syzygy>) -> Result<Self> {
        let tables = tables.map(|tables| (tables, SOLVED_SHARE));
        let sampler = Sampler { labels: recipe.labels, teacher: None, tables };
        let mut from_elsewhere = Vec::new();
        for path in &recipe.games {
            from_elsewhere.extend(corpus::blocks(path, |_| false)?);
        }
        Ok(Self { recipe, sampler, blocks: BTreeMap::new(), from_elsewhere })
    }

    /// Makes `network` the one that the next round's training goes on from.
    pub fn adopt(folder: &Folder, network: &NetworkFile) -> Result<()> {
        checkpoint::save(&folder.checkpoint(), &Trainer::new(quantise::import(network)), &0)
    }

    /// Writes the candidate of the round in hand. The checkpoint's note is the last round learned.
    pub fn train(&mut self, folder: &Folder) -> Result<()> {
        let (round, best) = (folder.state.round(), NetworkFile::read(&folder.best())?);
        let (mut trainer, learned) = checkpoint::load::<usize>(&folder.checkpoint())?
            .unwrap_or_else(|| (Trainer::new(quantise::import(&best)), 0));
        let mut random = Random::new(mix([folder.state.seed, round as u64]));
        let blocks = self.choose_blocks(folder, &mut random)?;
        if learned != round {
            let average = Some(self.recipe.average * 1e6);
            let ranking = self.recipe.labels.ranking;
            let settings = Settings { batch: BATCH as usize, decay: DECAY, ranking, average };
            for blocks in blocks.chunks(LESSON) {
                let mut lesson = self.sampler.read(blocks, random.bits())?;
                random.shuffle(&mut lesson);
                trainer.learn(&lesson, settings, |_| self.recipe.rate);
            }
            checkpoint::save(&folder.checkpoint(), &trainer, &round)?;
        }
        let games = blocks.iter().take(FINISHING).map(Block::read).collect::<Result<Vec<_>>>()?;
        let finished = finish(&trainer.average, &games.concat(), &self.sampler)?;
        // Quick games draw too seldom for a fit of their own.
        quantise::export(&finished, best.header().wdl).write(&folder.network(round))
    }

    fn choose_blocks(&mut self, folder: &Folder, random: &mut Random) -> Result<Vec<Block>> {
        let round = folder.state.round();
        let first = (round + 1).saturating_sub(self.recipe.window.into());
        self.blocks = self.blocks.split_off(&first);
        for round in first..=round {
            let path = folder.games(round);
            if !path.exists() {
                self.blocks.remove(&round);
            } else if let Entry::Vacant(unread) = self.blocks.entry(round) {
                unread.insert(corpus::blocks(&path, |_| false)?);
            }
        }
        let mut chosen = self.blocks.get(&round).cloned().unwrap_or_default();
        let mut kept: Vec<_> = self.blocks.values().flatten().chain(&self.from_elsewhere).collect();
        random.shuffle(&mut kept);
        let again = chosen.len() * usize::from(self.recipe.replay);
        chosen.extend(kept.into_iter().cycle().take(again).cloned());
        random.shuffle(&mut chosen);
        Ok(chosen)
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, FromArgMatches};
    use inlay_core::Position;

    use super::*;
    use crate::games::{Game, Writer};

    #[test]
    fn a_round_replays_games_from_elsewhere_beside_its_own() {
        let place = tempfile::tempdir().unwrap();
        let first = NetworkFile::read_or_built_in(None).unwrap();
        let folder = Folder::open(&place.path().join("run"), &first).unwrap();
        let other = place.path().join("other.games");
        for (path, half_points) in [(&folder.games(1), 0), (&other, 2)] {
            let start = Position::start();
            let game = Game { moves: vec![(start.legal_moves()[0], 0)], start, half_points };
            Writer::append_to(path).unwrap().write(&game).unwrap();
        }
        let words = ["improve", "--replay", "4", "--games", other.to_str().unwrap()];
        let matches = Recipe::augment_args(clap::Command::new("")).get_matches_from(words);
        let recipe = Recipe::from_arg_matches(&matches).unwrap();
        let mut learner = Learner::new(&recipe, None).unwrap();
        let blocks = learner.choose_blocks(&folder, &mut Random::new(1)).unwrap();
        let mut results: Vec<_> =
            blocks.iter().map(|block| block.read().unwrap()[0].half_points).collect();
        results.sort_unstable();
        assert_eq!(results, [0, 0, 0, 2, 2]);
    }
}
