//! The tags and main lines of a PGN file, game by game.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use inlay_core::pgn::{Event, GameResult, Reader};
use inlay_core::{Color, Move, Position};

#[derive(Default)]
pub struct Game {
    pub line: u64,
    pub tags: Vec<(String, String)>,
    pub start: Position,
    /// The main line, up to any null move.
    pub moves: Vec<Move>,
    /// For each of those moves, the comments after it.
    pub comments: Vec<String>,
    has_passed: bool,
    /// What the reader mended or doubts, each with its line.
    notices: Vec<String>,
    pub result: GameResult,
    /// How much of the file had been read at the result after the moves, if there is one.
    pub end: Option<usize>,
}

impl Game {
    pub fn tag(&self, name: &str) -> Option<&str> {
        let pair = self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        pair.map(|(_, value)| value.trim())
    }

    /// White's, if the game has one result.
    pub fn half_points(&self) -> Result<u8> {
        let tagged = self.tag("Result").and_then(GameResult::parse).unwrap_or_default();
        let agrees = [GameResult::Unknown, self.result].contains(&tagged);
        ensure!(agrees, "its Result tag says {tagged}, and its moves end in {}", self.result);
        Ok(match self.result {
            GameResult::Win(Color::White) => 2,
            GameResult::Draw => 1,
            GameResult::Win(Color::Black) => 0,
            GameResult::Unknown => bail!("it is unfinished"),
        })
    }

    /// How many of the first moves are marked `{book}`.
    pub fn book_plies(&self) -> usize {
        self.comments.iter().take_while(|text| text.trim_start().starts_with("book")).count()
    }

    /// Takes in an event of the main line, and gives the game or its fault once it has ended.
    fn note(&mut self, event: Event, offset: usize) -> Option<Result<Self>> {
        match event {
            Event::GameStart => *self = Self::default(),
            Event::Tag { name, value } => self.tags.push((name.into(), value.into())),
            Event::Setup(start) => self.start = start.clone(),
            Event::Move { mv, .. } if !self.has_passed => {
                self.moves.push(mv);
                self.comments.push(String::new());
            }
            Event::NullMove => self.has_passed = true,
            Event::Comment { text, .. } => {
                if let Some(comments) = self.comments.last_mut() {
                    comments.push_str(text);
                }
            }
            Event::Notice { line, notice, .. } => {
                self.notices.push(format!("line {line}: {notice}"));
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

/// As [`read`], for a file, which may be packed. It prints the reader's notices.
pub fn read_file(path: &Path, mut visit: impl FnMut(Result<Game>) -> Result<()>) -> Result<()> {
    let visit = |game: Result<Game>| {
        for notice in game.iter().flat_map(|game| &game.notices) {
            tell!("warning: {}, {notice}", path.display());
        }
        visit(game)
    };
    let input = File::open(path).and_then(|file| inlay_unpack::unpacked(Box::new(file)));
    let read = input.map_err(Into::into).and_then(|input| read(BufReader::new(input), visit));
    read.with_context(|| format!("can't read {}", path.display()))
}

/// Whether `path` is named as a file of games, packed or not.
pub fn is_named_so(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    ["", ".gz", ".bz2", ".zst"].iter().any(|packing| name.ends_with(&format!(".pgn{packing}")))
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
