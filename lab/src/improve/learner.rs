//! A round's training, on its own games and on those of earlier rounds.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::PathBuf;

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_syzygy::Syzygy;

use super::course;
use super::folder::Folder;
use crate::network_file::NetworkFile;
use crate::selfplay::mix;
use crate::train::corpus::{self, Block};
use crate::train::labels::Labels;
use crate::train::sampler::Sampler;
use crate::train::trainer::Trainer;
use crate::train::{SOLVED_SHARE, checkpoint, finish, quantise, share};

/// A round replays no game more often than this, or a few would be learned by heart.
const MOST_REPLAYS: usize = 2;
/// The blocks whose games guide the rounding and the swings.
const FINISHING: usize = 80;

#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
pub struct Recipe {
    /// The learning rate
    #[arg(long, default_value_t = 0.0004, value_parser = share)]
    rate: f32,
    /// The games that are learned from again for each new one, if enough are kept
    #[arg(long, default_value_t = 10)]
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
            course::teach(&mut trainer, &blocks, &self.sampler, self.recipe.rate, &mut random)?;
            checkpoint::save(&folder.checkpoint(), &trainer, &round)?;
        }
        let games = blocks.iter().take(FINISHING).map(Block::read).collect::<Result<Vec<_>>>()?;
        finish(trainer.average, best.header().wdl, &games.concat(), &self.sampler)?
            .write(&folder.network(round))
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
        let again = (chosen.len() * usize::from(self.recipe.replay)).min(MOST_REPLAYS * kept.len());
        chosen.extend(kept.into_iter().cycle().take(again).cloned());
        random.shuffle(&mut chosen);
        Ok(chosen)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use clap::{Args, FromArgMatches};
    use inlay_core::Position;

    use super::*;
    use crate::games::{Game, Writer};

    fn recipe(words: &[&str]) -> Recipe {
        let command = Recipe::augment_args(clap::Command::new("").no_binary_name(true));
        Recipe::from_arg_matches(&command.get_matches_from(words)).unwrap()
    }

    /// Games of one move from the first position, in which White has that `score`.
    fn write(path: &Path, games: usize, score: i16) {
        let (start, mut writer) = (Position::start(), Writer::append_to(path).unwrap());
        let game = Game { moves: vec![(start.legal_moves()[0], score)], start, half_points: 1 };
        (0..games).for_each(|_| writer.write(&game).unwrap());
    }

    fn folder(place: &Path) -> Folder {
        Folder::open(&place.join("run"), &NetworkFile::read_or_built_in(None).unwrap()).unwrap()
    }

    #[test]
    fn a_round_replays_its_own_games_and_those_from_elsewhere_up_to_twice() {
        let place = tempfile::tempdir().unwrap();
        let (folder, other) = (folder(place.path()), place.path().join("other.games"));
        write(&folder.games(1), 1, 0);
        write(&other, 1, 2);
        let scores = |replay| {
            let recipe = recipe(&["--replay", replay, "--games", other.to_str().unwrap()]);
            let mut learner = Learner::new(&recipe, None).unwrap();
            let blocks = learner.choose_blocks(&folder, &mut Random::new(1)).unwrap();
            let mut scores: Vec<_> =
                blocks.iter().map(|block| block.read().unwrap()[0].moves[0].1).collect();
            scores.sort_unstable();
            scores
        };
        assert_eq!(scores("2"), [0, 0, 2]);
        assert_eq!(scores("99"), [0, 0, 0, 2, 2]);
    }
}
