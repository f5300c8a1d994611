//! The state of a run, saved after each round so that it can go on after any interruption.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::optimiser::Optimiser;

const VERSION: u32 = 1;

/// The mean losses after one round.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Round {
    pub samples: u64,
    pub training: f64,
    pub held_out: f64,
}

/// The file is one line of this in JSON, and then the optimiser's floats.
#[derive(Serialize, Deserialize)]
struct Preamble {
    version: u32,
    recipe: String,
    rounds: Vec<Round>,
}

pub fn save(path: &Path, recipe: &str, rounds: &[Round], optimiser: &Optimiser) -> Result<()> {
    let preamble = Preamble { version: VERSION, recipe: recipe.into(), rounds: rounds.into() };
    let mut bytes = serde_json::to_vec(&preamble)?;
    bytes.push(b'\n');
    for floats in [&optimiser.parameters, &optimiser.means, &optimiser.squares] {
        bytes.extend(floats.iter().flat_map(|float| float.to_le_bytes()));
    }
    crate::files::replace(path, &bytes)
}

/// Restores `optimiser` and gives the rounds done; none if there is no checkpoint.
pub fn resume(path: &Path, recipe: &str, optimiser: &mut Optimiser) -> Result<Vec<Round>> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        read => read?,
    };
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let preamble: Preamble =
        serde_json::from_slice(parts.next().unwrap_or_default()).context("it is no checkpoint")?;
    ensure!(preamble.version == VERSION, "it has version {}", preamble.version);
    ensure!(preamble.recipe == recipe, "it is of a run with other settings: {}", preamble.recipe);
    let stored = parts.next().unwrap_or_default().as_chunks().0;
    ensure!(stored.len() == 3 * optimiser.parameters.len(), "it is cut short");
    let floats =
        optimiser.parameters.iter_mut().chain(&mut optimiser.means).chain(&mut optimiser.squares);
    for (float, &bytes) in floats.zip(stored) {
        *float = f32::from_le_bytes(bytes);
    }
    Ok(preamble.rounds)
}
