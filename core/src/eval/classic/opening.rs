//! Development and castling, as far as a position shows them without its history.

use super::{Tally, Term, View};
use crate::board::PieceKind::{Bishop, Knight, Queen, Rook};
use crate::board::{Bitboard, File, Rank};
use crate::eval::sets::{count, ranks};

#[inline_if_hosted(always)]
pub fn score(view: &View, tally: &mut impl Tally) {
    let minors = view.all(Knight) | view.all(Bishop);
    let at_home = count(minors & view.us.men & ranks(1, 1));
    let theirs_at_home = count(minors & view.them.men & ranks(8, 8));
    tally.add(Term::DevelopmentLag, 0, (at_home - theirs_at_home).max(0));
    let queen_is_out = (view.ours(Queen) & ranks(2, 8)).any();
    tally.add(Term::EarlyQueen, 0, i32::from(queen_is_out) * (at_home - 1).max(0));
    score_castling(view, tally);
}

#[inline(always)]
fn score_castling(view: &View, tally: &mut impl Tally) {
    let rights = view.orient(view.position.castling_rooks()) & ranks(1, 1);
    let king = view.us.king;
    if rights.any() {
        tally.add(Term::CastlingRights, rights.several().into(), 1);
    } else if king.rank() <= Rank::Second {
        let file = king.file();
        let outside = if file < File::E { !(0xff << file.index()) } else { 0xfe << file.index() };
        let shut_in = view.ours(Rook) & Bitboard(outside & 0xff);
        if shut_in.any() && king.rank() == Rank::First {
            tally.add(Term::CastlingLost, 1, 1);
        } else if (File::D..=File::F).contains(&file) {
            tally.add(Term::CastlingLost, 0, 1);
        } else {
            tally.add_if(Term::Castled, 0, king.rank() == Rank::First);
        }
    }
}
