//! Writing files so that nothing is lost: neither an input, nor the old file to a kill.

use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Refuses an `output` that would replace one of the `inputs`.
pub fn ensure_distinct(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    let Ok(existing) = output.canonicalize() else { return Ok(()) };
    let is_input = inputs
        .into_iter()
        .any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == existing));
    ensure!(!is_input, "the output, {}, is one of the inputs", output.display());
    Ok(())
}

/// Writes all of `bytes` to `path`, or leaves it as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("draft");
    let written = std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path));
    written.with_context(|| format!("can't write {}", path.display()))
}
