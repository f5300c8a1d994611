//! What only a hosted system has: an allocator, files, threads and a clock.

#[cfg(feature = "book")]
mod books;
mod entropy;
mod files;
#[cfg(all(feature = "book", feature = "pgn"))]
mod lessons;
mod memory;
mod notices;
mod options;
mod tablebases;
mod threads;

use inlay_core::{Network, OptionInfo};
#[cfg(all(feature = "book", feature = "pgn"))]
pub use lessons::inlay_engine_learn_pgn;
use memory::Pages;
pub use notices::{INLAY_NOTICE_CAPACITY, inlay_engine_take_notice};
pub use tablebases::{inlay_engine_probe_dtz, inlay_engine_probe_wdl};
pub use threads::{idle, now_ms, search_with_helpers};

use crate::fens::FenReading;
use crate::handle::Inner;
use crate::profiles::{AnyEngine, Shape};
use crate::status::{Fallible, call};
use crate::{InlayConfig, InlayEngine, InlayError, InlayStatus, pointers};

/// What the hosted layer keeps for an engine.
#[derive(Default)]
pub struct Hosted {
    /// The engine's block and its shape; `None` in the caller's memory.
    block: Option<(Pages, Shape)>,
    /// The network in use, unless it is the built-in one, and its bytes if a file gave them.
    network: Option<(Network<'static>, Option<Pages>)>,
    #[cfg(feature = "book")]
    books: books::BookFiles,
    tablebases: Option<std::sync::Arc<inlay_syzygy::Syzygy>>,
    notices: std::collections::VecDeque<String>,
    /// The values that the core doesn't keep as it got them.
    texts: Vec<(OptionInfo, Vec<u8>)>,
    /// The process in which the engine last got entropy.
    seeded_in: Option<u32>,
}

/// An engine in pages of its own, which must be dropped after it.
fn allocate(shape: Shape) -> Fallible<(AnyEngine, Pages)> {
    let mut pages = Pages::zeroed(shape.bytes()?)?;
    // SAFETY: the pages are zeros, and are kept for as long as the engine.
    let engine = unsafe { shape.build_zeroed(pages.lend()) }?;
    Ok((engine, pages))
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
            let (engine, pages) = allocate(shape)?;
            let hosted = Hosted { block: Some((pages, shape)), ..Hosted::default() };
            let inner = Inner { engine, fens: FenReading::default(), hosted };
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
    // SAFETY: the pointers keep the header's contract. An engine with a block of its own came from
    // a box, whose contents `retire` has moved out.
    unsafe {
        call(error, || {
            if !engine.is_null() && InlayEngine::retire(engine)?.hosted.block.is_some() {
                drop(Box::from_raw(engine.cast::<core::mem::MaybeUninit<InlayEngine>>()));
            }
            Ok(())
        })
    }
}
