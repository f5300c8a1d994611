//! What games teach about book moves, and the file that keeps it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use inlay_core::{Color, Learning, Move, Position};

use crate::engine::Engine;
use crate::error::{ErrorKind, Result, refuse};
use crate::files::{self, failure};
use crate::profiles::each;

const OPTION: &str = "BookLearningFile";

/// A game to learn from.
pub struct Game<'a> {
    pub start: &'a Position,
    pub moves: &'a [Move],
    pub side: Color,
    pub winner: Option<Color>,
}

impl Engine {
    /// Chooses book moves by what a file has learned, and learns into it: the option
    /// `BookLearningFile`. The file needn't exist yet, and any number of engines can share it.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.load_learning(folder.path().join("learned"))?;
    /// assert!(engine.learning().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If its folder doesn't exist, or the file can't be read or is of another kind.
    pub fn load_learning(&mut self, path: impl AsRef<Path>) -> Result {
        let resolved = resolve(path.as_ref()).map_err(failure("made"))?;
        self.loans.lend_learning(read(&resolved)?)?;
        self.learning_path = Some(resolved);
        self.keep_path(OPTION, path.as_ref());
        Ok(())
    }

    /// Learns in memory that the caller saves, or with `None` not at all.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Learning};
    /// let mut engine = Engine::new()?;
    /// engine.set_learning(Some(Learning::new(vec![0; Learning::memory_size(1000)].leak())?));
    /// assert!(engine.learning().is_some());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn set_learning(&mut self, learning: Option<Learning<'static>>) {
        self.loans.set_learning(learning);
        self.learning_path = None;
        self.keep_text(OPTION, b"");
    }

    /// What has been learned; `None` while learning is off.
    ///
    /// ```
    /// assert!(inlay_chess::Engine::new()?.learning().is_none());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn learning(&self) -> Option<&Learning<'_>> {
        each!(&self.loans.core, |core| core.learning())
    }

    /// Learns from a game of `moves` from `start`, in which the engine played `side`, and that
    /// `winner` won or nobody did. A learning file has the game when the call returns.
    ///
    /// ```
    /// # use inlay_chess::{Color, Engine, Position};
    /// # let folder = tempfile::tempdir()?;
    /// let (mut engine, start) = (Engine::new()?, Position::start());
    /// engine.load_learning(folder.path().join("learned"))?;
    /// let e4 = start.parse_san("e4")?;
    /// engine.learn(&start, &[e4], Color::White, Some(Color::White))?;
    /// assert_eq!(engine.learning().unwrap().lesson(&start, e4).wins, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If learning is off, a move isn't legal, the file can't be written or the memory is full.
    pub fn learn(
        &mut self,
        start: &Position,
        moves: &[Move],
        side: Color,
        winner: Option<Color>,
    ) -> Result {
        let game = Game { start, moves, side, winner };
        if self.learning_path.is_none() {
            return self.learn_in_memory(&game);
        }
        self.update_learning_file(|engine| engine.learn_with_room(&game))
    }

    fn learn_in_memory(&mut self, &Game { start, moves, side, winner }: &Game) -> Result {
        each!(&mut self.loans.core, |core| core.learn(start, moves, side, winner))?;
        Ok(())
    }

    pub(crate) fn learn_with_room(&mut self, game: &Game) -> Result {
        match self.learn_in_memory(game) {
            Err(full) if full.kind() == ErrorKind::Memory => {
                self.loans.lend_learning(self.learned().to_vec())?;
                self.learn_in_memory(game)
            }
            ending => ending,
        }
    }

    fn learned(&self) -> &[u8] {
        self.learning().map_or(&[], Learning::as_bytes)
    }

    /// Adds what `teach` teaches to the learning file: all of it, or nothing. The file is read
    /// again under a lock, so that engines that share it lose nothing of one another's.
    pub(crate) fn update_learning_file(
        &mut self,
        teach: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        let Some(path) = self.learning_path.clone() else {
            return refuse(ErrorKind::Unsupported, "the option BookLearningFile isn't set");
        };
        // Appending leaves whole a file that happens to have the lock's name.
        let lock = File::options().create(true).read(true).append(true).clone();
        let lock = lock.open(path.with_added_extension("lock")).map_err(failure("written"))?;
        lock.lock().map_err(failure("locked"))?;

        let before = self.learned().to_vec();
        self.loans.lend_learning(read(&path)?)?;
        let ending =
            teach(self).and_then(|()| replace(&path, self.learned()).map_err(failure("written")));
        if ending.is_err() {
            self.loans.lend_learning(before)?;
        }
        ending
    }
}

/// A file that isn't there yet is an empty one.
fn read(path: &Path) -> Result<Vec<u8>> {
    if path.try_exists().map_err(failure("read"))? { files::read(path) } else { Ok(Vec::new()) }
}

/// The same file, whatever becomes of the working folder, and not a link to it.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|missing| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

/// A kill or a power cut at any moment leaves the old file or the new one, with the old mode.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}
