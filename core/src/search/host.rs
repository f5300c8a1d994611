//! How a running search and the program around it reach each other.

use core::ops::ControlFlow;
use core::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

use super::Report;
use crate::{Error, ErrorKind};

/// What a search needs of the program that runs it. `()` is a host with no clock.
///
/// ```
/// # use inlay_core::{Control, Engine, Host, Limits, Report, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// struct Depths(Vec<u32>);
/// impl Host for Depths {
///     fn progress(&mut self, report: &Report) {
///         self.0.push(report.best_line().depth());
///     }
/// }
/// let mut host = Depths(Vec::new());
/// engine.search(&Limits::depth(3), &Control::new(), &mut host)?;
/// assert_eq!(host.0, [1, 2, 3]);
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub trait Host {
    /// Milliseconds since any fixed moment; `None` where there is no clock.
    fn now_ms(&mut self) -> Option<u64> {
        None
    }

    /// Called after each iteration, and at the end if the lines have changed since.
    fn progress(&mut self, _report: &Report) {}

    /// Called every few nodes, to keep a main loop alive. `Break` ends the search.
    fn poll(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called between polls while an infinite search has nothing to do but wait: a place to sleep.
    fn idle(&mut self) {}
}

impl Host for () {}

/// The signals to a running search, which another thread or an interrupt may give at any time.
///
/// A search never clears them, so one that comes early isn't lost. [Reset](Self::reset) them
/// before each search: a signal that may be left from an earlier search makes the next an error.
///
/// ```
/// # use inlay_core::{Control, Engine, Limits, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let control = Control::new();
/// control.stop();
/// assert!(engine.search(&Limits::default(), &control, &mut ())?.best_move().is_some());
/// assert!(engine.search(&Limits::depth(5), &control, &mut ()).is_err());
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Debug, Default)]
#[repr(C)]
pub struct Control {
    stop: AtomicU32,
    ponderhit: AtomicU16,
    /// Whether a search has begun with it since the last reset.
    used: AtomicU16,
}

impl Control {
    /// With no signal given.
    ///
    /// ```
    /// # use inlay_core::Control;
    /// static CONTROL: Control = Control::new();
    /// assert!(!CONTROL.is_stopped());
    /// ```
    pub const fn new() -> Self {
        Self { stop: AtomicU32::new(0), ponderhit: AtomicU16::new(0), used: AtomicU16::new(0) }
    }

    /// Ends the search as soon as it has a move.
    ///
    /// ```
    /// # use inlay_core::Control;
    /// let control = Control::new();
    /// std::thread::scope(|scope| { scope.spawn(|| control.stop()); });
    /// assert!(control.is_stopped());
    /// ```
    pub fn stop(&self) {
        self.stop.store(1, Relaxed);
    }

    /// Says that the opponent has played the move pondered on, and that our clock is running.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let (mut limits, control) = (Limits::depth(2), Control::new());
    /// limits.ponder = true;
    /// control.ponderhit(); // without this, the search would wait
    /// assert!(engine.search(&limits, &control, &mut ())?.is_finished());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn ponderhit(&self) {
        self.ponderhit.store(1, Relaxed);
    }

    /// Takes both signals back.
    ///
    /// ```
    /// # use inlay_core::Control;
    /// let control = Control::new();
    /// control.stop();
    /// control.reset();
    /// assert!(!control.is_stopped());
    /// ```
    pub fn reset(&self) {
        self.stop.store(0, Relaxed);
        self.ponderhit.store(0, Relaxed);
        self.used.store(0, Relaxed);
    }

    /// Whether [`Self::stop`] has been called since the last reset.
    ///
    /// ```
    /// # use inlay_core::Control;
    /// assert!(!Control::new().is_stopped());
    /// ```
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) != 0
    }

    pub(crate) fn is_ponderhit(&self) -> bool {
        self.ponderhit.load(Relaxed) != 0
    }

    /// Takes it for a new search. After an earlier one, a signal may have come late for that or
    /// early for this: obeying it could give a worthless move, and ignoring it could hang.
    pub(crate) fn claim(&self, ponders: bool) -> Result<(), Error> {
        if self.used.load(Relaxed) == 0 {
            self.used.store(1, Relaxed);
        } else if self.is_stopped() || ponders && self.is_ponderhit() {
            let message = "the control wasn't reset after an earlier search";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        Ok(())
    }
}
