//! How firmly a side holds the squares that matter in this position.

use super::{Tally, Term, View};
use crate::board::{Bitboard, PieceKind};
use crate::eval::sets::{CENTRE_FILES, beside, count, down, ranks, up};

/// For each square a number from 0 to 3, as two bit planes: a point for being central, one for
/// being in a king's shelter, and one for holding the root of a pawn chain.
pub struct Importance {
    ones: Bitboard,
    twos: Bitboard,
}

impl Importance {
    #[inline(always)]
    pub fn new(view: &View) -> Self {
        let View { us, them, .. } = view;
        let centre = CENTRE_FILES & ranks(4, 5);
        let (our_ring, their_ring) = (us.attacks(PieceKind::King), them.attacks(PieceKind::King));
        let shelters = our_ring | up(our_ring) | their_ring | down(their_ring);
        let roots = view.our_supporters() & !us.attacks(PieceKind::Pawn)
            | them.pawns & beside(up(them.pawns)) & !them.attacks(PieceKind::Pawn);
        Self {
            ones: centre ^ shelters ^ roots,
            twos: centre & shelters | roots & (centre | shelters),
        }
    }

    /// Credits a man of `kind` with the importance of the squares that it attacks or defends.
    #[inline_if_hosted(always)]
    pub fn score(&self, kind: PieceKind, attacks: Bitboard, tally: &mut impl Tally) {
        let importance = count(attacks & self.ones) + 2 * count(attacks & self.twos);
        tally.add(Term::Connectivity, kind.index(), importance);
    }
}
