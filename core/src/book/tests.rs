use std::{boxed::Box, format, string::String, vec::Vec};

use super::*;
use crate::ErrorKind;
use crate::{Color, Control, Engine, Limits, Tiny, Variant};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn game(moves: &str) -> (Position, Vec<Move>) {
    let mut position = Position::start();
    let play = |text| {
        let mv = position.parse_san(text).unwrap();
        position.play(mv).unwrap();
        mv
    };
    let moves = moves.split_whitespace().map(play).collect();
    (position, moves)
}

/// A Polyglot book that offers the last move of each line.
fn book_of(lines: &[(&str, u16)]) -> Book<'static> {
    let entry = |&(line, weight): &(&str, u16)| {
        let (before, moves) = game(line.rsplit_once(' ').map_or("", |(before, _)| before));
        Book::entry(Book::key(&before, moves.last().copied()), game(line).1[moves.len()], weight)
    };
    let mut entries: Vec<_> = lines.iter().map(entry).collect();
    entries.sort_unstable();
    Book::new(entries.leak().as_flattened()).unwrap()
}

fn offered(book: &Book, position: &Position) -> String {
    let text = |choice: BookMove| format!("{}:{}", position.san(choice.mv).unwrap(), choice.weight);
    book.moves(position).map(text).collect::<Vec<_>>().join(" ")
}

fn engine(book: Book<'static>, room: Option<usize>) -> Engine<'static, Tiny> {
    let mut engine = Engine::new(Box::leak(Box::new_uninit_slice(1 << 16)), 1).unwrap();
    engine.set_option("OwnBook", "true").unwrap();
    engine.set_book(Some(book));
    let memory = room.map(|moves| std::vec![0xaa; Learning::memory_size(moves)].leak());
    engine.set_learning(memory.map(|memory| Learning::new(memory).unwrap()));
    engine
}

fn first_move(engine: &mut Engine<Tiny>) -> Move {
    engine.search(&Limits::depth(1), &Control::new(), &mut ()).unwrap().best_move().unwrap()
}

fn lesson(engine: &Engine<Tiny>, before: &str, mv: &str) -> (u32, u32, u32, i32) {
    let position = game(before).0;
    let lesson = engine.learning().unwrap().lesson(&position, position.parse_san(mv).unwrap());
    (lesson.wins, lesson.draws, lesson.losses, lesson.q)
}

#[test]
fn keys_are_those_of_the_specification() {
    for (moves, key) in [
        ("", 0x463b_9618_1691_fc9c),
        ("e4", 0x823c_9b50_fd11_4196),
        ("e4 d5", 0x0756_b944_61c5_0fb0),
        ("e4 d5 e5", 0x662f_afb9_65db_29d4),
        ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
        ("e4 d5 e5 f5 Ke2", 0x652a_607c_a3f2_42c1),
        ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
        ("a4 b5 h4 b4 c4", 0x3c81_23ea_7b06_7637),
        ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f_9b82_9b27_9560),
    ] {
        assert_eq!(Book::key(&game(moves).0, None), key, "{moves}");
    }
}

#[test]
fn a_pinned_pawn_s_en_passant_counts_in_the_key() {
    let line = "e4 e5 f4 Qe7 fxe5 Qxe5 d3 Qe7 e5 Qe6 Kd2 Qe7 Ke1 a6 Be2 a5 Bf3 a4 b3 axb3 h3 d5";
    let (position, moves) = game(line);
    assert_eq!(position.en_passant(), None);
    let with_file_d = Book::key(&position, None) ^ keys::KEYS[keys::EN_PASSANT + 3];
    assert_eq!(Book::key(&position, moves.last().copied()), with_file_d);
    assert_eq!(offered(&book_of(&[(&format!("{line} d4"), 3)]), &position), "d4:3");
}

