//! The tablebases that a command is given.

use std::path::PathBuf;

use anyhow::{Context, Result};
use inlay_syzygy::Syzygy;

/// `None` if there are no `folders`.
pub fn open(folders: &[PathBuf]) -> Result<Option<Syzygy>> {
    if folders.is_empty() {
        return Ok(None);
    }
    let tables = Syzygy::open(folders).context("can't use the tablebases")?;
    std::iter::from_fn(|| tables.take_notice()).for_each(|notice| tell!("{notice}"));
    Ok(Some(tables))
}
