//! A run of a suite, saved as JSON Lines: a header, and then each attempt as it ends.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Problem;
use crate::player::Spec;
use crate::stats::escape;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize, PartialEq, Eq)]
pub struct Header {
    version: u32,
    pub engine: String,
    engine_fingerprint: u32,
    pub suite_fingerprint: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Attempt {
    /// The position's place in the suite, counted from 1.
    pub number: usize,
    pub id: String,
    pub solved: bool,
    pub answer: String,
}

impl Attempt {
    pub fn name(&self) -> String {
        if self.id.is_empty() { self.number.to_string() } else { escape(&self.id) }
    }
}

pub struct Run {
    pub header: Header,
    pub attempts: BTreeMap<usize, Attempt>,
}

impl Run {
    pub fn new(spec: &Spec, problems: &[Problem]) -> Result<Self> {
        let mut suite = crc32fast::Hasher::new();
        for problem in problems {
            suite.update(problem.position.fen().as_bytes());
            suite.update(problem.wanted().as_bytes());
        }
        let header = Header {
            version: VERSION,
            engine: format!("{} at {}", spec.name, spec.limits),
            engine_fingerprint: spec.fingerprint()?,
            suite_fingerprint: suite.finalize(),
        };
        Ok(Self { header, attempts: BTreeMap::new() })
    }

    pub fn read(path: &Path) -> Result<Self> {
        let run = std::fs::read(path)
            .map_err(Into::into)
            .and_then(|bytes| Self::parse(whole_lines(&bytes)));
        run.with_context(|| format!("can't read {}", path.display()))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let mut values = serde_json::Deserializer::from_slice(bytes);
        let header = Header::deserialize(&mut values).context("it is no saved run of a suite")?;
        let version = header.version;
        ensure!(version == VERSION, "it has version {version}, and this program reads {VERSION}");
        let attempts =
            values.into_iter().map(|attempt| attempt.map(|own: Attempt| (own.number, own)));
        Ok(Self { header, attempts: attempts.collect::<Result<_, _>>()? })
    }

    pub fn solved(&self) -> usize {
        self.attempts.values().filter(|attempt| attempt.solved).count()
    }
}

/// Leaves out a last line that a kill cut short.
fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1)]
}

pub struct RunFile(File);

impl RunFile {
    /// Opens or creates the file, and gives `run` the attempts that it has.
    pub fn open(path: &Path, run: &mut Run) -> Result<Self> {
        Self::resume(path, run).with_context(|| format!("can't write to {}", path.display()))
    }

    fn resume(path: &Path, run: &mut Run) -> Result<Self> {
        let mut file = Self(OpenOptions::new().read(true).append(true).create(true).open(path)?);
        file.0.try_lock().context("another process is writing it")?;
        let mut bytes = Vec::new();
        file.0.read_to_end(&mut bytes)?;
        if serde_json::to_vec(&run.header)?.starts_with(&bytes) {
            file.0.set_len(0)?;
            file.append(&run.header)?;
        } else {
            let earlier = Run::parse(whole_lines(&bytes))?;
            ensure!(
                earlier.header == run.header,
                "it has a run of another suite, program or settings"
            );
            file.0.set_len(whole_lines(&bytes).len() as u64)?;
            *run = earlier;
        }
        Ok(file)
    }

    pub fn append(&mut self, line: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(line)? + "\n";
        self.0.write_all(line.as_bytes()).context("can't save the run")
    }
}
