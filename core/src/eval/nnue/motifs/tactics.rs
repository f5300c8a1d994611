//! Pins, forks and trapped pieces.

use super::{Army, CHECKS, Motif, holding, up_to};
use crate::board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, PieceKind, Position, Rank, Sliders, Square, attacks};
use crate::eval::sets::{down, up};

/// To the king, and to the queen.
const PINS: usize = CHECKS + 1;
const THREATS: usize = PINS + 2;
/// A group for each officer.
const ESCAPES: usize = THREATS + 1;
pub(super) const GROUPS: usize = ESCAPES + 4;

/// What a slider on `square` attacks through the others of its side that move along the same line.
#[inline(always)]
pub(super) fn x_rays(
    cpu: impl Sliders,
    position: &Position,
    own: Bitboard,
    kind: PieceKind,
    square: Square,
) -> Bitboard {
    let without = |sliders: Bitboard| position.occupied() & !(own & sliders);
    let diagonal = || cpu.bishop(square, without(position.diagonal_sliders()));
    let straight = || cpu.rook(square, without(position.straight_sliders()));
    match kind {
        Bishop => diagonal(),
        Rook => straight(),
        Queen => diagonal() | straight(),
        _ => Bitboard::EMPTY,
    }
}

impl Army<'_> {
    #[inline(always)]
    pub(super) fn tactics(&self, cpu: impl Sliders, enemy: &Self, visit: &mut impl FnMut(Motif)) {
        let (position, color) = (self.position, self.color);
        let sliders = position.by_color(!color);
        self.pins(cpu, enemy, PINS, position.king(color), sliders, visit);
        if let Some(queen) = position.pieces(color, Queen).first() {
            self.pins(cpu, enemy, PINS + 1, queen, sliders & !position.by_kind(Queen), visit);
        }
        self.threats(cpu, enemy, visit);
        self.escapes(cpu, enemy, visit);
    }

    /// Visits each man that alone stands between `target` and one of `snipers`: ours is pinned, and
    /// theirs can discover an attack.
    #[inline(always)]
    fn pins(
        &self,
        cpu: impl Sliders,
        enemy: &Self,
        group: usize,
        target: Square,
        snipers: Bitboard,
        visit: &mut impl FnMut(Motif),
    ) {
        let position = self.position;
        let (_, shields) = position.hits_and_shields(cpu, target, snipers);
        for square in shields {
            let case = self.kind_on(square).index()
                + 6 * holding(square, [position.by_color(self.color)])
                + 12 * holding(square, [cpu.bishop_reach(target)])
                + 24 * holding(square, [enemy.cover.twice]);
            visit(Motif::of(group, self.color, case));
        }
    }

    /// Visits what one safe move could attack: officers by a pawn or a knight, and the queen by a
    /// lesser slider. Undefended officers are what makes such threats work.
    #[inline(always)]
    fn threats(&self, cpu: impl Sliders, enemy: &Self, visit: &mut impl FnMut(Motif)) {
        let (position, color, occupied) = (self.position, self.color, self.position.occupied());
        let (ours, theirs) = (&self.cover, &enemy.cover);
        let officers = position.by_color(!color) & !position.by_kind(Pawn);
        let open = !position.by_color(color) & !theirs.by_cheaper[Pawn.index()];

        let steps = position.pieces(color, Pawn).forward(color) & !occupied;
        let leaps = (steps & Rank::Third.relative_to(color).squares()).forward(color) & !occupied;
        let pushes = (steps | leaps) & open & (ours.once | !theirs.once);
        let by_pawns = up_to(2, attacks::pawns(color, pushes) & officers);

        let safe = open & (!theirs.once | ours.twice & !theirs.twice);
        let prey = officers & !position.by_kind(Knight) & !(position.by_kind(Bishop) & theirs.once);
        let jumps = self.by_kind[Knight.index()] & safe;
        let [single, fork] = knight_cover(prey);
        let by_knights = usize::from((jumps & single).any()) + usize::from((jumps & fork).any());

        let on_queen = position.pieces(!color, Queen).first().is_some_and(|queen| {
            let lines = cpu.bishop(queen, occupied) & self.by_kind[Bishop.index()]
                | cpu.rook(queen, occupied) & self.by_kind[Rook.index()];
            (lines & safe & ours.twice).any()
        });
        let loose = up_to(2, officers & !position.by_kind(King) & !theirs.once);
        let case = by_pawns + 3 * by_knights + 9 * usize::from(on_queen) + 18 * loose;
        visit(Motif::of(THREATS, color, case));
    }

    /// Visits each attacked officer, by its safe moves, by whether it has a man to defend or to
    /// take, and by its danger.
    #[inline(always)]
    fn escapes(&self, cpu: impl Sliders, enemy: &Self, visit: &mut impl FnMut(Motif)) {
        let (position, color) = (self.position, self.color);
        let (ours, theirs, own) = (&self.cover, &enemy.cover, position.by_color(color));
        let wards = own & theirs.once & (!ours.twice | theirs.twice);
        let prey = position.by_color(!color) & (!theirs.once | ours.twice & !theirs.twice);
        for square in own & theirs.once & !position.by_kind(Pawn) & !position.by_kind(King) {
            let kind = self.kind_on(square);
            let attacked = attacks::of(cpu, color, kind, square, position.occupied());
            let by_cheaper = theirs.by_cheaper[kind.index()];
            let case = up_to(3, attacked & !own & !by_cheaper & (!theirs.once | ours.twice))
                + 4 * up_to(1, attacked & wards)
                + 8 * up_to(1, attacked & prey)
                + 16 * holding(square, [by_cheaper | !ours.once, by_cheaper]);
            visit(Motif::of(ESCAPES + kind.index() - 1, color, case));
        }
    }
}

