//! History tables, and the gravity formula that updates their entries.

use bytemuck::Zeroable;

use crate::array::{Array, Length};
use crate::board::{Piece, Square};

/// The largest history entry, either way.
pub const MAX: i32 = 8192;

/// History gravity: `entry` after a bonus or malus of `change`. Each update also pulls it towards
/// 0, so it follows recent results and stays within [`MAX`].
#[inline(always)]
pub fn apply(entry: i32, change: i32) -> i32 {
    entry + change - entry * change.abs() / MAX
}

/// A table keeps an entry in one byte, in steps of this size.
pub const STEP: i32 = 64;

/// One piece's history entries, by destination square.
pub type Row = [i8; Square::COUNT];

/// A row for each piece in each of `BUCKETS` buckets.
///
/// With too few bytes for that, rows start at a hashed offset and overlap. A piece reaches few
/// squares, so most of a row is unused.
#[derive(Zeroable)]
pub struct HistoryTable<L: Length, const BUCKETS: usize>(Array<i8, L>);

impl<L: Length, const BUCKETS: usize> HistoryTable<L, BUCKETS> {
    #[inline(always)]
    fn start(bucket: usize, piece: Piece) -> usize {
        let number = bucket * Piece::COUNT + piece.index();
        if L::LEN == BUCKETS * Piece::COUNT * size_of::<Row>() {
            return number * size_of::<Row>();
        }
        let starts = L::LEN.saturating_sub(size_of::<Row>()) as u32;
        ((((number as u32).wrapping_mul(0x9e37_79b9) >> 16) * starts) >> 16) as usize
    }

    /// A table of length 0 gives zeros.
    #[inline(always)]
    pub fn row(&self, bucket: usize, piece: Piece) -> &Row {
        let row = self.0.get(Self::start(bucket, piece)..).and_then(<[i8]>::first_chunk);
        row.unwrap_or(&[0; Square::COUNT])
    }

    #[inline(always)]
    pub fn update(&mut self, bucket: usize, (piece, to): (Piece, Square), change: i32) {
        if let Some(steps) = self.0.get_mut(Self::start(bucket, piece) + to.index()) {
            update_entry(steps, change);
        }
    }

    /// Takes about a third off every entry.
    #[inline(always)]
    pub fn age(&mut self) {
        age(&mut self.0);
    }
}

#[inline(never)]
fn age(entries: &mut [i8]) {
    for steps in entries {
        *steps = (i16::from(*steps) * 11 / 16) as i8;
    }
}

#[inline_if_hosted(always)]
fn update_entry(steps: &mut i8, change: i32) {
    let nearest = (apply(i32::from(*steps) * STEP, change) + STEP / 2) >> STEP.ilog2();
    *steps = nearest.min(i8::MAX.into()) as i8;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::array::Len;

    const KNIGHT_TO_F3: (Piece, Square) = (Piece::WhiteKnight, Square::F3);

    #[test]
    fn an_entry_saturates_and_can_still_be_turned() {
        let mut history = HistoryTable::<Len<{ 2 * 768 }>, 2>::zeroed();
        for (times, change, expected) in [(200, 2500, 126..=127), (3, -2500, -50..=-30)] {
            (0..times).for_each(|_| history.update(1, KNIGHT_TO_F3, change));
            assert!(expected.contains(&history.row(1, Piece::WhiteKnight)[Square::F3.index()]));
        }
        assert_eq!(history.row(0, Piece::WhiteKnight), &[0; 64]);
    }

    #[test]
    fn a_crowded_table_has_a_whole_row_for_every_bucket() {
        for bucket in 0..769 {
            let mut history = HistoryTable::<Len<200>, 769>::zeroed();
            history.update(bucket, (Piece::BlackKing, Square::H8), -10 * STEP);
            assert_eq!(history.row(bucket, Piece::BlackKing)[Square::H8.index()], -10);
        }
    }
}
