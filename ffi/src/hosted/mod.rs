//! The calls that only a hosted build has. `inlay-chess` does their work.

#[cfg(all(feature = "book", feature = "pgn"))]
mod lessons;
mod notices;
mod tablebases;

use core::mem::MaybeUninit;

use inlay_chess::{Config, Engine, Profile};
#[cfg(all(feature = "book", feature = "pgn"))]
pub use lessons::*;
pub use {notices::*, tablebases::*};

use crate::config::Shape;
use crate::inner::{FenReading, Inner};
use crate::status::{Fallible, call, refuse};
use crate::{INLAY_ERROR_UNSUPPORTED, INLAY_PROFILE_FULL, INLAY_PROFILE_SMALL, INLAY_PROFILE_TINY};
use crate::{InlayConfig, InlayEngine, InlayError, InlayStatus, pointers};

impl Shape {
    fn config(self) -> Fallible<Config> {
        let config = Config::new().threads(self.threads).profile(match self.profile {
            INLAY_PROFILE_FULL => Profile::Full,
            INLAY_PROFILE_SMALL => Profile::Small,
            INLAY_PROFILE_TINY => Profile::Tiny,
            _ => return refuse(INLAY_ERROR_UNSUPPORTED, "this build doesn't have that profile"),
        });
        Ok(self.table_bytes.map_or(config, |bytes| config.table_bytes(bytes)))
    }

    pub(crate) fn bytes(self) -> Fallible<usize> {
        Ok(self.config()?.memory_size()?)
    }

    pub(crate) fn build(self, block: &'static mut [MaybeUninit<u8>]) -> Fallible<Engine> {
        Ok(self.config()?.build_in(block)?)
    }
}

/// Hosted. Makes an engine, in the start position, in memory that the library allocates. Only such
/// an engine takes the options Hash, Threads and Profile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_new(
    config: *const InlayConfig,
    engine: *mut *mut InlayEngine,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let (shape, handle) = (InlayConfig::shape(config)?, pointers::output(engine)?);
            let (engine, fens) = (shape.config()?.build()?, [FenReading::default(); _]);
            let inner = Inner { engine, fens, is_boxed: true };
            handle.write(Box::into_raw(Box::new(InlayEngine::new(inner))));
            Ok(())
        })
    }
}

/// Hosted. Ends an engine, and frees all that the library allocated for it; the block of
/// `inlay_engine_init` stays the caller's. NULL is ignored, and a busy engine is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_free(
    engine: *mut InlayEngine,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract. `retire` has moved the box's contents out.
    unsafe {
        call(error, || {
            if !engine.is_null() && InlayEngine::retire(engine)?.is_boxed {
                drop(Box::from_raw(engine.cast::<MaybeUninit<InlayEngine>>()));
            }
            Ok(())
        })
    }
}
