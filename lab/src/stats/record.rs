//! What statistics need to know of a game, and which games make a pair.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, ensure};

use crate::pgn_file::Game;

/// Names the engine under test.
pub const CANDIDATE_TAG: &str = "Candidate";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    IllegalMove,
    Crash,
    Hang,
    Time,
}

impl Forfeit {
    pub const ALL: [Self; 4] = [Self::IllegalMove, Self::Crash, Self::Hang, Self::Time];

    /// Its `Termination` tag, as cutechess and fastchess write it.
    pub fn termination(self) -> &'static str {
        match self {
            Self::IllegalMove => "illegal move",
            Self::Crash => "abandoned",
            Self::Hang => "stalled connection",
            Self::Time => "time forfeit",
        }
    }

    pub fn of(termination: &str) -> Option<Self> {
        match termination.to_ascii_lowercase().as_str() {
            "rules infraction" => Some(Self::IllegalMove),
            other => Self::ALL.into_iter().find(|kind| kind.termination() == other),
        }
    }
}

#[derive(Clone)]
pub struct Record {
    /// White and Black.
    pub players: [String; 2],
    pub ratings: [Option<f64>; 2],
    pub candidate: Option<String>,
    /// White's: 0, 1 or 2.
    pub half_points: u8,
    pub forfeit: Option<Forfeit>,
    pub round: String,
    /// The key of the first position, and a hash of the book moves from it.
    start: u64,
    book: u64,
}

impl Record {
    pub fn of(game: &Game) -> Result<Self> {
        let name =
            |side| game.tag(side).map(String::from).with_context(|| format!("no {side} tag"));
        let players = [name("White")?, name("Black")?];
        ensure!(players[0] != players[1], "both sides are called {}", players[0]);
        let half_points = game.half_points()?;
        let mut book = DefaultHasher::new();
        game.moves[..game.book_plies()].hash(&mut book);
        let rating =
            |tag| game.tag(tag)?.parse::<i32>().ok().filter(|&elo| elo != 0).map(f64::from);
        Ok(Self {
            players,
            ratings: ["WhiteElo", "BlackElo"].map(rating),
            candidate: game.tag(CANDIDATE_TAG).map(String::from),
            half_points,
            forfeit: game.tag("Termination").and_then(Forfeit::of),
            round: game.tag("Round").unwrap_or_default().into(),
            start: game.start.key(),
            book: book.finish(),
        })
    }

    /// The opponent and half points of `player`, if it played this game.
    pub fn seen_by(&self, player: &str) -> Option<(&str, u8)> {
        match &self.players {
            [white, black] if white == player => Some((black, self.half_points)),
            [white, black] if black == player => Some((white, 2 - self.half_points)),
            _ => None,
        }
    }
}

/// The games in pairs with one opening and the colours swapped, and alone where they have no
/// partner, in the order in which the last of each was played.
///
/// Games that ran at once end in any order, and programs number their rounds differently. So
/// partners are sought by round and book moves, then by book moves, and then by round.
pub fn group(records: &[Record]) -> Vec<Vec<&Record>> {
    let mut partners = vec![None; records.len()];
    for (by_round, by_book) in [(true, true), (false, true), (true, false)] {
        let mut waiting: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (index, game) in records.iter().enumerate() {
            if partners[index].is_some() {
                continue;
            }
            let opening =
                (game.start, by_round.then_some(&game.round), by_book.then_some(game.book));
            let [white, black] = &game.players;
            match waiting.get_mut(&(black, white, opening)).and_then(VecDeque::pop_front) {
                Some(first) => (partners[first], partners[index]) = (Some(index), Some(first)),
                None => waiting.entry((white, black, opening)).or_default().push_back(index),
            }
        }
    }
    let group = |(index, partner): (usize, Option<usize>)| match partner {
        Some(first) => (first < index).then(|| vec![&records[first], &records[index]]),
        None => Some(vec![&records[index]]),
    };
    partners.into_iter().enumerate().filter_map(group).collect()
}
