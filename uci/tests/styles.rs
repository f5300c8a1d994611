//! Variety, zones and the tree, as the program shows them.

use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};

const WINNING: &str = "4k3/pppp4/8/8/8/8/PPPPPPPP/RNBQKBNR";

fn run(arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_inlay"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn new_processes_differ_unless_there_is_a_seed() {
    let different = |seed| {
        let input = format!(
            "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 600\n\
             setoption name Seed value {seed}\nsetoption name Hash value 1\n{}",
            "go depth 1\n".repeat(8)
        );
        let moves = |_| {
            let output = run(&[], &input);
            output.lines().filter(|line| line.starts_with("bestmove")).collect::<String>()
        };
        (0..3).map(moves).collect::<HashSet<_>>().len()
    };
    assert!(different(0) > 1);
    assert_eq!(different(7), 1);
}

#[test]
fn analysis_names_the_zone() {
    let zones = |go| {
        let output = run(&[], &format!("position fen {WINNING} b\n{go}\n"));
        output.matches("info string zone Petrosian\n").count()
    };
    assert_eq!((zones("go infinite"), zones("go depth 3")), (1, 0));
    let json = run(&["analyse", "--depth", "2", "--json", &format!("{WINNING} w")], "");
    assert!(json.contains(r#""zone":"Tal""#), "{json}");
}

#[test]
fn the_tree_is_printed_to_the_depth_asked_for() {
    let output = run(
        &[],
        "tree\nsetoption name Search value MCTS\nposition fen k7/8/1K6/8/8/8/8/7R w - - 0 1\n\
         go depth 1\ntree 0\ntree\ntree deep\n",
    );
    let lines: Vec<_> = output.lines().collect();
    assert!(lines[0].starts_with("info string error: there is no tree"));
    let root = lines.iter().position(|line| line.starts_with("root t ")).unwrap();
    assert_eq!(lines[root], lines[root + 1]);
    assert_eq!(lines[root + 2], "  h1h8 t 1.000 n 1 mate 1 fen k6R/8/1K6/8/8/8/8/8 b - - 1 1");
    assert_eq!(lines[root + 2 + 20..], ["info string error: tree takes a depth, or nothing"]);
}
