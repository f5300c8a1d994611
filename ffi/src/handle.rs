//! The engine's handle, which lets one call in at a time.

use core::cell::UnsafeCell;
use core::sync::atomic::{AtomicU32, Ordering};

use crate::inner::Inner;
use crate::status::{Fallible, call, refuse};
use crate::{INLAY_ERROR_ARGUMENT, INLAY_ERROR_BUSY, INLAY_ERROR_INTERNAL};
use crate::{InlayError, InlayStatus, pointers};

/// An engine. It never moves, and shares nothing that it writes with other engines. Any thread may
/// call it, one at a time: a call that finds it busy is refused.
pub struct InlayEngine {
    state: AtomicU32,
    inner: UnsafeCell<Inner>,
}

// Unlikely numbers, so that what is no engine is in none of these states.
const IDLE: u32 = 0x1a7e_c4e0;
const BUSY: u32 = IDLE + 1;
const POISONED: u32 = IDLE + 2;

impl InlayEngine {
    #[cfg_attr(feature = "std", expect(unused_mut, reason = "a hosted engine has chosen"))]
    pub(crate) fn new(mut inner: Inner) -> Self {
        #[cfg(not(feature = "std"))]
        inner.engine.set_backend(inlay_core::Backend::detect());
        Self { state: AtomicU32::new(IDLE), inner: UnsafeCell::new(inner) }
    }

    /// Makes it busy if it is in the state `from`, and otherwise says what it is.
    fn claim(&self, from: u32) -> Result<u32, u32> {
        #[cfg(target_has_atomic = "32")]
        return self.state.compare_exchange(from, BUSY, Ordering::Acquire, Ordering::Relaxed);
        // Enough against callbacks and interrupts, which end before the code that they broke into
        // goes on. Threads need a lock of their own on such a processor.
        #[cfg(not(target_has_atomic = "32"))]
        match self.state.load(Ordering::Acquire) {
            state if state == from => {
                self.state.store(BUSY, Ordering::Relaxed);
                core::sync::atomic::compiler_fence(Ordering::SeqCst);
                Ok(state)
            }
            state => Err(state),
        }
    }

    /// Takes an engine out of service, poisoned or not, and gives what it held.
    ///
    /// # Safety
    /// `engine` must be readable.
    #[cfg(feature = "std")]
    pub(crate) unsafe fn retire(engine: *mut Self) -> Fallible<Inner> {
        pointers::check(engine)?;
        // SAFETY: the caller vouches for the pointer, and the state is an integer.
        let engine = unsafe { &*engine };
        engine.claim(IDLE).or_else(|_| engine.claim(POISONED)).or_else(refusal)?;
        // SAFETY: no other call is in, and none gets in once the state is cleared.
        let inner = unsafe { engine.inner.get().read() };
        engine.state.store(0, Ordering::Release);
        Ok(inner)
    }
}

fn refusal<T>(state: u32) -> Fallible<T> {
    match state {
        IDLE | BUSY => refuse(INLAY_ERROR_BUSY, "the engine is busy with another call"),
        POISONED => refuse(INLAY_ERROR_INTERNAL, "the engine has met a bug, and refuses work"),
        _ => refuse(INLAY_ERROR_ARGUMENT, "that is no engine"),
    }
}

/// A call's stay in an engine, which is poisoned if the call unwinds.
struct Visit<'a> {
    engine: &'a InlayEngine,
    leaves: u32,
}

impl Visit<'_> {
    #[inline(never)]
    unsafe fn begin(engine: *const InlayEngine) -> Fallible<Self> {
        pointers::check(engine)?;
        // SAFETY: the caller vouches for the pointer, and the state is an integer.
        let engine = unsafe { &*engine };
        engine.claim(IDLE).or_else(refusal)?;
        Ok(Self { engine, leaves: POISONED })
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.engine.state.store(self.leaves, Ordering::Release);
    }
}

/// [`call`], for a function that has an engine to itself.
///
/// # Safety
/// `engine` must be null or readable, and `error` null or writable.
#[inline(always)]
pub unsafe fn call_engine(
    engine: *mut InlayEngine,
    error: *mut InlayError,
    body: impl FnOnce(&mut Inner) -> Fallible,
) -> InlayStatus {
    // SAFETY: the caller vouches for the pointers, and the visit keeps other calls out.
    unsafe {
        call(error, || {
            let mut visit = Visit::begin(engine)?;
            let ending = body(&mut *visit.engine.inner.get());
            visit.leaves = IDLE;
            ending
        })
    }
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use core::ptr::{null, null_mut};

    use super::*;
    use crate::{INLAY_OK, inlay_engine_clear, inlay_engine_free, inlay_engine_new};

    #[test]
    fn a_panic_is_caught_and_the_engine_then_refuses_work() {
        let mut engine = null_mut();
        // SAFETY: every pointer is null or valid.
        unsafe {
            assert_eq!(inlay_engine_new(null(), &raw mut engine, null_mut()), INLAY_OK);
            assert_eq!(call_engine(engine, null_mut(), |_| panic!("a bug")), INLAY_ERROR_INTERNAL);
            assert_eq!(inlay_engine_clear(engine, null_mut()), INLAY_ERROR_INTERNAL);
            assert_eq!(inlay_engine_free(engine, null_mut()), INLAY_OK);
        }
    }
}
