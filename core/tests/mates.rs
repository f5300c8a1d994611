//! The mate solver, and the lines of announced mates.

mod common;

use inlay_core::MateOutcome::{self, Found, Refuted, Undecided};
use inlay_core::{Backend, Control, Engine, Full, Limits, Position, Profile, Small, Value};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";
const ROOK_IN_FIVE: &str = "8/3R4/8/2K5/8/8/8/k7 w";

fn engine<P: Profile>(fen: &str, table_bytes: usize) -> Engine<'static, P> {
    let size = Engine::<P>::memory_size(1, table_bytes).unwrap();
    let mut engine = Engine::new(Box::leak(Box::new_uninit_slice(size)), 1).unwrap();
    engine.set_backend(Backend::detect());
    engine.set_position(fen.parse().unwrap());
    engine
}

/// Searches, and checks that every announced mate has its whole line.
fn search<P: Profile>(engine: &mut Engine<P>, limits: &Limits) -> (Option<MateOutcome>, Value) {
    let root = engine.position().clone();
    let report = engine.search(limits, &Control::new(), &mut ()).unwrap();
    for line in report.lines() {
        let Value::Mate(moves) = line.value() else { continue };
        let mut end = root.clone();
        let plies = line.moves().map(|mv| end.play(mv).unwrap()).count() as i32;
        assert_eq!(plies, 2 * moves.abs() - i32::from(moves > 0), "{root:?}");
        assert!(end.in_check() && end.legal_moves().is_empty(), "{root:?}");
    }
    (report.mate_outcome(), report.best_line().value())
}

fn outcome(engine: &mut Engine<Full>, moves: u32) -> MateOutcome {
    search(engine, &Limits::mate(moves)).0.unwrap()
}

fn solves_problems<P: Profile>(table_bytes: usize) {
    for (what, fen, moves) in [
        ("zugzwang", MORPHY, 2),
        ("castling", "2N2B2/2N1r3/8/3nQ2R/1k6/8/2B5/R3K3 w Q", 2),
        ("en passant", "5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", 1),
        ("a queen would stalemate", "8/k1P5/2K5/8/8/8/8/8 w", 2),
        ("a knight's promotion", "6bq/5Ppk/6pp/8/8/8/8/K7 w", 1),
        ("a waiting move", "8/4N3/8/8/8/2b1p3/p1K1P3/k7 w", 3),
    ] {
        let mut engine = engine::<P>(fen, table_bytes);
        let found = search(&mut engine, &Limits::mate(moves));
        assert_eq!(found, (Some(Found), Value::Mate(moves as i32)), "{what}");
        assert_eq!(search(&mut engine, &Limits::mate(moves - 1)).0, Some(Refuted), "{what}");
    }
}

#[test]
fn problems_are_solved_with_any_table() {
    solves_problems::<Full>(1 << 20);
    solves_problems::<Full>(0);
    solves_problems::<Small>(16 << 10);
}

/// The shortest mate in up to `most` moves, by trying everything.
fn shortest(position: &Position, most: u32) -> Option<u32> {
    fn children(position: &Position) -> impl Iterator<Item = Position> {
        position.legal_moves().into_iter().map(|mv| {
            let mut child = position.clone();
            child.play(mv).unwrap();
            child
        })
    }
    fn mates(position: &Position, moves: u32) -> bool {
        children(position).any(|child| match child.outcome(&[]) {
            Some(outcome) => outcome.winner().is_some(),
            None => {
                moves > 1
                    && children(&child)
                        .all(|next| next.outcome(&[]).is_none() && mates(&next, moves - 1))
            }
        })
    }
    (1..=most).find(|&moves| mates(position, moves))
}

