//! Dialogues in `XBoard`'s protocol with the real program.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

struct Client {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Client {
    fn new() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inlay"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut client = Self { child, lines };
        client.send("xboard");
        client
    }

    fn learning_in(folder: &Path) -> Self {
        let book = folder.join("book.epd");
        std::fs::write(&book, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm a3;")
            .unwrap();
        let mut client = Self::new();
        let [book, learned] = [book, folder.join("learned")].map(|path| path.display().to_string());
        let options =
            format!("option OwnBook=1|option BookFile={book}|option BookLearningFile={learned}");
        assert_eq!(client.ask(&options), "");
        client
    }

    /// Sends commands that are parted by `|`.
    fn send(&mut self, commands: &str) {
        let text = commands.replace('|', "\n") + "\n";
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            lines.push(self.lines.next().expect("the engine goes on").unwrap());
        }
        lines
    }

    /// All that the engine says to `commands`, parted by `|`.
    fn ask(&mut self, commands: &str) -> String {
        self.send(&format!("{commands}|ping 7"));
        let lines = self.until("pong 7");
        lines[..lines.len() - 1].join("|")
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_declares_its_features_and_options() {
    let features = Client::new().ask("protover 2");
    for feature in
        ["ping=1", "\"Move_Overhead -spin 10 0 10000\"", "\"OwnBook -check 0\"", "*Full /// Small"]
    {
        assert!(features.contains(feature), "{feature}");
    }
    assert!(features.ends_with("feature done=1"));
}

#[test]
fn it_moves_before_the_pong_and_announces_the_end() {
    let mut client = Client::new();
    let said = client.ask(&format!("new|force|setboard {MATE_IN_ONE}|sd 2|post|go"));
    assert!(
        said.contains("|2 100001 ") && said.ends_with("\tRa8#|move a1a8|1-0 {White mates}"),
        "{said}"
    );
    assert_eq!(client.ask("go"), "1-0 {White mates}");
    assert_eq!(client.ask("force|undo|nopost|go"), "move a1a8|1-0 {White mates}");
}

#[test]
fn it_plays_the_side_that_it_is_told_to() {
    let mut client = Client::new();
    assert!(client.ask("new|sd 1|e4").starts_with("move "));
    assert!(client.ask("remove|usermove d2d4").starts_with("move "));
    assert_eq!(client.ask("new|sd 1|force|e2e4|playother"), "");
    assert!(client.ask("hard|e7e5").starts_with("move "));
    assert_eq!(client.ask("result 1-0 {resigns}|h7h6"), "");
}

#[test]
fn thinking_ends_with_a_move_when_hurried_and_without_one_when_interrupted() {
    let mut client = Client::new();
    assert!(client.ask("new|st 9999|go|?").starts_with("move "));
    assert_eq!(client.ask("new|go|ping 1|force|usermove e2e4"), "pong 1");
    client.send("go|quit");
    assert!(client.lines.next().is_none() && client.child.wait().unwrap().success());
}

#[test]
fn analysis_follows_the_moves_and_makes_none() {
    let mut client = Client::new();
    client.send(&format!("new|force|setboard {MATE_IN_ONE}|analyze"));
    client.until("1 100001 ");
    client.ask("exclude all");
    client.send("include a1a2");
    assert!(client.until("1 ").last().unwrap().contains("\tRa2"));
    client.send("usermove a1a3|undo");
    client.until("1 100001 ");
    assert!(!client.ask("exit").contains("move"));
}

#[test]
fn chess960_castling_is_spelled_out() {
    let mut client = Client::new();
    let setup = "new|variant fischerandom|force|sd 3|setboard 4rkr1/4p1p1/8/8/8/8/8/RK5R w H - 0 1";
    assert_eq!(client.ask(&format!("{setup}|O-O|undo")), "");
    let said = client.ask("setboard 2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1|go");
    assert_eq!(said, "move O-O-O|1-0 {White mates}");
}

#[test]
fn faults_are_named_and_change_nothing() {
    let mut client = Client::new();
    for (commands, answer) in [
        ("new|force|e2e5", "Illegal move ("),
        ("undo", "Error (there is no move to take back): undo"),
        ("dance", "Error (unknown command): dance"),
        ("level 40", "Error ("),
        ("option Nothing=1", "Error (option 'Nothing'"),
        ("variant atomic", "Error (unsupported variant)"),
        ("setboard 4k3/8/8/8/8/8/8/4K3 w KQ - 0 1", "# repaired the FEN"),
        ("setboard 8/8/8/8/8/8/8/7K w", "tellusererror Illegal position: Black has no king"),
        ("e2e4", "Illegal move (there is no position"),
        ("go", "Error (there is no position"),
    ] {
        let said = client.ask(commands);
        assert!(said.starts_with(answer) && !said.contains('|'), "{commands}: {said}");
    }
    assert_eq!(client.ask("new|force|e2e4"), "");
}

#[test]
fn a_result_teaches_once_and_only_of_the_engine_s_own_moves() {
    let folder = tempfile::tempdir().unwrap();
    let mut client = Client::learning_in(folder.path());
    assert_eq!(client.ask("new|go"), "move a2a3");
    assert_eq!(
        client.ask("result 0-1 {resigns}|result 0-1|new|force|a3|result 1-0|new|go"),
        "move a2a3"
    );
    assert_eq!(client.ask("force|undo|result 1-0|new|go"), "move a2a3");
    client.ask("result *");
    let said = Client::learning_in(folder.path()).ask("new|bk");
    assert_eq!(said, " a2a3 weight 1 wins 0 draws 0 losses 1 q -0.200|");
}

#[test]
fn a_kill_while_learning_loses_no_finished_game() {
    let folder = tempfile::tempdir().unwrap();
    for round in 1..=10 {
        let mut client = Client::learning_in(folder.path());
        client.ask("new|go");
        client.ask("result 1-0|new|go");
        client.send("result 1/2-1/2");
        std::thread::sleep(std::time::Duration::from_micros(100 * round));
        drop(client);
        let said = Client::learning_in(folder.path()).ask("new|bk");
        assert!(said.contains(&format!("wins {round} ")), "{said}");
    }
}

#[test]
fn a_draw_that_the_opponent_s_move_makes_is_announced() {
    let mut client = Client::new();
    for (fen, moves, reason) in [
        ("4k3/8/8/8/8/8/4r3/4K3 w - - 0 1", "playother|e1e2", "Insufficient material"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 99 90", "playother|a1a2", "Fifty-move rule"),
        (MATE_IN_ONE, "Ra2|Kh8|Ra1|Kg8|Ra2|Kh8|Ra1|playother|Kg8", "Draw by repetition"),
    ] {
        let said = client.ask(&format!("new|force|sd 2|setboard {fen}|{moves}"));
        assert_eq!(said, format!("1/2-1/2 {{{reason}}}"));
    }
    assert!(client.ask("go").starts_with("1/2-1/2 {Draw by repetition}|move a1a8"));
}

#[test]
fn a_level_spares_hints_and_analysis() {
    let mut client = Client::new();
    let mate_in_two = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
    client.ask("option UCI_LimitStrength=1|option UCI_Elo=600|new|force");
    assert_eq!(client.ask(&format!("setboard {mate_in_two}|hint")), "Hint: a1a6");
    client.send("new|analyze");
    client.until("7 ");
}

#[test]
fn rights_that_name_their_files_reach_the_search_in_any_variant() {
    let said = Client::new().ask("new|force|sd 3|setboard 4rkr1/4p1p1/8/8/8/8/8/5KR1 w G - 0 1|go");
    assert_eq!(said, "move f1g1|1-0 {White mates}");
}

#[test]
fn it_resigns_only_at_its_second_turn_with_a_mate_in_sight() {
    let mut client = Client::new();
    let setup = "new|force|sd 8|setboard 7k/R7/8/8/8/8/8/1R2K3 b - - 0 1|go";
    assert_eq!(client.ask(setup), "move h8g8");
    assert_eq!(client.ask("Rb2"), "resign");
    assert_eq!(client.ask(&format!("option Resign=0|{setup}")), "move h8g8");
    assert!(client.ask("Rb2").starts_with("move "));
    assert!(client.ask("option Resign=maybe").starts_with("Error (option 'Resign'"));
}

#[test]
fn it_takes_a_draw_when_it_is_worse_and_claims_one_with_its_move() {
    let mut client = Client::new();
    let setup = |side| format!("new|force|sd 4|setboard 3qk3/4p3/8/8/8/8/4P3/4K3 {side} - - 0 1");
    assert!(client.ask(&format!("{}|draw|go", setup('w'))).starts_with("offer draw|move "));
    assert_eq!(client.ask("draw"), "offer draw");
    assert_eq!(client.ask("option DrawOffers=0|draw|option DrawOffers=1"), "");
    assert!(client.ask(&format!("force|undo|draw|{}|go", setup('w'))).starts_with("move "));
    assert!(!client.ask(&format!("{}|draw|go", setup('b'))).contains("draw"));
    assert_eq!(client.ask("draw"), "");
    let said = client.ask("force|setboard 7k/R7/8/8/8/8/8/4K3 b - - 99 90|go");
    assert_eq!(said, "offer draw|move h8g8|1/2-1/2 {Fifty-move rule}");
}