#[test]
fn castling_is_read_in_both_spellings_and_bad_entries_are_passed_over() {
    let position: Position = "r3k3/1P6/8/8/8/8/8/R3K2R w KQq".parse().unwrap();
    let key = Book::key(&position, None).to_be_bytes();
    // e1h1, e1c1, b7a8n, e1e8, a1a1, e1e2 and e1h1 again.
    let entries =
        [(0x107u16, 1u16), (0x102, 2), (0x1c78, 3), (0x13c, 4), (0, 5), (0x10c, 0), (0x107, 6)]
            .map(|(mv, weight)| {
                [&key[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
            });
    let bytes = entries.concat();
    assert_eq!(offered(&Book::new(&bytes).unwrap(), &position), "O-O:7 O-O-O:2 bxa8=N:3");
}

#[test]
fn an_epd_book_reads_as_people_save_it() {
    let text = format!(
        "\u{feff}# my book\r\n\r\n{START} bm e4, d2d4; id \"one\";\r  {START} 0 1 bm e4\n\
         {START} am a4;\n{} sm e5;\u{1a}",
        game("e4").0.fen()
    );
    let book = Book::new(text.as_bytes()).unwrap();
    assert_eq!(offered(&book, &Position::start()), "e4:2 d4:1");
    assert_eq!(offered(&book, &game("e4").0), "e5:1");
    assert_eq!(offered(&book, &game("Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Ng1 Ng8").0), "");

    let fen = "rk5r/8/8/8/8/8/8/RK5R w KQkq -";
    let text = format!("{fen} bm O-O;");
    let position = Position::from_fen(fen, Variant::Chess960).unwrap().0;
    assert_eq!(offered(&Book::new(text.as_bytes()).unwrap(), &position), "O-O:1");
}

#[test]
fn bad_books_are_refused_with_the_place_and_the_cause() {
    let refusal = |bytes: &[u8]| Book::new(bytes).map(drop).unwrap_err();
    let line = format!("{START} bm e4;\n");
    let error = refusal(format!("{line}{START} bm e5;").as_bytes());
    assert_eq!((error.kind(), error.offset()), (ErrorKind::IllegalMove, line.len()));
    assert!(refusal(START.as_bytes()).message().contains("bm"));
    assert!(refusal(b"").message().contains("empty"));
    assert_eq!(refusal(&[0; 40]).offset(), 32);
    assert_eq!(refusal(&[[1; 16], [2; 16], [0; 16]].concat()).offset(), 32);
}

#[test]
fn moves_are_chosen_by_weight_and_by_the_seed() {
    let mut engine = engine(book_of(&[("a3", 3), ("h3", 1)]), None);
    let (a3, h3) = (game("a3").1[0], game("h3").1[0]);
    let chosen: Vec<_> = (0..1000).map(|_| first_move(&mut engine)).collect();
    let count = |wanted| chosen.iter().filter(|&&mv| mv == wanted).count();
    assert!((700..800).contains(&count(a3)) && count(a3) + count(h3) == 1000);
    assert!(engine.report().is_from_book() && engine.report().nodes() == 0);

    engine.set_option("Seed", "7").unwrap();
    let seeded = first_move(&mut engine);
    assert!((0..20).all(|_| first_move(&mut engine) == seeded));
}

#[test]
fn analysis_and_the_bench_leave_the_book_alone() {
    let mut engine = engine(book_of(&[("a3", 1)]), None);
    let only_e4 = game("e4").1;
    for limits in [
        Limits { infinite: true, ..Limits::default() },
        Limits { mate: Some(1), ..Limits::default() },
        Limits { root_moves: &only_e4, ..Limits::default() },
    ] {
        let stopped = Control::new();
        stopped.stop();
        assert!(!engine.search(&limits, &stopped, &mut ()).unwrap().is_from_book());
    }
    engine.set_book(None);
    let with_book = engine.bench(None).unwrap().nodes;
    engine.set_option("OwnBook", "false").unwrap();
    assert_eq!(engine.bench(None).unwrap().nodes, with_book);
    assert!(!engine.search(&Limits::depth(1), &Control::new(), &mut ()).unwrap().is_from_book());
}

#[test]
fn counts_and_q_values_follow_the_formula() {
    let book = book_of(&[("e4", 1), ("e4 e5", 1), ("e4 e5 Nf3", 1), ("e4 e5 Bc4", 1)]);
    let mut engine = engine(book, Some(4));
    engine.set_option("BookAlpha", "50").unwrap();
    engine.set_option("BookGamma", "80").unwrap();
    let learn = |engine: &mut Engine<Tiny>, moves, winner| {
        engine.learn(&Position::start(), &game(moves).1, Color::White, winner).unwrap()
    };

    // Nf3: 0 + 0.5 (1 - 0) = 0.5. e4: 0 + 0.5 (0.8 * 0.5 - 0) = 0.2. Bb5 is no book move.
    assert_eq!(learn(&mut engine, "e4 e5 Nf3 Nc6 Bb5", Some(Color::White)), 2);
    assert_eq!(lesson(&engine, "e4 e5", "Nf3"), (1, 0, 0, 500_000));
    assert_eq!(lesson(&engine, "", "e4"), (1, 0, 0, 200_000));
    assert_eq!(lesson(&engine, "e4", "e5"), (0, 0, 0, 0));

    // Bc4: -0.5. e4 aims at the better Nf3: 0.2 + 0.5 (0.4 - 0.2) = 0.3.
    learn(&mut engine, "e4 e5 Bc4", Some(Color::Black));
    assert_eq!(lesson(&engine, "e4 e5", "Bc4"), (0, 0, 1, -500_000));
    assert_eq!(lesson(&engine, "", "e4"), (1, 0, 1, 300_000));

    // Nf3: 0.5 + 0.5 (0 - 0.5) = 0.25. e4: 0.3 + 0.5 (0.2 - 0.3) = 0.25.
    learn(&mut engine, "e4 e5 Nf3", None);
    assert_eq!(lesson(&engine, "e4 e5", "Nf3"), (1, 1, 0, 250_000));
    assert_eq!(lesson(&engine, "", "e4"), (1, 1, 1, 250_000));

    engine.learn(&Position::start(), &game("e4 e5").1, Color::Black, Some(Color::Black)).unwrap();
    assert_eq!(lesson(&engine, "e4", "e5"), (1, 0, 0, 500_000));
}

#[test]
fn the_better_line_comes_to_be_preferred() {
    let mut engine = engine(book_of(&[("g4", 9), ("e4", 1)]), Some(2));
    engine.set_option("Seed", "1").unwrap();
    let good = game("e4").1[0];
    let mut good_games = 0;
    for _ in 0..400 {
        let mv = first_move(&mut engine);
        let winner = if mv == good { Color::White } else { Color::Black };
        engine.learn(&Position::start(), &[mv], Color::White, Some(winner)).unwrap();
        good_games += u32::from(mv == good);
    }
    // A tenth of the games explore, and half of those take the bad move.
    assert!((365..395).contains(&good_games), "{good_games}");
}

#[test]
fn a_refused_game_changes_nothing_and_damage_is_noticed() {
    let mut engine = engine(book_of(&[("e4", 1), ("e4 e5 Nf3", 1)]), Some(1));
    let (start, moves) = (Position::start(), game("e4 e5 Nf3").1);
    engine.learn(&start, &moves[..1], Color::White, None).unwrap();
    engine.learn(&start, &moves[..1], Color::White, Some(Color::White)).unwrap();
    let saved = engine.learning().unwrap().as_bytes().to_vec();
    for (moves, kind) in [(&moves[..], ErrorKind::Memory), (&[moves[0]; 2], ErrorKind::IllegalMove)]
    {
        assert_eq!(engine.learn(&start, moves, Color::White, None).unwrap_err().kind(), kind);
        assert_eq!(engine.learning().unwrap().as_bytes(), saved);
    }

    assert_eq!(Learning::restore(&mut saved.clone()).unwrap().lesson(&start, moves[0]).wins, 1);
    for at in 0..saved.len() {
        let mut damaged = saved.clone();
        assert!(Learning::restore(&mut damaged[..at]).is_err());
        damaged[at] ^= 1;
        assert!(Learning::restore(&mut damaged).is_err(), "byte {at}");
    }
}

#[test]
fn the_built_in_book_is_sound_and_answers_the_usual_first_moves() {
    assert!(Book::new(include_bytes!("../../books/built-in.bin")).is_ok());
    for moves in ["", "e4", "d4", "c4", "Nf3"] {
        assert_ne!(Book::BUILT_IN.moves(&game(moves).0).count(), 0, "{moves}");
    }
}

#[test]
fn the_small_book_is_a_part_of_the_built_in_one() {
    let (mut waiting, mut seen, mut moves) = (std::vec![Position::start()], std::vec![], 0);
    while let Some(position) = waiting.pop() {
        if seen.contains(&position.key()) {
            continue;
        }
        seen.push(position.key());
        for offer in Book::SMALL.moves(&position) {
            assert!(offer.weight > 0);
            assert!(Book::BUILT_IN.moves(&position).any(|other| other.mv == offer.mv));
            moves += 1;
        }
        for mv in position.legal_moves() {
            let mut next = position.clone();
            next.play(mv).unwrap();
            waiting.extend(Book::SMALL.moves(&next).next().map(|_| next));
        }
    }
    let weighed = Book::SMALL.bytes.chunks(3).filter(|entry| entry[2] % 16 > 0);
    assert_eq!(moves, weighed.count());
}
