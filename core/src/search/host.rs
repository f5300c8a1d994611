//! How a running search and the program around it reach each other.

use core::ops::ControlFlow;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Report;

/// What a search needs of the program that runs it. `()` is a host with no clock.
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
/// before each search.
#[derive(Debug, Default)]
#[repr(C)]
pub struct Control {
    stop: AtomicU32,
    ponderhit: AtomicU32,
}

impl Control {
    /// With no signal given.
    pub const fn new() -> Self {
        Self { stop: AtomicU32::new(0), ponderhit: AtomicU32::new(0) }
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.stop.store(1, Relaxed);
    }

    /// Says that the opponent has played the move pondered on, and that our clock is running.
    pub fn ponderhit(&self) {
        self.ponderhit.store(1, Relaxed);
    }

    /// Takes both signals back.
    pub fn reset(&self) {
        self.stop.store(0, Relaxed);
        self.ponderhit.store(0, Relaxed);
    }

    /// Whether [`Self::stop`] has been called since the last reset.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) != 0
    }

    pub(crate) fn is_ponderhit(&self) -> bool {
        self.ponderhit.load(Relaxed) != 0
    }
}
