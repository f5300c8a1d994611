//! Running opinions, of which the histories and the corrections are made.

use bytemuck::Zeroable;

use crate::array::{Array, Length};
use crate::board::{Piece, Square};

/// The strongest opinion, either way.
pub const MAX: i32 = 8192;

/// `opinion` after a `change` within [`MAX`]. Each change also decays it, so it follows recent
/// events and stays in range.
#[inline(always)]
pub fn nudged(opinion: i32, change: i32) -> i32 {
    opinion + change - opinion * change.abs() / MAX
}

/// A sheet keeps an opinion in one byte, which counts in steps of this size.
pub const STEP: i32 = 64;

/// The opinions of one piece's moves, by the square that it goes to.
pub type Row = [i8; Square::COUNT];

/// A row for each piece in each of `CASES` circumstances. With too few bytes for that, rows begin
/// where a hash says and overlap: a piece reaches few squares, so most of a row is never used.
#[derive(Zeroable)]
pub struct Sheet<L: Length, const CASES: usize>(Array<i8, L>);

impl<L: Length, const CASES: usize> Sheet<L, CASES> {
    #[inline(always)]
    fn start(case: usize, piece: Piece) -> usize {
        let number = case * Piece::COUNT + piece.index();
        if L::LEN == CASES * Piece::COUNT * size_of::<Row>() {
            return number * size_of::<Row>();
        }
        let starts = L::LEN.saturating_sub(size_of::<Row>()) as u32;
        ((((number as u32).wrapping_mul(0x9e37_79b9) >> 16) * starts) >> 16) as usize
    }

    /// An empty sheet has no opinion of anything.
    #[inline(always)]
    pub fn row(&self, case: usize, piece: Piece) -> &Row {
        let row = self.0.get(Self::start(case, piece)..).and_then(<[i8]>::first_chunk);
        row.unwrap_or(&[0; Square::COUNT])
    }

    #[inline(always)]
    pub fn nudge(&mut self, case: usize, (piece, to): (Piece, Square), change: i32) {
        if let Some(steps) = self.0.get_mut(Self::start(case, piece) + to.index()) {
            nudge_steps(steps, change);
        }
    }

    /// Halves every opinion.
    pub fn fade(&mut self) {
        self.0.iter_mut().for_each(|steps| *steps /= 2);
    }
}

#[inline_if_hosted(always)]
fn nudge_steps(steps: &mut i8, change: i32) {
    let nearest = (nudged(i32::from(*steps) * STEP, change) + STEP / 2) >> STEP.ilog2();
    *steps = nearest.min(i8::MAX.into()) as i8;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::array::Len;

    const KNIGHT_TO_F3: (Piece, Square) = (Piece::WhiteKnight, Square::F3);

    #[test]
    fn an_opinion_saturates_and_can_still_be_turned() {
        let mut sheet = Sheet::<Len<{ 2 * 768 }>, 2>::zeroed();
        for (times, change, expected) in [(200, 2500, 126..=127), (3, -2500, -50..=-30)] {
            (0..times).for_each(|_| sheet.nudge(1, KNIGHT_TO_F3, change));
            assert!(expected.contains(&sheet.row(1, Piece::WhiteKnight)[Square::F3.index()]));
        }
        assert_eq!(sheet.row(0, Piece::WhiteKnight), &[0; 64]);
    }

    #[test]
    fn a_crowded_sheet_has_a_whole_row_for_every_case() {
        for case in 0..769 {
            let mut sheet = Sheet::<Len<200>, 769>::zeroed();
            sheet.nudge(case, (Piece::BlackKing, Square::H8), -10 * STEP);
            assert_eq!(sheet.row(case, Piece::BlackKing)[Square::H8.index()], -10);
        }
    }
}
