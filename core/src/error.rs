//! The one error type.

use core::fmt;

/// What sort of thing went wrong.
///
/// ```
/// # use inlay_core::{ErrorKind, Position};
/// assert_eq!(Position::start().parse_uci("e2e5").unwrap_err().kind(), ErrorKind::IllegalMove);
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
    /// Something that this build or profile doesn't have, or that only a hosted layer can do.
    Unsupported,
    /// A block of memory that is too small or misaligned, or can't be had.
    Memory,
    /// A network, book or other binary data that is damaged or of another kind.
    BadData,
    /// A FEN that reads differently in standard chess and in Chess960, with no word of which is
    /// meant.
    AmbiguousVariant,
    /// A file that can't be read or written. Only a hosted layer meets one.
    File,
}

/// Why a call was refused. A refused call changes nothing.
///
/// ```
/// use inlay_core::{ErrorKind, Position};
///
/// let error = "8/8/8/8/8/8/8/7K w".parse::<Position>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::IllegalPosition);
/// assert_eq!(error.message(), "Black has no king");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    // A string at the place of the refusal, so that firmware links only those that it can meet.
    message: &'static str,
    offset: usize,
}

impl Error {
    pub(crate) const fn new(kind: ErrorKind, message: &'static str) -> Self {
        Self { kind, message, offset: 0 }
    }

    /// The same error, for input that began `offset` bytes into a longer text.
    pub(crate) const fn at(self, offset: usize) -> Self {
        Self { offset: self.offset + offset, ..self }
    }

    /// What sort of thing went wrong.
    ///
    /// ```
    /// # use inlay_core::{ErrorKind, OptionInfo};
    /// assert_eq!(OptionInfo::find("Luck").unwrap_err().kind(), ErrorKind::UnknownOption);
    /// ```
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause in words, for a person. The wording may change.
    ///
    /// ```
    /// # use inlay_core::OptionInfo;
    /// assert_eq!(OptionInfo::find("Luck").unwrap_err().message(), "there is no such option");
    /// ```
    pub const fn message(&self) -> &'static str {
        self.message
    }

    /// The byte of the input at which the fault was found; 0 if it has no one place.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let error = "4k3/8/8/8/8/8/8/4K3 x".parse::<Position>().unwrap_err();
    /// assert_eq!(error.offset(), 20);
    /// ```
    pub const fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message)
    }
}

impl core::error::Error for Error {}
