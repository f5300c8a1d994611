//! Standard Algebraic Notation: written strictly, and read as people write it.

use super::Text;
use super::spelling::{Pattern, Spelling};
use crate::board::{Bitboard, Compact, Move, PieceKind, Position, Square, Wing};
use crate::{Error, ErrorKind};

/// A move in Standard Algebraic Notation. The longest are like `Qa1xb2#` and `exd8=Q#`.
///
/// ```
/// # use inlay_core::{Position, San};
/// let start = Position::start();
/// let san: San = start.san(start.parse_uci("e2e4")?)?;
/// assert_eq!(san, "e4");
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub type San = Text<7>;

const fn illegal(message: &'static str) -> Error {
    Error::new(ErrorKind::IllegalMove, message)
}

const NOT_LEGAL: Error = illegal("the move isn't legal in this position");
const AMBIGUOUS: Error = illegal("the move is ambiguous: more than one piece can make it");

impl Position {
    /// Reads a legal move in algebraic notation, with English letters or figurines.
    ///
    /// It takes `0-0`, `e8Q`, `exd6 e.p.`, `ed`, `Ng1-f3`, `g1f3`, `♘f3`, `nf3` and `Nf3!?`. Marks
    /// of capture and check aren't held against the position. `bxc3` is the pawn's move wherever
    /// a pawn can make it, as the standard says, and otherwise the bishop's.
    ///
    /// ```
    /// use inlay_core::Position;
    ///
    /// let start = Position::start();
    /// assert_eq!(start.san(start.parse_san("Ng1-f3!")?)?, "Nf3");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no move, or fits no legal move, or fits several.
    pub fn parse_san(&self, text: impl AsRef<[u8]>) -> Result<Move, Error> {
        self.read_san(text.as_ref())
    }

    /// Reads a legal move in UCI or SAN; `None` is the null move, `0000` or `--`.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let start = Position::start();
    /// assert_eq!(start.parse_move("g1f3")?, start.parse_move("Nf3")?);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::parse_san`], or if a side in check would pass.
    pub fn parse_move(&self, text: impl AsRef<[u8]>) -> Result<Option<Move>, Error> {
        let text = text.as_ref();
        if matches!(text.trim_ascii(), b"--" | b"0000") {
            return self.clone().pass().map(|_| None);
        }
        self.parse_uci(text).or_else(|_| self.read_san(text)).map(Some)
    }

    fn read_san(&self, text: &[u8]) -> Result<Move, Error> {
        let syntax = Error::new(ErrorKind::Syntax, "a move is written like e4, Nf3, exd8=Q or O-O");
        match Spelling::read(text).ok_or(syntax)? {
            Spelling::Castle(wing) => self.castle_on(wing),
            Spelling::One(pattern) => self.only_move(&pattern),
            Spelling::PawnOrBishop { pawn, bishop, is_standard } => {
                match (self.only_move(&pawn), self.only_move(&bishop)) {
                    (Err(NOT_LEGAL), by_bishop) => by_bishop,
                    (Ok(_), Ok(_) | Err(AMBIGUOUS)) if !is_standard => Err(AMBIGUOUS),
                    (by_pawn, _) => by_pawn,
                }
            }
        }
    }

    fn castle_on(&self, wing: Wing) -> Result<Move, Error> {
        let us = self.side_to_move();
        let castle = self.castling_rook(us, wing).map(|rook| Move::castle(self.king(us), rook));
        castle.filter(|&mv| self.is_legal(mv)).ok_or(NOT_LEGAL)
    }

    fn only_move(&self, pattern: &Pattern) -> Result<Move, Error> {
        let kind = pattern.kind.map_or(Bitboard::ALL, |kind| self.by_kind(kind));
        let mut found = None;
        for from in pattern.from & kind & self.by_color(self.side_to_move()) {
            for to in pattern.to {
                let mv = self.move_between(from, to, pattern);
                if self.is_legal(mv) && found.replace(mv).is_some() {
                    return Err(AMBIGUOUS);
                }
            }
        }
        match found.ok_or(NOT_LEGAL)? {
            mv if mv.promotion() == pattern.promotion => Ok(mv),
            _ => Err(illegal("the promotion doesn't name its piece (Q, R, B or N)")),
        }
    }

    /// The only move that could lead from `from` to `to`, a promotion being to a queen unless
    /// the pattern says otherwise.
    fn move_between(&self, from: Square, to: Square, pattern: &Pattern) -> Move {
        let is = |kind| self.by_kind(kind).contains(from);
        match pattern.promotion {
            Some(kind) => Move::promoting(from, to, kind),
            // `Kg1` is a step, but `e1g1` may castle.
            None if is(PieceKind::King) && !pattern.from.several() => self.king_move(from, to),
            None if !is(PieceKind::Pawn) => Move::plain(from, to),
            None if Some(to) == self.en_passant() => Move::en_passant(from, to),
            None if Bitboard::BACK_RANKS.contains(to) => {
                Move::promoting(from, to, PieceKind::Queen)
            }
            None => Move::plain(from, to),
        }
    }

    /// Writes `mv` in Standard Algebraic Notation.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let start = Position::start();
    /// assert_eq!(start.san(start.parse_uci("g1f3")?)?, "Nf3");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move isn't legal here.
    pub fn san(&self, mv: Move) -> Result<San, Error> {
        if !self.is_legal(mv) {
            return Err(NOT_LEGAL);
        }
        let mut san = San::default();
        if mv.is_castle() {
            let name = if mv.to() > mv.from() { "O-O" } else { "O-O-O" };
            name.bytes().for_each(|letter| san.push(letter));
        } else {
            self.write_piece_move(mv, &mut san);
        }
        let mut after = self.clone();
        after.make(Compact, mv);
        if after.in_check() {
            san.push(if after.can_move() { b'+' } else { b'#' });
        }
        Ok(san)
    }

    fn write_piece_move(&self, mv: Move, san: &mut San) {
        let (kind, captures) = (self.mover(mv).kind(), self.captured_by(mv).is_some());
        if kind != PieceKind::Pawn {
            san.push(kind.letter().to_ascii_uppercase());
            self.write_origin(mv, kind, san);
        } else if captures {
            san.push(mv.from().file().letter());
        }
        if captures {
            san.push(b'x');
        }
        san.push_square(mv.to());
        if let Some(kind) = mv.promotion() {
            san.push(b'=');
            san.push(kind.letter().to_ascii_uppercase());
        }
    }

    /// As much of the first square as tells the piece from others that could make the move.
    fn write_origin(&self, mv: Move, kind: PieceKind, san: &mut San) {
        let from = mv.from();
        let rivals = (self.pieces(self.side_to_move(), kind) & !from.bit())
            .into_iter()
            .filter(|&rival| self.is_legal(Move::plain(rival, mv.to())))
            .fold(Bitboard::EMPTY, |rivals, rival| rivals | rival.bit());
        let shares_file = (rivals & from.file().squares()).any();
        let shares_rank = (rivals & from.rank().squares()).any();
        if rivals.any() && (!shares_file || shares_rank) {
            san.push(from.file().letter());
        }
        if shares_file {
            san.push(from.rank().digit());
        }
    }
}
