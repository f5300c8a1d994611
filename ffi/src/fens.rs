//! What an engine had to mend in FENs.

use crate::handle::call_engine;
use crate::{InlayEngine, InlayError, InlayStatus, pointers};

/// Takes the `INLAY_REPAIR_` bits of the last call that gave the engine FENs: for a batch, those
/// of all its positions together. Unless they are taken, a hosted build has a notice of them. A
/// build of the tiny profile alone keeps none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_take_repairs(
    engine: *mut InlayEngine,
    repairs: *mut u32,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            pointers::output(repairs)?.write(inner.take_repairs().bits());
            Ok(())
        })
    }
}
