//! Knights, bishops, rooks and queens, one by one. This pass also maps what they attack.

use super::connectivity::Importance;
use super::{Tally, Term, View, material};
use crate::board::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Rank, Sliders, Square, attacks};
use crate::eval::sets::{CENTRE, above, below, count, down, king_zone, ranks, shade_of, up};

/// What all of a side's pieces are measured against.
struct Terrain {
    /// The squares that count for mobility.
    useful: Bitboard,
    enemy_zone: Bitboard,
    importance: Importance,
}

impl Terrain {
    #[inline_if_hosted(always)]
    fn new(view: &View) -> Self {
        let stuck_pawns = view.us.pawns & (down(view.occupied()) | ranks(2, 2));
        Self {
            useful: !(view.them.attacks(Pawn) | stuck_pawns | view.us.king.bit()),
            enemy_zone: king_zone(view.them.king),
            importance: Importance::new(view),
        }
    }
}

#[inline_if_hosted(always)]
pub fn score(cpu: impl Sliders, view: &mut View, tally: &mut impl Tally) {
    let terrain = Terrain::new(view);
    terrain.importance.score(Pawn, up(view.us.pawns).east(), tally);
    terrain.importance.score(Pawn, up(view.us.pawns).west(), tally);
    // A copy of the loop for each kind is faster, and one for all is smaller.
    if cfg!(target_os = "none") {
        for kind in [Knight, Bishop, Rook, Queen] {
            score_kind(cpu, view, &terrain, kind, tally);
        }
    } else {
        score_kind(cpu, view, &terrain, Knight, tally);
        score_kind(cpu, view, &terrain, Bishop, tally);
        score_kind(cpu, view, &terrain, Rook, tally);
        score_kind(cpu, view, &terrain, Queen, tally);
    }
}

#[inline(always)]
fn score_kind(
    cpu: impl Sliders,
    view: &mut View,
    terrain: &Terrain,
    kind: PieceKind,
    tally: &mut impl Tally,
) {
    let pieces = view.ours(kind);
    material::score_kind(view, kind, pieces, tally);
    for square in pieces {
        let attacks = attacks_from(cpu, view, kind, square);
        view.us.add_attacks(kind, attacks);
        material::score_square(view, kind, square, tally);
        score_reach(terrain, kind, attacks, tally);
        match kind {
            Bishop => score_bishop(cpu, view, square, tally),
            Rook => score_rook(view, square, attacks, tally),
            _ => {}
        }
    }
    if kind <= Bishop && pieces.any() {
        score_minors(view, kind, pieces, tally);
    }
}

#[inline_if_hosted(always)]
fn score_reach(terrain: &Terrain, kind: PieceKind, attacks: Bitboard, tally: &mut impl Tally) {
    let piece = kind.index() - 1;
    // The four mobility tables follow one another.
    let table = [0_u8, 9, 9 + 14, 9 + 14 + 15][piece & 3];
    let mobility = count(attacks & terrain.useful) as usize;
    tally.add(Term::KnightMobility, usize::from(table) + mobility, 1);
    terrain.importance.score(kind, attacks, tally);
    let in_zone = count(attacks & terrain.enemy_zone);
    tally.add_if(Term::ZoneAttacker, piece, in_zone > 0);
    tally.add(Term::ZoneAttack, piece, in_zone);
}

/// Bishops and rooks see through queens, and rooks through one another, since batteries add up.
#[inline_if_hosted(always)]
fn attacks_from(cpu: impl Sliders, view: &View, kind: PieceKind, square: Square) -> Bitboard {
    let occupied = view.occupied();
    let attacks = match kind {
        Knight => attacks::knight(square),
        Bishop => cpu.bishop(square, occupied ^ view.all(Queen)),
        Rook => cpu.rook(square, occupied ^ view.all(Queen) ^ view.ours(Rook)),
        _ => cpu.bishop(square, occupied) | cpu.rook(square, occupied),
    };
    if view.us.pinned.contains(square) {
        attacks & attacks::line(view.us.king, square)
    } else {
        attacks
    }
}

#[inline_if_hosted(always)]
fn score_minors(view: &View, kind: PieceKind, minors: Bitboard, tally: &mut impl Tally) {
    let piece = kind.index() - 1;
    let holes = ranks(4, 6) & !below(up(view.them.attacks(Pawn)));
    let outposts = holes & view.us.attacks(Pawn);
    tally.add_each(Term::Outpost, 2 * piece, minors & (holes ^ outposts));
    tally.add_each(Term::Outpost, 2 * piece + 1, minors & outposts);
    tally.add_each(Term::OutpostInReach, piece, view.us.attacks(kind) & outposts & !view.us.men);
    tally.add_each(Term::BehindPawn, piece, minors & down(view.pawns()));
}

#[inline_if_hosted(always)]
fn score_bishop(cpu: impl Sliders, view: &View, square: Square, tally: &mut impl Tally) {
    let in_the_way = view.us.pawns & shade_of(square);
    tally.add_each(Term::BishopPawns, 0, in_the_way);
    tally.add_each(Term::BishopPawns, 1, in_the_way & down(view.them.men));
    tally.add_if(Term::LongDiagonal, 0, (cpu.bishop(square, view.pawns()) & CENTRE).several());
    tally.add_each(Term::BishopPawns, 2, view.them.pawns & shade_of(square));
    tally.add_each(Term::BishopPawns, 3, view.them.pawns & cpu.bishop_reach(square));
}

#[inline_if_hosted(always)]
fn score_rook(view: &View, square: Square, attacks: Bitboard, tally: &mut impl Tally) {
    let View { us, them, .. } = view;
    let (file, rank) = (square.file().squares(), square.rank());
    if (file & us.pawns).is_empty() {
        tally.add(Term::RookOpenFile, (file & them.pawns).any().into(), 1);
    }
    if rank >= Rank::Seventh {
        let king_at_home = them.king.rank() == Rank::Eighth;
        let has_targets = king_at_home | (them.pawns & ranks(7, 7)).any();
        tally.add_if(Term::RookSeventh, 0, (rank == Rank::Seventh) & has_targets);
        tally.add_if(Term::RookEighth, 0, (rank == Rank::Eighth) & king_at_home);
    }
    tally.add_if(Term::RooksConnected, 0, (attacks & view.ours(Rook)).any());
    let (on_file, ahead) = (attacks & file, above(square.bit()));
    tally.add_if(Term::RookBehindPasser, 0, (on_file & ahead & view.our_passers()).any());
    tally.add_if(Term::RookBehindPasser, 1, (on_file & !ahead & view.their_passers()).any());
}
