//! Making moves and taking them back.

use super::position::{BackRanks, State};
use super::{Bitboard, Color, Compact, Move, Piece, PieceKind, Position, Rank, Sliders, Square};
use super::{attacks, zobrist};
use crate::{Error, ErrorKind};

/// The record of one move, with which [`Position::undo`] takes it back.
///
/// The caller keeps these, so a game is as long as the caller likes. A slice of them, oldest
/// first, is also the history from which [`Position::outcome`] counts repetitions.
///
/// ```
/// # use inlay_core::{Position, Undo};
/// let mut position = Position::start();
/// let record: Undo = position.play(position.parse_san("d4")?)?;
/// position.undo(&record)?;
/// assert_eq!(position, Position::start());
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undo {
    before: State,
    played: Option<Move>,
    captured: Option<Piece>,
}

impl Undo {
    /// The move that was played; `None` if the side passed.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let mut position = Position::start();
    /// let e4 = position.parse_san("e4")?;
    /// assert_eq!(position.play(e4)?.played(), Some(e4));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn played(&self) -> Option<Move> {
        self.played
    }

    /// The key of the position in which it was played.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let mut position = Position::start();
    /// let undo = position.play(position.parse_san("e4")?)?;
    /// assert_eq!(undo.key(), Position::start().key());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn key(&self) -> u64 {
        self.before.key
    }
}

impl Position {
    /// Plays `mv`.
    ///
    /// ```
    /// # use inlay_core::{Piece, Position, Square};
    /// let mut position = Position::start();
    /// position.play(position.parse_san("e4")?)?;
    /// assert_eq!(position.piece_on(Square::E4), Some(Piece::WhitePawn));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move isn't legal here.
    pub fn play(&mut self, mv: Move) -> Result<Undo, Error> {
        if !self.is_legal(mv) {
            return Err(Error::new(
                ErrorKind::IllegalMove,
                "the move isn't legal in this position",
            ));
        }
        Ok(self.make(Compact, mv))
    }

    /// Passes the turn: the null move of analysis, which the laws don't have.
    ///
    /// ```
    /// # use inlay_core::{Color, Position};
    /// let mut position = Position::start();
    /// position.pass()?;
    /// assert_eq!(position.side_to_move(), Color::Black);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the side to move is in check.
    pub fn pass(&mut self) -> Result<Undo, Error> {
        if self.in_check() {
            return Err(Error::new(ErrorKind::IllegalMove, "a side in check can't pass"));
        }
        Ok(self.make_null(Compact))
    }

    /// Plays a move, or passes for `None`.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let mut position = Position::start();
    /// assert_eq!(position.play_or_pass(position.parse_move("--")?)?.played(), None);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::play`] and [`Self::pass`].
    #[inline(always)]
    pub fn play_or_pass(&mut self, mv: Option<Move>) -> Result<Undo, Error> {
        match mv {
            Some(mv) => self.play(mv),
            None => self.pass(),
        }
    }

    /// Takes back the last move.
    ///
    /// ```
    /// use inlay_core::Position;
    ///
    /// let mut position = Position::start();
    /// let undo = position.play(position.parse_uci("e2e4")?)?;
    /// position.undo(&undo)?;
    /// assert_eq!(position, Position::start());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `undo` isn't the record of the move that led here.
    pub fn undo(&mut self, undo: &Undo) -> Result<(), Error> {
        let mut earlier = self.clone();
        earlier.unmake(undo);
        // Another move's record leaves pieces that don't match the key that it restores, or a
        // position from which its move doesn't lead here.
        let leads_here =
            |mut replay: Self| replay.play_or_pass(undo.played).is_ok() && replay == *self;
        if earlier.key() != earlier.fresh_key() || !leads_here(earlier.clone()) {
            return Err(Error::new(ErrorKind::IllegalMove, "that record isn't of the last move"));
        }
        *self = earlier;
        Ok(())
    }

    /// Plays `mv`, which must be legal.
    #[inline_if_hosted(always)]
    pub(crate) fn make(&mut self, cpu: impl Sliders, mv: Move) -> Undo {
        let undo = Undo { before: self.state, played: Some(mv), captured: self.piece_on(mv.to()) };
        self.advance(cpu, mv);
        undo
    }

    /// Plays `mv`, which must be legal, with no way back.
    #[inline(always)]
    pub(super) fn advance(&mut self, cpu: impl Sliders, mv: Move) {
        let (us, from, to) = (self.side_to_move, mv.from(), mv.to());
        let mover = self.mover(mv);
        self.end_turn();

        self.lift(mover, from);
        // In castling this lifts our own rook, which is put down again below.
        if let Some(victim) = self.piece_on(to) {
            self.lift(victim, to);
            if !mv.is_castle() {
                self.state.halfmove_clock = 0;
            }
        }
        if mv.is_plain() {
            self.put(mover, to);
        } else if let Some(kind) = mv.promotion() {
            self.put(Piece::new(us, kind), to);
        } else if mv.is_castle() {
            let (king, rook) = mv.castled_squares();
            self.put(mover, king);
            self.put(Piece::new(us, PieceKind::Rook), rook);
        } else {
            self.put(mover, to);
            self.lift(Piece::new(!us, PieceKind::Pawn), mv.en_passant_victim());
        }

        let king_moved = mover.kind() == PieceKind::King;
        let home = if king_moved { Rank::First.relative_to(us).squares() } else { from.bit() };
        self.revoke_castling(home | to.bit());
        if mover.kind() == PieceKind::Pawn {
            self.state.halfmove_clock = 0;
            if from.index() ^ to.index() == 16 {
                self.offer_en_passant(cpu, from.offset(us.forward()));
            }
        }
        self.find_checks_and_pins(cpu);
    }

