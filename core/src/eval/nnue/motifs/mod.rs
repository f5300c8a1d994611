//! Motifs: what a player sees at a glance, and a network would need billions of positions to work
//! out from where the men stand. Most are found anew for each evaluation, so they reach only the
//! first few neurons.

mod material;
mod structure;
mod tactics;

pub use material::{FORCES, force_of};
pub use structure::{Structure, for_each_structural_motif};

use crate::board::{Bitboard, Color, Cover, Piece, PieceKind, Position, Sliders, Square, attacks};
use crate::eval::sets::{behind, king_zone, passed_pawns};

/// The neurons of each accumulator that motifs reach.
pub const MOTIF_WIDTH: usize = 64;

/// Where each family's groups begin. A group has 64 inputs for either side.
const PASSERS: usize = 0;
const RACES: usize = PASSERS + 4;
/// No pawn is attacked by a cheaper man, so its first group is left out.
const TARGETS: usize = RACES;
const EXCHANGES: usize = TARGETS + 3 * 5;
/// Nor is a pawn an officer.
const OFFICERS: usize = EXCHANGES + 5 - 1;
const SIEGES: usize = OFFICERS + 5;
const CHECKS: usize = SIEGES + 1;
const GROUP: usize = Color::COUNT * Square::COUNT;
/// The inputs that motifs switch on, and those that version 1 of the network file has.
pub const MOTIFS: usize = structure::GROUPS * GROUP;
pub(super) const BASIC_MOTIFS: usize = (CHECKS + 1) * GROUP;

/// One fact about one side's men.
#[derive(Clone, Copy)]
pub struct Motif {
    /// Its input as White sees it, with the king on the queenside.
    pub(super) input: usize,
    /// The bits of that which another view may flip: the colour's, and a square's if it has one.
    pub(super) turns: u8,
}

impl Motif {
    #[inline(always)]
    fn on(group: usize, color: Color, square: Square) -> Self {
        Self { turns: u8::MAX, ..Self::of(group, color, square.index()) }
    }

    #[inline(always)]
    fn of(group: usize, color: Color, case: usize) -> Self {
        debug_assert!(case < Square::COUNT);
        // The remainder tells the compiler so, which spares a check of each row's index.
        let case = case % Square::COUNT;
        Self { input: GROUP * group + Square::COUNT * color.index() + case, turns: 64 }
    }
}

/// Visits `all` motifs of `position` but the structural ones, or only the basic ones. Whose turn it
/// is makes no difference.
#[inline(always)]
pub fn for_each_motif(
    cpu: impl Sliders,
    position: &Position,
    all: bool,
    mut visit: impl FnMut(Motif),
) {
    let white = Army::muster(cpu, position, Color::White, all, &mut visit);
    let black = Army::muster(cpu, position, Color::Black, all, &mut visit);
    white.king(cpu, &black, &mut visit);
    black.king(cpu, &white, &mut visit);
    white.passers(&black, &mut visit);
    black.passers(&white, &mut visit);
    white.targets(&black, &mut visit);
    black.targets(&white, &mut visit);
    if all {
        white.tactics(cpu, &black, &mut visit);
        black.tactics(cpu, &white, &mut visit);
    }
}

/// The motifs of a position, each as its input above its turns.
pub struct MotifList(heapless::Vec<u32, { Self::MOST }>);

impl MotifList {
    /// For each side three, a pin on each line to its king and queen, and for each other man at most four.
    const MOST: usize = Color::COUNT * (3 + 2 * 8 + 4 * 15);

    #[inline(always)]
    pub fn of(cpu: impl Sliders, position: &Position) -> Self {
        let mut list = heapless::Vec::new();
        for_each_motif(
            cpu,
            position,
            true,
            #[inline(always)]
            |motif| {
                let _ = list.push((motif.input as u32) << 8 | u32::from(motif.turns));
            },
        );
        Self(list)
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Motif> {
        self.0.iter().map(|&packed| Motif { input: packed as usize >> 8, turns: packed as u8 })
    }
}

/// Visits each motif of `position` but the structural ones, for the trainer.
#[cfg(feature = "unstable")]
#[inline(always)]
pub fn visit_motifs(position: &Position, visit: impl FnMut(Motif)) {
    for_each_motif(crate::backend::Magic, position, true, visit);
}

/// One side's men, and what they attack.
struct Army<'a> {
    position: &'a Position,
    color: Color,
    cover: Cover,
    by_kind: [Bitboard; PieceKind::COUNT],
    /// The officers' attacks on the squares round the enemy king.
    pressure: usize,
}

