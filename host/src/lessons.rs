//! Learning from a file of games.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use inlay_core::pgn::{self, Event, GameResult, Reader};
use inlay_core::{Color, Move, Position};

use crate::engine::Engine;
use crate::error::Result;
use crate::files::{failure, ordinary_size};
use crate::learning::Game;
use crate::notice::{Notice, NoticeKind};

/// Of each kind. A file that is no PGN at all would give a notice for each of its lines.
const MAX_NOTICES: usize = 20;

impl Engine {
    /// Learns from the finished games of a PGN file into the [learning file](Self::load_learning),
    /// and counts them. It learns for each side whose name holds `player`, in either letter case,
    /// or with `None` for both.
    ///
    /// A file that is packed with gzip, bzip2 or Zstandard is unpacked as it is read. A game that
    /// can't be read or is cut off is left out, with a [notice](Self::notices), and a repair gets
    /// one too.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let [games, learned] = ["games.pgn", "learned"].map(|name| folder.path().join(name));
    /// std::fs::write(&games, "[White \"Inlay\"]\n\n1. e4 e5 1-0\n")?;
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.load_learning(learned)?;
    /// assert_eq!(engine.learn_pgn(games, Some("inlay"))?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no learning file, or either file can't be used. Nothing is learned then.
    pub fn learn_pgn(&mut self, path: impl AsRef<Path>, player: Option<&str>) -> Result<u64> {
        self.study(path.as_ref(), player.unwrap_or_default())
    }

    fn study(&mut self, path: &Path, player: &str) -> Result<u64> {
        ordinary_size(path)?;
        let input = File::open(path).and_then(|file| inlay_unpack::unpacked(Box::new(file)));
        let input = BufReader::new(input.map_err(failure("read"))?);
        let mut study = Study { player: player.trim().to_lowercase(), ..Study::default() };
        self.update_learning_file(|engine| study.read(input, engine))?;
        let left_out = study.left_out.into_notices(NoticeKind::GameLeftOut, "games are left out");
        let repairs = study.repairs.into_notices(NoticeKind::GameRepaired, "repairs or doubts");
        let kinds = [NoticeKind::GameLeftOut, NoticeKind::GameRepaired];
        self.replace_notices(&kinds, left_out.chain(repairs));
        Ok(study.games)
    }
}

/// The game in hand.
#[derive(Default)]
struct Record {
    start: Position,
    moves: Vec<Move>,
    has_passed: bool,
    is_cut_off: bool,
    /// Whether the player had White, and Black.
    played: [bool; 2],
}

/// The first messages of one kind, and a count of the rest.
#[derive(Default)]
struct Messages {
    first: Vec<String>,
    more: u64,
}

impl Messages {
    /// `word` is the text at fault, if there is one.
    fn add(&mut self, message: std::fmt::Arguments, word: &str) {
        match word {
            _ if self.first.len() == MAX_NOTICES => self.more += 1,
            "" => self.first.push(message.to_string()),
            _ => self.first.push(format!("{message} ({word:.60})")),
        }
    }

    fn into_notices(self, kind: NoticeKind, what: &str) -> impl Iterator<Item = Notice> {
        let rest = (self.more > 0).then(|| format!("{} more {what}", self.more));
        self.first.into_iter().chain(rest).map(move |message| Notice::new(kind, message))
    }
}

#[derive(Default)]
struct Study {
    /// In lower case.
    player: String,
    record: Record,
    games: u64,
    left_out: Messages,
    repairs: Messages,
}

impl Study {
    fn read(&mut self, mut input: impl BufRead, engine: &mut Engine) -> Result {
        let mut reader = Box::new(Reader::new());
        reader.set_variant(engine.variant());
        loop {
            let mut chunk = input.fill_buf().map_err(failure("read"))?;
            let (length, in_main_line) = (chunk.len(), reader.depth() == 0);
            let event = if length == 0 { reader.finish() } else { reader.read(&mut chunk) };
            let used = length - chunk.len();
            input.consume(used);
            match event {
                Some(Event::GameEnd(result)) => self.end(result, engine)?,
                Some(event) => self.note(event, in_main_line),
                None if length == 0 => return Ok(()),
                None => {}
            }
        }
    }

    fn note(&mut self, event: Event, in_main_line: bool) {
        let record = &mut self.record;
        match event {
            Event::GameStart => {
                *record = Record { played: [self.player.is_empty(); 2], ..Record::default() }
            }
            Event::Tag { name, value } => {
                let side =
                    ["White", "Black"].iter().position(|side| side.eq_ignore_ascii_case(name));
                if let Some(side) = side {
                    record.played[side] = value.to_lowercase().contains(&self.player);
                }
            }
            Event::Setup(start) => record.start = start.clone(),
            Event::Move { mv, .. } if in_main_line && !record.has_passed => record.moves.push(mv),
            Event::NullMove => record.has_passed |= in_main_line,
            Event::Error { line, error, text } => {
                self.left_out
                    .add(format_args!("the game at line {line} is left out: {error}"), text);
            }
            Event::Notice { line, notice: notice @ pgn::Notice::NoResult, .. } => {
                record.is_cut_off = true;
                self.left_out
                    .add(format_args!("the game at line {line} is left out: {notice}"), "");
            }
            Event::Notice { line, notice, text } => {
                self.repairs.add(format_args!("line {line}: {notice}"), text);
            }
            _ => {}
        }
    }

    fn end(&mut self, result: GameResult, engine: &mut Engine) -> Result {
        let Record { start, moves, played, is_cut_off, .. } = &self.record;
        let winner = match result {
            GameResult::Win(winner) if !is_cut_off => Some(winner),
            GameResult::Draw if !is_cut_off => None,
            _ => return Ok(()),
        };
        for side in Color::ALL.into_iter().filter(|side| played[side.index()]) {
            engine.learn_with_room(&Game { start, moves, side, winner })?;
        }
        self.games += u64::from(played.contains(&true));
        Ok(())
    }
}
