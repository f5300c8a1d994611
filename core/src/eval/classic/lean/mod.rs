//! The small profiles' handcrafted evaluation: the terms that are worth most for what they cost.
//!
//! It takes a third of the full one's instructions, and a microcontroller gains more from the
//! nodes than it loses in knowledge. It has weights of its own.

mod terms;
mod weights;

pub use terms::Term;
pub use terms::WEIGHTS;

use super::listing::Role;
use super::pair::OPENING_PHASE;
use super::tally::{Sums, Tally};
use crate::board::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Color, Compact, File, Position, Sliders, Square, attacks};
use crate::eval::sets::{above, below, beside, count, flip, up};
use crate::eval::{Score, endgames};

/// What `position` is worth to the side to move.
#[inline(never)]
pub fn evaluate(position: &Position) -> Score {
    if let Some(score) = endgames::bare_king(position) {
        return score;
    }
    let mut totals = [Totals::default(); 2];
    let forces = survey(position, &mut totals);
    let phase = phase(forces);
    let lead = (totals[0].0.score() - totals[1].0.score()).taper(phase);
    let leader = if lead < 0 { Color::Black } else { Color::White };
    let totals = &mut totals[leader.index()];
    score_scaling(position, leader, forces, totals);
    let lead = totals.0.scaled(lead.abs(), phase);
    Score::evaluation(if leader == position.side_to_move() { lead } else { -lead })
}

/// One side's tally in the search.
#[derive(Clone, Copy, Default)]
struct Totals(Sums);

impl Tally for Totals {
    #[inline(always)]
    fn record(&mut self, role: Role, slot: usize, times: i32) {
        debug_assert!(slot < WEIGHTS.len());
        self.0.add(role, WEIGHTS.get(slot).copied().unwrap_or_default() * times);
    }

    fn change_sides(&mut self) {}
}

/// Each side's pieces, counting 3, 3, 5 and 10.
pub type Forces = [i32; 2];
const FORCE: [u8; 4] = [3, 3, 5, 10];
const MINOR: i32 = FORCE[0] as i32;

pub fn phase([white, black]: Forces) -> i32 {
    (white + black).min(OPENING_PHASE)
}

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
struct Reach {
    /// With any man but its king.
    all: Bitboard,
    /// With two of those.
    twice: Bitboard,
    /// With its king.
    ring: Bitboard,
    /// With each other kind.
    by: [Bitboard; 5],
}

/// Reports all terms but scaling, to each side's tally.
#[inline(always)]
pub fn survey(position: &Position, tallies: &mut [impl Tally; 2]) -> Forces {
    let (mut reach, mut forces) = ([Reach::default(); 2], [0; 2]);
    for us in Color::ALL {
        let ours = &mut reach[us.index()];
        ours.all = attacks::pawns(us, position.pieces(us, Pawn));
        (ours.by[0], ours.ring) = (ours.all, attacks::king(position.king(us)));
    }
    for us in Color::ALL {
        forces[us.index()] = score_pieces(position, us, &mut reach, &mut tallies[us.index()]);
    }
    for us in Color::ALL {
        let (ours, theirs) = (&reach[us.index()], &reach[(!us).index()]);
        let tally = &mut tallies[us.index()];
        score_pawns(position, us, ours, theirs, tally);
        score_threats(position, us, ours, theirs, tally);
        score_king_attack(position, us, ours, theirs, tally);
    }
    forces
}

