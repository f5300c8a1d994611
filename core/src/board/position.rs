//! A position, and what can be read off it.

use core::hint::select_unpredictable;

use super::{Bitboard, Color, Move, Piece, PieceKind, Rank, Sliders, Square, attacks};

/// Which chess is played. It decides only how castling is written.
///
/// ```
/// # use inlay_core::{Position, Variant};
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K".parse()?;
/// assert_eq!(position.parse_san("O-O")?.uci(Variant::Chess960), "e1h1");
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Kings castle from the e-file, with rooks from the corners.
    #[default]
    Standard,
    /// Fischer Random: kings and rooks castle from wherever they began.
    Chess960,
}

/// The side of the king on which a rook castles.
///
/// ```
/// # use inlay_core::{Color, Position, Square, Wing};
/// assert_eq!(Position::start().castling_rook(Color::White, Wing::Kingside), Some(Square::H1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Towards the h-file: O-O.
    Kingside,
    /// Towards the a-file: O-O-O.
    Queenside,
}

/// A playable position: the pieces, the side to move, its rights and the clocks.
///
/// ```
/// use inlay_core::{Piece, Position, Square};
///
/// let mut position = Position::start();
/// position.play(position.parse_uci("g1f3")?)?;
/// assert_eq!(position.piece_on(Square::F3), Some(Piece::WhiteKnight));
/// assert_eq!(position.legal_moves().len(), 20);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
// Small fields first, where a Cortex-M0's short offsets reach them.
#[repr(C)]
pub struct Position {
    pub(super) side_to_move: Color,
    pub(super) variant: Variant,
    pub(super) fullmove_number: u32,
    pub(super) by_kind: [Bitboard; PieceKind::COUNT],
    pub(super) by_color: [Bitboard; Color::COUNT],
    pub(super) state: State,
    pub(super) mailbox: [Option<Piece>; Square::COUNT],
}

/// What taking a move back can't work out again, or not cheaply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub key: u64,
    pub checkers: Bitboard,
    /// The pieces of the side to move that shield their king from a slider.
    pub pinned: Bitboard,
    pub castling_rooks: BackRanks,
    pub halfmove_clock: u16,
    /// Set only when the capture is legal, so that equal positions have equal keys.
    pub en_passant: Option<Square>,
}

/// A set of squares on the first and eighth ranks, which a rotation makes neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct BackRanks(u16);

impl BackRanks {
    #[inline(always)]
    pub fn new(squares: Bitboard) -> Self {
        Self(squares.0.rotate_left(8) as u16)
    }

    #[inline(always)]
    pub fn squares(self) -> Bitboard {
        Bitboard(u64::from(self.0).rotate_right(8))
    }
}