#[test]
fn the_solver_agrees_with_brute_force_around_published_problems() {
    let Some(path) = common::shared("suites/mates.epd") else { return };
    let (mut engine, mut mates) = (engine::<Full>(MORPHY, 1 << 20), 0);
    for line in std::fs::read_to_string(path).unwrap().lines().take(22) {
        let problem: Position = line.split(" dm").next().unwrap().parse().unwrap();
        for mv in problem.legal_moves().into_iter().step_by(3) {
            let mut position = problem.clone();
            position.play(mv).unwrap();
            let Some(&reply) = position.legal_moves().last() else { continue };
            position.play(reply).unwrap();
            let expected = shortest(&position, 2);
            mates += u32::from(expected.is_some());
            engine.set_position(position.clone());
            // So shallow a limit leaves all to the solver.
            let mut limits = Limits::mate(2);
            limits.depth = Some(3);
            let found = search(&mut engine, &limits).0;
            assert_eq!(
                found,
                Some(if expected.is_some() { Found } else { Refuted }),
                "{position:?}"
            );
        }
    }
    assert!(mates > 20, "{mates}");
}

#[test]
fn the_defender_claims_fifty_moves_and_a_third_repetition() {
    let at_clock =
        |clock| outcome(&mut engine(&format!("{ROOK_IN_FIVE} - - {clock} 99"), 1 << 22), 5);
    assert_eq!([0, 91, 92].map(at_clock), [Found, Found, Refuted]);

    // Kb6 wins, but is a draw once the position after it has stood twice.
    let mut engine = engine::<Full>("k7/8/1K6/8/8/8/8/2R5 b", 1 << 20);
    let mut after = |moves: &str| {
        for uci in moves.split(' ') {
            engine.play(engine.position().parse_uci(uci).unwrap()).unwrap();
        }
        let key = [engine.position().parse_uci("b5b6").unwrap()];
        let mut limits = Limits::mate(4);
        limits.root_moves = &key;
        search(&mut engine, &limits).0.unwrap()
    };
    assert_eq!(after("a8b8 b6b5 b8a8"), Found);
    assert_eq!(after("b5b6 a8b8 b6b5 b8a8"), Refuted);
}

#[test]
fn other_limits_are_kept_and_prove_nothing() {
    let mut engine = engine::<Full>(ROOK_IN_FIVE, 1 << 20);
    engine.set_position(Position::start());
    let mut limits = Limits::mate(u32::MAX);
    limits.nodes = Some(30_000);
    assert_eq!(search(&mut engine, &limits).0, Some(Undecided));
    assert_eq!(engine.report().nodes(), 30_000);
    (limits.nodes, limits.depth) = (None, Some(4));
    assert_eq!(search(&mut engine, &limits).0, Some(Undecided));
    assert_eq!(search(&mut engine, &Limits::depth(2)).0, None);
}

#[test]
fn slices_reach_either_answer() {
    for (moves, expected) in [(4, Refuted), (5, Found)] {
        let (mut engine, mut limits) = (engine::<Full>(ROOK_IN_FIVE, 1 << 22), Limits::mate(moves));
        (limits.slice_nodes, limits.resume) = (Some(500), true);
        let mut slices =
            (0..5000).map(|_| (search(&mut engine, &limits).0, engine.report().is_finished()));
        assert_eq!(slices.find(|slice| slice.1), Some((Some(expected), true)));
    }
}

#[test]
fn where_no_mate_can_be_the_answer_comes_at_once() {
    for fen in ["8/8/8/4k3/8/8/8/KN6 w", "k7/P7/1K6/8/8/8/8/8 b", "8/8/8/4k3/8/8/8/KQ6 b"] {
        assert_eq!(outcome(&mut engine(fen, 1 << 20), 200), Refuted, "{fen}");
    }
    let mut mated = engine::<Full>("8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b", 1 << 20);
    assert_eq!(search(&mut mated, &Limits::mate(2)), (Some(Refuted), Value::Mate(-2)));
}

#[test]
fn mates_from_a_warm_table_come_with_their_lines() {
    for (lines, table_bytes) in [("1", 1 << 22), ("3", 1 << 22), ("1", 1 << 14)] {
        let mut engine = engine::<Full>(ROOK_IN_FIVE, table_bytes);
        engine.set_option("MultiPV", lines).unwrap();
        while !engine.position().legal_moves().is_empty() {
            for limits in [Limits::nodes(200_000), Limits::depth(1), Limits::nodes(777)] {
                let value = search(&mut engine, &limits).1;
                assert!(matches!(value, Value::Mate(_)) || table_bytes < 1 << 20, "{value:?}");
            }
            engine.play(engine.report().best_move().unwrap()).unwrap();
            assert!(engine.position().halfmove_clock() < 40);
        }
    }
}
