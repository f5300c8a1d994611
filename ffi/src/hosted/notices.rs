//! What an engine has to say that is no call's failure.

use std::ffi::c_char;

use crate::handle::{Inner, call_engine};
use crate::status::refuse;
use crate::{INLAY_END, InlayEngine, InlayError, InlayStatus, text};

/// The bytes that hold any notice.
pub const INLAY_NOTICE_CAPACITY: usize = 1024;

impl Inner {
    /// Puts into words what has happened since the last notice was taken.
    fn gather_notices(&mut self) {
        let repairs: Vec<_> = self.take_repairs().messages().collect();
        let notices = &mut self.hosted.notices;
        if !repairs.is_empty() {
            notices.push_back(format!("repaired a FEN: {}", repairs.join("; ")));
        }
        if notices.is_empty() {
            notices.extend(self.hosted.tablebases.as_ref().and_then(|tables| tables.take_notice()));
        }
    }
}

/// Hosted. Takes a message for a person, or returns `INLAY_END` if there is none: which tablebases
/// were found, that one is missing or damaged, that a FEN was repaired, or that a game was left
/// out. Ask after setting an option or a position, searching or learning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_take_notice(
    engine: *mut InlayEngine,
    notice: *mut c_char,
    capacity: usize,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            inner.gather_notices();
            let notices = &mut inner.hosted.notices;
            text::answer(notice, capacity, |out| {
                let Some(first) = notices.front() else {
                    return refuse(INLAY_END, "there is no notice");
                };
                // Of a long path, the end says the most.
                let start = (first.len() + 1).saturating_sub(INLAY_NOTICE_CAPACITY);
                out.push(&first[first.ceil_char_boundary(start)..]);
                Ok(())
            })?;
            notices.pop_front();
            Ok(())
        })
    }
}
