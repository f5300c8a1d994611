//! `genfens N seed S book FILE`: openings for `OpenBench`'s data generation.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bytemuck::Zeroable;
use fastrand::Rng;
use inlay::{INLAY_SCORE_MATE, InlayLimits};

use super::{split_at_word, split_word};
use crate::api::{Board, Control, Engine};
use crate::console::{quote, say};

/// The random plies that are played, or one more, so that either side may be to move.
const PLIES_FROM_START: u32 = 8;
const PLIES_FROM_BOOK: u32 = 2;
/// An opening is kept if a search of so many nodes finds it no more lopsided than this.
const NODES: u64 = 2000;
const MOST_CENTIPAWNS: i32 = 300;
const ATTEMPTS: u32 = 1000;

pub fn run(engine: &mut Engine, arguments: &str) -> Result<()> {
    const USAGE: &str = "it is asked for like this: genfens 100 seed 7 book None";
    let (arguments, book) = split_at_word(arguments, "book").unwrap_or((arguments, "None"));
    let (count, seed) = split_at_word(arguments, "seed").unwrap_or((arguments, "0"));
    let (Ok(count), Ok(seed)) = (count.parse::<u64>(), seed.parse::<u64>()) else { bail!(USAGE) };

    let chess960 = engine.is_on("UCI_Chess960")?;
    // OpenBench may add words of its own after the book.
    let book = if Path::new(book).exists() { book } else { split_word(book).0 };
    let (starts, plies) = match book {
        "None" => (vec![Board::new(None, chess960)?.0], PLIES_FROM_START),
        path => {
            let starts = read_book(path, chess960);
            (starts.with_context(|| format!("the book {}", quote(path)))?, PLIES_FROM_BOOK)
        }
    };
    let mut random = Rng::with_seed(seed);
    for _ in 0..count {
        say!("info string genfens {}", opening(engine, &starts, plies, &mut random)?);
    }
    Ok(())
}

fn read_book(path: &str, chess960: bool) -> Result<Vec<Board>> {
    ensure!(std::fs::metadata(path)?.is_file(), "that is no ordinary file");
    // Positions are ASCII, which is all that is left of them in any encoding once this is done.
    let is_plain = |&byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let text = String::from_utf8(std::fs::read(path)?.into_iter().filter(is_plain).collect())?;
    let text = text.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(str::trim).zip(1..);
    let lines =
        lines.filter(|(line, _)| !line.is_empty() && !line.starts_with(['#', '%', ';', '/']));
    let read = |(line, number): (&str, u64)| {
        Ok(Board::new(Some(line), chess960).with_context(|| format!("line {number}"))?.0)
    };
    let starts = lines.map(read).collect::<Result<Vec<_>>>()?;
    ensure!(!starts.is_empty(), "it has no positions");
    Ok(starts)
}

fn opening(engine: &mut Engine, starts: &[Board], plies: u32, random: &mut Rng) -> Result<String> {
    let limits = InlayLimits { nodes: NODES, ..Zeroable::zeroed() };
    for _ in 0..ATTEMPTS {
        let mut board = starts[random.u64(..starts.len() as u64) as usize];
        for _ in 0..plies + random.u32(..2) {
            let Some(uci) = random.choice(board.legal_moves()?) else { break };
            board.play(&uci)?;
        }
        let fen = board.fen()?;
        engine.set_position(Some(&fen), "")?;
        let best = engine.search("", &limits, &Control::default(), &mut |_| {})?;
        let is_open = best.score_kind != INLAY_SCORE_MATE && best.score.abs() <= MOST_CENTIPAWNS;
        if best.pv_length > 0 && is_open {
            return Ok(fen);
        }
    }
    bail!("the book's positions are all but decided")
}
