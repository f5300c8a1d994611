//! `spsa`, from its command line.

use crate::common::{Lab, assert_has};
use crate::matches::duel_lab;

const TUNE: &str = "spsa list.csv --engine SCRIPTED arg=delay:1 --openings duel.epd -j 1";

fn tuned(lab: &Lab, pairs: u32) -> f64 {
    let printed = lab.run(&format!("{TUNE} --pairs {pairs}")).unwrap();
    printed.split(", ").nth(2).unwrap().parse().unwrap()
}

#[test]
fn a_parameter_moves_towards_the_winner_and_the_tune_goes_on_from_its_state() {
    // From 2000 on, the scripted engine mates a move sooner.
    let lab = duel_lab();
    lab.write("list.csv", "\u{feff}# one\r\nUCI_Elo, int, 1900, 1200, 2800, 300, 0.02\r\n");
    let first = tuned(&lab, 2);
    assert!(first > 1900.0 && tuned(&lab, 4) > first);
    assert_has(&lab.read("list.csv.json"), &["\"played\": 4"]);

    lab.write("list.csv", "UCI_Elo, int, 1950, 1200, 2800, 300, 0.02");
    assert_has(&lab.run(TUNE).unwrap_err(), &["another program, limit or list"]);
    assert_has(&lab.run(&format!("{TUNE} --state duel.epd")).unwrap_err(), &["no saved tune"]);
}

#[test]
fn a_range_that_the_engine_lacks_is_refused_before_any_game() {
    let lab = duel_lab();
    lab.write("list.csv", "UCI_Elo, int, 1900, 1000, 2800, 300, 0.02");
    assert_has(&lab.run(TUNE).unwrap_err(), &["can't tune UCI_Elo", "not 1000"]);
    assert!(!lab.path("list.csv.json").exists());
}
