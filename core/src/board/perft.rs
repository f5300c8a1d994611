//! Counting the leaves of the tree of legal moves.

use super::movegen::Counter;
use super::position::BackRanks;
use super::{Bitboard, Color, Compact, Move, MoveList, PieceKind, Position, Sliders, Stage};

/// The leaves `depth` plies below `position`.
pub fn count(cpu: impl Sliders, position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.legal_moves().len() as u64,
        _ => cpu.enabled(
            #[inline(always)]
            move || match position.side_to_move() {
                Color::White => count_for(Color::White, cpu, position, depth),
                Color::Black => count_for(Color::Black, cpu, position, depth),
            },
        ),
    }
}

/// It is inlined once for each side, which the compiler then knows.
#[inline(always)]
fn count_for(us: Color, cpu: impl Sliders, position: &Position, depth: u32) -> u64 {
    let mut moves = MoveList::default();
    position.generate_for(us, cpu, Stage::All, &mut |mv| moves.push(mv));
    if depth > 2 {
        return moves.iter().map(|&mv| count_after(cpu, position, mv, depth - 1)).sum();
    }
    let mut leaves = 0;
    for &mv in &moves {
        leaves += match position.sketch_after(us, cpu, mv) {
            Some(child) => {
                let mut counter = Counter(0);
                child.generate_for(!us, cpu, Stage::All, &mut counter);
                counter.0.into()
            }
            None => count_after(cpu, position, mv, 1),
        };
    }
    leaves
}

/// The leaves `depth` plies below the position after `mv`, where `depth` is at least 1.
#[inline(always)]
fn count_after(cpu: impl Sliders, position: &Position, mv: Move, depth: u32) -> u64 {
    cpu.enabled_apart(
        #[inline(always)]
        move || {
            let (mut child, mut counter) = (position.clone(), Counter(0));
            child.advance(cpu, mv);
            if depth > 1 {
                return count(cpu, &child, depth);
            }
            child.generate(cpu, Stage::All, &mut counter);
            counter.0.into()
        },
    )
}

impl Position {
    /// What the generator reads of the position after `mv`: the mailbox, the key and the clocks are
    /// stale. With no variable index in it, it stays in registers. `None` for a promotion, and for a
    /// move that takes en passant or may allow it.
    #[inline(always)]
    fn sketch_after(&self, us: Color, cpu: impl Sliders, mv: Move) -> Option<Self> {
        let (from, to) = (mv.from().bit(), mv.to().bit());
        let takers = self.pieces(!us, PieceKind::Pawn);
        let exposed = (takers.east() | takers.west()).forward(!us).forward(!us);
        let leapers = exposed & self.by_kind(PieceKind::Pawn);
        let mut child = Self { side_to_move: !us, ..*self };
        if mv.is_plain() {
            if ((from & leapers).forward(us).forward(us) & to).any() {
                return None;
            }
            child.by_kind = self.by_kind.map(|set| {
                set & !(from | to) | if (set & from).any() { to } else { Bitboard::EMPTY }
            });
            child.by_color[us.index()] ^= from | to;
            child.by_color[(!us).index()] &= !to;
            child.state.castling_rooks = BackRanks::new(self.castling_rooks() & !to);
        } else if mv.is_castle() {
            let (king, rook) = mv.castled_squares();
            child.by_kind[PieceKind::King.index()] ^= from ^ king.bit();
            child.by_kind[PieceKind::Rook.index()] ^= to ^ rook.bit();
            child.by_color[us.index()] ^= from ^ king.bit() ^ to ^ rook.bit();
        } else {
            return None;
        }
        child.state.en_passant = None;
        child.find_checks_and_pins(cpu);
        Some(child)
    }

    /// [`Self::perft`] for firmware: slower, but it links no big table and needs no move list.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert_eq!(Position::start().perft_compact(2), 400);
    /// ```
    pub fn perft_compact(&self, depth: u32) -> u64 {
        let mut leaves = u64::from(depth == 0);
        if depth > 0 {
            self.for_each_move(Stage::All, &mut |mv| {
                let mut child = self.clone();
                child.make(Compact, mv);
                leaves += child.perft_compact(depth - 1);
            });
        }
        leaves
    }
}
