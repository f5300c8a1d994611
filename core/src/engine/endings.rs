//! The engine's tablebases.

use super::{Engine, Id};
use crate::profile::Profile;
use crate::search::{Source, Tablebases};
use crate::{Error, ErrorKind};

impl<'m, P: Profile> Engine<'m, P> {
    /// Looks endings up in `tablebases` from now on, or in none, and clears the engine.
    ///
    /// ```
    /// # use inlay_core::{Engine, Full, Tablebases};
    /// # let mut block = Box::new_uninit_slice(4 << 20);
    /// # let mut engine = Engine::<Full>::new(&mut block, 1)?;
    /// assert!(engine.set_tablebases(None).is_ok()); // `Tablebases` has an example with some
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If they are given to a profile other than [`Full`](crate::Full).
    pub fn set_tablebases(&mut self, tablebases: Option<&'m dyn Tablebases>) -> Result<(), Error> {
        if tablebases.is_some() && !P::TABLEBASES {
            return Err(Error::new(ErrorKind::Unsupported, "only the full profile has tablebases"));
        }
        self.tablebases = tablebases;
        self.clear();
        Ok(())
    }

    pub(super) fn tablebase_source(&self) -> Option<Source<'m>> {
        let tables = self.tablebases.filter(|_| P::TABLEBASES)?;
        let limit = self.options.get(Id::SyzygyProbeLimit) as u32;
        Some(Source { tables, most_pieces: tables.most_pieces().min(limit) })
    }
}
