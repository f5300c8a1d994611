//! What the intuition is shown of a position and of a move. The trainer uses the same functions.

use crate::board::{Bitboard, Cover, PieceKind, Position, Sliders, Square, attacks};

/// A square is safe, attacked but defended, attacked and undefended, or attacked by a cheaper man.
const DANGERS: usize = 4;
const UNDEFENDED: usize = 2;
/// A move may check, and aim at a queen or a dearer man, at a loose one, or at one of ours that needs help.
const AIMS: usize = 16;
/// Habits don't tell the two wings apart.
const HALF_BOARD: usize = Square::COUNT / 2;

/// Each kind's habits: by the square left, the square reached, the danger on both, and the aims.
const ARRIVALS_AT: usize = HALF_BOARD;
const DANGERS_AT: usize = ARRIVALS_AT + HALF_BOARD;
const AIMS_AT: usize = DANGERS_AT + DANGERS * DANGERS;
const HABITS_OF_A_KIND: usize = AIMS_AT + 2 * AIMS;
/// The weights that count alike in every position.
pub const HABITS: usize = PieceKind::COUNT * HABITS_OF_A_KIND;

/// The rows: our men, their men, departures, arrivals, and our attacked men by kind and danger.
const PLACES: usize = PieceKind::COUNT * Square::COUNT;
const DEPARTURE_ROWS_AT: usize = 2 * PLACES;
const ARRIVAL_ROWS_AT: usize = 3 * PLACES;
const THREAT_ROWS_AT: usize = 4 * PLACES;
/// The rows of weights by which a position and a move are found to suit each other.
pub const ROWS: usize = THREAT_ROWS_AT + PieceKind::COUNT * DANGERS;

/// The weights that one end of a quiet move calls on.
pub struct Cues<const N: usize> {
    /// Each is below [`HABITS`].
    pub habits: [usize; N],
    /// It is below [`ROWS`].
    pub row: usize,
}

/// A position as the side to move takes it in.
pub struct Scene<'a, C> {
    cpu: C,
    position: &'a Position,
    /// What we attack once, and twice.
    defended: [Bitboard; 2],
    theirs: Cover,
    /// Turns a square to our own end, and mirrors it so that our king is on files a to d.
    flip: usize,
}

impl<'a, C: Sliders> Scene<'a, C> {
    #[inline(always)]
    pub(crate) fn new(cpu: C, position: &'a Position) -> Self {
        let us = position.side_to_move();
        let Cover { once, twice, .. } = Cover::of(cpu, position, us);
        let flip = 56 * us.index() + 7 * (position.king(us).file().index() / 4);
        Self { cpu, position, defended: [once, twice], theirs: Cover::of(cpu, position, !us), flip }
    }

    /// Visits the rows that describe the position.
    #[inline(always)]
    pub fn for_each_row(&self, mut visit: impl FnMut(usize)) {
        let (position, us) = (self.position, self.position.side_to_move());
        for square in position.occupied() {
            let Some(piece) = position.piece_on(square) else { continue };
            visit(PLACES * usize::from(piece.color() != us) + self.place(piece.kind(), square));
        }
        for square in position.by_color(us) & self.theirs.once {
            let Some(piece) = position.piece_on(square) else { continue };
            let danger = self.perils(piece.kind(), self.defended[0]).danger(square);
            visit(THREAT_ROWS_AT + DANGERS * piece.kind().index() + danger);
        }
    }

    /// Our `kind` of man on `from`, about to move.
    #[inline(always)]
    pub fn traveller(&self, kind: PieceKind, from: Square) -> Traveller<'_, C> {
        let (position, us) = (self.position, self.position.side_to_move());
        let (ours, theirs) = (position.by_color(us) ^ from.bit(), position.by_color(!us));
        let kings = position.by_kind(PieceKind::King);
        let dearer = match kind {
            PieceKind::Pawn => !position.by_kind(PieceKind::Pawn) & !kings,
            PieceKind::Knight | PieceKind::Bishop => position.straight_sliders(),
            _ => position.by_kind(PieceKind::Queen),
        };
        // A piece's own attack on its goal is no defence of it, and a pawn makes none.
        let defended = self.defended[usize::from(kind != PieceKind::Pawn)];
        Traveller {
            scene: self,
            kind,
            from,
            danger: self.perils(kind, self.defended[0]).danger(from),
            perils: self.perils(kind, defended),
            others: ours | theirs,
            targets: [
                theirs & kings,
                theirs & dearer,
                theirs & !kings & !self.theirs.once,
                ours & self.theirs.once & !self.defended[0],
            ],
        }
    }

    #[inline(always)]
    fn perils(&self, kind: PieceKind, defended: Bitboard) -> Perils {
        let (attacked, by_cheaper) = (self.theirs.once, self.theirs.by_cheaper[kind.index()]);
        Perils([attacked, attacked & !defended | by_cheaper, by_cheaper])
    }

    #[inline(always)]
    fn place(&self, kind: PieceKind, square: Square) -> usize {
        Square::COUNT * kind.index() + (square.index() ^ self.flip) % Square::COUNT
    }
}

/// The squares of each danger above the least, or of a worse one.
struct Perils([Bitboard; DANGERS - 1]);

impl Perils {
    #[inline_if_hosted(always)]
    fn danger(&self, square: Square) -> usize {
        self.0.iter().map(|squares| usize::from(squares.contains(square))).sum()
    }
}

/// One man, with what is the same for all of its moves.
pub struct Traveller<'a, C> {
    scene: &'a Scene<'a, C>,
    kind: PieceKind,
    from: Square,
    danger: usize,
    perils: Perils,
    others: Bitboard,
    /// The men of each aim.
    targets: [Bitboard; AIMS.ilog2() as usize],
}

impl<C: Sliders> Traveller<'_, C> {
    /// The cues of its leaving.
    #[inline(always)]
    pub fn departure(&self) -> Cues<1> {
        let place = self.scene.place(self.kind, self.from);
        Cues {
            habits: [self.habit(Square::at(place % Square::COUNT).folded())],
            row: DEPARTURE_ROWS_AT + place,
        }
    }

    /// The cues of its going quietly to a square.
    #[inline(always)]
    pub fn arrival(&self, to: Square) -> Cues<3> {
        let (place, danger) = (self.scene.place(self.kind, to), self.perils.danger(to));
        let habits = [
            self.habit(ARRIVALS_AT + Square::at(place % Square::COUNT).folded()),
            self.habit(DANGERS_AT + DANGERS * self.danger + danger),
            self.habit(AIMS_AT + AIMS * (danger / UNDEFENDED) + self.aims(to)),
        ];
        Cues { habits, row: ARRIVAL_ROWS_AT + place }
    }

    #[inline(always)]
    fn aims(&self, to: Square) -> usize {
        let us = self.scene.position.side_to_move();
        let reach = attacks::of(self.scene.cpu, us, self.kind, to, self.others);
        // A king gives no check, so that aim is free to stand for castling, which takes the rook.
        let castles = usize::from(self.others.contains(to));
        let hit = |aims, &targets: &Bitboard| 2 * aims + usize::from((reach & targets).any());
        self.targets.iter().rev().fold(0, hit) | castles
    }

    #[inline(always)]
    fn habit(&self, index: usize) -> usize {
        HABITS_OF_A_KIND * self.kind.index() + index
    }
}
