//! PGN as sites export it and people type it, and as the writer sets it.

#![cfg(feature = "pgn")]

mod common;

use std::collections::BTreeMap;
use std::fmt::Write;

use inlay_core::pgn::{Event, GameResult, MAX_DEPTH, MAX_TEXT, Reader, Writer};
use inlay_core::{Color, ErrorKind, Position};

fn read(bytes: &[u8], chunk_size: usize, mut visit: impl FnMut(Event)) {
    let mut reader = Reader::new();
    for mut chunk in bytes.chunks(chunk_size) {
        while let Some(event) = reader.read(&mut chunk) {
            visit(event);
        }
        assert!(chunk.is_empty());
    }
    while let Some(event) = reader.finish() {
        visit(event);
    }
}

/// The events in brief, which must not depend on where the chunks are cut.
fn events(bytes: impl AsRef<[u8]>) -> String {
    let [whole, by_byte, by_three] = [usize::MAX, 1, 3].map(|chunk_size| {
        let mut brief = String::new();
        read(bytes.as_ref(), chunk_size, |event| {
            match event {
                Event::GameStart => write!(brief, "<"),
                Event::Tag { name, value } => write!(brief, "[{name}={value}]"),
                Event::Setup(_) | Event::Result(_) => Ok(()),
                Event::Move { mv, before } => write!(brief, "{} ", before.san(mv).unwrap()),
                Event::NullMove => write!(brief, "-- "),
                Event::Comment { text, last } => {
                    write!(brief, "{text}{}", ["", "}"][usize::from(last)])
                }
                Event::Nag(nag) => write!(brief, "${nag} "),
                Event::VariationStart => write!(brief, "("),
                Event::VariationEnd => write!(brief, ")"),
                Event::GameEnd(result) => write!(brief, "{result}>"),
                Event::Error { line, error, text } => write!(brief, "!{line}:{text}:{error}!"),
                _ => unreachable!(),
            }
            .unwrap();
        });
        brief
    });
    assert!(whole == by_byte && whole == by_three, "{whole}\n{by_byte}\n{by_three}");
    whole
}

fn last_positions(bytes: &[u8]) -> Vec<String> {
    let (mut fens, mut position, mut depth) = (Vec::new(), Position::start(), 0);
    read(bytes, 4096, |event| match event {
        Event::Setup(start) => position = start.clone(),
        Event::VariationStart => depth += 1,
        Event::VariationEnd => depth -= 1,
        Event::Move { mv, .. } if depth == 0 => drop(position.play(mv).unwrap()),
        Event::GameEnd(_) => fens.push(position.fen().to_string()),
        Event::Error { .. } => panic!("{event:?}"),
        _ => {}
    });
    fens
}

/// The games as the writer sets them, less any that have an error.
fn rewrite(bytes: &[u8]) -> String {
    let (mut writer, mut game, mut games) = (Writer::new(), String::new(), String::new());
    let mut is_sound = true;
    read(bytes, usize::MAX, |event| {
        let written = match event {
            Event::GameStart => {
                (writer, game, is_sound) = (Writer::new(), String::new(), true);
                Ok(())
            }
            Event::Tag { name, value } => writer.tag(&mut game, name, value),
            Event::Move { mv, .. } => writer.play(&mut game, mv),
            Event::NullMove => writer.pass(&mut game),
            Event::Comment { text, .. } => writer.comment(&mut game, text),
            Event::Nag(nag) => writer.nag(&mut game, nag),
            Event::VariationStart => writer.start_variation(),
            Event::VariationEnd => writer.end_variation(&mut game),
            Event::GameEnd(result) if is_sound => {
                writer.end_game(&mut game, result).map(|()| games += &game)
            }
            _ => Ok(()),
        };
        is_sound &= written.is_ok();
    });
    games
}

