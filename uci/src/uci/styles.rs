//! The `tree` command, and the zone in an analysis.

use anyhow::{Context, Result};
use inlay::{InlayResult, InlayTreeNode};

use crate::api::{self, Engine, text};
use crate::console::say;

pub fn tree(engine: &Engine, arguments: &str) -> Result<()> {
    let depth = if arguments.is_empty() { Some(1) } else { arguments.parse().ok() };
    engine.tree(depth.context("tree takes a depth, or nothing")?, &mut print_node)
}

fn print_node(node: &InlayTreeNode) {
    let indent = "  ".repeat(node.depth as usize);
    let name = if node.depth == 0 { "root" } else { text(&node.uci) };
    let (whole, thousandths) = (node.total_permille / 1000, node.total_permille % 1000);
    let mate = if node.mate == 0 { String::new() } else { format!(" mate {}", node.mate) };
    say!(
        "{indent}{name} t {whole}.{thousandths:03} n {}{mate} fen {}",
        node.visits,
        text(&node.fen)
    );
}

/// Names the best line's zone, unless it is the one `named` last.
pub fn name_zone(line: &InlayResult, named: &mut &'static str) {
    let zone = api::zone(line);
    if line.line == 0 && std::mem::replace(named, zone) != zone {
        say!("info string zone {zone}");
    }
}
