//! Counting the leaves of the tree of legal moves.

use super::movegen::Counter;
use super::{Color, Position, Sliders, Stage};

/// The leaves `depth` plies below `position`.
pub fn count(cpu: impl Sliders, position: &Position, depth: u32) -> u64 {
    match (depth, position.side_to_move()) {
        (0, _) => 1,
        (_, Color::White) => count_for::<true>(cpu, position, depth),
        (_, Color::Black) => count_for::<false>(cpu, position, depth),
    }
}

fn count_for<const WHITE: bool>(cpu: impl Sliders, position: &Position, depth: u32) -> u64 {
    let us = if WHITE { Color::White } else { Color::Black };
    if depth == 1 {
        return position.legal_moves().len() as u64;
    }
    let moves = cpu.enabled(
        #[inline(always)]
        || {
            let mut moves = super::MoveList::default();
            position.generate_for(us, cpu, Stage::All, &mut |mv| moves.push(mv));
            moves
        },
    );
    cpu.enabled(
        #[inline(always)]
        || {
            let mut leaves = 0;
            for &mv in &moves {
                let mut child = position.clone();
                // Saying again whose turn it is lets the compiler specialise all that follows.
                child.side_to_move = us;
                child.advance(cpu, mv);
                leaves += if depth == 2 {
                    let mut counter = Counter(0);
                    child.generate_for(!us, cpu, Stage::All, &mut counter);
                    counter.0.into()
                } else {
                    count(cpu, &child, depth - 1)
                };
            }
            leaves
        },
    )
}
