//! An engine in the caller's memory.

use core::ffi::c_void;

use crate::inner::{FenReading, Inner};
use crate::status::{Fallible, call, refuse};
use crate::{INLAY_ALIGNMENT, INLAY_ERROR_MEMORY, InlayConfig, InlayEngine, InlayError};
use crate::{InlayStatus, pointers};

/// Says how many bytes `inlay_engine_init` needs for a configuration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_size(
    config: *const InlayConfig,
    bytes: *mut usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call(error, || {
            let needed = size_of::<InlayEngine>() + InlayConfig::shape(config)?.bytes()?;
            pointers::output(bytes)?.write(needed.next_multiple_of(INLAY_ALIGNMENT));
            Ok(())
        })
    }
}

/// Builds an engine, in the start position, in the caller's `memory` of `bytes`, which is aligned
/// to `INLAY_ALIGNMENT` and is the engine's until the caller is done with it. With one thread and
/// no option of text or a file, the engine never allocates and needs no freeing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_init(
    memory: *mut c_void,
    bytes: usize,
    config: *const InlayConfig,
    engine: *mut *mut InlayEngine,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract, and the block outlives the engine.
    unsafe {
        call(error, || {
            let (shape, engine) = (InlayConfig::shape(config)?, pointers::output(engine)?);
            let handle = place::<InlayEngine>(memory, bytes)?;
            let spare = bytes - size_of::<InlayEngine>();
            let used = if shape.table_bytes.is_some() { shape.bytes()? } else { spare };
            if used > spare {
                return refuse(INLAY_ERROR_MEMORY, TOO_SMALL);
            }
            handle.write(InlayEngine::new(Inner {
                engine: shape.build(pointers::output_array(handle.add(1).cast(), used)?)?,
                fens: [FenReading::default(); _],
                #[cfg(feature = "std")]
                is_boxed: false,
            }));
            engine.write(handle);
            Ok(())
        })
    }
}

const TOO_SMALL: &str = "the block of memory is too small";

/// The start of the caller's block, if a `T` can be built there.
pub(crate) fn place<T>(memory: *mut c_void, bytes: usize) -> Fallible<*mut T> {
    const { assert!(align_of::<T>() <= INLAY_ALIGNMENT) };
    pointers::check(memory)?;
    if !memory.addr().is_multiple_of(INLAY_ALIGNMENT) {
        return refuse(INLAY_ERROR_MEMORY, "the block of memory must be aligned to 64");
    } else if bytes < size_of::<T>() {
        return refuse(INLAY_ERROR_MEMORY, TOO_SMALL);
    }
    Ok(memory.cast())
}
