//! The staged move picker: the TT move, good captures, the killer, quiet moves, bad captures. Each
//! stage is generated only when it is reached.

use super::{Context, Histories, MoveStack, Status};
use crate::board::{Move, Position};
use crate::eval::nnue::Simd;
use crate::profile::Profile;
use crate::search::{Params, Setup, Techniques};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    TtMove,
    ListNoisy,
    GoodNoisy,
    Killer,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// One node's progress through its moves, which lie on the move stack from `first` up.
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
    /// Whether the only quiet moves given are checks. It turns false if there is no quiet move at
    /// all.
    pub only_checks: bool,
    /// Whether captures that lose by SEE come last. If not, the caller applies SEE itself.
    defers: bool,
}

impl Picker {
    /// A picker of every move, on a move stack that is `first` slots high.
    #[inline(always)]
    pub fn all(first: usize, tt_move: Option<Move>, defers: bool) -> Self {
        Self { wants_quiet: true, defers, ..Self::noisy(first, tt_move) }
    }

    /// A picker of captures and promotions, of which `tt_move` must be one.
    #[inline(always)]
    pub fn noisy(first: usize, tt_move: Option<Move>) -> Self {
        let first = first as u16;
        Self {
            phase: Phase::TtMove,
            tt_move,
            first,
            next: first,
            deferred_end: first,
            wants_quiet: false,
            only_checks: false,
            defers: false,
        }
    }

    #[inline(always)]
    pub fn first_slot(&self) -> usize {
        self.first.into()
    }

    /// The slot of the move last given.
    #[inline(always)]
    pub fn slot(&self) -> usize {
        usize::from(self.next) - 1
    }

    /// Whether the TT move and the good captures have all been given.
    #[inline(always)]
    pub fn is_past_good_noisy(&self) -> bool {
        self.phase > Phase::GoodNoisy
    }
}

/// What a node lends the move picker for one call: the move stack to write, and the rest to read.
pub struct Orderer<'a, P: Profile, C> {
    pub cpu: C,
    pub position: &'a Position,
    pub setup: &'a Setup<'a>,
    pub histories: &'a Histories<P>,
    pub moves: &'a mut MoveStack<P>,
}

impl<'a, P: Profile, C: Simd> Orderer<'a, P, C> {
    #[inline(always)]
    pub(super) fn uses(&self, technique: Techniques) -> bool {
        self.setup.uses::<P>(technique)
    }

    #[inline(always)]
    pub(super) fn params(&self) -> &'a Params {
        self.setup.params::<P>()
    }

    /// The picker's next move, which is legal. `killer` is called only if quiet moves are wanted, and
    /// must give the same each time.
    #[inline(always)]
    pub fn next_move(
        &mut self,
        picker: &mut Picker,
        context: &Context,
        killer: impl Fn() -> Option<Move>,
    ) -> Option<Move> {
        // One that lands on a safe square often cuts off, and so saves scoring the quiet moves.
        let heeded = self.uses(Techniques::KILLERS) && picker.wants_quiet && !picker.only_checks;
        let killer = || killer().filter(|mv| heeded && !context.threats.contains(mv.to()));
        loop {
            let (found, then) = match picker.phase {
                Phase::TtMove => {
                    picker.phase = Phase::ListNoisy;
                    (self.take_unlisted(picker, picker.tt_move), Phase::ListNoisy)
                }
                Phase::ListNoisy => {
                    self.list_noisy(context);
                    self.select_next(picker);
                    (None, Phase::GoodNoisy)
                }
                Phase::GoodNoisy => (
                    self.next_good_noisy(picker),
                    if heeded { Phase::Killer } else { Phase::ListQuiet },
                ),
                Phase::Killer if heeded => {
                    picker.phase = Phase::ListQuiet;
                    (self.take_killer(picker, killer()), Phase::ListQuiet)
                }
                Phase::ListQuiet if picker.wants_quiet => {
                    picker.only_checks &= self.list_quiet(context, picker.only_checks);
                    self.select_next(picker);
                    (None, Phase::Quiet)
                }
                Phase::Quiet if picker.wants_quiet => {
                    (self.take_best(picker, killer()), Phase::BadNoisy)
                }
                Phase::Killer | Phase::ListQuiet | Phase::Quiet => (None, Phase::BadNoisy),
                Phase::BadNoisy => return self.next_deferred(picker),
            };
            if found.is_some() {
                return found;
            }
            picker.phase = then;
            if then == Phase::BadNoisy {
                picker.next = picker.first;
            }
        }
    }

    /// Gives a move from elsewhere, if it is legal here.
    #[inline(always)]
    fn take_unlisted(&mut self, picker: &mut Picker, mv: Option<Move>) -> Option<Move> {
        let mv = mv.filter(|&mv| self.position.allows(self.cpu, mv))?;
        self.moves.listing().push(mv, 0);
        picker.next = self.moves.len() as u16;
        Some(mv).filter(|_| !self.moves.is_full())
    }

    #[inline(always)]
    fn take_killer(&mut self, picker: &mut Picker, killer: Option<Move>) -> Option<Move> {
        let killer = killer.filter(|&mv| Some(mv) != picker.tt_move && !self.position.is_noisy(mv));
        let killer = self.take_unlisted(picker, killer)?;
        if self.uses(Techniques::INTUITION) {
            self.moves.set_logit(picker.slot(), self.params().killer_logit);
        }
        Some(killer)
    }

    /// Gives the best listed move but for the TT move and `killer`, which have been given.
    #[inline(always)]
    fn take_best(&mut self, picker: &mut Picker, killer: Option<Move>) -> Option<Move> {
        loop {
            let mv = self.moves.waiting(picker.next.into())?;
            picker.next += 1;
            self.select_next(picker);
            if Some(mv) != picker.tt_move && Some(mv) != killer {
                return Some(mv);
            }
        }
    }

    /// Selects the next move one turn early, and prefetches its TT entry.
    #[inline_if_hosted(always)]
    fn select_next(&mut self, picker: &Picker) {
        if let Some(mv) = self.moves.bring_best_to(picker.next.into()) {
            self.setup.tt.prefetch_after::<P>(self.position, mv);
        }
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, picker: &mut Picker) -> Option<Move> {
        loop {
            let mv = self.take_best(picker, None)?;
            // A capture with a good history may lose a little by SEE.
            let allowance = self.histories.capture(self.position, mv)
                / self.params().capture_history_per_see
                + self.params().capture_allowance;
            if !picker.defers
                || !mv.is_underpromotion() && self.position.see_at_least(self.cpu, mv, -allowance)
            {
                return Some(mv);
            }
            self.moves.set_status(picker.slot(), Status::Deferred);
            picker.deferred_end = picker.next;
        }
    }

    #[inline(always)]
    fn next_deferred(&mut self, picker: &mut Picker) -> Option<Move> {
        while picker.next < picker.deferred_end {
            picker.next += 1;
            if let Some(mv) = self.moves.with_status(picker.slot(), Status::Deferred) {
                return Some(mv);
            }
        }
        None
    }
}
