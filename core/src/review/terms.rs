//! The terms of the classic evaluation, as reasons.

use crate::board::{Color, Position};

/// In the classic evaluation's hundredths of a pawn.
const LEAST_FALL: i32 = 20;
/// It changes with every move.
const TEMPO: &str = "Tempo";

/// Each row of [`Position::explain`], and what its fall means, if that tells a player anything.
const MEANINGS: [(&str, Option<&str>); 18] = [
    ("Material", None),
    ("Placement", Some("Leaves the pieces worse placed")),
    (TEMPO, None),
    ("Mobility", Some("Leaves the pieces less active")),
    ("Connectivity", Some("Leaves the pieces less well protected")),
    ("Threats", Some("Lets the opponent take the initiative")),
    ("Pawn structure", Some("Leads to a worse pawn structure")),
    ("Space", Some("Gives up space")),
    ("Passed pawns", Some("Lets the opponent gain in the fight over passed pawns")),
    ("Minor pieces", Some("Leaves the knights and bishops worse placed")),
    ("Rooks", Some("Leaves the rooks less active")),
    ("Development", Some("Loses time in development")),
    ("King shelter", Some("Leaves the king with less shelter")),
    ("King activity", Some("Leaves the king less active")),
    ("King attack", Some("Gives the opponent better chances of attack")),
    ("Scaling", None),
    ("Bare king", None),
    ("Rounding", None),
];

/// The row that falls most for the side to move at `start`, if it falls by enough to tell.
pub fn most_fallen(start: &Position, end: &Position) -> Option<&'static str> {
    let (before, after) = (start.explain(), end.explain());
    let sign = if start.side_to_move() == Color::White { 1 } else { -1 };
    let falls =
        before.rows().zip(after.rows()).map(|(old, new)| (sign * (old.net - new.net), old.name));
    let (fall, term) = falls.filter(|&(_, term)| term != TEMPO).max()?;
    (fall >= LEAST_FALL).then_some(term)
}

pub fn meaning(term: &str) -> Option<&'static str> {
    MEANINGS.iter().find(|(name, _)| *name == term)?.1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_of_the_evaluation_is_listed() {
        let explanation = Position::start().explain();
        assert_eq!(explanation.rows().len(), MEANINGS.len());
        for row in explanation.rows() {
            assert!(MEANINGS.iter().any(|(name, _)| *name == row.name), "{}", row.name);
        }
    }
}
