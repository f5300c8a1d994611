//! Choosing the protocol.

use anyhow::Result;

use crate::console::Input;
use crate::{uci, xboard};

/// Speaks the protocol that the first command belongs to, until the input ends.
pub fn serve(input: impl Iterator<Item = Input>) -> Result<()> {
    let is_blank = |input: &Input| matches!(input, Input::Line(line) if line.trim().is_empty());
    let mut input = input.filter(|input| !is_blank(input)).peekable();
    match input.peek() {
        Some(Input::Line(first)) if xboard::is_greeting(first) => xboard::serve(input),
        _ => uci::serve(input, uci::Client::Dialogue),
    }
}
