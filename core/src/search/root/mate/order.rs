//! The solver's move ordering, and its filter for mates in one.

use crate::board::{Bitboard, Move, PieceKind, Position, Sliders, attacks};

/// A test that every mating move passes, and few others do: it must newly attack the king and all
/// of its flight squares.
pub struct MatingNet {
    targets: Bitboard,
    /// The pieces that block a slider, without the king that is to be mated.
    occupied: Bitboard,
}

impl MatingNet {
    #[inline(always)]
    pub fn new(cpu: impl Sliders, position: &Position) -> Self {
        let us = position.side_to_move();
        let king = position.king(!us);
        let occupied = position.occupied() ^ king.bit();
        let mut targets = king.bit();
        for flight in attacks::king(king) & !position.by_color(!us) {
            if (position.attackers(cpu, flight, occupied) & position.by_color(us)).is_empty() {
                targets |= flight.bit();
            }
        }
        Self { targets, occupied }
    }

    /// Whether `mv` may mate. New attacks come only from the moved piece and the sliders that it
    /// uncovers.
    #[inline(always)]
    pub fn may_close(&self, cpu: impl Sliders, position: &Position, mv: Move) -> bool {
        if mv.is_castle() || mv.is_en_passant() {
            return true;
        }
        let (us, from) = (position.side_to_move(), mv.from());
        let occupied = self.occupied ^ from.bit() | mv.to().bit();
        let kind = mv.promotion().unwrap_or(position.mover(mv).kind());
        let mut attacked = attacks::of(cpu, us, kind, mv.to(), occupied);
        let ours = position.by_color(us);
        for slider in cpu.rook(from, self.occupied) & position.straight_sliders() & ours {
            attacked |= cpu.rook(slider, occupied);
        }
        for slider in cpu.bishop(from, self.occupied) & position.diagonal_sliders() & ours {
            attacked |= cpu.bishop(slider, occupied);
        }
        (self.targets & !attacked).is_empty()
    }
}

/// Checks and captures first: they leave the other side the least to try.
#[inline_if_hosted(always)]
pub fn forcing_priority(cpu: impl Sliders, position: &Position, mv: Move) -> i32 {
    let gain = if position.is_noisy(mv) { 1000 + 3 * position.gain(mv) } else { 0 };
    let is_king = position.mover(mv).kind() == PieceKind::King;
    gain + 3000 * i32::from(position.checks_directly(cpu, mv)) + 500 * i32::from(is_king)
}
