//! What an engine says.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::{Result, ensure};

pub enum Reply {
    Option(Declared),
    UciOk,
    ReadyOk,
    /// An `info string error`, with its cause.
    Complaint(String),
    BestMove(Answer),
}

/// The end of a search.
pub struct Answer {
    pub best: String,
    pub ponder: Option<String>,
    pub score: Option<Evaluation>,
    pub depth: u32,
    pub heard_at: Instant,
}

/// A score for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Centipawns(i32),
    /// In so many moves; below 1 for the side that is mated.
    Mate(i32),
}

impl Evaluation {
    pub fn centipawns(self) -> i32 {
        const MATE: i32 = 1_000_000;
        match self {
            Self::Centipawns(score) => score.clamp(-MATE, MATE),
            Self::Mate(1..) => MATE,
            Self::Mate(_) => -MATE,
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(score) => write!(f, "{:+.2}", f64::from(score) / 100.0),
            Self::Mate(moves @ 1..) => write!(f, "+M{moves}"),
            Self::Mate(moves) => write!(f, "-M{}", moves.unsigned_abs()),
        }
    }
}

/// An option that the engine has.
pub struct Declared {
    pub name: String,
    kind: String,
    pub range: Option<RangeInclusive<i64>>,
}

impl Declared {
    fn read(line: &str) -> Option<Self> {
        let (name, rest) = line.split_once(" name ")?.1.split_once(" type ")?;
        let bound = |key| after(rest, key)?.parse().ok();
        let kind = rest.split_whitespace().next()?.to_owned();
        let range = bound("min").zip(bound("max")).map(|(min, max)| min..=max);
        Some(Self { name: name.trim().into(), range: range.filter(|_| kind == "spin"), kind })
    }

    /// The command that gives the option `value`, if it can have it.
    pub fn command(&self, value: &str) -> Result<String> {
        let name = &self.name;
        if let Some(range) = &self.range {
            let fits = value.parse().is_ok_and(|value| range.contains(&value));
            ensure!(
                fits,
                "{name} is a number from {} to {}, not {value}",
                range.start(),
                range.end()
            );
        }
        Ok(match self.kind.as_str() {
            "button" => format!("setoption name {name}"),
            "check" => {
                let flag = value.to_ascii_lowercase();
                ensure!(flag == "true" || flag == "false", "{name} is true or false, not {value}");
                format!("setoption name {name} value {flag}")
            }
            _ => format!("setoption name {name} value {value}"),
        })
    }
}

fn after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_ascii_whitespace().skip_while(|&word| word != key).nth(1)
}

/// Remembers the last score of a search until its `bestmove`.
#[derive(Default)]
pub struct Listener {
    score: Option<Evaluation>,
    depth: u32,
}

impl Listener {
    pub fn hear(&mut self, line: &str) -> Option<Reply> {
        match line.split_ascii_whitespace().next()? {
            "info" => {
                self.hear_info(line);
                let cause = line.trim().strip_prefix("info string error: ")?;
                Some(Reply::Complaint(cause.into()))
            }
            "bestmove" => {
                let Self { score, depth } = std::mem::take(self);
                let best = after(line, "bestmove").unwrap_or_default().into();
                let ponder = after(line, "ponder").map(Into::into);
                Some(Reply::BestMove(Answer {
                    best,
                    ponder,
                    score,
                    depth,
                    heard_at: Instant::now(),
                }))
            }
            "option" => Declared::read(line).map(Reply::Option),
            "uciok" => Some(Reply::UciOk),
            "readyok" => Some(Reply::ReadyOk),
            _ => None,
        }
    }

    fn hear_info(&mut self, line: &str) {
        let mut words = line.split_ascii_whitespace();
        let (mut score, mut depth) = (None, self.depth);
        while let Some(word) = words.next() {
            let mut number = || words.next()?.parse::<i32>().ok();
            match word {
                "string" => break,
                "multipv" if number() != Some(1) => return,
                "depth" => depth = number().map_or(depth, i32::unsigned_abs),
                "cp" => score = number().map(Evaluation::Centipawns),
                "mate" => score = number().map(Evaluation::Mate),
                _ => {}
            }
        }
        if score.is_some() {
            *self = Self { score, depth };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_has_the_last_score_of_the_best_line() {
        let mut listener = Listener::default();
        for line in [
            "info depth 7 seldepth 9 multipv 1 score mate -3 pv e2e4",
            "info depth 7 multipv 2 score cp 5",
            "info depth 8 currmove e2e4",
            "info string score cp 9",
        ] {
            assert!(listener.hear(line).is_none());
        }
        let Some(Reply::BestMove(answer)) = listener.hear("bestmove e2e4 ponder e7e5\r\n") else {
            panic!("no answer");
        };
        assert_eq!((answer.score, answer.depth), (Some(Evaluation::Mate(-3)), 7));
        assert_eq!((answer.best.as_str(), answer.ponder.as_deref()), ("e2e4", Some("e7e5")));
    }
}
