//! The one error type.

use std::borrow::Cow;
use std::fmt;

/// The result of a call that can be refused.
///
/// ```
/// fn two_threads() -> inlay_chess::Result<inlay_chess::Engine> {
///     inlay_chess::Config::new().threads(2).build()
/// }
/// assert!(two_threads().is_ok());
/// ```
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
///
/// ```
/// use inlay_chess::{Engine, ErrorKind};
///
/// let error = Engine::new()?.load_network("no/such.nnue").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::File);
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text that isn't in the notation that was expected.
    Syntax,
    /// A position that can't be played.
    IllegalPosition,
    /// A move that can't be played in its position, or that could mean several.
    IllegalMove,
    /// An option that doesn't exist.
    UnknownOption,
    /// A value outside what its option, limit or setting allows.
    InvalidValue,
    /// Something that this build, profile or engine doesn't have.
    Unsupported,
    /// Memory that is too small, or can't be had.
    Memory,
    /// A network, book or other binary data that is damaged or of another kind.
    BadData,
    /// A FEN that reads differently in standard chess and in Chess960, with no word of which is
    /// meant.
    AmbiguousVariant,
    /// A file that can't be read or written.
    File,
}

/// Why a call was refused. A refused call changes nothing.
///
/// The errors of [`Position`](crate::Position) and the core's other types turn into it with `?`.
///
/// ```
/// let error = inlay_chess::Engine::new()?.set_fen("8/8/8/8/8/8/8/7K w").unwrap_err();
/// assert_eq!(error.to_string(), "Black has no king");
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Cow<'static, str>,
    offset: usize,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Cow<'static, str>>) -> Self {
        Self { kind, message: message.into(), offset: 0 }
    }

    /// The same error, for input that began `offset` bytes into a longer text.
    pub(crate) fn at(self, offset: usize) -> Self {
        Self { offset: self.offset + offset, ..self }
    }

    /// What sort of thing went wrong.
    ///
    /// ```
    /// # use inlay_chess::{Engine, ErrorKind};
    /// assert_eq!(Engine::new()?.play_uci("e2e5").unwrap_err().kind(), ErrorKind::IllegalMove);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The byte of the input at which the fault was found; 0 if it has no one place.
    ///
    /// ```
    /// # use inlay_chess::Engine;
    /// assert_eq!(Engine::new()?.play_uci("e2e4 e2e4").unwrap_err().offset(), 5);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The cause in words, as `Display` writes it, without a copy. The wording may change.
    ///
    /// ```
    /// # use inlay_chess::Engine;
    /// let error = Engine::new()?.set_option("Colour", "blue").unwrap_err();
    /// assert_eq!(error.into_message(), "there is no such option");
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn into_message(self) -> Cow<'static, str> {
        self.message
    }
}

pub(crate) fn refuse<T>(kind: ErrorKind, message: &'static str) -> Result<T> {
    Err(Error::new(kind, message))
}

impl From<inlay_core::Error> for Error {
    fn from(error: inlay_core::Error) -> Self {
        use inlay_core::ErrorKind as Core;
        let kind = match error.kind() {
            Core::Syntax => ErrorKind::Syntax,
            Core::IllegalPosition => ErrorKind::IllegalPosition,
            Core::IllegalMove => ErrorKind::IllegalMove,
            Core::UnknownOption => ErrorKind::UnknownOption,
            Core::Unsupported => ErrorKind::Unsupported,
            Core::Memory => ErrorKind::Memory,
            Core::BadData => ErrorKind::BadData,
            Core::AmbiguousVariant => ErrorKind::AmbiguousVariant,
            _ => ErrorKind::InvalidValue,
        };
        Self::new(kind, error.message()).at(error.offset())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
