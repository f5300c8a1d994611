//! Files, ranks and squares.

use super::{Bitboard, Color, index_enum::index_enum};

index_enum! {
    /// A column of the board.
    ///
    /// ```
    /// # use inlay_core::{File, Square};
    /// assert_eq!(Square::E4.file(), File::E);
    /// ```
    File { A B C D E F G H }
}

index_enum! {
    /// A row of the board, counted from White's side.
    ///
    /// ```
    /// # use inlay_core::{Rank, Square};
    /// assert_eq!(Square::E4.rank(), Rank::Fourth);
    /// ```
    Rank { First Second Third Fourth Fifth Sixth Seventh Eighth }
}

index_enum! {
    /// A square of the board. a1 has index 0, h1 has 7 and h8 has 63.
    ///
    /// ```
    /// use inlay_core::{File, Rank, Square};
    ///
    /// assert_eq!(Square::new(File::E, Rank::Fourth), Square::E4);
    /// assert_eq!(Square::E4.to_string(), "e4");
    /// ```
    Square {
        A1 B1 C1 D1 E1 F1 G1 H1
        A2 B2 C2 D2 E2 F2 G2 H2
        A3 B3 C3 D3 E3 F3 G3 H3
        A4 B4 C4 D4 E4 F4 G4 H4
        A5 B5 C5 D5 E5 F5 G5 H5
        A6 B6 C6 D6 E6 F6 G6 H6
        A7 B7 C7 D7 E7 F7 G7 H7
        A8 B8 C8 D8 E8 F8 G8 H8
    }
}

/// `$first` shifted by `$step * $index`, for an `$index` below `$count`. A microcontroller takes a
/// dozen instructions to shift 64 bits, so firmware looks the answer up.
macro_rules! shifted {
    ($first:literal << $step:literal * $index:expr, $count:expr) => {{
        static ALL: [Bitboard; $count] = {
            let (mut all, mut index) = ([Bitboard::EMPTY; $count], 0);
            while index < $count {
                all[index].0 = $first << ($step * index);
                index += 1;
            }
            all
        };
        if cfg!(target_os = "none") { ALL[$index] } else { Bitboard($first << ($step * $index)) }
    }};
}

impl File {
    /// Its eight squares.
    ///
    /// ```
    /// # use inlay_core::{File, Square};
    /// assert!(File::E.squares().contains(Square::E7));
    /// ```
    #[inline(always)]
    pub const fn squares(self) -> Bitboard {
        shifted!(0x0101_0101_0101_0101 << 1 * self.index(), File::COUNT)
    }
}

impl Rank {
    /// Its eight squares.
    ///
    /// ```
    /// # use inlay_core::{Rank, Square};
    /// assert!(Rank::Seventh.squares().contains(Square::E7));
    /// ```
    #[inline(always)]
    pub const fn squares(self) -> Bitboard {
        shifted!(0xff << 8 * self.index(), Rank::COUNT)
    }

    /// The rank as `color` counts it: Black's first is the eighth.
    ///
    /// ```
    /// # use inlay_core::{Color, Rank};
    /// assert_eq!(Rank::Second.relative_to(Color::Black), Rank::Seventh);
    /// ```
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::at((self.index() ^ (7 * color.index())) & 7)
    }
}

impl Square {
    /// Where a file and a rank cross.
    ///
    /// ```
    /// # use inlay_core::{File, Rank, Square};
    /// assert_eq!(Square::new(File::H, Rank::Eighth), Square::H8);
    /// ```
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::at(8 * rank.index() + file.index())
    }

    /// Its file.
    ///
    /// ```
    /// # use inlay_core::{File, Square};
    /// assert_eq!(Square::C6.file(), File::C);
    /// ```
    #[inline(always)]
    pub const fn file(self) -> File {
        File::at(self.index() % 8)
    }

    /// Its rank.
    ///
    /// ```
    /// # use inlay_core::{Rank, Square};
    /// assert_eq!(Square::C6.rank(), Rank::Sixth);
    /// ```
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank::at(self.index() / 8)
    }

    /// The set of this square alone.
    ///
    /// ```
    /// # use inlay_core::{Bitboard, Square};
    /// assert_eq!(Square::B1.bit(), Bitboard(0b10));
    /// ```
    #[inline(always)]
    pub const fn bit(self) -> Bitboard {
        shifted!(1 << 1 * self.index(), Square::COUNT)
    }

    /// The square as `color` sees it: Black's a1 is a8.
    ///
    /// ```
    /// # use inlay_core::{Color, Square};
    /// assert_eq!(Square::E2.relative_to(Color::Black), Square::E7);
    /// ```
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::at((self.index() ^ (56 * color.index())) & 63)
    }

    /// The square `step` indices on; the caller knows that it is on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, step: i32) -> Self {
        Self::at((self as i32 + step) as usize & 63)
    }

    /// Its index on a board that is folded down the middle, where h1 is a1 and a2 is 4.
    #[inline(always)]
    pub(crate) const fn folded(self) -> usize {
        const FOLDED: &[u8; 64] = &{
            let (mut table, mut index) = ([0; 64], 0);
            while index < 64 {
                table[index] = (index / 8 * 4 + (index ^ (index / 4 % 2 * 3)) % 4) as u8;
                index += 1;
            }
            table
        };
        FOLDED[self.index()] as usize % 32
    }

    /// The number of king steps to `other`.
    ///
    /// ```
    /// # use inlay_core::Square;
    /// assert_eq!(Square::A1.distance(Square::C8), 7);
    /// ```
    #[inline]
    pub fn distance(self, other: Self) -> usize {
        let files = self.file().index().abs_diff(other.file().index());
        files.max(self.rank().index().abs_diff(other.rank().index()))
    }
}
