//! `inlay analyse --file`.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

const MATE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const BLACK_MATES: &str = "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1";
const MATE_BY_CASTLING: &str = "4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 1";

struct Folder(tempfile::TempDir);

struct Ran {
    succeeded: bool,
    output: String,
    errors: String,
}

impl Folder {
    fn with(input: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("in"), input).unwrap();
        folder
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inlay"));
        command.arg("analyse").args(arguments.split(' ')).current_dir(self.0.path());
        command.stdin(File::open(self.path("in")).unwrap());
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        let ran = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { succeeded: ran.status.success(), output: text(ran.stdout), errors: text(ran.stderr) }
    }

    fn refuses(&self, arguments: &str, cause: &str) {
        let before = fs::read(self.path("out")).ok();
        let Ran { succeeded, errors, .. } = self.run(arguments);
        assert!(!succeeded && errors.contains(cause), "{arguments}: {errors}");
        assert_eq!(fs::read(self.path("out")).ok(), before, "{arguments}");
    }
}

/// The rows of CSV, without the one cell that differs from run to run.
fn table(text: &str) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let names = reader.headers().unwrap().clone();
    let row = |cells: csv::StringRecord| {
        let pairs = names.iter().zip(&cells).filter(|(name, _)| *name != "time");
        pairs.map(|(name, cell)| (name.to_owned(), cell.to_owned())).collect()
    };
    reader.records().map(|cells| row(cells.unwrap())).collect()
}

fn column(text: &str, name: &str) -> Vec<String> {
    table(text).iter().map(|row| row[name].clone()).collect()
}

fn labelled(input: impl AsRef<[u8]>) -> String {
    Folder::with(input).run("--file in --depth 3").output
}

fn many(count: usize) -> String {
    let fen = |index| format!("4k3/pppp4/8/8/8/8/PPPP4/K3R3 b - - 0 {index}\n");
    (1..=count).map(|index| if index == 3 { "junk\n".to_owned() } else { fen(index) }).collect()
}

#[test]
fn each_line_gets_its_row_in_order() {
    let lines = format!("# mates\n{MATE}\n\n8/8 w\n{BLACK_MATES}\nПривет\n7k/6Q1/6K1/8/8/8/8/8 b");
    let Ran { succeeded, output, errors } = Folder::with(lines).run("--file - --depth 3");
    assert!(!succeeded && errors.contains("2 of 5 rows"), "{errors}");
    assert_eq!(column(&output, "line"), ["2", "4", "5", "6", "7"]);
    assert_eq!(column(&output, "best_move"), ["a1a8", "", "a8a1", "", ""]);
    assert_eq!(column(&output, "mate"), ["1", "", "1", "", "0"]);
    assert_eq!(column(&output, "white_mate"), ["1", "", "-1", "", "0"]);
    assert_eq!(column(&output, "input"), ["", "8/8 w", "", "Привет", ""]);
    assert!(column(&output, "error")[1].contains("board"), "{output}");
}

#[test]
fn rows_depend_on_no_number_of_workers_and_are_those_of_a_single_analysis() {
    let game = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O f6 6. d4 exd4 *\n\n";
    let folder = Folder::with(game.repeat(8));
    let rows = |workers| table(&folder.run(&format!("--file in --depth 4 {workers}")).output);
    assert_eq!(rows("--workers 1").len(), 8 * 13);
    assert_eq!(rows("--workers 1"), rows("-o Threads=5"));

    let json = |arguments| {
        let mut row: Value =
            serde_json::from_str(&Folder::with(MATE).run(arguments).output).unwrap();
        row.as_object_mut().unwrap().retain(|key, _| !["time_ms", "line"].contains(&key.as_str()));
        row
    };
    assert_eq!(
        json("--file in --json --depth 4 --multipv 2"),
        json("- --json --depth 4 --multipv 2")
    );
}

#[test]
fn further_lines_have_columns_of_their_own() {
    let folder = Folder::with(format!("{MATE}\n7k/8/6K1/8/8/8/8/R7 b - - 0 1\njunk"));
    let output = folder.run("--file in --depth 3 --multipv 2").output;
    let moves = column(&output, "move_2");
    assert!(moves[0].len() == 4 && moves[0] != "a1a8" && moves[1..] == ["", ""], "{output}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let epd = format!("{MATE}\n6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"上; é\"; hmvc 7;\n");
    assert_eq!(column(&labelled(&epd), "id"), ["", "上; é"]);
    assert!(column(&labelled(&epd), "fen")[1].ends_with(" 7 1"));
    for clean in [epd.as_str(), "My games\n\n[Event \"é\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n"] {
        let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let (first, rest) = clean.as_bytes().split_at(20);
        let skippable = b"\x50\x2a\x4d\x18\x02\0\0\0hi".to_vec();
        let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
        bzip2.write_all(clean.as_bytes()).unwrap();
        let forms = [
            marked.clone().into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            gzip(&marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()),
            [gzip(first), gzip(rest)].concat(),
            [skippable.clone(), zstd(first), skippable, zstd(rest)].concat(),
            bzip2.finish().unwrap(),
        ];
        let expected = table(&labelled(clean));
        assert!(expected.len() > 1);
        for (index, form) in forms.iter().enumerate() {
            assert_eq!(table(&labelled(form)), expected, "form {index} of {clean}");
        }
    }
}

