//! What a bot decides.

use inlay_chess::{Bot, Decision, Engine, ErrorKind, Game, Limits, Position};

const LOST: &str = "r1bqk2r/pppp1ppp/2n2n2/8/8/8/PPP2PPP/6K1 w kq - 0 20";
const DEAD_LEVEL: &str = "4k3/5p2/4bPp1/6P1/8/8/3B4/4K3 w - - 0 50";

/// The decisions of the side to move over at most so many `turns`, against a search of depth 6.
fn play(fen: &str, options: &[(&str, &str)], depth: u32, turns: usize) -> Vec<Decision> {
    let (mut engine, mut opponent) = (Engine::new().unwrap(), Engine::new().unwrap());
    for (name, value) in [("Seed", "1")].iter().chain(options) {
        engine.set_option(name, value).unwrap();
    }
    let (mut game, mut bot) = (Game::from(fen.parse::<Position>().unwrap()), Bot::new());
    let mut decisions = Vec::new();
    while decisions.len() < turns && game.outcome().is_none() {
        engine.set_game(&game);
        engine.search(&Limits::depth(depth)).unwrap();
        let decision = engine.decide(&mut bot).unwrap();
        assert_eq!(engine.decide(&mut bot), Ok(decision), "asking again adds no evidence");
        assert!(!decision.claims_draw || game.claimable_draw(Some(decision.best_move)).is_some());
        decisions.push(decision);
        game.play(decision.best_move).unwrap();
        opponent.set_game(&game);
        let Some(reply) = opponent.search(&Limits::depth(6)).unwrap().best_move() else { break };
        game.play(reply).unwrap();
    }
    decisions
}

fn first_resignation(fen: &str, depth: u32) -> Option<usize> {
    play(fen, &[], depth, 14).iter().position(|decision| decision.resigns)
}

#[test]
fn it_resigns_a_lost_game_but_never_on_one_score() {
    assert!(first_resignation(LOST, 8).unwrap() >= 2);
    assert!(first_resignation(LOST, 2).is_none_or(|turn| turn >= 3));
    assert_eq!(first_resignation("7k/8/8/8/8/8/R7/1R2K3 b", 8), Some(1));
}

#[test]
fn it_resigns_no_draw() {
    for fen in [
        // A locked board, a pawn on the seventh, the wrong bishop, two knights, a desperado, fifty moves.
        "r1b1k2r/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 w - -",
        "8/8/8/8/3Q4/8/2p5/1k4K1 b",
        "7k/8/8/7P/8/8/8/KB1B4 b",
        "7k/8/8/8/8/8/8/KNN5 b",
        "7k/5Q2/8/8/8/8/r7/6RK b",
        "8/8/8/4k3/8/8/8/KQ6 b - - 92 90",
    ] {
        for depth in [1, 8] {
            assert_eq!(first_resignation(fen, depth), None, "{fen} at depth {depth}");
        }
    }
}

#[test]
fn it_accepts_a_draw_when_worse_or_level_late_and_not_otherwise() {
    for (fen, accepts) in [
        (LOST, true),
        (&LOST.replace(" w ", " b "), false),
        (&Position::start().fen(), false),
        (DEAD_LEVEL, true),
        ("7k/7p/8/8/8/8/8/K7 w", true),
        // Far behind, but mating.
        ("6k1/5ppp/8/8/8/7q/7r/R3K3 w", false),
    ] {
        assert_eq!(play(fen, &[], 8, 1)[0].accepts_draw, accepts, "{fen}");
    }
}

#[test]
fn it_offers_a_draw_seldom_and_late() {
    let decisions = play(DEAD_LEVEL, &[], 8, 30);
    let offers: Vec<_> = (0..decisions.len()).filter(|&turn| decisions[turn].offers_draw).collect();
    assert!(offers[0] >= 4 && offers.is_sorted_by(|early, late| late - early >= 15), "{offers:?}");
}

#[test]
fn a_level_or_a_book_neither_resigns_nor_draws_in_the_opening() {
    let level = [("UCI_LimitStrength", "true"), ("UCI_Elo", "600")];
    for options in [&level[..], &[("OwnBook", "true")]] {
        let decisions = play(&Position::start().fen(), options, 8, 5);
        assert!(!decisions.iter().any(|turn| turn.resigns || turn.offers_draw || turn.claims_draw));
        assert!(!decisions[0].accepts_draw);
    }
}

#[test]
fn it_claims_a_draw_only_if_that_suits_it() {
    for (side, clock, claims) in
        [('b', 98, false), ('b', 99, true), ('b', 100, true), ('w', 100, false)]
    {
        let fen = format!("8/8/8/4k3/8/8/P7/KQ6 {side} - - {clock} 90");
        assert_eq!(play(&fen, &[], 8, 1)[0].claims_draw, claims, "{fen}");
    }
}

#[test]
fn the_engine_knows_the_game_s_repetitions() {
    let mut game = Game::from("7k/8/8/8/8/8/8/KQ6 w".parse::<Position>().unwrap());
    for san in ["Qb2+", "Kh7", "Qb1+", "Kh8", "Qb2+", "Kh7", "Qb1+"] {
        game.play_text(san).unwrap();
    }
    let (mut engine, mut bot) = (Engine::new().unwrap(), Bot::new());
    engine.set_game(&game);
    assert_eq!(engine.decide(&mut bot).unwrap_err().kind(), ErrorKind::InvalidValue);
    engine.search(&Limits::depth(6)).unwrap();
    let decision = engine.decide(&mut bot).unwrap();
    assert!(decision.claims_draw && decision.value.number() == 0);
    game.claim_draw(Some(decision.best_move)).unwrap();
    engine.set_game(&game);
    assert!(engine.decide(&mut bot).is_err(), "that search was of another position");

    engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse().unwrap());
    engine.search(&Limits::depth(4)).unwrap();
    engine.set_position("1r4k1/5pp1/7p/8/8/7q/8/R3K3 w".parse().unwrap());
    assert!(engine.decide(&mut bot).is_err(), "even where its move is legal");
}

#[test]
fn a_text_must_hold_one_game() {
    let cause = |pgn| Game::from_pgn(pgn).unwrap_err().to_string();
    assert!(cause("").contains("no game") && cause("1. e4 *\n\n1. d5 *").contains("several"));
    assert!(cause("1. e4\ne4").starts_with("line 2, \"e4\": "));
}
