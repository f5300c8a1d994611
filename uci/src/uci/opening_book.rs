//! The positions from which `genfens` starts. A book may have millions, and each of many processes
//! draws a few, so only the places of its lines are kept.

use std::fs::{self, File};
use std::io::{BufReader, Seek, SeekFrom};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use inlay::{INLAY_REPAIR_MISSING_FIELDS, INLAY_REPAIR_TRAILING_TEXT};

use crate::api::Board;
use crate::console::{exact, quote};
use crate::display;
use crate::position_lines::PositionLines;

/// So many positions are read at once, which shows a file of another kind for what it is.
const CHECKED_POSITIONS: usize = 1000;

pub struct OpeningBook {
    file: File,
    offsets: Vec<u64>,
    /// Otherwise each position's own castling rights decide.
    is_chess960: bool,
    /// The repairs that need no more telling.
    told: u32,
}

impl OpeningBook {
    pub fn open(path: &str, is_chess960: bool) -> Result<Self> {
        ensure!(fs::metadata(exact(path)?)?.is_file(), "that is no ordinary file");
        let file = File::open(path)?;
        let mut lines = PositionLines::new(BufReader::with_capacity(1 << 16, file.try_clone()?));
        // Every line of EPD has these two.
        let told = INLAY_REPAIR_MISSING_FIELDS | INLAY_REPAIR_TRAILING_TEXT;
        let mut book = Self { file, offsets: Vec::new(), is_chess960, told };
        while let Some(line) = lines.next()? {
            if book.offsets.len() < CHECKED_POSITIONS {
                book.read(&line.text()).with_context(|| format!("line {}", line.number))?;
            }
            book.offsets.push(line.offset);
        }
        ensure!(!book.offsets.is_empty(), "it has no positions");
        Ok(book)
    }

    pub fn draw(&mut self, random: &mut Rng) -> Result<Board> {
        let offset = self.offsets[random.u64(..self.offsets.len() as u64) as usize];
        self.file.seek(SeekFrom::Start(offset))?;
        let mut lines = PositionLines::new(BufReader::new(&self.file));
        let fen = lines.next()?.context("the book has changed")?.text();
        self.read(&fen).with_context(|| format!("the book's line {}", quote(&fen)))
    }

    fn read(&mut self, fen: &str) -> Result<Board> {
        let read = if self.is_chess960 {
            Board::new(Some(fen), true)
        } else {
            Board::of_either_variant(fen)
        };
        let (board, repairs) = read?;
        if let Some(repairs) = display::repairs(repairs & !self.told) {
            eprintln!("note: {repairs}, first in {}", quote(fen));
        }
        self.told |= repairs;
        Ok(board)
    }
}
