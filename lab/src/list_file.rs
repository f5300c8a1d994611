//! Text files with an entry on each line, however they were saved.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use inlay_core::unstable::Decoder;

/// Each entry, with the number of its line. Blank lines, and those that begin with `#`, `%`, `;` or
/// `//`, are passed over.
pub fn entries(path: &Path) -> Result<Vec<(usize, String)>> {
    let is_entry = |&(_, line): &(_, &str)| {
        !(line.is_empty() || line.starts_with(['#', '%', ';']) || line.starts_with("//"))
    };
    let text = text(path)?;
    let entries = (1..).zip(text.lines().map(bare)).filter(is_entry);
    Ok(entries.map(|(number, line)| (number, line.into())).collect())
}

/// The line without its margins, or the quotes that a spreadsheet put round it.
fn bare(line: &str) -> &str {
    let line = line.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{1a}');
    let unquoted = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|inner| !inner.contains('"')).unwrap_or(line)
}

fn text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| format!("can't read {}", path.display()))?;
    let (mut decoder, mut rest) = (Decoder::default(), &bytes[..]);
    let letters = std::iter::from_fn(|| decoder.next(&mut rest, true));
    let text = letters.filter(|&letter| letter != '\u{feff}').collect();
    ensure!(!decoder.is_compressed(), "{} is compressed: unpack it first", path.display());
    Ok(text)
}
