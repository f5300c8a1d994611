//! The tree of Monte Carlo searches, between one search and the next.

use super::{Engine, Id};
use crate::mcts::{Formula, Node, Tree, TreeNode, TreePolicy};
use crate::profile::Profile;
use crate::search::Limits;
use crate::{Error, ErrorKind};

/// Room for the moves of an ordinary position, and little else.
const LEAST_BYTES: usize = 2 << 10;

impl<P: Profile> Engine<'_, P> {
    /// The root of the last search's tree. There is none unless the option `Search` is `MCTS`,
    /// and none once the engine has been cleared.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// assert!(engine.tree().is_none());
    /// engine.set_option("Search", "MCTS")?;
    /// engine.search(&Limits::nodes(300), &Control::new(), &mut ())?;
    /// assert!(engine.tree().is_some());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn tree(&self) -> Option<TreeNode<'_>> {
        let (position, _) = self.tree_root.clone().filter(|_| self.memory.root.tree.has_tree())?;
        Some(TreeNode::root(self.open_tree(), position))
    }

    /// `None` for alpha-beta, on which the human levels are built too.
    pub(super) fn tree_policy(&self) -> Option<TreePolicy> {
        self.chosen_tree_policy().filter(|_| !self.options.is_on(Id::LimitStrength))
    }

    /// What the options choose for a search without a level.
    pub(super) fn chosen_tree_policy(&self) -> Option<TreePolicy> {
        let options = &self.options;
        let formula = if options.is_on(Id::TreePolicy) { Formula::Puct } else { Formula::Ucb1 };
        let policy = TreePolicy { formula, exploration: options.get(Id::Exploration) as u16 };
        options.is_on(Id::Search).then_some(policy)
    }

    /// Tree reuse: roots the tree in the position to be searched, keeping its subtree if there is
    /// one.
    pub(super) fn plant_tree(&mut self, limits: &Limits) -> Result<(), Error> {
        if self.style_for(limits).tree.is_none() {
            return Ok(());
        }
        if self.tt.bytes() < LEAST_BYTES {
            return Err(Error::new(ErrorKind::Memory, "MCTS needs a table of at least 2 KiB"));
        }
        // A tree whose root lacks some moves is never reused, and reuses nothing.
        let is_whole = limits.root_moves.is_empty();
        let tree = self.open_tree();
        match &self.tree_root {
            Some((old, true)) if is_whole && self.memory.root.tree.has_tree() => {
                tree.follow(old, &self.position);
            }
            _ => tree.restart(),
        }
        self.memory.root.tree = tree.usage();
        self.tree_root = Some((self.position.clone(), is_whole));
        Ok(())
    }

    fn open_tree(&self) -> Tree<'_> {
        // SAFETY: no search runs while the engine is borrowed, and only `plant_tree` writes, which
        // has it to itself. Whatever else reads the table beside a `TreeNode` only reads.
        Tree::new(unsafe { Node::over(self.tt.split_for_tree().1) }, self.memory.root.tree)
    }
}
