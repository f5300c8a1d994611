//! Learning from a file of games.

use std::ffi::c_char;
use std::fs::File;
use std::io::{BufRead, BufReader};

use inlay_core::pgn::{Event, GameResult, Reader};
use inlay_core::{Color, Move, Position, Variant};

use super::files::{failure, ordinary_size, path_of};
use crate::book::Game;
use crate::handle::call_engine;
use crate::status::{Fallible, refuse};
use crate::{INLAY_ERROR_INVALID_VALUE, InlayEngine, InlayError, InlayStatus, pointers};

/// A file that is no PGN at all would give a notice for each of its lines.
const MAX_NOTICES: usize = 20;

/// The game in hand.
#[derive(Default)]
struct Record {
    start: Position,
    moves: Vec<Move>,
    has_passed: bool,
    /// Whether the player had White, and Black.
    played: [bool; 2],
}

struct Study<'a> {
    /// In lower case.
    player: String,
    learn: &'a mut dyn FnMut(&Game) -> Fallible,
    record: Record,
    games: u64,
    faults: Vec<String>,
    /// Apart from the faults, so that they crowd none out.
    repairs: Vec<String>,
}

impl Study<'_> {
    fn read(&mut self, mut input: impl BufRead, variant: Option<Variant>) -> Fallible {
        let mut reader = Box::new(Reader::new());
        reader.set_variant(variant);
        loop {
            let mut chunk = input.fill_buf().map_err(failure("read"))?;
            let (length, in_main_line) = (chunk.len(), reader.depth() == 0);
            let event = if length == 0 { reader.finish() } else { reader.read(&mut chunk) };
            let used = length - chunk.len();
            input.consume(used);
            match event {
                Some(event) => self.note(event, in_main_line)?,
                None if length == 0 => return Ok(()),
                None => {}
            }
        }
    }

    fn note(&mut self, event: Event, in_main_line: bool) -> Fallible {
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
            Event::GameEnd(GameResult::Win(winner)) => self.end(Some(winner))?,
            Event::GameEnd(GameResult::Draw) => self.end(None)?,
            Event::Error { line, error, .. } if self.faults.len() < MAX_NOTICES => {
                self.faults.push(format!("the game at line {line} is left out: {error}"));
            }
            Event::Notice { line, notice, .. } if self.repairs.len() < MAX_NOTICES => {
                self.repairs.push(format!("line {line}: {notice}"));
            }
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, winner: Option<Color>) -> Fallible {
        let Record { start, moves, played, .. } = &self.record;
        for side in Color::ALL.into_iter().filter(|side| played[side.index()]) {
            (self.learn)(&Game { start, moves, side, winner })?;
        }
        self.games += u64::from(played.contains(&true));
        Ok(())
    }
}

/// Hosted. Learns from the finished games of the PGN file at `path`, into the file of the option
/// `BookLearningFile`: for each side whose name holds `player`, in either letter case, or with
/// NULL for both. It counts the games in `games`, which may be NULL. A game that can't be read is
/// left out, with a notice, and a repair gets one too. `UCI_Chess960` gives the variant of games
/// that name none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_learn_pgn(
    engine: *mut InlayEngine,
    path: *const c_char,
    player: *const c_char,
    games: *mut u64,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let count = pointers::optional_output(games)?;
            let path = path_of(pointers::text(path)?)?;
            let Ok(player) = str::from_utf8(pointers::optional_text(player).unwrap_or_default())
            else {
                return refuse(INLAY_ERROR_INVALID_VALUE, "the player's name isn't UTF-8");
            };
            ordinary_size(path)?;
            let file = BufReader::new(File::open(path).map_err(failure("read"))?);
            let (mut games, mut notices, variant) = (0, Vec::new(), inner.stated_variant());
            inner.update_learning_file(|learn| {
                let (player, record) = (player.trim().to_lowercase(), Record::default());
                let (faults, repairs) = (Vec::new(), Vec::new());
                let mut study = Study { player, learn, record, games: 0, faults, repairs };
                study.read(file, variant)?;
                (games, notices) = (study.games, [study.faults, study.repairs].concat());
                Ok(())
            })?;
            inner.hosted.notices = notices.into();
            if let Some(count) = count {
                count.write(games);
            }
            Ok(())
        })
    }
}
