//! Writing files so that a kill leaves the old one or the new one, and never a part of either.

use std::path::Path;

use anyhow::{Context, Result};

/// Writes all of `bytes` to `path`, or leaves it as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("draft");
    let written = std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path));
    written.with_context(|| format!("can't write {}", path.display()))
}
