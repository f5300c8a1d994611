//! The line being searched: going down it and back, and what it remembers of each ply.

use bytemuck::Zeroable;

use super::correction::{hash, pawn_structure};
use super::history::{Context, PieceTo};
use super::window::{NodeType, Window};
use super::{Depth, Searcher};
use crate::array::{Array, Length};
use crate::board::{Move, Undo};
use crate::eval::{self, Score, nnue::Simd};
use crate::profile::Profile;

/// What a ply leaves for its neighbours.
#[derive(Clone, Copy, Zeroable)]
pub struct Frame {
    /// The corrected static evaluation, if `evaluated`: a side in check has none.
    eval: i16,
    evaluated: bool,
    /// How many nodes at this ply have reached beta under their grandparent.
    pub cutoffs: u8,
    /// The quiet move that last refuted a sibling.
    pub killer: Option<Move>,
    /// The move being searched from here.
    pub played: PieceTo,
    /// Whether it is a quiet move of the main search, and if so its case in the history.
    pub played_quiet: bool,
    pub quiet_bucket: u8,
    /// The plies by which its search is reduced.
    pub reduction: u8,
}

impl Frame {
    #[inline(always)]
    pub fn eval(self) -> Option<Score> {
        self.evaluated.then_some(Score(self.eval.into()))
    }

    #[inline(always)]
    pub fn set_eval(&mut self, eval: Option<Score>) {
        (self.evaluated, self.eval) = (eval.is_some(), eval.map_or(0, |eval| eval.0 as i16));
    }

    #[inline(always)]
    fn set_played(&mut self, played: PieceTo) {
        (self.played, self.played_quiet, self.reduction) = (played, false, 0);
    }
}

/// The keys of the positions before this one, in the game and then in the search.
#[derive(Clone, Copy, Zeroable)]
pub struct KeyRing<P: Profile> {
    /// Half of a key is plenty to tell a hundred positions apart.
    keys: Array<u32, P::KeyRing>,
    next: usize,
    /// How many of the latest can come again: none from before a null move or the game's start.
    reach: usize,
}

impl<P: Profile> KeyRing<P> {
    /// From this clock on the position is a draw, so nothing older is ever looked at.
    const MAX_REACH: usize = 100;

    pub fn clear(&mut self) {
        self.reach = 0;
    }

    /// Becomes the game that `other` holds, as far back as a repetition can reach.
    pub fn copy_from<Q: Profile>(&mut self, other: &KeyRing<Q>) {
        self.clear();
        for back in (1..=other.reach.min(Self::MAX_REACH)).rev() {
            self.push(other.keys[other.next.wrapping_sub(back) % Q::KeyRing::LEN].into());
        }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64) {
        const {
            assert!(
                P::KeyRing::LEN.is_power_of_two()
                    && P::KeyRing::LEN >= Self::MAX_REACH + P::MAX_PLIES
            );
        };
        self.keys[self.next % P::KeyRing::LEN] = key as u32;
        self.next = self.next.wrapping_add(1);
        self.reach = self.reach.saturating_add(1);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.next = self.next.wrapping_sub(1);
        self.reach -= 1;
    }

    /// Whether any position has stood twice since the halfmove clock was last at 0.
    pub fn has_repeated(&self, position: &crate::Position) -> bool {
        let reach = self.reach.min(position.halfmove_clock() as usize).min(Self::MAX_REACH);
        let key = |back| match back {
            0 => position.key() as u32,
            _ => self.keys[self.next.wrapping_sub(back) % P::KeyRing::LEN],
        };
        (0..reach).any(|later| (later + 1..=reach).any(|earlier| key(earlier) == key(later)))
    }

    /// How often the position of `key` has stood, up to and with `position`.
    pub fn count(&self, position: &crate::Position, key: u64) -> usize {
        let reach = self.reach.min(position.halfmove_clock() as usize).min(Self::MAX_REACH);
        let earlier = |back: &usize| self.keys[self.next.wrapping_sub(*back) % P::KeyRing::LEN];
        (1..=reach).filter(|back| earlier(back) == key as u32).count()
            + usize::from(position.key() == key)
    }

