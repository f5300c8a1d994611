//! Draws that theory knows and a search can't reach the end of.
//!
//! They are evaluations, so the search still looks below most of them for a tactical exception.

use super::endgames::corner_is_held;
use super::sets::{beside, down, flip, ranks, shade_of, up};
use crate::board::PieceKind::{Bishop, King, Pawn, Queen, Rook};
use crate::board::{Bitboard, Color, File, Position, Square, attacks};

/// Whether a rule says that `position` is drawn.
#[inline(always)]
pub fn is_known_draw(position: &Position) -> bool {
    let pieces = position.occupied() & !(position.by_kind(Pawn) | position.by_kind(King));
    (!pieces.several() || position.occupied().count() == 5) && matches_a_rule(position, pieces)
}

/// Whether a lone pawn is blockaded. That rule has no exception, so no search need look below it.
#[inline(always)]
pub fn is_certain_draw(position: &Position) -> bool {
    position.occupied().count() == 3 && is_known_draw(position)
}

#[inline(never)]
fn matches_a_rule(position: &Position, pieces: Bitboard) -> bool {
    if pieces.is_empty() && is_locked(position) {
        return true;
    }
    let is_held = |us| {
        let ending = Ending::new(position, us);
        if pieces.is_empty() {
            let is_cornered = ending.is_one_ram() && corner_is_held(position, us);
            ending.pawn_is_blockaded()
                || (is_cornered || ending.corner_is_sealed()) && ending.king_is_near_pawn()
        } else if pieces == position.pieces(us, Bishop) && !pieces.several() {
            ending.bishop_is_wrong() && corner_is_held(position, us) || ending.corner_is_sealed()
        } else {
            ending.rook_holds_the_queen()
        }
    };
    is_held(Color::White) || is_held(Color::Black)
}

/// In a pawn ending: no pawn can ever move, since no king can reach one that it could take.
fn is_locked(position: &Position) -> bool {
    let [white, black] = Color::ALL.map(|color| position.pieces(color, Pawn));
    let can_break_in = |us: Color| {
        let (ours, theirs) = (position.pieces(us, Pawn), position.pieces(!us, Pawn));
        let open = !(ours | attacks::pawns(!us, theirs));
        let mut reached = position.king(us).bit();
        loop {
            let row = reached | beside(reached);
            let further = reached | (row | up(row) | down(row)) & open;
            if further == reached {
                return (reached & theirs).any();
            }
            reached = further;
        }
    };
    up(white) == black
        && (attacks::pawns(Color::White, white) & black).is_empty()
        && position.en_passant().is_none()
        && !can_break_in(Color::White)
        && !can_break_in(Color::Black)
}

/// A position as the side that hopes to win sees it, playing up the board.
struct Ending<'a> {
    position: &'a Position,
    us: Color,
    pawns: Bitboard,
    their_pawns: Bitboard,
    their_king: Bitboard,
}

impl<'a> Ending<'a> {
    fn new(position: &'a Position, us: Color) -> Self {
        let [pawns, their_pawns, their_king] = [(us, Pawn), (!us, Pawn), (!us, King)]
            .map(|(color, kind)| seen_by(us, position.pieces(color, kind)));
        Self { position, us, pawns, their_pawns, their_king }
    }

    /// A lone pawn, with the king on one of the two squares before it and not on the last rank.
    fn pawn_is_blockaded(&self) -> bool {
        let before = up(self.pawns) | up(up(self.pawns));
        self.position.occupied().count() == 3 && (self.their_king & before & ranks(1, 7)).any()
    }

    /// One pawn each, and they block each other.
    fn is_one_ram(&self) -> bool {
        !self.pawns.several() && self.their_pawns == up(self.pawns)
    }

    /// Without this, the defender could take it and play for a win.
    fn king_is_near_pawn(&self) -> bool {
        let (king, pawns) = (self.position.king(self.us), self.position.pieces(self.us, Pawn));
        pawns.into_iter().any(|pawn| king.distance(pawn) <= 3)
    }

    /// The defender's pawns are no harm to it beside a wrong bishop: each is blocked, and on the
    /// colour where the bishop can't offer itself to be taken.
    fn bishop_is_wrong(&self) -> bool {
        let Some(bishop) = self.position.pieces(self.us, Bishop).first() else { return false };
        let harmless = up(self.pawns) & !seen_by(self.us, shade_of(bishop));
        self.pawns.any() && (self.their_pawns & !harmless).is_empty()
    }

    /// Pawns on b6 and b7 or on a6 and a7, and the king on a8 or b8. Beside the rook's pawns c8 is
    /// as good, unless a bishop can bar the way back.
    fn corner_is_sealed(&self) -> bool {
        let bishops = seen_by(self.us, self.position.by_kind(Bishop));
        [(Square::A8, Square::B8), (Square::H8, Square::G8)].into_iter().any(|(corner, next)| {
            let (home, behind) = (corner.bit() | next.bit(), up(self.their_pawns));
            let can_return = behind == corner.bit() && (bishops & shade_of(next)).is_empty();
            let refuge = if can_return { home | beside(next.bit()) } else { home };
            self.is_one_ram() && (behind & home).any() && (self.their_king & refuge).any()
        })
    }

    /// A queen against a rook that a pawn on its first square guards, with the king beside that
    /// pawn, and ours cut off by the rook.
    fn rook_holds_the_queen(&self) -> bool {
        let (position, us) = (self.position, self.us);
        let pawn = self.their_pawns & ranks(7, 7) & !(File::A.squares() | File::H.squares());
        let shelter = beside(pawn) | up(pawn | beside(pawn));
        position.occupied().count() == 5
            && position.pieces(us, Queen).any()
            && (seen_by(us, position.pieces(!us, Rook)) & beside(down(pawn))).any()
            && (self.their_king & shelter).any()
            && (seen_by(us, position.pieces(us, King)) & ranks(1, 5)).any()
    }
}

fn seen_by(us: Color, set: Bitboard) -> Bitboard {
    if us == Color::White { set } else { flip(set) }
}
