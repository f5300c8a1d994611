//! The tree of a Monte Carlo search.

use core::ffi::{c_char, c_void};

use bytemuck::Zeroable;
use inlay_core::{TreeNode, Variant};

use crate::handle::call_engine;
use crate::status::{Fallible, refuse};
use crate::{INLAY_END, INLAY_ERROR_ARGUMENT, INLAY_STOPPED};
use crate::{InlayEngine, InlayError, InlayStatus, text};

/// A position in the tree of a Monte Carlo search, seen by the side that has just moved.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct InlayTreeNode {
    /// `sizeof(InlayTreeNode)`.
    pub size: u32,
    /// The plies from the root.
    pub depth: u32,
    /// n: the playouts that have come here.
    pub visits: u64,
    /// t: the sum of their winning chances, in thousandths.
    pub total_permille: u64,
    /// The moves of a proven mate, counting this one; negative for being mated, and 0 for no proof.
    pub mate: i32,
    /// Zero.
    pub reserved: u32,
    /// The move that leads here; empty for the root.
    pub uci: [c_char; 8],
    /// The position after it.
    pub fen: [c_char; 128],
}

struct Walk<'a> {
    last_depth: u32,
    notation: Variant,
    /// Says whether to stop.
    visit: &'a mut dyn FnMut(&InlayTreeNode) -> bool,
}

impl Walk<'_> {
    fn from(&mut self, node: &TreeNode, depth: u32) -> Fallible {
        if self.tell(node, depth) {
            return refuse(INLAY_STOPPED, "the walk was stopped");
        }
        if depth < self.last_depth {
            node.children().try_for_each(|child| self.from(&child, depth + 1))?;
        }
        Ok(())
    }

    // Its text stays out of the recursion's frames.
    #[inline(never)]
    fn tell(&mut self, node: &TreeNode, depth: u32) -> bool {
        let mut told = InlayTreeNode {
            size: size_of::<InlayTreeNode>() as u32,
            depth,
            visits: node.visits(),
            total_permille: node.total_permille(),
            mate: node.mate().unwrap_or(0),
            ..Zeroable::zeroed()
        };
        if let Some(mv) = node.mv() {
            text::fill(&mut told.uci, &mv.uci(self.notation));
        }
        text::fill(&mut told.fen, &node.position().fen());
        (self.visit)(&told)
    }
}

/// Tells `visit` of each node, down to `depth` plies, in the tree of the last search with the option
/// Search at MCTS: the root first, and after each node its children, best first. `visit` returns 0
/// to go on; anything else ends the call with `INLAY_STOPPED`. Without a tree it returns
/// `INLAY_END`. Libraries built without the cargo feature `mcts` lack this call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_tree(
    engine: *mut InlayEngine,
    depth: u32,
    visit: Option<unsafe extern "C" fn(context: *mut c_void, node: *const InlayTreeNode) -> i32>,
    context: *mut c_void,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers and the callback keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let Some(visit) = visit else {
                return refuse(INLAY_ERROR_ARGUMENT, "the callback is null");
            };
            let Some(root) = inner.engine.tree() else {
                return refuse(INLAY_END, "there is no tree: set Search to MCTS, and search");
            };
            let visit = &mut |node: &InlayTreeNode| visit(context, node) != 0;
            Walk { last_depth: depth, notation: inner.notation(), visit }.from(&root, 0)
        })
    }
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use core::ffi::CStr;
    use core::ptr::{null, null_mut};

    use inlay_core::Limits;

    use super::*;
    use crate::{INLAY_OK, inlay_engine_free, inlay_engine_new};

    /// Collects up to 30 nodes.
    unsafe extern "C" fn collect(context: *mut c_void, node: *const InlayTreeNode) -> i32 {
        // SAFETY: the context is the test's vector, and the library's node is valid.
        let (nodes, node) = unsafe { (&mut *context.cast::<Vec<InlayTreeNode>>(), *node) };
        nodes.push(node);
        (nodes.len() == 30).into()
    }

    #[test]
    fn the_walk_goes_as_deep_as_asked_and_can_be_stopped() {
        let mut engine = null_mut();
        // SAFETY: every pointer is null or valid, and the library's text ends with a NUL.
        unsafe {
            assert_eq!(inlay_engine_new(null(), &raw mut engine, null_mut()), INLAY_OK);
            let walk = |depth| {
                let mut nodes = Vec::<InlayTreeNode>::new();
                let context = (&raw mut nodes).cast();
                (inlay_engine_tree(engine, depth, Some(collect), context, null_mut()), nodes)
            };
            assert_eq!(walk(1).0, INLAY_END);
            call_engine(engine, null_mut(), |inner| {
                inner.engine.set_option("Search", "MCTS")?;
                inner.engine.search(&Limits::nodes(2000))?;
                Ok(())
            });

            let (status, nodes) = walk(1);
            assert_eq!((status, nodes.len()), (INLAY_OK, 21));
            assert_eq!(nodes[1..].iter().map(|node| node.visits).sum::<u64>(), nodes[0].visits);
            let push = nodes.iter().find(|node| CStr::from_ptr(node.uci.as_ptr()) == c"e2e4");
            assert_eq!(
                CStr::from_ptr(push.unwrap().fen.as_ptr()),
                c"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
            );
            let (status, nodes) = walk(u32::MAX);
            assert_eq!((status, nodes.len(), nodes[2].depth), (INLAY_STOPPED, 30, 2));
            let refused = inlay_engine_tree(engine, 1, None, null_mut(), null_mut());
            assert_eq!(refused, INLAY_ERROR_ARGUMENT);
            assert_eq!(inlay_engine_free(engine, null_mut()), INLAY_OK);
        }
    }
}
