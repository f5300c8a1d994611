//! Random moves and numbers.

use std::ops::Range;

use inlay_core::unstable::Random;
use inlay_core::{Move, Position};

/// Plays a random legal move, if there is one.
pub fn play_at_random(position: &mut Position, random: &mut Random) -> Option<Move> {
    let moves = position.legal_moves();
    let mv = *moves.get(random.below(moves.len() as u32) as usize)?;
    position.play(mv).ok().map(|_| mv)
}

/// Each legal move, in a random order, with the position after it.
pub fn shuffled_moves<'a>(
    position: &'a Position,
    random: &mut Random,
) -> impl Iterator<Item = (Move, Position)> + use<'a> {
    let mut moves = position.legal_moves().to_vec();
    random.shuffle(&mut moves);
    moves.into_iter().filter_map(|mv| {
        let mut after = position.clone();
        after.play(mv).ok().map(|_| (mv, after))
    })
}

pub fn within(range: Range<u32>, random: &mut Random) -> u32 {
    range.start + random.below(range.len() as u32)
}
