//! Sets of squares as a side sees them that plays up the board.

use crate::board::{Bitboard, Color, PieceKind, Position, Square, attacks};

/// The c- to f-files.
pub const CENTRE_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);
/// The a- to d-files.
pub const QUEENSIDE: Bitboard = Bitboard(0x0f0f_0f0f_0f0f_0f0f);
/// d4, e4, d5 and e5.
pub const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);

/// The ranks from `low` to `high`, counted from 1.
pub const fn ranks(low: u32, high: u32) -> Bitboard {
    Bitboard(!0 << (8 * (low - 1)) & !0 >> (8 * (8 - high)))
}

#[inline_if_hosted(always)]
pub fn count(set: Bitboard) -> i32 {
    if !cfg!(target_os = "none") {
        return set.count() as i32;
    }
    // Most sets here have a square or two, so without an instruction for it a loop is quickest.
    let (mut low, mut high, mut squares) = (set.0 as u32, (set.0 >> 32) as u32, 0);
    while low != 0 {
        (low, squares) = (low & (low - 1), squares + 1);
    }
    while high != 0 {
        (high, squares) = (high & (high - 1), squares + 1);
    }
    squares
}

#[inline(always)]
pub fn flip(set: Bitboard) -> Bitboard {
    Bitboard(set.0.swap_bytes())
}

#[inline(always)]
pub fn up(set: Bitboard) -> Bitboard {
    set.forward(Color::White)
}

#[inline(always)]
pub fn down(set: Bitboard) -> Bitboard {
    set.forward(Color::Black)
}

/// The squares to the left and right.
#[inline_if_hosted(always)]
pub fn beside(set: Bitboard) -> Bitboard {
    set.east() | set.west()
}

/// The squares further up the same files.
#[inline_if_hosted(always)]
pub fn above(set: Bitboard) -> Bitboard {
    let mut filled = set.0 << 8;
    filled |= filled << 8;
    filled |= filled << 16;
    Bitboard(filled | filled << 32)
}

/// The squares further down the same files.
#[inline_if_hosted(always)]
pub fn below(set: Bitboard) -> Bitboard {
    let mut filled = set.0 >> 8;
    filled |= filled >> 8;
    filled |= filled >> 16;
    Bitboard(filled | filled >> 32)
}

/// The squares on the same files that are nearer to the home of `color`.
#[inline(always)]
pub fn behind(color: Color, set: Bitboard) -> Bitboard {
    if color == Color::White { below(set) } else { above(set) }
}

/// The pawns of `color` that no enemy pawn can stop or take.
#[inline(always)]
pub fn passed_pawns(position: &Position, color: Color) -> Bitboard {
    let opposed = behind(color, position.pieces(!color, PieceKind::Pawn));
    position.pieces(color, PieceKind::Pawn) & !(opposed | beside(opposed))
}

/// The squares of the same colour as `square`.
#[inline(always)]
pub fn shade_of(square: Square) -> Bitboard {
    if Bitboard::DARK.contains(square) { Bitboard::DARK } else { !Bitboard::DARK }
}

/// The three by three squares round a king, moved inwards if it stands on an edge.
#[inline_if_hosted(always)]
pub fn king_zone(king: Square) -> Bitboard {
    let middle = Square::at(8 * king.rank().index().clamp(1, 6) + king.file().index().clamp(1, 6));
    attacks::king(middle) | middle.bit()
}

/// How far a file's or a rank's index is from the nearer edge: 0 to 3.
#[inline(always)]
pub fn from_edge(index: usize) -> usize {
    index.min(7 - index)
}
