//! The tags and main lines of a PGN file, game by game.

use std::io::BufRead;

use anyhow::{Result, anyhow};
use inlay_core::pgn::{Event, GameResult, Reader};
use inlay_core::{Move, Position};

#[derive(Default)]
pub struct Game {
    pub line: u64,
    pub tags: Vec<(String, String)>,
    pub start: Position,
    /// The main line, up to any null move.
    pub moves: Vec<Move>,
    has_passed: bool,
    /// How many of the first moves are marked `{book}`.
    pub book_plies: usize,
    pub result: GameResult,
    /// How much of the file had been read at the result after the moves, if there is one.
    pub end: Option<usize>,
}

impl Game {
    pub fn tag(&self, name: &str) -> Option<&str> {
        let pair = self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        pair.map(|(_, value)| value.trim())
    }

    /// Takes in an event of the main line, and gives the game or its fault once it has ended.
    fn note(&mut self, event: Event, offset: usize) -> Option<Result<Self>> {
        match event {
            Event::GameStart => *self = Self::default(),
            Event::Tag { name, value } => self.tags.push((name.into(), value.into())),
            Event::Setup(start) => self.start = start.clone(),
            Event::Move { mv, .. } if !self.has_passed => self.moves.push(mv),
            Event::NullMove => self.has_passed = true,
            Event::Comment { text, .. } if text.trim_start().starts_with("book") => {
                self.book_plies += usize::from(self.book_plies + 1 == self.moves.len());
            }
            Event::Result(_) => self.end = Some(offset),
            Event::GameEnd(result) => return Some(Ok(Self { result, ..std::mem::take(self) })),
            Event::Error { line, error, text: "" } => {
                return Some(Err(anyhow!("line {line}: {error}")));
            }
            Event::Error { line, error, text } => {
                return Some(Err(anyhow!("line {line}, at {text:?}: {error}")));
            }
            _ => {}
        }
        None
    }
}

/// Gives `visit` each game of `input`, or the fault for which it was refused.
pub fn read(
    mut input: impl BufRead,
    mut visit: impl FnMut(Result<Game>) -> Result<()>,
) -> Result<()> {
    let (mut reader, mut game, mut offset) = (Reader::new(), Game::default(), 0);
    loop {
        let mut chunk = input.fill_buf()?;
        let (length, in_variation) = (chunk.len(), reader.depth() > 0);
        let event = if length == 0 { reader.finish() } else { reader.read(&mut chunk) };
        let used = length - chunk.len();
        input.consume(used);
        offset += used;
        match event {
            None if length == 0 => return Ok(()),
            Some(Event::Move { .. } | Event::NullMove | Event::Comment { .. }) if in_variation => {}
            Some(event) => game.note(event, offset).map_or(Ok(()), &mut visit)?,
            None => {}
        }
        if game.line == 0 {
            game.line = reader.line();
        }
    }
}
