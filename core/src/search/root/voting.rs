//! Thread voting: the move that most threads favour is played, though it may not be the leader's.

use core::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use super::Driver;
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::pv::Finding;
use crate::search::window::Bound;

/// One thread's best move so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vote {
    pub mv: Move,
    pub score: Score,
    pub depth: u8,
}

/// Where a helper leaves its vote. A reader may see the depth of the vote before, which is harmless.
#[repr(C)]
pub struct Ballot {
    move_and_score: AtomicU32,
    depth: AtomicU8,
}

impl Ballot {
    pub fn clear(&self) {
        self.move_and_score.store(0, Relaxed);
    }

    /// Only an exact score counts: a move that has just failed high may yet be refuted.
    pub fn cast(&self, vote: Vote, bound: Bound) {
        if bound != Bound::Exact {
            return;
        }
        let (mv, score) = (u32::from(vote.mv.to_bits()), vote.score.0 as u32);
        self.depth.store(vote.depth, Relaxed);
        self.move_and_score.store(score << 16 | mv, Relaxed);
    }

    fn read(&self) -> Option<Vote> {
        let packed = self.move_and_score.load(Relaxed);
        let (mv, score) = (Move::from_bits(packed as u16)?, Score(packed as i32 >> 16));
        Some(Vote { mv, score, depth: self.depth.load(Relaxed) })
    }
}

/// The deepest vote for the winning move; a tie goes to the first. A vote weighs its depth times
/// `base` plus its lead over the lowest score.
fn elect(votes: &(impl Iterator<Item = Vote> + Clone), base: i32) -> Option<Vote> {
    let lowest = votes.clone().map(|vote| vote.score).min()?;
    let weight = |vote: Vote| i64::from(vote.score - lowest + base) * i64::from(vote.depth);
    let support = |mv| votes.clone().filter(|vote| vote.mv == mv).map(weight).sum::<i64>();
    votes.clone().min_by_key(|vote| (-support(vote.mv), -i32::from(vote.depth)))
}

impl<P: Profile, C: Simd> Driver<'_, P, C> {
    /// Replaces the leader's line if the helpers outvote it, and says whether they did. A proof, a
    /// tablebase ranking, several lines and a line of a given depth stay the leader's.
    #[inline(never)]
    pub(super) fn count_votes(&mut self) -> bool {
        let (setup, memory) = (self.setup(), self.memory());
        let Finding { score, depth, .. } = memory.lines[0].finding;
        let is_open = memory.progress.lines == 1
            && depth > 0
            && !score.is_decisive()
            && !memory.moves.is_ranked()
            && setup.limits.depth.or(setup.limits.mate).is_none();
        let Some(own) = memory.lines[0].pv.first().filter(|_| is_open) else { return false };
        // A helper's proof would come without its line, and soon reaches the leader through the TT.
        let helpers = setup.seats.iter().filter_map(|seat| seat.ballot.read());
        let votes = core::iter::once(Vote { mv: own, score, depth })
            .chain(helpers.filter(|vote| !vote.score.is_decisive()));
        let elected = elect(&votes, setup.params::<P>().vote_base);
        let Some(Vote { mv, score, depth }) = elected.filter(|vote| vote.mv != own) else {
            return false;
        };
        self.follow_tt(mv, depth);
        let (pv, line) = (*self.searcher.pv(), &mut self.memory_mut().lines[0]);
        let selective_depth = line.finding.selective_depth.max(depth);
        line.finding =
            Finding { score, bound: Bound::Exact, depth, selective_depth, ..line.finding };
        line.pv = pv;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;

    fn vote(mv: usize, score: i32, depth: u8) -> Vote {
        Vote { mv: Position::start().legal_moves()[mv], score: Score(score), depth }
    }

    #[test]
    fn numbers_depth_and_score_all_count() {
        let winner = |votes: &[Vote]| {
            let elected = elect(&votes.iter().copied(), 10).unwrap();
            votes.iter().position(|&vote| vote == elected).unwrap()
        };
        assert_eq!(winner(&[vote(0, 20, 9), vote(1, 20, 9)]), 0);
        assert_eq!(winner(&[vote(0, 20, 9), vote(1, 20, 10)]), 1);
        assert_eq!(winner(&[vote(0, 20, 10), vote(1, 25, 9)]), 1);
        assert_eq!(winner(&[vote(0, 20, 12), vote(1, 20, 9), vote(1, 20, 10)]), 2);
    }

    #[test]
    fn a_ballot_keeps_the_last_exact_vote_until_it_is_cleared() {
        let ballot = Ballot { move_and_score: 0.into(), depth: 0.into() };
        ballot.cast(vote(3, -700, 21), Bound::Exact);
        ballot.cast(vote(4, 50, 22), Bound::Lower);
        assert_eq!(ballot.read(), Some(vote(3, -700, 21)));
        ballot.clear();
        assert_eq!(ballot.read(), None);
    }
}
