//! The `inlay` program, as clients and people meet it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_mins(1);

fn inlay() -> Command {
    Command::new(env!("CARGO_BIN_EXE_inlay"))
}

struct Client {
    process: Child,
    output: Receiver<String>,
}

impl Client {
    fn new() -> Self {
        Self::of(&mut inlay())
    }

    fn of(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (lines, output) = mpsc::channel();
        let reader = BufReader::new(process.stdout.take().unwrap());
        thread::spawn(move || reader.lines().try_for_each(|line| lines.send(line.unwrap())));
        Self { process, output }
    }

    fn send(&mut self, lines: impl AsRef<[u8]>) -> &mut Self {
        self.process.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    /// The lines up to the first that begins with `start`, which is the last of them.
    fn until(&self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            let line = self.output.recv_timeout(PATIENCE);
            lines.push(line.unwrap_or_else(|_| panic!("no {start} after {lines:?}")));
        }
        lines
    }

    fn best_move(&self) -> String {
        word_after(&self.until("bestmove").pop().unwrap(), "bestmove").to_owned()
    }

    fn hang_up(&mut self) -> &mut Self {
        self.process.stdin = None;
        self
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn word_after<'a>(line: &'a str, keyword: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != keyword).nth(1).unwrap()
}

fn run(arguments: &[&str]) -> String {
    let Output { status, stdout, stderr } = inlay().args(arguments).output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[test]
fn the_end_of_input_finishes_a_bounded_search_and_stops_an_unbounded_one() {
    let lines = Client::new().send("go depth 9").hang_up().until("bestmove");
    assert_eq!(word_after(&lines[lines.len() - 2], "depth"), "9");
    for go in ["go", "go infinite", "go ponder wtime 1000", "go infinite\ngo infinite"] {
        let mut client = Client::new();
        assert_eq!(client.send(go).hang_up().best_move().len(), 4);
        assert!(client.process.wait().unwrap().success());
    }
}

#[test]
fn the_smallest_limits_get_a_legal_move() {
    let mut client = Client::new();
    client.send("position startpos moves e2e4 f7f6 d1h5");
    for limit in ["wtime 100", "btime -5", "depth 0", "nodes 0", "movetime 0.5", "depth x"] {
        assert_eq!(client.send(format!("go {limit}")).best_move(), "g7g6", "{limit}");
    }
}

#[test]
fn several_lines_come_in_order_at_one_depth() {
    let mut client = Client::new();
    client.send("setoption name multipv value 4\nSETOPTION NAME uci_showwdl VALUE TRUE");
    let lines = client.send("go nodes 20000").until("bestmove");
    let (best, last) = lines[lines.len() - 5..].split_last().unwrap();
    for (rank, line) in (1..).zip(last) {
        assert_eq!(word_after(line, "multipv"), rank.to_string());
        assert_eq!(word_after(line, "depth"), word_after(&last[0], "depth"));
        assert!(line.contains(" wdl "));
    }
    assert_eq!(word_after(best, "bestmove"), word_after(&last[0], "pv"));
}

#[test]
fn a_refused_position_is_never_searched() {
    let mut client = Client::new();
    let lines = client.send("position startpos moves d2d4 d7d5 c3e4\ngo depth 3").until("bestmove");
    assert!(lines[0].starts_with("info string error: move 3 of the list, 'c3e4': "));
    assert_eq!(lines.last().unwrap(), "bestmove 0000");

    client.send("go infinite").until("info string error");
    assert_eq!(client.send("isready").until("readyok").len(), 1);
    assert_eq!(client.send("stop").best_move(), "0000");
    assert_eq!(client.send(format!("position fen {MATE_IN_ONE}\ngo mate 1")).best_move(), "a1a8");
}

#[test]
fn bad_input_gets_an_error_and_the_engine_lives_on() {
    let (mut client, long) = (Client::new(), vec![b'x'; 17 << 20]);
    let inputs: [&[u8]; 10] = [
        b"castle",
        b"\xff\xfe",
        b"position",
        b"position startpos e2e4",
        b"position fen 8/8\0",
        b"setoption Hash 1",
        b"setoption name Hash value many",
        b"setoption name EvalFile value no such file",
        b"go perft -1",
        &long,
    ];
    for input in inputs {
        let lines = client.send(input).send("isready").until("readyok");
        assert!(lines.len() == 2 && lines[0].starts_with("info string error: "), "{lines:?}");
    }
    let lines =
        client.send("\u{feff}position fen 4k3/8/8/8/8/8/8/4K2R w KQ - 0 1\r\nd").until("Fen");
    assert!(lines[0].starts_with("info string repaired the FEN: a castling right"));
    assert_eq!(lines.last().unwrap(), "Fen: 4k3/8/8/8/8/8/8/4K2R w K - 0 1");
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_that_cannot_be_had_leaves_the_old_one() {
    let limited = ["-c", "ulimit -v 1000000 && exec \"$0\"", env!("CARGO_BIN_EXE_inlay")];
    let nodes_after = |interlude: fn(&mut Client) -> Vec<String>| {
        let mut client = Client::of(Command::new("sh").args(limited));
        client.send("setoption name Hash value 1\ngo depth 10").until("bestmove");
        interlude(&mut client);
        let lines = client.send("go depth 10").until("bestmove");
        word_after(&lines[lines.len() - 2], "nodes").parse::<u64>().unwrap()
    };
    let kept = nodes_after(|_| Vec::new());
    let refused = nodes_after(|client| {
        client.send("setoption name Hash value 2048").until("info string error: option 'Hash'")
    });
    let replaced =
        nodes_after(|client| client.send("setoption name Hash value 2\nisready").until("readyok"));
    assert_eq!(refused, kept);
    assert_ne!(replaced, kept);
}

#[test]
fn only_variety_takes_a_number_for_a_choice() {
    let mut client = Client::new();
    assert_eq!(client.send("setoption name Variety value 1\nisready").until("readyok").len(), 1);
    let lines = client.send("setoption name Profile value 1\nisready").until("readyok");
    assert!(lines[0].contains("none of the option's choices"), "{lines:?}");
}

/// Every `go` must get its one `bestmove`, whatever comes around it.
fn stress(rounds: u32) {
    let (mut client, mut random) = (Client::new(), fastrand::Rng::with_seed(1));
    client.send("setoption name Threads value 4");
    let searches = [
        ("go infinite", "stop"),
        ("go ponder wtime 20 btime 20", "ponderhit"),
        ("go ponder depth 3", "ponderhit\nstop"),
        ("go ponder movetime 5000", "stop"),
        ("go nodes 500", "stop\nponderhit"),
    ];
    for _ in 0..rounds {
        let change = match random.u32(..12) {
            0 => format!("setoption name Hash value {}", random.u32(1..4)),
            1 => format!(
                "setoption name Profile value {}",
                ["Full", "Small", "Tiny"][random.usize(..3)]
            ),
            2 => format!("setoption name MultiPV value {}", random.u32(1..4)),
            3 => "setoption name Clear Hash".to_owned(),
            4 => "ucinewgame".to_owned(),
            5 => format!("position fen {MATE_IN_ONE}"),
            6 => "position startpos moves e2e4".to_owned(),
            _ => "isready".to_owned(),
        };
        let (go, release) = random.choice(searches).unwrap();
        client.send(if random.bool() { [go, &change] } else { [&change, go] }.join("\n"));
        if random.bool() {
            client.until("info depth");
        }
        let lines = client.send(release).until("bestmove");
        assert!(!lines.iter().any(|line| line.contains("error") || line == "bestmove 0000"));
    }
    let rest = client.send("uci").until("uciok");
    assert!(!rest.iter().any(|line| line.starts_with("bestmove")));
}

#[test]
fn signals_and_changes_with_four_threads_never_hang() {
    stress(200);
}

#[test]
#[ignore = "it is long: make stress"]
fn ten_thousand_rounds_never_hang() {
    stress(10_000);
}

#[test]
fn analyse_shows_lines_to_people_and_to_scripts() {
    let table = run(&["analyse", "--depth", "4", "--moves", "1. f3 e5 2.g4"]);
    assert!(
        table.contains("Black to move") && table.contains("#-1") && table.contains("2... Qh4#")
    );

    let json = run(&["analyse", MATE_IN_ONE, "--depth=4", "--multipv=2", "--json"]);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["best_move"], "a1a8");
    assert_eq!(json["lines"][0]["score"]["mate"], 1);
    assert_eq!(json["lines"][0]["san"][0], "Ra8#");
    assert_eq!(json["lines"].as_array().unwrap().len(), 2);

    let json = run(&["analyse", "--depth=4", "--multipv=2", "--json", "-o", "OwnBook=true"]);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["lines"].as_array().unwrap().len(), 2, "the book has played");

    let refused = inlay().args(["analyse", "8/8/8/8/8/8/8/7K", "w", "-", "-"]).output().unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert_eq!(String::from_utf8_lossy(&refused.stderr), "error: Black has no king\n");
}

