//! PGN as the writer sets it, and as it is read back.

use std::collections::BTreeMap;

use inlay_core::pgn::{Event, GameResult, Writer};
use inlay_core::{Color, ErrorKind, Position};

use crate::{common, events, read};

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
    for folder in ["pgn", "pgn-loose"].into_iter().filter_map(common::shared) {
        gives_expected_positions(&folder);
    }
}

fn gives_expected_positions(folder: &std::path::Path) {
    let expected: BTreeMap<String, Vec<String>> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let files = folder.read_dir().unwrap().filter(|file| file.as_ref().unwrap().path().is_file());
    assert_eq!(expected.len(), files.count() - 1);
    for (name, fens) in expected {
        let bytes = std::fs::read(folder.join(&name)).unwrap();
        assert_eq!(last_positions(&bytes), fens, "{name}");
        let rewritten = rewrite(&bytes);
        assert_eq!(last_positions(rewritten.as_bytes()), fens, "{name}");
        assert!(rewritten.lines().all(|line| line.starts_with('[') || line.chars().count() < 80));
    }
}

#[test]
fn the_writer_refuses_a_result_that_the_board_rules_out() {
    let [white, black] = Color::ALL.map(GameResult::Win);
    for (fen, right, wrong) in [
        ("8/8/8/8/8/5k2/6q1/7K w - - 0 1", black, [white, GameResult::Draw]),
        ("8/8/8/8/8/5k2/5q2/7K w - - 0 1", GameResult::Draw, [white, black]),
    ] {
        let (mut writer, mut pgn) = (Writer::new(), String::new());
        writer.tag(&mut pgn, "FEN", fen).unwrap();
        assert!(wrong.into_iter().all(|result| writer.end_game(&mut pgn, result).is_err()));
        writer.end_game(&mut pgn, right).unwrap();
    }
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
fn a_tag_name_is_written_in_ascii() {
    let mut pgn = String::new();
    Writer::new().tag(&mut pgn, "Größe", "ß").unwrap();
    assert_eq!(pgn, "[Gru00f6u00dfe \"ß\"]\n");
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
                          1-0 |0-0|Ke4 |→|[Result \"0-0\"]|*|\n|\n\n| |é|“|\0|[FEN \"7k/P7/8/8/8/8/8/K7 w\"]"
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
