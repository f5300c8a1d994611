//! Forsyth-Edwards Notation, with the castling fields of X-FEN and Shredder-FEN.

use core::{fmt, str::FromStr};

use super::{Text, Words, words::number};
use crate::board::{Color, File, Piece, PieceKind, Position, Rank, Square, Variant, Wing};
use crate::{Error, ErrorKind};

/// A FEN. The longest has a board of 71 bytes, 4 rights, a square, clocks of 5 and 10 digits, the
/// side and 5 spaces.
///
/// ```
/// # use inlay_core::{Fen, Position};
/// let fen: Fen = Position::start().fen();
/// assert!(fen.ends_with("w KQkq - 0 1"));
/// ```
pub type Fen = Text<98>;

/// Larger move numbers are refused, so that no game that goes on from one can overflow it.
pub(super) const MAX_MOVE_NUMBER: u32 = 1_000_000_000;

bitflags::bitflags! {
    /// What was wrong with a FEN that still had one sensible reading.
    ///
    /// ```
    /// # use inlay_core::{Position, Repairs, Variant};
    /// let (_, repairs): (_, Repairs) = Position::from_fen("4k3/8/8/8/8/8/8/4K3 w", Variant::Standard)?;
    /// assert!(!repairs.is_empty());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Repairs: u32 {
        /// Fields after the side to move were missing, and got their defaults.
        const MISSING_FIELDS = 1;
        /// The move number was 0, and became 1.
        const MOVE_NUMBER = 1 << 1;
        /// A castling right without its king or rook was dropped.
        const CASTLING = 1 << 2;
        /// An en passant square that no pawn can have just passed was dropped.
        const EN_PASSANT = 1 << 3;
        /// A semicolon or EPD operations followed, and were ignored.
        const TRAILING_TEXT = 1 << 4;
    }
}

impl Repairs {
    /// Each repair in words, for a person. The wording may change.
    ///
    /// ```
    /// use inlay_core::Repairs;
    ///
    /// assert!(Repairs::MOVE_NUMBER.messages().eq(["the move number 0 became 1"]));
    /// ```
    pub fn messages(self) -> impl Iterator<Item = &'static str> {
        const MESSAGES: [(Repairs, &str); 5] = [
            (Repairs::MISSING_FIELDS, "missing fields got their defaults"),
            (Repairs::MOVE_NUMBER, "the move number 0 became 1"),
            (Repairs::CASTLING, "a castling right without its king or rook was dropped"),
            (Repairs::EN_PASSANT, "an en passant square that no pawn has just passed was dropped"),
            (Repairs::TRAILING_TEXT, "the text after the FEN was passed over"),
        ];
        MESSAGES.iter().filter(move |(repair, _)| self.contains(*repair)).map(|(_, text)| *text)
    }
}

const HOME_RANKS: u64 = 0xffff_0000_0000_ffff;

const fn syntax(message: &'static str, offset: usize) -> Error {
    Error::new(ErrorKind::Syntax, message).at(offset)
}

impl Position {
    /// Reads a FEN, and says what had to be repaired.
    ///
    /// `variant` decides what `KQkq` mean: the corner rooks of a king on the e-file, or in
    /// Chess960 and in any start position the outermost rooks. File letters are read in either.
    /// With castling that standard chess doesn't have, the position is one of Chess960.
    ///
    /// ```
    /// use inlay_core::{Position, Repairs, Variant};
    ///
    /// let (position, repairs) = Position::from_fen("4k3/8/8/8/8/8/8/4K2R w KQ - 0 1", Variant::Standard)?;
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// assert_eq!(repairs, Repairs::CASTLING);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no FEN, or its position can't be played.
    pub fn from_fen(text: impl AsRef<[u8]>, variant: Variant) -> Result<(Self, Repairs), Error> {
        let mut position = Self::empty(variant);
        let (repairs, _) = position.read_fen(text.as_ref())?;
        Ok((position, repairs))
    }

    /// As [`Self::from_fen`], when nobody has said which variant is meant; `str::parse` does the
    /// same. The FEN is read as standard chess, unless that would drop castling rights that all
    /// make sense in Chess960.
    ///
    /// ```
    /// use inlay_core::{ErrorKind, Position};
    ///
    /// let error = Position::from_fen_unstated("4k3/8/8/8/8/8/8/5KR1 w K - 0 1").unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::AmbiguousVariant);
    /// assert!(Position::from_fen_unstated("4k3/8/8/8/8/8/8/4K2R w K - 0 1").is_ok());
    /// ```
    ///
    /// # Errors
    /// As for [`Self::from_fen`], and [`ErrorKind::AmbiguousVariant`] for such rights.
    pub fn from_fen_unstated(text: impl AsRef<[u8]>) -> Result<(Self, Repairs), Error> {
        let text = text.as_ref();
        let (position, repairs) = Self::from_fen(text, Variant::Standard)?;
        if repairs.contains(Repairs::CASTLING) && rights_fit_chess960(text) {
            let message = "the castling rights fit Chess960 and not standard chess, so say which \
                           variant is meant";
            let at = Words::new(text).nth(2).map_or(0, |(at, _)| at);
            return Err(Error::new(ErrorKind::AmbiguousVariant, message).at(at));
        }
        Ok((position, repairs))
    }

