//! Playouts in a game of two moves a turn, small enough to follow by hand.

use std::{format, string::String, vec::Vec};

use super::*;
use crate::board::Square;

const A: Move = Move::plain(Square::A1, Square::A2);
const B: Move = Move::plain(Square::B1, Square::B2);
const UCB1: TreePolicy = TreePolicy { formula: Formula::Ucb1, exploration: 1414 };

/// The line so far, as a word such as `ab`, and the verdict on each line.
struct Toy(String, fn(&str) -> Option<Verdict>);

impl Game for Toy {
    fn after(&mut self, mv: Move, below: &mut dyn FnMut(&mut dyn Game)) {
        self.0.push(if mv == A { 'a' } else { 'b' });
        below(self);
        self.0.pop();
    }

    fn next_untried(&self, previous: Option<Move>) -> Option<Untried> {
        match previous {
            None => Some(Untried { mv: A, prior: 0xc000, is_last: false }),
            Some(A) => Some(Untried { mv: B, prior: 0x4000, is_last: true }),
            Some(_) => None,
        }
    }

    fn is_over(&self) -> bool {
        false
    }

    fn has_stopped(&self) -> bool {
        false
    }

    fn evaluate_leaf(&mut self) -> Option<Verdict> {
        self.1(&self.0)
    }
}

/// Each node as `line t/n`, with `#` and the plies of a proven mate.
fn grown(
    room: usize,
    playouts: u32,
    policy: TreePolicy,
    evaluate_leaf: fn(&str) -> Option<Verdict>,
) -> String {
    fn list<'a>(tree: &Tree<'a>, node: &'a Node, line: &str, rows: &mut Vec<String>) {
        let total = (1e4 * node.total.get() as f64 / f64::from(Chance::CERTAIN.0)).round() / 1e4;
        let proof =
            if node.is_proven() { format!("#{}", node.mate_plies()) } else { String::new() };
        rows.push(format!("{line}{proof} {total}/{}", node.visits()));
        for child in tree.ranked(node) {
            let letter = if child.mv() == Some(A) { 'a' } else { 'b' };
            list(tree, child, &format!("{line}{letter}"), rows);
        }
    }
    let clusters = std::vec![[const { core::cell::Cell::new(0_u64) }; 4]; room];
    // SAFETY: nothing else sees the clusters.
    let tree = Tree::new(unsafe { Node::over(&clusters) }, bytemuck::Zeroable::zeroed());
    tree.restart();
    for _ in 0..playouts {
        tree.play_out(policy, &mut Toy(String::new(), evaluate_leaf));
    }
    let mut rows = Vec::new();
    list(&tree, tree.root(), "", &mut rows);
    rows.join(", ").trim().into()
}

/// For the side that made the last move, `a` is worth 0.75, `b` 0.25, `aa` 0.125, `ab` 0.875 and
/// the rest 0.5.
#[expect(clippy::unnecessary_wraps, reason = "evaluating a leaf may stop the search")]
fn worked_example(line: &str) -> Option<Verdict> {
    Some(Verdict::Centipawns(match line {
        "a" => -200,
        "b" => 200,
        "aa" => 600,
        "ab" => -600,
        _ => 0,
    }))
}

/// | playout | urgency of `a`       | urgency of `b`       | new node |
/// |---------|----------------------|----------------------|----------|
/// | 1, 2    | untried              | untried              | a, b     |
/// | 3       | 0.75/1 + 1.18 = 1.93 | 0.25/1 + 1.18 = 1.43 | aa       |
/// | 4       | 1.63/2 + 1.05 = 1.86 | 0.25/1 + 1.48 = 1.73 | ab       |
/// | 5       | 1.75/3 + 0.96 = 1.54 | 0.25/1 + 1.67 = 1.92 | ba       |
/// | 6       | 1.75/3 + 1.04 = 1.62 | 0.75/2 + 1.27 = 1.64 | bb       |
/// | 7       | 1.75/3 + 1.09 = 1.68 | 1.25/3 + 1.09 = 1.51 | aba      |
///
/// The last finds 0.5, but gives `a` only the 1 − 1.375/2 that its best reply allows. In the same
/// way the root gets 1/4, 1/4, 1/8, three times 5/12, and 31/64.
#[test]
fn ucb1_counts_as_in_the_worked_example() {
    let after = |playouts| grown(20, playouts, UCB1, worked_example);
    assert_eq!(after(2), "0.5/2, a 0.75/1, b 0.25/1");
    assert_eq!(after(4), "1.0417/4, a 1.75/3, ab 0.875/1, aa 0.125/1, b 0.25/1");
    assert_eq!(
        after(7),
        "2.3594/7, a 2.0625/4, ab 1.375/2, aba 0.5/1, aa 0.125/1, b 1.25/3, bb 0.5/1, ba 0.5/1"
    );
}

