//! An engine that is born with its table.

use std::ptr::null_mut;

use anyhow::Result;
use inlay::InlayConfig;

use super::{Engine, check, sized};

impl Engine {
    /// Unlike the option `Hash`, this touches no page of the table before a search does.
    pub fn with_table(megabytes: u16) -> Result<Self> {
        let (mut config, mut engine) =
            (sized::<InlayConfig>(|config| &mut config.size), null_mut());
        config.table_bytes = u64::from(megabytes) << 20;
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            inlay::inlay_engine_new(&raw const config, &raw mut engine, error)
        })?;
        Ok(Self(engine))
    }
}
