//! Ronald de Man's Syzygy tablebases, read for an engine that lives in other people's processes.
//!
//! A [`Syzygy`] owns all that it uses, so any number can be open at once. It prints nothing, and
//! every read of a table is checked, so a damaged one gives a [notice](Syzygy::take_notice).
//!
//! The format has no specification but its readers. This one follows `pyrrhic-rs`; `NOTICE` has
//! the credits.
//!
//! ```no_run
//! use inlay_core::{Tablebases, Verdict};
//!
//! let tables = inlay_syzygy::Syzygy::open(["syzygy"])?;
//! assert_eq!(tables.verdict(&"7k/8/8/8/8/8/8/KQ6 w".parse()?), Some(Verdict::Win));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bytes;
mod checksum;
mod contents;
mod index;
mod material;
mod pairs;
mod probe;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{fs, io};

use inlay_core::Position;
use material::Material;
use table::{Metric, Table};

/// Opening reads this much, smallest tables first, to compare them with their checksums.
const VERIFIED_BYTES: u64 = 256 << 20;

/// A set of tables.
#[derive(Default)]
pub struct Syzygy {
    files: HashMap<(Material, Metric), TableFile>,
    most_pieces: u32,
    notices: Mutex<VecDeque<String>>,
}

struct TableFile {
    path: PathBuf,
    size: u64,
    table: OnceLock<Option<Table>>,
    rejected: AtomicBool,
}

impl Syzygy {
    /// Finds the tables in `folders`. Of two with one name, the first counts.
    ///
    /// # Errors
    /// If none of them holds a table.
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<Self> {
        let mut tables = Self::default();
        for folder in folders {
            let folder = folder.as_ref();
            if let Err(cause) = tables.add_folder(folder) {
                tables.notices().push_back(format!("{} can't be read: {cause}", folder.display()));
            }
        }
        if tables.files.is_empty() {
            let none = || "there is no Syzygy table (.rtbw, .rtbz) in the path".to_owned();
            return Err(io::Error::other(tables.take_notice().unwrap_or_else(none)));
        }
        tables.verify();
        tables.most_pieces = tables.sound(Metric::Verdict).map(Material::count).max().unwrap_or(0);
        tables.report_contents();
        Ok(tables)
    }

    /// The oldest message that hasn't been taken: what was found, or a table that is missing or
    /// damaged. Damage in a large table shows only when a probe meets it.
    pub fn take_notice(&self) -> Option<String> {
        self.notices().pop_front()
    }

    fn notices(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let material = path.file_stem().and_then(|stem| Material::from_name(stem.to_str()?));
            if let Some(key) = material.zip(path.extension().and_then(Metric::from_extension)) {
                let size = path.metadata().map_or(0, |metadata| metadata.len());
                let (table, rejected) = Default::default();
                self.files.entry(key).or_insert(TableFile { path, size, table, rejected });
            }
        }
        Ok(())
    }

    fn verify(&self) {
        let mut files: Vec<_> = self.files.iter().collect();
        files.sort_by_key(|(_, file)| (file.size, &file.path));
        let mut total = 0;
        for (&(material, metric), file) in files {
            total += file.size;
            if !table::is_whole(file.size) {
                self.reject(file, "it is incomplete");
            } else if total <= VERIFIED_BYTES
                && file.size <= checksum::MAX_BYTES
                && self.table(material, metric).is_some_and(|table| !table.matches_checksum())
            {
                self.reject(file, "it doesn't match its checksum");
            }
        }
    }

    fn sound(&self, wanted: Metric) -> impl Iterator<Item = Material> {
        self.files.iter().filter_map(move |(&(material, metric), file)| {
            (metric == wanted && !file.rejected.load(Relaxed)).then_some(material)
        })
    }

    fn report_contents(&self) {
        let [wdl, dtz] = [Metric::Verdict, Metric::Distance].map(|kind| self.sound(kind).count());
        let most = self.most_pieces;
        let summary = format!("found {wdl} WDL and {dtz} DTZ Syzygy tables of up to {most} pieces");
        self.notices().push_front(summary);

        let mut missing = Vec::new();
        for &(material, _) in self.files.keys() {
            let own = [Metric::Verdict, Metric::Distance].map(|metric| (material, metric));
            let later = material.successors().into_iter().map(|next| (next, Metric::Verdict));
            let absent = later.chain(own).filter(|&(ending, metric)| {
                ![ending, ending.swapped()]
                    .iter()
                    .any(|&key| self.files.contains_key(&(key, metric)))
            });
            missing.extend(absent.map(|(ending, kind)| format!("{ending}.{}", kind.extension())));
        }
        missing.sort_by_key(|name| (name.len(), name.clone()));
        missing.dedup();
        if !missing.is_empty() {
            let (count, first) = (missing.len(), missing[..missing.len().min(5)].join(" "));
            let more = if count > 5 { format!(" and {} more", count - 5) } else { String::new() };
            self.notices().push_back(format!("Syzygy tables are missing: {first}{more}"));
        }
    }

    fn reject(&self, file: &TableFile, cause: &str) {
        if !file.rejected.swap(true, Relaxed) {
            self.notices().push_back(format!("{} is left out: {cause}", file.path.display()));
        }
    }

    fn table(&self, material: Material, metric: Metric) -> Option<&Table> {
        let file =
            self.files.get(&(material, metric)).filter(|file| !file.rejected.load(Relaxed))?;
        let open = || Table::open(&file.path, material, metric);
        file.table
            .get_or_init(|| open().map_err(|e| self.reject(file, &e.to_string())).ok())
            .as_ref()
    }

    /// Calls `read` with the table of `position`, and whether that has the colours swapped. A
    /// table that gives it no answer is damaged.
    fn look_up<T>(
        &self,
        position: &Position,
        metric: Metric,
        read: impl FnOnce(&Table, bool) -> Option<T>,
    ) -> Option<T> {
        let own = Material::of(position);
        let swapped = !self.files.contains_key(&(own, metric));
        let material = if swapped { own.swapped() } else { own };
        let answer = read(self.table(material, metric)?, swapped);
        if answer.is_none() {
            self.reject(&self.files[&(material, metric)], "it is damaged, changed or unreadable");
        }
        answer
    }
}
