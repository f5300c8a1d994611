//! The positions of the main lines of a PGN file.

use std::mem::take;

use anyhow::{Context, Result};
use inlay::{INLAY_PGN_ERROR, INLAY_PGN_GAME_END, INLAY_PGN_GAME_START};
use inlay::{INLAY_PGN_MOVE, INLAY_PGN_NOTICE, INLAY_PGN_SETUP};

use super::source::{Content, Item, Notation, Place, Text};
use crate::api::{PgnEvent, PgnReader};
use crate::console::quote;

pub struct Games {
    reader: PgnReader<Text>,
    begun: u64,
    /// The number of the one that is being read.
    game: Option<u64>,
    /// It has no row yet, since that names the move that is played in it.
    position: Option<Position>,
    notes: Vec<String>,
    /// It follows the last position that could be read.
    fault: Option<Item>,
}

struct Position {
    line: u64,
    ply: u64,
    chess960: bool,
    /// As far back as a repetition could reach.
    fen: String,
    moves: String,
}

impl Games {
    pub fn new(text: Text, notation: &Notation) -> Result<Self> {
        let mut reader = PgnReader::new(text, notation.chess960)?;
        reader.set_letters(notation.letters.as_deref().unwrap_or_default()).context("--letters")?;
        Ok(Self { reader, begun: 0, game: None, position: None, notes: Vec::new(), fault: None })
    }

    pub fn next(&mut self) -> Result<Option<Item>> {
        loop {
            if let Some(fault) = self.fault.take() {
                return Ok(Some(fault));
            }
            let Some(event) = self.reader.next()? else { return Ok(None) };
            if let Some(item) = self.follow(&event)? {
                return Ok(Some(item));
            }
        }
    }

    fn follow(&mut self, event: &PgnEvent) -> Result<Option<Item>> {
        match event.kind {
            INLAY_PGN_GAME_START => {
                self.begun += 1;
                self.game = Some(self.begun);
            }
            INLAY_PGN_SETUP => {
                let (line, chess960) = (event.line, event.value as u32 == inlay::INLAY_CHESS960);
                let (fen, moves) = (self.reader.board()?.portable_fen()?, String::new());
                self.position = Some(Position { line, ply: 0, chess960, fen, moves });
            }
            INLAY_PGN_MOVE if event.depth == 0 => {
                let item = self.item(Some(&event.uci));
                self.play(event)?;
                return Ok(item);
            }
            INLAY_PGN_NOTICE => self.notes.push(describe(event)),
            INLAY_PGN_GAME_END | INLAY_PGN_ERROR => {
                let last = self.item(None);
                self.position = None;
                let game = self.game.take();
                self.fault = (event.kind == INLAY_PGN_ERROR).then(|| Item {
                    place: Place { line: event.line, game, ..Place::default() },
                    content: Content::Fault(describe(event)),
                    chess960: None,
                    notes: take(&mut self.notes),
                });
                return Ok(last);
            }
            _ => {}
        }
        Ok(None)
    }

    fn play(&mut self, event: &PgnEvent) -> Result<()> {
        let Some(position) = &mut self.position else { return Ok(()) };
        (position.line, position.ply) = (event.line, position.ply + 1);
        let board = self.reader.board()?;
        if board.info()?.halfmove_clock == 0 {
            (position.fen, position.moves) = (board.portable_fen()?, String::new());
        } else {
            position.moves.extend([" ", &event.uci]);
        }
        Ok(())
    }

    fn item(&mut self, played: Option<&str>) -> Option<Item> {
        let Position { line, ply, chess960, ref fen, ref moves } = *self.position.as_ref()?;
        Some(Item {
            place: Place {
                line,
                game: self.game,
                ply: Some(ply),
                played: played.map(str::to_owned),
            },
            content: Content::Game { fen: fen.clone(), moves: moves.clone() },
            chess960: Some(chess960),
            notes: take(&mut self.notes),
        })
    }
}

fn describe(event: &PgnEvent) -> String {
    if event.kind == INLAY_PGN_ERROR && event.value == inlay::INLAY_ERROR_AMBIGUOUS_VARIANT {
        "the game names no variant, and its castling rights only fit Chess960, so pass \
         --chess960, or --chess960=false to drop them"
            .to_owned()
    } else if event.name.is_empty() {
        event.text.clone()
    } else {
        format!(
            "{}: {}",
            event.text.replace("the option `letters`", "--letters"),
            quote(&event.name)
        )
    }
}
