//! Lines in and out.

use std::fmt::Arguments;
use std::io::{self, BufRead, Read, Write};

/// Room for a game of three million plies.
pub const MAX_LINE_BYTES: usize = 16 << 20;

/// One line of input.
pub enum Input {
    Line(String),
    /// A line of more than [`MAX_LINE_BYTES`], which was passed over.
    TooLong,
}

pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = Input> {
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = (&mut input).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
        if length.ok()? > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
            return Some(Input::TooLong);
        }
        let text = String::from_utf8_lossy(&line);
        (!line.is_empty()).then(|| Input::Line(text.trim_start_matches('\u{feff}').to_owned()))
    })
}

/// Prints a line in one write, so that no other thread's comes between its parts.
macro_rules! say {
    ($($format:tt)*) => {
        $crate::console::write_line(format_args!($($format)*))
    };
}
pub(crate) use say;

pub fn write_line(line: Arguments) {
    if let Err(error) = io::stdout().write_all(format!("{line}\n").as_bytes()) {
        // Nobody listens any more.
        if error.kind() == io::ErrorKind::BrokenPipe {
            std::process::exit(0);
        }
        eprintln!("error: the output can't be written: {error}");
        std::process::exit(1);
    }
}

/// A user's text, fit to stand in a message.
pub fn quote(text: &str) -> String {
    const MOST_LETTERS: usize = 100;
    let shown: String = text.chars().take(MOST_LETTERS).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", shown.replace(char::is_control, " "))
}

/// Refuses text whose bytes were replaced as it was read: as a path it would name another file.
pub fn exact(text: &str) -> anyhow::Result<&str> {
    anyhow::ensure!(!text.contains(char::REPLACEMENT_CHARACTER), "the text isn't UTF-8");
    Ok(text)
}
