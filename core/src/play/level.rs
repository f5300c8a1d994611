//! Human levels: a short search, and then any move that looks nearly as good as the best.
//!
//! Neither part looks at the clock, so a level is the same on any hardware.

use core::ops::ControlFlow;

use super::Style;
use crate::board::{Move, Position};
use crate::eval::{Score, WinCurve};

/// What a level needs from the search once the iterations are over.
pub trait RootSearch {
    fn position(&self) -> &Position;

    /// Visits the moves that may be played.
    fn for_each_move(&self, visit: impl FnMut(Move));

    /// Searches `mv`, and makes it the move to play if it scores at least `floor`. It breaks if
    /// so, or if the search had to stop.
    fn try_move(&mut self, mv: Move, floor: Score) -> ControlFlow<()>;

    /// The place in the random order of the last move rejected. It survives a pause.
    fn last_rejected(&mut self) -> &mut u32;
}

/// One strength of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// No iteration begins after so many nodes.
    nodes: u32,
    /// The centipawns that a move typically may lose.
    slack: u16,
}

/// Ratings, and the levels that play at them; those between are interpolated.
/// `docs/styles.md` says how to measure the ratings again.
const ANCHORS: [(i32, Level); 8] = [
    (600, Level { nodes: 45, slack: 140 }),
    (1000, Level { nodes: 130, slack: 96 }),
    (1400, Level { nodes: 290, slack: 67 }),
    (1700, Level { nodes: 750, slack: 42 }),
    (2000, Level { nodes: 3000, slack: 18 }),
    (2300, Level { nodes: 14_000, slack: 7 }),
    (2600, Level { nodes: 27_000, slack: 4 }),
    (2850, Level { nodes: 65_000, slack: 2 }),
];

/// The slack is gone after so many plies without a capture or a pawn move, or a weak level would
/// wander for ever in a won ending.
const PATIENCE: u32 = 32;

impl Level {
    pub fn rated(elo: i32) -> Self {
        let next = ANCHORS[1..ANCHORS.len() - 1].iter().filter(|anchor| anchor.0 < elo).count() + 1;
        let ((from, weaker), (to, stronger)) = (ANCHORS[next - 1], ANCHORS[next]);
        let (past, short) = ((elo - from).max(0) as u32, (to - elo).max(0) as u32);
        let between = |low: u32, high: u32| (low * short + high * past) / (short + past);
        Self {
            nodes: between(weaker.nodes, stronger.nodes),
            slack: between(weaker.slack.into(), stronger.slack.into()) as u16,
        }
    }

    /// The centipawns that one move may lose, for a `roll` below 256. As with people, it is mostly
    /// less than the slack, and now and then several times as much.
    fn tolerance(self, roll: u32, halfmove_clock: u32) -> i32 {
        let slack = u32::from(self.slack) * PATIENCE.saturating_sub(halfmove_clock);
        (slack * roll / (288 - roll) / PATIENCE) as i32
    }

    /// Whether no further iteration may begin after `nodes`, even while pondering.
    pub fn is_reached(self, nodes: u64) -> bool {
        nodes >= self.nodes.into()
    }

    /// Whether the search must stop at once. A drawn ending gets very deep for few nodes, and then
    /// one more iteration, or trying one more move, could take for ever.
    pub fn is_overrun(self, nodes: u64) -> bool {
        nodes >= (8 * self.nodes + 10_000).into()
    }

    /// Tries the root moves in a random order, until one scores within this move's tolerance of
    /// the `best`. A mate that has been seen is always played, or put off.
    #[inline(always)]
    pub fn choose(
        self,
        root: &mut impl RootSearch,
        (best_move, best_score): (Option<Move>, Score),
        style: &Style,
        curve: WinCurve,
    ) {
        if best_score.is_decisive() {
            return;
        }
        let key = root.position().key();
        let roll = style.random(key).below(256);
        let tolerance = self.tolerance(roll, root.position().halfmove_clock());
        let floor = Score::evaluation(best_score.0 - curve.units(tolerance));

        let mut place = (*root.last_rejected()).max(1);
        loop {
            *root.last_rejected() = place;
            let mut next = u32::MAX;
            root.for_each_move(|mv| {
                let own = place_of(mv, key, style);
                if own > place {
                    next = next.min(own);
                }
            });
            let Some(mv) = Move::from_bits(next as u16) else { return };
            if Some(mv) == best_move || root.try_move(mv, floor).is_break() {
                return;
            }
            place = next;
        }
    }
}

/// The place of `mv` in the random order. Its low half is the move, so it is unique and above 1.
fn place_of(mv: Move, key: u64, style: &Style) -> u32 {
    let bits = mv.to_bits();
    (style.random(key ^ u64::from(bits) << 32).bits() as u32) << 16 | u32::from(bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_higher_rating_never_searches_less_or_gives_more_away() {
        for (elo, level) in ANCHORS {
            assert_eq!(Level::rated(elo), level);
        }
        for elo in 600..2850 {
            let (lower, higher) = (Level::rated(elo), Level::rated(elo + 1));
            assert!(lower.nodes <= higher.nodes && lower.slack >= higher.slack, "{elo}");
        }
    }

    #[test]
    fn the_tolerance_has_a_long_tail_and_shrinks_without_progress() {
        let level = Level { nodes: 1, slack: 100 };
        assert_eq!([0, 144, 255].map(|roll| level.tolerance(roll, 0)), [0, 100, 772]);
        assert_eq!([16, 32, 99].map(|clock| level.tolerance(144, clock)), [50, 0, 0]);
    }
}