impl Position {
    /// Whose turn it is.
    ///
    /// ```
    /// # use inlay_core::{Color, Position};
    /// assert_eq!(Position::start().side_to_move(), Color::White);
    /// ```
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// Which chess is played.
    ///
    /// ```
    /// # use inlay_core::{Position, Variant};
    /// assert_eq!(Position::chess960(0).unwrap().variant(), Variant::Chess960);
    /// ```
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The piece on `square`.
    ///
    /// ```
    /// # use inlay_core::{Piece, Position, Square};
    /// assert_eq!(Position::start().piece_on(Square::D8), Some(Piece::BlackQueen));
    /// ```
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index()]
    }

    /// The squares that hold a piece.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert_eq!(Position::start().occupied().count(), 32);
    /// ```
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares that hold a piece of `color`.
    ///
    /// ```
    /// # use inlay_core::{Color, Position, Square};
    /// assert_eq!(Position::start().by_color(Color::Black).first(), Some(Square::A7));
    /// ```
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares that hold a piece of `kind`, of either colour.
    ///
    /// ```
    /// # use inlay_core::{PieceKind, Position};
    /// assert_eq!(Position::start().by_kind(PieceKind::Rook).count(), 4);
    /// ```
    #[inline(always)]
    pub fn by_kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The squares that hold `color`'s pieces of `kind`.
    ///
    /// ```
    /// # use inlay_core::{Color, PieceKind, Position, Rank};
    /// let pawns = Position::start().pieces(Color::White, PieceKind::Pawn);
    /// assert_eq!(pawns, Rank::Second.squares());
    /// ```
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.by_color(color) & self.by_kind(kind)
    }

    /// Where `color`'s king stands.
    ///
    /// ```
    /// # use inlay_core::{Color, Position, Square};
    /// assert_eq!(Position::start().king(Color::Black), Square::E8);
    /// ```
    #[inline_if_roomy]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, PieceKind::King).lowest()
    }

    /// The pieces that give check.
    ///
    /// ```
    /// # use inlay_core::{Position, Square};
    /// let position: Position = "R3k3/8/8/8/8/8/8/4K3 b".parse()?;
    /// assert_eq!(position.checkers(), Square::A8.bit());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.state.checkers
    }

    /// Whether the side to move is in check.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert!("R3k3/8/8/8/8/8/8/4K3 b".parse::<Position>()?.in_check());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.state.checkers.any()
    }

    /// The square on which a pawn can be taken en passant, if such a capture is legal.
    ///
    /// ```
    /// # use inlay_core::{Position, Square};
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
    /// assert_eq!(position.en_passant(), Some(Square::D6));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.state.en_passant
    }

    /// The rooks, of both sides, that still have the right to castle.
    ///
    /// ```
    /// # use inlay_core::{Position, Square};
    /// let position: Position = "r3k3/8/8/8/8/8/8/4K2R w q".parse()?;
    /// assert_eq!(position.castling_rooks(), Square::A8.bit());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.state.castling_rooks.squares()
    }

    /// The rook with which `color` still has the right to castle on `wing`.
    ///
    /// ```
    /// # use inlay_core::{Color, Position, Square, Wing};
    /// assert_eq!(Position::start().castling_rook(Color::Black, Wing::Kingside), Some(Square::H8));
    /// ```
    pub fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        (self.castling_rooks() & self.wing(color, wing)).first()
    }

    /// The plies since the last capture or pawn move.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let mut position = Position::start();
    /// position.play(position.parse_san("Nf3")?)?;
    /// assert_eq!(position.halfmove_clock(), 1);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock.into()
    }

    /// The number of the move, which starts at 1 and grows after each of Black's.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert_eq!("4k3/8/8/8/8/8/8/4K2R w - - 3 40".parse::<Position>()?.fullmove_number(), 40);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// A hash of all that makes a repetition. It may differ from release to release.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let mut position = Position::start();
    /// for san in ["Nf3", "Nf6", "Ng1", "Ng8"] {
    ///     position.play(position.parse_san(san)?)?;
    /// }
    /// assert_eq!(position.key(), Position::start().key());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.state.key
    }

    /// The kind of piece that the legal move `mv` takes.
    ///
    /// ```
    /// # use inlay_core::{PieceKind, Position};
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
    /// assert_eq!(position.captured_by(position.parse_san("exd6")?), Some(PieceKind::Pawn));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn captured_by(&self, mv: Move) -> Option<PieceKind> {
        if mv.is_en_passant() {
            Some(PieceKind::Pawn)
        } else if mv.is_castle() {
            None
        } else {
            self.piece_on(mv.to()).map(Piece::kind)
        }
    }

    /// The piece that makes the legal move `mv`.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        // A legal move has a piece; the fallback keeps a panic out of the hot path.
        self.piece_on(mv.from()).unwrap_or(Piece::WhitePawn)
    }

    /// The pieces of the side to move that are pinned to their king.
    #[inline(always)]
    pub(crate) fn pinned(&self) -> Bitboard {
        self.state.pinned
    }

    /// The squares of `color`'s back rank on one side of its king's file.
    #[inline_if_hosted]
    pub(crate) fn wing(&self, color: Color, wing: Wing) -> Bitboard {
        let rank = Rank::First.relative_to(color);
        let king = Square::new(self.king(color).file(), rank).bit();
        let below = Bitboard(king.0 - 1);
        rank.squares() & if wing == Wing::Queenside { below } else { !(below | king) }
    }

    /// Rooks and queens.
    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Rook) | self.by_kind(PieceKind::Queen)
    }

    /// Bishops and queens.
    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Bishop) | self.by_kind(PieceKind::Queen)
    }

    /// The pieces of both sides that attack `square`, were `occupied` the squares that block.
    #[inline_if_hosted]
    pub(crate) fn attackers(
        &self,
        cpu: impl Sliders,
        square: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        let pawns_of = |color: Color| {
            attacks::pawns(!color, square.bit()) & self.pieces(color, PieceKind::Pawn)
        };
        pawns_of(Color::White)
            | pawns_of(Color::Black)
            | attacks::knight(square) & self.by_kind(PieceKind::Knight)
            | attacks::king(square) & self.by_kind(PieceKind::King)
            | cpu.bishop(square, occupied) & self.diagonal_sliders()
            | cpu.rook(square, occupied) & self.straight_sliders()
    }

    /// The squares that the waiting side attacks, seen through the king that it may be checking.
    #[inline_if_hosted(always)]
    pub(crate) fn threats(&self, cpu: impl Sliders) -> Bitboard {
        let them = !self.side_to_move;
        let occupied = self.occupied() ^ self.pieces(!them, PieceKind::King);
        let theirs = |men| men & self.by_color(them);
        let officers = [
            theirs(self.by_kind(PieceKind::Knight)),
            theirs(self.diagonal_sliders()),
            theirs(self.straight_sliders()),
        ];
        attacks::pawns(them, self.pieces(them, PieceKind::Pawn))
            | attacks::king(self.king(them))
            | cpu.officers(officers, occupied)
    }

    /// Whether the piece that makes the legal move `mv` attacks the king from where it lands.
    #[inline_if_hosted(always)]
    pub(crate) fn checks_directly(&self, cpu: impl Sliders, mv: Move) -> bool {
        let (them, kind) = (!self.side_to_move, mv.promotion().unwrap_or(self.mover(mv).kind()));
        kind != PieceKind::King
            && attacks::of(cpu, them, kind, self.king(them), self.occupied()).contains(mv.to())
    }

    /// The sliders that attack `color`'s king, and `color`'s pieces that alone shield it from one.
    #[inline(always)]
    pub(crate) fn slider_checks_and_pins(
        &self,
        cpu: impl Sliders,
        color: Color,
    ) -> (Bitboard, Bitboard) {
        let (checkers, shields) =
            self.hits_and_shields(cpu, self.king(color), self.by_color(!color));
        (checkers, shields & self.by_color(color))
    }

    /// The sliders among `snipers` that attack `target`, and the men of either side that alone
    /// shield it from one.
    #[inline(always)]
    pub(crate) fn hits_and_shields(
        &self,
        cpu: impl Sliders,
        target: Square,
        snipers: Bitboard,
    ) -> (Bitboard, Bitboard) {
        let aligned = cpu.rook_reach(target) & self.straight_sliders()
            | cpu.bishop_reach(target) & self.diagonal_sliders();
        let (mut hits, mut shields) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for slider in aligned & snipers {
            let blockers = cpu.between(target, slider) & self.occupied();
            hits |= if blockers.is_empty() { slider.bit() } else { Bitboard::EMPTY };
            shields |= select_unpredictable(blockers.several(), Bitboard::EMPTY, blockers);
        }
        (hits, shields)
    }
}
