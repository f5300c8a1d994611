//! A playout: selection, expansion, evaluation of the new leaf, and backpropagation.

use super::chance::{Chance, Results};
use super::node::Node;
use super::{Formula, Tree, TreePolicy};
use crate::board::Move;

/// A move that is about to get a node.
#[derive(Clone, Copy, Debug)]
pub struct Untried {
    pub mv: Move,
    /// Its prior probability, out of 2¹⁶.
    pub prior: u16,
    pub is_last: bool,
}

/// The position that a playout has reached.
pub trait Game {
    /// Plays `mv`, runs `below` in the position after it, and takes it back.
    fn after(&mut self, mv: Move, below: &mut dyn FnMut(&mut dyn Game));
    /// The move that follows `previous` in falling order of prior.
    fn next_untried(&self, previous: Option<Move>) -> Option<Untried>;
    /// Whether the line ends here, though there may be moves: by a draw, or for its length.
    fn is_over(&self) -> bool;
    fn has_stopped(&self) -> bool;
    /// The value of the position; `None` if the search has to stop.
    fn evaluate_leaf(&mut self) -> Option<Verdict>;
}

/// What a leaf is worth to the side to move.
#[derive(Clone, Copy)]
pub enum Verdict {
    Mated,
    Centipawns(i32),
}

impl Verdict {
    /// The chance of the side that has just moved.
    fn chance(self) -> Chance {
        match self {
            Self::Mated => Chance::CERTAIN,
            Self::Centipawns(centipawns) => Chance::of_centipawns(centipawns).flipped(),
        }
    }
}

enum Choice<'a> {
    Follow(&'a Node),
    Try(Untried),
    /// There is no move, or no room for one.
    Stay,
}

impl<'a> Tree<'a> {
    /// Whether another playout could change anything.
    pub fn is_open(&self) -> bool {
        let root = self.root();
        let has_work = self.wants_child(root) || self.children(root).any(|node| !node.is_proven());
        has_work && root.visits() < u32::MAX / 2
    }

    /// Whether `node` has an untried move, and the tree room for it.
    pub fn wants_child(&self, node: &Node) -> bool {
        !node.is_complete() && self.has_room()
    }

    /// Runs a playout, or a batch of them. One that is stopped on the way changes nothing.
    pub fn play_out(&self, policy: TreePolicy, game: &mut dyn Game) {
        self.visit(self.root(), policy.batch(self.root()), policy, game);
    }

    /// The results of up to `wanted` playouts, for the side that moved to `node`.
    fn visit(
        &self,
        node: &'a Node,
        wanted: u32,
        policy: TreePolicy,
        game: &mut dyn Game,
    ) -> Option<Results> {
        let mut all = self.step(node, wanted, policy, game)?;
        while all.count < wanted
            && !node.is_proven()
            && !game.has_stopped()
            && let Some(more) = self.step(node, wanted - all.count, policy, game)
        {
            all = all.and(more);
        }
        Some(all)
    }

    /// Selects one move, and runs playouts through it.
    fn step(
        &self,
        node: &'a Node,
        wanted: u32,
        policy: TreePolicy,
        game: &mut dyn Game,
    ) -> Option<Results> {
        let results = match self.select(node, policy, game) {
            Choice::Follow(child) => {
                let share = policy.batch(child).min(wanted);
                let results =
                    below(game, child.mv()?, |game| self.visit(child, share, policy, game))?;
                self.back_up_proof(node, child);
                results.flipped()
            }
            Choice::Try(untried) => {
                let verdict = below(game, untried.mv, |game| game.evaluate_leaf())?;
                let (child, results) = (self.add(node, untried), Results::of(verdict.chance()));
                child.prove(matches!(verdict, Verdict::Mated).into());
                child.record(results);
                self.back_up_proof(node, child);
                results.flipped()
            }
            Choice::Stay => Results::of(game.evaluate_leaf()?.chance()),
        };
        let results = match policy.formula {
            Formula::Ucb1 => results.at_most(self.against_best_reply(node)),
            Formula::Puct => {
                results.drawn_down_to(self.against_main_reply(node)).near(node.mean.get())
            }
        };
        node.record(results);
        Some(results)
    }

    /// The most that a playout through `node` counts for under UCB1, which spends most of its
    /// playouts on bad replies. Their plain mean would reward any threat, however easily met.
    fn against_best_reply(&self, node: &Node) -> Chance {
        let playable = self.children(node).filter(|reply| reply.is_won() || !reply.is_proven());
        playable.map(|reply| reply.mean.get().flipped()).min().unwrap_or(Chance::CERTAIN)
    }

    /// What `node` is worth after its most visited reply.
    fn against_main_reply(&self, node: &Node) -> Chance {
        let main = self.children(node).max_by_key(|reply| reply.visits());
        main.map_or(Chance::CERTAIN, |reply| reply.mean.get().flipped())
    }

    fn select(&self, node: &'a Node, policy: TreePolicy, game: &dyn Game) -> Choice<'a> {
        if game.is_over() {
            return Choice::Stay;
        }
        let selector = policy.at(node);
        let open = self.children(node).filter(|child| !child.is_proven());
        let best = open.map(|child| (selector.urgency(child), child)).max_by_key(|pair| pair.0);

        let newest = self.children(node).next();
        let prior = newest.map_or(u16::MAX, |child| child.prior.get());
        // The root tries all of its moves at once, so that each line has a value to report.
        let tries = core::ptr::eq(node, self.root())
            || best.is_none_or(|(urgency, _)| selector.urgency_of_untried(prior) >= urgency);
        if tries
            && self.wants_child(node)
            && let Some(untried) = game.next_untried(newest.and_then(Node::mv))
        {
            return Choice::Try(untried);
        }
        best.map_or(Choice::Stay, |(_, child)| Choice::Follow(child))
    }

    /// MCTS-Solver: a move is proven lost if one reply wins, and won if every reply loses.
    fn back_up_proof(&self, node: &Node, child: &Node) {
        let all_lose = || node.is_complete() && self.children(node).all(Node::is_proven);
        if (child.is_won() || child.is_proven() && all_lose())
            && let Some(best) = self.ranked(node).next()
        {
            node.prove(best.mate_plies() + 1);
        }
    }
}

fn below<T>(
    game: &mut dyn Game,
    mv: Move,
    mut look: impl FnMut(&mut dyn Game) -> Option<T>,
) -> Option<T> {
    let mut found = None;
    game.after(mv, &mut |game| found = look(game));
    found
}

#[cfg(test)]
#[path = "playout_tests.rs"]
mod tests;
