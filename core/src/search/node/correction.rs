//! Correction history: similar positions have similar errors of static evaluation, so the search
//! measures those errors and corrects for them.

use bytemuck::Zeroable;

use super::{Searcher, Supervisor};
use crate::array::{Array, Length};
use crate::backend::prefetch;
use crate::board::{Color, PieceKind, Position};
use crate::eval::{Score, draws, endgames, nnue::Simd};
use crate::profile::{Class, Profile};
use crate::search::Techniques;
use crate::search::ordering::{PieceTo, gravity};

/// The features by which positions are alike.
const FEATURES: usize = 6;

/// One table for all features, each of which hashes to a slot.
#[derive(Zeroable)]
pub struct Corrections<P: Profile>(Array<i16, P::Corrections>);

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// The tiny profile has time for only the first few.
    const FEATURES_USED: usize = if matches!(P::CLASS, Class::Tiny) { 3 } else { FEATURES };

    /// The static evaluation `raw`, faded as the fifty-move rule nears, and corrected.
    #[inline_if_hosted(always)]
    pub(super) fn corrected(&self, raw: Score) -> Score {
        // Faded scores that earlier moves left in the TT would outweigh progress towards the mate.
        if endgames::has_bare_king(&self.position) {
            return raw;
        }
        // A known draw has no error to correct.
        if P::KNOWS_DRAWS && raw == Score::DRAW && draws::is_known_draw(&self.position) {
            return raw;
        }
        let faded = raw.0 * (256 - self.position.halfmove_clock().min(100) as i32) / 256;
        Score::evaluation(faded + self.correction())
    }

    #[inline(always)]
    fn correction(&self) -> i32 {
        let (params, slots) = (self.params(), self.correction_slots());
        let weights = [
            params.correction_pieces,
            params.correction_pieces,
            params.correction_last_move,
            params.correction_pawns,
            params.correction_last_moves,
            params.correction_their_moves,
        ];
        let mut sum = 0;
        for feature in 0..Self::FEATURES_USED {
            let error = self.memory.corrections.0[slots[feature] % P::Corrections::LEN];
            sum += weights[feature] * i32::from(error);
        }
        sum / gravity::MAX
    }

    /// Has the position's corrections fetched, which takes about as long as evaluating it.
    #[inline(always)]
    pub(super) fn prefetch_corrections(&self) {
        if P::BIG_TABLES {
            for slot in self.correction_slots() {
                prefetch(&self.memory.corrections.0[slot % P::Corrections::LEN]);
            }
        }
    }

    /// Records that a search of `depth` plies scored `error` above the corrected evaluation.
    #[inline]
    pub(super) fn update_correction(&mut self, error: i32, depth: i32) {
        if self.uses(Techniques::CORRECTION_HISTORY) {
            let change = (error * depth * 3 / 4).clamp(-gravity::MAX / 4, gravity::MAX / 4);
            for &slot in &self.correction_slots()[..Self::FEATURES_USED] {
                let error = &mut self.memory.corrections.0[slot % P::Corrections::LEN];
                *error = gravity::apply((*error).into(), change) as i16;
            }
        }
    }

    /// Each feature's slot. Hashing bitboards here costs less than updating more Zobrist keys.
    #[inline_if_hosted(always)]
    fn correction_slots(&self) -> [usize; FEATURES] {
        let position = &self.position;
        let pieces = |color| {
            let own = position.by_color(color) & !position.by_kind(PieceKind::Pawn);
            own.0 ^ (own & position.straight_sliders()).0.rotate_left(32)
        };
        let [last, ours, _] = self.moves_before(0);
        let last_with = |other: PieceTo| (last.index() << 10 | other.index()) as u64;
        let slot =
            |feature| hash(feature, P::Corrections::LEN.ilog2()) ^ position.side_to_move().index();
        let mut slots = [0; FEATURES];
        (slots[0], slots[1]) = (slot(pieces(Color::White)), slot(pieces(Color::Black)));
        slots[2] = slot(last.index() as u64);
        if Self::FEATURES_USED == FEATURES {
            slots[3] = slot(pawn_structure(position));
            (slots[4], slots[5]) =
                (slot(last_with(ours)), slot(last_with(self.moves_before(1)[1])));
        }
        slots
    }
}

/// A key of the pawn structure.
#[inline(always)]
pub fn pawn_structure(position: &Position) -> u64 {
    let pawns = position.by_kind(PieceKind::Pawn);
    pawns.0 ^ (pawns & position.by_color(Color::White)).0.rotate_left(27)
}

/// Hashes `feature` down to so many `bits`. It multiplies by halves, as small processors must.
#[inline(always)]
pub fn hash(feature: u64, bits: u32) -> usize {
    let high = ((feature >> 32) as u32).wrapping_mul(0x7f4a_7c15).rotate_left(15);
    ((feature as u32 ^ high).wrapping_mul(0x9e37_79b9) >> (32 - bits)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::rig::{START, at};

    #[test]
    fn an_error_corrects_like_positions_with_the_same_side_to_move() {
        at(START, |rig| {
            rig.update_correction(300, 8);
            let whole = rig.corrected(Score(0));
            rig.play("e2e4");
            assert_eq!(rig.corrected(Score(0)), Score(0));
            rig.play("e7e5");
            assert!((Score(1)..whole).contains(&rig.corrected(Score(0))));
        });
    }
}
