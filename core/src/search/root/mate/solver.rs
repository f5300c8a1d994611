//! An AND/OR search for a mate in so many moves. It leaves out no move that could matter, so both
//! of its answers are proofs; heuristics only order the moves.
//!
//! A quickest mate never repeats a position, so cycles within the search need no rule, and what is
//! proved of a position doesn't depend on the way to it.

use bytemuck::Zeroable;

use super::order::{MatingNet, forcing_priority};
use super::tt::{Bounds, MateTt};
use crate::array::Array;
use crate::board::{Move, Position, Sliders, Stage};
use crate::profile::Profile;
use crate::search::ordering::{MoveStack, generate};
use crate::search::pv::Pv;

/// Priorities that add to [`forcing_priority`].
const KILLER: i32 = 2500;
const TT_MOVE: i32 = 3000;
const KNOWN_TO_WORK: i32 = 40_000;

/// Why the solver has no answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    /// It may make no more moves for now.
    Interrupted,
    /// The move stack is full.
    Crowded,
}

type Answer<T> = Result<T, Halt>;

/// What the solver needs from whoever runs it.
pub trait Runner<P: Profile> {
    fn move_stack(&mut self) -> &mut MoveStack<P>;

    /// Counts a move that is about to be made, or refuses it.
    fn count_node(&mut self) -> Answer<()>;

    /// Whether the position of `key` has stood twice in the game, up to and with the root.
    fn has_stood_twice(&self, key: u64) -> bool;
}

pub struct Solver<'a, P: Profile, C, R> {
    cpu: C,
    runner: R,
    tt: MateTt<'a>,
    position: Position,
    /// The last two moves that worked, by the plies that are left.
    killers: Array<[Option<Move>; 2], P::Plies>,
}

impl<'a, P: Profile, C: Sliders, R: Runner<P>> Solver<'a, P, C, R> {
    /// The longest mate that the profile's plies allow.
    pub const MAX_MOVES: u32 = P::MAX_PLIES as u32 / 2 - 1;

    pub fn new(cpu: C, runner: R, tt: MateTt<'a>, position: Position) -> Self {
        Self { cpu, runner, tt, position, killers: Zeroable::zeroed() }
    }

    /// The line of a mate in `moves` that begins with one of `allowed`, against the longest
    /// defence. None of them may mate sooner. `hint` is tried first.
    pub fn solve(
        &mut self,
        moves: u8,
        allowed: &[Move],
        hint: Option<Move>,
    ) -> Answer<Option<Pv<P>>> {
        let Some(key) = self.mating_move(moves, allowed, hint)? else { return Ok(None) };
        let mut line = Pv::zeroed();
        self.extend(&mut line, key);
        for left in (1..moves).rev() {
            // One reply at least holds out, or the mate would have been quicker.
            let Some(reply) = self.refutation(left - 1, None)? else { break };
            self.extend(&mut line, reply);
            let known = self.tt.probe(self.key(left)).mv;
            let Some(mv) = self.mating_move(left, &[], known)? else { break };
            self.extend(&mut line, mv);
        }
        Ok(Some(line))
    }

    #[inline_if_hosted]
    fn extend(&mut self, line: &mut Pv<P>, mv: Move) {
        line.push(mv);
        self.position.make(self.cpu, mv);
    }

    /// An OR node: whether the side to move mates in `moves` or fewer.
    fn mates(&mut self, moves: u8) -> Answer<bool> {
        if moves == 0
            || self.is_drawn()
            || !self.position.by_color(self.position.side_to_move()).several()
        {
            return Ok(false);
        }
        if moves == 1 {
            return Ok(self.mate_in_one(&[])?.is_some());
        }
        let key = self.key(moves);
        let mut bounds = self.tt.probe(key);
        loop {
            if let Some(mates) = bounds.decide(moves) {
                return Ok(mates);
            }
            // A shorter mate is far cheaper to find.
            let next = bounds.too_few + 1;
            match self.mating_move(next, &[], None)? {
                Some(mv) => (bounds.enough, bounds.mv) = (next, Some(mv)),
                None => bounds.too_few = next,
            }
            self.tt.store(key, bounds);
        }
    }

