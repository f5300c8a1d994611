//! What decides an engine's memory.

use crate::status::{Fallible, refuse};
use crate::{INLAY_ERROR_INVALID_VALUE, INLAY_ERROR_UNSUPPORTED, pointers};

/// The alignment of every block of memory, and of a network's bytes.
pub const INLAY_ALIGNMENT: usize = 64;

/// For desktops, servers, phones and browsers: every table, and the full network.
pub const INLAY_PROFILE_FULL: u32 = 1;
/// For 128 KiB of RAM: a narrow network.
pub const INLAY_PROFILE_SMALL: u32 = 2;
/// For 16 KiB of RAM: a lean handcrafted evaluation.
pub const INLAY_PROFILE_TINY: u32 = 3;

const MAX_THREADS: u32 = 1024;

/// What decides an engine's memory. NULL or zeros are the defaults.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlayConfig {
    /// `sizeof(InlayConfig)`.
    pub size: u32,
    /// None is defined yet.
    pub flags: u32,
    /// An `INLAY_PROFILE_`; 0 is the largest in this build.
    pub profile: u32,
    /// The threads that search, up to 1024; 0 is one. More need a hosted build.
    pub threads: u32,
    /// The size of the transposition table. With 0, `inlay_engine_init` gives it the rest of the
    /// block, and other calls take 16 MiB, 16 KiB or 1 KiB, by the profile.
    pub table_bytes: u64,
}

impl InlayConfig {
    /// # Safety
    /// `config` must be null or readable.
    pub(crate) unsafe fn shape(config: *const Self) -> Fallible<Shape> {
        // SAFETY: the caller vouches for the pointer.
        let config = unsafe { pointers::read_optional(config) }?;
        pointers::require_unset(config.flags)?;
        if !cfg!(feature = "std") && config.threads > 1 {
            return refuse(INLAY_ERROR_UNSUPPORTED, "this build has no threads");
        } else if config.threads > MAX_THREADS {
            return refuse(INLAY_ERROR_INVALID_VALUE, "an engine has at most 1024 threads");
        }
        let table_bytes = usize::try_from(config.table_bytes).unwrap_or(usize::MAX);
        Ok(Shape {
            profile: if config.profile == 0 { DEFAULT_PROFILE } else { config.profile },
            threads: if cfg!(feature = "std") { config.threads.max(1) as usize } else { 1 },
            table_bytes: (table_bytes > 0).then_some(table_bytes),
        })
    }
}

/// The largest that is linked.
const DEFAULT_PROFILE: u32 = if cfg!(feature = "full") {
    INLAY_PROFILE_FULL
} else if cfg!(feature = "small") {
    INLAY_PROFILE_SMALL
} else {
    INLAY_PROFILE_TINY
};

/// An [`InlayConfig`] that has been checked.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub profile: u32,
    pub threads: usize,
    /// `None` for the profile's usual size.
    pub table_bytes: Option<usize>,
}
