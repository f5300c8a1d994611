//! What the two threads share about one `go`.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::Go;
use crate::api::Control;

/// Each `go` has its own signals, so that none meant for one search can reach the next.
pub struct Ticket {
    pub control: Control,
    /// As against a perft.
    pub is_search: bool,
    has_limit: bool,
    infinite: bool,
    pondering: AtomicBool,
    stopped: AtomicBool,
    done: AtomicBool,
}

impl Ticket {
    pub fn new(go: &Go) -> Self {
        Self {
            control: Control::default(),
            is_search: !go.is_perft,
            has_limit: go.has_limit(),
            infinite: go.infinite,
            pondering: go.ponder.into(),
            stopped: false.into(),
            done: false.into(),
        }
    }

    pub fn stop(&self) {
        self.control.stop();
        self.stopped.store(true, SeqCst);
    }

    pub fn ponderhit(&self) {
        self.control.ponderhit();
        self.pondering.store(false, SeqCst);
    }

    /// Whether only another command can end the search.
    pub fn is_unbounded(&self) -> bool {
        !self.has_limit || self.must_wait()
    }

    /// Whether the protocol forbids a `bestmove` as yet.
    pub fn must_wait(&self) -> bool {
        (self.infinite || self.pondering.load(SeqCst)) && !self.stopped.load(SeqCst)
    }

    pub fn finish(&self) {
        self.done.store(true, SeqCst);
    }

    pub fn is_done(&self) -> bool {
        self.done.load(SeqCst)
    }
}