/// Scores knights, bishops, rooks and queens, maps what they attack, and gives their force.
#[inline_if_hosted(always)]
fn score_pieces(
    position: &Position,
    us: Color,
    reach: &mut [Reach; 2],
    tally: &mut impl Tally,
) -> i32 {
    let (our_pawns, theirs) = (position.pieces(us, Pawn), &reach[(!us).index()]);
    let (useful, ring) = (!(theirs.by[0] | our_pawns), theirs.ring);
    let (pawns, occupied) = (count(our_pawns), position.occupied());
    let (ours, mut force) = (&mut reach[us.index()], 0);
    for square in position.by_color(us) & !(our_pawns | position.by_kind(PieceKind::King)) {
        let kind = position.piece_on(square).map_or(Knight, crate::Piece::kind);
        let piece = kind.index().wrapping_sub(1) % 4;
        let attacked = match kind {
            Knight => attacks::knight(square),
            Bishop => Compact.bishop(square, occupied),
            Rook => Compact.rook(square, occupied),
            _ => Compact.bishop(square, occupied) | Compact.rook(square, occupied),
        };
        ours.by[piece + 1] |= attacked;
        ours.twice |= ours.all & attacked;
        ours.all |= attacked;
        force += i32::from(FORCE[piece]);
        tally.add(Term::Material, piece + 1, 1);
        tally.add(Term::PieceSquare, 32 * piece + square.relative_to(us).folded() % 32, 1);
        tally.add(Term::PieceWithPawns, piece, pawns);
        let mobility = (attacked & useful).count() as usize >> usize::from(kind == Queen);
        tally.add(Term::Mobility, 12 * piece + mobility.min(11), 1);
        if (attacked & ring).any() {
            tally.add(Term::RingAttacker, piece, 1);
        }
        if kind == Rook && (square.file().squares() & our_pawns).is_empty() {
            let is_open = (square.file().squares() & position.by_kind(Pawn)).is_empty();
            tally.add(Term::RookFile, is_open.into(), 1);
        }
    }
    tally.add_if(Term::BishopPair, 0, position.pieces(us, Bishop).several());
    tally.add(Term::Material, 0, pawns);
    tally.add_each(Term::CastlingRight, 0, position.castling_rooks() & position.by_color(us));
    force
}

/// Scores the pawns and the king, on a board that is turned so that they play up.
#[inline_if_hosted(always)]
fn score_pawns(
    position: &Position,
    us: Color,
    ours: &Reach,
    theirs: &Reach,
    tally: &mut impl Tally,
) {
    let (mut pawns, mut opposing) = (position.pieces(us, Pawn), position.pieces(!us, Pawn));
    if us == Color::Black {
        (pawns, opposing) = (flip(pawns), flip(opposing));
    }
    let king = position.king(us).relative_to(us);
    tally.add(Term::KingSquare, king.folded() % 32, 1);
    let lacks = |pawns: Bitboard| usize::from((king.file().squares() & pawns).is_empty());
    tally.add(Term::KingFile, lacks(pawns) + 2 * lacks(opposing), 1);
    let wing = if king.file() < File::E { 7 } else { 0 };
    for pawn in pawns {
        tally.add(Term::PawnSquare, (pawn.index() ^ wing).wrapping_sub(8), 1);
    }
    let (behind, neighbours) = (below(pawns), beside(pawns));
    tally.add_each(
        Term::Isolated,
        0,
        pawns & !(below(neighbours) | neighbours | above(neighbours)),
    );
    tally.add_each(Term::Doubled, 0, pawns & behind);
    tally.add_each(Term::Supported, 0, pawns & up(neighbours));
    tally.add_each(Term::Phalanx, 0, pawns & neighbours);
    for pawn in pawns & !behind & !below(opposing | beside(opposing)) {
        let (rank, next) = (pawn.rank().index().wrapping_sub(1), pawn.offset(8).relative_to(us));
        let steps = |color| position.king(color).distance(next).min(5) as i32;
        let is_barred = (position.occupied() | theirs.all | theirs.ring).contains(next);
        tally.add(Term::Passed, rank, 1);
        tally.add_if(Term::PasserCanAdvance, rank, !is_barred);
        tally.add_if(Term::PasserEscorted, rank, (ours.all | ours.ring).contains(next));
        tally.add(Term::PasserOwnKing, rank, steps(us));
        tally.add(Term::PasserEnemyKing, rank, steps(!us));
    }
}

