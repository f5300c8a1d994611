//! One position of a suite, and what counts as solving it.

use anyhow::{Context, Result, ensure};
use inlay_core::{Epd, Move, Operand, Position};

use crate::player::{Answer, Evaluation};

pub struct Problem {
    pub id: String,
    pub position: Position,
    /// `bm`: one of these must be played.
    best: Vec<Move>,
    /// `am`: none of these may be.
    avoid: Vec<Move>,
    /// `dm`: the engine must announce mate in so many moves, or fewer.
    mate: Option<i32>,
}

fn text(operand: Operand) -> String {
    String::from_utf8_lossy(&operand.unescaped().collect::<Vec<_>>()).into()
}

impl Problem {
    pub fn read(epd: &Epd) -> Result<Self> {
        let position = epd.position().clone();
        let joined = |opcode| Some(epd.operands(opcode)?.map(text).collect::<Vec<_>>().join(" "));
        let moves = |opcode| -> Result<Vec<Move>> {
            let words = joined(opcode).unwrap_or_default();
            let moves = words.split_whitespace().filter(|word| !matches!(*word, "e.p." | "ep"));
            moves
                .map(|mv| position.parse_san(mv).with_context(|| format!("{opcode} {mv}")))
                .collect()
        };
        let distance = |text: String| {
            text.parse().ok().filter(|&moves| moves > 0).context("dm takes a number of moves")
        };
        let (best, avoid, mate) =
            (moves("bm")?, moves("am")?, joined("dm").map(distance).transpose()?);
        ensure!(!best.is_empty() || !avoid.is_empty() || mate.is_some(), "it has no bm, am or dm");
        ensure!(!position.legal_moves().is_empty(), "the game is over in this position");
        Ok(Self { id: joined("id").unwrap_or_default(), position, best, avoid, mate })
    }

    /// Whether `answer` solves it, and the answer in words.
    pub fn judge(&self, answer: &Answer) -> (bool, String) {
        let Ok(mv) = self.position.parse_uci(&answer.best) else {
            return (false, format!("the illegal move {:?}", answer.best));
        };
        let mates_in = |most| matches!(answer.score, Some(Evaluation::Mate(moves)) if (1..=most).contains(&moves));
        let solved = (self.best.is_empty() || self.best.contains(&mv))
            && !self.avoid.contains(&mv)
            && self.mate.is_none_or(mates_in);
        let score = answer.score.map(|score| format!(" ({score})")).unwrap_or_default();
        (solved, self.names(&[mv]) + &score)
    }

    pub fn wanted(&self) -> String {
        let parts = [
            (!self.best.is_empty()).then(|| self.names(&self.best)),
            (!self.avoid.is_empty()).then(|| format!("not {}", self.names(&self.avoid))),
            self.mate.map(|moves| format!("mate in {moves}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn names(&self, moves: &[Move]) -> String {
        let names = moves.iter().filter_map(|&mv| Some(self.position.san(mv).ok()?.to_string()));
        names.collect::<Vec<_>>().join(" or ")
    }
}
