//! Pawn structure, and the space that it wins.

use super::{Tally, Term, View};
use crate::board::Bitboard;
use crate::board::PieceKind::Pawn;
use crate::eval::sets::{CENTRE, CENTRE_FILES, above, below, beside, count, down, ranks};

#[inline_if_hosted(always)]
pub fn score(view: &View, tally: &mut impl Tally) {
    let guarded = view.us.attacks(Pawn);
    // What our pawns guard now, or could after advancing.
    let guardable = guarded | above(guarded);
    score_weaknesses(view, guardable, tally);
    score_links(view, tally);
    score_space(view, guardable, tally);
}

#[inline(always)]
fn score_weaknesses(view: &View, guardable: Bitboard, tally: &mut impl Tally) {
    let (ours, theirs) = (view.us.pawns, view.them.pawns);
    let (behind_ours, opposed) = (below(ours), below(theirs));
    let isolated = ours & !beside(behind_ours | ours | above(ours));
    let backward = ours & !isolated & down((view.them.attacks(Pawn) | theirs) & !guardable);
    tally.add_each(Term::Isolated, 0, isolated & opposed);
    tally.add_each(Term::Isolated, 1, isolated & !opposed);
    tally.add_each(Term::Backward, 0, backward & opposed);
    tally.add_each(Term::Backward, 1, backward & !opposed);
    tally.add_each(Term::Doubled, 0, ours & behind_ours);
    let files = behind_ours & ranks(1, 1);
    tally.add_each(Term::Island, 0, files & !files.east());
    tally.add_each(Term::Unopposed, 0, ours & !opposed & !view.our_passers());
    tally.add_each(Term::Blocked, 0, ours & down(theirs));
    tally.add_each(Term::Blocked, 1, ours & down(view.occupied() ^ theirs));

    let unaided_steps = down(theirs) & !view.them.attacks(Pawn) & !ours;
    tally.add_each(Term::Fixing, 0, ours & beside(down(unaided_steps)));
}

#[inline(always)]
fn score_links(view: &View, tally: &mut impl Tally) {
    let ours = view.us.pawns;
    let (supported, supporters) = (ours & view.us.attacks(Pawn), view.our_supporters());
    for pawn in supported {
        tally.add(Term::Chain, pawn.rank().index() - 2, 1);
    }
    for pawn in ours & ours.east() {
        tally.add(Term::Phalanx, pawn.rank().index() - 1, 1);
    }
    tally.add_each(Term::ChainRoot, 0, supporters & !supported);
    tally.add_each(Term::ChainLead, 0, supported & !supporters);
    tally.add_each(Term::AdvancedPawn, 0, (supported | ours & beside(ours)) & ranks(5, 7));
}

#[inline(always)]
fn score_space(view: &View, guardable: Bitboard, tally: &mut impl Tally) {
    let View { us, them, .. } = view;
    tally.add_each(Term::CentreControl, 0, us.attacks(Pawn) & CENTRE);
    tally.add_each(Term::WeakSquare, 0, CENTRE_FILES & ranks(3, 4) & !guardable);
    let room = CENTRE_FILES & ranks(2, 5) & below(us.pawns) & !them.attacked;
    tally.add(Term::Space, 0, count(room) * count(us.men ^ us.pawns) / 4);
}
