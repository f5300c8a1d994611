use std::{string::ToString, vec::Vec};

use super::{PieceTo, Policy};
use crate::board::{Compact, Move, Position, Square, Variant};
use crate::profile::{Full, Profile, Tiny};

const MIDDLEGAME: &str = "r2qk2r/pp1b1ppp/2n1p3/3n4/1b1P4/2N2N2/PP1B1PPP/R2QKB1R w - -";

/// The quiet moves with their logits, the likeliest first.
fn logits<P: Profile>(fen: &str) -> Vec<(i32, Move)> {
    logits_after::<P>(fen, &[])
}

/// The same after up to two `moves`.
fn logits_after<P: Profile>(fen: &str, moves: &[&str]) -> Vec<(i32, Move)> {
    let (mut position, mut last_moves) = (fen.parse::<Position>().unwrap(), PieceTo::NO_LAST_MOVES);
    for uci in moves {
        let mv = position.parse_uci(uci).unwrap();
        last_moves = [PieceTo::of(&position, mv), last_moves[0]];
        position.play(mv).unwrap();
    }
    let policy = Policy::<P, _>::new(Compact, &position, last_moves);
    let quiet = position.legal_moves().into_iter().filter(|&mv| !position.is_noisy(mv));
    let mut logits: Vec<_> = quiet
        .map(|mv| (policy.logits(position.mover(mv).kind(), mv.from())(mv.to()), mv))
        .collect();
    logits.sort_by_key(|&(logit, _)| -logit);
    logits
}

#[test]
fn the_likeliest_move_is_what_a_player_would_look_at_first() {
    for (fen, begins) in [
        // The attacked queen leaves.
        ("rnbqkbnr/pppp1p1p/6p1/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq -", "h5"),
        // The knight forks king and rook.
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -", "d5c7"),
        // The pawn forks two pieces.
        ("6k1/pp3ppp/8/2n1n3/8/2PP4/PP3PPP/R5K1 w - -", "d3d4"),
    ] {
        for all in [logits::<Tiny>(fen), logits::<Full>(fen)] {
            let first = all[0].1.uci(Variant::Standard).to_string();
            assert!(first.starts_with(begins), "{first} in {fen}");
        }
    }
}

#[test]
fn logits_are_the_same_with_colours_or_wings_swapped() {
    let values = |fen, moves: [_; 2]| {
        logits_after::<Full>(fen, &moves).into_iter().map(|(logit, _)| logit).collect::<Vec<_>>()
    };
    let colours_swapped = "r2qkb1r/pp1b1ppp/2n2n2/1B1p4/3N4/2N1P3/PP1B1PPP/R2QK2R b - -";
    let wings_swapped = "r2kq2r/ppp1b1pp/3p1n2/4n3/4P1b1/2N2N2/PPP1B1PP/R1BKQ2R w - -";
    let plain = values(MIDDLEGAME, ["f1d3", "h7h6"]);
    assert_eq!(plain, values(colours_swapped, ["f8d6", "h2h3"]));
    assert_eq!(plain, values(wings_swapped, ["c1e3", "a7a6"]));
    let same_position = "r2qk2r/pp1b1pp1/2n1p2p/3n4/1b1P4/2NB1N2/PP1B1PPP/R2QK2R w - -";
    assert!(!logits::<Full>(same_position).into_iter().map(|(logit, _)| logit).eq(plain));
}

#[test]
fn the_position_embedding_tells_when_a_king_should_come_out() {
    let king_up = |fen| {
        let all = logits::<Full>(fen);
        all.iter().find(|(_, mv)| (mv.from(), mv.to()) == (Square::E1, Square::E2)).unwrap().0
    };
    assert!(king_up("4k3/pp3ppp/8/8/8/8/PP3PPP/4K3 w - -") > king_up(MIDDLEGAME) + 16);
}
