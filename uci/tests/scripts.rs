//! What scripts and `OpenBench` rely on: piped input, exit statuses and the Makefile.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const MATE_BY_CASTLING: &str = "4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 1";

/// Whether it succeeded, its output, and its standard error.
fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_inlay"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

fn genfens(book: &str) -> (bool, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.epd");
    std::fs::write(&path, book).unwrap();
    run(&[&format!("genfens 6 seed 1 book {}", path.display()), "quit"], "")
}

#[test]
fn each_piped_position_is_analysed_and_a_bad_one_is_named() {
    let lines = "\u{feff}# two mates\r\n6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\r\n\r\n\
                 8/8 w\r\n6k1/5ppp/8/8/8/8/8/1R2K3 w - - 0 1";
    let utf16: Vec<_> = lines.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [lines.as_bytes(), &utf16] {
        let (succeeded, output, errors) = run(&["analyse", "--json", "--depth", "3"], input);
        let moves: Vec<_> = output.lines().map(|line| line.split('"').nth(3).unwrap()).collect();
        assert_eq!((succeeded, moves), (false, vec!["a1a8", "b1b8"]));
        assert!(errors.contains("error: line 4: "), "{errors}");
    }
    assert!(run(&["perft", "1"], "7k/8/8/8/8/8/8/K7 w\n").1.ends_with("Nodes searched: 3\n"));
    let (_, output, notes) = run(&["perft", "1"], "");
    assert!(output.ends_with("Nodes searched: 20\n") && notes.contains("startpos"));
    assert!(!run(&["eval"], "# only a comment\n").0);
    assert!(!run(&["eval", "-"], "").0);
}

#[test]
fn a_silent_pipe_is_waited_for_with_a_word() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_inlay"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.args(["perft", "1"]).spawn().unwrap();
    let note = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(note.contains("waiting") && note.contains("startpos"), "{note}");
    child.stdin.take().unwrap().write_all(b"startpos\n7k/8/8/8/8/8/8/K7 w\n").unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(output.contains("searched: 20\n") && output.ends_with("searched: 3\n"), "{output}");
}

#[test]
fn a_command_asks_for_the_variant_and_a_protocol_has_said() {
    let analyse = |choice| run(&["analyse", "--depth", "3", choice, MATE_BY_CASTLING], "");
    let (succeeded, _, errors) = analyse("--json");
    assert!(!succeeded && errors.contains("--chess960"), "{errors}");
    assert!(analyse("--chess960").1.contains("O-O#"));
    assert!(analyse("--chess960=false").2.contains("castling right"));
    let (_, said, _) = run(&[], format!("position fen {MATE_BY_CASTLING}\n"));
    assert!(
        said.starts_with("info string repaired the FEN") && said.lines().count() == 1,
        "{said}"
    );
}

#[test]
fn analysis_ignores_the_level() {
    let level = ["-o", "UCI_LimitStrength=true", "-o", "UCI_Elo=600"];
    let (_, output, _) = run(&[&["analyse", "--json", "--depth", "7"], &level[..]].concat(), "");
    assert!(output.contains(r#""depth":7"#), "{output}");
}

#[test]
fn genfens_fails_with_its_status() {
    assert!(!run(&["genfens many", "quit"], "").0);
    assert!(!run(&[], "genfens 1 seed 1 book no-such.epd\n").0);
    assert!(!run(&["setoption name EvalFile value no-such.nnue", "genfens 1", "quit"], "").0);
    let (succeeded, _, errors) = genfens("# a book\nnonsense\n");
    assert!(!succeeded && errors.contains("line 2"), "{errors}");
}

#[test]
fn genfens_reads_only_what_it_draws_of_a_large_book() {
    let book = "4k3/pppp4/8/8/8/8/PPPP4/4K3 w\n".repeat(5000) + "a line that isn't drawn\n";
    let (succeeded, output, _) = genfens(&book);
    assert!(succeeded && output.lines().count() == 6, "{output}");
}

#[test]
fn genfens_lets_the_book_decide_the_variant() {
    let (_, output, _) = genfens("nrbkqrbn/ppppppp1/7p/8/8/7P/PPPPPPP1/NRBKQRBN w KQkq - 0 2\n");
    assert!(output.matches(" FBfb ").count() > 3, "{output}");
}

#[test]
fn a_path_that_isn_t_utf8_is_refused_and_not_changed() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("setoption name BookLearningFile value {}/", folder.path().display());
    let (_, said, _) = run(&[], [command.as_bytes(), b"caf\xe9\n"].concat());
    assert!(said.contains("error: option 'BookLearningFile': the text isn't UTF-8"), "{said}");
}

#[cfg(unix)]
#[test]
fn make_takes_a_drive_s_path_as_it_is() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for (path, is_absolute) in [("C:/n.nnue", true), (r"d:\n.nnue", true), ("nets/n.nnue", false)] {
        let mut make = Command::new("make");
        let output = make.args(["-n", &format!("EVALFILE={path}")]).current_dir(root).output();
        let commands = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(commands.contains(path));
        assert_eq!(commands.contains(&format!("EvalFile={path}")), is_absolute, "{commands}");
    }
}