/// The squares from which a knight attacks one of `targets`, and those from which it attacks two.
#[inline(always)]
fn knight_cover(targets: Bitboard) -> [Bitboard; 2] {
    let (east, west) = (targets.east(), targets.west());
    let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for (near, far) in [(east, east.east()), (west, west.west())] {
        for leap in [up(up(near)), down(down(near)), up(far), down(far)] {
            twice |= once & leap;
            once |= leap;
        }
    }
    [once, twice]
}

#[cfg(test)]
mod tests {
    use super::super::EXCHANGES;
    use super::super::tests::{case, of_white};
    use super::*;

    #[test]
    fn a_shield_is_pinned_or_can_discover_an_attack() {
        let pins = |fen| of_white(fen, true).into_iter().find(|m| (PINS..THREATS).contains(&m.0));
        assert_eq!(pins("4r2k/8/8/8/8/8/4N3/4K3 w - -"), Some((PINS, Knight.index() + 6)));
        assert_eq!(pins("7k/8/5b2/4n3/8/8/1Q6/7K w - -"), Some((PINS + 1, Knight.index() + 12)));
        assert_eq!(pins("4r2k/8/8/8/8/4P3/4N3/4K3 w - -"), None);
    }

    #[test]
    fn a_fork_counts_only_from_a_safe_square() {
        let threats = |fen| case(fen, THREATS);
        let (fork, one_loose) = (3 * 2, 18);
        assert_eq!(threats("r3k3/8/8/3N4/8/8/8/7K w - -"), fork + one_loose);
        assert_eq!(threats("r2bk3/8/8/3N4/8/8/8/7K w - -"), one_loose);
        assert_eq!(threats("7k/8/2n1n3/8/3P4/2P1P3/8/7K w - -"), 2 + 2 * one_loose);
    }

    #[test]
    fn a_trapped_bishop_has_no_escape() {
        let escapes =
            |fen| of_white(fen, true).into_iter().find(|m| (ESCAPES..GROUPS).contains(&m.0));
        assert_eq!(escapes("8/Bkp5/1p6/8/8/8/8/7K w - -"), Some((ESCAPES + 1, 16)));
        assert_eq!(escapes("8/Bkp5/8/8/8/8/8/7K w - -"), Some((ESCAPES + 1, 16 + 3)));
    }

    #[test]
    fn a_battery_attacks_twice() {
        let exchange = |all| {
            let motifs = of_white("3r3k/3r4/8/8/8/8/3P4/7K w - -", all);
            motifs.into_iter().find(|motif| motif.0 == EXCHANGES).unwrap().1
        };
        assert_eq!(exchange(true), exchange(false) + 15);
    }
}
