//! What one side attacks, and with what.

use super::{Bitboard, Color, PieceKind, Position, Sliders, Square, attacks};

/// The squares that one side attacks.
#[derive(Clone, Copy)]
pub struct Cover {
    pub once: Bitboard,
    /// Two pawns count as one.
    pub twice: Bitboard,
    /// For each kind, what is attacked by pawns or by pieces that are worth less.
    pub by_cheaper: [Bitboard; PieceKind::COUNT],
}

impl Cover {
    #[inline_if_hosted(always)]
    pub fn of(cpu: impl Sliders, position: &Position, color: Color) -> Self {
        Self::watched(cpu, position, color, |_, _, _| {})
    }

    /// Also calls `watch` with the attacks of each piece other than a pawn.
    #[inline(always)]
    pub fn watched(
        cpu: impl Sliders,
        position: &Position,
        color: Color,
        mut watch: impl FnMut(PieceKind, Square, Bitboard),
    ) -> Self {
        let by_pawns = attacks::pawns(color, position.pieces(color, PieceKind::Pawn));
        let mut cover = Self {
            once: by_pawns,
            twice: Bitboard::EMPTY,
            by_cheaper: [by_pawns; PieceKind::COUNT],
        };
        // Spelled out, since in a loop each piece's attacks would be found through a jump table.
        cover.add(cpu, position, color, PieceKind::Knight, &mut watch);
        cover.add(cpu, position, color, PieceKind::Bishop, &mut watch);
        cover.add(cpu, position, color, PieceKind::Rook, &mut watch);
        cover.add(cpu, position, color, PieceKind::Queen, &mut watch);
        cover.add(cpu, position, color, PieceKind::King, &mut watch);
        cover
    }

    #[inline_if_hosted(always)]
    fn add(
        &mut self,
        cpu: impl Sliders,
        position: &Position,
        color: Color,
        kind: PieceKind,
        watch: &mut impl FnMut(PieceKind, Square, Bitboard),
    ) {
        if kind > PieceKind::Bishop {
            self.by_cheaper[kind.index()] = self.once;
        }
        for square in position.pieces(color, kind) {
            let attacked = attacks::of(cpu, color, kind, square, position.occupied());
            self.twice |= self.once & attacked;
            self.once |= attacked;
            watch(kind, square, attacked);
        }
    }
}
