//! Moves in the coordinates of the Universal Chess Interface.

use super::Text;
use crate::board::{Bitboard, File, Move, PieceKind, Position, Square, Variant, Wing};
use crate::{Error, ErrorKind};

/// A move in coordinates, such as `e7e8q`.
///
/// ```
/// # use inlay_core::{Position, Uci, Variant};
/// let uci: Uci = Position::start().parse_san("Nf3")?.uci(Variant::Standard);
/// assert_eq!(uci, "g1f3");
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub type Uci = Text<5>;

impl Position {
    /// Reads a legal move in coordinates. Castling may be written as the king's move, where that
    /// is no ordinary step, or as the king taking its rook.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let start = Position::start();
    /// assert_eq!(start.parse_uci("g1f3")?, start.parse_san("Nf3")?);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no move, or not a legal one.
    pub fn parse_uci(&self, text: impl AsRef<[u8]>) -> Result<Move, Error> {
        self.read_uci(text.as_ref().trim_ascii())
    }

    fn read_uci(&self, text: &[u8]) -> Result<Move, Error> {
        let illegal = |message| Err(Error::new(ErrorKind::IllegalMove, message));
        let Some((from, to, promotion)) = coordinates(text) else {
            return Err(Error::new(ErrorKind::Syntax, "a move is written like e2e4 or e7e8q"));
        };
        let Some(piece) = self.piece_on(from).filter(|piece| piece.color() == self.side_to_move())
        else {
            return illegal("the side to move has no piece on the move's first square");
        };
        let mv = match (piece.kind(), promotion) {
            (_, Some(kind)) => Move::promoting(from, to, kind),
            (PieceKind::King, None) => self.king_move(from, to),
            (PieceKind::Pawn, None) if Some(to) == self.en_passant() => Move::en_passant(from, to),
            _ => Move::plain(from, to),
        };
        if self.is_legal(mv) {
            Ok(mv)
        } else if promotion.is_none()
            && Bitboard::BACK_RANKS.contains(to)
            && self.is_legal(Move::promoting(from, to, PieceKind::Queen))
        {
            illegal("the promotion doesn't name its piece (q, r, b or n)")
        } else {
            illegal("the move isn't legal in this position")
        }
    }

    pub(super) fn king_move(&self, from: Square, to: Square) -> Move {
        let us = self.side_to_move();
        let leaps = from.rank() == to.rank() && from.distance(to) > 1;
        let rook = match to.file() {
            _ if self.pieces(us, PieceKind::Rook).contains(to) => Some(to),
            File::G if leaps => self.castling_rook(us, Wing::Kingside),
            File::C if leaps => self.castling_rook(us, Wing::Queenside),
            _ => None,
        };
        rook.map_or(Move::plain(from, to), |rook| Move::castle(from, rook))
    }
}

impl Move {
    /// The move in coordinates. Castling is the king's move in standard chess, and the king
    /// taking its rook in Chess960.
    ///
    /// ```
    /// use inlay_core::{Position, Variant};
    ///
    /// let castle = "4k3/8/8/8/8/8/8/4K2R w K".parse::<Position>()?.parse_uci("e1g1")?;
    /// assert_eq!(castle.uci(Variant::Standard), "e1g1");
    /// assert_eq!(castle.uci(Variant::Chess960), "e1h1");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn uci(self, variant: Variant) -> Uci {
        let as_king_move = self.is_castle() && variant == Variant::Standard;
        let mut text = Uci::default();
        text.push_square(self.from());
        text.push_square(if as_king_move { self.castled_squares().0 } else { self.to() });
        if let Some(kind) = self.promotion() {
            text.push(kind.letter());
        }
        text
    }
}

fn coordinates(text: &[u8]) -> Option<(Square, Square, Option<PieceKind>)> {
    let promotion = match text.get(4..)? {
        [] => None,
        &[letter] => Some(
            PieceKind::from_letter(letter)
                .filter(|kind| !matches!(kind, PieceKind::Pawn | PieceKind::King))?,
        ),
        _ => return None,
    };
    Some((Square::from_name(&text[..2])?, Square::from_name(&text[2..4])?, promotion))
}
