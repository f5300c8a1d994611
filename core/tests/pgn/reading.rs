//! PGN as sites export it and people type it.

use inlay_core::pgn::{Event, GameResult, MAX_DEPTH, MAX_TEXT, Notice, Reader, Writer};
use inlay_core::{ErrorKind, Position, Repairs, Variant};

use crate::{events, events_with, read};

/// The notices, each with its line and its word.
fn notices(bytes: impl AsRef<[u8]>) -> Vec<(u64, Notice, String)> {
    let mut found = Vec::new();
    read(bytes.as_ref(), 2, |event| {
        if let Event::Notice { line, notice, text } = event {
            found.push((line, notice, text.into()));
        }
    });
    found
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
    let long_tag = format!("[A \"{}\"]\n1. e4", "x".repeat(MAX_TEXT));
    for (game, fault) in [
        ("1. e4 e5\n2.Nf6 (2. d4 1-0) {\n[A \"b\"]} Nc6 1-0", "!3:2.Nf6:the move isn't legal"),
        ("1. Nf3 e5 2. d3 e4 3. Nd2", "!2:Nd2:the move is ambiguous"),
        ("1. Sf3 Sf6", "need the option `letters`"),
        ("1. e4 {open\n2. d4 1-0", "!2::the comment that begins here"),
        ("1. e4\n(1. d4\nd5 1-0", "!3::the variation that begins here"),
        ("1. e4 ) e5", "closes no variation"),
        ("1. e4 } e5", "closes no comment"),
        ("(1. d4 1. e4", "!2::the variation that begins here"),
        ("1. e4 (1. d5 e5\n1-0", "!2::the variation that begins here"),
        ("1. e4 (1. d4 {open d5 {b}) e5", "!2::the comment that begins here"),
        ("1. e4 e5 2. Ke4 Nc6 1-0", "!2:Ke4:the move isn't legal"),
        ("1. e4 e5 2. Ke4 Ke5 3. Kd4 1-0", "!2:Ke4:the move isn't legal"),
        ("1. e4 e5 2. Ke3 1-0", "!2:Ke3:the move isn't legal"),
        ("[Result \"0-0\"] 1. e4 0-0 2. d4 0-0", "!2:0-0:the move isn't legal"),
        ("1. ♘ f3", "!2:♘:a move is written like"),
        ("[FEN \"4k3/8/8/8/8/8/8/5KR1 w K - 0 1\"]\n\n1. Ke2", "!2::the FEN's castling rights fit"),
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
fn results_of_forfeits_are_no_moves() {
    let italian = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (tag, rest, expected) in [
        ("0-0", "0-0", "*>"),
        ("0-0 ff", "0 - 0 {no show}", "no show}*>"),
        ("0:0", "0:0", "*>"),
        ("0-0", "4. O-O 0-0\n\n1. d4 *", "O-O *><d4 *>"),
        ("0-0", "4. 0-0 0-0 5. d3 0-0", "O-O O-O d3 *>"),
        ("0-0", "4. 0-0 0-0 0-0", "O-O O-O *>"),
        ("0-0", "4. 0-0 0-0! *", "O-O O-O $1 *>"),
        ("1-0", "4. 0-0 0-0", "O-O O-O 1-0>"),
        ("0-1/2", "0-1/2", "*>"),
        ("½-0", "0.5 - 0", "*>"),
        ("-:-", "-:-", "*>"),
        ("+:-", "+:-", "1-0>"),
        ("0F-1F", "0F-1F", "0-1>"),
        ("1/2-1/2", "0,5-0,5", "1/2-1/2>"),
        ("=-=", "=-=", "1/2-1/2>"),
        ("1-1", "1-1", "*>"),
        ("1-0 forfeit", "1-0 forfeit", "forfeit}1-0>"),
    ] {
        let text = format!("[Result \"{tag}\"] {italian} {rest}");
        assert_eq!(events(&text).split_once("Bc5 ").unwrap().1, expected, "{text}");
        assert_eq!(notices(&text).len(), usize::from(tag == "1-0"), "{text}");
    }
    assert_eq!(events("1. e4 1/2-0"), "<e4 1/2-0}*>");
}

#[test]
fn symbols_are_glyphs_or_comments() {
    for (text, expected) in [
        ("1. e4!±→ e5→ 2. Nf3⨀ ⇆", "e4 $1 $16 $40 e5 $41 Nf3 $23 $132 "),
        (
            "1. e4+--D e5N ~= --+ 2. Nf3+=D Nc6TN",
            "e4 $20 $201 e5 $146 $45 $21 Nf3 $14 $201 Nc6 $146 ",
        ),
        ("1. e4 (⌓1.d4) (1.≤c4) (>= 1. b3) e5²", "e4 (d4 $142 )(c4 $143 )($142 b3 )e5 $14 "),
        ("1. e4 [] e5-> 2. Nf3<=> RR", "e4 $7 e5 $41 Nf3 $132 $145 "),
        ("1. e4 $14D e5$2± =/=", "e4 $14 $201 e5 $2 $16 $11 "),
        ("1. e4⊥! e5 👍 2. d4 etc.", "e4 ⊥}$1 e5 👍}d4 etc.}"),
    ] {
        assert_eq!(events(text), format!("<{expected}*>"));
    }
    for (word, expected) in [("a8N", "a8=N "), ("a8=N", "a8=N "), ("a8=QN", "a8=Q+ $146 ")] {
        let brief = events(format!("[FEN \"7k/P7/8/8/8/8/8/K7 w - - 0 1\"] {word}"));
        assert!(brief.ends_with(&format!("]{expected}*>")), "{brief}");
    }
}

#[test]
fn braces_nest_where_they_balance() {
    for (text, expected) in [
        ("1. e4 {a e5 {b} c {d {e}}} e5 {f}", "a e5 {b} c {d {e}}}e5 f}"),
        ("1. e4 {{a}\n} e5", "{a}\n}e5 "),
        ("1. e4 {a :{ b} e5 {c {d}} 2. d4 {e { f}", "a :{ b}e5 c {d}}d4 e { f}"),
    ] {
        assert_eq!(events(text), format!("<e4 {expected}*>"));
    }
    let brief = events("1. e4 {a { b} *\n\n[Event \"b\"]\n1. d4 }");
    assert!(brief.starts_with("<e4 a { b}*><[Event=b]d4 !4"), "{brief}");
}

#[test]
fn a_faulty_variation_becomes_a_comment() {
    for (aside, expected) in [
        ("(1. d4 d5 2. Nd4! {a )} (2. c4) e6)", "(d4 d5 2. Nd4! {a )} (2. c4) e6})"),
        ("(1... e5 2.Nf3)", "(1... e5 2.Nf3})"),
        ("(1. d4 (1.d5) d5)", "(d4 (1.d5})d5 )"),
        ("(best by\ntest)", "(best by\ntest})"),
        ("((1. d4) 1. c4)", "((1. d4)}c4 )"),
        ("(1. d4 $256 d5)", "(d4 $256 d5})"),
        ("(1. d4 [%clk 0:01] d5)", "(d4 [%clk 0:01] d5})"),
    ] {
        let text = format!("1. e4 {aside} e5 *");
        assert_eq!(events(&text), format!("<e4 {expected}e5 *>"));
        assert!(matches!(notices(&text)[..], [(1, Notice::FaultyVariation(_), _)]), "{text}");
    }
    assert_eq!(events("[A \"b\"] (1. d4) 1. e4"), "<[A=b](1. d4)}e4 *>");
    let deep = format!("1. e4 {}{} e5", "(1. e4 ".repeat(MAX_DEPTH + 2), ")".repeat(MAX_DEPTH + 2));
    assert!(events(deep).ends_with(")e5 *>"));
}

#[test]
fn what_is_mended_or_in_doubt_gets_a_notice() {
    let (mate, fen) = ("1. f3 e5 2. g4 Qh4#", "[FEN \"4k3/8/8/8/8/8/8/4K3 w K - 0 1\"]");
    for (text, end, line, notice, word) in [
        ("1. e4 e5\n2. Ke4 Kd5 1-0", "e5 Ke4}Kd5}1-0>", 2, Notice::KingsToCentre, "Ke4"),
        ("1. e4 e8d5 {a} 0-1", "e4 e8d5}a}0-1>", 1, Notice::KingsToCentre, "e8d5"),
        ("[Result \"1-0\"]\n1. e4\n0-1", "0-1>", 3, Notice::ResultAgainstTag, "0-1"),
        ("[Result \"1-0\"]\n1. e4 *", "1-0>", 2, Notice::ResultAgainstTag, "*"),
        ("[Result \"1-0\"]\n1. e4 e5", "1-0>", 2, Notice::NoResult, ""),
        ("[Result \"1-0\"]", "1-0>", 1, Notice::NoResult, ""),
        (&format!("{mate} 1-0"), "0-1>", 1, Notice::ResultAgainstBoard, "1-0"),
        ("1. e4 0-0.5", "*>", 1, Notice::UnusualResult, "0-0.5"),
        (&format!("{fen}\n\n*"), "*>", 1, Notice::Fen(Repairs::CASTLING), ""),
    ] {
        assert!(events(text).ends_with(end), "{}", events(text));
        assert_eq!(notices(text), [(line, notice, word.into())], "{text}");
    }
    assert_eq!(notices(mate), []);
    assert_eq!(notices(b"1. e4 {Gr\xf6\xdfe, a\xe7\xe3o} *"), []);
    for foreign in [&b"\xd2\xe0\xeb\xfc"[..], b"Rados\xb3aw"] {
        let file = [b"1. e4 {", foreign, b"} *\n"].concat().repeat(2);
        assert_eq!(notices(file), [(1, Notice::Encoding, String::new())]);
    }
}

#[test]
fn other_languages_letters_are_read_once_named() {
    let fen = "[FEN \"7k/P7/8/8/8/8/8/KRB3N1 w - - 0 1\"]";
    let mut reader = Reader::new();
    for (letters, moves) in [
        ("KDTLS", "Sf3 Kg7 Lb2+ Kg6 a8=D Kf5 Tc1"),
        ("RDTFC", "Cf3 Rg7 Fb2+ Rg6 a8D Rf5 Tc1"),
        ("K, D, T, L, P", "Pf3 Kg7 Lb2+ Kg6 a8(D) Kf5 Tc1"),
        ("Кр Ф Л С К", "Кf3 Крg7 Сb2+ Крg6 а8Ф Крf5 Лс1"),
        ("", "Nf3 Kg7 Bb2+ Kg6 a8Q Kf5 Rc1"),
    ] {
        reader.set_letters(letters).unwrap();
        let brief = events_with(&reader, format!("{fen} {moves}"));
        assert!(brief.ends_with("]Nf3 Kg7 Bb2+ Kg6 a8=Q Kf5 Rc1 *>"), "{brief}");
    }
    for letters in ["KDT", "KKTLS", "german", "K1TLS"] {
        assert!(reader.set_letters(letters).is_err(), "{letters}");
    }
    reader.set_letters("RDTFC").unwrap();
    assert!(events_with(&reader, "1. e4 e5 2. Nf3").contains("`letters` that was given"));
}

#[test]
fn the_caller_chooses_the_variant_where_no_tag_does() {
    let fen = "4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 1";
    let (game, mut reader) = (format!("[FEN \"{fen}\"] 1. O-O"), Reader::new());
    reader.set_variant(Some(Variant::Chess960));
    assert!(events_with(&reader, &game).ends_with("O-O# *>"));
    reader.set_variant(Some(Variant::Standard));
    assert!(events_with(&reader, &game).contains("isn't legal"));
    assert!(events_with(&reader, format!("[Variant \"Chess960\"]{game}")).ends_with("O-O# *>"));

    let (mut writer, mut pgn) = (Writer::new(), String::new());
    writer.tag(&mut pgn, "FEN", fen).unwrap();
    let refusal = writer.end_game(&mut pgn, GameResult::Unknown).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::AmbiguousVariant);
    assert!(writer.setup(&mut pgn, &Position::start()).is_err());
    writer.setup(&mut pgn, &Position::from_fen(fen, Variant::Chess960).unwrap().0).unwrap();
    assert_eq!(pgn, format!("[FEN \"{fen}\"]\n[Variant \"Chess960\"]\n"));
}

#[test]
fn what_is_no_game_is_reported_once() {
    let stray = "!1:My:there is text between games that is no tag, move or comment!";
    assert_eq!(events("My best game\n1. e4 e5"), format!("{stray}<e4 e5 *>"));
    assert_eq!(events(b"\x1f\x8b\x08\0 1. e4"), "!1::the file is compressed: unpack it first!");
    assert!(events("1. Introduction").contains("text between games"));
    assert!(events("1. Sf3 d5").ends_with("need the option `letters`!"));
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
