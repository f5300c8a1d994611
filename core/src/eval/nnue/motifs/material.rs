//! The balance of material. It decides whether a lead can be won with, which is no sum over the men.
//!
//! These motifs are structural, so they may read only what a `Structure` holds.

use super::{Motif, tactics, up_to};
use crate::board::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Color, Position};
use crate::eval::sets::{CENTRE_FILES, QUEENSIDE};

const OWN_FORCES: usize = tactics::GROUPS;
const LEADS: usize = OWN_FORCES + 1;
const MAJORITIES: usize = LEADS + 1;
/// A case for each pair of the 16 classes.
const ENDINGS: usize = MAJORITIES + 1;
pub(super) const GROUPS: usize = ENDINGS + 4;

/// A side's officers, as digits: up to two knights, two bishops, two rooks and a queen.
const fn force(knights: usize, bishops: usize, rooks: usize, queens: usize) -> usize {
    knights + 3 * bishops + 9 * rooks + 27 * queens
}

/// The forces that are told apart.
pub const FORCES: usize = force(2, 2, 2, 1) + 1;

/// The force of `color`, below [`FORCES`].
#[inline(always)]
pub fn force_of(position: &Position, color: Color) -> usize {
    let some = |most, kind| up_to(most, position.pieces(color, kind));
    force(some(2, Knight), some(2, Bishop), some(2, Rook), some(1, Queen))
}

/// The class of each force. The small ones, which books on endings name, have their own.
const CLASSES: [u8; FORCES] = {
    let (mut classes, mut force) = ([0; _], 0);
    while force < classes.len() {
        let (knights, bishops) = (force % 3, force / 3 % 3);
        classes[force] = match (force / 27, force / 9 % 3, knights + bishops) {
            (0, 0, 0) => 0,
            (0, 0, 1) => 1 + bishops as u8,
            (0, 0, 2) => 3 + (bishops == 2) as u8,
            (0, 1, 0) => 5,
            (0, 1, 1) => 6 + bishops as u8,
            (0, 0 | 1, _) => 8,
            (0, _, 0) => 9,
            (0, _, 1) => 10,
            (0, _, _) => 11,
            (_, 0, 0) => 12,
            (_, 0, _) => 13,
            (_, 1, _) => 14,
            _ => 15,
        };
        force += 1;
    }
    classes
};

struct Material {
    color: Color,
    pawns: Bitboard,
    bishops: Bitboard,
    force: usize,
    /// Of the officers, in pawns.
    worth: i32,
}

/// Visits the motifs of both sides' material.
#[inline(always)]
pub(super) fn balance(position: &Position, visit: &mut impl FnMut(Motif)) {
    let (white, black) =
        (Material::of(position, Color::White), Material::of(position, Color::Black));
    white.against(&black, visit);
    black.against(&white, visit);
}

impl Material {
    #[inline(always)]
    fn of(position: &Position, color: Color) -> Self {
        let men = |kind| position.pieces(color, kind);
        let worth = 3 * (men(Knight) | men(Bishop)).count()
            + 5 * men(Rook).count()
            + 9 * men(Queen).count();
        let force = force_of(position, color);
        Self { color, pawns: men(Pawn), bishops: men(Bishop), force, worth: worth as i32 }
    }

    #[inline(always)]
    fn against(&self, enemy: &Self, visit: &mut impl FnMut(Motif)) {
        let color = self.color;
        visit(Motif::of(OWN_FORCES, color, self.force));

        let ending = usize::from(16 * CLASSES[self.force] + CLASSES[enemy.force]);
        visit(Motif::of(ENDINGS + ending / 64, color, ending % 64));

        let bishops = self.bishops | enemy.bishops;
        let are_opposite = (self.bishops.count() == 1)
            & (bishops.count() == 2)
            & ((bishops & Bitboard::DARK).count() == 1);
        let lead = up_to(3, self.pawns)
            + 4 * reached(self.worth - enemy.worth, [-3, -1, 2, 4])
            + 20 * usize::from(are_opposite) * (1 + usize::from(self.worth == 3));
        visit(Motif::of(LEADS, color, lead));

        let extra = self.pawns.count() as i32 - enemy.pawns.count() as i32;
        let wings = self.pawns & !CENTRE_FILES;
        let majority = (extra.clamp(-3, 3) + 3) as usize
            + 8 * usize::from((wings & QUEENSIDE).any() & (wings & !QUEENSIDE).any())
            + 16 * reached(self.worth, [1, 6, 14]);
        visit(Motif::of(MAJORITIES, color, majority));
    }
}

/// How many of `marks` the `value` has reached.
#[inline(always)]
fn reached<const N: usize>(value: i32, marks: [i32; N]) -> usize {
    marks.into_iter().map(|mark| usize::from(value >= mark)).sum()
}

#[cfg(test)]
mod tests {
    use super::super::tests::case;
    use super::*;

    #[test]
    fn opposite_bishops_are_told_from_like_ones() {
        let (level, opposite) = (1 + 4 * 2, 20);
        assert_eq!(case("1b3k2/8/8/8/8/8/P7/B4K2 w - -", LEADS), level);
        assert_eq!(case("b4k2/8/8/8/8/8/P7/B4K2 w - -", LEADS), level + 2 * opposite);
        assert_eq!(case("br3k2/8/8/8/8/8/P7/BR3K2 w - -", LEADS), level + opposite);
    }

    #[test]
    fn an_ending_is_named_by_both_forces() {
        let [knight, rook] = [force(1, 0, 0, 0), force(0, 0, 1, 0)].map(|f| CLASSES[f] as usize);
        assert_eq!(case("r6k/8/8/8/8/8/8/N6K w - -", ENDINGS), 16 * knight + rook);
        assert!((0..16).all(|class| CLASSES.contains(&class)));
    }

    #[test]
    fn promoted_men_stay_within_the_cases() {
        assert_eq!(case("7k/8/8/8/8/NNN5/BBBRRR2/QQ5K b - -", OWN_FORCES), FORCES - 1);
    }
}
