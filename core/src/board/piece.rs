//! The two sides and their pieces.

use core::ops::Not;

use super::index_enum::index_enum;

index_enum! {
    /// A side. `!color` is its opponent.
    ///
    /// ```
    /// # use inlay_core::Color;
    /// assert_eq!(!Color::White, Color::Black);
    /// ```
    Color { White Black }
}

index_enum! {
    /// A piece without its colour.
    ///
    /// ```
    /// # use inlay_core::{Piece, PieceKind};
    /// assert_eq!(Piece::WhiteQueen.kind(), PieceKind::Queen);
    /// ```
    PieceKind { Pawn Knight Bishop Rook Queen King }
}

index_enum! {
    /// A piece of one side.
    ///
    /// ```
    /// use inlay_core::{Color, Piece, PieceKind};
    ///
    /// assert_eq!(Piece::new(Color::Black, PieceKind::Rook), Piece::BlackRook);
    /// ```
    Piece {
        WhitePawn BlackPawn WhiteKnight BlackKnight WhiteBishop BlackBishop
        WhiteRook BlackRook WhiteQueen BlackQueen WhiteKing BlackKing
    }
}

impl Color {
    /// What a step towards the opponent adds to a square's index.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i32 {
        8 - 16 * self as i32
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::at(self.index() ^ 1)
    }
}

impl Piece {
    /// The piece of that colour and kind.
    ///
    /// ```
    /// # use inlay_core::{Color, Piece, PieceKind};
    /// assert_eq!(Piece::new(Color::White, PieceKind::King), Piece::WhiteKing);
    /// ```
    #[inline(always)]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        Self::at(2 * kind.index() + color.index())
    }

    /// Whose it is.
    ///
    /// ```
    /// # use inlay_core::{Color, Piece};
    /// assert_eq!(Piece::BlackRook.color(), Color::Black);
    /// ```
    #[inline(always)]
    pub const fn color(self) -> Color {
        Color::at(self.index() % 2)
    }

    /// What it is.
    ///
    /// ```
    /// # use inlay_core::{Piece, PieceKind};
    /// assert_eq!(Piece::BlackRook.kind(), PieceKind::Rook);
    /// ```
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        PieceKind::at(self.index() / 2)
    }
}