    /// Fills an empty board from the FEN that `text` begins with, and says where that ended.
    pub(super) fn read_fen(&mut self, text: &[u8]) -> Result<(Repairs, usize), Error> {
        let end = text.iter().position(|&byte| byte == b';').unwrap_or(text.len());
        let mut words = Words::new(&text[..end]);
        let mut repairs = Repairs::empty();

        let (at, board) = words.next().ok_or(syntax("the FEN is empty", 0))?;
        self.read_board(board).map_err(|error| error.at(at))?;
        let side = match words.next() {
            Some((_, b"w" | b"W")) => Color::White,
            Some((_, b"b" | b"B")) => Color::Black,
            Some((at, _)) => return Err(syntax("the side to move must be w or b", at)),
            None => return Err(syntax("the side to move (w or b) is missing", end)),
        };
        self.begin_turn(side)?;
        if let Some((at, field)) = words.next().filter(|(_, field)| !is_dash(field)) {
            repairs |= self.read_castling(field).map_err(|error| error.at(at))?;
        }
        if let Some((at, field)) = words.next().filter(|(_, field)| !is_dash(field)) {
            let target = Square::from_name(field)
                .ok_or(syntax("the en passant field must be a square or -", at))?;
            repairs.set(Repairs::EN_PASSANT, !self.grant_en_passant(target));
        }
        repairs |= self.read_clocks(&mut words)?;

        let fen_end = words.offset();

        match words.next() {
            Some((at, word)) if !is_opcode(word) => {
                return Err(syntax("there is text after the end of the FEN", at));
            }
            rest => repairs.set(Repairs::TRAILING_TEXT, rest.is_some() || end < text.len()),
        }
        Ok((repairs, fen_end))
    }

    fn read_board(&mut self, board: &[u8]) -> Result<(), Error> {
        let board = board.strip_suffix(b"/").unwrap_or(board);
        let (mut file, mut rank) = (0, 7);
        for (at, &letter) in board.iter().enumerate() {
            match (letter, PieceKind::from_letter(letter)) {
                (b'/', _) if file < 8 => {
                    return Err(syntax("a rank has fewer than eight squares", at));
                }
                (b'/', _) if rank == 0 => {
                    return Err(syntax("the board has more than eight ranks", at));
                }
                (b'/', _) => (file, rank) = (0, rank - 1),
                (b'1'..=b'9', _) => file += usize::from(letter - b'0'),
                (_, Some(kind)) => {
                    if file < 8 {
                        let piece = Piece::new(Color::of_letter(letter), kind);
                        self.place(piece, Square::at((8 * rank + file) & 63));
                    }
                    file += 1;
                }
                _ => {
                    return Err(syntax(
                        "the board has a character that is no piece, digit or /",
                        at,
                    ));
                }
            }
            if file > 8 {
                return Err(syntax("a rank has more than eight squares", at));
            }
        }
        match (file, rank) {
            (_, 1..) => Err(syntax("the board has fewer than eight ranks", board.len())),
            (..8, _) => Err(syntax("a rank has fewer than eight squares", board.len())),
            _ => Ok(()),
        }
    }

    fn read_castling(&mut self, field: &[u8]) -> Result<Repairs, Error> {
        let mut repairs = Repairs::empty();
        let names_file = |letter: &u8| matches!(letter.to_ascii_lowercase(), b'b'..=b'g');
        // On a board where nothing has moved, the rights can only be those of its own rooks.
        let chess960 = self.variant() == Variant::Chess960
            || field.iter().any(names_file)
            || self.occupied().0 == HOME_RANKS;
        for (at, &letter) in field.iter().enumerate() {
            let color = Color::of_letter(letter);
            let on = |file| Square::new(file, Rank::First.relative_to(color));
            let rook = match letter.to_ascii_lowercase() {
                b'-' => continue,
                b'k' if chess960 => self.outermost_rook(color, Wing::Kingside),
                b'q' if chess960 => self.outermost_rook(color, Wing::Queenside),
                b'k' | b'q' if self.king(color) != on(File::E) => None,
                b'k' => Some(on(File::H)),
                b'q' => Some(on(File::A)),
                letter => Some(on(File::from_letter(letter)
                    .ok_or(syntax("castling rights must be -, or KQkq, or file letters", at))?)),
            };
            if !rook.is_some_and(|rook| self.grant_castling(color, rook)) {
                repairs = Repairs::CASTLING;
            }
        }
        Ok(repairs)
    }

