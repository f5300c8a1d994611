//! Correction history: similar positions have similar errors of static evaluation, so the search
//! measures those errors and corrects for them.

use bytemuck::Zeroable;

use super::{Searcher, Supervisor};
use crate::array::{Array, Length};
use crate::board::{Color, PieceKind, Position};
use crate::eval::{Score, draws, endgames, nnue::Simd};
use crate::profile::Profile;
use crate::search::Techniques;
use crate::search::ordering::gravity;

/// One table each for the pawns, White's pieces, Black's pieces and the last two moves.
const TABLES: usize = 4;

#[derive(Zeroable)]
pub struct Corrections<P: Profile>([Array<i16, P::Corrections>; TABLES]);

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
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
        if P::Corrections::LEN == 0 {
            return 0;
        }
        let params = self.params();
        let weights = [
            params.correction_pawns,
            params.correction_pieces,
            params.correction_pieces,
            params.correction_last_moves,
        ];
        let mut correction = 0;
        for (feature, slot) in self.correction_slots().into_iter().enumerate() {
            correction += weights[feature] * i32::from(self.memory.corrections.0[feature][slot]);
        }
        correction / gravity::MAX
    }

    /// Records that a search of `depth` plies scored `error` above the corrected evaluation.
    #[inline]
    pub(super) fn update_correction(&mut self, error: i32, depth: i32) {
        if P::Corrections::LEN > 0 && self.uses(Techniques::CORRECTION_HISTORY) {
            let change = (error * depth).clamp(-gravity::MAX / 4, gravity::MAX / 4);
            for (feature, slot) in self.correction_slots().into_iter().enumerate() {
                let error = &mut self.memory.corrections.0[feature][slot];
                *error = gravity::apply((*error).into(), change) as i16;
            }
        }
    }

    /// Each table's index. Hashing bitboards here costs less than updating more Zobrist keys.
    #[inline_if_hosted(always)]
    fn correction_slots(&self) -> [usize; TABLES] {
        let position = &self.position;
        let pawns = position.by_kind(PieceKind::Pawn);
        let pieces = |color| {
            let own = position.by_color(color) & !pawns;
            own.0 ^ (own & position.straight_sliders()).0.rotate_left(21)
        };
        let [last, before, _] = self.moves_before(0);
        let slot =
            |feature| hash(feature, P::Corrections::LEN.ilog2()) ^ position.side_to_move().index();
        [
            slot(pawn_structure(position)),
            slot(pieces(Color::White)),
            slot(pieces(Color::Black)),
            slot((last.index() << 10 | before.index()) as u64),
        ]
    }
}

/// A key of the pawn structure.
#[inline(always)]
pub fn pawn_structure(position: &Position) -> u64 {
    let pawns = position.by_kind(PieceKind::Pawn);
    pawns.0 ^ (pawns & position.by_color(Color::White)).0.rotate_left(27)
}

/// Hashes `feature` down to so many `bits`.
#[inline(always)]
pub fn hash(feature: u64, bits: u32) -> usize {
    ((feature ^ feature >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
}
