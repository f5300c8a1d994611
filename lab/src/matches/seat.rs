//! One side of a game: its engine, its clock and its pondering.

use std::time::Duration;

use inlay_core::Move;

use crate::player::{Answer, Player, Silence, Spec};
use crate::pool::Halt;
use crate::stats::Forfeit;

/// Why a side made no move.
pub enum Failure {
    /// With what it did, in words that follow its colour.
    Forfeit(Forfeit, String),
    Halted,
}

impl From<Silence> for Failure {
    fn from(silence: Silence) -> Self {
        match silence {
            Silence::Crashed => Self::Forfeit(Forfeit::Crash, "crashes".into()),
            Silence::TimedOut => Self::Forfeit(Forfeit::Hang, "hangs".into()),
            Silence::Halted => Self::Halted,
        }
    }
}

pub struct Seat<'a> {
    pub spec: &'a Spec,
    pub player: &'a mut Player,
    time_left: Duration,
    moves_made: u32,
    /// The reply on which the engine is pondering.
    pub expects: Option<Move>,
    /// The commands of its last search, with which a fault can be repeated.
    pub last_request: String,
}

impl<'a> Seat<'a> {
    pub fn new(spec: &'a Spec, player: &'a mut Player) -> Self {
        let time_left = spec.limits.clock.map_or(Duration::ZERO, |clock| clock.base);
        Self { spec, player, time_left, moves_made: 0, expects: None, last_request: String::new() }
    }

    /// Its time and increment in milliseconds. Some engines take a time of 0 for no limit.
    pub fn clock(&self) -> Option<(u128, u128)> {
        let increment = self.spec.limits.clock?.increment;
        Some((self.time_left.as_millis().max(1), increment.as_millis()))
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.spec.limits.clock?.period.map(|period| period.get() - self.moves_made % period)
    }

    pub fn ponder(&mut self, reply: Move, request: String) {
        self.player.send(&request);
        (self.expects, self.last_request) = (Some(reply), request);
    }

    pub fn stop_pondering(&mut self, halt: &Halt) -> Result<(), Silence> {
        self.expects.take().map_or(Ok(()), |_| self.player.stop(halt).map(drop))
    }

    /// Has the engine answer `last_move`, on its clock, and says how long that took.
    pub fn think(
        &mut self,
        last_move: Option<Move>,
        request: String,
        halt: &Halt,
    ) -> Result<(Answer, Duration), Failure> {
        let began = if self.expects.take_if(|reply| Some(*reply) == last_move).is_some() {
            self.player.send("ponderhit")
        } else {
            self.stop_pondering(halt)?;
            self.last_request = request;
            self.player.send(&self.last_request)
        };
        let limits = self.spec.limits;
        let allowed = limits.clock.map(|_| self.time_left).or(limits.move_time);
        let deadline = allowed.map(|allowed| began + allowed + self.spec.grace());
        let (answer, was_stopped) = match self.player.answer(deadline, halt) {
            // An engine that still obeys `stop` was slow, and one that doesn't has hung.
            Err(Silence::TimedOut) if deadline.is_some() => (self.player.stop(halt)?, true),
            answer => (answer?, false),
        };
        let used = answer.heard_at.saturating_duration_since(began);
        if was_stopped || deadline.is_some_and(|deadline| answer.heard_at > deadline) {
            let (used, allowed) = (used.as_millis(), allowed.unwrap_or_default().as_millis());
            let cause = format!("loses on time: it took {used} ms and had {allowed}");
            return Err(Failure::Forfeit(Forfeit::Time, cause));
        }
        self.charge(used);
        Ok((answer, used))
    }

    fn charge(&mut self, used: Duration) {
        let Some(clock) = self.spec.limits.clock else { return };
        self.time_left = self.time_left.saturating_sub(used) + clock.increment;
        if self.moves_to_go() == Some(1) {
            self.time_left += clock.base;
        }
        self.moves_made += 1;
    }
}
