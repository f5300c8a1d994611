//! `genfens N seed S book FILE`: openings for `OpenBench`'s data generation.

use std::path::Path;

use anyhow::{Context, Result, bail};
use bytemuck::Zeroable;
use fastrand::Rng;
use inlay::{INLAY_LIMIT_FULL_STRENGTH, INLAY_SCORE_MATE, InlayLimits};

use super::opening_book::OpeningBook;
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
    let open =
        || OpeningBook::open(book, chess960).with_context(|| format!("the book {}", quote(book)));
    let mut book = (book != "None").then(open).transpose()?;
    let mut random = Rng::with_seed(seed);
    for _ in 0..count {
        let board = opening(engine, book.as_mut(), &mut random)?;
        // Without the option, only the FEN itself can say that it is of Chess960.
        say!("info string genfens {}", if chess960 { board.fen() } else { board.portable_fen() }?);
    }
    Ok(())
}

fn opening(
    engine: &mut Engine,
    mut book: Option<&mut OpeningBook>,
    random: &mut Rng,
) -> Result<Board> {
    let limits =
        InlayLimits { flags: INLAY_LIMIT_FULL_STRENGTH, nodes: NODES, ..Zeroable::zeroed() };
    for _ in 0..ATTEMPTS {
        let (mut board, plies) = match &mut book {
            Some(book) => (book.draw(random)?, PLIES_FROM_BOOK),
            None => (Board::new(None, false)?.0, PLIES_FROM_START),
        };
        for _ in 0..plies + random.u32(..2) {
            let Some(uci) = random.choice(board.legal_moves()?) else { break };
            board.play(&uci)?;
        }
        engine.set_position(Some(&board.portable_fen()?), "")?;
        let best = engine.search("", &limits, &Control::default(), &mut |_| {})?;
        let is_open = best.score_kind != INLAY_SCORE_MATE && best.score.abs() <= MOST_CENTIPAWNS;
        if best.pv_length > 0 && is_open {
            return Ok(board);
        }
    }
    bail!("the book's positions are all but decided")
}
