//! Files with a FEN or an EPD on each line.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use inlay_core::{Epd, Position, Repairs, Variant};

use crate::list_file;

/// Reads each position of a file with `read`. A line that can't be read is an error that names it.
pub fn load<T>(
    path: &Path,
    variant: Variant,
    mut read: impl FnMut(&Epd) -> Result<T>,
) -> Result<Vec<T>> {
    let name = path.display();
    let (mut entries, mut lost_rights) = (Vec::new(), Vec::new());
    for &(number, ref line) in &list_file::entries(path)? {
        let entry = Epd::parse(line, variant).map_err(Into::into).and_then(|epd| read(&epd));
        entries.push(entry.with_context(|| format!("{name}, line {number}"))?);
        if Position::from_fen(line, variant)?.1.contains(Repairs::CASTLING) {
            lost_rights.push(number);
        }
    }
    if let [first, ..] = lost_rights[..] {
        tell!(
            "warning: {name}, line {first} ({} in all): a castling right lacks its king or rook \
             and was dropped; Chess960 needs --chess960",
            lost_rights.len()
        );
    }
    ensure!(!entries.is_empty(), "{name} has no positions");
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fens(bytes: &[u8]) -> Result<Vec<String>> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        load(file.path(), Variant::Standard, |epd| Ok(epd.position().fen().to_string()))
    }

    #[test]
    fn a_list_saved_on_windows_reads_like_a_clean_one() {
        let text =
            "\u{feff}# two\r\n7k/8/8/8/8/8/8/K7 w – — id \"é\";\r\n\r\n \"7k/8/8/8/8/8/8/K7 b\"";
        let expected = ["7k/8/8/8/8/8/8/K7 w - - 0 1", "7k/8/8/8/8/8/8/K7 b - - 0 1"];
        assert_eq!(fens(text.as_bytes()).unwrap(), expected);
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(fens(&utf16).unwrap(), expected);
    }

    #[test]
    fn a_bad_line_is_named() {
        let error = format!("{:#}", fens(b"\n8/8/8/8/8/8/8/K7 w").unwrap_err());
        assert!(error.ends_with("line 2: Black has no king"), "{error}");
        assert!(fens(b"").unwrap_err().to_string().ends_with("has no positions"));
    }
}
