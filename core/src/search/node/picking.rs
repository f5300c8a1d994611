//! The node's side of move ordering: it makes pickers, and lends them what they need.

use super::correction::{hash, pawn_structure};
use super::{Searcher, Supervisor};
use crate::array::Length;
use crate::board::Move;
use crate::eval::nnue::Simd;
use crate::profile::Profile;
use crate::search::Techniques;
use crate::search::ordering::{Context, Orderer, Picker};

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    #[inline_if_hosted(always)]
    pub(super) fn pick_all(&self, tt_move: Option<Move>) -> Picker {
        Picker::all(self.memory.moves.len(), tt_move, self.uses(Techniques::SEE_ORDERING))
    }

    #[inline_if_hosted(always)]
    pub(super) fn pick_noisy(&self, tt_move: Option<Move>) -> Picker {
        Picker::noisy(self.memory.moves.len(), tt_move.filter(|&mv| self.position.is_noisy(mv)))
    }

    /// Frees the picker's slots on the move stack.
    #[inline(always)]
    pub(super) fn release(&mut self, picker: &Picker) {
        self.memory.moves.truncate(picker.first_slot());
    }

    #[inline(always)]
    pub(super) fn next_move(&mut self, picker: &mut Picker, context: &Context) -> Option<Move> {
        let cpu = self.cpu;
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                let mut orderer = Orderer {
                    cpu,
                    position: &self.position,
                    setup: &self.setup,
                    histories: &self.memory.histories,
                    moves: &mut self.memory.moves,
                };
                orderer.next_move(picker, context, || self.memory.frames.get(self.ply)?.killer)
            },
        )
    }

    /// What indexes the histories at this node.
    #[inline(always)]
    pub(super) fn context(&self) -> Context {
        let cpu = self.cpu;
        let threats = cpu.enabled_apart(
            #[inline(always)]
            || self.position.threats(cpu),
        );
        let pawns =
            if P::PawnHistory::LEN > 0 { hash(pawn_structure(&self.position), 8) as u8 } else { 0 };
        Context { threats, after: self.moves_before(0), pawns }
    }
}

#[cfg(test)]
mod tests {
    use std::{string::ToString, vec::Vec};

    use crate::board::{Position, Variant};
    use crate::search::node::rig::at;

    #[test]
    fn a_killer_follows_the_good_captures_if_it_is_legal_quiet_and_safe() {
        let picked = |tt_move: Option<&str>, killer: &str| {
            let elsewhere: Position = "4k3/8/8/8/4P3/8/1P3P1P/K3N3 w".parse().unwrap();
            at("4k3/ppp2ppp/8/3q4/4P3/3p4/PPP2PPP/4K3 w", |rig| {
                let here = rig.position.parse_uci(killer);
                rig.frame_mut().killer = here.or_else(|_| elsewhere.parse_uci(killer)).ok();
                let mut picker = rig.pick_all(tt_move.map(|mv| rig.mv(mv)));
                let context = rig.context();
                let all: Vec<_> = core::iter::from_fn(|| rig.next_move(&mut picker, &context))
                    .map(|mv| mv.uci(Variant::Standard).to_string())
                    .collect();
                assert_eq!(all.len(), rig.position.legal_moves().len());
                all
            })
        };
        let plain = picked(None, "e1f3");
        assert_ne!(plain[2], "h2h4");
        assert_eq!(picked(None, "h2h4")[..3], ["e4d5", "c2d3", "h2h4"]);
        assert_eq!(picked(None, "b2b3"), plain, "the queen attacks b3");
        assert_eq!(picked(None, "e4d5"), plain);
        assert_eq!(picked(Some("h2h4"), "h2h4")[..2], ["h2h4", "e4d5"]);
    }
}
