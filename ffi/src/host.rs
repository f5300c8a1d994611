//! How a running search and the program around it reach each other.

use core::cell::UnsafeCell;
use core::ffi::c_void;
use core::ops::ControlFlow;

use inlay_core::{Control, Host, Report, Variant};

use crate::status::{Fallible, call};
use crate::{InlayResult, InlayStatus, pointers};

/// The signals to a running search. Zeros are a fresh one. A search never clears them, so one that
/// comes early isn't lost: reset them before each search. A search notes here that it has begun,
/// and is refused if it finds a signal that may be left from an earlier one.
#[derive(Default)]
#[repr(C)]
pub struct InlayControl {
    /// Only the library reads or writes this.
    opaque: UnsafeCell<[u32; 4]>,
}

// SAFETY: its words are only ever used as atomics.
unsafe impl Sync for InlayControl {}

impl InlayControl {
    /// # Safety
    /// `control` must be null or valid.
    pub(crate) unsafe fn signals<'a>(control: *const Self) -> Fallible<Option<&'a Control>> {
        const { assert!(size_of::<Control>() <= size_of::<Self>() && align_of::<Control>() == 4) };
        if !control.is_null() {
            pointers::check(control)?;
        }
        // SAFETY: a `Control` is atomic words, which any bytes make, and it fits.
        Ok(unsafe { control.cast::<Control>().as_ref() })
    }

    unsafe fn signal(control: *const Self, give: fn(&Control)) -> InlayStatus {
        // SAFETY: the caller vouches for the pointer.
        unsafe {
            call(core::ptr::null_mut(), || {
                pointers::check(control)?;
                Self::signals(control)?.inspect(|signals| give(signals));
                Ok(())
            })
        }
    }
}

/// Ends the search as soon as it has a move. Safe from any thread, signal handler or interrupt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_control_stop(control: *mut InlayControl) -> InlayStatus {
    // SAFETY: the pointer keeps the header's contract.
    unsafe { InlayControl::signal(control, Control::stop) }
}

/// Says that the opponent has played the move pondered on, and that our clock is running. Safe
/// from any thread, signal handler or interrupt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_control_ponderhit(control: *mut InlayControl) -> InlayStatus {
    // SAFETY: the pointer keeps the header's contract.
    unsafe { InlayControl::signal(control, Control::ponderhit) }
}

/// Takes both signals back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_control_reset(control: *mut InlayControl) -> InlayStatus {
    // SAFETY: the pointer keeps the header's contract.
    unsafe { InlayControl::signal(control, Control::reset) }
}

/// What the program offers a search. Each pointer may be NULL. The callbacks run on the thread that
/// called the search, and may call anything but that engine.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InlayHost {
    /// `sizeof(InlayHost)`.
    pub size: u32,
    /// None is defined yet.
    pub flags: u32,
    /// The signals to obey.
    pub control: *const InlayControl,
    /// What each callback is given.
    pub context: *mut c_void,
    /// Milliseconds since any fixed moment. A hosted build has a clock of its own; any other needs
    /// this for a limit of time.
    pub now_ms: Option<unsafe extern "C" fn(context: *mut c_void) -> u64>,
    /// Gets each line, best first, after each iteration, and at the end if they have changed.
    pub progress: Option<unsafe extern "C" fn(context: *mut c_void, line: *const InlayResult)>,
    /// Called every few nodes, to keep a main loop alive. Anything but 0 stops the search.
    pub poll: Option<unsafe extern "C" fn(context: *mut c_void) -> i32>,
}

// SAFETY: zeros are null pointers and absent callbacks.
unsafe impl bytemuck::Zeroable for InlayHost {}

/// An [`InlayHost`] whose pointers are vouched for.
pub(crate) struct Callbacks<'a> {
    host: InlayHost,
    pub control: &'a Control,
    pub notation: Variant,
    poll_stopped: bool,
}

impl Callbacks<'_> {
    /// # Safety
    /// `host` must be null or readable, and what it points to valid while this is in use.
    pub unsafe fn read(host: *const InlayHost) -> Fallible<Self> {
        // Nothing can signal it, so engines may share it.
        static SILENCE: Control = Control::new();
        // SAFETY: the caller vouches for the pointers.
        let (host, control) = unsafe {
            let host = pointers::read_optional(host)?;
            (host, InlayControl::signals(host.control)?.unwrap_or(&SILENCE))
        };
        pointers::require_unset(host.flags)?;
        Ok(Self { host, control, notation: Variant::Standard, poll_stopped: false })
    }

    pub fn can_stop(&self) -> bool {
        !self.host.control.is_null() || self.host.poll.is_some()
    }

    pub fn has_stopped(&self) -> bool {
        self.poll_stopped || self.control.is_stopped()
    }
}

impl Host for Callbacks<'_> {
    fn now_ms(&mut self) -> Option<u64> {
        // SAFETY: the callback was vouched for.
        self.host.now_ms.map(|now_ms| unsafe { now_ms(self.host.context) })
    }

    // Its large result stays out of the frames that the recursion stands on.
    #[inline(never)]
    fn progress(&mut self, report: &Report) {
        if let Some(progress) = self.host.progress {
            let mut result = InlayResult::totals(report);
            for (index, line) in report.lines().enumerate() {
                result.set_line(index, &line, self.notation);
                // SAFETY: the callback was vouched for.
                unsafe { progress(self.host.context, &raw const result) };
            }
        }
    }

    fn poll(&mut self) -> ControlFlow<()> {
        // SAFETY: the callback was vouched for.
        self.poll_stopped |=
            self.host.poll.is_some_and(|poll| unsafe { poll(self.host.context) } != 0);
        if self.poll_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
