//! The tree, for a caller to look at.

use super::chance::Chance;
use super::{Node, Tree};
use crate::board::{Compact, Move, Position};

/// A position in the tree of a Monte Carlo search.
///
/// ```
/// # use inlay_core::{Control, Engine, Full, Limits};
/// # let mut block = Box::new_uninit_slice(8 << 20);
/// let mut engine = Engine::<Full>::new(&mut block, 1)?;
/// engine.set_option("Search", "MCTS")?;
/// let best = engine.search(&Limits::nodes(5000), &Control::new(), &mut ())?.best_move();
///
/// let root = engine.tree().unwrap();
/// assert_eq!(root.children().next().unwrap().mv(), best);
/// assert_eq!(root.children().map(|child| child.visits()).sum::<u64>(), root.visits());
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone)]
pub struct TreeNode<'a> {
    tree: Tree<'a>,
    node: &'a Node,
    position: Position,
}

impl<'a> TreeNode<'a> {
    pub(crate) fn root(tree: Tree<'a>, position: Position) -> Self {
        Self { node: tree.root(), tree, position }
    }

    /// The move that leads here; `None` for the root.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("Search", "MCTS")?;
    /// engine.search(&Limits::nodes(300), &Control::new(), &mut ())?;
    /// let root = engine.tree().unwrap();
    /// assert!(root.mv().is_none() && root.children().all(|child| child.mv().is_some()));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn mv(&self) -> Option<Move> {
        self.node.mv()
    }

    /// The position after that move.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("Search", "MCTS")?;
    /// engine.search(&Limits::nodes(300), &Control::new(), &mut ())?;
    /// let root = engine.tree().unwrap();
    /// assert_eq!(root.position(), engine.position());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// n: the playouts that have come here.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("Search", "MCTS")?;
    /// engine.search(&Limits::nodes(300), &Control::new(), &mut ())?;
    /// let root = engine.tree().unwrap();
    /// assert!(root.children().all(|child| child.visits() < root.visits()));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn visits(&self) -> u64 {
        self.node.visits().into()
    }

    /// t: the sum of their winning chances, in thousandths, for the side that has just moved.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("Search", "MCTS")?;
    /// engine.search(&Limits::nodes(300), &Control::new(), &mut ())?;
    /// let root = engine.tree().unwrap();
    /// assert!(root.total_permille() <= 1000 * root.visits());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn total_permille(&self) -> u64 {
        self.node.total.get() / (u64::from(Chance::CERTAIN.0) / 1000)
    }

    /// Where a mate is proven, its moves for the side that has just moved, counting that move;
    /// negative if that side is the one mated.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// engine.set_option("Search", "MCTS")?;
    /// engine.search(&Limits::nodes(300), &Control::new(), &mut ())?;
    /// let root = engine.tree().unwrap();
    /// assert_eq!(root.children().next().unwrap().mate(), Some(1));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn mate(&self) -> Option<i32> {
        let moves = (i32::from(self.node.mate_plies()) + 1) / 2;
        self.node.is_proven().then_some(if self.node.is_won() { moves } else { -moves })
    }

    /// The moves that have been tried from here, best first.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_option("Search", "MCTS")?;
    /// engine.search(&Limits::nodes(300), &Control::new(), &mut ())?;
    /// let root = engine.tree().unwrap();
    /// assert_eq!(root.children().count(), 20);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn children(&self) -> impl Iterator<Item = Self> + use<'_, 'a> {
        self.tree.ranked(self.node).filter_map(|node| {
            let mut position = self.position.clone();
            position.make(Compact, node.mv()?);
            Some(Self { tree: self.tree.clone(), node, position })
        })
    }
}