#[test]
fn perft_counts() {
    assert!(run(&["perft", "3"]).ends_with("\nNodes searched: 8902\n"));
    assert!(run(&["go perft 4", "quit"]).ends_with("\nNodes searched: 197281\n"));
    Client::new().send("go perft 20\nstop").until("info string error: the perft was stopped");
}

#[test]
fn the_rows_of_eval_add_up() {
    let table = run(&["eval", "--moves", "e4 d5 exd5 Nf6 Bb5+ Bd7"]);
    let net = |row: &str| row.rsplit(' ').next().unwrap().replace('.', "").parse::<i32>().unwrap();
    let rows: Vec<i32> = table.lines().skip(1).take_while(|row| !row.is_empty()).map(net).collect();
    let (total, terms) = rows.split_last().unwrap();
    assert!(*total != 0 && terms.iter().sum::<i32>() == *total);
}

#[test]
fn the_bench_depends_on_the_search_alone() {
    let nodes = |arguments: &[&str]| {
        let output = run(arguments);
        let last: Vec<&str> = output.lines().last().unwrap().split(' ').collect();
        assert!(matches!(last[..], [_, "nodes", _, "nps"]), "{last:?}");
        last[0].parse::<u64>().unwrap()
    };
    let plain = nodes(&["bench", "6"]);
    assert_eq!(nodes(&["setoption name Hash value 1", "go depth 3", "bench 6"]), plain);
    assert_ne!(nodes(&["bench", "6", "-o", "Techniques=-late_move_reductions"]), plain);
    assert_ne!(nodes(&["bench", "6", "--profile", "tiny"]), plain);
}

#[test]
fn genfens_follows_its_seed() {
    let openings = |seed| run(&[&format!("genfens 3 seed {seed} book None"), "quit"]);
    let first = openings(u64::MAX);
    assert_eq!(first.lines().filter(|line| line.starts_with("info string genfens ")).count(), 3);
    assert_eq!(first, openings(u64::MAX));
    assert_ne!(first, openings(1));
}

#[test]
fn genfens_reads_a_book_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let openings = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        run(&[&format!("genfens 4 seed 1 book {}", path.display()), "quit"])
    };
    let clean = "4k3/pppp4/8/8/8/8/PPPP4/4K3 w\n4k3/4pppp/8/8/8/8/4PPPP/4K3 w\n";
    let saved = format!("\u{feff}# two\n{clean}\u{1a}").replace('\n', "\r");
    let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = openings("clean.epd", clean.as_bytes());
    assert_eq!(expected.matches("info string genfens ").count(), 4);
    assert_eq!(openings("my book.epd", &utf16), expected);
}

#[test]
fn the_dialogue_of_the_readme_gets_a_move() {
    let readme = include_str!("../../README.md");
    let dialogue = readme.split("```uci\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(Client::new().send(dialogue).best_move().len(), 4);
}
