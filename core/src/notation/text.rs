//! Short text without an allocator, and the letters of squares and pieces.

use core::{fmt, ops::Deref, str::FromStr};

use crate::board::{Color, File, Piece, PieceKind, Rank, Square};
use crate::{Error, ErrorKind};

/// Text of at most `N` bytes, held by value. It derefs to `str`.
///
/// ```
/// # use inlay_core::Position;
/// assert_eq!(Position::start().fen().split(' ').count(), 6);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Text<const N: usize>(heapless::String<N>);

impl<const N: usize> Text<N> {
    /// Appends an ASCII letter; each writer's `N` covers all that it can write.
    pub(crate) fn push(&mut self, letter: u8) {
        let pushed = self.0.push(char::from(letter & 0x7f));
        debug_assert!(pushed.is_ok());
    }

    pub(crate) fn push_square(&mut self, square: Square) {
        self.push(square.file().letter());
        self.push(square.rank().digit());
    }

    pub(crate) fn push_number(&mut self, number: u32) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.push(b'0' + (number % 10) as u8);
    }

    /// The text.
    ///
    /// ```
    /// # use inlay_core::{Position, Variant};
    /// assert_eq!(Position::start().parse_san("e4")?.uci(Variant::Standard).as_str(), "e2e4");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<const N: usize> Deref for Text<N> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const N: usize> AsRef<[u8]> for Text<N> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<const N: usize> PartialEq<&str> for Text<N> {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl<const N: usize> fmt::Display for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl<const N: usize> fmt::Debug for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl File {
    pub(crate) fn letter(self) -> u8 {
        b'a' + self as u8
    }

    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Self::from_index(letter.wrapping_sub(b'a').into())
    }
}

impl Rank {
    pub(crate) fn digit(self) -> u8 {
        b'1' + self as u8
    }

    pub(crate) fn from_digit(digit: u8) -> Option<Self> {
        Self::from_index(digit.wrapping_sub(b'1').into())
    }
}

impl Square {
    /// Reads a name such as `e4`, in either letter case.
    pub(crate) fn from_name(name: &[u8]) -> Option<Self> {
        let &[file, rank] = name else { return None };
        Some(Self::new(File::from_letter(file.to_ascii_lowercase())?, Rank::from_digit(rank)?))
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::from_name(name.as_bytes())
            .ok_or(Error::new(ErrorKind::Syntax, "a square is named like e4"))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = Text::<2>::default();
        name.push_square(*self);
        name.fmt(f)
    }
}

const KIND_LETTERS: &[u8; PieceKind::COUNT] = b"pnbrqk";

impl PieceKind {
    /// Its letter, in lower case.
    pub(crate) fn letter(self) -> u8 {
        KIND_LETTERS[self.index()]
    }

    /// Reads a letter of either case.
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        static BY_PLACE: [Option<PieceKind>; 32] = {
            let (mut kinds, mut index) = ([None; 32], 0);
            while index < PieceKind::COUNT {
                kinds[KIND_LETTERS[index] as usize % 32] = Some(PieceKind::ALL[index]);
                index += 1;
            }
            kinds
        };
        BY_PLACE[usize::from(letter) % 32].filter(|_| letter.is_ascii_alphabetic())
    }
}

impl Color {
    /// FEN writes White's letters in upper case.
    pub(crate) fn of_letter(letter: u8) -> Self {
        if letter.is_ascii_uppercase() { Self::White } else { Self::Black }
    }

    /// The lower-case `letter` in this side's case.
    pub(crate) fn cased(self, letter: u8) -> u8 {
        if self == Self::White { letter.to_ascii_uppercase() } else { letter }
    }
}

impl Piece {
    /// Its letter in FEN: upper case for White.
    ///
    /// ```
    /// # use inlay_core::Piece;
    /// assert_eq!(Piece::WhiteKnight.letter(), 'N');
    /// ```
    pub fn letter(self) -> char {
        self.color().cased(self.kind().letter()).into()
    }
}
