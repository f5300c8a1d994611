//! The input, as a stream of things that each get a row.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use inlay_unpack::{Bytes, unpacked};
use same_file::Handle;

use super::games::Games;
use super::lines::has_board;
use super::sieve::Sieve;
use crate::position_lines::{PositionLines, TOO_LONG};

/// A title or a licence may come before the first game or position.
const MOST_PREAMBLE_BYTES: u64 = 64 << 10;

pub type Text = Box<dyn BufRead + Send>;

/// Where in the input a row comes from.
#[derive(Clone, Default)]
pub struct Place {
    pub line: u64,
    /// Counted from 1; `None` between games.
    pub game: Option<u64>,
    /// The plies played in the game so far.
    pub ply: Option<u64>,
    /// The game's next move.
    pub played: Option<String>,
}

#[derive(Clone)]
pub enum Content {
    /// It is left to a worker to make sense of it.
    Line(String),
    Game {
        fen: String,
        moves: String,
    },
    Fault(String),
}

#[derive(Clone)]
pub struct Item {
    pub place: Place,
    pub content: Content,
    pub chess960: Option<bool>,
    /// What was mended.
    pub notes: Vec<String>,
}

/// What a file may not say of itself.
#[derive(Clone)]
pub struct Notation {
    pub chess960: Option<bool>,
    pub letters: Option<String>,
}

enum Reader {
    Lines(PositionLines<Text>, Sieve),
    Games(Box<Games>),
}

pub struct Source {
    /// `None` for the standard input.
    path: Option<PathBuf>,
    pub notation: Notation,
    reader: Reader,
    /// It is read at once, so that no output is touched for an input that has nothing.
    first: Option<Item>,
}

impl Source {
    pub fn open(path: &Path, notation: Notation) -> Result<Self> {
        let path = (path != Path::new("-")).then(|| path.to_owned());
        let reader =
            Reader::open(path.as_deref(), &notation).with_context(|| name(path.as_deref()))?;
        let mut source = Self { path, notation, reader, first: None };
        let Some(first) = source.next().transpose()? else {
            bail!("{} has no position", name(source.path.as_deref()));
        };
        Ok(Self { first: Some(first), ..source })
    }

    pub fn is_pgn(&self) -> bool {
        matches!(self.reader, Reader::Games(_))
    }

    pub fn header_line(&self) -> Option<u64> {
        match &self.reader {
            Reader::Lines(_, sieve) => sieve.header_line(),
            Reader::Games(_) => None,
        }
    }

    /// Makes the item that was just taken the next one again.
    pub fn put_back(&mut self, item: Item) {
        self.first = Some(item);
    }

    /// The same from its start, if it is a file that can be read twice.
    pub fn again(&self) -> Option<Self> {
        Self::open(self.path.as_deref().filter(|path| path.is_file())?, self.notation.clone()).ok()
    }

    /// Whether `other` is the very file that is read, by whatever name.
    pub fn is(&self, other: io::Result<Handle>) -> bool {
        let own = match &self.path {
            Some(path) if path.is_file() => Handle::from_path(path),
            Some(_) => return false,
            None => Handle::stdin(),
        };
        let (Ok(own), Ok(other)) = (own, other) else { return false };
        own == other && own.as_file().metadata().is_ok_and(|about| about.is_file())
    }
}

impl Iterator for Source {
    type Item = Result<Item>;

    fn next(&mut self) -> Option<Result<Item>> {
        if let Some(first) = self.first.take() {
            return Some(Ok(first));
        }
        let item = match &mut self.reader {
            Reader::Lines(lines, sieve) => next_line(lines, sieve, self.notation.chess960),
            Reader::Games(games) => games.next(),
        };
        item.with_context(|| name(self.path.as_deref())).transpose()
    }
}

fn name(path: Option<&Path>) -> String {
    path.map_or_else(|| "the standard input".to_owned(), |path| path.display().to_string())
}

fn next_line(
    lines: &mut PositionLines<Text>,
    sieve: &mut Sieve,
    chess960: Option<bool>,
) -> Result<Option<Item>> {
    let (line, content) = loop {
        match lines.next() {
            Ok(None) => return Ok(None),
            Ok(Some(line)) => {
                let text = line.whole();
                if sieve.is_row(&text, line.number) {
                    break (line.number, Content::Line(text));
                }
            }
            Err(error) if error.kind() == TOO_LONG => {
                break (lines.pass_over_long_line()?, Content::Fault(error.to_string()));
            }
            Err(error) => return Err(error.into()),
        }
    };
    let place = Place { line, ..Place::default() };
    Ok(Some(Item { place, content, chess960, notes: Vec::new() }))
}

impl Reader {
    fn open(path: Option<&Path>, notation: &Notation) -> Result<Self> {
        let bytes: Bytes = match path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        };
        let mut decoding = DecodeReaderBytesBuilder::new();
        let decoded = decoding.utf8_passthru(true).strip_bom(true).build(unpacked(bytes)?);
        let mut rest = BufReader::with_capacity(64 << 10, decoded);
        let mut head = Vec::new();
        let is_pgn = begins_as_pgn((&mut rest).take(MOST_PREAMBLE_BYTES), &mut head)?;
        let text: Text = Box::new(Cursor::new(head).chain(rest));
        let is_named_pgn = || name(path).to_ascii_lowercase().contains(".pgn");
        Ok(if is_pgn.unwrap_or_else(is_named_pgn) {
            Self::Games(Box::new(Games::new(text, notation)?))
        } else {
            Self::Lines(PositionLines::with_comments(text), Sieve::default())
        })
    }
}

/// Reads into `head` up to the first line that is a tag, the first move of a game, or a position.
fn begins_as_pgn(mut input: impl BufRead, head: &mut Vec<u8>) -> io::Result<Option<bool>> {
    loop {
        let start = head.len();
        if input.read_until(b'\n', head)? == 0 {
            return Ok(None);
        }
        let text = String::from_utf8_lossy(&head[start..]).replace('\0', "");
        for line in text.split('\r').map(str::trim) {
            let is_tag = line.strip_prefix('[').and_then(|tag| tag.split_once('"')).is_some_and(
                |(name, _)| {
                    name.trim_start().starts_with(|first: char| first.is_ascii_alphabetic())
                },
            );
            let follows_comment = (line.starts_with('{') || !has_board(line))
                && !line.starts_with("{\"")
                && line.split('}').skip(1).any(begins_game);
            if is_tag || follows_comment {
                return Ok(Some(true));
            } else if has_board(line) && !line.starts_with(['#', '%', ';', '/']) {
                return Ok(Some(false));
            } else if begins_game(line) {
                return Ok(Some(true));
            }
        }
    }
}

/// Whether it begins with a first move, and not as a numbered heading.
fn begins_game(text: &str) -> bool {
    let text = text.trim_start().strip_prefix("1.").unwrap_or_default();
    let word = text.split_whitespace().next().unwrap_or_default().as_bytes();
    word.windows(2).any(|square| matches!(square, [b'a'..=b'h', b'1'..=b'8']))
}
