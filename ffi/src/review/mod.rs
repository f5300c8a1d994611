//! Reviewing games.

// In the order of the header.
mod game;

mod verdict;

mod practice;

use core::ffi::c_char;

pub use game::*;
use inlay_core::review::Themes;
use inlay_core::{Move, Variant};
pub use practice::*;
pub use verdict::*;

use crate::text::Buffer;

fn write_line(field: &mut [c_char], line: &[Move], notation: Variant) {
    let mut text = Buffer::field(field);
    for mv in line {
        text.push_item(" ", &mv.uci(notation));
    }
}

fn write_themes(text: &mut Buffer, themes: Themes) {
    themes.names().for_each(|name| text.push_item(" ", name));
}
