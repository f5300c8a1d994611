//! Where the rows go.

use std::fs::{File, TryLockError};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::has_extension;
use super::labeller::Labeller;
use super::resume::{Kept, check_method_path, method_path, resume};
use super::rows::Tally;
use super::source::Source;

const IS_THE_INPUT: &str = "the output is the input";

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
        check_method_path(path)?;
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
