//! What must hold for every position.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::{evaluate, lean};
use crate::backend::{Backend, dispatch};
use crate::board::{Color, Compact, Position, Variant};
use crate::random::Random;

pub fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Chess960).unwrap_or_else(|error| panic!("{fen}: {error}")).0
}

/// The same position with the colours swapped.
pub fn mirror(original: &Position) -> Position {
    let fen = original.shredder_fen();
    let fields: Vec<&str> = fen.split(' ').collect();
    let swap_case = |text: &str| -> String {
        let swap = |c: char| if c.is_ascii_alphabetic() { (c as u8 ^ 32) as char } else { c };
        text.chars().map(swap).collect()
    };
    let board = fields[0].rsplit('/').collect::<Vec<_>>().join("/");
    let side = if fields[1] == "w" { "b" } else { "w" };
    position(&format!("{} {side} {} -", swap_case(&board), swap_case(fields[2])))
}

/// Every position of some random games, most of which run on into bare endings.
fn random_positions() -> Vec<Position> {
    let (mut random, mut positions) = (Random::new(1), Vec::new());
    for _ in 0..60 {
        let mut position = Position::chess960(random.below(960)).unwrap();
        for _ in 0..400 {
            let moves = position.legal_moves();
            let Some(&mv) = moves.get(random.below(moves.len() as u32) as usize) else { break };
            position.play(mv).unwrap();
            positions.push(position.clone());
        }
    }
    positions
}

#[test]
fn swapping_the_colours_changes_nothing() {
    for position in random_positions() {
        let twin = mirror(&position);
        assert_eq!(evaluate(Compact, &position), evaluate(Compact, &twin), "{position:?}");
        assert_eq!(lean::evaluate(&position), lean::evaluate(&twin), "{position:?}");
    }
}

#[test]
fn every_back_end_agrees() {
    let positions = random_positions();
    for backend in Backend::supported() {
        for position in &positions {
            let score = dispatch!(backend, |cpu| evaluate(cpu, position));
            assert_eq!(score, evaluate(Compact, position), "{position:?}");
        }
    }
}

#[test]
fn the_rows_add_up_to_the_evaluation_with_only_rounding_left_over() {
    for position in random_positions() {
        let (explanation, score) = (position.explain(), evaluate(Compact, &position).0);
        let for_white = if position.side_to_move() == Color::White { score } else { -score };
        assert_eq!(explanation.rows().map(|row| row.white - row.black).sum::<i32>(), for_white);
        assert_eq!(explanation.total(), for_white);
        let rounding = explanation.rows().find(|row| row.name == "Rounding").unwrap();
        assert!(rounding.net.unsigned_abs() as usize <= explanation.rows().len(), "{position:?}");
    }
}

#[test]
fn the_largest_lead_does_not_overflow() {
    let scores = ["Q7", "QQ6", "QQQ5", "QQQQ4", "QQQQQ3"].map(|queens| {
        evaluate(Compact, &position(&format!("6nk/6pp/8/8/8/{queens}/QQQQ4/RRBBNNK1 w - -"))).0
    });
    assert!(scores[0] > 3000 && scores.is_sorted_by(|a, b| a + 300 < *b), "{scores:?}");
}

#[test]
fn the_start_is_about_level() {
    assert!((0..60).contains(&evaluate(Compact, &Position::start()).0));
}
