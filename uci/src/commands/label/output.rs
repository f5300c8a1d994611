//! Where the rows go, and going on with a file that has some already.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use serde_json::{Map, Value};

use super::has_extension;
use super::labeller::Labeller;
use super::rows::Tally;
use super::source::Source;
use crate::console::MAX_LINE_BYTES;

const IS_THE_INPUT: &str = "the output is the input";
const WAY_OUT: &str = "name another --output, or pass --overwrite to begin anew";

pub enum Output {
    /// What can't be read back.
    Stream {
        writer: Box<dyn Write>,
        is_terminal: bool,
    },
    File {
        file: File,
        path: PathBuf,
    },
}

impl Output {
    pub fn standard(source: &Source) -> Result<Self> {
        ensure!(!source.is(Handle::stdout()), IS_THE_INPUT);
        Ok(Self::Stream { writer: Box::new(io::stdout()), is_terminal: io::stdout().is_terminal() })
    }

    pub fn file(path: &Path, source: &Source, overwrite: bool) -> Result<Self> {
        Self::open(path, source, overwrite).with_context(|| path.display().to_string())
    }

    fn open(path: &Path, source: &Source, overwrite: bool) -> Result<Self> {
        let is_packed = has_extension(path, &["gz", "bz2", "xz", "zst", "zip", "parquet", "xlsx"]);
        ensure!(!is_packed, "rows are written as plain CSV or JSON Lines, so name the file so");
        // A link such as /dev/stdout may lead to a file that the shell holds.
        if path.exists() && !path.is_file()
            || path.starts_with("/dev/fd")
            || path == Path::new("/dev/stdout")
        {
            ensure!(!(path.is_file() && source.is(Handle::from_path(path))), IS_THE_INPUT);
            let file = File::options().append(true).open(path)?;
            return Ok(Self::Stream { is_terminal: file.is_terminal(), writer: Box::new(file) });
        }
        let written = [path, &method_path(path)];
        ensure!(!written.iter().any(|path| source.is(Handle::from_path(path))), IS_THE_INPUT);
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some file systems have no locks, which is no reason to refuse them.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "another run is writing to it");
        if overwrite {
            file.set_len(0)?;
        }
        Ok(Self::File { file, path: path.to_owned() })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Stream { is_terminal: true, .. })
    }

    /// Begins the output, or takes from `source` all that has its row already.
    pub fn catch_up(&mut self, source: &mut Source, labeller: &mut Labeller) -> Result<Tally> {
        let mut kept = Kept::default();
        if let Self::File { file, path } = self {
            let method = labeller.method(&source.notation)?;
            kept = resume(file, path, &method, source, labeller)
                .with_context(|| path.display().to_string())?;
        }
        if kept.bytes == 0 {
            self.write(&labeller.layout().header())?;
        }
        Ok(kept.tally)
    }

    /// Nothing is held back, so a kill costs only the searches that are running.
    pub fn write(&mut self, rows: &str) -> Result<()> {
        let written = match self {
            Self::Stream { writer, .. } => writer.write_all(rows.as_bytes()),
            Self::File { file, .. } => file.write_all(rows.as_bytes()),
        };
        // Nobody listens any more.
        if written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            std::process::exit(0);
        }
        written.context("the output can't be written")
    }
}

/// The whole rows of an earlier run.
#[derive(Default)]
struct Kept {
    bytes: u64,
    tally: Tally,
}

fn method_path(output: &Path) -> PathBuf {
    output.with_added_extension("settings")
}

/// Leaves `file` at the end of its last whole row. One that doesn't fit the run isn't changed.
fn resume(
    file: &mut File,
    path: &Path,
    method: &Map<String, Value>,
    source: &mut Source,
    labeller: &mut Labeller,
) -> Result<Kept> {
    let method_path = method_path(path);
    if file.metadata()?.len() == 0 {
        let text = serde_json::to_string_pretty(method)? + "\n";
        fs::write(&method_path, text).with_context(|| method_path.display().to_string())?;
        return Ok(Kept::default());
    }
    let earlier = fs::read(&method_path).ok().and_then(|text| serde_json::from_slice(&text).ok());
    let Some(earlier): Option<Map<String, Value>> = earlier else {
        bail!("it exists, and no {} says how it was begun: {WAY_OUT}", method_path.display());
    };
    for (name, now) in method {
        let then = earlier.get(name).unwrap_or(now);
        let show =
            |value: &Value| if value.is_null() { "unset".to_owned() } else { value.to_string() };
        ensure!(
            then == now,
            "it was begun with {name} {}, which is now {}: repeat that, {WAY_OUT}",
            show(then),
            show(now)
        );
    }
    let kept = match_rows(BufReader::new(&*file), source, labeller)?;
    file.set_len(kept.bytes)?;
    io::Seek::seek(file, io::SeekFrom::End(0))?;
    eprintln!("note: {} has {} rows already, which are kept", path.display(), kept.tally.rows);
    Ok(kept)
}

fn match_rows(
    mut rows: impl BufRead,
    source: &mut Source,
    labeller: &mut Labeller,
) -> Result<Kept> {
    let (mut kept, mut row, layout) = (Kept::default(), Vec::new(), labeller.layout());
    loop {
        row.clear();
        (&mut rows).take(8 * MAX_LINE_BYTES as u64).read_until(b'\n', &mut row)?;
        // The row that a kill has cut off, if there is one, is made again.
        if !row.ends_with(b"\n") {
            return Ok(kept);
        }
        if kept.bytes == 0 && !layout.is_json {
            ensure!(row == layout.header().as_bytes(), "it has other columns: {WAY_OUT}");
        } else {
            let Some(item) = source.next().transpose()? else {
                bail!("it has more rows than the input has positions: {WAY_OUT}");
            };
            let subject = labeller.set_up(item);
            ensure!(
                row.starts_with(layout.beginning(&subject)?.as_bytes()),
                "its row {} isn't that of line {} of the input, so one of them has changed: {WAY_OUT}",
                kept.tally.rows + 1,
                subject.place.line
            );
            kept.tally += subject.tally();
        }
        kept.bytes += row.len() as u64;
    }
}