#[inline_if_hosted(always)]
fn score_threats(
    position: &Position,
    us: Color,
    ours: &Reach,
    theirs: &Reach,
    tally: &mut impl Tally,
) {
    let turn = usize::from(us == position.side_to_move());
    let (attacks, defended) = (ours.all | ours.ring, theirs.all | theirs.ring);
    let held = theirs.by[Pawn.index()] | (theirs.twice | theirs.all & theirs.ring) & !ours.twice;
    let mut in_peril = 0;
    for square in position.by_color(!us) & attacks & !position.by_kind(PieceKind::King) {
        let victim = position.piece_on(square).map_or(0, |piece| piece.kind().index());
        let attacker = ours.by.iter().take_while(|by| !by.contains(square)).count();
        let is_hanging = !defended.contains(square);
        tally.add(
            Term::Threat,
            5 * attacker + victim + if held.contains(square) { 0 } else { 6 * 5 },
            1,
        );
        if victim == Pawn.index() {
            tally.add_if(Term::HangingPawn, turn, is_hanging);
        } else if is_hanging || attacker < victim && (attacker, victim) != (1, 2) {
            in_peril += 1;
        }
    }
    if in_peril > 0 {
        tally.add(Term::Initiative, 2 * turn + usize::from(in_peril > 1), 1);
    }
    tally.add(Term::Contested, 0, (attacks & defended & !held).count() as i32);
    let barred = position.occupied() | theirs.by[Pawn.index()] | defended & !attacks;
    let pushes = position.pieces(us, Pawn).forward(us) & !barred;
    let pieces = position.by_color(!us) & !position.by_kind(Pawn);
    tally.add_if(Term::PushThreat, turn, (attacks::pawns(us, pushes) & pieces).any());
    tally.add(Term::Tempo, 0, turn as i32);
}

#[inline_if_hosted(always)]
fn score_king_attack(
    position: &Position,
    us: Color,
    ours: &Reach,
    theirs: &Reach,
    tally: &mut impl Tally,
) {
    let king: Square = position.king(!us);
    tally.add(Term::DangerBase, ours.by[Queen.index()].any().into(), 1);
    if (theirs.ring & ours.all).any() {
        tally.add_each(Term::RingAttack, 0, theirs.ring & ours.all);
        tally.add_each(Term::RingAttack, 1, theirs.ring & ours.all & !theirs.all);
    }
    tally.add_each(Term::Shelter, 0, theirs.ring & position.pieces(!us, Pawn));
    // Three files, on the four ranks of the king's half.
    let wing = 0x0707_0707_u32 << (king.file().index().clamp(1, 6) - 1);
    let camp = Bitboard(if us == Color::White { u64::from(wing) << 32 } else { wing.into() });
    for (index, squares) in [&ours.all, &ours.twice, &theirs.all].into_iter().enumerate() {
        tally.add(Term::Flank, index, (camp & *squares).count() as i32);
    }
    let turn = usize::from(us == position.side_to_move());
    let safe = !(theirs.all | theirs.ring | position.by_color(us));
    let diagonal = Compact.bishop(king, position.occupied());
    let straight = Compact.rook(king, position.occupied());
    let lines = [attacks::knight(king), diagonal, straight, diagonal | straight];
    for (piece, (&lines, &attacked)) in lines.iter().zip(&ours.by[1..]).enumerate() {
        if (lines & attacked & safe).any() {
            tally.add(Term::SafeCheck, 4 * turn + piece, 1);
        }
    }
}

/// The scaling terms that apply if `us` is the side that leads.
#[inline(always)]
pub fn score_scaling(position: &Position, us: Color, forces: Forces, tally: &mut impl Tally) {
    let (ours, theirs) = (forces[us.index()], forces[(!us).index()]);
    let pawns = count(position.pieces(us, Pawn)) as usize;
    tally.add(Term::ScalePawns, pawns.min(5), 1);
    if pawns < 2 && ours - theirs <= MINOR {
        tally.add(Term::ScaleSmallLead, pawns, 1);
        tally.add_if(Term::ScaleNoMate, 0, pawns == 0 && ours <= MINOR);
    }
    if ours == MINOR && theirs == MINOR {
        let bishops = position.by_kind(Bishop);
        let opposite = (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
        tally.add_if(Term::ScaleOppositeBishops, 0, opposite);
    }
}
