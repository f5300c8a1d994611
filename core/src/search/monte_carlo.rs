//! What Monte Carlo tree search borrows from the search: the board, quiescence, limits and reports.

use super::pv::Finding;
use super::window::{NodeType, Window};
use super::{Bound, Searcher};
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::mcts::{Formula, Game, Node, Tree, TreePolicy, Untried, Verdict, next_untried};
use crate::profile::Profile;

/// The nodes of the first iteration. Each later one takes the total half as far again.
const FIRST_NODES: u64 = 200;
/// A slice ends between two batches of playouts, unless one overruns it by so many nodes.
const OVERRUN: u64 = 1000;
/// So much that a search for a mate is nearly breadth first.
const MATE_EXPLORATION: u16 = 10_000;

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// Runs playouts until a limit is met. They are counted off in iterations, so that depth,
    /// time and progress work as they do for alpha-beta.
    #[inline(never)]
    pub(super) fn grow_tree(&mut self, mut policy: TreePolicy) {
        if !P::SOLVES_MATES && self.setup.limits.mate.is_some() {
            // The key of a problem is often the move that priors and scores would look at last.
            policy = TreePolicy { formula: Formula::Ucb1, exploration: MATE_EXPLORATION };
        }
        let (tt, clusters) = self.setup.tt.split_for_tree();
        self.setup.tt = tt;
        // SAFETY: the leader has the engine to itself, since helpers sit a tree search out, and
        // the table that it uses from here on leaves these clusters out.
        let tree = Tree::new(unsafe { Node::over(clusters) }, self.memory.tree);
        let slice_end = self.slice_end;
        self.slice_end = slice_end.saturating_add(OVERRUN);

        while self.memory.progress.depth <= self.last_depth() {
            self.run_playouts(&tree, policy, slice_end);
            self.publish_tree(&tree);
            if self.stopped {
                break;
            }
            self.tell_progress();
            self.memory.progress.depth += 1;
            if self.has_searched_enough() || self.is_solved(&tree) {
                break;
            }
        }
    }

    fn run_playouts(&mut self, tree: &Tree, policy: TreePolicy, slice_end: u64) {
        let grow = |nodes: u64, _| nodes.saturating_add(nodes / 2);
        let iteration_end = (1..self.memory.progress.depth).fold(FIRST_NODES, grow);
        while (self.nodes < iteration_end || tree.wants_child(tree.root())) && tree.is_open() {
            if self.must_stop() {
                return;
            }
            if self.nodes >= slice_end {
                (self.stopped, self.paused) = (true, true);
                return;
            }
            tree.play_out(policy, self);
        }
    }

    /// A proof doesn't end the search, since another move may mate sooner, unless none can.
    fn is_solved(&self, tree: &Tree) -> bool {
        let mates_at_once = self.memory.lines[0].finding.score == Score::mate_at(1);
        !tree.is_open() || mates_at_once && self.memory.progress.lines == 1
    }

    /// Makes the root's best moves the lines, and tells the time manager how settled they are.
    fn publish_tree(&mut self, tree: &Tree) {
        self.memory.tree = tree.usage();
        let Some(best) = tree.ranked(tree.root()).next() else { return };
        let old = self.memory.lines[0];
        let depth = self.memory.progress.depth as u8;

        let (wanted, mut count) = (self.setup.lines.min(P::MAX_LINES), 0);
        for node in tree.ranked(tree.root()).take(wanted) {
            self.trace(tree, node);
            let (score, selective_depth) =
                (node.score(self.setup.curve), self.selective_depth as u8);
            let line = &mut self.memory.lines[count];
            line.finding = Finding {
                score,
                bound: Bound::Exact,
                depth,
                selective_depth,
                from_tablebases: false,
            };
            line.pv = self.memory.pvs[0];
            count += 1;
        }
        let progress = &mut self.memory.progress;
        progress.lines = count;
        if !self.stopped {
            let is_stable = old.pv.first() == best.mv();
            progress.stable_iterations = if is_stable { progress.stable_iterations + 1 } else { 0 };
            progress.score_drop = old.finding.score - self.memory.lines[0].finding.score;
            progress.best_move_percent =
                (100 * u64::from(best.visits()) / u64::from(tree.root().visits())) as u32;
        }
    }

    /// Makes the move of `node`, and the best moves below it, this ply's variation.
    fn trace<'t>(&mut self, tree: &Tree<'t>, node: &'t Node) {
        let Some(mv) = node.mv() else { return };
        let nodes = self.nodes;
        self.after(mv, |searcher| match tree.ranked(node).next() {
            Some(best) if !searcher.is_over() => searcher.trace(tree, best),
            _ => searcher.clear_pv(0),
        });
        self.extend_pv(mv);
        self.nodes = nodes;
    }
}

impl<P: Profile, C: Simd> Game for Searcher<'_, P, C> {
    fn after(&mut self, mv: Move, below: &mut dyn FnMut(&mut dyn Game)) {
        Searcher::after(self, mv, |searcher| below(searcher));
    }

    fn next_untried(&self, previous: Option<Move>) -> Option<Untried> {
        let allowed = if self.ply == 0 { self.setup.limits.root_moves } else { &[] };
        self.cpu.enabled_apart(
            #[inline(always)]
            || next_untried::<P>(self.cpu, &self.position, allowed, previous),
        )
    }

    fn is_over(&self) -> bool {
        self.ply > 0 && (self.is_draw() || self.is_at_cap())
    }

    fn has_stopped(&self) -> bool {
        self.stopped
    }

    fn evaluate_leaf(&mut self) -> Option<Verdict> {
        if !self.position.can_move() {
            let mated = self.position.in_check();
            return Some(if mated { Verdict::Mated } else { Verdict::Centipawns(0) });
        }
        let score = self.quiesce(Window::OPEN, NodeType::Pv, true);
        (!self.stopped).then_some(Verdict::Centipawns(self.setup.curve.centipawns(score)))
    }
}
