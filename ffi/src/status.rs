//! How a call ends.

use core::ffi::c_char;

use inlay_core::ErrorKind;

use crate::text::fill;

/// `INLAY_OK`, or why a call didn't do its work. Later releases may add statuses.
pub type InlayStatus = i32;

/// The call did its work.
pub const INLAY_OK: i32 = 0;
/// There is nothing more: an index is past the last, or a reader has used up its input.
pub const INLAY_END: i32 = 1;
/// A batch, a perft or a walk of the tree was stopped. (A stopped search has a result, and is OK.)
pub const INLAY_STOPPED: i32 = 2;
/// A null or misaligned pointer, a wrong `size`, or a board or handle that was never set up.
pub const INLAY_ERROR_ARGUMENT: i32 = -1;
/// Text that isn't in the notation that was expected.
pub const INLAY_ERROR_SYNTAX: i32 = -2;
/// A position that can't be played.
pub const INLAY_ERROR_ILLEGAL_POSITION: i32 = -3;
/// A move that can't be played in its position, or that could mean several.
pub const INLAY_ERROR_ILLEGAL_MOVE: i32 = -4;
/// An option that doesn't exist.
pub const INLAY_ERROR_UNKNOWN_OPTION: i32 = -5;
/// A value outside what its option, limit or setting allows.
pub const INLAY_ERROR_INVALID_VALUE: i32 = -6;
/// Something that this build, profile or engine doesn't have.
pub const INLAY_ERROR_UNSUPPORTED: i32 = -7;
/// A block of memory is too small or misaligned, or can't be had.
pub const INLAY_ERROR_MEMORY: i32 = -8;
/// A network or other binary data is damaged, or of another kind.
pub const INLAY_ERROR_BAD_DATA: i32 = -9;
/// The output doesn't fit its buffer.
pub const INLAY_ERROR_SHORT_BUFFER: i32 = -10;
/// The engine is in another call, on this thread or another.
pub const INLAY_ERROR_BUSY: i32 = -11;
/// A file can't be read or written.
pub const INLAY_ERROR_FILE: i32 = -12;
/// A bug in the library. An engine that met one refuses all work, and can only be freed.
pub const INLAY_ERROR_INTERNAL: i32 = -13;
/// A FEN's castling rights fit Chess960 and not standard chess, and nothing says which is meant.
pub const INLAY_ERROR_AMBIGUOUS_VARIANT: i32 = -14;

/// Why a call didn't return `INLAY_OK`. It needs no setting up, and never grows.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlayError {
    /// What the call returned.
    pub status: InlayStatus,
    /// Which of the call's texts is at fault, counted from 0.
    pub input: u32,
    /// The byte of that text at which the fault was found; 0 if it has no one place.
    pub offset: u32,
    /// The cause in words, for a person. The wording may change.
    pub message: [c_char; 148],
}

#[cfg(feature = "std")]
type Message = std::borrow::Cow<'static, str>;
#[cfg(not(feature = "std"))]
type Message = &'static str;

/// An [`InlayError`] on its way out.
#[derive(Debug)]
pub(crate) struct Failure {
    pub status: InlayStatus,
    input: u32,
    offset: usize,
    message: Message,
}

pub(crate) type Fallible<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(status: InlayStatus, message: impl Into<Message>) -> Self {
        Self { status, input: 0, offset: 0, message: message.into() }
    }

    /// The same failure, for text that began `offset` bytes into a longer one.
    pub fn at(self, offset: usize) -> Self {
        Self { offset: self.offset + offset, ..self }
    }

    /// The same failure, in other words.
    pub fn worded(self, message: &'static str) -> Self {
        Self::new(self.status, message).at(self.offset)
    }

    /// The same failure, as one of the call's second text.
    pub fn in_second_input(self) -> Self {
        Self { input: 1, ..self }
    }

    /// Likewise, of its third.
    #[cfg(feature = "book")]
    pub fn in_third_input(self) -> Self {
        Self { input: 2, ..self }
    }
}

pub(crate) fn refuse<T>(status: InlayStatus, message: &'static str) -> Fallible<T> {
    Err(Failure::new(status, message))
}

#[inline(always)]
fn status_of(kind: ErrorKind) -> InlayStatus {
    match kind {
        ErrorKind::Syntax => INLAY_ERROR_SYNTAX,
        ErrorKind::IllegalPosition => INLAY_ERROR_ILLEGAL_POSITION,
        ErrorKind::IllegalMove => INLAY_ERROR_ILLEGAL_MOVE,
        ErrorKind::UnknownOption => INLAY_ERROR_UNKNOWN_OPTION,
        ErrorKind::Unsupported => INLAY_ERROR_UNSUPPORTED,
        ErrorKind::Memory => INLAY_ERROR_MEMORY,
        ErrorKind::BadData => INLAY_ERROR_BAD_DATA,
        ErrorKind::AmbiguousVariant => INLAY_ERROR_AMBIGUOUS_VARIANT,
        #[cfg(feature = "std")]
        ErrorKind::File => INLAY_ERROR_FILE,
        _ => INLAY_ERROR_INVALID_VALUE,
    }
}

impl From<inlay_core::Error> for Failure {
    fn from(error: inlay_core::Error) -> Self {
        Self::new(status_of(error.kind()), error.message()).at(error.offset())
    }
}

#[cfg(feature = "std")]
impl From<inlay_chess::Error> for Failure {
    fn from(error: inlay_chess::Error) -> Self {
        let (status, offset) = (status_of(error.kind()), error.offset());
        Self::new(status, error.into_message()).at(offset)
    }
}

/// Runs the body of an exported function, and tells its caller how it ended.
///
/// # Safety
/// `error` must be null or writable.
#[inline(always)]
pub(crate) unsafe fn call(error: *mut InlayError, body: impl FnOnce() -> Fallible) -> InlayStatus {
    #[cfg(feature = "std")]
    let ending = std::panic::catch_unwind(std::panic::AssertUnwindSafe(body))
        .unwrap_or_else(|_| refuse(INLAY_ERROR_INTERNAL, "the library has met a bug of its own"));
    #[cfg(not(feature = "std"))]
    let ending = body();
    // SAFETY: the caller vouches for `error`.
    ending.map_or_else(|failure| unsafe { report(&failure, error) }, |()| INLAY_OK)
}

#[cold]
#[inline(never)]
unsafe fn report(failure: &Failure, error: *mut InlayError) -> InlayStatus {
    if !error.is_null() && error.is_aligned() {
        // SAFETY: the pointer is writable, and zeros make what it points to a valid value.
        let error = unsafe {
            error.write_bytes(0, 1);
            &mut *error
        };
        (error.status, error.input) = (failure.status, failure.input);
        error.offset = u32::try_from(failure.offset).unwrap_or(u32::MAX);
        fill(&mut error.message, failure.message.trim_ascii());
    }
    failure.status
}
