//! Walking along a line of moves.

use crate::board::{Bitboard, Color, Compact, Move, PieceKind, Position, Square, attacks};

/// One move of a line, with the positions on both sides of it.
#[derive(Clone)]
pub struct Step<'a> {
    /// Its index in the line.
    pub ply: usize,
    pub before: Position,
    pub mv: Move,
    pub after: Position,
    rest: &'a [Move],
}

/// The steps of `line`, as far as it is legal.
pub fn steps<'a>(start: &Position, line: &'a [Move]) -> impl Iterator<Item = Step<'a>> + use<'a> {
    core::iter::successors(Step::first(start, line), Step::next)
}

/// The position at the end of `line`.
pub fn end_of(start: &Position, line: &[Move]) -> Position {
    steps(start, line).last().map_or_else(|| start.clone(), |step| step.after)
}

/// Whether the side that answers in `line` only gets out of check, or captures.
pub fn is_forcing(start: &Position, line: &[Move]) -> bool {
    let mut answers = steps(start, line).skip(1).step_by(2);
    answers.all(|step| step.before.in_check() || step.victim().is_some())
}

pub fn is_checkmate(position: &Position) -> bool {
    position.in_check() && !position.can_move()
}

/// The pieces of `side` that attack or defend `square`.
pub fn attackers(position: &Position, side: Color, square: Square) -> Bitboard {
    position.attackers(Compact, square, position.occupied()) & position.by_color(side)
}

/// What the piece on `square` attacks.
pub fn reach(position: &Position, square: Square) -> Bitboard {
    position.piece_on(square).map_or(Bitboard::EMPTY, |piece| {
        attacks::of(Compact, piece.color(), piece.kind(), square, position.occupied())
    })
}

impl<'a> Step<'a> {
    pub fn first(start: &Position, line: &'a [Move]) -> Option<Self> {
        let (&mv, rest) = line.split_first()?;
        let mut after = start.clone();
        after.play(mv).ok()?;
        Some(Self { ply: 0, before: start.clone(), mv, after, rest })
    }

    pub fn next(&self) -> Option<Self> {
        Some(Self { ply: self.ply + 1, ..Self::first(&self.after, self.rest)? })
    }

    /// The same side's next move.
    pub fn follow_up(&self) -> Option<Self> {
        self.next()?.next()
    }

    pub fn side(&self) -> Color {
        self.before.side_to_move()
    }

    pub fn piece(&self) -> PieceKind {
        self.before.mover(self.mv).kind()
    }

    pub fn victim(&self) -> Option<PieceKind> {
        self.before.captured_by(self.mv)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::Variation;

    #[test]
    fn a_line_is_forcing_until_an_answer_is_free() {
        for (fen, sans, is_so) in [
            ("8/8/3k4/4P3/8/8/8/K7 b", "Kxe5", true),
            ("8/1b6/k7/3P4/3K4/8/8/8 b", "Bxd5 Kxd5", true),
            ("7k/5Q2/8/8/8/8/r7/6K1 b", "Rg2+ Kxg2", true),
            ("4k3/8/8/3KP3/8/8/8/8 b", "Ke7 Kc4 Ke6 Kb3 Kxe5", false),
            ("8/4k3/4P3/4K3/8/8/8/8 b", "Ke8 Kd6 Kd8 e7+ Ke8 Ke6", false),
        ] {
            let start: Position = fen.parse().unwrap();
            let mut position = start.clone();
            let line = Variation::default().followed_by(sans.split(' ').map(|san| {
                let mv = position.parse_san(san).unwrap();
                position.play(mv).unwrap();
                mv
            }));
            assert_eq!(is_forcing(&start, &line), is_so, "{sans}");
        }
    }
}
