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
