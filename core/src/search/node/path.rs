//! The line being searched: making and unmaking moves, and the search stack.

use bytemuck::Zeroable;

use super::{Searcher, Supervisor};
use crate::board::{Move, Undo};
use crate::eval::{Score, draws, nnue::Simd};
use crate::profile::Profile;
use crate::search::Depth;
use crate::search::ordering::PieceTo;
use crate::search::window::{NodeType, Window};

/// One ply's entry on the search stack.
#[derive(Clone, Copy, Zeroable)]
pub struct Frame {
    /// The corrected static evaluation if it `is_worked_out`. Until then it is a guess, from the last
    /// evaluation in the line and the material won since.
    eval: i16,
    pub is_worked_out: bool,
    /// Whether the node has taken either for its own. A side in check doesn't.
    evaluated: bool,
    /// The beta cutoffs at this ply since the grandparent was entered.
    pub cutoffs: u8,
    /// The killer move: the quiet move that last caused a cutoff in a sibling.
    pub killer: Option<Move>,
    /// The move being searched from here.
    pub played: PieceTo,
    /// Whether it is a quiet move of the main search, and if so its bucket in the quiet history.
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
    pub fn set_eval(&mut self, eval: Score) {
        (self.evaluated, self.eval) = (true, eval.0 as i16);
    }

    #[inline(always)]
    pub fn guess(self) -> Score {
        Score(self.eval.into())
    }

    #[inline(always)]
    pub fn set_guess(&mut self, guess: Score) {
        (self.evaluated, self.is_worked_out, self.eval) = (false, false, guess.0 as i16);
    }

    #[inline(always)]
    fn set_played(&mut self, played: PieceTo) {
        (self.played, self.played_quiet, self.reduction) = (played, false, 0);
    }
}

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// Goes to the next ply, after a move that is guessed to `gain` so much.
    #[inline_if_hosted(always)]
    fn descend(&mut self, gain: i32) {
        let guess = Score::evaluation(-self.frame().guess().0 - gain);
        self.ply += 1;
        if let Some(frame) = self.memory.frames.get_mut(self.ply) {
            frame.set_guess(guess);
        }
    }

    /// Plays `mv`, runs `below` in the position after it, and takes it back.
    #[inline(always)]
    pub(super) fn after<R>(&mut self, mv: Move, below: impl FnOnce(&mut Self) -> R) -> R {
        let undo = self.make_move(mv);
        let result = below(self);
        self.unmake_move(&undo);
        result
    }

    #[inline(always)]
    pub fn make_move(&mut self, mv: Move) -> Undo {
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
                self.descend(self.position.gain(mv) * self.params().lazy_gain_sixteenths / 16);
                self.nodes += 1;
                self.position.make(cpu, mv)
            },
        )
    }

    #[inline_if_hosted]
    pub fn unmake_move(&mut self, undo: &Undo) {
        self.position.unmake(undo);
        self.ply -= 1;
        self.memory.keys.pop();
        if self.setup.network::<P>().is_some() {
            self.memory.accumulators.pop();
        }
    }

    /// Makes a null move, searches, and unmakes it.
    #[inline(always)]
    pub fn search_null_move(&mut self, depth: Depth, window: Window, node_type: NodeType) -> Score {
        self.frame_mut().set_played(PieceTo::NONE);
        let reach = core::mem::take(&mut self.memory.keys.reach);
        let undo = self.position.make_null(self.cpu);
        self.descend(-self.params().lazy_null_move);
        let score = self.search(depth, window, node_type);
        self.ply -= 1;
        self.position.unmake(&undo);
        self.memory.keys.reach = reach;
        score
    }

    /// Runs `search` on this same position. That takes native stack, so it counts as a ply towards
    /// the cap.
    #[inline(always)]
    pub(super) fn nested<R>(&mut self, search: impl FnOnce(&mut Self) -> R) -> R {
        self.nested_searches += 1;
        let result = search(self);
        self.nested_searches -= 1;
        result
    }

    /// Whether there is no room for another ply.
    #[inline(always)]
    pub fn is_at_cap(&self) -> bool {
        self.ply + self.nested_searches + 1 >= P::MAX_PLIES
    }

    #[inline(always)]
    pub fn is_draw(&self) -> bool {
        let position = &self.position;
        let clock = position.halfmove_clock() as usize;
        if clock >= 100 {
            return !position.in_check() || position.can_move();
        }
        position.has_insufficient_material()
            || P::KNOWS_DRAWS && draws::is_certain_draw(position)
            || self.memory.keys.is_repetition(position.key(), clock, self.ply)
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

    /// The moves made 1, 2 and 4 plies before the node that is `plies` nearer to the root. They
    /// index the continuation history.
    #[inline(always)]
    pub(super) fn moves_before(&self, plies: usize) -> [PieceTo; 3] {
        let played = |back| self.ancestor(plies + back).map_or(PieceTo::NONE, |frame| frame.played);
        [played(1), played(2), played(4)]
    }

    /// Sets this ply's PV to `mv`, followed by the next ply's PV.
    #[inline(never)]
    pub fn extend_pv(&mut self, mv: Move) {
        if let Some([own, below @ ..]) = self.memory.pvs.get_mut(self.ply..) {
            own.set(mv, below.first().map_or(&[], |pv| pv.moves()));
        }
    }

    /// Empties the PV `plies` below this one.
    #[inline(always)]
    pub fn clear_pv(&mut self, plies: usize) {
        if let Some(pv) = self.memory.pvs.get_mut(self.ply + plies) {
            pv.clear();
        }
    }
}
