//! What rounding took from a network's weights, kept beside its file for the next training.
//!
//! A network that is trained from rounded weights would gather one more rounding's noise each time.
//!
//! The file is [`MAGIC`], a CRC-32, and an `i8` for each byte of the network's body, in [`STEPS`]
//! to one of its own. The CRC is of that body and those remainders, so it ties the two together.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files::{self, Kind};

pub const MAGIC: [u8; 8] = *b"INLAYREM";
pub const STEPS: f32 = 8.0;

/// Where the remainders of the file `network` lie.
pub fn beside(network: &Path) -> PathBuf {
    network.with_added_extension("remainders")
}

fn preamble(body: &[u8], remainders: &[u8]) -> Vec<u8> {
    let checksum = crc32fast::hash(&[body, remainders].concat());
    [&MAGIC[..], &checksum.to_le_bytes()].concat()
}

/// The remainders in `file`, unless they are damaged or of a network with another `body`.
pub fn decode(file: &[u8], body: &[u8]) -> Option<Vec<u8>> {
    let (found, remainders) = file.split_at(file.len().checked_sub(body.len())?);
    (found == preamble(body, remainders)).then(|| remainders.to_vec())
}

/// Those of the file `network`, which has this `body`. A network is whole without them.
pub fn read(network: &Path, body: &[u8]) -> Result<Option<Vec<u8>>> {
    let path = beside(network);
    let file = match std::fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.with_context(|| format!("can't read {}", path.display()))?,
    };
    let remainders = decode(&file, body);
    if remainders.is_none() {
        tell!("{} is damaged or another network's, so it is left out", path.display());
    }
    Ok(remainders)
}

pub fn write(network: &Path, body: &[u8], remainders: &[u8]) -> Result<()> {
    let path = beside(network);
    files::check_output(&path, Kind::Remainders, [network])?;
    files::replace(&path, &[&preamble(body, remainders), remainders].concat())
}
