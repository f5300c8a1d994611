//! Time controls, and the limits that they give a search.

use anyhow::{Context, Result, bail};
use bytemuck::Zeroable;
use inlay::{INLAY_LIMIT_CLOCK, InlayLimits};

/// Where time is counted in nodes and has to last the game, a move gets so small a part of it.
const MOVES_TO_PLAN_FOR: u32 = 30;
/// `st` is a bound that loses the game when passed, so one part in so many is left unused.
const RESERVE_PARTS: i64 = 20;

/// All times are in milliseconds.
pub struct Clock {
    /// The moves for which `base` is given; 0 for the whole game.
    moves: u32,
    /// The ply of the game at which `level` came, from which its moves are counted.
    first_ply: usize,
    base: i64,
    increment: i64,
    per_move: Option<i64>,
    remaining: i64,
    depth: u32,
    /// The nodes that count as a second; 0 for real time.
    node_rate: u64,
}

/// So many units of `milliseconds` each, perhaps with a fraction.
fn duration(text: &str, milliseconds: f64) -> Result<i64> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
    Ok((number.context("a number is needed")? * milliseconds).round() as i64)
}

impl Clock {
    /// `XBoard`'s own default: 40 moves in 5 minutes.
    pub fn new() -> Self {
        let base = 5 * 60_000;
        Self {
            moves: 40,
            first_ply: 0,
            base,
            increment: 0,
            per_move: None,
            remaining: base,
            depth: 0,
            node_rate: 0,
        }
    }

    pub fn begin_game(&mut self) {
        (self.remaining, self.depth, self.node_rate) = (self.base, 0, 0);
    }

    /// The game has been set up anew, or taken back, and now has so many plies.
    pub fn go_back_to(&mut self, ply: usize) {
        self.first_ply = self.first_ply.min(ply);
    }

    /// Takes `level`, `st`, `sd`, `nps` or `time`, at a `ply` of the game.
    pub fn set(&mut self, command: &str, arguments: &str, ply: usize) -> Result<()> {
        match command {
            "level" => self.set_level(arguments, ply)?,
            "st" => self.per_move = Some(duration(arguments, 1000.0)?.max(1)),
            "sd" => self.depth = duration(arguments, 1.0)?.clamp(1, u32::MAX.into()) as u32,
            "nps" => self.node_rate = duration(arguments, 1.0)?.max(0) as u64,
            _ => self.remaining = duration(arguments, 10.0)?,
        }
        Ok(())
    }

    fn set_level(&mut self, arguments: &str, first_ply: usize) -> Result<()> {
        let [moves, base, increment] = arguments.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("it takes moves, minutes and an increment");
        };
        // The protocol keeps what may follow the seconds for later use.
        let base =
            base.split(|letter| !matches!(letter, '0'..='9' | ':' | '.')).next().unwrap_or(base);
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        let base = duration(minutes, 60_000.0)?.saturating_add(duration(seconds, 1000.0)?);
        let (moves, increment) =
            (moves.parse().context("a count of moves is needed")?, duration(increment, 1000.0)?);
        *self =
            Self { moves, first_ply, base, increment, per_move: None, remaining: base, ..*self };
        Ok(())
    }

    /// For the move at `ply`, which loses `overhead` outside the engine.
    pub fn limits(&self, ply: usize, overhead: i64) -> InlayLimits {
        let mut limits = InlayLimits { depth: self.depth, ..Zeroable::zeroed() };
        let to_go = self.moves_to_go(ply);
        let nodes = |time: i64| ((time.max(0) as u64).saturating_mul(self.node_rate) / 1000).max(1);
        match (self.per_move, self.node_rate) {
            (Some(time), 0) => {
                limits.move_time_ms = (time - time / RESERVE_PARTS - overhead).max(1) as u64;
            }
            (Some(time), _) => limits.nodes = nodes(time),
            (None, 0) => {
                (limits.flags, limits.moves_to_go) = (INLAY_LIMIT_CLOCK, to_go.unwrap_or(0));
                (limits.clock_ms, limits.increment_ms) = (self.remaining, self.increment);
            }
            (None, _) => {
                let share = self.remaining / (i64::from(to_go.unwrap_or(MOVES_TO_PLAN_FOR)) + 1);
                limits.nodes = nodes(share.saturating_add(self.increment).min(self.remaining / 2));
            }
        }
        limits
    }

    /// Keeps the clock for a client that doesn't send `time`.
    pub fn charge(&mut self, ply: usize, time_ms: u64, nodes: u64) {
        let spent = nodes.saturating_mul(1000).checked_div(self.node_rate).unwrap_or(time_ms);
        let renewal = if self.moves_to_go(ply) == Some(1) { self.base } else { 0 };
        let gained = self.increment.saturating_add(renewal);
        self.remaining = self.remaining.saturating_sub_unsigned(spent).saturating_add(gained);
    }

    fn moves_to_go(&self, ply: usize) -> Option<u32> {
        let made = ply.saturating_sub(self.first_ply) / 2;
        Some(self.moves - (made as u32).checked_rem(self.moves)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(commands: &[(&str, &str)]) -> Clock {
        let mut clock = Clock::new();
        for (command, arguments) in commands {
            clock.set(command, arguments, 0).unwrap();
        }
        clock
    }

    #[test]
    fn each_kind_of_control_gives_its_limits() {
        let limits = clock(&[("st", "9"), ("level", "40 2:30 0.5"), ("sd", "7")]).limits(83, 0);
        assert_eq!((limits.clock_ms, limits.increment_ms, limits.move_time_ms), (150_000, 500, 0));
        assert_eq!((limits.moves_to_go, limits.depth), (39, 7));

        let limits = clock(&[("level", "0 5 0"), ("time", "123")]).limits(6, 0);
        assert_eq!((limits.clock_ms, limits.moves_to_go), (1230, 0));
        assert_eq!(clock(&[("st", "0.25")]).limits(0, 10).move_time_ms, 228);
        assert_eq!(clock(&[("nps", "1"), ("st", "500")]).limits(0, 0).nodes, 500);
        assert_eq!(clock(&[("nps", "100"), ("level", "9 0:50 1")]).limits(0, 0).nodes, 600);
        assert!(Clock::new().set("level", "40 x 0", 0).is_err());
    }

    #[test]
    fn the_moves_of_a_level_are_counted_from_when_it_comes() {
        let mut clock = Clock::new();
        clock.set("level", "20 0:04 0", 39).unwrap();
        let to_go = |clock: &Clock, ply| clock.limits(ply, 0).moves_to_go;
        assert_eq!([39, 40, 41, 77, 79].map(|ply| to_go(&clock, ply)), [20, 20, 19, 1, 20]);
        clock.go_back_to(0);
        assert_eq!(to_go(&clock, 2), 19);
    }

    #[test]
    fn the_clock_runs_without_the_client() {
        let mut clock = clock(&[("level", "2 1 1")]);
        clock.charge(0, 20_000, 0);
        assert_eq!(clock.limits(2, 0).clock_ms, 41_000);
        clock.charge(2, 30_000, 0);
        assert_eq!(clock.limits(4, 0).clock_ms, 72_000);
    }
}
