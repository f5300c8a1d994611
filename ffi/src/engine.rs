//! An engine in the caller's memory.

use core::ffi::c_void;

use crate::fens::FenReading;
use crate::handle::Inner;
use crate::profiles::{DEFAULT_PROFILE, Shape};
use crate::status::{Fallible, call, refuse};
use crate::{INLAY_ERROR_INVALID_VALUE, INLAY_ERROR_MEMORY, INLAY_ERROR_UNSUPPORTED};
use crate::{InlayEngine, InlayError, InlayStatus, pointers};

/// The alignment of every block of memory, and of a network's bytes.
pub const INLAY_ALIGNMENT: usize = 64;

/// For desktops, servers, phones and browsers: every table, and the full network.
pub const INLAY_PROFILE_FULL: u32 = 1;
/// For 128 KiB of RAM: a narrow network.
pub const INLAY_PROFILE_SMALL: u32 = 2;
/// For 16 KiB of RAM: the classic evaluation.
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
                fens: FenReading::default(),
                #[cfg(feature = "std")]
                hosted: crate::hosted::Hosted::default(),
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