    /// Whether `key` stands for the third time, or for the second within the last `ply` plies:
    /// what the search could repeat once it can repeat again.
    #[inline(always)]
    fn is_repetition(&self, key: u64, halfmove_clock: usize, ply: usize) -> bool {
        let reach = self.reach.min(halfmove_clock).min(Self::MAX_REACH);
        let (mut back, mut seen) = (4, false);
        while back <= reach {
            if self.keys[self.next.wrapping_sub(back) % P::KeyRing::LEN] == key as u32 {
                if seen || back < ply {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }
}

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// Plays `mv`, runs `below` in the position after it, and takes it back.
    #[inline(always)]
    pub(super) fn after<R>(&mut self, mv: Move, below: impl FnOnce(&mut Self) -> R) -> R {
        let undo = self.make_move(mv);
        let result = below(self);
        self.unmake_move(&undo);
        result
    }

    #[inline(always)]
    pub(super) fn make_move(&mut self, mv: Move) -> Undo {
        let cpu = self.cpu;
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                let piece_to = PieceTo::of(&self.position, mv);
                self.frame_mut().set_played(piece_to);
                self.memory.keys.push(self.position.key());
                if let Some(network) = self.setup.network::<P>() {
                    self.memory.accumulators.push(network, &self.position, mv);
                }
                self.ply += 1;
                self.nodes += 1;
                self.position.make(cpu, mv)
            },
        )
    }

    #[inline_if_hosted]
    pub(super) fn unmake_move(&mut self, undo: &Undo) {
        self.position.unmake(undo);
        self.ply -= 1;
        self.memory.keys.pop();
        if self.setup.network::<P>().is_some() {
            self.memory.accumulators.pop();
        }
    }

    /// Passes the turn, searches, and takes the turn back.
    #[inline(always)]
    pub(super) fn search_null_move(
        &mut self,
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Score {
        self.frame_mut().set_played(PieceTo::NONE);
        let reach = core::mem::take(&mut self.memory.keys.reach);
        let undo = self.position.make_null(self.cpu);
        self.ply += 1;
        let score = self.search(depth, window, node_type);
        self.ply -= 1;
        self.position.unmake(&undo);
        self.memory.keys.reach = reach;
        score
    }

    /// Runs `search` on this same position. It takes native stack as a ply does, so it counts
    /// towards the cap as one.
    #[inline(always)]
    pub(super) fn nested<R>(&mut self, search: impl FnOnce(&mut Self) -> R) -> R {
        self.nested_searches += 1;
        let result = search(self);
        self.nested_searches -= 1;
        result
    }

    /// Whether there is no room for another ply.
    #[inline(always)]
    pub(super) fn is_at_cap(&self) -> bool {
        self.ply + self.nested_searches + 1 >= P::MAX_PLIES
    }

    #[inline(always)]
    pub(super) fn is_draw(&self) -> bool {
        let position = &self.position;
        let clock = position.halfmove_clock() as usize;
        if clock >= 100 {
            return !position.in_check() || position.can_move();
        }
        position.has_insufficient_material()
            || self.memory.keys.is_repetition(position.key(), clock, self.ply)
    }

    /// The static evaluation, before any correction.
    #[inline(always)]
    pub(super) fn evaluate(&mut self) -> Score {
        eval::evaluate(
            self.cpu,
            self.setup.network::<P>(),
            &mut self.memory.accumulators,
            &self.position,
        )
    }

    #[inline(always)]
    pub(super) fn frame(&self) -> &Frame {
        &self.memory.frames[self.ply]
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self) -> &mut Frame {
        &mut self.memory.frames[self.ply]
    }

    /// The frame `plies` nearer to the root.
    #[inline(always)]
    pub(super) fn ancestor(&self, plies: usize) -> Option<&Frame> {
        self.memory.frames.get(self.ply.wrapping_sub(plies))
    }

    /// The frame of the move that has just been made.
    #[inline(always)]
    pub(super) fn parent_mut(&mut self) -> &mut Frame {
        &mut self.memory.frames[self.ply - 1]
    }

    /// For the node `plies` nearer to the root: its opponent's last move, and its own two before.
    #[inline(always)]
    pub(super) fn moves_before(&self, plies: usize) -> [PieceTo; 3] {
        let played = |back| self.ancestor(plies + back).map_or(PieceTo::NONE, |frame| frame.played);
        [played(1), played(2), played(4)]
    }

    /// The circumstances of this node's quiet moves.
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

    /// Makes `mv` and the variation below it this ply's variation.
    #[inline(never)]
    pub(super) fn extend_pv(&mut self, mv: Move) {
        if let Some([own, below @ ..]) = self.memory.pvs.get_mut(self.ply..) {
            own.set(mv, below.first().map_or(&[], |pv| pv.moves()));
        }
    }

    /// Empties the variation `plies` below this one.
    #[inline(always)]
    pub(super) fn clear_pv(&mut self, plies: usize) {
        if let Some(pv) = self.memory.pvs.get_mut(self.ply + plies) {
            pv.clear();
        }
    }
}
