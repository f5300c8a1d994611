//! The positions that a command works on: one from its arguments, or many from its input.

use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::api::{Board, Engine};
use crate::console::quote;
use crate::display;
use crate::position_lines::PositionLines;

const START: &str = "startpos";

#[derive(Args)]
pub struct Game {
    /// The position, with or without quotes; startpos; or - for each line of the standard input
    /// [default: what is piped in, or else startpos]
    fen: Vec<String>,
    /// Moves to play from it first, in SAN or UCI, such as "1. e4 e5 2. Nf3"
    #[arg(long)]
    moves: Option<String>,
    /// Play Chess960, where castling is written as the king taking its rook; with =false, drop
    /// castling rights that standard chess doesn't have
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub(super) chess960: Option<bool>,
}

impl Game {
    /// Gives the engine each game in turn, and `work` the position that it reaches.
    pub fn for_each(
        &self,
        engine: &mut Engine,
        mut work: impl FnMut(&mut Engine, &Board) -> Result<()>,
    ) -> Result<()> {
        if let Some(chess960) = self.chess960 {
            engine.set_option("UCI_Chess960", &chess960.to_string())?;
        }
        let fen = self.fen.join(" ");
        if fen == "-" || self.fen.is_empty() && !io::stdin().is_terminal() {
            if fen == "-" || has_input().context("the standard input")? {
                return self.for_each_line(engine, &mut work);
            }
            eprintln!("note: no position was given or piped in, so this is startpos");
        }
        let board = self.set_up(engine, if self.fen.is_empty() { START } else { &fen }, "")?;
        work(engine, &board)
    }

    /// A bad position costs no other its result.
    fn for_each_line(
        &self,
        engine: &mut Engine,
        work: &mut impl FnMut(&mut Engine, &Board) -> Result<()>,
    ) -> Result<()> {
        let (mut lines, mut count, mut refused) = (PositionLines::new(io::stdin().lock()), 0, 0);
        while let Some(line) = lines.next().context("the standard input")? {
            count += 1;
            let place = format!("line {}: ", line.number);
            match self.set_up(engine, &line.text(), &place) {
                Ok(board) => engine.clear().and_then(|()| work(engine, &board))?,
                Err(error) => {
                    eprintln!("error: {place}{error:#}");
                    refused += 1;
                }
            }
        }
        ensure!(count > 0, "the standard input has no position");
        ensure!(refused == 0, "{refused} of {count} positions were refused");
        Ok(())
    }

    fn set_up(&self, engine: &mut Engine, fen: &str, place: &str) -> Result<Board> {
        let fen = (fen != START).then_some(fen);
        if let Some(repairs) = display::repairs(engine.set_position(fen, "")?) {
            eprintln!("note: {place}{repairs}");
        }
        let (mut board, mut moves) = (engine.board()?, Vec::new());
        let words = self.moves.iter().flat_map(|moves| moves.split_whitespace());
        for word in words.map(without_move_number).filter(|word| !["", "e.p."].contains(word)) {
            let uci = board.uci(word).with_context(|| format!("move {}", quote(word)))?;
            board.play(&uci)?;
            moves.push(uci);
        }
        engine.set_position(fen, &moves.join(" "))?;
        Ok(board)
    }
}

/// A silent pipe may yet bring positions, so it is waited for, but not without a word.
fn has_input() -> io::Result<bool> {
    let (_waiting, ended) = mpsc::channel::<()>();
    thread::Builder::new().spawn(move || {
        if ended.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
            eprintln!("note: waiting for positions on the standard input; give a FEN or startpos");
        }
    })?;
    Ok(!io::stdin().lock().fill_buf()?.is_empty())
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
