//! SAN and EPD, as the standard and as people write them.

use inlay_core::{Epd, ErrorKind, Position, Variant};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const PAWNS: &str = "1n2k3/P1P5/8/3pP3/2n5/1P6/8/4KB2 w - d6 0 2";
const QUEENS: &str = "7k/8/8/8/Q2Q4/8/8/Q3K3 b - - 0 1";

fn read(fen: &str, text: &str) -> Result<String, inlay_core::Error> {
    let position: Position = fen.parse().unwrap();
    Ok(position.san(position.parse_san(text)?)?.to_string())
}

#[test]
fn every_spelling_gives_the_standard_move() {
    let cases: [(&str, &str, &[&str]); 11] = [
        (KIWIPETE, "O-O", &["0-0", "o-o", "OO", "O–O", "O-O+!", "e1g1", "e1h1", "Ke1-g1"]),
        (KIWIPETE, "O-O-O", &["0-0-0", "OOO", "e1c1"]),
        (KIWIPETE, "Nxf7", &["Nf7", "N:f7", "Ne5xf7", "Nexf7", "N5f7", "♘×f7", "nxf7", "NXF7?!"]),
        (KIWIPETE, "Bxa6", &["bxa6", "ba6", "BA6", "♝xa6", "e2a6", "E2A6", " Be2xa6‼ "]),
        (KIWIPETE, "b3", &["B3", "Pb3", "b2b3", "b2-b3", "♙b3"]),
        (KIWIPETE, "Bb5", &["bb5"]),
        (PAWNS, "exd6", &["exd6 e.p.", "exd6ep", "exd6e.p.+", "ed6", "ed", "exd", "e5d6"]),
        (PAWNS, "c8=Q+", &["c8Q", "c8q", "c8(Q)", "c8/Q", "c7c8q", "C8=Q"]),
        (PAWNS, "axb8=B", &["axb8B", "axb8b", "ab=B", "a7b8b"]),
        (PAWNS, "bxc4", &["b3c4", "Pbxc4"]),
        (PAWNS, "Bxc4", &["Bc4", "B1c4"]),
    ];
    for (fen, standard, spellings) in cases {
        for text in spellings.iter().chain([&standard]) {
            assert_eq!(read(fen, text).as_deref(), Ok(standard), "{text}");
        }
    }
}

#[test]
fn a_doubtful_move_is_refused_with_its_cause() {
    let knights = "4k3/8/8/8/8/8/8/1N2KN2 w";
    for (fen, text, cause) in [
        (knights, "Nd2", "ambiguous"),
        (PAWNS, "bc4", "ambiguous"),
        (PAWNS, "BXC4", "ambiguous"),
        (PAWNS, "c8", "doesn't name its piece"),
        (PAWNS, "d6", "isn't legal"),
        (PAWNS, "e6=Q", "isn't legal"),
        (PAWNS, "O-O", "isn't legal"),
        (KIWIPETE, "Kg1", "isn't legal"),
        (KIWIPETE, "Be5f7", "isn't legal"),
    ] {
        let error = read(fen, text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::IllegalMove && error.message().contains(cause),
            "{text}"
        );
    }
    for text in ["", "+", "Sf3", "Nf", "e9", "c8=K", "e4 e5", "0000", "--", "N@f3", "2a3", "e"] {
        assert_eq!(read(KIWIPETE, text).unwrap_err().kind(), ErrorKind::Syntax, "{text}");
    }
}

#[test]
fn a_move_names_no_more_of_its_origin_than_it_must() {
    for (uci, san) in [("a1d1", "Q1d1"), ("a4d1", "Qa4d1"), ("d4d1", "Qdd1"), ("a1b1", "Qb1")] {
        assert_eq!(read("8/8/7k/8/Q2Q4/8/8/Q3K3 w", uci).unwrap(), san);
    }
    assert_eq!(read("4r2k/8/8/8/8/8/4N3/1N2K3 w", "b1c3").unwrap(), "Nc3", "a pinned rival");
    assert_eq!(read("7k/8/6K1/8/8/8/8/R7 w", "Ra8").unwrap(), "Ra8#");
}