impl<'a> Army<'a> {
    /// Visits each officer, by its mobility and by how it bears on the enemy king.
    #[inline(always)]
    fn muster(
        cpu: impl Sliders,
        position: &'a Position,
        color: Color,
        with_batteries: bool,
        visit: &mut impl FnMut(Motif),
    ) -> Self {
        let guarded = attacks::pawns(!color, position.pieces(!color, PieceKind::Pawn));
        let (open, zone) = (!guarded & !position.by_color(color), king_zone(position.king(!color)));
        let (mut by_kind, mut pressure) = ([Bitboard::EMPTY; PieceKind::COUNT], 0);
        let pawns = position.pieces(color, PieceKind::Pawn).forward(color);
        let mut backed = pawns.east() & pawns.west();
        let mut cover = Cover::watched(
            cpu,
            position,
            color,
            #[inline(always)]
            |kind, square, attacked| {
                if kind == PieceKind::King {
                    return;
                }
                let mobility =
                    (attacked & open).count() as usize >> usize::from(kind == PieceKind::Queen);
                let bearing = up_to(3, attacked & zone);
                visit(Motif::of(OFFICERS + kind.index(), color, mobility + 16 * bearing));
                by_kind[kind.index()] |= attacked;
                pressure += bearing;
                if with_batteries {
                    let own = position.by_color(color);
                    backed |= tactics::x_rays(cpu, position, own, kind, square) & !attacked;
                }
            },
        );
        if with_batteries {
            cover.twice |= backed;
        }
        Self { position, color, cover, by_kind, pressure }
    }

    #[inline(always)]
    fn kind_on(&self, square: Square) -> PieceKind {
        self.position.piece_on(square).map_or(PieceKind::Pawn, Piece::kind)
    }

    /// Visits how hard the king is pressed, and which men could check it unpunished.
    #[inline(always)]
    fn king(&self, cpu: impl Sliders, enemy: &Self, visit: &mut impl FnMut(Motif)) {
        use PieceKind::{Bishop, Knight, Queen, Rook};
        let (position, color) = (self.position, self.color);
        let king = position.king(color);
        let ring = attacks::king(king);
        let flights = up_to(3, ring & !enemy.cover.once & !position.by_color(color));
        let breaches = ring & enemy.cover.twice & !self.cover.twice;
        let siege = flights + 4 * enemy.pressure.min(7) + 32 * usize::from(breaches.any());
        visit(Motif::of(SIEGES, color, siege));

        let safe = !position.by_color(!color) & (!self.cover.once | breaches);
        let (diagonal, straight) =
            (cpu.bishop(king, position.occupied()), cpu.rook(king, position.occupied()));
        let checks = |kind: PieceKind, squares: Bitboard| {
            usize::from((squares & safe & enemy.by_kind[kind.index()]).any()) << kind.index()
        };
        let checkers = usize::from(position.pieces(!color, Queen).any())
            | checks(Knight, attacks::knight(king))
            | checks(Bishop, diagonal)
            | checks(Rook, straight)
            | checks(Queen, diagonal | straight);
        visit(Motif::of(CHECKS, color, checkers));
    }

    /// Visits each passed pawn, by what stands in its way and by how near the kings are.
    #[inline(always)]
    fn passers(&self, enemy: &Self, visit: &mut impl FnMut(Motif)) {
        let (position, color) = (self.position, self.color);
        let blocked = position.occupied().forward(!color);
        let held = blocked | (enemy.cover.once & !self.cover.once).forward(!color);
        let hindered = held | behind(color, enemy.cover.once | position.by_color(!color));
        for pawn in passed_pawns(position, color) {
            visit(Motif::on(PASSERS + holding(pawn, [blocked, held, hindered]), color, pawn));
            let stop = pawn.bit().forward(color).lowest();
            let steps = |color| stop.distance(position.king(color)).clamp(1, 4) - 1;
            let advance = pawn.relative_to(color).rank().index().clamp(3, 6) - 3;
            visit(Motif::of(RACES, color, advance + 4 * steps(!color) + 16 * steps(color)));
        }
    }

