//! An engine, its options and its game.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use anyhow::{Context, Result};
use inlay::{InlayBench, InlayEngine, InlayEvaluation, InlayOption};

use super::{Board, attempt, c_text, check, explain, explain_move, list, sized, written};
use crate::console::{exact, quote};

/// Longer than any path.
const VALUE_CAPACITY: usize = 64 << 10;

pub struct Engine(pub(super) *mut InlayEngine);

// SAFETY: any thread may call an engine, one at a time.
unsafe impl Send for Engine {}

pub fn options() -> Result<Vec<InlayOption>> {
    // SAFETY: every pointer is to a live value.
    list(sized::<InlayOption>(|option| &mut option.size), |index, option, error| unsafe {
        inlay::inlay_option_info(index, option, error)
    })
}

impl Engine {
    pub fn new() -> Result<Self> {
        let mut engine = null_mut();
        // SAFETY: every pointer is null or to a live value.
        check(|error| unsafe { inlay::inlay_engine_new(null(), &raw mut engine, error) })?;
        Ok(Self(engine))
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let context = || format!("option {}", quote(name));
        let (c_name, value) = (c_text(name)?, c_text(exact(value).with_context(context)?)?);
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_engine_set_option(self.0, c_name.as_ptr(), value.as_ptr(), error)
        })
        .with_context(context)
    }

    pub fn option(&self, name: &str) -> Result<String> {
        let name = c_text(name)?;
        // SAFETY: every pointer is to a live value.
        written(VALUE_CAPACITY, |value, capacity, error| unsafe {
            inlay::inlay_engine_get_option(self.0, name.as_ptr(), value, capacity, error)
        })
    }

    pub fn is_on(&self, name: &str) -> Result<bool> {
        Ok(self.option(name)? == "true")
    }

    /// A protocol has said which variant is meant, even by leaving its option as it is.
    pub fn state_variant(&mut self) -> Result<()> {
        self.set_option("UCI_Chess960", &self.option("UCI_Chess960")?)
    }

    /// Sets the game, and gives the `INLAY_REPAIR_` bits that its FEN needed.
    pub fn set_position(&mut self, fen: Option<&str>, moves: &str) -> Result<u32> {
        let (fen, c_moves) = (fen.map(c_text).transpose()?, c_text(moves)?);
        let fen = fen.as_deref().map_or(null(), CStr::as_ptr);
        // SAFETY: every pointer is null or to a live value.
        attempt(|error| unsafe {
            inlay::inlay_engine_set_position(self.0, fen, c_moves.as_ptr(), error)
        })
        .map_err(|error| {
            if error.input == 1 { explain_move(&error, moves) } else { explain(&error) }
        })?;
        let mut repairs = 0;
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_engine_take_repairs(self.0, &raw mut repairs, error)
        })?;
        Ok(repairs)
    }

    pub fn board(&self) -> Result<Board> {
        // SAFETY: every pointer is to a live value.
        Board::set_by(|board, error| unsafe { inlay::inlay_engine_board(self.0, board, error) })
    }

    pub fn clear(&mut self) -> Result<()> {
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe { inlay::inlay_engine_clear(self.0, error) })
    }

    pub fn evaluate(&mut self) -> Result<InlayEvaluation> {
        let mut found = sized::<InlayEvaluation>(|evaluation| &mut evaluation.size);
        // SAFETY: every pointer is null or to a live value.
        check(|error| unsafe { inlay::inlay_evaluate(self.0, null(), &raw mut found, error) })?;
        Ok(found)
    }

    pub fn bench(&mut self, depth: Option<u32>) -> Result<InlayBench> {
        let (mut bench, depth) = (sized::<InlayBench>(|bench| &mut bench.size), depth.unwrap_or(0));
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe { inlay::inlay_engine_bench(self.0, depth, &raw mut bench, error) })?;
        Ok(bench)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // SAFETY: the engine is ours, and no call is in it.
        unsafe { inlay::inlay_engine_free(self.0, null_mut()) };
    }
}
