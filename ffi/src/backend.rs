//! The instructions that the full profile uses. They change speed, and never a result.

use core::ffi::c_char;

use inlay_core::Backend;

use crate::handle::call_engine;
use crate::status::{Failure, call};
use crate::{INLAY_ERROR_UNSUPPORTED, InlayEngine, InlayError, InlayStatus, pointers, text};

pub(crate) fn fastest() -> Backend {
    #[cfg(feature = "std")]
    {
        static DETECTED: std::sync::LazyLock<Backend> = std::sync::LazyLock::new(Backend::detect);
        *DETECTED
    }
    #[cfg(not(feature = "std"))]
    Backend::detect()
}

/// Lists the back ends that this processor can run, the one that engines choose first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_backends(
    names: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    let write = |out: &mut text::Buffer| {
        out.push(fastest().name());
        for backend in Backend::supported().filter(|&backend| backend != fastest()) {
            out.push_item(" ", backend.name());
        }
        Ok(())
    };
    // SAFETY: the pointers keep the header's contract.
    unsafe { call(error, || pointers::answer_text(names, capacity, write)) }
}

/// Makes an engine use one of `inlay_backends`, for a test. It changes speed, and never a result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_set_backend(
    engine: *mut InlayEngine,
    name: *const c_char,
    error: *mut InlayError,
) -> InlayStatus {
    let unknown = || Failure::new(INLAY_ERROR_UNSUPPORTED, "this processor has no such back end");
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let name = pointers::text(name)?;
            let backend = Backend::supported().find(|backend| backend.name().as_bytes() == name);
            let backend = backend.ok_or_else(unknown)?;
            inner.engine.set_backend(backend);
            Ok(())
        })
    }
}
