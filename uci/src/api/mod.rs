//! Safe Rust over the C functions. All of the program's `unsafe` is under this module.

mod board;
mod book;
mod engine;
mod entry;
mod game;
mod pgn;
mod search;
mod styles;
mod table;

use std::ffi::{CStr, CString, c_char};

use anyhow::{Result, anyhow, bail};
pub use board::{Board, describe_repairs};
use bytemuck::Zeroable;
pub use engine::{Engine, options};
pub use game::Game;
use inlay::{INLAY_END, INLAY_OK, InlayError, InlayStatus};
pub use pgn::{PgnEvent, PgnReader};
pub use search::Control;
pub use styles::zone;

use crate::console::quote;

/// A zeroed struct that has its `size`.
pub fn sized<T: Zeroable>(size: fn(&mut T) -> &mut u32) -> T {
    let mut value = T::zeroed();
    *size(&mut value) = size_of::<T>() as u32;
    value
}

/// The text in a field or buffer that the library has filled.
pub fn text(field: &[c_char]) -> &str {
    let text = CStr::from_bytes_until_nul(bytemuck::cast_slice(field)).unwrap_or_default();
    text.to_str().unwrap_or_default()
}

pub fn version() -> &'static str {
    // SAFETY: it is a constant that ends with a NUL.
    unsafe { CStr::from_ptr(inlay::inlay_version()) }.to_str().unwrap_or_default()
}

fn c_text(text: &str) -> Result<CString> {
    CString::new(text).or_else(|_| bail!("the text has a NUL byte"))
}

fn attempt(call: impl FnOnce(*mut InlayError) -> InlayStatus) -> Result<(), Box<InlayError>> {
    let mut error = InlayError::zeroed();
    if call(&raw mut error) == INLAY_OK { Ok(()) } else { Err(error.into()) }
}

fn explain(error: &InlayError) -> anyhow::Error {
    // Only the one-shot commands leave the variant unstated.
    if error.status == inlay::INLAY_ERROR_AMBIGUOUS_VARIANT {
        return anyhow!(
            "the castling rights fit Chess960 and not standard chess, so pass --chess960, or \
             --chess960=false to drop them"
        );
    }
    anyhow!("{}", text(&error.message))
}

fn check(call: impl FnOnce(*mut InlayError) -> InlayStatus) -> Result<()> {
    attempt(call).map_err(|error| explain(&error))
}

/// An error in a list of `moves`, which names the move.
fn explain_move(error: &InlayError, moves: &str) -> anyhow::Error {
    let (before, rest) = moves.split_at_checked(error.offset as usize).unwrap_or((moves, ""));
    let number = before.split_whitespace().count() + 1;
    let word = quote(rest.split_whitespace().next().unwrap_or_default());
    explain(error).context(format!("move {number} of the list, {word}"))
}

/// The text that `call` writes to a buffer of `capacity`.
fn written(
    capacity: usize,
    call: impl FnOnce(*mut c_char, usize, *mut InlayError) -> InlayStatus,
) -> Result<String> {
    let mut buffer = vec![0; capacity];
    check(|error| call(buffer.as_mut_ptr(), capacity, error))?;
    Ok(text(&buffer).to_owned())
}

/// All that `call` gives for the indices from 0 up to `INLAY_END`.
fn list<T: Copy>(
    blank: T,
    mut call: impl FnMut(u32, *mut T, *mut InlayError) -> InlayStatus,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    loop {
        let mut item = blank;
        match attempt(|error| call(items.len() as u32, &raw mut item, error)) {
            Ok(()) => items.push(item),
            Err(error) if error.status == INLAY_END => return Ok(items),
            Err(error) => return Err(explain(&error)),
        }
    }
}
