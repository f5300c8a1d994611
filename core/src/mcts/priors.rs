//! How likely each move is to be good, by a glance at the board.

use crate::board::{Bitboard, Move, PieceKind, Position, Sliders, Stage, attacks};

/// The weight of a quiet move with nothing to be said for or against it.
const ORDINARY: u32 = 16;

/// A move that is about to get a node.
#[derive(Clone, Copy, Debug)]
pub struct Untried {
    pub mv: Move,
    /// Its share of the weights of all moves, out of 2¹⁶.
    pub prior: u16,
    pub is_last: bool,
}

/// The move that follows `previous` in falling order of prior, among `allowed` if that has any.
/// Listing the moves anew each time costs less than the memory to keep them would.
pub fn next_untried(
    cpu: impl Sliders,
    position: &Position,
    allowed: &[Move],
    previous: Option<Move>,
) -> Option<Untried> {
    let glance = Glance::new(cpu, position);
    let rank = |mv: Move| glance.weight(mv) << 16 | u32::from(mv.to_bits());
    let ceiling = previous.map_or(u32::MAX, rank);
    let (mut best, mut left, mut sum) = (0, 0, 0);
    position.for_each_move(Stage::All, &mut |mv| {
        if mv.is_among(allowed) {
            let rank = rank(mv);
            sum += rank >> 16;
            if rank < ceiling {
                (best, left) = (best.max(rank), left + 1);
            }
        }
    });
    let mv = Move::from_bits(best as u16)?;
    Some(Untried { mv, prior: ((best >> 16) * 0xffff / sum) as u16, is_last: left == 1 })
}

struct Glance<'a, C> {
    cpu: C,
    position: &'a Position,
    /// The squares that the opponent attacks, and those that its pawns do.
    threats: Bitboard,
    pawn_threats: Bitboard,
}

impl<'a, C: Sliders> Glance<'a, C> {
    fn new(cpu: C, position: &'a Position) -> Self {
        let them = !position.side_to_move();
        let pawn_threats = attacks::pawns(them, position.pieces(them, PieceKind::Pawn));
        Self { cpu, position, threats: position.threats(cpu), pawn_threats }
    }

    /// Never 0, and under 2¹⁶.
    fn weight(&self, mv: Move) -> u32 {
        let (position, kind) = (self.position, self.position.mover(mv).kind());
        let wins = |material| position.exchange_wins(self.cpu, mv, material);
        let weight = if mv.is_underpromotion() {
            ORDINARY / 8
        } else if mv.is_castle() {
            2 * ORDINARY
        } else if self.threats.contains(mv.to()) && !wins(0) {
            ORDINARY / 4
        } else if position.is_noisy(mv) {
            ORDINARY * (4 + if wins(1) { position.gain(mv) as u32 / 25 } else { 0 })
        } else if self.is_imperilled(mv, kind) {
            3 * ORDINARY
        } else {
            ORDINARY
        };
        // A check is worth a look even if it gives the piece away.
        if position.checks_directly(self.cpu, mv) { 2 * (weight + ORDINARY) } else { weight }
    }

    fn is_imperilled(&self, mv: Move, kind: PieceKind) -> bool {
        match kind {
            PieceKind::Pawn | PieceKind::King => false,
            PieceKind::Knight | PieceKind::Bishop => self.pawn_threats.contains(mv.from()),
            PieceKind::Rook | PieceKind::Queen => self.threats.contains(mv.from()),
        }
    }
}

#[cfg(test)]
mod tests {
    use core::iter::successors;
    use std::{string::ToString, vec::Vec};

    use super::*;
    use crate::board::{Compact, Variant};

    #[test]
    fn every_move_comes_once_with_the_likeliest_first() {
        let position: Position =
            "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq".parse().unwrap();
        let next = |previous| next_untried(Compact, &position, &[], previous);
        let all: Vec<_> = successors(next(None), |last| next(Some(last.mv))).collect();
        assert_eq!(all.len(), position.legal_moves().len());
        assert_eq!(all[0].mv.uci(Variant::Standard).to_string(), "f3h4");
        assert!(all.is_sorted_by(|first, second| first.prior >= second.prior));
        assert_eq!(all.iter().position(|untried| untried.is_last), Some(all.len() - 1));
        assert!(all.iter().map(|untried| u32::from(untried.prior)).sum::<u32>() > 65_500);
    }
}
