//! Files of games, which stay on disk and are read a block at a time.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::games::{Game, Reader};

/// One game in so many is held out, up to a number. Whole games are, since their positions share
/// a result.
const HELD_OUT: usize = 100;
const MOST_HELD_OUT: usize = 4000;
const GAMES_PER_BLOCK: usize = 33;

/// Games that follow one another in a file.
#[derive(Clone)]
pub struct Block {
    path: Arc<Path>,
    offset: u64,
    games: usize,
}

impl Block {
    pub fn read(&self) -> Result<Vec<Game>> {
        Reader::open(&self.path)?.starting_at(self.offset)?.take(self.games).collect()
    }
}

/// The blocks of a file, without the games that `keeps_back` takes.
pub fn blocks(path: &Path, mut keeps_back: impl FnMut(Game) -> bool) -> Result<Vec<Block>> {
    let (mut reader, path) = (Reader::open(path)?, Arc::<Path>::from(path));
    let (mut blocks, mut offset, mut is_open) = (Vec::<Block>::new(), reader.offset(), false);
    while let Some(game) = reader.next() {
        let is_wanted = !keeps_back(game?);
        match blocks.last_mut().filter(|block| is_open && block.games < GAMES_PER_BLOCK) {
            _ if !is_wanted => {}
            Some(block) => block.games += 1,
            None => blocks.push(Block { path: path.clone(), offset, games: 1 }),
        }
        (offset, is_open) = (reader.offset(), is_wanted);
    }
    Ok(blocks)
}

/// The games of some files, in two parts.
#[derive(Default)]
pub struct Corpus {
    pub training: Vec<Block>,
    pub held_out: Vec<Game>,
}

impl Corpus {
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let mut numbers = 0..;
        self.training.extend(blocks(path, |game| {
            let is_due = numbers.next().is_some_and(|number| number % HELD_OUT == 0);
            let is_held = is_due && self.held_out.len() < MOST_HELD_OUT;
            self.held_out.extend(is_held.then_some(game));
            is_held
        })?);
        Ok(())
    }
}
