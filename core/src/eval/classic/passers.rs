//! Passed pawns, and pawns that may become so.

use super::{Tally, Term, View};
use crate::board::PieceKind::Pawn;
use crate::board::{Rank, Square};
use crate::eval::sets::{above, below, beside, count, down, from_edge, up};

#[inline_if_hosted(always)]
pub fn score(view: &View, tally: &mut impl Tally) {
    let passers = view.our_passers();
    for pawn in view.us.pawns & !below(view.pawns()) & !passers {
        let neighbours = beside(pawn.bit());
        let sentries = view.them.pawns & above(neighbours);
        let helpers = view.us.pawns & (neighbours | down(neighbours));
        tally.add_if(Term::Candidate, pawn.rank().index() - 1, count(helpers) >= count(sentries));
    }
    for pawn in passers {
        score_passer(view, pawn, tally);
    }
}

#[inline_if_hosted(always)]
fn score_passer(view: &View, pawn: Square, tally: &mut impl Tally) {
    let View { us, them, .. } = view;
    let (rank, next) = (pawn.rank().index() - 1, pawn.offset(8));
    let (step, path) = (up(pawn.bit()), above(pawn.bit()));
    tally.add(Term::Passed, rank, 1);
    tally.add(Term::PasserFile, from_edge(pawn.file().index()), 1);
    tally.add_if(Term::PasserSupported, rank, us.attacks(Pawn).contains(pawn));
    tally.add(Term::PasserOwnKing, rank, us.king.distance(next).min(5) as i32);
    tally.add(Term::PasserEnemyKing, rank, them.king.distance(next).min(5) as i32);
    if (step & view.occupied()).any() {
        tally.add(Term::PasserBlocked, rank, 1);
        return;
    }
    let can_advance = (step & them.attacked).is_empty();
    tally.add_if(Term::PasserCanAdvance, 6 * usize::from(view.our_move()) + rank, can_advance);
    tally.add_if(Term::PasserFreePath, rank, (path & (them.attacked | them.men)).is_empty());
    tally.add_if(Term::PasserEscorted, rank, (step & us.attacked).any());

    // The rule of the square; the double step makes the second rank as good as the third.
    let moves_to_queen = (6 - rank).min(5) + usize::from(!view.our_move());
    let outruns = them.king.distance(Square::new(pawn.file(), Rank::Eighth)) > moves_to_queen;
    let no_pieces = !(them.men ^ them.pawns).several();
    tally.add_if(Term::PasserOutruns, no_pieces.into(), outruns);
}
