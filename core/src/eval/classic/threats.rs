//! Attacks on enemy men, and attacks that are one move away.

use super::sets::{beside, each, ranks, up};
use super::{Tally, Term, View};
use crate::board::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Sliders, attacks};

#[inline(always)]
pub fn judge(cpu: impl Sliders, view: &View, tally: &mut impl Tally) {
    let View { us, them, .. } = view;
    let held = them.attacks(Pawn) | them.attacked_twice & !us.attacked_twice;
    let men = them.men ^ them.king.bit();
    let pieces = men ^ them.pawns;
    for square in each(men & us.attacked) {
        // The table for weak victims follows the one for the others.
        let column = view.kind_on(square).index() + if held.contains(square) { 0 } else { 6 * 5 };
        for attacker in PieceKind::ALL {
            let attacks = us.attacks(attacker).contains(square);
            tally.add_if(Term::Threat, 5 * attacker.index() + column, attacks);
        }
    }
    let hanging = men & us.attacked & !them.attacked;
    tally.add_each(Term::Hanging, 0, hanging & them.pawns);
    tally.add_each(Term::Hanging, 1, hanging & pieces);
    tally.add_each(Term::Contested, 0, us.attacked & them.attacked & !held);

    let queens = view.theirs(Queen);
    let in_peril = pieces & (hanging | us.attacks(Pawn))
        | (queens | view.theirs(Rook)) & (us.attacks(Knight) | us.attacks(Bishop))
        | queens & us.attacks(Rook);
    let index = 2 * usize::from(view.our_move()) + usize::from(in_peril.several());
    tally.add_if(Term::Initiative, index, in_peril.any());

    let empty = !view.occupied();
    let steps = up(us.pawns) & empty;
    let pushes = steps | up(steps & ranks(3, 3)) & empty;
    let safe_pushes = pushes & !them.attacks(Pawn) & (us.attacked | !them.attacked);
    tally.add_each(Term::PushThreat, 0, beside(up(safe_pushes)) & pieces);
    judge_queen_hunt(cpu, view, queens, !(held | us.men), tally);
}

#[inline(always)]
fn judge_queen_hunt(
    cpu: impl Sliders,
    view: &View,
    queens: Bitboard,
    safe: Bitboard,
    tally: &mut impl Tally,
) {
    let us = &view.us;
    for queen in each(queens) {
        // A slider that attacks a queen is attacked by it, so it needs a defender.
        let backed = safe & us.attacked_twice;
        let diagonal = cpu.bishop(queen, view.occupied());
        let straight = cpu.rook(queen, view.occupied());
        tally.add_each(Term::QueenHunt, 0, attacks::knight(queen) & us.attacks(Knight) & safe);
        tally.add_each(Term::QueenHunt, 1, diagonal & us.attacks(Bishop) & backed);
        tally.add_each(Term::QueenHunt, 2, straight & us.attacks(Rook) & backed);
    }
}
