//! Strays: random moves in the course of a game.
//!
//! A search evaluates mostly positions that good play avoids. Games without strays never show
//! them, so nothing corrects the network there.

use std::ops::Range;

use inlay_core::unstable::{Random, loses_material};
use inlay_core::{Engine, Full, Move};

use super::chance::{shuffled_moves, within};

/// One move in so many is a stray, while the game isn't decided.
const ONE_IN: u32 = 2;
/// The most that a stray may lose.
const TOLERANCE: Range<u32> = 30..130;
/// The side that leads may lose more, and this percentage of its lead, which keeps the game open.
const LEADERS_TOLERANCE: (Range<u32>, i32) = (30..230, 70);

/// Now and then, a move that neither checks nor leaves the static evaluation far below the mover's
/// last `score`.
pub fn choose(engine: &mut Engine<Full>, score: i32, random: &mut Random) -> Option<Move> {
    if random.below(ONE_IN) != 0 {
        return None;
    }
    let (tolerance, percentage) = if score > 0 { LEADERS_TOLERANCE } else { (TOLERANCE, 0) };
    let least = score - within(tolerance, random) as i32 - score * percentage / 100;
    let position = engine.position().clone();
    let (stray, _) = shuffled_moves(&position, random).find(|(mv, after)| {
        !loses_material(&position, *mv) && !after.in_check() && -engine.score(after).0 >= least
    })?;
    Some(stray)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use inlay_core::Position;

    use super::*;
    use crate::network_file::{engine, engine_block};

    #[test]
    fn strays_vary_and_leave_no_queen_hanging() {
        let (mut block, mut random) = (engine_block(1 << 16), Random::new(1));
        let mut engine = engine(&mut block, None, false).unwrap();
        let position: Position =
            "r1b1kbnr/pppp1ppp/2n5/8/3Q3q/4P3/PPP2PPP/RNB1KBNR w KQkq -".parse().unwrap();
        let mut strays = |position: &Position, score| {
            engine.set_position(position.clone());
            let chosen = (0..200).filter_map(|_| choose(&mut engine, score, &mut random));
            chosen.map(Move::to_bits).collect::<BTreeSet<_>>()
        };
        assert!(strays(&Position::start(), 0).len() > 8);
        assert_eq!(strays(&position, 1500), [position.parse_san("Qxh4").unwrap().to_bits()].into());
    }
}
