//! Judging one move without generating the others.

use super::{Bitboard, Compact, Move, PieceKind, Position, Rank, Sliders, Square, attacks};

impl Position {
    /// Whether `mv`, which may come from anywhere, can be played here.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let mut position = Position::start();
    /// let e4 = position.parse_san("e4")?;
    /// assert!(position.is_legal(e4));
    /// position.play(e4)?;
    /// assert!(!position.is_legal(e4));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn is_legal(&self, mv: Move) -> bool {
        self.allows(Compact, mv)
    }

    /// [`Self::is_legal`] on a given back end.
    #[inline]
    pub(crate) fn allows(&self, cpu: impl Sliders, mv: Move) -> bool {
        cpu.enabled(
            #[inline(always)]
            || {
                let us = self.side_to_move();
                let (from, to) = (mv.from(), mv.to());
                let Some(piece) = self.piece_on(from).filter(|piece| piece.color() == us) else {
                    return false;
                };
                if mv.is_castle() {
                    return piece.kind() == PieceKind::King
                        && (self.castling_rooks() & self.by_color(us)).contains(to)
                        && self.can_castle(mv, self.threats(cpu));
                }
                if mv.is_en_passant() {
                    return self.en_passant() == Some(to)
                        && self.pawns_attacking(to).contains(from)
                        && self.is_en_passant_safe(cpu, mv);
                }
                let promotes = piece.kind() == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(to);
                promotes == mv.promotion().is_some()
                    && (self.reach(cpu, piece.kind(), from) & !self.by_color(us)).contains(to)
                    && self.leaves_king_safe(cpu, from, to)
            },
        )
    }

    /// Where a piece of the side to move could go, were no king in danger and no friend in the way.
    #[inline(always)]
    fn reach(&self, cpu: impl Sliders, kind: PieceKind, from: Square) -> Bitboard {
        let (us, occupied) = (self.side_to_move(), self.occupied());
        let attacked = attacks::of(cpu, us, kind, from, occupied);
        if kind != PieceKind::Pawn {
            return attacked;
        }
        let step = from.bit().forward(us) & !occupied;
        let leap = (step & Rank::Third.relative_to(us).squares()).forward(us) & !occupied;
        step | leap | attacked & occupied
    }

    #[inline(always)]
    fn leaves_king_safe(&self, cpu: impl Sliders, from: Square, to: Square) -> bool {
        let us = self.side_to_move();
        let king = self.king(us);
        if from == king {
            let attackers = self.attackers(cpu, to, self.occupied() ^ king.bit());
            return (attackers & self.by_color(!us)).is_empty();
        }
        self.check_mask(cpu).contains(to)
            && (!self.pinned().contains(from) || attacks::line(king, from).contains(to))
    }

    /// Where a piece other than the king must land for the king to be out of check.
    #[inline_if_hosted(always)]
    pub(super) fn check_mask(&self, cpu: impl Sliders) -> Bitboard {
        match self.checkers().first() {
            None => Bitboard::ALL,
            Some(_) if self.checkers().several() => Bitboard::EMPTY,
            Some(checker) => cpu.between(self.king(self.side_to_move()), checker) | checker.bit(),
        }
    }

    /// The pawns of the side to move that attack `target`.
    #[inline_if_hosted(always)]
    pub(super) fn pawns_attacking(&self, target: Square) -> Bitboard {
        let us = self.side_to_move();
        attacks::pawns(!us, target.bit()) & self.pieces(us, PieceKind::Pawn)
    }

    /// Two pawns leave their squares at once, which pin masks can't foresee, so this tries it.
    #[inline]
    pub(super) fn is_en_passant_safe(&self, cpu: impl Sliders, mv: Move) -> bool {
        let (us, victim) = (self.side_to_move(), mv.en_passant_victim().bit());
        let occupied = self.occupied() ^ mv.from().bit() ^ mv.to().bit() ^ victim;
        (self.attackers(cpu, self.king(us), occupied) & self.by_color(!us) & !victim).is_empty()
    }

    /// Whether the way is clear and safe for `mv`, whose rook has the right to castle.
    #[inline_if_hosted(always)]
    pub(super) fn can_castle(&self, mv: Move, threats: Bitboard) -> bool {
        // It all happens on one rank, so a byte holds each set.
        let on_rank = |set: Bitboard| (set.0 >> (8 * mv.from().rank().index())) as u8;
        let (king_to, rook_to) = mv.castled_squares();
        let [king, rook, king_to, rook_to] =
            [mv.from(), mv.to(), king_to, rook_to].map(|square| 1u8 << square.file().index());
        let path = |from: u8, to: u8| ((from - 1) ^ (to - 1)) | from | to;
        let (king_path, others) = (path(king, king_to), on_rank(self.occupied()) ^ king ^ rook);
        // In Chess960 the rook may be all that shields the king's last square along the rank.
        (king_path | path(rook, rook_to)) & others
            | king_path & on_rank(threats)
            | rook & on_rank(self.pinned())
            == 0
    }
}
