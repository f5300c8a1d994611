//! Legal move generation.
//!
//! Moves leave the generator as sets, so that perft can count them without looking at each, and
//! the search can list them, with the same code.

use super::attacks;
use super::{Bitboard, Color, Compact, Move, MoveList, PieceKind, Position, Rank, Sliders, Square};

/// Which of the legal moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Captures and promotions.
    Noisy,
    /// The rest.
    Quiet,
    /// Both.
    All,
}

const PROMOTIONS: [PieceKind; 4] =
    [PieceKind::Queen, PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop];

/// What receives the moves.
pub(crate) trait Sink {
    /// One move.
    fn one(&mut self, mv: Move);

    /// The piece on `from` can go to each of `targets`.
    #[inline_if_hosted(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(from, to));
        }
    }

    /// A pawn can reach each of `targets` by adding `step` to its square.
    #[inline_if_hosted(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(to.offset(-step), to));
        }
    }

    /// As [`Self::pawns`], for pawns that promote there.
    #[inline(always)]
    fn promotions(&mut self, step: i32, targets: Bitboard) {
        for to in targets {
            for kind in PROMOTIONS {
                self.one(Move::promoting(to.offset(-step), to, kind));
            }
        }
    }
}

impl<F: FnMut(Move)> Sink for F {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self(mv);
    }
}

/// Counts moves without listing them.
pub(super) struct Counter(pub u32);

impl Sink for Counter {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i32, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i32, targets: Bitboard) {
        self.0 += PROMOTIONS.len() as u32 * targets.count();
    }
}

