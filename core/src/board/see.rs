//! Static exchange evaluation (SEE): what a move wins once both sides have captured on its square.

use super::{Bitboard, Move, PieceKind, Position, Sliders};

/// What a piece is worth in an exchange. Minor pieces are equal, so that trading them is even.
#[inline(always)]
pub const fn see_value(kind: PieceKind) -> i32 {
    static VALUES: [i32; PieceKind::COUNT] = [100, 325, 325, 500, 975, 0];
    VALUES[kind.index()]
}

impl Position {
    /// The material that the legal move `mv` gains before any reply.
    #[inline_if_hosted(always)]
    pub(crate) fn gain(&self, mv: Move) -> i32 {
        let promotion = |kind| see_value(kind) - see_value(PieceKind::Pawn);
        self.captured_by(mv).map_or(0, see_value) + mv.promotion().map_or(0, promotion)
    }

    /// Whether the SEE of the legal move `mv` is at least `threshold`. Pins are ignored.
    #[inline]
    pub(crate) fn see_at_least(&self, cpu: impl Sliders, mv: Move, threshold: i32) -> bool {
        let surplus = self.gain(mv) - threshold;
        if surplus < 0 {
            return false;
        }
        let exposed = mv.promotion().unwrap_or(self.mover(mv).kind());
        surplus >= see_value(exposed)
            || cpu.enabled(
                #[inline(always)]
                || self.survives_recaptures(cpu, mv, see_value(exposed) - surplus),
            )
    }

    /// The swap loop. `lead` is how far past its goal the side to capture next would then be. A
    /// side wins if its lead covers the piece that it exposes, and loses if it can't capture.
    #[inline(always)]
    fn survives_recaptures(&self, cpu: impl Sliders, mv: Move, mut lead: i32) -> bool {
        let (us, square) = (self.side_to_move(), mv.to());
        let victim =
            if mv.is_en_passant() { mv.en_passant_victim().bit() } else { Bitboard::EMPTY };
        let mut occupied = self.occupied() & !(mv.from().bit() | square.bit() | victim);
        let mut attackers = self.attackers(cpu, square, occupied) & occupied;
        let mut side = !us;
        loop {
            let own = attackers & self.by_color(side);
            let cheapest = PieceKind::ALL
                .iter()
                .find_map(|&kind| Some((kind, (own & self.by_kind(kind)).first()?)));
            let Some((kind, from)) = cheapest else {
                return side != us;
            };
            if kind == PieceKind::King {
                return (attackers == own) == (side == us);
            }
            // Reaching the threshold is enough for us, so they must stay strictly past it.
            lead = see_value(kind) - lead;
            if lead < i32::from(side == us) {
                return side == us;
            }
            occupied ^= from.bit();
            attackers |= cpu.bishop(square, occupied) & self.diagonal_sliders()
                | cpu.rook(square, occupied) & self.straight_sliders();
            attackers &= occupied;
            side = !side;
        }
    }
}

/// Whether the legal move `mv` loses material by SEE, for the trainer.
#[cfg(feature = "unstable")]
pub fn loses_material(position: &Position, mv: Move) -> bool {
    !position.see_at_least(super::Compact, mv, 0)
}

/// Whether a capture or a promotion wins material by SEE, for the trainer.
#[cfg(feature = "unstable")]
pub fn can_win_material(position: &Position) -> bool {
    let mut can = false;
    position.generate(super::Compact, super::Stage::Noisy, &mut |mv| {
        can = can || position.see_at_least(super::Compact, mv, 1);
    });
    can
}

#[cfg(test)]
mod tests {
    use crate::Position;
    use crate::board::Compact;

    #[test]
    fn exchanges_have_their_exact_value() {
        for (fen, uci, value) in [
            ("4k3/8/8/3p4/4P3/8/8/4K3 w", "e4d5", 100),
            ("4k3/8/2p5/3p4/4P3/8/8/4K3 w", "e4d5", 0),
            ("4k3/8/2p5/3p4/8/8/3R4/4K3 w", "d2d5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "d2d5", -400),
            ("8/8/4k3/3p4/8/8/3R4/4K3 w", "d2d5", -400),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("3qk3/8/5n2/3p4/8/2N5/6B1/4K3 w", "c3d5", -225),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 100),
            ("7r/P7/4k3/8/8/8/8/4K3 w", "a7a8q", -100),
            ("4k3/8/2p5/8/8/2N5/8/4K3 w", "c3d5", -325),
            ("4k3/8/8/8/8/8/8/4K2R w K", "e1g1", 0),
        ] {
            let position: Position = fen.parse().unwrap();
            let mv = position.parse_uci(uci).unwrap();
            assert!(position.see_at_least(Compact, mv, value), "{fen}");
            assert!(!position.see_at_least(Compact, mv, value + 1), "{fen}");
        }
    }
}
