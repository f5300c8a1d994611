//! The policy's input features. The trainer uses the same functions.

use crate::board::{Bitboard, Cover, Piece, PieceKind, Position, Sliders, Square, attacks};
use crate::search::ordering::PieceTo;

/// A square is safe, attacked but defended, attacked and undefended, or attacked by a cheaper
/// piece.
const DANGERS: usize = 4;
const UNDEFENDED: usize = 2;
/// Four bits: the move checks, attacks a queen or a more valuable piece, attacks an undefended one,
/// or defends a hanging one of ours.
const TARGETS: usize = 16;
/// The biases are the same on both wings.
const HALF_BOARD: usize = Square::COUNT / 2;

/// Each kind's biases: by origin, by destination, by the danger on both, and by the targets.
const TO_BIASES_AT: usize = HALF_BOARD;
const DANGERS_AT: usize = TO_BIASES_AT + HALF_BOARD;
const TARGETS_AT: usize = DANGERS_AT + DANGERS * DANGERS;
const BIASES_PER_KIND: usize = TARGETS_AT + 2 * TARGETS;
/// The number of biases.
pub const BIASES: usize = PieceKind::COUNT * BIASES_PER_KIND;

/// The embeddings: the pieces, the last moves, origins, destinations, and our attacked pieces by kind
/// and danger.
const PIECE_SQUARES: usize = Piece::COUNT * Square::COUNT;
const LAST_MOVE_EMBEDDINGS_AT: usize = PIECE_SQUARES;
const FROM_EMBEDDINGS_AT: usize = LAST_MOVE_EMBEDDINGS_AT + PIECE_SQUARES;
const TO_EMBEDDINGS_AT: usize = FROM_EMBEDDINGS_AT + PIECE_SQUARES / 2;
const THREAT_EMBEDDINGS_AT: usize = TO_EMBEDDINGS_AT + PIECE_SQUARES / 2;
/// The number of embeddings.
pub const EMBEDDINGS: usize = THREAT_EMBEDDINGS_AT + PieceKind::COUNT * DANGERS;

/// The active features of a quiet move's origin or destination.
pub struct MoveFeatures<const N: usize> {
    /// Indices below [`BIASES`].
    pub biases: [usize; N],
    /// An index below [`EMBEDDINGS`].
    pub embedding: usize,
}

/// A position's features, from the side to move.
pub struct PositionFeatures<'a, C> {
    cpu: C,
    position: &'a Position,
    /// What we attack once, and twice.
    defended: [Bitboard; 2],
    theirs: Cover,
    /// XOR with this puts our side at the bottom, and our king on files a to d.
    flip: usize,
}

impl<'a, C: Sliders> PositionFeatures<'a, C> {
    #[inline(always)]
    pub(crate) fn new(cpu: C, position: &'a Position) -> Self {
        let us = position.side_to_move();
        let Cover { once, twice, .. } = Cover::of(cpu, position, us);
        let flip = 56 * us.index() + 7 * (position.king(us).file().index() / 4);
        Self { cpu, position, defended: [once, twice], theirs: Cover::of(cpu, position, !us), flip }
    }

    /// Visits the index of each embedding that is active in the position, after each side's
    /// `last_moves`.
    #[inline(always)]
    pub fn for_each_embedding(&self, last_moves: [PieceTo; 2], mut visit: impl FnMut(usize)) {
        let (position, us) = (self.position, self.position.side_to_move());
        // The bit above a square's is the colour's.
        let flip = (self.flip + Square::COUNT * us.index()) % (2 * Square::COUNT);
        for square in position.occupied() {
            let Some(piece) = position.piece_on(square) else { continue };
            visit((Square::COUNT * piece.index() + square.index()) ^ flip);
        }
        for piece_square in last_moves.into_iter().filter_map(|mv| mv.index().checked_sub(1)) {
            visit(LAST_MOVE_EMBEDDINGS_AT + (piece_square ^ flip));
        }
        for square in position.by_color(us) & self.theirs.once {
            let Some(piece) = position.piece_on(square) else { continue };
            let danger = self.danger_map(piece.kind(), self.defended[0]).danger(square);
            visit(THREAT_EMBEDDINGS_AT + DANGERS * piece.kind().index() + danger);
        }
    }

