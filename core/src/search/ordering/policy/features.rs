//! What the intuition is shown of a position and of a move. The trainer uses the same functions.

use crate::board::{Bitboard, Cover, PieceKind, Position, Sliders, Square, attacks};

/// A square is safe, attacked but defended, attacked and undefended, or attacked by a cheaper man.
const DANGERS: usize = 4;
const UNDEFENDED: usize = 2;
/// A move may check, and aim at a queen or a dearer man, at a loose one, or at one of ours that needs help.
const TARGETS: usize = 16;
/// Habits don't tell the two wings apart.
const HALF_BOARD: usize = Square::COUNT / 2;

/// Each kind's habits: by the square left, the square reached, the danger on both, and the aims.
const TO_BIASES_AT: usize = HALF_BOARD;
const DANGERS_AT: usize = TO_BIASES_AT + HALF_BOARD;
const TARGETS_AT: usize = DANGERS_AT + DANGERS * DANGERS;
const BIASES_PER_KIND: usize = TARGETS_AT + 2 * TARGETS;
/// The weights that count alike in every position.
pub const BIASES: usize = PieceKind::COUNT * BIASES_PER_KIND;

/// The rows: our men, their men, departures, arrivals, and our attacked men by kind and danger.
const PIECE_SQUARES: usize = PieceKind::COUNT * Square::COUNT;
const FROM_EMBEDDINGS_AT: usize = 2 * PIECE_SQUARES;
const TO_EMBEDDINGS_AT: usize = 3 * PIECE_SQUARES;
const THREAT_EMBEDDINGS_AT: usize = 4 * PIECE_SQUARES;
/// The rows of weights by which a position and a move are found to suit each other.
pub const EMBEDDINGS: usize = THREAT_EMBEDDINGS_AT + PieceKind::COUNT * DANGERS;

/// The weights that one end of a quiet move calls on.
pub struct MoveFeatures<const N: usize> {
    /// Each is below [`BIASES`].
    pub biases: [usize; N],
    /// It is below [`EMBEDDINGS`].
    pub embedding: usize,
}

/// A position as the side to move takes it in.
pub struct PositionFeatures<'a, C> {
    cpu: C,
    position: &'a Position,
    /// What we attack once, and twice.
    defended: [Bitboard; 2],
    theirs: Cover,
    /// Turns a square to our own end, and mirrors it so that our king is on files a to d.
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

    /// Visits the rows that describe the position.
    #[inline(always)]
    pub fn for_each_embedding(&self, mut visit: impl FnMut(usize)) {
        let (position, us) = (self.position, self.position.side_to_move());
        for square in position.occupied() {
            let Some(piece) = position.piece_on(square) else { continue };
            visit(
                PIECE_SQUARES * usize::from(piece.color() != us)
                    + self.piece_square(piece.kind(), square),
            );
        }
        for square in position.by_color(us) & self.theirs.once {
            let Some(piece) = position.piece_on(square) else { continue };
            let danger = self.danger_map(piece.kind(), self.defended[0]).danger(square);
            visit(THREAT_EMBEDDINGS_AT + DANGERS * piece.kind().index() + danger);
        }
    }

    /// Our `kind` of man on `from`, about to move.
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
        // A piece's own attack on its goal is no defence of it, and a pawn makes none.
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

/// The squares of each danger above the least, or of a worse one.
struct DangerMap([Bitboard; DANGERS - 1]);

impl DangerMap {
    #[inline_if_hosted(always)]
    fn danger(&self, square: Square) -> usize {
        self.0.iter().map(|squares| usize::from(squares.contains(square))).sum()
    }
}

/// One man, with what is the same for all of its moves.
pub struct PieceFeatures<'a, C> {
    features: &'a PositionFeatures<'a, C>,
    kind: PieceKind,
    from: Square,
    danger: usize,
    danger_map: DangerMap,
    others: Bitboard,
    /// The men of each aim.
    targets: [Bitboard; TARGETS.ilog2() as usize],
}

impl<C: Sliders> PieceFeatures<'_, C> {
    /// The cues of its leaving.
    #[inline(always)]
    pub fn origin(&self) -> MoveFeatures<1> {
        let piece_square = self.features.piece_square(self.kind, self.from);
        MoveFeatures {
            biases: [self.bias(Square::at(piece_square % Square::COUNT).folded())],
            embedding: FROM_EMBEDDINGS_AT + piece_square,
        }
    }

    /// The cues of its going quietly to a square.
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
        // A king gives no check, so that aim is free to stand for castling, which takes the rook.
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