    /// Passes the turn; the side to move must not be in check.
    #[inline]
    pub(crate) fn make_null(&mut self, cpu: impl Sliders) -> Undo {
        let undo = Undo { before: self.state, played: None, captured: None };
        self.end_turn();
        self.find_checks_and_pins(cpu);
        undo
    }

    /// Takes back the last move, of which `undo` must be the record.
    #[inline]
    pub(crate) fn unmake(&mut self, undo: &Undo) {
        let us = !self.side_to_move;
        self.side_to_move = us;
        self.fullmove_number = self.fullmove_number.wrapping_sub(us as u32);
        if let Some(mv) = undo.played {
            let pawn_of = |color| Piece::new(color, PieceKind::Pawn);
            let mut landed = mv.to();
            if mv.is_castle() {
                let (king, rook) = mv.castled_squares();
                self.lift(Piece::new(us, PieceKind::Rook), rook);
                landed = king;
            } else if mv.is_en_passant() {
                self.put(pawn_of(!us), mv.en_passant_victim());
            }
            let piece = self.piece_on(landed).unwrap_or(pawn_of(us));
            self.lift(piece, landed);
            self.put(if mv.promotion().is_some() { pawn_of(us) } else { piece }, mv.from());
            if let Some(victim) = undo.captured {
                self.put(victim, mv.to());
            }
        }
        self.state = undo.before;
    }

    /// The key after `mv`, ignoring changes to castling and en passant: good enough to prefetch by.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let mover = self.mover(mv);
        let victim = self.piece_on(mv.to()).map_or(0, |piece| zobrist::piece(piece, mv.to()));
        let journey = zobrist::piece(mover, mv.from()) ^ zobrist::piece(mover, mv.to());
        self.key() ^ zobrist::BLACK_TO_MOVE ^ journey ^ victim
    }

    /// The key, worked out from nothing.
    pub(super) fn fresh_key(&self) -> u64 {
        let rights = self.castling_rooks() | self.en_passant().map_or(Bitboard::EMPTY, Square::bit);
        let turn = if self.side_to_move == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 };
        Square::ALL.iter().fold(turn, |key, &square| {
            let piece = self.piece_on(square).map_or(0, |piece| zobrist::piece(piece, square));
            key ^ piece ^ if rights.contains(square) { zobrist::right(square) } else { 0 }
        })
    }

    #[inline_if_hosted(always)]
    fn end_turn(&mut self) {
        self.fullmove_number = self.fullmove_number.wrapping_add(self.side_to_move as u32);
        self.side_to_move = !self.side_to_move;
        self.state.key ^= zobrist::BLACK_TO_MOVE;
        self.state.halfmove_clock = self.state.halfmove_clock.saturating_add(1);
        if let Some(target) = self.state.en_passant.take() {
            self.state.key ^= zobrist::right(target);
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.mailbox[square.index()] = Some(piece);
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.mailbox[square.index()] = None;
    }

    #[inline_if_hosted]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_kind[piece.kind().index()] ^= square.bit();
        self.by_color[piece.color().index()] ^= square.bit();
        self.state.key ^= zobrist::piece(piece, square);
    }

    #[inline(always)]
    fn revoke_castling(&mut self, disturbed: Bitboard) {
        for rook in self.castling_rooks() & disturbed {
            self.state.castling_rooks = BackRanks::new(self.castling_rooks() ^ rook.bit());
            self.state.key ^= zobrist::right(rook);
        }
    }

    /// Notes that a pawn has just passed `target`, if the side to move may take it there.
    #[inline_if_hosted(always)]
    pub(super) fn offer_en_passant(&mut self, cpu: impl Sliders, target: Square) {
        for from in self.pawns_attacking(target) {
            if self.is_en_passant_safe(cpu, Move::en_passant(from, target)) {
                self.state.en_passant = Some(target);
                self.state.key ^= zobrist::right(target);
                break;
            }
        }
    }

    #[inline_if_hosted(always)]
    pub(super) fn find_checks_and_pins(&mut self, cpu: impl Sliders) {
        let us = self.side_to_move;
        let king = self.pieces(us, PieceKind::King);
        let (sliders, pinned) = self.slider_checks_and_pins(cpu, us);
        let leapers = attacks::knight(self.king(us)) & self.by_kind(PieceKind::Knight)
            | attacks::pawns(us, king) & self.by_kind(PieceKind::Pawn);
        self.state.checkers = sliders | leapers & self.by_color(!us);
        self.state.pinned = pinned;
    }
}
