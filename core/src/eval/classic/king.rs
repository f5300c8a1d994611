//! The king: its shelter and its freedom, and the attack on the enemy's.

use super::{Tally, Term, View};
use crate::board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, File, Sliders, Square, attacks};
use crate::eval::sets::{below, beside, count, down, from_edge, king_zone, ranks, up};

#[inline(always)]
pub fn score(cpu: impl Sliders, view: &View, tally: &mut impl Tally) {
    score_shelter(view, tally);
    score_activity(view, tally);
    score_attack(cpu, view, tally);
}

/// The middle one of the three files at `king`.
#[inline(always)]
fn middle_file(king: Square) -> usize {
    king.file().index().clamp(1, 6)
}

/// The three files at `king`.
#[inline(always)]
fn flank(king: Square) -> Bitboard {
    // Both halves are alike, which spares a 32-bit processor a long shift.
    let half = u64::from(0x0707_0707_u32 << (middle_file(king) - 1));
    Bitboard(half << 32 | half)
}

#[inline_if_hosted(always)]
fn score_shelter(view: &View, tally: &mut impl Tally) {
    let king = view.us.king;
    let in_front = Bitboard(!0 << (8 * king.rank().index()));
    let (ours, theirs) = (view.us.pawns & in_front, view.them.pawns & in_front);
    for offset in 0..3 {
        let file = (middle_file(king) + offset - 1) & 7;
        let nearest_rank = |pawns: Bitboard| {
            (pawns & File::at(file).squares()).first().map_or(0, |pawn| pawn.rank().index())
        };
        let (shelter, storm, row) = (nearest_rank(ours), nearest_rank(theirs), 7 * from_edge(file));
        tally.add(Term::Shelter, row + shelter, 1);
        // The table of blocked pawns follows the four rows of the others.
        let blocked = shelter > 0 && storm == shelter + 1;
        tally.add(Term::Storm, if blocked { 4 * 7 + storm - 2 } else { row + storm }, 1);
    }
    tally.add_each(Term::ShelterDoubled, 0, ours & flank(king) & below(ours));
    let lacks = |pawns: Bitboard| usize::from((pawns & king.file().squares()).is_empty());
    let openness = lacks(view.us.pawns) + 2 * lacks(view.them.pawns);
    tally.add_if(Term::KingFile, openness.saturating_sub(1), openness > 0);
}

#[inline_if_hosted(always)]
fn score_activity(view: &View, tally: &mut impl Tally) {
    let mut reach = view.us.attacks(King);
    tally.add(Term::KingMobility, count(reach & !(view.us.men | view.them.attacked)) as usize, 1);
    let pawns = view.pawns();
    while pawns.any() && (reach & pawns).is_empty() {
        tally.add(Term::KingToPawns, 0, 1);
        reach |= beside(reach);
        reach |= up(reach) | down(reach);
    }
}

#[inline_if_hosted(always)]
fn score_attack(cpu: impl Sliders, view: &View, tally: &mut impl Tally) {
    let View { us, them, .. } = view;
    tally.add(Term::DangerBase, view.ours(Queen).any().into(), 1);
    tally.add_each(Term::PinnedDefender, 0, them.pinned);
    tally.add_if(Term::AttackTempo, 0, view.our_move());

    let zone = king_zone(them.king);
    let last_resort = them.attacks(King) | them.attacks(Queen);
    let weak = us.attacked & !them.attacked_twice & (!them.attacked | last_resort);
    tally.add_each(Term::ZoneWeak, 0, zone & weak);
    for guard in [Pawn, Knight, Bishop] {
        tally.add_each(Term::ZoneGuard, guard.index(), zone & them.attacks(guard));
    }
    tally.add_each(Term::Flight, 0, them.attacks(King) & !(them.men | us.attacked));

    let camp = flank(them.king) & ranks(4, 8);
    tally.add_each(Term::Flank, 0, camp & us.attacked);
    tally.add_each(Term::Flank, 1, camp & us.attacked_twice);
    tally.add_each(Term::Flank, 2, camp & them.attacked);
    let sheltered_files = below(them.pawns & (zone | down(zone)));
    tally.add_each(Term::ShelterGap, 0, flank(them.king) & ranks(1, 1) & !sheltered_files);

    let diagonal = cpu.bishop(them.king, view.occupied());
    let straight = cpu.rook(them.king, view.occupied());
    tally.add_each(Term::Exposure, 0, (diagonal | straight) & !them.men);
    let safe = !them.attacked | weak & us.attacked_twice;
    for kind in [Knight, Bishop, Rook, Queen] {
        let lines = match kind {
            Knight => attacks::knight(them.king),
            Bishop => diagonal,
            Rook => straight,
            _ => (diagonal | straight) & !them.attacks(Queen),
        };
        let (checks, piece) = (lines & us.attacks(kind) & !us.men, kind.index() - 1);
        let several = usize::from((checks & safe).several());
        tally.add_if(Term::SafeCheck, 4 * several + piece, (checks & safe).any());
        tally.add_if(Term::CheckToPlay, piece, (checks & safe).any() & view.our_move());
        tally.add_if(Term::UnsafeCheck, piece, (checks & !safe).any());
    }
}
