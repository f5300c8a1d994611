//! What an engine has to say that is no call's failure.

use std::ffi::c_char;

use inlay_chess::{Notice, NoticeKind};

use crate::handle::call_engine;
use crate::inner::Inner;
use crate::pointers::{self, Answer};
use crate::status::{Fallible, refuse};
use crate::{INLAY_END, InlayEngine, InlayError, InlayStatus, text};

/// The bytes that hold any notice.
pub const INLAY_NOTICE_CAPACITY: usize = 1024;

/// Which tablebases were found. Every other kind of notice is a warning.
pub const INLAY_NOTICE_TABLEBASES_FOUND: u32 = 1;
/// A tablebase or its folder is missing or damaged, or the profile can't use it.
pub const INLAY_NOTICE_TABLEBASE_FAULT: u32 = 2;
/// A FEN was read with a repair.
pub const INLAY_NOTICE_FEN_REPAIRED: u32 = 3;
/// Nothing was learned from a game, since it can't be read or is cut off.
pub const INLAY_NOTICE_GAME_LEFT_OUT: u32 = 4;
/// Something in a game was mended, or is in doubt.
pub const INLAY_NOTICE_GAME_REPAIRED: u32 = 5;

static_assertions::const_assert!(
    NoticeKind::TablebasesFound as u32 == INLAY_NOTICE_TABLEBASES_FOUND
        && NoticeKind::TablebaseFault as u32 == INLAY_NOTICE_TABLEBASE_FAULT
        && NoticeKind::FenRepaired as u32 == INLAY_NOTICE_FEN_REPAIRED
        && NoticeKind::GameLeftOut as u32 == INLAY_NOTICE_GAME_LEFT_OUT
        && NoticeKind::GameRepaired as u32 == INLAY_NOTICE_GAME_REPAIRED
);

/// A message for a person, and what it is about.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlayNotice {
    /// `sizeof(InlayNotice)`.
    pub size: u32,
    /// An `INLAY_NOTICE_` kind.
    pub kind: u32,
    /// What happened, in words. The wording may change.
    pub message: [c_char; 1024],
}

impl Inner {
    /// Shows the first notice to `give`, and takes it if that succeeds.
    fn take_notice(&mut self, give: impl FnOnce(NoticeKind, &str) -> Fallible) -> Fallible {
        let of_repairs = Notice::of_repairs(self.repairs());
        let Some(first) = of_repairs.as_ref().or_else(|| self.engine.peek_notice()) else {
            return refuse(INLAY_END, "there is no notice");
        };
        // Of a long path, the end says the most.
        let start = (first.message.len() + 1).saturating_sub(INLAY_NOTICE_CAPACITY);
        give(first.kind, &first.message[first.message.ceil_char_boundary(start)..])?;
        if self.take_repairs().is_empty() {
            self.engine.notices().next();
        }
        Ok(())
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
            pointers::answer_text(notice, capacity, |out| {
                inner.take_notice(|_, message| {
                    out.push(message);
                    pointers::require_room(out)
                })
            })
        })
    }
}

/// Hosted. As `inlay_engine_take_notice`, with the notice's kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn inlay_engine_next_notice(
    engine: *mut InlayEngine,
    notice: *mut InlayNotice,
    error: *mut InlayError,
) -> InlayStatus {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        call_engine(engine, error, |inner| {
            let answer = Answer::new(notice)?;
            inner.take_notice(|kind, message| {
                let mut notice = InlayNotice { size: 0, kind: kind as u32, message: [0; _] };
                text::fill(&mut notice.message, message);
                answer.give(&notice);
                Ok(())
            })
        })
    }
}