    /// An AND node: whether the side to move is mated now, or in `moves` more of its opponent's.
    fn is_mated(&mut self, moves: u8) -> Answer<bool> {
        if self.count_moves() == 0 {
            return Ok(self.position.in_check());
        }
        if self.is_drawn() {
            return Ok(false);
        }
        if moves < 2 {
            return Ok(self.refutation(moves, None)?.is_none());
        }
        let key = self.key(moves);
        let known = self.tt.probe(key);
        if let Some(is_mated) = known.decide(moves) {
            return Ok(is_mated);
        }
        let mv = self.refutation(moves, known.mv)?;
        let bounds = match mv {
            Some(_) => Bounds { too_few: moves, mv, ..known },
            None => Bounds { enough: moves, ..known },
        };
        self.tt.store(key, bounds);
        Ok(mv.is_none())
    }

    fn mating_move(
        &mut self,
        moves: u8,
        allowed: &[Move],
        hint: Option<Move>,
    ) -> Answer<Option<Move>> {
        if moves == 1 {
            return self.mate_in_one(allowed);
        }
        let plies = 2 * usize::from(moves) - 1;
        let priority = |solver: &mut Self, mv: Move| {
            let promise = if moves == 2 {
                forcing_priority(solver.cpu, &solver.position, mv)
            } else {
                solver.after(mv, |solver| solver.pressure(moves))?
            };
            Ok(promise
                + solver.killer_bonus(plies, mv)
                + KNOWN_TO_WORK * i32::from(Some(mv) == hint))
        };
        self.first_that_works(plies, allowed, priority, |solver| solver.is_mated(moves - 1))
    }

    /// A move after which the opponent has no mate in `moves`.
    fn refutation(&mut self, moves: u8, hint: Option<Move>) -> Answer<Option<Move>> {
        let plies = 2 * usize::from(moves);
        let priority = |solver: &mut Self, mv: Move| {
            let position = &solver.position;
            // The enhanced transposition cutoff, as an ordering, since the key is only likely.
            let is_known =
                moves > 1 && solver.tt.probe(position.likely_key_after(mv)).too_few >= moves;
            Ok(forcing_priority(solver.cpu, position, mv)
                + solver.killer_bonus(plies, mv)
                + TT_MOVE * i32::from(Some(mv) == hint)
                + KNOWN_TO_WORK * i32::from(is_known))
        };
        self.first_that_works(plies, &[], priority, |solver| Ok(!solver.mates(moves)?))
    }

    fn mate_in_one(&mut self, allowed: &[Move]) -> Answer<Option<Move>> {
        let (cpu, position, stack) = (self.cpu, &self.position, self.runner.move_stack());
        let first = stack.len();
        cpu.enabled_apart(
            #[inline(always)]
            || {
                let (net, mut listing) = (MatingNet::new(cpu, position), stack.listing());
                generate::<P>(cpu, position, Stage::All, &mut |mv: Move| {
                    if net.may_close(cpu, position, mv) && mv.is_among(allowed) {
                        listing.push(mv, 0);
                    }
                });
            },
        );
        let is_mate =
            |solver: &mut Self| Ok(solver.position.in_check() && solver.count_moves() == 0);
        let found = self.try_listed(first, is_mate);
        self.runner.move_stack().truncate(first);
        found
    }

    /// An ordering score for the attacker's move just made: higher if it leaves few replies and
    /// flight squares, or threatens a shorter mate.
    fn pressure(&mut self, moves: u8) -> Answer<i32> {
        let (replies, mut flights) = (self.count_moves() as i32, 0);
        let king = self.position.king(self.position.side_to_move());
        self.position.for_each_move(Stage::All, &mut |mv| flights += i32::from(mv.from() == king));
        let mut threatens = false;
        if !self.position.in_check() {
            let undo = self.position.make_null(self.cpu);
            let threat = self.mates(moves - 2);
            self.position.unmake(&undo);
            threatens = threat?;
        }
        Ok(12_000 / (replies + 2) - 400 * flights + 1500 * i32::from(threatens))
    }

