//! Move ordering: a node's moves, likeliest first, each generated only when it is needed.

use super::history::Context;
use super::move_stack::Status;
use super::{Searcher, Techniques};
use crate::board::Move;
use crate::eval::nnue::Simd;
use crate::profile::Profile;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    TtMove,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// One node's place in its moves, which lie on the move stack from `first` up.
pub struct Picker {
    phase: Phase,
    tt_move: Option<Move>,
    first: u16,
    /// The slot after that of the move last given.
    next: u16,
    /// The slot after the last deferred move.
    deferred_end: u16,
    /// Whether quiet moves are still wanted.
    pub wants_quiet: bool,
    /// Whether it holds back all quiet moves but checks. That ends if there prove to be none.
    pub only_checks: bool,
    /// Whether moves that lose material wait until last. If not, the caller judges them itself.
    defers: bool,
}

impl Picker {
    #[inline(always)]
    pub fn first_slot(&self) -> usize {
        self.first.into()
    }

    /// The slot of the move last given.
    #[inline(always)]
    pub fn slot(&self) -> usize {
        usize::from(self.next) - 1
    }

    /// Whether the moves that the table or their gain picked out have all been given.
    #[inline(always)]
    pub fn is_past_good_noisy(&self) -> bool {
        self.phase >= Phase::Quiet
    }
}

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// A picker of every move.
    #[inline_if_hosted(always)]
    pub(super) fn pick_all(&self, tt_move: Option<Move>) -> Picker {
        let defers = self.uses(Techniques::SEE_ORDERING);
        Picker { wants_quiet: true, defers, tt_move, ..self.pick_noisy(None) }
    }

    /// A picker of captures and promotions.
    #[inline_if_hosted(always)]
    pub(super) fn pick_noisy(&self, tt_move: Option<Move>) -> Picker {
        let first = self.memory.moves.len() as u16;
        Picker {
            phase: Phase::TtMove,
            tt_move: tt_move.filter(|&mv| self.position.is_noisy(mv)),
            first,
            next: first,
            deferred_end: first,
            wants_quiet: false,
            only_checks: false,
            defers: false,
        }
    }

    /// Gives the picker's slots back.
    #[inline(always)]
    pub(super) fn release(&mut self, picker: &Picker) {
        self.memory.moves.truncate(picker.first_slot());
    }

    #[inline(always)]
    pub(super) fn next_move(&mut self, picker: &mut Picker, context: &Context) -> Option<Move> {
        let cpu = self.cpu;
        cpu.enabled_apart(
            #[inline(always)]
            move || loop {
                let (found, then) = match picker.phase {
                    Phase::TtMove => {
                        picker.phase = Phase::ListNoisy;
                        (self.take_tt_move(picker), Phase::ListNoisy)
                    }
                    Phase::ListNoisy => {
                        self.list_noisy(context);
                        self.select_next(picker);
                        (None, Phase::GoodNoisy)
                    }
                    Phase::ListQuiet if picker.wants_quiet => {
                        picker.only_checks &= self.list_quiet(context, picker.only_checks);
                        self.select_next(picker);
                        (None, Phase::Quiet)
                    }
                    Phase::GoodNoisy => (self.next_good_noisy(picker), Phase::ListQuiet),
                    Phase::Quiet if picker.wants_quiet => (self.take_best(picker), Phase::BadNoisy),
                    Phase::ListQuiet | Phase::Quiet => (None, Phase::BadNoisy),
                    Phase::BadNoisy => return self.next_deferred(picker),
                };
                if found.is_some() {
                    return found;
                }
                picker.phase = then;
                if then == Phase::BadNoisy {
                    picker.next = picker.first;
                }
            },
        )
    }

    #[inline(always)]
    fn take_tt_move(&mut self, picker: &mut Picker) -> Option<Move> {
        let mv = picker.tt_move.filter(|&mv| self.position.allows(self.cpu, mv))?;
        self.memory.moves.listing().push(mv, 0);
        picker.next = self.memory.moves.len() as u16;
        Some(mv).filter(|_| !self.memory.moves.is_full())
    }

    #[inline(always)]
    fn take_best(&mut self, picker: &mut Picker) -> Option<Move> {
        loop {
            let mv = self.memory.moves.waiting(picker.next.into())?;
            picker.next += 1;
            self.select_next(picker);
            if Some(mv) != picker.tt_move {
                return Some(mv);
            }
        }
    }

    /// Chooses a move one turn ahead, so that its entry in the table has time to arrive.
    #[inline_if_hosted(always)]
    fn select_next(&mut self, picker: &Picker) {
        if let Some(mv) = self.memory.moves.bring_best_to(picker.next.into()) {
            self.prefetch(mv);
        }
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, picker: &mut Picker) -> Option<Move> {
        loop {
            let mv = self.take_best(picker)?;
            // A capture that has worked before is forgiven a small loss.
            let allowance = self.memory.histories.capture(&self.position, mv)
                / self.params().capture_history_per_see
                + self.params().capture_allowance;
            if !picker.defers
                || !mv.is_underpromotion() && self.position.see_at_least(self.cpu, mv, -allowance)
            {
                return Some(mv);
            }
            self.memory.moves.set_status(picker.slot(), Status::Deferred);
            picker.deferred_end = picker.next;
        }
    }

    #[inline(always)]
    fn next_deferred(&mut self, picker: &mut Picker) -> Option<Move> {
        while picker.next < picker.deferred_end {
            picker.next += 1;
            if let Some(mv) = self.memory.moves.with_status(picker.slot(), Status::Deferred) {
                return Some(mv);
            }
        }
        None
    }
}
