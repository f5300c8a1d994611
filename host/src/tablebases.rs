//! Syzygy tablebases from files, and probes of them.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use inlay_core::{Position, Tablebases, Verdict};
use inlay_syzygy::Syzygy;

use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::files::path_of;
use crate::notice::{Notice, NoticeKind};
use crate::options::Profile;

const OPTION: &str = "SyzygyPath";
const SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };
const KINDS: [NoticeKind; 2] = [NoticeKind::TablebasesFound, NoticeKind::TablebaseFault];

/// The start of an example that needs tables. It ends there if the reference data is absent.
macro_rules! among_tables {
    () => {
        r#"```
# let data = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data");
# if std::env::set_current_dir(data).is_err() {
#     assert!(std::env::var("CI").as_deref() != Ok("true"), "../shared/data is missing");
#     return Ok(eprintln!("skipped: no ../shared/data"));
# }
let mut engine = inlay_chess::Engine::new()?;
engine.load_tablebases(["syzygy"])?;"#
    };
}

impl Engine {
    /// Looks endings up in the Syzygy tables of `folders` from now on, and clears the engine: the
    /// option `SyzygyPath`. [Notices](Self::notices) tell what was found, and what is missing or
    /// damaged. Only the full profile searches with them.
    ///
    #[doc = among_tables!()]
    /// engine.set_fen("8/8/8/3k4/8/8/8/KR6 w - - 0 1")?;
    /// assert!(engine.search(&inlay_chess::Limits::depth(4))?.tablebase_hits > 0);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If none of the folders holds a table.
    pub fn load_tablebases(&mut self, folders: impl IntoIterator<Item: AsRef<Path>>) -> Result {
        let folders: Vec<_> = folders.into_iter().map(|it| it.as_ref().to_owned()).collect();
        let names: Vec<_> = folders.iter().map(|folder| folder.as_os_str()).collect();
        self.open_tablebases(&folders, names.join(OsStr::new(SEPARATOR)).as_encoded_bytes())
    }

    pub(crate) fn load_listed_tablebases(&mut self, list: &[u8]) -> Result {
        let mut folders = Vec::new();
        // Settings that were written for Windows are met everywhere.
        for part in list.split(|&byte| byte == b';') {
            folders.extend(env::split_paths(path_of(part.trim_ascii())?));
        }
        folders.retain(|folder| !folder.as_os_str().is_empty());
        self.open_tablebases(&folders, list)
    }

    fn open_tablebases(&mut self, folders: &[PathBuf], list: &[u8]) -> Result {
        let tables = Syzygy::open(folders);
        let tables = tables.map_err(|cause| Error::new(ErrorKind::File, cause.to_string()))?;
        // The first notice of new tables is what was found, and every other is a fault.
        let found = tables.take_notice().map(|text| Notice::new(NoticeKind::TablebasesFound, text));
        self.replace_notices(&KINDS, found);
        self.loans.lend_tablebases(Some(Arc::new(tables)));
        self.keep_text(OPTION, list);
        self.tell_of_unused_tablebases();
        Ok(())
    }

    pub(crate) fn tell_of_unused_tablebases(&mut self) {
        const UNUSED: &str = "only the full profile has tablebases";
        self.notices.retain(|notice| notice.message != UNUSED);
        if self.loans.tablebases().is_some() && self.loans.config().profile != Profile::Full {
            self.notices.push_front(Notice::new(NoticeKind::TablebaseFault, UNUSED));
        }
    }

    /// Lets go of the tablebases, and clears the engine.
    ///
    #[doc = among_tables!()]
    /// engine.close_tablebases();
    /// assert_eq!(engine.probe_wdl(&"7k/8/8/8/8/8/8/KQ6 w".parse()?), None);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn close_tablebases(&mut self) {
        self.loans.lend_tablebases(None);
        self.replace_notices(&KINDS, None);
        self.keep_text(OPTION, b"");
    }

    /// What the tablebases say of `position` for the side to move, as if the halfmove clock were 0;
    /// `None` if a table that it needs is lacking, or a side may castle.
    ///
    #[doc = among_tables!()]
    /// let verdict = engine.probe_wdl(&"7k/8/8/8/8/8/8/KQ6 w".parse()?);
    /// assert_eq!(verdict, Some(inlay_chess::Verdict::Win));
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn probe_wdl(&self, position: &Position) -> Option<Verdict> {
        self.loans.tablebases()?.verdict(position)
    }

    /// As [`Self::probe_wdl`], for the plies to the next capture, pawn move or mate: negative for
    /// the loser, 0 in a draw, and beyond 100 where the fifty-move rule decides. Tables that store
    /// whole moves may give one ply too few.
    ///
    #[doc = among_tables!()]
    /// assert_eq!(engine.probe_dtz(&"7k/8/6K1/8/8/8/8/1Q6 w".parse()?), Some(1));
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn probe_dtz(&self, position: &Position) -> Option<i32> {
        self.loans.tablebases()?.distance(position)
    }
}
