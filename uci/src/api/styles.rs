//! Shashin's zones, and the tree of a Monte Carlo search.

use std::ffi::{CStr, c_void};

use anyhow::Result;
use inlay::{InlayResult, InlayTreeNode};

use super::{Engine, check};

/// The name of the zone that `line` puts the side to move in.
pub fn zone(line: &InlayResult) -> &'static str {
    let name = inlay::inlay_zone_name(inlay::inlay_zone(line.wdl[0], line.wdl[1]));
    // SAFETY: it is a constant that ends with a NUL.
    unsafe { CStr::from_ptr(name) }.to_str().unwrap_or_default()
}

type Visitor<'a> = &'a mut dyn FnMut(&InlayTreeNode);

impl Engine {
    /// Visits the last search's tree down to `depth`, each node before its children.
    pub fn tree(&self, depth: u32, mut visit: Visitor) -> Result<()> {
        unsafe extern "C" fn tell(context: *mut c_void, node: *const InlayTreeNode) -> i32 {
            // SAFETY: the context is the closure below, and the library lends the node.
            unsafe { (*context.cast::<Visitor>())(&*node) };
            0
        }
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_engine_tree(self.0, depth, Some(tell), (&raw mut visit).cast(), error)
        })
    }
}
