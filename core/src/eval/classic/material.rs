//! What the men are worth, alone and together, and where they stand.

use super::{Tally, Term, View};
use crate::board::{Bitboard, File, PieceKind, Square};
use crate::eval::sets::count;

/// The terms of the pawns' number, the king's square and the move.
#[inline_if_hosted(always)]
pub fn score(view: &View, tally: &mut impl Tally) {
    tally.add_each(Term::Material, PieceKind::Pawn.index(), view.us.pawns);
    for pawn in view.us.pawns {
        tally.add(Term::PawnSquare, mirrored(view, pawn) - 8, 1);
    }
    // This table counts its files from the centre.
    tally.add(Term::KingSquare, view.us.king.folded() ^ 3, 1);

    let bishops = view.ours(PieceKind::Bishop);
    let both_colours = (bishops & Bitboard::DARK).any() & (bishops & !Bitboard::DARK).any();
    tally.add_if(Term::BishopPair, 0, both_colours);
    tally.add_if(Term::Tempo, 0, view.our_move());
}

/// The terms of all our `pieces` of one kind, from knight to queen.
#[inline_if_hosted(always)]
pub fn score_kind(view: &View, kind: PieceKind, pieces: Bitboard, tally: &mut impl Tally) {
    let number = count(pieces);
    tally.add(Term::Material, kind.index(), number);
    tally.add_if(Term::Twins, kind.index() - 1, number > 1);
    tally.add(Term::PieceWithPawns, kind.index() - 1, number * count(view.us.pawns));
}

/// The terms of the square of one piece, from knight to queen.
#[inline_if_hosted(always)]
pub fn score_square(view: &View, kind: PieceKind, square: Square, tally: &mut impl Tally) {
    let piece = kind.index() - 1;
    if kind < PieceKind::Rook {
        tally.add(Term::KnightSquare, Square::COUNT * piece + mirrored(view, square), 1);
    } else {
        tally.add(Term::RookSquare, Square::COUNT / 2 * (piece - 2) + square.folded(), 1);
    }
    tally.add(Term::OwnKingDistance, piece, square.distance(view.us.king) as i32);
    tally.add(Term::EnemyKingDistance, piece, square.distance(view.them.king) as i32);
}

/// The index of `square` once our king is on the kingside, so that tables know the king's wing.
#[inline(always)]
fn mirrored(view: &View, square: Square) -> usize {
    square.index() ^ if view.us.king.file() < File::E { 7 } else { 0 }
}
