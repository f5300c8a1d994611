//! What the tuner writes: the weights as Rust, and a checkpoint.

use std::fmt::Write;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use inlay_core::unstable::tuning::{TermTable, Terms};

use super::descent::State;
use super::model::{Pair, Table};

const HEADER: &str = "\
//! What each term is worth: (middlegame, endgame). `inlay-lab tune` writes this file.

use super::Term;

#[rustfmt::skip]
pub const TUNED: &[(Term, &[(i16, i16)])] = &[
";
const PAIRS_PER_LINE: usize = 8;

/// The source of `weights.rs`, with each table in its term's shape.
pub fn source(terms: Terms, weights: &Table) -> String {
    let mut text = HEADER.to_owned();
    for TermTable { term, shape: (rows, columns), slots, .. } in terms.tables() {
        let lines = weights.0[slots].chunks(columns.min(PAIRS_PER_LINE));
        let lines: Vec<String> = lines.map(|pairs| line(pairs, rows > 1)).collect();
        let table = match &lines[..] {
            [line] if columns <= 5 => line.clone(),
            _ => format!("\n        {},\n    ", lines.join(",\n        ")),
        };
        writeln!(text, "    (Term::{term:?}, &[{table}]),").expect("a string takes any text");
    }
    text + "];\n"
}

fn line(pairs: &[Pair], aligned: bool) -> String {
    let text = pairs.iter().map(|pair| match pair.map(|value| value as i16) {
        [middlegame, endgame] if aligned => format!("({middlegame:3},{endgame:4})"),
        [middlegame, endgame] => format!("({middlegame}, {endgame})"),
    });
    text.collect::<Vec<_>>().join(", ")
}

const MAGIC: &[u8; 8] = b"INLAYTUN";
const VERSION: u32 = 1;

/// The state of a run, as little-endian words after [`MAGIC`]: the version, the run's fingerprint,
/// the epoch, the steps, the spread and the four tables; then the CRC-32 of all before it.
pub struct Checkpoint {
    pub path: PathBuf,
    /// Tells this run's checkpoint from one with other settings, files or terms.
    pub fingerprint: u32,
}

impl Checkpoint {
    fn header(&self) -> Vec<u8> {
        [&MAGIC[..], &VERSION.to_le_bytes(), &self.fingerprint.to_le_bytes()].concat()
    }

    fn encode(&self, state: &State) -> Vec<u8> {
        let tables = [&state.weights, &state.prior, &state.momentum, &state.variance];
        let values = tables.into_iter().flat_map(Table::values).map(|value| value.to_bits());
        let words = [state.epoch, state.steps, state.spread.to_bits()].into_iter().chain(values);
        let mut bytes = self.header();
        bytes.extend(words.flat_map(u32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn save(&self, state: &State) -> Result<()> {
        crate::files::replace(&self.path, &self.encode(state))
    }

    /// The saved state, if there is one.
    pub fn load(&self) -> Result<Option<State>> {
        let name = self.path.display();
        let bytes = match std::fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.with_context(|| format!("can't read {name}"))?,
        };
        let Some(body) = bytes.strip_prefix(&self.header()[..]) else {
            bail!(
                "{name} is from a run with other settings, files or weights; delete it to start afresh"
            );
        };
        let mut words = body.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        let mut next = || words.next().unwrap_or_default();
        let (epoch, steps, spread) = (next(), next(), f32::from_bits(next()));
        let mut state = State { epoch, steps, spread, ..State::default() };
        for table in
            [&mut state.weights, &mut state.prior, &mut state.momentum, &mut state.variance]
        {
            table.values_mut().fill_with(|| f32::from_bits(next()));
        }
        if self.encode(&state) != bytes {
            bail!("{name} is damaged; delete it to start afresh");
        }
        Ok(Some(state))
    }
}
