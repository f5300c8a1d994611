//! Driving Monte Carlo tree search (MCTS), which borrows the board and quiescence from alpha-beta.

use super::Driver;
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::mcts::{Formula, Game, Node, Tree, TreePolicy, Untried, Verdict};
use crate::profile::Profile;
use crate::search::Bound;
use crate::search::ordering::next_untried;
use crate::search::pv::{Finding, RootLine};
use crate::search::window::{NodeType, Window};

/// The nodes of the first iteration. Each later one raises the total by half.
const FIRST_NODES: u64 = 200;
/// A slice ends between two batches of playouts, unless one overruns it by so many nodes.
const OVERRUN: u64 = 1000;
/// An exploration constant so large that a search for a mate is nearly breadth first.
const MATE_EXPLORATION: u16 = 10_000;

impl<P: Profile, C: Simd> Driver<'_, P, C> {
    /// Runs playouts until a limit is met. They are counted off in iterations, so that depth,
    /// time and progress work as they do for alpha-beta.
    #[inline(never)]
    pub(super) fn grow_tree(&mut self, mut policy: TreePolicy) {
        if !P::SOLVES_MATES && self.setup().limits.mate.is_some() {
            // The key of a problem is often the move that priors and scores would look at last.
            policy = TreePolicy { formula: Formula::Ucb1, exploration: MATE_EXPLORATION };
        }
        let (tt, clusters) = self.searcher.tt().split_for_tree();
        self.searcher.set_tt(tt);
        // SAFETY: the leader has the engine to itself, since helpers sit a tree search out, and
        // the table that it uses from here on leaves these clusters out.
        let tree = Tree::new(unsafe { Node::over(clusters) }, self.memory().tree);
        let slice_end = self.searcher.root.slice_end;
        self.searcher.root.slice_end = slice_end.saturating_add(OVERRUN);

        while self.progress().depth <= self.last_depth() {
            self.run_playouts(&tree, policy, slice_end);
            self.publish_tree(&tree);
            if self.searcher.has_stopped() {
                break;
            }
            self.report_progress();
            self.progress_mut().depth += 1;
            if self.has_searched_enough() || self.is_solved(&tree) {
                break;
            }
        }
    }

    fn run_playouts(&mut self, tree: &Tree, policy: TreePolicy, slice_end: u64) {
        let grow = |nodes: u64, _| nodes.saturating_add(nodes / 2);
        let iteration_end = (1..self.progress().depth).fold(FIRST_NODES, grow);
        while (self.searcher.nodes() < iteration_end || tree.wants_child(tree.root()))
            && tree.is_open()
        {
            if self.searcher.must_stop() {
                return;
            }
            if self.searcher.nodes() >= slice_end {
                self.searcher.root.paused = true;
                self.searcher.stop();
                return;
            }
            tree.play_out(policy, self);
        }
    }

    /// Whether more playouts are useless. A proven mate isn't enough, since another move may mate
    /// sooner.
    fn is_solved(&self, tree: &Tree) -> bool {
        let mates_at_once = self.memory().lines[0].finding.score == Score::mate_at(1);
        !tree.is_open() || mates_at_once && self.progress().lines == 1
    }

    /// Makes the root's best moves the lines, and tells the time manager how settled they are.
    fn publish_tree(&mut self, tree: &Tree) {
        self.memory_mut().tree = tree.usage();
        let Some(best) = tree.ranked(tree.root()).next() else { return };
        let old = self.memory().lines[0];
        let depth = self.progress().depth as u8;

        let (wanted, mut count) = (self.setup().lines.min(P::MAX_LINES), 0);
        for node in tree.ranked(tree.root()).take(wanted) {
            self.trace(tree, node);
            let (score, selective_depth) =
                (node.score(self.setup().curve), self.searcher.selective_depth() as u8);
            let finding = Finding {
                score,
                bound: Bound::Exact,
                depth,
                selective_depth,
                from_tablebases: false,
            };
            self.memory_mut().lines[count] = RootLine { finding, pv: *self.searcher.pv() };
            count += 1;
        }
        self.progress_mut().lines = count;
        if !self.searcher.has_stopped() {
            let (score, progress) = (self.memory().lines[0].finding.score, self.progress_mut());
            let is_stable = old.pv.first() == best.mv();
            progress.stable_iterations = if is_stable { progress.stable_iterations + 1 } else { 0 };
            progress.score_drop = old.finding.score - score;
            progress.best_move_percent =
                (100 * u64::from(best.visits()) / u64::from(tree.root().visits())) as u32;
        }
    }

    /// Sets this ply's PV to the move of `node` and the best moves below it.
    fn trace<'t>(&mut self, tree: &Tree<'t>, node: &'t Node) {
        let Some(mv) = node.mv() else { return };
        let nodes = self.searcher.nodes();
        self.after(mv, |driver| match tree.ranked(node).next() {
            Some(best) if !driver.is_over() => driver.trace(tree, best),
            _ => driver.searcher.clear_pv(0),
        });
        self.searcher.extend_pv(mv);
        self.searcher.set_nodes(nodes);
    }
}

impl<P: Profile, C: Simd> Game for Driver<'_, P, C> {
    fn after(&mut self, mv: Move, below: &mut dyn FnMut(&mut dyn Game)) {
        Driver::after(self, mv, |driver| below(driver));
    }

    fn next_untried(&self, previous: Option<Move>) -> Option<Untried> {
        let allowed = if self.searcher.ply() == 0 { self.setup().limits.root_moves } else { &[] };
        self.searcher.cpu().enabled_apart(
            #[inline(always)]
            || next_untried::<P>(self.searcher.cpu(), self.searcher.position(), allowed, previous),
        )
    }

    fn is_over(&self) -> bool {
        self.searcher.ply() > 0 && (self.searcher.is_draw() || self.searcher.is_at_cap())
    }

    fn has_stopped(&self) -> bool {
        self.searcher.has_stopped()
    }

    fn evaluate_leaf(&mut self) -> Option<Verdict> {
        if !self.searcher.position().can_move() {
            let mated = self.searcher.position().in_check();
            return Some(if mated { Verdict::Mated } else { Verdict::Centipawns(0) });
        }
        let score = self.searcher.quiesce(Window::OPEN, NodeType::Pv, true);
        (!self.searcher.has_stopped())
            .then_some(Verdict::Centipawns(self.setup().curve.centipawns(score)))
    }
}
