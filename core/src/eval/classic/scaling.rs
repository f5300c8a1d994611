//! Material with which a lead is harder, or easier, to win with than it looks.

use super::{Tally, Term};
use crate::board::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Color, File, Position, Rank, Square};
use crate::eval::endgames::corner_is_held;
use crate::eval::sets::{QUEENSIDE, below, beside, count, flip};

/// The scaling terms that apply if `us` is the side that leads.
#[inline_if_hosted(always)]
pub fn score(position: &Position, us: Color, tally: &mut impl Tally) {
    let pawns = position.pieces(us, Pawn);
    let number = count(pawns) as usize;
    tally.add_if(Term::ScalePawns, number.min(5), number < 6);
    tally.add_if(Term::ScaleBothWings, 0, (pawns & QUEENSIDE).any() & (pawns & !QUEENSIDE).any());
    let orient = |pawns| if us == Color::White { pawns } else { flip(pawns) };
    let (advancing, opposing) = (orient(pawns), orient(position.pieces(!us, Pawn)));
    tally.add_each(Term::ScalePassers, 0, advancing & !below(opposing | beside(opposing)));

    let (ours, theirs) = (force(position, us), force(position, !us));
    let bishops = position.by_kind(Bishop);
    let one_each = |a: Bitboard| count(bishops) == 2 && (bishops & a).any() && (bishops & !a).any();
    if one_each(Bitboard::DARK) && one_each(position.by_color(us)) {
        tally.add(Term::ScaleOppositeBishops, (ours + theirs > 2 * MINOR).into(), 1);
    }
    if ours > 2 * ROOK + MINOR {
        return;
    }
    tally.add_if(Term::ScaleSmallLead, number.min(1), number < 2 && ours - theirs <= MINOR);
    tally.add_if(Term::ScalePawnEnding, 0, ours + theirs == 0);
    let pawn_lead = number as i32 - count(position.pieces(!us, Pawn));
    tally.add_if(Term::ScaleRookEnding, 0, ours == ROOK && theirs == ROOK && pawn_lead <= 1);
    if pawns.is_empty() {
        let two_knights = ours == 2 * MINOR && position.pieces(us, Knight).several();
        tally.add_if(Term::ScaleNoMate, 0, ours <= MINOR || two_knights);
    } else if ours <= MINOR && position.pieces(us, Knight).is_empty() {
        score_fortress(position, us, pawns, tally);
    }
}

const MINOR: i32 = 3;
const ROOK: i32 = 5;
const QUEEN: i32 = 9;

/// A side's pieces, in pawns.
#[inline_if_hosted(always)]
fn force(position: &Position, color: Color) -> i32 {
    MINOR * count(position.pieces(color, Knight) | position.pieces(color, Bishop))
        + ROOK * count(position.pieces(color, Rook))
        + QUEEN * count(position.pieces(color, Queen))
}

/// Endings in which we have `pawns` and at most a bishop, and their king may simply be in the way.
#[inline(always)]
fn score_fortress(position: &Position, us: Color, pawns: Bitboard, tally: &mut impl Tally) {
    let Some(pawn) = pawns.first() else { return };
    let (file, defender) = (pawn.file(), position.king(!us));
    if file == File::A || file == File::H {
        tally.add_if(Term::ScaleWrongCorner, 0, corner_is_held(position, us));
    } else if count(position.occupied()) == 3 {
        // How many ranks a king is ahead of the pawn, if it is on the same or the next file.
        let lead = |king: Square| {
            let rank = |square: Square| square.relative_to(us).rank().index();
            let near = king.file().index().abs_diff(file.index()) <= 1;
            if near { rank(king).saturating_sub(rank(pawn)) } else { 0 }
        };
        let needed = if pawn.relative_to(us).rank() >= Rank::Fifth { 1 } else { 2 };
        let on_key_square = lead(position.king(us)) >= needed;
        tally.add_if(
            Term::ScaleLonePawn,
            on_key_square.into(),
            on_key_square || lead(defender) > 0,
        );
    }
}
