//! A trainer on disk, so that a run can go on after any interruption.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::trainer::Trainer;
use super::weights::{Shape, Weights};

const VERSION: u32 = 8;

/// The file is one line of this in JSON, and then the floats of the weights, of their average and
/// of the optimiser.
#[derive(Serialize, Deserialize)]
struct Preamble<Notes> {
    version: u32,
    shape: Shape,
    samples: u64,
    steps: u64,
    notes: Notes,
}

/// Saves `trainer`, with the `notes` of whoever drives it.
pub fn save(path: &Path, trainer: &Trainer, notes: &impl Serialize) -> Result<()> {
    let Trainer { weights, average, optimiser, samples } = trainer;
    let (shape, steps) = (weights.shape, optimiser.steps);
    let preamble = Preamble { version: VERSION, shape, samples: *samples, steps, notes };
    let mut bytes = serde_json::to_vec(&preamble)?;
    bytes.push(b'\n');
    for matrix in weights.layers.iter().chain(&average.layers).chain(&optimiser.moments) {
        bytes.extend(matrix.floats().iter().flat_map(|float| float.to_le_bytes()));
    }
    crate::files::replace(path, &bytes)
}

/// `None` if there is no checkpoint.
pub fn load<Notes: DeserializeOwned>(path: &Path) -> Result<Option<(Trainer, Notes)>> {
    let loaded = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(Into::into).and_then(|bytes| decode(&bytes)),
    };
    loaded.map(Some).with_context(|| format!("can't go on from {}", path.display()))
}

fn decode<Notes: DeserializeOwned>(bytes: &[u8]) -> Result<(Trainer, Notes)> {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let Preamble { version, shape, samples, steps, notes } =
        serde_json::from_slice(parts.next().unwrap_or_default())
            .context("it is no checkpoint of this command in this release")?;
    ensure!(version == VERSION, "it has version {version}");
    let mut trainer = Trainer { samples, ..Trainer::new(Weights::zeros(shape)) };
    trainer.optimiser.steps = steps;
    let Trainer { weights, average, optimiser, .. } = &mut trainer;
    let mut stored = parts.next().unwrap_or_default().as_chunks().0.iter();
    for matrix in weights.layers.iter_mut().chain(&mut average.layers).chain(&mut optimiser.moments)
    {
        for float in matrix.floats_mut() {
            *float = f32::from_le_bytes(*stored.next().context("it is cut short")?);
        }
    }
    Ok((trainer, notes))
}
