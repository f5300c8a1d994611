//! The one error type.

use std::borrow::Cow;
use std::fmt;

pub use inlay_core::ErrorKind;

/// The result of a call that can be refused.
///
/// ```
/// fn two_threads() -> inlay_chess::Result<inlay_chess::Engine> {
///     inlay_chess::Config::new().threads(2).build()
/// }
/// assert!(two_threads().is_ok());
/// ```
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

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
        Self::new(error.kind(), error.message()).at(error.offset())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
