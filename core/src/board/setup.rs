//! Setting up a position: what is accepted, what is repaired and what is refused.

use super::position::{BackRanks, State};
use super::{
    Bitboard, Color, Compact, File, Piece, PieceKind, Position, Rank, Square, Variant, Wing,
    zobrist,
};
use crate::{Error, ErrorKind};

const fn refuse<T>(message: &'static str) -> Result<T, Error> {
    Err(Error::new(ErrorKind::IllegalPosition, message))
}

impl Position {
    /// The start of a game of standard chess.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert_eq!(Position::start().fen(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    /// ```
    #[inline_if_hosted]
    pub fn start() -> Self {
        use PieceKind::{Bishop, King, Knight, Queen, Rook};
        Self::lined_up([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook], Variant::Standard)
    }

    /// The start of a game of Chess960, by Scharnagl's number; `None` from 960 on.
    ///
    /// ```
    /// use inlay_core::Position;
    ///
    /// assert_eq!(Position::chess960(518).unwrap().key(), Position::start().key());
    /// ```
    pub fn chess960(number: u32) -> Option<Self> {
        (number < 960).then(|| Self::lined_up(back_rank(number), Variant::Chess960))
    }

    fn lined_up(back_rank: [PieceKind; 8], variant: Variant) -> Self {
        let mut position = Self::empty(variant);
        for color in Color::ALL {
            for (file, kind) in File::ALL.into_iter().zip(back_rank) {
                let on = |rank: Rank| Square::new(file, rank.relative_to(color));
                position.place(Piece::new(color, kind), on(Rank::First));
                position.place(Piece::new(color, PieceKind::Pawn), on(Rank::Second));
            }
        }
        for rook in position.by_kind(PieceKind::Rook) {
            let color = if rook.rank() == Rank::First { Color::White } else { Color::Black };
            position.grant_castling(color, rook);
        }
        position
    }

    /// A bare board, which is no position until [`Self::begin_turn`] has accepted it.
    #[inline_if_hosted]
    pub(crate) fn empty(variant: Variant) -> Self {
        Self {
            by_kind: [Bitboard::EMPTY; PieceKind::COUNT],
            by_color: [Bitboard::EMPTY; Color::COUNT],
            mailbox: [None; Square::COUNT],
            state: State::default(),
            fullmove_number: 1,
            side_to_move: Color::White,
            variant,
        }
    }

    /// Puts a piece on an empty square of a board that is being set up.
    #[inline_if_hosted(always)]
    pub(crate) fn place(&mut self, piece: Piece, square: Square) {
        self.put(piece, square);
    }

    /// Ends the placing of pieces, and refuses what can't be played.
    pub(crate) fn begin_turn(&mut self, side_to_move: Color) -> Result<(), Error> {
        self.side_to_move = side_to_move;
        for color in Color::ALL {
            self.check_army(color)?;
        }
        if (self.by_kind(PieceKind::Pawn) & Bitboard::BACK_RANKS).any() {
            return refuse("a pawn stands on the first or last rank");
        }
        let attackers = self.attackers(Compact, self.king(!side_to_move), self.occupied());
        if (attackers & self.by_color(side_to_move)).any() {
            return refuse("the side that isn't to move is in check");
        }
        self.find_checks_and_pins(Compact);
        if side_to_move == Color::Black {
            self.state.key ^= zobrist::BLACK_TO_MOVE;
        }
        Ok(())
    }

    /// Gives `color`'s rook on `rook` the right to castle, if it can have it.
    #[inline_if_hosted]
    pub(crate) fn grant_castling(&mut self, color: Color, rook: Square) -> bool {
        let king = self.king(color);
        let wing = if rook > king { Wing::Kingside } else { Wing::Queenside };
        let granted = king.rank() == Rank::First.relative_to(color)
            && (self.pieces(color, PieceKind::Rook) & self.wing(color, wing)).contains(rook)
            && self.castling_rook(color, wing).is_none_or(|holder| holder == rook);
        if granted && !self.castling_rooks().contains(rook) {
            self.state.castling_rooks = BackRanks::new(self.castling_rooks() | rook.bit());
            self.state.key ^= zobrist::right(rook);
            if king.file() != File::E || !matches!(rook.file(), File::A | File::H) {
                self.variant = Variant::Chess960;
            }
        }
        granted
    }

    /// Allows en passant on `target` if a pawn can legally take there, and says whether an enemy
    /// pawn can have just passed it.
    pub(crate) fn grant_en_passant(&mut self, target: Square) -> bool {
        let us = self.side_to_move;
        let passed = target.rank() == Rank::Sixth.relative_to(us)
            && self.pieces(!us, PieceKind::Pawn).contains(target.offset(-us.forward()))
            && (self.occupied() & (target.bit() | target.bit().forward(us))).is_empty();
        if passed {
            self.offer_en_passant(Compact, target);
        }
        passed
    }

    pub(crate) fn set_clocks(&mut self, halfmove_clock: u16, fullmove_number: u32) {
        self.state.halfmove_clock = halfmove_clock;
        self.fullmove_number = fullmove_number;
    }

    fn check_army(&self, color: Color) -> Result<(), Error> {
        // Each piece beyond these is a pawn, or was one.
        const BORN_PIECES: [u8; PieceKind::COUNT] = [0, 2, 2, 2, 1, 1];
        let count = |kind| self.pieces(color, kind).count();
        let beyond =
            |kind: &PieceKind| count(*kind).saturating_sub(BORN_PIECES[kind.index()].into());
        let pawns: u32 = PieceKind::ALL.iter().map(beyond).sum();
        let messages = match count(PieceKind::King) {
            0 => ["White has no king", "Black has no king"],
            2.. => ["White has more than one king", "Black has more than one king"],
            1 if pawns > 8 => [
                "White has more material than promotions could give",
                "Black has more material than promotions could give",
            ],
            1 => return Ok(()),
        };
        refuse(messages[color.index()])
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

/// Scharnagl's numbering: the digits place the bishops, the queen and the knights, and the king
/// goes between the rooks on the three squares that are left.
fn back_rank(number: u32) -> [PieceKind; 8] {
    use PieceKind::{Bishop, King, Knight, Queen, Rook};
    const KNIGHTS: [(u8, u8); 10] =
        [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)];
    let number = number as usize;
    let mut rank = [Rook; 8];
    rank[number % 4 * 2 + 1] = Bishop;
    rank[number / 4 % 4 * 2] = Bishop;
    let (first, second) = KNIGHTS[number / 96 % 10];
    for (kind, skip) in
        [(Queen, (number / 16 % 6) as u8), (Knight, first), (Knight, second), (King, 1)]
    {
        if let Some(free) = rank.iter_mut().filter(|kind| **kind == Rook).nth(skip.into()) {
            *free = kind;
        }
    }
    rank
}
