//! A network file in memory, aligned as the core needs it.

use std::path::Path;

use anyhow::{Context, Result};
use inlay_core::Network;

pub struct NetworkFile {
    padded: Vec<u8>,
    start: usize,
}

impl NetworkFile {
    pub fn new(bytes: &[u8]) -> Self {
        let mut padded = Vec::<u8>::with_capacity(bytes.len() + Network::ALIGNMENT);
        let start = padded.as_ptr().addr().wrapping_neg() % Network::ALIGNMENT;
        padded.resize(start, 0);
        padded.extend(bytes);
        Self { padded, start }
    }

    /// Reads and checks the file at `path`.
    pub fn read(path: &Path) -> Result<Self> {
        let cannot = || format!("can't use the network {}", path.display());
        let file = Self::new(&std::fs::read(path).with_context(cannot)?);
        file.network().with_context(cannot)?;
        Ok(file)
    }

    pub fn network(&self) -> Result<Network<'_>> {
        Ok(Network::from_bytes(&self.padded[self.start..])?)
    }
}
