//! Contexts: where each king stands, and which officers each side has.
//!
//! They decide how much all else matters, as a queen does for an airy king. So each adds a row to
//! the output's weights, and not to the neurons. That multiplies, as a second layer would, for the
//! cost of a few additions.

use super::Weights;
use super::motifs::{FORCES, force_of};
use crate::board::{Color, Position, Square};
use crate::eval::sets::QUEENSIDE;

const PER_SIDE: usize = Square::COUNT + FORCES;
/// The rows of the contexts: those of the side to move, and then its opponent's.
pub const CONTEXTS: usize = Color::COUNT * PER_SIDE;

/// The rows of the contexts that `position` has.
#[inline(always)]
pub fn contexts(position: &Position) -> [usize; 4] {
    let us = position.side_to_move();
    [
        king(position, us),
        Square::COUNT + force_of(position, us),
        PER_SIDE + king(position, !us),
        PER_SIDE + Square::COUNT + force_of(position, !us),
    ]
}

/// The king's square from its own end, mirrored so that the enemy king is on files a to d.
#[inline(always)]
fn king(position: &Position, color: Color) -> usize {
    let is_mirrored = !QUEENSIDE.contains(position.king(!color));
    position.king(color).relative_to(color).index() ^ (7 * usize::from(is_mirrored))
}

/// Two runs of weights, which fill a cache line.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([i8; 64]);

/// The output's weights in one position: for the side to move's neurons, and then its opponent's.
pub struct OutputRow(heapless::Vec<Line, { Self::MOST_RUNS }>);

impl OutputRow {
    /// Of the widest network.
    pub const MOST_RUNS: usize = 32;

    #[inline(always)]
    pub fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// Becomes the sum of a `bucket`'s row and those of the contexts of `position`, among `rows`.
    #[inline(always)]
    pub fn add_up(
        &mut self,
        bucket: &[Weights],
        rows: &[Weights],
        position: &Position,
    ) -> &[Weights] {
        fn lines(row: &[Weights]) -> &[[i8; 64]] {
            row.as_flattened().as_chunks().0
        }
        let (bucket, rows) = (lines(bucket), lines(rows));
        let row = |context: usize| &rows[context * bucket.len()..][..bucket.len()];
        let [first, second, third, fourth] = contexts(position);
        let (first, others) = (row(first), [row(second), row(third), row(fourth), bucket]);
        for index in 0..bucket.len() {
            let mut sums = first[index];
            for other in others {
                for (sum, &weight) in sums.iter_mut().zip(&other[index]) {
                    *sum = sum.saturating_add(weight);
                }
            }
            let _ = self.0.push(Line(sums));
        }
        bytemuck::must_cast_slice(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(fen: &str) -> [usize; 4] {
        contexts(&fen.parse().unwrap())
    }

    #[test]
    fn a_mirror_or_a_swap_of_colours_changes_no_context() {
        let contexts = of("1k1r4/8/8/8/8/8/6K1/2QN4 w - -");
        assert_eq!(contexts, of("4r1k1/8/8/8/8/8/1K6/4NQ2 w - -"));
        assert_eq!(contexts, of("2qn4/6k1/8/8/8/8/8/1K1R4 b - -"));
        assert_eq!(
            [contexts[0], contexts[2] - PER_SIDE],
            [Square::G2, Square::G1].map(Square::index)
        );
    }

    #[test]
    fn a_sum_of_weights_stops_at_the_largest_byte() {
        let (position, rows) = (Position::start(), [[3; 32]; 2 * CONTEXTS]);
        let sums = OutputRow::new().add_up(&[[-20; 32], [120; 32]], &rows, &position).to_vec();
        assert_eq!(sums, [[-8; 32], [i8::MAX; 32]]);
    }
}
