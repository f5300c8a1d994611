//! A game whose moves can be taken back.

use std::mem::MaybeUninit;

use anyhow::{Context, Result};
use inlay::InlayUndo;

use super::{Board, c_text, check};

#[derive(Clone)]
pub struct Record {
    start: Board,
    board: Board,
    moves: Vec<String>,
    history: Vec<InlayUndo>,
}

impl Record {
    pub fn new(start: &Board) -> Self {
        Self { start: *start, board: *start, moves: Vec::new(), history: Vec::new() }
    }

    pub fn start(&self) -> &Board {
        &self.start
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    pub fn play(&mut self, uci: &str) -> Result<()> {
        let (text, mut undo) = (c_text(uci)?, MaybeUninit::<InlayUndo>::zeroed());
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_board_play(&raw mut self.board.0, text.as_ptr(), undo.as_mut_ptr(), error)
        })?;
        // SAFETY: any bytes are an `InlayUndo`.
        self.history.push(unsafe { undo.assume_init() });
        self.moves.push(uci.to_owned());
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        let undo = self.history.pop().context("there is no move to take back")?;
        self.moves.pop();
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_board_undo(&raw mut self.board.0, &raw const undo, error)
        })
    }

    /// An `INLAY_OUTCOME_`.
    pub fn outcome(&self) -> Result<u32> {
        let (board, history, mut outcome) = (&raw const self.board.0, &self.history, 0);
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_board_outcome(
                board,
                history.as_ptr(),
                history.len(),
                &raw mut outcome,
                error,
            )
        })?;
        Ok(outcome)
    }
}
