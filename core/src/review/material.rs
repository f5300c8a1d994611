//! Material as people count it, in pawns.

use super::steps::{Step, steps};
use crate::board::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Color, Move, MoveList, Position, Square, Stage};

pub const MINOR_PIECE: i32 = 3;
/// A piece for a pawn, or the exchange.
pub const LEAST_SACRIFICE: i32 = 2;

/// The king outweighs everything, so that it is always the greater target and the last to capture.
pub fn worth(kind: PieceKind) -> i32 {
    match kind {
        Pawn => 1,
        Knight | Bishop => MINOR_PIECE,
        Rook => 5,
        Queen => 9,
        King => 100,
    }
}

pub fn worth_on(position: &Position, square: Square) -> i32 {
    position.piece_on(square).map_or(0, |piece| worth(piece.kind()))
}

pub fn total(position: &Position, side: Color) -> i32 {
    let of = |kind| worth(kind) * position.pieces(side, kind).count() as i32;
    [Pawn, Knight, Bishop, Rook, Queen].into_iter().map(of).sum()
}

/// How much more `side` has than its opponent.
pub fn lead(position: &Position, side: Color) -> i32 {
    total(position, side) - total(position, !side)
}

/// What `side` has gained between two positions.
pub fn gain(from: &Position, to: &Position, side: Color) -> i32 {
    lead(to, side) - lead(from, side)
}

/// What the side to move wins by capturing on `square`, if it cares to. Unlike the search's SEE
/// it plays only legal moves, since a pinned defender is often the very point.
pub fn exchange(position: &Position, square: Square) -> i32 {
    let mut cheapest: Option<Move> = None;
    position.for_each_move(Stage::Noisy, &mut |mv| {
        let cost = |mv: Move| worth_on(position, mv.from());
        let captures = mv.to() == square && position.captured_by(mv).is_some();
        if captures && !mv.is_underpromotion() && cheapest.is_none_or(|old| cost(mv) < cost(old)) {
            cheapest = Some(mv);
        }
    });
    cheapest.map_or(0, |mv| net_gain(position, mv).max(0))
}

/// What `mv` wins or loses once both sides have captured on its square.
pub fn net_gain(position: &Position, mv: Move) -> i32 {
    Step::first(position, &[mv]).map_or(0, |step| {
        let answer = if mv.is_castle() { 0 } else { exchange(&step.after, mv.to()) };
        gain(position, &step.after, step.side()) - answer
    })
}

/// The captures by which the side to move wins two pawns' worth or more.
pub fn winning_captures(position: &Position) -> MoveList {
    let mut captures = position.legal_moves();
    captures.retain(|mv| {
        position.captured_by(mv).is_some() && net_gain(position, mv) >= LEAST_SACRIFICE
    });
    captures
}

fn leaves_hanging(step: &Step) -> bool {
    !winning_captures(&step.after).is_empty()
}

/// Whether a count of material after `step` would stand: no check is to be answered, no capture
/// to be returned, and the line's next move takes nothing or, if it has none, nothing hangs.
pub fn is_settled(step: &Step) -> bool {
    let is_pending =
        step.next().map_or_else(|| leaves_hanging(step), |next| next.before.is_noisy(next.mv))
            || step.before.is_noisy(step.mv) && exchange(&step.after, step.mv.to()) > 0;
    !step.after.can_move() || !step.after.in_check() && !is_pending
}

/// The plies of `line` that show its point: at least `least`, and on to where material is settled
/// at the count that it still has after `horizon`.
pub fn telling_length(start: &Position, line: &[Move], least: usize, horizon: usize) -> usize {
    let side = start.side_to_move();
    let settled = || steps(start, line).filter(|step| step.ply + 1 >= least && is_settled(step));
    let far = settled().find(|step| step.ply + 1 >= horizon).or_else(|| settled().last());
    let Some(count) = far.map(|step| lead(&step.after, side)) else { return line.len() };
    let mut ends = settled().filter(|step| lead(&step.after, side) == count).peekable();
    let first = ends.peek().map_or(line.len(), |step| step.ply + 1);
    // Once the line is cut, it no longer shows that a piece which hangs isn't taken.
    ends.find(|step| !leaves_hanging(step)).map_or(first, |step| step.ply + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::Variation;

    #[test]
    fn a_line_is_not_cut_where_a_piece_seems_to_hang() {
        let start: Position = "r1bk1r2/ppp1P1Rp/8/8/1bB2n2/2N5/P2B4/R3K3 b Q -".parse().unwrap();
        let mut position = start.clone();
        let line = "Ke8 exf8=Q+ Bxf8 Rxc7 Bd6 Nb5 Be5 O-O-O".split(' ').map(|san| {
            let mv = position.parse_san(san).unwrap();
            position.play(mv).unwrap();
            mv
        });
        let line = Variation::default().followed_by(line);
        let told = &line[..telling_length(&start, &line, 6, 6)];
        assert!(told.len() > 6 && is_settled(&steps(&start, told).last().unwrap()));
    }
}
