//! Choosing the protocol.

use anyhow::Result;

use crate::console::Input;
use crate::uci;

/// Speaks the protocol that the first command belongs to, until the input ends.
pub fn serve(input: impl Iterator<Item = Input>) -> Result<()> {
    let is_blank = |input: &Input| matches!(input, Input::Line(line) if line.trim().is_empty());
    uci::serve(input.filter(|input| !is_blank(input)))
}
