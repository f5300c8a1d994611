//! `people`.

use crate::common::{Lab, assert_has};

#[test]
fn odd_habits_are_learned_and_games_without_ratings_are_not() {
    let lab = Lab::new();
    let moves = "a3 h6 h3 a6 Ra2 Rh7 Rh2 Ra7 b3 g6 Rb2 Rg7 a4 h5 *\n\n";
    let tags = "[Event \"Rated Blitz game\"]\n[WhiteElo \"1000\"]\n[BlackElo \"1050\"]\n\n";
    lab.write("games.pgn", format!("{tags}{moves}").repeat(8));
    let report = lab.run("people games.pgn --passes 100 -o model").unwrap();
    assert_has(&report, &["small profiles, on held-out games:\n 900..1100: 100.0% of 4 moves"]);
    assert_eq!(lab.bytes("model").len(), inlay_core::unstable::human::FILE_BYTES);

    lab.write("unrated.pgn", moves);
    assert_has(&lab.run("people unrated.pgn -o model").unwrap_err(), &["no game", "rating"]);
    assert_has(&lab.run("people games.pgn -o unrated.pgn").unwrap_err(), &["left as it is"]);
}