#[test]
fn every_shared_file_gives_its_expected_positions_also_when_rewritten() {
    let Some(folder) = common::shared("pgn") else { return };
    let expected: BTreeMap<String, Vec<String>> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expected.len(), std::fs::read_dir(&folder).unwrap().count() - 1);
    for (name, fens) in expected {
        let bytes = std::fs::read(folder.join(&name)).unwrap();
        assert_eq!(last_positions(&bytes), fens, "{name}");
        let rewritten = rewrite(&bytes);
        assert_eq!(last_positions(rewritten.as_bytes()), fens, "{name}");
        assert!(rewritten.lines().all(|line| line.starts_with('[') || line.chars().count() < 80));
    }
}

#[test]
fn every_encoding_and_line_end_reads_alike() {
    let text = "[White \"Weiß\"]\n\n1. e4 {“½”\nend} e5 2. Ke3\n";
    let expected = "<[White=Weiß]e4 “½”\nend}e5 !4:Ke3:the move isn't legal in this position!";
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_end);
        let windows = |letter| match letter {
            '“' => 0x93,
            '”' => 0x94,
            _ => letter as u8,
        };
        assert_eq!(events(text.chars().map(windows).collect::<Vec<_>>()), expected);
        for text in [format!("\u{feff}{text}"), text] {
            assert_eq!(events(&text), expected);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(
                    events(text.encode_utf16().flat_map(order).collect::<Vec<_>>()),
                    expected
                );
            }
        }
    }
    let astral: Vec<_> = "e4 {🙂}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(events(astral), "<e4 🙂}*>");
}

#[test]
fn typed_games_read_as_meant() {
    for (text, expected) in [
        ("", ""),
        ("1.e2-e4,Ng8-f6 2 e5 2…d5 3.ed e.p. ½–½", "<e4 Nf6 e5 d5 exd6 1/2-1/2>"),
        ("1. e4!? e5?± 2. ♘f3$1 N Nc6 +- 1:0", "<e4 $5 e5 $2 $16 Nf3 $1 $146 Nc6 $18 1-0>"),
        ("1 e4 e5 1 - 0 1. d4 1/2 - 1/2", "<e4 e5 1-0><d4 1/2-1/2>"),
        ("1. e4 e5 2. d4 d5 2. c4 c5 4. b4 {a { b}", "<e4 e5 d4 d5 c4 c5 b4 a { b}*>"),
        ("[White \"a\"]\n\n[Event \"b\"]", "<[White=a]*><[Event=b]*>"),
        ("1. e4 -- 2. d4 Z0*", "<e4 -- d4 -- *>"),
        ("1. e4(1. d4 d5(1...f5 0-1))(1.c4)e5", "<e4 (d4 d5 (f5 ))(c4 )e5 *>"),
        ("1. e4 ; a {\n% b\n1. ... e5 1-0 {c}\n\n{d}", "<e4  a {}e5 c}1-0>d}"),
        ("1. e4 e5\n1. d4\n\n1. c4 0-1 1. b3", "<e4 e5 *><d4 *><c4 0-1><b3 *>"),
        ("[Event \"a\"]\n[Event \"b\"]", "<[Event=a]*><[Event=b]*>"),
        ("[Result \"0-1\"][A \"b\"] e4\n\u{feff}[B \"\"]", "<[Result=0-1][A=b]e4 0-1><[B=]*>"),
        ("[A \"x\"]\n; note\n\n[B \"y\"]\n\n1. e4\u{1a}", "<[A=x] note}[B=y]e4 *>"),
        ("[FEN \"7k/P7/8/8/8/8/8/K7 w\"] 9. a8(Q)+", "<[FEN=7k/P7/8/8/8/8/8/K7 w]a8=Q+ *>"),
    ] {
        assert_eq!(events(text), expected, "{text}");
    }
}

