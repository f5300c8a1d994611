//! Attacks on enemy men, and attacks that are one move away.

use super::{Tally, Term, View};
use crate::board::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Sliders, attacks};
use crate::eval::sets::{beside, down, ranks, up};

#[inline(always)]
pub fn score(cpu: impl Sliders, view: &View, tally: &mut impl Tally) {
    score_attacks(cpu, view, tally);
    score_lines(cpu, view, tally);
    score_knight_forks(view, tally);
}

#[inline_if_hosted(always)]
fn score_attacks(cpu: impl Sliders, view: &View, tally: &mut impl Tally) {
    let View { us, them, .. } = view;
    let held = them.attacks(Pawn) | them.attacked_twice & !us.attacked_twice;
    let men = them.men ^ them.king.bit();
    let pieces = men ^ them.pawns;
    for square in men & us.attacked {
        // The table for weak victims follows the one for the others.
        let column = view.kind_on(square).index() + if held.contains(square) { 0 } else { 6 * 5 };
        let victim = square.bit();
        for attacker in PieceKind::ALL {
            let attacks = (us.attacks(attacker) & victim).any();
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
    let turn = usize::from(view.our_move());
    tally.add_each(Term::PushThreat, turn, beside(up(safe_pushes)) & pieces);
    let targets = down(them.men ^ them.pawns);
    tally.add_if(Term::PawnFork, turn, (safe_pushes & targets.east() & targets.west()).any());
    score_queen_hunt(cpu, view, queens, !(held | us.men), tally);
}

#[inline_if_hosted(always)]
fn score_queen_hunt(
    cpu: impl Sliders,
    view: &View,
    queens: Bitboard,
    safe: Bitboard,
    tally: &mut impl Tally,
) {
    let us = &view.us;
    for queen in queens {
        // A slider that attacks a queen is attacked by it, so it needs a defender.
        let backed = safe & us.attacked_twice;
        let diagonal = cpu.bishop(queen, view.occupied());
        let straight = cpu.rook(queen, view.occupied());
        tally.add_each(Term::QueenHunt, 0, attacks::knight(queen) & us.attacks(Knight) & safe);
        tally.add_each(Term::QueenHunt, 1, diagonal & us.attacks(Bishop) & backed);
        tally.add_each(Term::QueenHunt, 2, straight & us.attacks(Rook) & backed);
    }
}

/// Pins, and attacks that moving one man would uncover.
#[inline_if_hosted(always)]
fn score_lines(cpu: impl Sliders, view: &View, tally: &mut impl Tally) {
    let View { us, them, .. } = view;
    for square in us.pinned {
        tally.add(Term::Pinned, view.kind_on(square).index(), 1);
    }
    let piled_on = us.attacks(Pawn) | us.attacked_twice & !them.attacked_twice;
    tally.add_if(Term::PinExploited, 0, (them.pinned & !them.pawns & piled_on).any());

    for target in view.theirs(Queen) | them.king.bit() {
        let is_king = target == them.king;
        let queens = if is_king { view.ours(Queen) } else { Bitboard::EMPTY };
        let snipers = cpu.bishop_reach(target) & (view.ours(Bishop) | queens)
            | cpu.rook_reach(target) & (view.ours(Rook) | queens);
        for sniper in snipers {
            let screen = cpu.between(target, sniper) & view.occupied();
            if !screen.several() && (screen & !view.pawns()).any() {
                let column = usize::from((screen & us.men).any()) + usize::from(is_king);
                let is_pin = is_king && (screen & them.men).any();
                tally.add_if(Term::Ambush, 3 * usize::from(view.our_move()) + column, !is_pin);
            }
        }
    }
}

#[inline_if_hosted(always)]
fn score_knight_forks(view: &View, tally: &mut impl Tally) {
    let View { us, them, .. } = view;
    let loose = them.men & !them.attacked & !them.pawns;
    let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for target in view.theirs(Queen) | view.theirs(Rook) | them.king.bit() | loose {
        twice |= once & attacks::knight(target);
        once |= attacks::knight(target);
    }
    let forks = twice & us.attacks(Knight) & !(us.men | them.attacked);
    tally.add_if(Term::KnightFork, view.our_move().into(), forks.any());
}
