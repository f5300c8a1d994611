//! Human levels: a short search, and then any move that looks nearly as good as the best.
//!
//! Neither part looks at the clock, so a level is the same on any hardware.

use super::pv::{Finding, RootLine};
use super::window::{NodeType, Window};
use super::{Bound, Depth, Searcher};
use crate::board::{Move, Stage};
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;

/// One strength of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// No iteration begins after so many.
    nodes: u32,
    /// The centipawns that it is typically content to give away.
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
}

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// Whether the level allows no further iteration. Pondering doesn't buy it one.
    pub(super) fn has_reached_level(&self) -> bool {
        self.setup.style.level.is_some_and(|level| self.nodes >= level.nodes.into())
    }

    /// Whether the search has run far past the level. A drawn ending gets very deep for next to
    /// nothing, and then one more iteration, or weighing one more move, could take for ever.
    pub(super) fn has_overrun_level(&self) -> bool {
        self.setup.style.level.is_some_and(|level| self.nodes >= (8 * level.nodes + 10_000).into())
    }

    /// Goes through the root's moves in a random order, and puts the first plausible one at the
    /// head of the lines. A mate that has been seen is always played, or put off.
    #[inline(never)]
    pub(super) fn choose_at_level(&mut self) {
        let best = self.memory.lines[0];
        let Some(level) = self.setup.style.level else { return };
        if self.stopped || best.finding.depth == 0 || best.finding.score.is_decisive() {
            return;
        }
        let roll = self.setup.style.dice(self.position.key()).below(256);
        let tolerance = level.tolerance(roll, self.position.halfmove_clock());
        let floor = Score::evaluation(best.finding.score.0 - self.setup.curve.units(tolerance));

        while let Some(mv) = self.next_to_weigh().filter(|&mv| Some(mv) != best.pv.first()) {
            let score = self.weigh(mv, best.finding.depth, floor);
            if self.stopped {
                return;
            }
            if score >= floor {
                self.extend_pv(mv);
                let finding = Finding { score, bound: Bound::Exact, ..best.finding };
                return self.put_first(RootLine { finding, pv: self.memory.pvs[0] });
            }
            self.memory.progress.weighed = self.turn_of(mv);
        }
    }

    /// The place of `mv` in the random order: above 1, and no other move's.
    fn turn_of(&self, mv: Move) -> u32 {
        let bits = mv.to_bits();
        let mut dice = self.setup.style.dice(self.position.key() ^ u64::from(bits) << 32);
        (dice.bits() as u32) << 16 | u32::from(bits)
    }

    fn next_to_weigh(&mut self) -> Option<Move> {
        self.memory.progress.weighed = self.memory.progress.weighed.max(1);
        let mut next = u32::MAX;
        self.position.for_each_move(Stage::All, &mut |mv| {
            let turn = self.turn_of(mv);
            if turn > self.memory.progress.weighed && self.is_root_candidate(mv) {
                next = next.min(turn);
            }
        });
        Move::from_bits(next as u16)
    }

    /// The score of the root move `mv`, exact only if it reaches `floor`.
    fn weigh(&mut self, mv: Move, plies: u8, floor: Score) -> Score {
        let depth = Depth::from_plies(i32::from(plies) - 1);
        self.after(mv, |searcher| {
            let bound = -searcher.search(depth, -Window::reaching(floor), NodeType::Cut);
            if bound < floor {
                return bound;
            }
            searcher.clear_pv(0);
            -searcher.search(depth, -Window { alpha: floor - 1, ..Window::OPEN }, NodeType::Pv)
        })
    }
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