    /// The features of our `kind` of piece on `from`.
    #[inline(always)]
    pub fn piece(&self, kind: PieceKind, from: Square) -> PieceFeatures<'_, C> {
        let (position, us) = (self.position, self.position.side_to_move());
        let (ours, theirs) = (position.by_color(us) ^ from.bit(), position.by_color(!us));
        let kings = position.by_kind(PieceKind::King);
        let more_valuable = match kind {
            PieceKind::Pawn => !position.by_kind(PieceKind::Pawn) & !kings,
            PieceKind::Knight | PieceKind::Bishop => position.straight_sliders(),
            _ => position.by_kind(PieceKind::Queen),
        };
        // A piece's own attack on its destination doesn't defend it there. A pawn push has no such
        // attack.
        let defended = self.defended[usize::from(kind != PieceKind::Pawn)];
        PieceFeatures {
            features: self,
            kind,
            from,
            danger: self.danger_map(kind, self.defended[0]).danger(from),
            danger_map: self.danger_map(kind, defended),
            others: ours | theirs,
            targets: [
                theirs & kings,
                theirs & more_valuable,
                theirs & !kings & !self.theirs.once,
                ours & self.theirs.once & !self.defended[0],
            ],
        }
    }

    #[inline(always)]
    fn danger_map(&self, kind: PieceKind, defended: Bitboard) -> DangerMap {
        let (attacked, by_cheaper) = (self.theirs.once, self.theirs.by_cheaper[kind.index()]);
        DangerMap([attacked, attacked & !defended | by_cheaper, by_cheaper])
    }

    #[inline(always)]
    fn piece_square(&self, kind: PieceKind, square: Square) -> usize {
        Square::COUNT * kind.index() + (square.index() ^ self.flip) % Square::COUNT
    }
}

/// For each level of danger above safe, the squares of that level or worse.
struct DangerMap([Bitboard; DANGERS - 1]);

impl DangerMap {
    #[inline_if_roomy]
    fn danger(&self, square: Square) -> usize {
        let on = |level: usize| usize::from(self.0[level].contains(square));
        // Most squares are safe, and a branch costs a microcontroller little.
        if cfg!(target_os = "none") && on(0) == 0 { 0 } else { on(0) + on(1) + on(2) }
    }
}

/// What is the same for all moves of one piece.
pub struct PieceFeatures<'a, C> {
    features: &'a PositionFeatures<'a, C>,
    kind: PieceKind,
    from: Square,
    danger: usize,
    danger_map: DangerMap,
    others: Bitboard,
    /// For each target bit, the pieces that set it when they are attacked.
    targets: [Bitboard; TARGETS.ilog2() as usize],
}

impl<C: Sliders> PieceFeatures<'_, C> {
    /// The features of its origin.
    #[inline(always)]
    pub fn origin(&self) -> MoveFeatures<1> {
        let piece_square = self.features.piece_square(self.kind, self.from);
        MoveFeatures {
            biases: [self.bias(Square::at(piece_square % Square::COUNT).folded())],
            embedding: FROM_EMBEDDINGS_AT + piece_square,
        }
    }

    /// The features of a quiet move to `to`.
    #[inline(always)]
    pub fn destination(&self, to: Square) -> MoveFeatures<3> {
        let (piece_square, danger) =
            (self.features.piece_square(self.kind, to), self.danger_map.danger(to));
        let biases = [
            self.bias(TO_BIASES_AT + Square::at(piece_square % Square::COUNT).folded()),
            self.bias(DANGERS_AT + DANGERS * self.danger + danger),
            self.bias(TARGETS_AT + TARGETS * (danger / UNDEFENDED) + self.target_bits(to)),
        ];
        MoveFeatures { biases, embedding: TO_EMBEDDINGS_AT + piece_square }
    }

    #[inline(always)]
    fn target_bits(&self, to: Square) -> usize {
        let us = self.features.position.side_to_move();
        let reach = attacks::of(self.features.cpu, us, self.kind, to, self.others);
        // A king gives no check, so that bit stands for castling, which is stored as taking the
        // rook.
        let castles = usize::from(self.others.contains(to));
        let hit = |target_bits, &targets: &Bitboard| {
            2 * target_bits + usize::from((reach & targets).any())
        };
        self.targets.iter().rev().fold(0, hit) | castles
    }

    #[inline(always)]
    fn bias(&self, index: usize) -> usize {
        BIASES_PER_KIND * self.kind.index() + index
    }
}