impl Position {
    /// Every legal move.
    ///
    /// ```
    /// # use inlay_core::Position;
    /// assert_eq!(Position::start().legal_moves().len(), 20);
    /// ```
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.for_each_move(Stage::All, &mut |mv| moves.push(mv));
        moves
    }

    /// Whether the side to move has a legal move.
    pub(crate) fn can_move(&self) -> bool {
        let mut found = false;
        self.for_each_move(Stage::All, &mut |_| found = true);
        found
    }

    /// The generator behind a function pointer, so that firmware holds one copy for all callers.
    #[inline(always)]
    pub(crate) fn for_each_move(&self, stage: Stage, visit: &mut impl FnMut(Move)) {
        /// As a `dyn FnMut`, each closure would be compiled a second time, for `FnOnce`.
        trait Visit {
            fn visit(&mut self, mv: Move);
        }
        impl<F: FnMut(Move)> Visit for F {
            fn visit(&mut self, mv: Move) {
                self(mv);
            }
        }
        #[inline(never)]
        fn generate_to(position: &Position, stage: Stage, visitor: &mut dyn Visit) {
            position.generate(Compact, stage, &mut |mv| visitor.visit(mv));
        }
        generate_to(self, stage, visit);
    }

    /// Whether the legal move `mv` belongs to [`Stage::Noisy`].
    #[inline(always)]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        if mv.is_plain() { self.piece_on(mv.to()).is_some() } else { !mv.is_castle() }
    }

    /// Hands the legal moves of `stage` to `sink`.
    #[inline(always)]
    pub(crate) fn generate(&self, cpu: impl Sliders, stage: Stage, sink: &mut impl Sink) {
        self.generate_for(self.side_to_move(), cpu, stage, sink);
    }

    /// [`Self::generate`], for a caller that knows the side to move at compile time.
    #[inline(always)]
    pub(super) fn generate_for(
        &self,
        us: Color,
        cpu: impl Sliders,
        stage: Stage,
        sink: &mut impl Sink,
    ) {
        let targets = match stage {
            Stage::Noisy => self.by_color(!us),
            Stage::Quiet => !self.occupied(),
            Stage::All => !self.by_color(us),
        };
        let check_mask = self.check_mask(cpu);
        self.pawn_moves(us, cpu, stage, check_mask, sink);
        self.piece_moves(us, cpu, targets & check_mask, sink);
        self.king_moves(us, cpu, stage, targets, sink);
    }

    #[inline(always)]
    fn pawn_moves(
        &self,
        us: Color,
        cpu: impl Sliders,
        stage: Stage,
        check_mask: Bitboard,
        sink: &mut impl Sink,
    ) {
        let (king, empty, up) = (self.king(us), !self.occupied(), us.forward());
        // A pinned pawn still moves in the one direction that keeps it on its king's line.
        let ahead_along =
            |line| (self.pieces(us, PieceKind::Pawn) & (!self.pinned() | line)).forward(us);
        let steps = ahead_along(king.file().squares()) & empty;

        if stage != Stage::Noisy {
            let leaps = (steps & Rank::Third.relative_to(us).squares()).forward(us) & empty;
            sink.pawns(up, steps & check_mask & !Bitboard::BACK_RANKS);
            sink.pawns(2 * up, leaps & check_mask);
        }
        if stage == Stage::Quiet {
            return;
        }

        let (east_line, west_line) = match us {
            _ if self.pinned().is_empty() => (Bitboard::EMPTY, Bitboard::EMPTY),
            Color::White => (attacks::diagonal(king), attacks::antidiagonal(king)),
            Color::Black => (attacks::antidiagonal(king), attacks::diagonal(king)),
        };
        let victims = self.by_color(!us) & check_mask;
        let east = ahead_along(east_line).east() & victims;
        let west = ahead_along(west_line).west() & victims;
        sink.pawns(up + 1, east & !Bitboard::BACK_RANKS);
        sink.pawns(up - 1, west & !Bitboard::BACK_RANKS);
        if ((steps | east | west) & Bitboard::BACK_RANKS).any() {
            for (step, targets) in [(up, steps & check_mask), (up + 1, east), (up - 1, west)] {
                sink.promotions(step, targets & Bitboard::BACK_RANKS);
            }
        }
        if let Some(target) = self.en_passant() {
            for from in self.pawns_attacking(target) {
                let capture = Move::en_passant(from, target);
                if self.is_en_passant_safe(cpu, capture) {
                    sink.one(capture);
                }
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, us: Color, cpu: impl Sliders, targets: Bitboard, sink: &mut impl Sink) {
        let (occupied, free) = (self.occupied(), self.by_color(us) & !self.pinned());
        for from in self.by_kind(PieceKind::Knight) & free {
            sink.piece(from, attacks::knight(from) & targets);
        }
        for from in self.diagonal_sliders() & free {
            sink.piece(from, cpu.bishop(from, occupied) & targets);
        }
        for from in self.straight_sliders() & free {
            sink.piece(from, cpu.rook(from, occupied) & targets);
        }
        if self.pinned().is_empty() {
            return;
        }
        // Of a pinned slider's squares, those that its king would see through it are on the pin.
        let king = self.king(us);
        for from in self.diagonal_sliders() & self.pinned() & cpu.bishop_reach(king) {
            sink.piece(from, cpu.bishop(from, occupied) & cpu.bishop_reach(king) & targets);
        }
        for from in self.straight_sliders() & self.pinned() & cpu.rook_reach(king) {
            sink.piece(from, cpu.rook(from, occupied) & cpu.rook_reach(king) & targets);
        }
    }

    #[inline(always)]
    fn king_moves(
        &self,
        us: Color,
        cpu: impl Sliders,
        stage: Stage,
        targets: Bitboard,
        sink: &mut impl Sink,
    ) {
        let king = self.king(us);
        let steps = attacks::king(king) & targets;
        let rooks = match stage {
            Stage::Noisy => Bitboard::EMPTY,
            _ => self.castling_rooks() & self.by_color(us) & cpu.rook(king, self.occupied()),
        };
        if (steps | rooks).is_empty() {
            return;
        }
        let threats = self.threats(cpu);
        sink.piece(king, steps & !threats);
        for rook in rooks {
            let castle = Move::castle(king, rook);
            if self.can_castle(castle, threats) {
                sink.one(castle);
            }
        }
    }
}
