//! The board as one side sees it.
//!
//! The board is turned over between the two sides, so every term is written once, for a side that
//! plays up the board, and can't tell White from Black.

use crate::board::{Bitboard, Color, PieceKind, Position, Sliders, Square, attacks};
use crate::eval::sets::{above, below, beside, down, flip, up};

/// The men of one side, and what they attack.
pub struct Side {
    pub men: Bitboard,
    pub pawns: Bitboard,
    /// The squares attacked by each kind.
    attacks: [Bitboard; PieceKind::COUNT],
    pub attacked: Bitboard,
    pub attacked_twice: Bitboard,
    /// The men that are pinned to the king.
    pub pinned: Bitboard,
    pub king: Square,
}

impl Side {
    /// A side as White sees it, with the attacks of only its king and pawns.
    #[inline_if_hosted(always)]
    fn new(cpu: impl Sliders, position: &Position, color: Color) -> Self {
        let (pawns, king) = (position.pieces(color, PieceKind::Pawn), position.king(color));
        let (east, west) = (pawns.forward(color).east(), pawns.forward(color).west());
        let mut side = Self {
            men: position.by_color(color),
            pawns,
            attacks: [Bitboard::EMPTY; PieceKind::COUNT],
            attacked: east | west,
            attacked_twice: east & west,
            pinned: if color == position.side_to_move() {
                position.pinned()
            } else {
                position.slider_checks_and_pins(cpu, color).1
            },
            king,
        };
        side.attacks[PieceKind::Pawn.index()] = east | west;
        side.add_attacks(PieceKind::King, attacks::king(king));
        side
    }

    #[inline(always)]
    pub fn attacks(&self, kind: PieceKind) -> Bitboard {
        self.attacks[kind.index()]
    }

    #[inline_if_hosted(always)]
    pub fn add_attacks(&mut self, kind: PieceKind, squares: Bitboard) {
        self.attacks[kind.index()] |= squares;
        self.attacked_twice |= self.attacked & squares;
        self.attacked |= squares;
    }
}

/// A position from the side of `color`, whose first rank is at the bottom.
pub struct View<'a> {
    pub position: &'a Position,
    pub color: Color,
    pub us: Side,
    pub them: Side,
}

impl<'a> View<'a> {
    /// White's view.
    #[inline(always)]
    pub fn new(cpu: impl Sliders, position: &'a Position) -> Self {
        let (us, them) =
            (Side::new(cpu, position, Color::White), Side::new(cpu, position, Color::Black));
        Self { position, color: Color::White, us, them }
    }

    /// Becomes the other side's view.
    #[inline_if_hosted(always)]
    pub fn turn_over(&mut self) {
        let Self { us, them, .. } = self;
        exchange(&mut us.men, &mut them.men);
        exchange(&mut us.pawns, &mut them.pawns);
        exchange(&mut us.pinned, &mut them.pinned);
        exchange(&mut us.attacked, &mut them.attacked);
        exchange(&mut us.attacked_twice, &mut them.attacked_twice);
        for kind in 0..PieceKind::COUNT {
            exchange(&mut us.attacks[kind], &mut them.attacks[kind]);
        }
        (us.king, them.king) =
            (them.king.relative_to(Color::Black), us.king.relative_to(Color::Black));
        self.color = !self.color;
    }

    /// Squares of the real board, as they lie in this view.
    #[inline(always)]
    pub fn orient(&self, squares: Bitboard) -> Bitboard {
        if self.color == Color::White { squares } else { flip(squares) }
    }

    /// Both sides' men of `kind`.
    #[inline_if_hosted(always)]
    pub fn all(&self, kind: PieceKind) -> Bitboard {
        self.orient(self.position.by_kind(kind))
    }

    #[inline(always)]
    pub fn ours(&self, kind: PieceKind) -> Bitboard {
        self.all(kind) & self.us.men
    }

    #[inline(always)]
    pub fn theirs(&self, kind: PieceKind) -> Bitboard {
        self.all(kind) & self.them.men
    }

    /// The kind of the man on `square`, which must hold one.
    #[inline(always)]
    pub fn kind_on(&self, square: Square) -> PieceKind {
        let piece = self.position.piece_on(square.relative_to(self.color));
        piece.map_or(PieceKind::Pawn, crate::Piece::kind)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.us.men | self.them.men
    }

    #[inline(always)]
    pub fn pawns(&self) -> Bitboard {
        self.us.pawns | self.them.pawns
    }

    #[inline(always)]
    pub fn our_move(&self) -> bool {
        self.color == self.position.side_to_move()
    }

    /// Our pawns that no pawn can stop.
    #[inline_if_hosted(always)]
    pub fn our_passers(&self) -> Bitboard {
        self.us.pawns & !below(self.pawns() | up(self.them.attacks(PieceKind::Pawn)))
    }

    /// Their pawns that no pawn can stop.
    #[inline(always)]
    pub fn their_passers(&self) -> Bitboard {
        self.them.pawns & !above(self.pawns() | down(self.us.attacks(PieceKind::Pawn)))
    }

    /// Our pawns that defend a pawn.
    #[inline(always)]
    pub fn our_supporters(&self) -> Bitboard {
        self.us.pawns & beside(down(self.us.pawns))
    }
}

#[inline_if_hosted(always)]
fn exchange(ours: &mut Bitboard, theirs: &mut Bitboard) {
    (*ours, *theirs) = (flip(*theirs), flip(*ours));
}
