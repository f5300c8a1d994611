//! A search for a mate: the solver and the ordinary search take turns.
//!
//! The solver alone can prove that there is none. The ordinary search finds many long mates far
//! sooner, tells the solver which move to try first, and has a move to play if neither finds one.

use bytemuck::Zeroable;

use super::MateOutcome;
use super::solver::{Halt, Runner, Solver};
use super::tt::MateTt;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::Bound;
use crate::search::ordering::MoveStack;
use crate::search::pv::{Finding, RootLine};
use crate::search::root::Driver;

/// Up to this length a mate is within the solver's easy reach, and it gets most of the nodes.
const SHORT_MATE: u32 = 5;
/// The solver's nodes for each of the ordinary search's, for a short mate and for a long one.
const SHARES: [u64; 2] = [8, 2];
/// Where there is no mate, the ordinary search gets so many nodes for its move and score.
const ORDINARY_NODES: u64 = 50_000;

/// How far a search for a mate has come.
#[derive(Clone, Copy, Zeroable)]
pub struct MateProgress {
    solver_nodes: u64,
    /// It is proved that there is no mate in so many moves.
    refuted: u8,
    /// The solver has run out of room.
    gave_up: bool,
    /// `None` where no mate was asked for.
    pub outcome: Option<MateOutcome>,
}

/// One turn of the solver.
struct Turn<'s, 'a, P: Profile, C> {
    driver: &'s mut Driver<'a, P, C>,
    last_node: u64,
    /// Whether any position has stood twice in the game.
    has_repeated: bool,
}

impl<P: Profile, C: Simd> Runner<P> for Turn<'_, '_, P, C> {
    #[inline(always)]
    fn move_stack(&mut self) -> &mut MoveStack<P> {
        self.driver.searcher.move_stack()
    }

    #[inline_if_hosted(always)]
    fn count_node(&mut self) -> Result<(), Halt> {
        if self.driver.searcher.must_stop() || self.driver.searcher.nodes() >= self.last_node {
            return Err(Halt::Interrupted);
        }
        let searcher = &mut self.driver.searcher;
        searcher.set_nodes(searcher.nodes() + 1);
        Ok(())
    }

    #[inline(always)]
    fn has_stood_twice(&self, key: u64) -> bool {
        self.has_repeated
            && self.driver.searcher.keys().count(self.driver.searcher.position(), key) >= 2
    }
}

impl<'a, P: Profile, C: Simd> Driver<'a, P, C> {
    /// Searches until there is a mate in `moves`, a proof that there is none, or another limit.
    #[inline(never)]
    pub(in crate::search::root) fn seek_mate(&mut self, moves: u32) {
        let (ordinary, solvers) = self.searcher.tt().halves();
        self.searcher.set_tt(ordinary);
        if !self.leads() {
            return self.deepen_iteratively();
        }
        loop {
            let may_deepen = self.progress().depth <= self.last_depth();
            let ordinary_nodes = self.searcher.nodes() - self.progress().mate.solver_nodes;
            if self.progress().mate.outcome == Some(MateOutcome::Undecided) {
                let share = SHARES[usize::from(moves > SHORT_MATE)];
                let last_node = if may_deepen { ordinary_nodes * (1 + share) } else { u64::MAX };
                self.solve(moves, MateTt(solvers), last_node);
            }
            let is_over = match self.progress().mate.outcome {
                Some(MateOutcome::Found) => true,
                Some(MateOutcome::Refuted) => ordinary_nodes >= ORDINARY_NODES,
                _ => false,
            };
            if is_over || self.searcher.has_stopped() || !may_deepen {
                return;
            }
            self.iterate();
            if self.searcher.has_stopped() || self.has_searched_enough() {
                return;
            }
        }
    }

    /// Takes note of a mate that the ordinary search has found, once the search is over.
    pub(in crate::search::root) fn settle_mate(&mut self) {
        let progress = self.progress();
        if self.has_found_mate() {
            self.progress_mut().mate.outcome = Some(MateOutcome::Found);
        } else if self.memory().moves.count() == 0 && progress.mate.outcome.is_some() {
            self.progress_mut().mate.outcome = Some(MateOutcome::Refuted);
        }
    }

    /// Whether the best line is the mate that was asked for.
    pub(in crate::search::root) fn has_found_mate(&self) -> bool {
        let best = &self.memory().lines[0];
        let mate = best.finding.score.mate_in_moves().filter(|&moves| moves > 0);
        mate.zip(self.setup().limits.mate).is_some_and(|(moves, most)| moves as u32 <= most)
            && !best.is_broken_mate()
    }

    /// Runs the solver on longer and longer mates, up to `most` moves or until the node count
    /// `last_node`. Its large frame mustn't lie under the ordinary search.
    #[inline(never)]
    fn solve(&mut self, most: u32, tt: MateTt<'a>, last_node: u64) {
        let position = self.searcher.position();
        let is_hopeless = position.has_insufficient_material()
            || !position.by_color(position.side_to_move()).several();
        let in_reach = Solver::<P, C, Turn<P, C>>::MAX_MOVES
            .min(self.setup().limits.depth.map_or(u32::MAX, |plies| plies.div_ceil(2)));
        let has_repeated = self.searcher.keys().has_repeated(position);
        loop {
            let mate = self.progress().mate;
            if is_hopeless || u32::from(mate.refuted) >= most {
                self.progress_mut().mate.outcome = Some(MateOutcome::Refuted);
                return;
            }
            if mate.gave_up || u32::from(mate.refuted) >= in_reach {
                return;
            }
            let (moves, before) = (mate.refuted + 1, self.searcher.nodes());
            let (cpu, position) = (self.searcher.cpu(), self.searcher.position().clone());
            let (allowed, hint) =
                (self.setup().limits.root_moves, self.memory().lines[0].pv.first());
            let turn = Turn { driver: self, last_node, has_repeated };
            let answer = Solver::new(cpu, turn, tt, position).solve(moves, allowed, hint);

            let spent = self.searcher.nodes() - before;
            let mate = &mut self.progress_mut().mate;
            mate.solver_nodes += spent;
            match answer {
                Ok(None) => mate.refuted = moves,
                Ok(Some(pv)) => {
                    mate.outcome = Some(MateOutcome::Found);
                    let plies = 2 * moves - 1;
                    let finding = Finding {
                        score: Score::mate_at(plies.into()),
                        bound: Bound::Exact,
                        depth: plies.max(self.memory().lines[0].finding.depth),
                        selective_depth: plies,
                        from_tablebases: false,
                    };
                    return self.put_first(RootLine { finding, pv });
                }
                Err(halt) => {
                    mate.gave_up = halt == Halt::Crowded;
                    return;
                }
            }
        }
    }
}
