//! Writing files so that nothing is lost: no input, no file of another kind, and not the old file
//! to a kill.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use inlay_core::unstable::policy::{BIASES, DIMENSIONS, EMBEDDINGS};
use inlay_core::unstable::{Header, human};

/// What a command writes.
#[derive(Clone, Copy)]
pub enum Kind {
    Book,
    ClassicWeights,
    Graph,
    Network,
    People,
    Policy,
    Remainders,
}

impl Kind {
    /// Enough of a file to tell its kind.
    const START: u64 = 4096;

    fn name(self) -> &'static str {
        match self {
            Self::Book => "Polyglot book",
            Self::ClassicWeights => "file of the classic evaluation's weights",
            Self::Graph => "graph that the lab drew",
            Self::Network => "network",
            Self::People => "model of people's moves",
            Self::Policy => "move policy",
            Self::Remainders => "file of a network's remainders",
        }
    }

    /// Whether a file of so many bytes that begins with `start` is of this kind.
    fn describes(self, start: &[u8], length: u64) -> bool {
        let is_text = !start.iter().any(|&byte| byte < b'\t');
        match self {
            Self::Book => {
                let keys = start.as_chunks::<16>().0.iter().map(|entry| &entry[..8]);
                !is_text && length.is_multiple_of(16) && keys.is_sorted()
            }
            Self::ClassicWeights => start.starts_with(b"//! What each term is worth"),
            Self::Graph => start.starts_with(b"<svg width=\"800\""),
            Self::Network => start.starts_with(&Header::MAGIC),
            Self::People => !is_text && length == human::FILE_BYTES as u64,
            Self::Policy => !is_text && length == (BIASES + EMBEDDINGS * DIMENSIONS) as u64,
            Self::Remainders => start.starts_with(&crate::remainders::MAGIC),
        }
    }
}

/// Refuses an `output` that would replace one of the `inputs`, or a file of another `kind`.
pub fn check_output(
    output: &Path,
    kind: Kind,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    let name = output.display();
    let Ok(existing) = output.canonicalize() else { return Ok(()) };
    let is_input = inputs
        .into_iter()
        .any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == existing));
    ensure!(!is_input, "the output, {name}, is one of the inputs");
    let (metadata, mut start) = (existing.metadata()?, Vec::new());
    ensure!(metadata.is_file(), "the output, {name}, is no ordinary file");
    File::open(&existing)
        .and_then(|file| file.take(Kind::START).read_to_end(&mut start))
        .with_context(|| format!("can't read {name}"))?;
    ensure!(
        start.is_empty() || kind.describes(&start, metadata.len()),
        "the output, {name}, is no {}, so it is left as it is: name another file",
        kind.name()
    );
    Ok(())
}

/// Writes all of `bytes` to `path`, or leaves it as it was. A link stays a link.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.commit()));
    written.with_context(|| format!("can't write {}", path.display()))
}