#[test]
fn every_move_of_many_games_reads_back() {
    let starts = [KIWIPETE, PAWNS, QUEENS].map(|fen| fen.parse().unwrap());
    for mut position in
        starts.into_iter().chain((0..960).step_by(20).filter_map(Position::chess960))
    {
        for _ in 0..200 {
            let moves = position.legal_moves();
            for &mv in &moves {
                assert_eq!(position.parse_san(position.san(mv).unwrap()), Ok(mv), "{position:?}");
                assert_eq!(position.parse_san(mv.uci(position.variant())), Ok(mv), "{position:?}");
            }
            let Some(choice) = (position.key() as usize).checked_rem(moves.len()) else { break };
            position.play(moves[choice]).unwrap();
        }
    }
}

fn operations(line: &str) -> Vec<Vec<String>> {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let operations = Epd::parse(line, Variant::Standard).unwrap().operations();
    operations
        .map(|(opcode, operands)| {
            let operands = operands.map(|operand| operand.unescaped().collect());
            [opcode.to_vec()].into_iter().chain(operands).map(text).collect()
        })
        .collect()
}

#[test]
fn epd_operations_are_split_outside_quotes_only() {
    let line = r#"4k3/8/8/8/8/8/8/4K2R w K - bm O-O, Rh8+ ;; c0 "a; \"b\"";noop;id"x""#;
    let expected: [&[&str]; 4] =
        [&["bm", "O-O", "Rh8+"], &["c0", "a; \"b\""], &["noop"], &["id", "x"]];
    assert_eq!(operations(line), expected);
    assert_eq!(
        operations("4k3/8/8/8/8/8/8/4K3 w - - 3 9 ;D1 5 ;D2 25"),
        [["D1", "5"], ["D2", "25"]]
    );
}

#[test]
fn epd_clocks_are_honoured_and_bad_operations_refused() {
    let parse = |tail| {
        let line = format!("4k3/8/8/8/8/8/8/4K3 w - - {tail}");
        Epd::parse(&line, Variant::Standard).map(|epd| epd.position().fen())
    };
    assert_eq!(parse("hmvc 12; fmvn 40;").unwrap(), "4k3/8/8/8/8/8/8/4K3 w - - 12 40");
    for tail in [
        "hmvc x;",
        "hmvc 70000;",
        "fmvn;",
        "id \"open",
        "id \"open\\",
        "Kd2 Kd7",
        "; Moves e1e2",
        "r7/8",
    ] {
        assert_eq!(parse(tail).unwrap_err().kind(), ErrorKind::Syntax, "{tail}");
    }
}

#[test]
fn written_epd_reads_back() {
    let start = Position::start();
    let line = start.epd(&[("bm", &["e4", "d4"]), ("note", &["a;\n\"b\"\\", ""])]).unwrap();
    assert_eq!(operations(&line.to_string()), [["bm", "e4", "d4"], ["note", "a; \"b\"\\", ""]]);
    assert!(start.epd(&[("a;b", &[])]).is_err());
}

#[test]
fn every_start_of_chess960_is_read_from_its_fen_without_being_announced() {
    for start in (0..960).filter_map(Position::chess960) {
        assert_eq!(start.fen().parse::<Position>().unwrap().key(), start.key());
    }
}

#[test]
fn rights_that_only_fit_chess960_need_a_word_on_the_variant() {
    for fen in [
        "4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 1",
        "4k3/8/8/8/8/8/8/4K1R1 w K",
        "r3k2r/8/8/8/8/8/8/1R2K2R b KQkq - bm O-O;",
    ] {
        let error = fen.parse::<Position>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::AmbiguousVariant, "{fen}");
        assert!(fen[error.offset()..].starts_with('K'), "{fen}");
    }
    for (fen, rights) in [
        ("r3k2r/8/8/8/8/8/8/R4RK1 w KQkq - 0 1", "kq"),
        ("4k3/8/8/8/8/8/8/R6K w Q - 0 1", "-"),
        ("4rkr1/4p1p1/8/8/8/8/8/5KR1 w G - 0 1", "K"),
        ("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1", "KQkq"),
    ] {
        let read = fen.parse::<Position>().unwrap().fen();
        assert_eq!(read.split(' ').nth(2), Some(rights), "{fen}");
    }
}
