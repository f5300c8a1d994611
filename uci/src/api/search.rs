//! Searching, and signalling to a search.

use std::ffi::c_void;

use anyhow::Result;
use inlay::{InlayControl, InlayHost, InlayLimits, InlayResult};

use super::{Engine, c_text, check, list, sized};

/// The signals to one search, which any thread may give.
#[derive(Default)]
pub struct Control(InlayControl);

impl Control {
    pub fn stop(&self) {
        // SAFETY: the block is alive, and is written through atomics.
        unsafe { inlay::inlay_control_stop(self.as_ptr()) };
    }

    pub fn ponderhit(&self) {
        // SAFETY: as for `stop`.
        unsafe { inlay::inlay_control_ponderhit(self.as_ptr()) };
    }

    pub(super) fn as_ptr(&self) -> *mut InlayControl {
        (&raw const self.0).cast_mut()
    }
}

type Progress<'a> = &'a mut dyn FnMut(&InlayResult);

impl Engine {
    /// Searches among `root_moves`, or all if there are none, and gives the best line.
    pub fn search(
        &mut self,
        root_moves: &str,
        limits: &InlayLimits,
        control: &Control,
        mut progress: Progress,
    ) -> Result<InlayResult> {
        unsafe extern "C" fn tell(context: *mut c_void, line: *const InlayResult) {
            // SAFETY: the context is the closure below, and the library lends the line.
            unsafe { (*context.cast::<Progress>())(&*line) }
        }
        let host = InlayHost {
            control: control.as_ptr(),
            context: (&raw mut progress).cast(),
            progress: Some(tell),
            ..sized::<InlayHost>(|host| &mut host.size)
        };
        let limits = InlayLimits { size: size_of::<InlayLimits>() as u32, ..*limits };
        let (moves, mut best) = (c_text(root_moves)?, blank_result());
        // SAFETY: every pointer is to a live value.
        check(|error| unsafe {
            let (limits, host) = (&raw const limits, &raw const host);
            inlay::inlay_search_among(self.0, moves.as_ptr(), limits, host, &raw mut best, error)
        })?;
        Ok(best)
    }

    /// The last search's lines, best first.
    pub fn lines(&self) -> Result<Vec<InlayResult>> {
        // SAFETY: every pointer is to a live value.
        list(blank_result(), |index, line, error| unsafe {
            inlay::inlay_engine_line(self.0, index, line, error)
        })
    }
}

fn blank_result() -> InlayResult {
    sized::<InlayResult>(|result| &mut result.size)
}
