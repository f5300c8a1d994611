//! Time management.

use bytemuck::Zeroable;

use crate::board::Position;
use crate::eval::Score;
use crate::search::{Clock, Limits};

/// The soft limit before scaling, as a percentage of a move's share of the clock.
const SOFT_PERCENT: u32 = 72;
/// The hard limit, as a multiple of that share.
const HARD_TIMES: u32 = 6;
/// The most of the remaining clock that one move may take.
const MOST_PERCENT: u32 = 70;

/// The milliseconds for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The soft limit: no iteration begins after it. It is scaled by how stable the search is.
    pub soft: Option<u32>,
    /// The hard limit: the search stops here, even within an iteration.
    pub hard: Option<u32>,
}

impl Budget {
    /// `men` are those on the board, and `overhead` is what each move loses outside the engine.
    pub fn new(limits: &Limits, men: u32, overhead: u32, expects_ponder: bool) -> Self {
        let fixed = limits.move_time_ms.map(saturate);
        let Some(clock) = limits.clock else {
            return Self { soft: None, hard: fixed };
        };
        let (due, most) = share(clock, horizon(men), overhead);
        // Some moves will be answered on the opponent's time, which leaves more for the rest.
        let soft = percent(due, if expects_ponder { SOFT_PERCENT * 5 / 4 } else { SOFT_PERCENT });
        let hard = due.saturating_mul(HARD_TIMES).min(most).min(fixed.unwrap_or(u32::MAX));
        Self { soft: Some(soft.min(hard)), hard: Some(hard) }
    }
}

/// The moves that are planned for. A fuller board has more of the game before it.
fn horizon(men: u32) -> u32 {
    (10 + 5 * men / 8).max(16)
}

/// One move's share of the clock, and the most that it may take.
fn share(clock: Clock, horizon: u32, overhead: u32) -> (u32, u32) {
    let [remaining, increment] =
        [clock.remaining_ms, clock.increment_ms].map(|ms| saturate(ms.max(0) as u64));
    let moves = clock.moves_to_go.map_or(horizon, |moves| moves.clamp(1, horizon));
    let usable = remaining.saturating_sub(overhead);
    // Every later move pays the overhead too, out of its increment or else out of this clock.
    let later_overheads =
        overhead.saturating_sub(increment).saturating_mul(moves - 1).min(usable / 2);
    let due = ((usable - later_overheads) / moves)
        .saturating_add(percent(increment.saturating_sub(overhead / 2), 90));
    (due, percent(usable, MOST_PERCENT))
}

/// The percentage of the soft limit to use when the best move has stood for so many `iterations`.
pub fn by_stability(iterations: u32) -> u32 {
    [190, 139, 113, 100, 90, 82, 74][iterations.min(6) as usize]
}

/// Node time management: the percentage to use when the best move took `share` percent of the last
/// iteration's nodes. The more it took, the clearer the choice.
pub fn by_effort(share: u32) -> u32 {
    208 - percent(share.min(100), 148)
}

/// The percentage to use when the score is `drop` below that of the iteration before.
pub fn by_trend(drop: i32) -> u32 {
    (100 + drop.clamp(-10, 40)) as u32
}

/// The score of the last search. Zeros stand for none.
#[derive(Clone, Copy, Zeroable)]
pub struct LastScore {
    ply: u16,
    score: i16,
}

impl LastScore {
    pub fn new(root: &Position, score: Score) -> Self {
        Self { ply: ply_of(root), score: score.0 as i16 }
    }

    /// How far `score` is below it; 0 unless the game has since gone on by a ply or two.
    pub fn setback(self, root: &Position, score: Score) -> i32 {
        match ply_of(root).wrapping_sub(self.ply) {
            1 => -i32::from(self.score) - score.0,
            2 => i32::from(self.score) - score.0,
            _ => 0,
        }
    }
}

/// A game's first position has 3, which is too far from 0 to follow it.
fn ply_of(position: &Position) -> u16 {
    (position.fullmove_number().wrapping_mul(2) as u16)
        .wrapping_add(1 + position.side_to_move() as u16)
}

/// The percentage to use when the score is `drop` below that of the last search.
pub fn by_setback(drop: i32) -> u32 {
    (100 + drop.clamp(-30, 70) * 2 / 3) as u32
}

/// The percentage to use when the score is `swing` away from that of the first iteration: where
/// depth has changed much, more of it may too.
pub fn by_complexity(swing: i32) -> u32 {
    (85 + swing.abs().min(150) / 3) as u32
}

/// In 32 bits, since small processors divide longer numbers with a large library routine.
pub fn percent(amount: u32, percent: u32) -> u32 {
    (amount / 100).saturating_mul(percent).saturating_add(amount % 100 * percent / 100)
}

/// Times are kept in 32 bits, which hold seven weeks.
pub fn saturate(milliseconds: u64) -> u32 {
    milliseconds.min(u32::MAX.into()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_ever_overdrawn() {
        for remaining in [i64::MIN, -40, 0, 1, 11, 600, 3000, 1 << 40, i64::MAX] {
            for increment in [-5, 0, 30, 10_000, i64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let limits =
                        Limits::clock(Clock { moves_to_go, ..Clock::new(remaining, increment) });
                    let budget = Budget::new(&limits, 2, 10, true);
                    assert!(budget.soft <= budget.hard);
                    assert!(i64::from(budget.hard.unwrap()) <= remaining.saturating_sub(10).max(0));
                }
            }
        }
    }

    #[test]
    fn only_a_search_just_before_in_the_game_can_make_a_setback() {
        let at = |turn| std::format!("7k/8/8/8/8/8/P7/K7 {turn}").parse::<Position>().unwrap();
        let last = LastScore::new(&at("w - - 0 20"), Score(100));
        assert_eq!(last.setback(&at("w - - 0 21"), Score(40)), 60);
        assert_eq!(last.setback(&at("b - - 0 20"), Score(-40)), -60);
        for unrelated in ["w - - 0 20", "w - - 0 1", "b - - 0 21"] {
            assert_eq!(last.setback(&at(unrelated), Score(40)), 0);
        }
        assert_eq!(LastScore::zeroed().setback(&Position::start(), Score(40)), 0);
        assert_eq!([0, 60].map(by_setback), [100, 140]);
    }

    #[test]
    fn a_minute_is_spread_over_more_moves_on_a_fuller_board() {
        let budget = |men| Budget::new(&Limits::clock(Clock::new(60_000, 0)), men, 0, false);
        assert_eq!(budget(32), Budget { soft: Some(1440), hard: Some(12_000) });
        assert_eq!(budget(8), Budget { soft: Some(2700), hard: Some(22_500) });
    }
}
