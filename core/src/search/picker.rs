//! Move ordering: a node's moves, likeliest first, each generated only when it is needed.

use super::history::Context;
use super::move_stack::Fate;
use super::{Searcher, Techniques};
use crate::board::{Bitboard, Move, PieceKind, Stage, attacks};
use crate::eval::nnue::Simd;
use crate::profile::Profile;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    TableMove,
    ListNoisy,
    GoodNoisy,
    Killer,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// One node's place in its moves, which lie on the move stack from `first` up.
pub struct Picker {
    phase: Phase,
    table_move: Option<Move>,
    killer: Option<Move>,
    first: u16,
    /// The slot after that of the move last given.
    next: u16,
    /// The slot after the last deferred move.
    deferred_end: u16,
    /// Whether quiet moves are still wanted.
    pub wants_quiet: bool,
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

    /// Whether the moves that were picked out by name or by their gain have all been given.
    #[inline(always)]
    pub fn is_past_the_likely(&self) -> bool {
        self.phase >= Phase::Quiet
    }
}

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// A picker of every move.
    #[inline(always)]
    pub(super) fn pick_all(&self, table_move: Option<Move>) -> Picker {
        let defers = self.uses(Techniques::SEE_ORDERING);
        Picker {
            killer: self.frame().killer,
            wants_quiet: true,
            defers,
            table_move,
            ..self.pick_noisy(None)
        }
    }

    /// A picker of captures and promotions.
    #[inline(always)]
    pub(super) fn pick_noisy(&self, table_move: Option<Move>) -> Picker {
        let first = self.memory.moves.len() as u16;
        Picker {
            phase: Phase::TableMove,
            table_move: table_move.filter(|&mv| self.position.is_noisy(mv)),
            killer: None,
            first,
            next: first,
            deferred_end: first,
            wants_quiet: false,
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
                    Phase::TableMove => {
                        picker.phase = Phase::ListNoisy;
                        (self.take_if_legal(picker, picker.table_move), Phase::ListNoisy)
                    }
                    Phase::ListNoisy | Phase::ListQuiet => (None, self.list(picker, context)),
                    Phase::GoodNoisy => (self.next_good_noisy(picker), Phase::Killer),
                    Phase::Killer if picker.wants_quiet => {
                        picker.phase = Phase::ListQuiet;
                        let is_new = |&mv: &Move| {
                            Some(mv) != picker.table_move && !self.position.is_noisy(mv)
                        };
                        picker.killer = picker.killer.filter(is_new);
                        (self.take_if_legal(picker, picker.killer), Phase::ListQuiet)
                    }
                    Phase::Quiet if picker.wants_quiet => (self.take_best(picker), Phase::BadNoisy),
                    Phase::Killer | Phase::Quiet => (None, Phase::BadNoisy),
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
    fn take_if_legal(&mut self, picker: &mut Picker, mv: Option<Move>) -> Option<Move> {
        self.memory.moves.push(mv.filter(|&mv| self.position.allows(self.cpu, mv))?);
        self.take_best(picker)
    }

    #[inline(always)]
    fn take_best(&mut self, picker: &mut Picker) -> Option<Move> {
        let mv = self.memory.moves.bring_best_to(picker.next.into())?;
        picker.next += 1;
        Some(mv)
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, picker: &mut Picker) -> Option<Move> {
        loop {
            let mv = self.take_best(picker)?;
            // A capture that has worked before is forgiven a small loss.
            let allowance = self.capture_history(mv) / self.params().capture_history_per_see;
            if !picker.defers
                || !is_underpromotion(mv) && self.position.exchange_wins(self.cpu, mv, -allowance)
            {
                return Some(mv);
            }
            self.memory.moves.set_fate(picker.slot(), Fate::Deferred);
            picker.deferred_end = picker.next;
        }
    }

    #[inline(always)]
    fn next_deferred(&mut self, picker: &mut Picker) -> Option<Move> {
        while picker.next < picker.deferred_end {
            picker.next += 1;
            if let Some(mv) = self.memory.moves.with_fate(picker.slot(), Fate::Deferred) {
                return Some(mv);
            }
        }
        None
    }

    /// Lists and ranks the moves of the picker's next stage, and says which phase gives them out.
    #[inline(always)]
    fn list(&mut self, picker: &Picker, context: &Context) -> Phase {
        if picker.phase == Phase::ListNoisy {
            self.push_moves(Stage::Noisy, [picker.table_move, None]);
            self.rank_from(picker.next.into(), Self::noisy_priority);
            return Phase::GoodNoisy;
        }
        if picker.wants_quiet {
            self.push_moves(Stage::Quiet, [picker.table_move, picker.killer]);
            let hints = self.quiet_hints(context);
            self.rank_from(picker.next.into(), |searcher, mv| {
                searcher.quiet_priority(context, &hints, mv)
            });
        }
        Phase::Quiet
    }

    #[inline(always)]
    fn push_moves(&mut self, stage: Stage, given: [Option<Move>; 2]) {
        let moves = &mut self.memory.moves;
        let mut push = |mv| {
            if Some(mv) != given[0] && Some(mv) != given[1] {
                moves.push(mv);
            }
        };
        if P::BIG_TABLES {
            self.position.generate(self.cpu, stage, &mut push);
        } else {
            self.position.for_each_move(stage, &mut push);
        }
    }

    #[inline(always)]
    fn rank_from(&mut self, first: usize, priority: impl Fn(&Self, Move) -> i32) {
        for slot in first..self.memory.moves.len() {
            if let Some(mv) = self.memory.moves.get(slot) {
                let priority = priority(self, mv);
                self.memory.moves.set_priority(slot, priority);
            }
        }
    }

    /// The most valuable victim first, by the least valuable attacker, unless history knows better.
    #[inline(always)]
    fn noisy_priority(&self, mv: Move) -> i32 {
        let attacker = self.position.mover(mv).kind() as i32;
        12 * self.position.gain(mv) - 16 * attacker + self.capture_history(mv) / 2
    }

    #[inline(always)]
    fn quiet_hints(&self, context: &Context) -> QuietHints {
        let (position, cpu) = (&self.position, self.cpu);
        let them = !position.side_to_move();
        let by_pawns = attacks::pawns(them, position.pieces(them, PieceKind::Pawn));
        QuietHints {
            counter_move: self.counter_move(context),
            checks: position.checking_squares(cpu),
            perils: [
                Bitboard::EMPTY,
                by_pawns,
                by_pawns,
                by_pawns,
                context.threats,
                Bitboard::EMPTY,
            ],
        }
    }

    #[inline(always)]
    fn quiet_priority(&self, context: &Context, hints: &QuietHints, mv: Move) -> i32 {
        let (params, kind) = (self.params(), self.position.mover(mv).kind().index());
        let imperilled = |square| i32::from(hints.perils[kind].contains(square));
        self.quiet_history(context, mv)
            + params.threat_bonus * (imperilled(mv.from()) - imperilled(mv.to()))
            + params.check_bonus
                * i32::from((hints.checks[kind] & !context.threats).contains(mv.to()))
            + params.counter_move_bonus * i32::from(hints.counter_move == Some(mv))
    }
}

/// What the board itself says of quiet moves, for each kind of piece.
struct QuietHints {
    counter_move: Option<Move>,
    /// Where it would give check.
    checks: [Bitboard; PieceKind::COUNT],
    /// Where a cheaper piece would take it.
    perils: [Bitboard; PieceKind::COUNT],
}

#[inline(always)]
fn is_underpromotion(mv: Move) -> bool {
    mv.promotion().is_some_and(|kind| kind != PieceKind::Queen)
}
