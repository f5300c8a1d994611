//! Counting the leaves of the tree of legal moves.

use super::movegen::Counter;
use super::{Color, Compact, MoveList, Position, Sliders, Stage};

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
}

impl Position {
    /// [`Self::perft`] for firmware: slower, but it links no big table and needs no move list.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert_eq!(Position::start().perft_compact(2), 400);
    /// ```
    pub fn perft_compact(&self, depth: u32) -> u64 {
        let mut leaves = u64::from(depth == 0);
        if depth > 0 {
            self.for_each_move(Stage::All, &mut |mv| {
                let mut child = self.clone();
                child.make(Compact, mv);
                leaves += child.perft_compact(depth - 1);
            });
        }
        leaves
    }
}
