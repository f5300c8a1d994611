//! The option `SyzygyPath`.

use std::sync::Arc;

use inlay_core::Tablebases;
use inlay_syzygy::Syzygy;

use crate::INLAY_ERROR_FILE;
use crate::handle::Inner;
use crate::profiles::each;
use crate::status::{Failure, Fallible};

impl Inner {
    pub(super) fn load_tablebases(&mut self, paths: &str) -> Fallible {
        // Settings that were written for Windows are met everywhere.
        let folders = paths.split(';').map(str::trim).flat_map(std::env::split_paths);
        let folders = folders.filter(|folder| !folder.as_os_str().is_empty());
        let tables = (!paths.is_empty()).then(|| Syzygy::open(folders)).transpose();
        let tables = tables.map_err(|cause| Failure::new(INLAY_ERROR_FILE, cause.to_string()))?;
        // The old tables last until the engine has let go of them.
        let _old = std::mem::replace(&mut self.hosted.tablebases, tables.map(Arc::new));
        self.lend_tablebases();
        Ok(())
    }

    /// A small profile takes none, and they are kept for when the profile changes.
    pub(super) fn lend_tablebases(&mut self) {
        // SAFETY: the tables don't move with their `Arc`, which is kept while the engine has them.
        let lend = |tables| unsafe { &*Arc::<Syzygy>::as_ptr(tables) } as &dyn Tablebases;
        let tables = self.hosted.tablebases.as_ref().map(lend);
        if let Err(refusal) = each!(&mut self.engine, |engine| engine.set_tablebases(tables)) {
            self.hosted.notices = [refusal.to_string()].into();
        }
    }
}