    fn read_clocks(&mut self, words: &mut Words) -> Result<Repairs, Error> {
        let mut repairs = Repairs::empty();
        let mut clocks = [0, 1];
        for (clock, most) in clocks.iter_mut().zip([u16::MAX.into(), MAX_MOVE_NUMBER]) {
            let Some((at, word)) = words.clone().next().filter(|(_, word)| !is_opcode(word)) else {
                repairs = Repairs::MISSING_FIELDS;
                break;
            };
            words.next();
            if is_dash(word) {
                repairs = Repairs::MISSING_FIELDS;
                continue;
            }
            *clock = number(word).ok_or(syntax("a clock must be a whole number from 0 up", at))?;
            if *clock > most {
                return Err(syntax("a clock is too large", at));
            }
        }
        repairs.set(Repairs::MOVE_NUMBER, clocks[1] == 0);
        self.set_clocks(clocks[0] as u16, clocks[1].max(1));
        Ok(repairs)
    }

    fn outermost_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let rooks = self.pieces(color, PieceKind::Rook) & self.wing(color, wing);
        if wing == Wing::Kingside { rooks.last() } else { rooks.first() }
    }

    /// The position in FEN. Castling rights are written as X-FEN has them: `KQkq`, and a file's
    /// letter only for a rook that isn't the outermost.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K".parse()?;
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn fen(&self) -> Fen {
        self.write_fen(false)
    }

    /// The position in Shredder-FEN, which writes each castling right as its rook's file.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert!(Position::start().shredder_fen().contains(" HAha "));
    /// ```
    pub fn shredder_fen(&self) -> Fen {
        self.write_fen(true)
    }

    fn write_fen(&self, shredder: bool) -> Fen {
        let mut fen = Fen::default();
        self.write_board(&mut fen);
        fen.push(if self.side_to_move() == Color::White { b'w' } else { b'b' });
        fen.push(b' ');
        for color in Color::ALL {
            for (wing, letter) in [(Wing::Kingside, b'k'), (Wing::Queenside, b'q')] {
                if let Some(rook) = self.castling_rook(color, wing) {
                    let by_file = shredder || Some(rook) != self.outermost_rook(color, wing);
                    fen.push(color.cased(if by_file { rook.file().letter() } else { letter }));
                }
            }
        }
        if self.castling_rooks().is_empty() {
            fen.push(b'-');
        }
        fen.push(b' ');
        match self.en_passant() {
            Some(target) => fen.push_square(target),
            None => fen.push(b'-'),
        }
        for clock in [self.halfmove_clock(), self.fullmove_number()] {
            fen.push(b' ');
            fen.push_number(clock);
        }
        fen
    }

    fn write_board(&self, fen: &mut Fen) {
        for rank in Rank::ALL.into_iter().rev() {
            let mut empty = 0;
            for file in File::ALL {
                let piece = self.piece_on(Square::new(file, rank));
                empty += u8::from(piece.is_none());
                if empty > 0 && (piece.is_some() || file == File::H) {
                    fen.push(b'0' + core::mem::take(&mut empty));
                }
                if let Some(piece) = piece {
                    fen.push(piece.letter() as u8);
                }
            }
            fen.push(if rank == Rank::First { b' ' } else { b'/' });
        }
    }
}

// Inline, as is `from_str`, so that the reader is compiled in the crate that calls it: in firmware
// that one is optimised further for size.
#[inline]
fn rights_fit_chess960(fen: &[u8]) -> bool {
    Position::from_fen(fen, Variant::Chess960).is_ok_and(|(position, repairs)| {
        // A king starts between its rooks, so one in a corner has moved.
        let has_moved = |color| {
            (position.castling_rooks() & position.by_color(color)).any()
                && matches!(position.king(color).file(), File::A | File::H)
        };
        !repairs.contains(Repairs::CASTLING) && !Color::ALL.into_iter().any(has_moved)
    })
}

/// Word processors turn a lone hyphen into an en or em dash.
#[inline_if_hosted]
fn is_dash(word: &[u8]) -> bool {
    matches!(word, b"-" | [0xe2, 0x80, 0x93 | 0x94])
}

/// Whether `word` names an EPD operation, and is no move, `moves` of UCI or second board: to pass
/// over those in silence would give the wrong position.
pub(super) fn is_opcode(word: &[u8]) -> bool {
    let is_move =
        word.len() >= 4 && word[..4].chunks(2).all(|name| Square::from_name(name).is_some());
    word.first().is_some_and(u8::is_ascii_alphabetic)
        && !is_move
        && word.iter().all(|&byte| byte != b'/')
        && word != b"moves"
}

impl FromStr for Position {
    type Err = Error;

    #[inline]
    fn from_str(fen: &str) -> Result<Self, Error> {
        Self::from_fen_unstated(fen).map(|(position, _)| position)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}
