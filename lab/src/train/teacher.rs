//! Labels that cost next to nothing: a static evaluation's, of positions near those of the games.
//!
//! They bring a new network level with its teacher, so that searched labels only have to teach
//! the rest, and they distil a narrow network from a wide one.

use std::path::Path;

use anyhow::Result;
use inlay_core::Position;
use inlay_core::unstable::{Random, bare_king};

use super::stretch::{Cutter, Stretch};
use crate::games::{Game, expected_result};
use crate::network_file::{NetworkFile, engine, engine_block};
use crate::selfplay::play_at_random;

/// The random moves that lead away from each position of a game. A search evaluates many such
/// lopsided positions, which no game shows.
const STRAY_PLIES: usize = 3;

/// A network, or without one the classic evaluation.
pub struct Teacher(pub Option<NetworkFile>);

impl Teacher {
    pub fn open(name: &Path) -> Result<Self> {
        let path = Some(name).filter(|name| name.as_os_str() != "classic");
        path.map(NetworkFile::read).transpose().map(Self)
    }

    /// Adds samples near the positions of `games` to `stretches`.
    pub fn cut(
        &self,
        games: &[Game],
        random: &mut Random,
        stretches: &mut Vec<Stretch>,
    ) -> Result<()> {
        let mut block = engine_block(0);
        let mut teacher = engine(&mut block, self.0.as_ref(), self.0.is_none())?;
        let mut target = |position: &Position| {
            let is_sample = !position.in_check() && bare_king(position).is_none();
            is_sample.then(|| expected_result(teacher.score(position).0))
        };
        for game in games {
            game.replay(|position, _, _| {
                // Neighbouring positions are too alike to be worth having all.
                if random.below(3) != 0 {
                    return;
                }
                let (mut cutter, mut stray) = (Cutter::new(stretches), position.clone());
                cutter.push(None, &stray, target(&stray));
                for _ in 0..STRAY_PLIES {
                    let Some(mv) = play_at_random(&mut stray, random) else { return };
                    cutter.push(Some(mv), &stray, target(&stray));
                }
            })?;
        }
        Ok(())
    }
}