#[test]
fn a_position_is_found_in_a_row_of_a_table() {
    let fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 3 17";
    let rows = [
        "_,+35",
        "00a,\"_\",e2e4",
        "_;0,5",
        "7\t_\tx",
        "_ | 33 | 0.5",
        "_ [1.0]",
        "{\"fen\":\"_\"}",
    ];
    let output = labelled(rows.map(|row| row.replace('_', fen)).join("\n"));
    assert_eq!(column(&output, "fen"), [fen; 7]);

    let unclear = format!("{fen},{MATE}\n6k1/5ppp/8/8/8/8/8/R3K3,b,-,-\n{MATE} moves a1a2");
    let output = labelled(unclear);
    assert_eq!(
        column(&output, "fen"),
        ["", "6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1", "6k1/5ppp/8/8/8/8/R7/4K3 b - - 1 1"]
    );
    assert!(output.contains("several positions"), "{output}");
}

#[test]
fn a_repair_is_told_and_the_variant_is_asked_for() {
    assert!(column(&labelled(MATE.replace("w -", "w K")), "note")[0].contains("castling"));
    let folder = Folder::with(MATE_BY_CASTLING);
    assert!(column(&folder.run("--file in --depth 3").output, "error")[0].contains("--chess960"));
    assert_eq!(column(&folder.run("--file in --depth 3 --chess960").output, "best_move"), ["f1g1"]);
}

#[test]
fn a_line_of_any_length_costs_only_its_own_row() {
    let output = labelled(format!("{MATE}\n{}\r\n{MATE}", "x".repeat(17 << 20)));
    assert_eq!(column(&output, "line"), ["1", "2", "3"]);
    assert_eq!(column(&output, "best_move"), ["a1a8", "", "a1a8"]);
}

#[test]
fn no_cell_can_run_as_a_formula() {
    let id = "6k1/5ppp/8/8/8/8/8/R3K3 w - - id \"@SUM(1)\";";
    let output = labelled(format!("=1+1\n +cmd|x\n-2+3\nx;=1\nx;\"=1\"\nx\t=1\n＝1\n{id}"));
    let inputs = ["'=1+1", "'+cmd|x", "'-2+3", "x;'=1", "x;\"'=1\"", "x =1", "'＝1", ""];
    assert_eq!(column(&output, "input"), inputs);
    assert_eq!(column(&output, "id")[7], "'@SUM(1)");
}

#[test]
fn each_position_of_each_main_line_is_labelled() {
    let games = format!(
        "1. e4 (1. d4 d5) e5 *\n\n[Event \"bad\"]\n\n1. d4 Ke3 2. c4 *\n\n\
         [Variant \"Chess960\"]\n[FEN \"{MATE_BY_CASTLING}\"]\n\n1. O-O# 1-0\n"
    );
    let output = labelled(games);
    assert_eq!(column(&output, "game"), ["1", "1", "1", "2", "2", "2", "3", "3"]);
    assert_eq!(column(&output, "ply"), ["0", "1", "2", "0", "1", "", "0", "1"]);
    assert_eq!(column(&output, "played"), ["e2e4", "e7e5", "", "d2d4", "", "", "f1g1", ""]);
    assert_eq!(column(&output, "best_move")[6], "f1g1");
    assert!(column(&output, "error")[5].contains("'Ke3'"), "{output}");

    assert_eq!(
        column(&labelled("1. e4 *\n\nSf3 junk\n\n[Event \"b\"]\n*"), "game"),
        ["1", "1", "", "2"]
    );

    let german = Folder::with("1. e4 Sf6 *");
    assert!(german.run("--file in --depth 1").output.contains("--letters"));
    assert_eq!(
        column(&german.run("--file in --depth 1 --letters KDTLS").output, "played")[1],
        "g8f6"
    );
}

#[test]
fn a_game_s_moves_count_for_repetitions() {
    let game = "[FEN \"6k1/8/8/8/8/8/Q7/4K3 b - - 0 1\"]\n1... Kh8 2. Qa1+ Kg8 3. Qa2+ Kh8 4. Qa1+ Kg8 5. Qa2+ Kh8 *";
    let output = labelled(game);
    let scores = column(&output, "cp");
    assert!(scores[0].parse::<i32>().unwrap() < -300 && scores[8] == "0", "{output}");
}