#[test]
fn a_tag_with_one_sensible_reading_gets_it() {
    for (tag, value) in [
        (r#"[A "x \"y\"] \\ z"]"#, r#"x "y"] \ z"#),
        (r#"[A "x "y" [z]"]"#, r#"x "y" [z]"#),
        (r#"[A "C:\games\"]"#, r"C:\games\"),
        (r#"[ A"x" ]"#, "x"),
        (r#"[A "“x”]"]"#, "“x”]"),
        ("[A “x”]", "x"),
        ("[A x]", "x"),
        ("[A \"x]", "x"),
        ("[A \"x\"", "x"),
    ] {
        assert_eq!(events(format!("{tag}\n1. e4")), format!("<[A={value}]e4 *>"), "{tag}");
    }
}

#[test]
fn chess960_is_known_by_its_tag_or_its_start() {
    let fen = "[FEN \"bnqnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BNQNRKRB w KQkq - 0 1\"]";
    for tags in [fen.into(), format!("{fen}[Variant \"Fischer Random\"]")] {
        assert!(events(format!("{tags} 1. O-O")).ends_with("O-O *>"));
    }
}

#[test]
fn a_bad_game_gives_its_line_and_cause_and_the_next_is_read() {
    let deep = format!("1. e4 {}", "(1. e4 ".repeat(MAX_DEPTH + 1));
    let long_tag = format!("[A \"{}\"]\n1. e4", "x".repeat(MAX_TEXT));
    for (game, fault) in [
        ("1. e4 e5\n2.Nf6 (2. d4 1-0) {\n[A \"b\"]} Nc6 1-0", "!3:2.Nf6:the move isn't legal"),
        ("1. Nf3 e5 2. d3 e4 3. Nd2", "!2:Nd2:the move is ambiguous"),
        ("1. Sf3 Sf6", "!2:Sf3:a move is written like"),
        ("1. e4 {open\n2. d4 1-0", "!2::the comment that begins here"),
        ("1. e4\n(1. d4\nd5 1-0", "!3::the variation that begins here"),
        ("1. e4 ) e5", "closes no variation"),
        ("1. e4 } e5", "closes no comment"),
        ("(1. d4) 1. e4", "must follow the move"),
        ("1. e4 $256", "from 0 to 255"),
        ("1. e4 [%clk 0:01] e5", "a tag is written like"),
        ("1. e4 e5 1. d4", "start again at 1"),
        ("12. Nf3", "has no FEN tag"),
        ("1. e4 e5 2. Nf3 3. d5", "!2:d5:the move's number is ahead"),
        ("1. e4 {best e5 2. Nf3 {good} Nc6", "!2::the comment that begins here"),
        ("1. e4 {best 1... e5! {good} *", "!2::the comment that begins here"),
        ("1. e4 f5 2. Qh5+ --", "can't pass"),
        ("[FEN \"8/8/8/8/8/8/8/K7 w\"]\n[A \"b\"]\n\n1. e4", "Black has no king"),
        ("[Variant \"Atomic\"]\n\n1. e4", "!2:Variant Atomic:the game's variant"),
        ("[White \"cut\n\n1. e4", "!2::a tag is written like"),
        (&deep, "more than 128 deep"),
        (&long_tag, "longer than 4096"),
        (&"e".repeat(100_000), "too long"),
    ] {
        let brief = events(format!("[Event \"a\"]\n{game}\n\n[Event \"b\"]\n[C \"d\"]\n\n1. d4 *"));
        assert!(brief.contains(fault), "{brief}");
        assert!(
            brief.ends_with("!<[Event=b][C=d]d4 *>") && brief.matches('!').count() == 2,
            "{brief}"
        );
    }
}

#[test]
fn what_is_no_game_is_reported_once() {
    let stray = "!1:My:there is text between games that is no tag, move or comment!";
    assert_eq!(events("My best game\n1. e4 e5"), format!("{stray}<e4 e5 *>"));
    assert_eq!(events(b"\x1f\x8b\x08\0 1. e4"), "!1::the file is compressed: unpack it first!");
    assert!(events("1. e4 e5 1-0 2. Nf3").ends_with("has no FEN tag!"));
    assert!(events("1. e4 {cut").ends_with("no closing }!"));
}

#[test]
fn the_limits_are_reached() {
    let deep = format!("1. e4 {}{}", "(1. e4 ".repeat(MAX_DEPTH), ")".repeat(MAX_DEPTH));
    assert!(events(deep).ends_with(")*>"));
    for unit in ["é", "word ", "a line\n", "[Event \"x\"]\n\n"] {
        let comment = unit.repeat(5000);
        assert_eq!(events(format!("1. e4 {{{comment}}}")), format!("<e4 {comment}}}*>"));
    }
    assert!(events("Nf3 Nf6 Ng1 Ng8 ".repeat(20_000)).ends_with("Ng8 *>"));
}

#[test]
fn the_writer_sets_a_game_as_the_standard_asks() {
    let typed = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 7\"] Kd7! (Kf7 {a} e4 (--) ()) e4 Ke6 1-0";
    let expected = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 7\"]\n\n\
                    7... Kd7 $1 (7... Kf7 {a} 8. e4 (8. --) ()) 8. e4 Ke6 1-0\n\n";
    assert_eq!(rewrite(typed.as_bytes()), expected);
}

#[test]
fn written_text_stays_text() {
    let (mut writer, mut pgn) = (Writer::new(), String::new());
    writer.tag(&mut pgn, "White", "\"]\n[Black \\").unwrap();
    writer.comment(&mut pgn, &format!("}} 1. e4 {{\n\n{}", "% [Event ".repeat(30))).unwrap();
    writer.end_game(&mut pgn, GameResult::Draw).unwrap();
    assert!(pgn.lines().skip(1).all(|line| !line.starts_with(['%', '['])));
    let brief = events(&pgn);
    assert!(brief.starts_with("<[White=\"] [Black \\]) 1. e4 ( %") && brief.ends_with("}1/2-1/2>"));
}

#[test]
fn a_refused_call_leaves_the_writer_as_it_was() {
    let (mut writer, mut pgn) = (Writer::new(), String::new());
    let e4 = writer.position().parse_san("e4").unwrap();
    writer.tag(&mut pgn, "Result", "1-0").unwrap();
    for (name, value) in [("a b", ""), ("Result", "*"), ("FEN", "x"), ("A", &"\"".repeat(3000))] {
        assert!(writer.tag(&mut pgn, name, value).is_err(), "{name}");
    }
    let full = writer.play(&mut heapless::String::<3>::new(), e4);
    assert_eq!(full.unwrap_err().kind(), ErrorKind::Memory);
    assert!(writer.start_variation().is_err() && writer.end_variation(&mut pgn).is_err());
    writer.play(&mut pgn, e4).unwrap();
    assert!(writer.play(&mut pgn, e4).is_err() && writer.tag(&mut pgn, "A", "").is_err());
    assert!(writer.end_game(&mut pgn, GameResult::Draw).is_err());
    writer.end_game(&mut pgn, GameResult::Win(Color::White)).unwrap();
    assert_eq!(pgn, "[Result \"1-0\"]\n\n1. e4 1-0\n\n");
}

#[test]
fn any_mixture_of_tokens_is_read_and_what_is_written_of_it_is_sound() {
    let pieces: Vec<_> =
        "[Event \"a\"]\n|[|]|\"|\\|{|}|(|)|;|%|$|1|1. |1...|e4 |e5 |Nf3|a8(|!?|--|\
                          1-0 |*|\n|\n\n| |é|“|\0|[FEN \"7k/P7/8/8/8/8/8/K7 w\"]"
            .split('|')
            .collect();
    let (mut state, mut games) = (1_u64, 0);
    for _ in 0..20_000 {
        let mut piece = |_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            pieces[(state >> 33) as usize % pieces.len()]
        };
        let text: String = (0..12).map(&mut piece).collect();
        events(&text);
        let written = rewrite(text.as_bytes());
        read(written.as_bytes(), 7, |event| {
            assert!(!matches!(event, Event::Error { .. }), "{text:?} gave {written:?}: {event:?}");
            games += usize::from(matches!(event, Event::GameEnd(_)));
        });
    }
    assert!(games > 1000);
}