    /// Visits each attacked man, by its danger and by how an exchange there would begin.
    #[inline(always)]
    fn targets(&self, enemy: &Self, visit: &mut impl FnMut(Motif)) {
        let (position, color) = (self.position, self.color);
        let [pawns, _, _, minors, rooks, queens] = enemy.cover.by_cheaper;
        let men = position.by_color(color) & !position.by_kind(PieceKind::King);
        let officers = men & !position.by_kind(PieceKind::Pawn);
        let outranked = officers & pawns
            | position.straight_sliders() & minors
            | position.by_kind(PieceKind::Queen) & rooks;
        for square in men & enemy.cover.once {
            let kind = self.kind_on(square).index();
            let safety = holding(square, [!outranked, !outranked & self.cover.once]);
            visit(Motif::on(TARGETS + 3 * kind + safety, color, square));
            let exchange = holding(square, [pawns, minors, rooks, queens])
                + 5 * holding(square, [self.cover.once, self.cover.twice])
                + 15 * holding(square, [enemy.cover.twice]);
            visit(Motif::of(EXCHANGES + kind, color, exchange));
        }
    }
}

#[inline(always)]
fn up_to(most: usize, squares: Bitboard) -> usize {
    let count = squares.count() as usize;
    core::hint::select_unpredictable(count < most, count, most)
}

/// How many of `sets` hold `square`.
#[inline(always)]
fn holding<const N: usize>(square: Square, sets: [Bitboard; N]) -> usize {
    sets.into_iter().map(|set| usize::from(set.contains(square))).sum()
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::board::Compact;

    /// The group and the case of each of White's motifs.
    pub fn of_white(fen: &str, all: bool) -> Vec<(usize, usize)> {
        let (position, mut found) = (fen.parse().unwrap(), Vec::new());
        let mut note = |motif: Motif| found.push((motif.input / GROUP, motif.input % GROUP));
        for_each_motif(Compact, &position, all, &mut note);
        if all {
            for_each_structural_motif(&position, &mut note);
        }
        found.retain(|&(_, case)| case < Square::COUNT);
        found
    }

    /// The case of White's first motif in `group`.
    pub fn case(fen: &str, group: usize) -> usize {
        of_white(fen, true).into_iter().find(|motif| motif.0 == group).unwrap().1
    }

    #[test]
    fn a_knight_under_a_pawn_is_a_target_whoever_defends_it() {
        let knight = PieceKind::Knight.index();
        assert_eq!(
            of_white("6k1/8/8/3p4/4N3/3P4/8/K7 w - -", false),
            [
                (OFFICERS + knight, 8 + 16),
                (SIEGES, 3),
                (CHECKS, 0),
                (TARGETS + 3 * knight, Square::E4.index()),
                (EXCHANGES + knight, 4 + 5),
            ]
        );
    }

    #[test]
    fn a_passer_is_told_apart_by_what_stands_in_its_way() {
        let passer =
            |fen| of_white(fen, false).into_iter().find(|motif| motif.0 < RACES).map(|m| m.0);
        assert_eq!(passer("7k/8/8/P7/8/8/8/K7 w - -"), Some(PASSERS));
        assert_eq!(passer("1k6/8/8/P7/8/8/8/K7 w - -"), Some(PASSERS + 1));
        assert_eq!(passer("8/1k6/8/P7/8/8/8/K7 w - -"), Some(PASSERS + 2));
        assert_eq!(passer("8/8/k7/P7/8/8/8/K7 w - -"), Some(PASSERS + 3));
        assert_eq!(passer("7k/1p6/8/P7/8/8/8/K7 w - -"), None);
    }

    #[test]
    fn a_safe_check_on_the_back_rank_is_seen() {
        let rook = 1 << PieceKind::Rook.index();
        assert!(of_white("r5k1/8/8/8/8/8/5PPP/6K1 w - -", false).contains(&(CHECKS, rook)));
        assert!(of_white("r5k1/8/8/8/8/8/5PPP/3R2K1 w - -", false).contains(&(CHECKS, 0)));
    }
}
