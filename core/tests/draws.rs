//! Draws that a search must not take for wins.

use inlay_core::{Backend, Book, Control, Engine, Full, Limits, Value};

fn engine(fen: &str) -> Engine<'static, Full> {
    let size = Engine::<Full>::memory_size(1, 1 << 22).unwrap();
    let mut engine = Engine::new(Box::leak(Box::new_uninit_slice(size)), 1).unwrap();
    engine.set_backend(Backend::detect());
    engine.set_position(fen.parse().unwrap());
    engine
}

fn is_drawn(engine: &mut Engine<Full>) -> bool {
    let report = engine.search(&Limits::nodes(60_000), &Control::new(), &mut ()).unwrap();
    matches!(report.best_line().value(), Value::Centipawns(-50..=50))
}

#[test]
fn textbook_draws_are_told_from_the_wins_beside_them() {
    for (fen, expected) in [
        ("7k/8/7P/8/8/8/8/KB6 w", true),
        ("7k/8/7P/8/8/8/8/K1B5 w", false),
        ("7k/8/8/7P/7P/3B4/5K2/8 w", true),
        ("4k3/8/p3b3/8/8/8/8/K7 w", true),
        ("8/1k6/p7/P7/3K4/4B3/8/8 w", true),
        ("8/1k6/p7/P7/3K4/3B4/8/8 w", false),
        ("1k6/8/p1K5/P7/8/8/8/8 w", true),
        ("8/8/p1K5/P7/8/8/8/7k w", false),
        ("k7/1p6/1P6/2K5/8/4B3/8/8 w", true),
        ("8/8/3b4/8/5k2/6p1/6P1/7K b", true),
        ("6k1/6p1/5r2/8/3Q4/8/6K1/8 w", true),
        ("8/8/8/4k3/8/8/4P3/4K3 w", true),
        ("4k3/8/4K3/4P3/8/8/8/8 w", false),
        ("8/8/4k3/1p1p1p1p/1P1P1P1P/8/4K3/8 w", true),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 90 100", true),
        ("8/8/8/4k3/8/8/8/1Q2K3 w - - 92 100", true),
        ("k7/p7/P7/2K5/8/3B4/8/8 w", true),
        ("8/8/8/4k3/8/8/P7/R3K3 w - - 90 100", false),
    ] {
        for evaluation in ["Network", "Classic"] {
            let mut engine = engine(fen);
            engine.set_option("Evaluation", evaluation).unwrap();
            assert_eq!(is_drawn(&mut engine), expected, "{evaluation} in {fen}");
        }
    }
}

#[test]
fn a_win_in_the_table_does_not_outlive_the_clock() {
    let fen = "8/3R4/8/2K5/8/8/8/k7 w - -";
    let mut engine = engine(fen);
    assert!(!is_drawn(&mut engine));
    engine.set_position(format!("{fen} 94 99").parse().unwrap());
    assert!(is_drawn(&mut engine));
}

#[test]
fn the_book_is_left_once_play_goes_in_a_circle() {
    let mut engine = engine("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq");
    let knights = b"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm Nf3;";
    engine.set_book(Some(Book::new(knights).unwrap()));
    engine.set_option("OwnBook", "true").unwrap();
    for expected in [true, false] {
        let report = engine.search(&Limits::depth(2), &Control::new(), &mut ()).unwrap();
        assert_eq!(report.is_from_book(), expected);
        for uci in ["g1f3", "g8f6", "f3g1", "f6g8"] {
            engine.play(engine.position().parse_uci(uci).unwrap()).unwrap();
        }
    }
}