/// With c = 2 the exploring term is 2·s·p·√N / (1 + n), and the priors are 0.75 and 0.25. The slope
/// s is 0.39, 0.25 and 0.25 at the root, and 0.14 and 0.18 at `a`.
///
/// | playout | at the root: `a` against `b` | at `a`: `aa` against an untried move | new node |
/// |---------|------------------------------|--------------------------------------|----------|
/// | 3       | 1.16 against 0.39            |                                      | aa       |
/// | 4       | 1.03 against 0.36            | 0.27 against 0.49                    | ab       |
/// | 5       | 0.98 against 0.37            | 0.36, against 0.95 for `ab`          | aba      |
///
/// A result stays within s/2 of the mean, so the fourth gives `a` 0.8125 − 0.0703 and not 0.125.
/// The root's 0.2578 from it loses a quarter of what it has above the 0.2109 that `a` allows.
#[test]
fn puct_counts_as_in_the_worked_example() {
    let policy = TreePolicy { formula: Formula::Puct, exploration: 2000 };
    assert_eq!(
        grown(20, 5, policy, worked_example),
        "1.2793/5, a 3.0673/4, ab 1.7188/2, aba 0.5/1, aa 0.125/1, b 0.25/1"
    );
}

#[test]
fn a_move_is_proven_only_once_every_reply_is_refuted() {
    let evaluate_leaf = |line: &str| match line {
        "baa" | "bbb" => Some(Verdict::Mated),
        _ => Some(Verdict::Centipawns(0)),
    };
    let proofs = |playouts| {
        let rows = grown(200, playouts, UCB1, evaluate_leaf);
        let lines = rows.split([' ', ',']).filter(|word| word.contains('#')).map(String::from);
        let mut lines: Vec<_> = lines.collect();
        lines.sort();
        lines.join(" ")
    };
    let mut stages: Vec<_> = (0..40).map(proofs).collect();
    stages.dedup();
    assert_eq!(stages, ["", "ba#2 baa#1", "#4 b#3 ba#2 baa#1 bb#2 bbb#1"]);
}

#[test]
fn a_batch_counts_once_at_every_node_on_its_way() {
    let rows =
        grown(5000, 100, TreePolicy { formula: Formula::Puct, exploration: 2000 }, worked_example);
    let visits = |line: &str| -> u32 {
        let row = rows.split(", ").find(|row| row.starts_with(line)).unwrap();
        row.split_once('/').unwrap().1.parse().unwrap()
    };
    assert!(visits("") > 300 && rows.split(", ").count() as u32 == 1 + visits(""));
    assert_eq!(visits(""), visits("a ") + visits("b "));
    assert_eq!(visits("a "), 1 + visits("aa ") + visits("ab "));
}

#[test]
fn a_full_tree_goes_on_counting() {
    let rows = grown(3, 1000, UCB1, worked_example);
    let visits: Vec<u32> =
        rows.split(", ").map(|row| row.split_once('/').unwrap().1.parse().unwrap()).collect();
    assert!(matches!(visits[..], [1000, a, b] if a + b == 1000 && (10..50).contains(&b)), "{rows}");
}

#[test]
fn a_stopped_playout_leaves_no_trace() {
    let evaluate_leaf = |line: &str| worked_example(line).filter(|_| line.len() < 2);
    assert_eq!(grown(20, 9, UCB1, evaluate_leaf), "0.5/2, a 0.75/1, b 0.25/1");
}