    /// Tries the `allowed` moves in order of `priority`, until `works` holds after one.
    fn first_that_works(
        &mut self,
        plies: usize,
        allowed: &[Move],
        priority: impl Fn(&mut Self, Move) -> Answer<i32>,
        works: impl Fn(&mut Self) -> Answer<bool>,
    ) -> Answer<Option<Move>> {
        let first = self.runner.move_stack().len();
        let found = self.list(allowed, priority).and_then(|()| self.try_listed(first, works));
        self.runner.move_stack().truncate(first);
        if let (Ok(Some(mv)), Some(killers)) = (found, self.killers.get_mut(plies))
            && killers[0] != Some(mv)
        {
            *killers = [Some(mv), killers[0]];
        }
        found
    }

    fn list(
        &mut self,
        allowed: &[Move],
        priority: impl Fn(&mut Self, Move) -> Answer<i32>,
    ) -> Answer<()> {
        let (cpu, position, stack) = (self.cpu, &self.position, self.runner.move_stack());
        let first = stack.len();
        cpu.enabled_apart(
            #[inline(always)]
            || {
                let mut listing = stack.listing();
                generate::<P>(cpu, position, Stage::All, &mut |mv: Move| {
                    if mv.is_among(allowed) {
                        listing.push(mv, 0);
                    }
                });
            },
        );
        let mut slot = first;
        while let Some(mv) = self.runner.move_stack().waiting(slot) {
            let priority = priority(self, mv)?;
            self.runner.move_stack().set_priority(slot, priority);
            slot += 1;
        }
        Ok(())
    }

    fn try_listed(
        &mut self,
        first: usize,
        works: impl Fn(&mut Self) -> Answer<bool>,
    ) -> Answer<Option<Move>> {
        if self.runner.move_stack().is_full() {
            return Err(Halt::Crowded);
        }
        let mut slot = first;
        while let Some(mv) = self.runner.move_stack().bring_best_to(slot) {
            if self.after(mv, &works)? {
                return Ok(Some(mv));
            }
            slot += 1;
        }
        Ok(None)
    }

    fn after<T>(&mut self, mv: Move, below: impl FnOnce(&mut Self) -> Answer<T>) -> Answer<T> {
        self.runner.count_node()?;
        let undo = self.position.make(self.cpu, mv);
        let answer = below(self);
        self.position.unmake(&undo);
        answer
    }

    #[inline_if_hosted]
    fn killer_bonus(&self, plies: usize, mv: Move) -> i32 {
        match self.killers.get(plies) {
            Some([first, _]) if *first == Some(mv) => KILLER,
            Some([_, second]) if *second == Some(mv) => KILLER / 2,
            _ => 0,
        }
    }

    fn count_moves(&self) -> u32 {
        let mut count = 0;
        self.cpu.enabled_apart(
            #[inline(always)]
            || generate::<P>(self.cpu, &self.position, Stage::All, &mut |_| count += 1),
        );
        count
    }

    /// The defender claims every draw. The caller has ruled out that this is mate.
    fn is_drawn(&self) -> bool {
        self.position.halfmove_clock() >= 100
            || self.position.has_insufficient_material()
            || self.runner.has_stood_twice(self.position.key())
    }

    /// Where the fifty-move rule could come within `moves`, the clock is part of the position.
    #[inline_if_hosted]
    fn key(&self, moves: u8) -> u64 {
        let is_near = self.position.halfmove_clock() >= 100u32.saturating_sub(2 * u32::from(moves));
        if is_near {
            crate::search::tt::key_with_clock(&self.position)
        } else {
            self.position.key()
        }
    }
}
