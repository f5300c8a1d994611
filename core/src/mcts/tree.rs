//! The nodes' memory: handing nodes out, finding relatives, and keeping a part for the next move.

use core::cell::Cell;
use core::iter::successors;

use super::node::{Link, Node};
use super::playout::Untried;
use crate::board::{Compact, MAX_MOVES, Position};

/// Which nodes are in use. Zeros mean that there is no tree.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Usage {
    /// The nodes from here on have never been handed out.
    fresh: Link,
    /// A list of discarded nodes, each of which still has its discarded descendants.
    discarded: Link,
    /// The thousandths of the nodes that were in use at the last report.
    pub permille: u16,
}

impl Usage {
    pub fn has_tree(self) -> bool {
        self.fresh > 0
    }
}

/// A tree, and the room for it to grow in.
#[derive(Clone)]
pub struct Tree<'a> {
    /// Never empty, and fewer than 2³².
    nodes: &'a [Node],
    usage: Cell<Usage>,
}

impl<'a> Tree<'a> {
    pub fn new(nodes: &'a [Node], usage: Usage) -> Self {
        Self { nodes, usage: Cell::new(usage) }
    }

    /// What to give to [`Self::new`] next time.
    pub fn usage(&self) -> Usage {
        let usage = self.usage.get();
        // A playout adds at most one node, so this errs only upwards.
        let used = u64::from(usage.fresh).min(u64::from(self.root().visits()) + 1);
        Usage { permille: (1000 * used / self.nodes.len() as u64) as u16, ..usage }
    }

    pub fn root(&self) -> &'a Node {
        &self.nodes[0]
    }

    /// Discards everything, and leaves an unvisited root.
    pub fn restart(&self) {
        self.root().reset(None);
        self.usage.set(Usage { fresh: 1, discarded: 0, permille: 0 });
    }

    /// Moves the root from `old` to `new`, if that is at most a move of each side away, and else
    /// starts again. It takes microseconds, however large the tree.
    pub fn follow(&self, old: &Position, new: &Position) {
        let Some(heir) = self.find(self.root(), old, new, 2) else { return self.restart() };
        if !core::ptr::eq(heir, self.root()) {
            self.discard(self.root().child.get());
            self.root().inherit(heir);
        }
        // No move of the root may go untried for want of room.
        let crowded = heir.visits() as usize >= self.nodes.len().saturating_sub(MAX_MOVES);
        if crowded && !self.root().is_complete() {
            self.restart();
        }
    }

    fn find(&self, node: &'a Node, at: &Position, wanted: &Position, plies: u32) -> Option<&Node> {
        if at == wanted {
            return Some(node);
        }
        let plies = plies.checked_sub(1)?;
        self.children(node).find_map(|child| {
            let mut next = at.clone();
            next.make(Compact, child.mv()?);
            self.find(child, &next, wanted, plies)
        })
    }

    pub(super) fn children(&self, parent: &Node) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.list(parent.child.get())
    }

    /// The children, best first.
    pub fn ranked(&self, parent: &'a Node) -> impl Iterator<Item = &'a Node> + use<'a> {
        let tree = self.clone();
        let best = self.children(parent).max_by_key(|child| child.rank());
        successors(best, move |last| {
            let worse = tree.children(parent).filter(|child| child.rank() < last.rank());
            worse.max_by_key(|child| child.rank())
        })
    }

    pub(super) fn has_room(&self) -> bool {
        let usage = self.usage.get();
        usage.discarded != 0 || (usage.fresh as usize) < self.nodes.len()
    }

    /// Gives `parent` a new child. There must be room.
    pub(super) fn add(&self, parent: &Node, untried: Untried) -> &'a Node {
        let link = self.take_node();
        let node = &self.nodes[link as usize];
        node.reset(Some(untried));
        node.sibling.set(parent.child.replace(link));
        if untried.is_last {
            parent.set_complete();
        }
        node
    }

    fn take_node(&self) -> Link {
        let usage = self.usage.get();
        let Some(node) = self.list(usage.discarded).next() else {
            self.usage.set(Usage { fresh: usage.fresh + 1, ..usage });
            return usage.fresh;
        };
        self.usage.set(Usage { discarded: node.sibling.get(), ..usage });
        self.discard(node.child.get());
        usage.discarded
    }

    /// Discards the list that begins at `first`.
    fn discard(&self, first: Link) {
        if let Some(last) = self.list(first).last() {
            let usage = self.usage.get();
            last.sibling.set(usage.discarded);
            self.usage.set(Usage { discarded: first, ..usage });
        }
    }

    fn list(&self, first: Link) -> impl Iterator<Item = &'a Node> + use<'a> {
        let nodes = self.nodes;
        let at = move |link: Link| nodes.get(link as usize).filter(|_| link != 0);
        successors(at(first), move |node| at(node.sibling.get()))
    }
}