#[test]
fn it_goes_on_wherever_it_was_cut_off() {
    for (format, is_json) in [("--csv", false), ("--json", true)] {
        let (folder, run) =
            (Folder::with(many(5)), format!("--file - --output out --depth 2 {format}"));
        folder.run(&run);
        let whole = folder.read("out");
        let ends: Vec<_> = whole.match_indices('\n').map(|(end, _)| end).collect();
        for cut in [0, 9, ends[0] + 1, ends[2] - 5, ends[3], whole.len()] {
            fs::write(folder.path("out"), &whole[..cut]).unwrap();
            assert!(folder.run(&run).errors.contains("1 of 5 rows"));
            let again = folder.read("out");
            let kept = whole[..cut].rfind('\n').unwrap_or(0);
            assert_eq!(again[..kept], whole[..kept]);
            if is_json {
                let line = |row| serde_json::from_str::<Value>(row).unwrap()["line"].clone();
                assert_eq!(again.lines().map(line).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
            } else {
                assert_eq!(table(&again), table(&whole));
            }
        }
    }
}

#[test]
fn it_goes_on_after_a_kill_and_never_beside_another_run() {
    let (folder, run) = (Folder::with(many(9)), "--file - --output out --depth 2");
    let mut first = folder.command(run).stdin(Stdio::piped()).spawn().unwrap();
    first.stdin.as_mut().unwrap().write_all(many(4).as_bytes()).unwrap();
    while !folder.path("out").exists() || folder.read("out").matches('\n').count() < 5 {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    folder.refuses(&format!("{run} --overwrite"), "another run");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(folder.run(run).errors.contains("4 rows already"));
    assert_eq!(table(&folder.read("out")), table(&folder.run("--file in --depth 2").output));
}

#[test]
fn rows_of_another_input_or_method_are_never_mixed_in() {
    let (folder, run) = (Folder::with(many(5)), "--file in --output out");
    folder.run(&format!("{run} --depth 2"));
    folder.refuses(&format!("{run} --depth 3"), "--depth 2, which is now 3");
    folder.refuses(&format!("{run} --depth 2 -o hash=2"), r#"Hash "16", which is now "2""#);
    folder.refuses(&format!("{run} --depth 2 -o Hash=0 --overwrite"), "Hash");
    folder.refuses(&format!("{run} --depth 2 --json"), "format");
    folder.refuses(&format!("{run} --depth 2 --multipv 2"), "MultiPV");
    folder.refuses(&format!("{run} --depth 2 -o Evaluation=Classic"), "Evaluation");
    for (input, cause) in [(many(5).replace("0 4", "0 44"), "row 4"), (many(4), "more rows")] {
        fs::write(folder.path("in"), input).unwrap();
        folder.refuses(&format!("{run} --depth 2"), cause);
    }
    fs::remove_file(folder.path("out.settings")).unwrap();
    folder.refuses(&format!("{run} --depth 2"), "--overwrite");
    folder.refuses("--file absent --output out --overwrite", "absent");
    folder.run(&format!("{run} --depth 3 --overwrite"));
    assert_eq!(column(&folder.read("out"), "depth"), ["3", "3", "", "3"]);
}

#[test]
fn the_input_is_never_written_to() {
    let folder = Folder::with(MATE);
    fs::hard_link(folder.path("in"), folder.path("out")).unwrap();
    for arguments in ["--file in --output ./in", "--file in --output out", "--file - --output in"] {
        folder.refuses(&format!("{arguments} --overwrite"), "the output is the input");
    }
    let appended = File::options().append(true).open(folder.path("in")).unwrap();
    assert!(!folder.command("--file in").stdout(appended).output().unwrap().status.success());
    assert_eq!(folder.read("in"), MATE);
}

#[test]
fn an_input_that_is_empty_or_damaged_is_named() {
    Folder::with("# nothing\n").refuses("--file in --output out", "in has no position");
    Folder::with("PK\x03\x04").refuses("--file in --output out", "zip");
    Folder::with("PAR1\x15").refuses("--file in --output out", "Parquet");
    Folder::with(MATE).refuses("--file in -o out", "--output");
    Folder::with(MATE).refuses("--file in --output out.gz", "plain CSV");
    for pack in [gzip, zstd] {
        let last = pack(many(99).as_bytes());
        let cut = [&pack(many(2).as_bytes()), &last[..14]].concat();
        let Ran { succeeded, output, errors } = Folder::with(cut).run("--file in --depth 1");
        assert!(!succeeded && errors.contains("can't be unpacked"), "{errors}");
        assert_eq!(column(&output, "line"), ["1", "2"]);
    }
}

#[test]
fn a_pipe_gets_each_answer_at_once_and_may_close_early() {
    let folder = Folder::with("");
    let mut command = folder.command("--file - --json --depth 3");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    for (fen, best) in [(MATE, "a1a8"), (BLACK_MATES, "a8a1")] {
        writeln!(input, "{fen}").unwrap();
        assert!(rows.next().unwrap().unwrap().contains(best));
    }
    drop(rows);
    // One line may not do: another test's new process holds the pipe open for a moment.
    while writeln!(input, "{MATE}").is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.success(), ended.stderr), (true, Vec::new()));
}

#[test]
fn going_on_destroys_nothing_that_a_user_wrote() {
    for format in ["--csv", "--json"] {
        let (folder, run) =
            (Folder::with(many(2)), format!("--file in --output out --depth 2 {format}"));
        folder.run(&run);
        let whole = folder.read("out");
        let after_fen = whole.rfind(" 0 2").unwrap() + 6;
        let edits = [
            r#"{"notes":{"0":"mine"}}"#.to_owned(),
            whole.replace('\n', "\r"),
            format!("{},mine", whole.trim_end()),
            format!("{whole}mine"),
            format!("{}\n", &whole[..after_fen]),
        ];
        for edit in edits {
            fs::write(folder.path("out"), edit).unwrap();
            folder.refuses(&run, "--overwrite");
        }
        let note = if format == "--csv" { "mine" } else { " " };
        let noted = format!("{}{note}", whole.trim_end());
        fs::write(folder.path("out"), &noted).unwrap();
        assert!(folder.run(&run).succeeded);
        assert_eq!(folder.read("out"), noted + "\n");

        fs::write(folder.path("out.settings"), "precious").unwrap();
        folder.refuses(&format!("{run} --overwrite"), "out.settings");
        fs::remove_file(folder.path("out")).unwrap();
        folder.refuses(&run, "out.settings");
        assert_eq!(folder.read("out.settings"), "precious");
    }
}

#[test]
fn a_row_that_begins_like_a_comment_is_a_row() {
    let lines = |text: &str| column(&labelled(text.replace('_', MATE)), "line").join(" ");
    assert_eq!(lines("#+1,_\n20,_\n;_\n#N/A\t_\n#-2,junk\n# _\n# the end"), "1 2 3 4 5");
    assert_eq!(lines("score,fen\n#+1,\n,\n3,_"), "2 4");
    assert_eq!(lines("score;fen\n;_\n3;_"), "2 3");
    assert_eq!(lines("; _\n# as in, _\n_\n;_\n#_,3\n// _\n_"), "3 7");
}

#[test]
fn tables_are_read_as_people_save_them() {
    let forms = [
        format!(r#"{{"id":7,"fen":"{}"}}"#, MATE.replace('/', "\\/")),
        labelled(MATE),
        format!("sep=;\nFEN\n{MATE}\nFEN"),
        format!(",0\n0,{MATE}"),
        format!("position fen {MATE}"),
        format!("'{MATE}'"),
        format!("FEN: {MATE}"),
        MATE.replace(' ', ","),
        MATE.replace(' ', "\t"),
    ];
    for form in &forms {
        let Ran { succeeded, output, errors } = Folder::with(form).run("--file - --depth 1");
        assert!(succeeded && column(&output, "fen") == [MATE], "{form}: {output}{errors}");
    }
    let ids =
        [format!("{}\n\"{MATE} id \"\"x1\"\";\"\n{MATE} id \"", forms[0]).as_bytes(), b"\xe9\";"]
            .concat();
    assert_eq!(column(&labelled(ids), "id"), ["7", "x1", "é"]);
    let output =
        labelled(format!("startpos moves e2e4\nposition fen {MATE} moves a1a2\n1/2/2020,3"));
    assert_eq!(column(&output, "side"), ["black", "black", ""]);
    assert!(column(&output, "error")[2].contains("no FEN"));
    assert_eq!(column(&labelled("{a game} 1. e4 *"), "played"), ["e2e4", ""]);
}

#[test]
fn a_row_of_chess960_can_be_labelled_again() {
    let output = labelled("rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w EAea - 0 1");
    assert!(column(&output, "fen")[0].contains("EAea"));
    assert_eq!(column(&labelled(&output), "fen"), column(&output, "fen"));
}

#[test]
fn an_output_named_tsv_has_tabs() {
    let (folder, run) = (Folder::with(MATE), "--file in --depth 3 --output out.tsv");
    assert!(folder.run(run).succeeded && folder.run(run).errors.contains("1 rows already"));
    assert_eq!(table(&folder.read("out.tsv").replace('\t', ",")), table(&labelled(MATE)));
    assert!(!folder.read("out.tsv").contains(','));
}
