//! Labels that cost next to nothing: a static evaluation's, of positions near those of the games.
//!
//! They bring a new network level with its teacher, so that searched labels only have to teach
//! the rest, and they distil a narrow network from a wide one.

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_core::{Engine, Full};

use super::samples::Sample;
use crate::games::Game;

/// The random moves that lead away from each position of a game. A search evaluates many such
/// lopsided positions, which no game shows.
const STRAY_PLIES: usize = 3;

/// At least `count` samples, labelled by the evaluation of `teacher`.
pub fn samples(
    teacher: &mut Engine<Full>,
    games: &[Game],
    count: usize,
    random: &mut Random,
) -> Result<Vec<Sample>> {
    let mut samples = Vec::with_capacity(count + 1000);
    while samples.len() < count {
        games[random.below(games.len() as u32) as usize].replay(|position, _, _| {
            // Neighbouring positions are too alike to be worth having all.
            if random.below(3) != 0 {
                return;
            }
            let mut stray = position.clone();
            for ply in 0..=STRAY_PLIES {
                if ply > 0 {
                    let moves = stray.legal_moves();
                    let Some(&mv) = moves.get(random.below(moves.len() as u32) as usize) else {
                        return;
                    };
                    stray.play(mv).expect("the move is legal");
                }
                if !stray.in_check() {
                    samples.push(Sample::new(&stray, teacher.score(&stray).0 as i16, None));
                }
            }
        })?;
    }
    Ok(samples)
}
