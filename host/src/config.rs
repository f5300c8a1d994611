//! What decides an engine's memory.

use crate::error::{ErrorKind, Result, refuse};
use crate::options::Profile;
use crate::profiles::{LARGEST, choose};

const MAX_THREADS: usize = 1024;

/// What decides an engine's memory. Given at the start and not as options, the table is made
/// once, and costs nothing until it is used.
///
/// ```
/// use inlay_chess::{Config, options::HashMb};
///
/// let engine = Config::new().threads(2).table_bytes(64 << 20).build()?;
/// assert_eq!(engine.get::<HashMb>(), HashMb(64));
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Config {
    pub(crate) profile: Profile,
    pub(crate) threads: usize,
    /// `None` for the profile's usual size.
    pub(crate) table_bytes: Option<usize>,
}

impl Default for Config {
    fn default() -> Self {
        Self::new()
    }
}

impl Config {
    /// The largest profile in this build, one thread, and a table of 16 MiB, 16 KiB or 1 KiB, by
    /// the profile.
    ///
    /// ```
    /// assert!(inlay_chess::Config::new().build().is_ok());
    /// ```
    pub const fn new() -> Self {
        Self { profile: LARGEST, threads: 1, table_bytes: None }
    }

    /// The size of engine to play as.
    ///
    /// ```
    /// # use inlay_chess::{Config, Profile};
    /// assert!(Config::new().profile(Profile::Tiny).memory_size()? < 16 << 10);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub const fn profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// The threads that search, from 1 to 1024.
    ///
    /// ```
    /// # use inlay_chess::Config;
    /// assert!(Config::new().threads(2).build().is_ok());
    /// assert!(Config::new().threads(0).build().is_err());
    /// ```
    pub const fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The size of the transposition table.
    ///
    /// ```
    /// # use inlay_chess::Config;
    /// assert!(Config::new().table_bytes(1 << 30).memory_size()? > 1 << 30);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub const fn table_bytes(self, bytes: usize) -> Self {
        Self { table_bytes: Some(bytes), ..self }
    }

    /// The bytes that such an engine takes.
    ///
    /// ```
    /// # use inlay_chess::Config;
    /// assert!(Config::new().threads(2).memory_size()? > Config::new().memory_size()?);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If this build lacks the profile, or the threads or the table are out of range.
    pub fn memory_size(self) -> Result<usize> {
        if !(1..=MAX_THREADS).contains(&self.threads) {
            return refuse(ErrorKind::InvalidValue, "an engine has from 1 to 1024 threads");
        }
        choose!(self.profile, |Core, _| {
            let table_bytes = self.table_bytes.unwrap_or(Core::DEFAULT_TABLE_BYTES);
            match Core::memory_size(self.threads, table_bytes) {
                Some(bytes) => Ok(bytes),
                None => refuse(ErrorKind::Memory, "the table is larger than can be addressed"),
            }
        })
    }
}
