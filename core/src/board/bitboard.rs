//! Sets of squares.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, File, Square, halves};

/// A set of squares: bit `n` stands for the square of index `n`.
///
/// ```
/// use inlay_core::{File, Rank, Square};
///
/// let crossing = File::E.squares() & Rank::Fourth.squares();
/// assert_eq!(crossing.into_iter().collect::<Vec<_>>(), [Square::E4]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Zeroable)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    ///
    /// ```
    /// # use inlay_core::Bitboard;
    /// assert_eq!(Bitboard::EMPTY.count(), 0);
    /// ```
    pub const EMPTY: Self = Self(0);
    /// Every square.
    ///
    /// ```
    /// # use inlay_core::Bitboard;
    /// assert_eq!(Bitboard::ALL.count(), 64);
    /// ```
    pub const ALL: Self = Self(!0);
    /// The squares of a1's colour.
    ///
    /// ```
    /// # use inlay_core::{Bitboard, Square};
    /// assert!(Bitboard::DARK.contains(Square::H8));
    /// ```
    pub const DARK: Self = Self(0xaa55_aa55_aa55_aa55);
    /// The first and eighth ranks.
    pub(crate) const BACK_RANKS: Self = Self(0xff00_0000_0000_00ff);

    /// Whether it has no square.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert!(Position::start().checkers().is_empty());
    /// ```
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has a square.
    ///
    /// ```
    /// # use inlay_core::{Bitboard, Square};
    /// assert!(Square::E4.bit().any() && !Bitboard::EMPTY.any());
    /// ```
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it has more than one square.
    ///
    /// ```
    /// # use inlay_core::{File, Square};
    /// assert!(File::A.squares().several() && !Square::A1.bit().several());
    /// ```
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// How many squares it has.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert_eq!(Position::start().occupied().count(), 32);
    /// ```
    #[inline_if_hosted(always)]
    pub const fn count(self) -> u32 {
        if halves::IN_USE { halves::count(self) } else { self.0.count_ones() }
    }

    /// Whether it has `square`.
    ///
    /// ```
    /// # use inlay_core::{Rank, Square};
    /// assert!(Rank::Fourth.squares().contains(Square::E4));
    /// ```
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit().0 != 0
    }

    /// Its square of the lowest index.
    ///
    /// ```
    /// # use inlay_core::{File, Square};
    /// assert_eq!(File::E.squares().first(), Some(Square::E1));
    /// ```
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(self.lowest()) }
    }

    /// [`Self::first`], of a set that is known to have a square.
    #[inline_if_roomy]
    pub(crate) const fn lowest(self) -> Square {
        if halves::IN_USE {
            return halves::lowest(self);
        }
        Square::at(self.0.trailing_zeros() as usize & 63)
    }

    /// Its square of the highest index.
    ///
    /// ```
    /// # use inlay_core::{File, Square};
    /// assert_eq!(File::E.squares().last(), Some(Square::E8));
    /// ```
    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.is_empty() { None } else { Square::from_index(self.0.ilog2() as usize) }
    }

    /// Every square moved one rank towards `color`'s opponent.
    #[inline(always)]
    pub(crate) const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// Every square moved one file towards the h-file.
    #[inline(always)]
    pub(crate) const fn east(self) -> Self {
        Self((self.0 & !File::H.squares().0) << 1)
    }

    /// Every square moved one file towards the a-file.
    #[inline(always)]
    pub(crate) const fn west(self) -> Self {
        Self((self.0 & !File::A.squares().0) >> 1)
    }
}

macro_rules! set_operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign_method:ident;)*) => {$(
        impl $trait for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        }
    )*};
}

set_operators! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The squares of a [`Bitboard`], from a1 to h8.
///
/// ```
/// # use inlay_core::{Square, Squares};
/// let squares: Squares = (Square::H8.bit() | Square::A1.bit()).into_iter();
/// assert!(squares.eq([Square::A1, Square::H8]));
/// ```
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline_if_roomy]
    fn next(&mut self) -> Option<Square> {
        if halves::IN_USE {
            return halves::pop(&mut self.0);
        }
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}
