//! What every command does with its files and its output.

use crate::common::{Lab, assert_has};

const GAME: &str = "[White \"a\"]\n[Black \"b\"]\n\n1. e4 e5 1-0\n";

#[test]
fn no_command_writes_over_its_input() {
    let lab = Lab::new();
    lab.write("input", "precious");
    for words in [
        "train input -o ./input",
        "train other --teacher input -o input",
        "intuition input -o input",
        "tune input -o input",
        "stats input --svg input",
        "book input -o input",
        "book --analyse 1 --network input -o input",
    ] {
        assert_has(&lab.run(words).unwrap_err(), &["is one of the inputs"]);
        assert_eq!(lab.read("input"), "precious");
    }
}

#[test]
fn no_command_writes_over_a_file_of_another_kind() {
    let lab = Lab::new();
    lab.write("b.pgn", GAME);
    // Sixteen bytes are a book with its keys in order, too.
    for precious in [GAME.as_bytes(), b"1. e4 e5 2. f4 *", b"\x1f\x8b\x08\0 and so on"] {
        lab.write("a.pgn", precious);
        for words in [
            "book -o a.pgn b.pgn",
            "train -o a.pgn b.pgn",
            "intuition -o a.pgn b.pgn",
            "tune -o a.pgn b.pgn",
            "stats --svg a.pgn b.pgn",
        ] {
            assert_has(&lab.run(words).unwrap_err(), &["a.pgn, is no", "left as it is"]);
        }
        assert_has(&lab.run("datagen a.pgn").unwrap_err(), &["no file of self-play games"]);
        assert_eq!(lab.bytes("a.pgn"), precious);
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_its_links_and_leaves_no_draft() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let lab = Lab::new();
    lab.write("b.pgn", GAME);
    lab.run("book -o book b.pgn").unwrap();
    std::fs::set_permissions(lab.path("book"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("book", lab.path("link")).unwrap();
    lab.write("b.pgn", GAME.replace("1-0", "*"));
    lab.run("book -o link b.pgn").unwrap();
    assert_eq!(lab.bytes("book").len(), 32);
    assert_eq!(lab.path("book").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(lab.path(".").read_dir().unwrap().count(), 4);
}

#[test]
fn a_closed_output_is_an_error_and_no_panic() {
    let lab = Lab::new();
    lab.write("b.pgn", format!("{GAME}\n1. e5 *"));
    for words in ["stats b.pgn", "book -o book b.pgn", "stats missing.pgn"] {
        let closed = std::io::pipe().unwrap().1;
        let mut command = lab.command(words);
        let status = command.stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap();
        assert_eq!(status.code(), Some(1), "{words}");
    }
}
