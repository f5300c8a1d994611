//! Structural motifs: those of the pawns, the material and the castling rights. Most moves leave
//! them as they are, so their sum is worth caching.

use bytemuck::Zeroable;

use super::{Motif, holding, material, up_to};
use crate::board::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Color, Position, attacks};
use crate::eval::sets::{QUEENSIDE, behind, below, beside, passed_pawns, ranks};

const WEAK_PAWNS: usize = material::GROUPS;
const CHAINS: usize = WEAK_PAWNS + 1;
const SPANS: usize = CHAINS + 1;
/// By six kinds of neighbours, and three of what lies ahead.
const PAWNS: usize = SPANS + 1;
const BAD_BISHOPS: usize = PAWNS + 6 * 3;
const CASTLING: usize = BAD_BISHOPS + 1;
pub(super) const GROUPS: usize = CASTLING + 1;

/// All that a position's structural motifs, and the two sides' views of them, depend on. No
/// position has the zeroed one.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
pub struct Structure {
    /// Each side's pawns and castling rooks.
    squares: [Bitboard; Color::COUNT],
    /// The numbers of each side's officers, and the wing of its king.
    counts: u64,
}

impl Structure {
    /// That of `position`.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let marked = position.by_kind(Pawn) | position.castling_rooks();
        let mut counts = 1;
        for color in Color::ALL {
            let men = |kind| position.pieces(color, kind);
            let dark_bishops = men(Bishop) & Bitboard::DARK;
            for set in [men(Knight), men(Bishop), dark_bishops, men(Rook), men(Queen)] {
                counts = counts << 4 | u64::from(set.count());
            }
            counts = counts << 1 | u64::from(QUEENSIDE.contains(position.king(color)));
        }
        let of = |color| marked & position.by_color(color);
        Self { squares: [of(Color::White), of(Color::Black)], counts }
    }

    /// A hash, whose high bits are the best.
    #[inline(always)]
    pub(in super::super) fn hash(&self) -> u64 {
        let [white, black] = self.squares;
        let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mix(mix(self.counts, white.0).rotate_left(32), black.0)
    }
}

/// Visits the structural motifs of `position`, none of them twice.
#[inline(always)]
pub fn for_each_structural_motif(position: &Position, mut visit: impl FnMut(Motif)) {
    material::balance(position, &mut visit);
    for color in Color::ALL {
        let pawns = Pawns::of(position, color);
        pawns.counts(&mut visit);
        pawns.each(&mut visit);
        pawns.bishops(position, &mut visit);
        for rook in position.castling_rooks() & position.by_color(color) {
            visit(Motif::on(CASTLING, color, rook));
        }
    }
}

/// One side's pawns, and those of each kind.
struct Pawns {
    color: Color,
    ours: Bitboard,
    supported: Bitboard,
    phalanx: Bitboard,
    isolated: Bitboard,
    /// Those that no pawn can come to support, the isolated ones too.
    backward: Bitboard,
    doubled: Bitboard,
    /// With an enemy pawn ahead on the file, and with one right ahead.
    opposed: Bitboard,
    rammed: Bitboard,
    passed: Bitboard,
}

impl Pawns {
    #[inline(always)]
    fn of(position: &Position, color: Color) -> Self {
        let (ours, theirs) = (position.pieces(color, Pawn), position.pieces(!color, Pawn));
        let (front, back) = (ours | behind(!color, ours), behind(color, ours));
        Self {
            color,
            ours,
            supported: ours & attacks::pawns(color, ours),
            phalanx: ours & beside(ours),
            isolated: ours & !beside(front | back),
            backward: ours & !beside(front),
            doubled: ours & back,
            opposed: ours & behind(color, theirs),
            rammed: ours & theirs.forward(!color),
            passed: passed_pawns(position, color),
        }
    }

    /// Visits the counts of weak and of sound pawns, and how widely they are spread.
    #[inline(always)]
    fn counts(&self, visit: &mut impl FnMut(Motif)) {
        let (color, on_half_open) = (self.color, !self.opposed & !self.passed);
        let weak = up_to(3, self.isolated)
            + 4 * up_to(3, self.backward & on_half_open)
            + 16 * up_to(3, self.doubled);
        visit(Motif::of(WEAK_PAWNS, color, weak));

        let advanced = if color == Color::White { ranks(4, 8) } else { ranks(1, 5) };
        let chains = up_to(3, self.phalanx & advanced)
            + 4 * up_to(3, self.supported)
            + 16 * up_to(3, self.backward & !self.isolated);
        visit(Motif::of(CHAINS, color, chains));

        let candidates = (self.supported | self.phalanx) & on_half_open;
        let spans = span(self.ours).min(7)
            + 8 * span(self.passed).div_ceil(2).min(3)
            + 32 * usize::from(candidates.any());
        visit(Motif::of(SPANS, color, spans));
    }

