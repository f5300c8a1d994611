//! Completing the PV of a mate that ends at a TT cutoff.
//!
//! It follows the proven scores in the TT, and searches again where one has been overwritten.

use crate::board::{Move, Stage};
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::root::Driver;
use crate::search::tt::Entry;
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Depth};

/// The budget for one line, in probes and nodes. Half of the search's node count is added.
const LEAST_EFFORT: u64 = 20_000;

impl<P: Profile, C: Simd> Driver<'_, P, C> {
    /// Completes the draft of that `index`, if it is a mate without its end. The mate may turn out
    /// to be quicker.
    #[inline(never)]
    pub(in crate::search::root) fn complete_mate(&mut self, index: usize) {
        let draft = self.memory().drafts[index];
        let Some(first) = draft.pv.first().filter(|_| draft.is_broken_mate()) else { return };
        let (goal, rest) = (draft.finding.score, &draft.pv.moves()[1..]);
        let mut effort = LEAST_EFFORT + self.searcher.nodes() / 2;
        if let Some(score) = self.trace_move(first, goal, rest, &mut effort) {
            let (pv, draft) = (*self.searcher.pv(), &mut self.memory_mut().drafts[index]);
            (draft.finding.score, draft.pv) = (score, pv);
            return;
        }
        // A slower mate that an earlier iteration has shown in full still holds.
        let earlier = self.memory().lines[..self.progress().lines].iter().find(|line| {
            let score = line.finding.score;
            line.pv.first() == Some(first)
                && score.mate_in_moves().is_some()
                && score.is_win() == goal.is_win()
                && !line.is_broken_mate()
        });
        if let Some(&earlier) = earlier {
            let draft = &mut self.memory_mut().drafts[index];
            (draft.finding.score, draft.pv) = (earlier.finding.score, earlier.pv);
        }
    }

    /// Plays `mv`, which is proved to mate or be mated by `goal`, and follows it to the end.
    fn trace_move(
        &mut self,
        mv: Move,
        goal: Score,
        known: &[Option<Move>],
        effort: &mut u64,
    ) -> Option<Score> {
        let score = -self.look_after(mv, |driver| driver.trace_mate(-goal, known, effort))?;
        self.searcher.extend_pv(mv);
        Some(score)
    }

    /// Makes this ply's variation a mate no later than `goal`, and gives its score. The `known`
    /// moves are tried first.
    fn trace_mate(
        &mut self,
        goal: Score,
        known: &[Option<Move>],
        effort: &mut u64,
    ) -> Option<Score> {
        self.searcher.clear_pv(0);
        if !self.searcher.position().can_move() {
            return (self.searcher.position().in_check() && goal.is_loss())
                .then(|| -Score::mate_at(self.searcher.ply()));
        }
        if self.searcher.is_draw()
            || self.searcher.is_at_cap()
            || goal.plies_to_end() <= self.searcher.ply() as i32
        {
            return None;
        }
        if let [Some(mv), rest @ ..] = known
            && let Some(score) = self.trace_move(*mv, goal, rest, effort)
            && score >= goal
        {
            return Some(self.keep_proof(*mv, score));
        }
        loop {
            let (mv, bound) = self.best_proven(goal, effort)?;
            let score = self.trace_move(mv, bound, &[], effort)?;
            // A defence that falls sooner than was known may no longer be the longest.
            if score >= bound {
                return Some(self.keep_proof(mv, score));
            }
        }
    }

    fn keep_proof(&self, mv: Move, score: Score) -> Score {
        let bound = Some(if score.is_win() { Bound::Lower } else { Bound::Upper });
        let old = self.searcher.probe_tt(NodeType::Pv);
        self.searcher.store_tt(Entry { mv: Some(mv), score, bound, ..old });
        score
    }

    /// The winner's quickest proven mate, or the loser's longest defence, with its score.
    #[inline(never)]
    fn best_proven(&mut self, goal: Score, effort: &mut u64) -> Option<(Move, Score)> {
        // The moves go on the move stack, to spare the native stack under the searches below.
        let (position, stack) = self.searcher.position_and_move_stack();
        let (first, mut listing) = (stack.len(), stack.listing());
        position.for_each_move(Stage::All, &mut |mv| listing.push(mv, 0));
        drop(listing);
        let best = if stack.is_full() { None } else { self.best_listed(first, goal, effort) };
        self.searcher.move_stack().truncate(first);
        best
    }

    fn best_listed(
        &mut self,
        first: usize,
        goal: Score,
        effort: &mut u64,
    ) -> Option<(Move, Score)> {
        for plies in 0..P::MAX_PLIES as i32 {
            let (mut best, mut all_proven) = (None::<(Move, Score)>, true);
            for slot in first..self.searcher.move_stack().len() {
                let mv = self.searcher.move_stack().waiting(slot)?;
                let before = self.searcher.nodes();
                let proof = self.look_after(mv, |driver| driver.proof(-goal, plies));
                *effort = effort.checked_sub(1 + self.searcher.nodes() - before)?;
                match proof.map(|score| -score) {
                    Some(score) if best.is_none_or(|best| score > best.1) => {
                        best = Some((mv, score));
                    }
                    Some(_) => {}
                    None => all_proven = false,
                }
            }
            if all_proven || best.is_some_and(|best| best.1 >= goal) {
                return best;
            }
            if self.searcher.has_stopped() {
                break;
            }
        }
        None
    }

    /// The score of a mate no later than `goal`, if the TT or a search of `plies` proves one.
    fn proof(&mut self, goal: Score, plies: i32) -> Option<Score> {
        let reaches = |score: &Score| if goal.is_win() { *score >= goal } else { *score <= goal };
        if !self.searcher.position().can_move() {
            return self
                .searcher
                .position()
                .in_check()
                .then(|| -Score::mate_at(self.searcher.ply()))
                .filter(reaches);
        }
        if self.searcher.is_draw() {
            return None;
        }
        let entry = self.searcher.probe_tt(NodeType::All);
        let stored = entry.is_proof().then_some(entry.score).filter(reaches);
        if stored.is_some() || plies == 0 || self.searcher.has_stopped() {
            return stored;
        }
        let (window, node_type) = if goal.is_win() {
            (Window::reaching(goal), NodeType::Cut)
        } else {
            (Window::above(goal), NodeType::All)
        };
        let score = self.searcher.search_without(None, Depth::from_plies(plies), window, node_type);
        Some(score).filter(|score| !self.searcher.has_stopped() && reaches(score))
    }
}
