//! Counting the leaves of the tree of legal moves.

use super::movegen::Counter;
use super::{Color, MoveList, Position, Sliders, Stage};

/// The leaves `depth` plies below `position`.
pub fn count(cpu: impl Sliders, position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.legal_moves().len() as u64,
        _ => cpu.enabled(
            #[inline(always)]
            move || match position.side_to_move() {
                Color::White => count_for(Color::White, cpu, position, depth),
                Color::Black => count_for(Color::Black, cpu, position, depth),
            },
        ),
    }
}

/// It is inlined once for each side, which the compiler then knows.
#[inline(always)]
fn count_for(us: Color, cpu: impl Sliders, position: &Position, depth: u32) -> u64 {
    let mut moves = MoveList::default();
    position.generate_for(us, cpu, Stage::All, &mut |mv| moves.push(mv));
    let mut leaves = 0;
    for &mv in &moves {
        let mut child = position.clone();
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
}