    /// Visits each pawn, by its square, its neighbours and what lies ahead.
    #[inline(always)]
    fn each(&self, visit: &mut impl FnMut(Motif)) {
        for pawn in self.ours {
            let neighbours = holding(pawn, [!self.isolated, !self.backward, self.supported])
                + 2 * holding(pawn, [self.phalanx]);
            let ahead = holding(pawn, [self.opposed, self.rammed]);
            visit(Motif::on(PAWNS + 3 * neighbours + ahead, self.color, pawn));
        }
    }

    /// Visits the better bishop, by the pawns on its colour and by whether it has a rival there.
    #[inline(always)]
    fn bishops(&self, position: &Position, visit: &mut impl FnMut(Motif)) {
        let case = |shade: Bitboard| {
            let has = |color| (position.pieces(color, Bishop) & shade).any();
            let hemmed = 7 * up_to(3, self.rammed & shade) + up_to(6, self.ours & shade);
            has(self.color).then(|| 2 * hemmed + usize::from(has(!self.color)))
        };
        if let Some(case) = case(Bitboard::DARK).into_iter().chain(case(!Bitboard::DARK)).min() {
            visit(Motif::of(BAD_BISHOPS, self.color, case));
        }
    }
}

/// The files from the westernmost of `pawns` to the easternmost.
#[inline(always)]
fn span(pawns: Bitboard) -> usize {
    let files = below(pawns).0 as u8;
    8usize.saturating_sub((files.leading_zeros() + files.trailing_zeros()) as usize)
}

#[cfg(test)]
mod tests {
    use super::super::tests::{case, of_white};
    use super::*;
    use crate::board::Square;

    #[test]
    fn weak_pawns_are_counted() {
        let (exposed, doubled, backward) = (4, 16, 16);
        assert_eq!(case("7k/1p6/8/8/8/P7/P7/7K w - -", WEAK_PAWNS), 2 + 2 * exposed + doubled);
        assert_eq!(case("7k/8/8/2p5/2P5/3P4/8/7K w - -", WEAK_PAWNS), exposed);
        assert_eq!(case("7k/8/8/2p5/2P5/3P4/8/7K w - -", CHAINS), 4 + backward);
    }

    #[test]
    fn passers_far_apart_have_a_wide_span() {
        assert_eq!(case("7k/8/8/8/8/P4P2/8/7K w - -", SPANS), 6 + 8 * 3);
        assert_eq!(case("7k/8/8/8/8/8/8/R6K w - -", SPANS), 0);
    }

    #[test]
    fn each_pawn_is_told_by_its_neighbours_and_by_what_lies_ahead() {
        let motifs = of_white("7k/p7/8/2p5/2P5/3P2PP/P7/7K w - -", true);
        let [isolated, backward, supported, phalanx] = [0, 1, 3, 4].map(|kind| PAWNS + 3 * kind);
        let (opposed, rammed) = (1, 2);
        for (group, pawn) in [
            (isolated + opposed, Square::A2),
            (backward, Square::D3),
            (supported + rammed, Square::C4),
            (phalanx, Square::H3),
        ] {
            assert!(motifs.contains(&(group, pawn.index())), "{pawn:?}");
        }
    }

    #[test]
    fn a_bishop_is_hemmed_in_by_pawns_of_its_colour() {
        assert_eq!(case("7k/8/8/4p3/4P3/3P4/2B5/7K w - -", BAD_BISHOPS), 2 * (7 + 2));
        assert_eq!(case("1b5k/8/8/4p3/4P3/3P4/1BB5/7K w - -", BAD_BISHOPS), 1);
    }

    #[test]
    fn a_structure_outlasts_quiet_moves_unless_they_change_a_motif_or_a_view() {
        let position: Position = "4k3/8/8/3n4/8/2N5/P7/R3K3 w Q -".parse().unwrap();
        let lasts = |position: &Position, san| {
            let mut after = position.clone();
            after.play(position.parse_san(san).unwrap()).unwrap();
            Structure::of(&after) == Structure::of(position)
        };
        assert!(lasts(&position, "Ne4"));
        assert!(!["Nxd5", "a3", "Rb1"].iter().any(|san| lasts(&position, san)));
        let position = "4k3/8/8/8/8/8/P7/4K3 w - -".parse().unwrap();
        assert!(lasts(&position, "Kf1") && !lasts(&position, "Kd1"));
    }
}
