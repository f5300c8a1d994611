//! A move in sixteen bits, and a list of them.

use core::{fmt, num::NonZeroU16, ops::Deref};

use super::{File, PieceKind, Square};

/// No accepted position has more legal moves. Its material is at most what promotions can give:
/// nine queens of 27 moves, two rooks of 14, two bishops of 13, two knights of 8, and a king of 8
/// that castles in two ways. (The most that anyone has composed is 218.)
///
/// ```
/// # use inlay_core::{MAX_MOVES, Position};
/// let crowded: Position = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w".parse()?;
/// assert!((218..=MAX_MOVES).contains(&crowded.legal_moves().len()));
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub const MAX_MOVES: usize = 9 * 27 + 2 * (14 + 13 + 8) + 8 + 2;

/// A move. It means something only in the position that it came from.
///
/// ```
/// use inlay_core::{Position, Square};
///
/// let push = Position::start().parse_uci("e2e4")?;
/// assert_eq!((push.from(), push.to()), (Square::E2, Square::E4));
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Move(NonZeroU16);

// SAFETY: `Move` is a transparent `NonZeroU16`, so `None` is all zeros.
unsafe impl bytemuck::ZeroableInOption for Move {}

// The top four bits. Tags 2 to 5 promote to the kind of index `tag - 1`; no tag is zero.
const PLAIN: u16 = 1;
const EN_PASSANT: u16 = 6;
const CASTLE: u16 = 7;

impl Move {
    #[inline(always)]
    const fn tagged(from: Square, to: Square, tag: u16) -> Self {
        Self(NonZeroU16::new(from as u16 | (to as u16) << 6 | tag << 12).unwrap())
    }

    #[inline(always)]
    pub(crate) const fn plain(from: Square, to: Square) -> Self {
        Self::tagged(from, to, PLAIN)
    }

    #[inline(always)]
    pub(crate) const fn promoting(from: Square, to: Square, kind: PieceKind) -> Self {
        Self::tagged(from, to, kind as u16 + 1)
    }

    #[inline(always)]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Self {
        Self::tagged(from, to, EN_PASSANT)
    }

    #[inline(always)]
    pub(crate) const fn castle(king: Square, rook: Square) -> Self {
        Self::tagged(king, rook, CASTLE)
    }

    /// The move that [`Self::to_bits`] gave. Any other number gives `None` or a move that
    /// [`Position::is_legal`](crate::Position::is_legal) can judge.
    ///
    /// ```
    /// # use inlay_core::{Move, Position};
    /// let e4 = Position::start().parse_san("e4")?;
    /// assert_eq!(Move::from_bits(e4.to_bits()), Some(e4));
    /// assert_eq!(Move::from_bits(0), None);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        match (bits >> 12, NonZeroU16::new(bits)) {
            (PLAIN..=CASTLE, Some(bits)) => Some(Self(bits)),
            _ => None,
        }
    }

    /// The move as a number that is never zero: the origin in bits 0 to 5, [`Self::to`] in 6 to
    /// 11, and then 1 for a plain move, 2 to 5 for a promotion from knight to queen, 6 for en
    /// passant and 7 for castling.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert_eq!(Position::start().parse_san("e4")?.to_bits(), 12 | 28 << 6 | 1 << 12);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// Where the piece stood.
    ///
    /// ```
    /// # use inlay_core::{Position, Square};
    /// assert_eq!(Position::start().parse_san("Nf3")?.from(), Square::G1);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::at(self.to_bits() as usize & 63)
    }

    /// Where the piece goes. For castling it is the rook's square, which in Chess960 is the only
    /// way to tell castling from a step of the king.
    ///
    /// ```
    /// # use inlay_core::{Position, Square};
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K".parse()?;
    /// assert_eq!(position.parse_san("O-O")?.to(), Square::H1);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::at((self.to_bits() as usize >> 6) & 63)
    }

    /// What the pawn becomes, if this is a promotion.
    ///
    /// ```
    /// # use inlay_core::{PieceKind, Position};
    /// let position: Position = "4k3/P7/8/8/8/8/8/4K3 w".parse()?;
    /// assert_eq!(position.parse_san("a8=N")?.promotion(), Some(PieceKind::Knight));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        match self.tag() {
            tag @ 2..=5 => Some(PieceKind::at(tag as usize - 1)),
            _ => None,
        }
    }

    /// Whether it captures en passant.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
    /// assert!(position.parse_san("exd6")?.is_en_passant());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.tag() == EN_PASSANT
    }

    /// Whether it castles.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K".parse()?;
    /// assert!(position.parse_uci("e1g1")?.is_castle());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    #[inline(always)]
    pub const fn is_castle(self) -> bool {
        self.tag() == CASTLE
    }

    /// Whether it does no more than move one piece, with or without a capture where that lands.
    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.tag() == PLAIN
    }

    /// Whether a pawn becomes less than a queen.
    #[inline(always)]
    pub(crate) fn is_underpromotion(self) -> bool {
        self.promotion().is_some_and(|kind| kind != PieceKind::Queen)
    }

    /// Whether it is one of the `allowed` moves; an empty list allows all.
    #[inline]
    pub(crate) fn is_among(self, allowed: &[Self]) -> bool {
        allowed.is_empty() || allowed.contains(&self)
    }

    /// Where castling puts the king and the rook.
    #[inline(always)]
    pub(crate) const fn castled_squares(self) -> (Square, Square) {
        let kingside = self.to().index() > self.from().index();
        let (king, rook) = if kingside { (File::G, File::F) } else { (File::C, File::D) };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }

    /// Where the pawn stands that is taken en passant.
    #[inline(always)]
    pub(crate) const fn en_passant_victim(self) -> Square {
        Square::new(self.to().file(), self.from().rank())
    }

    #[inline(always)]
    const fn tag(self) -> u16 {
        self.to_bits() >> 12
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}-{:?}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |kind| write!(f, "={kind:?}"))
    }
}

/// The legal moves of a position, in no promised order. It derefs to a slice.
///
/// ```
/// # use inlay_core::{MoveList, Position};
/// let start = Position::start();
/// let moves: MoveList = start.legal_moves();
/// assert!(moves.contains(&start.parse_san("e4")?));
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MoveList(heapless::Vec<Move, MAX_MOVES>);

impl MoveList {
    #[inline]
    pub(crate) fn push(&mut self, mv: Move) {
        let pushed = self.0.push(mv);
        debug_assert!(pushed.is_ok(), "MAX_MOVES bounds every position");
    }

    /// Keeps only the moves that `keep` accepts.
    ///
    /// ```
    /// # use inlay_core::{Position, Square};
    /// let mut moves = Position::start().legal_moves();
    /// moves.retain(|mv| mv.from() == Square::G1);
    /// assert_eq!(moves.len(), 2);
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|&mv| keep(mv));
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        Moves(self.0.into_iter())
    }
}

/// The iterator of a [`MoveList`].
///
/// ```
/// # use inlay_core::{Moves, Position};
/// let moves: Moves = Position::start().legal_moves().into_iter();
/// assert_eq!(moves.count(), 20);
/// ```
#[derive(Clone, Debug)]
pub struct Moves(heapless::vec::IntoIter<Move, MAX_MOVES, usize>);

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
