//! What a reader tells of a game that it has kept.

use crate::{Error, Repairs};

/// Something that was mended in a game, or that leaves it in doubt.
///
/// ```
/// use inlay_core::pgn::{Event, Notice, Reader};
///
/// let (mut reader, mut input) = (Reader::new(), "1. e4 e5 2. Nf3 ".as_bytes());
/// while reader.read(&mut input).is_some() {}
/// assert!(matches!(reader.finish(), Some(Event::Notice { notice: Notice::NoResult, .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// A variation has this fault. Its text from there on follows as a comment.
    FaultyVariation(Error),
    /// The game ends with an illegal king move to the centre, which was given as a comment.
    KingsToCentre,
    /// No result follows the moves.
    NoResult,
    /// The result after the moves isn't the tag's.
    ResultAgainstTag,
    /// The game ends in mate or stalemate, and had another result.
    ResultAgainstBoard,
    /// The result is none of PGN's four, and no tag has it. It was given as a comment.
    UnusualResult,
    /// The `FEN` tag needed this one repair.
    Fen(Repairs),
    /// The file is no UTF-8, and doesn't look like Windows-1252 either. It is told once.
    Encoding,
}

impl Notice {
    /// The notice in words, for a person. The wording may change.
    ///
    /// ```
    /// # use inlay_core::pgn::Notice;
    /// assert!(Notice::NoResult.message().contains("result"));
    /// ```
    pub const fn message(self) -> &'static str {
        match self {
            Self::FaultyVariation(_) => "a faulty variation is kept as a comment",
            Self::KingsToCentre => {
                "the last king move is illegal, as when an electronic board is shown the result, \
                 and is kept as a comment"
            }
            Self::NoResult => "no result follows the moves, so the game may be cut off",
            Self::ResultAgainstTag => "the result after the moves isn't the one in the Result tag",
            Self::ResultAgainstBoard => {
                "the game ends in mate or stalemate, which overrules the result that it was given"
            }
            Self::UnusualResult => "the result is none of PGN's four, and is kept as a comment",
            Self::Fen(_) => "the FEN tag was read with a repair",
            Self::Encoding => {
                "the text isn't UTF-8, and reads badly as Windows-1252: name its code page with \
                 the option `encoding`"
            }
        }
    }

    /// The fault or repair behind it, in words, if its message leaves that open.
    ///
    /// ```
    /// # use inlay_core::pgn::Notice;
    /// assert_eq!(Notice::NoResult.cause(), None);
    /// ```
    pub fn cause(self) -> Option<&'static str> {
        match self {
            Self::FaultyVariation(error) => Some(error.message()),
            Self::Fen(repair) => repair.messages().next(),
            _ => None,
        }
    }
}

impl core::fmt::Display for Notice {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.message())?;
        self.cause().map_or(Ok(()), |cause| write!(f, ": {cause}"))
    }
}
