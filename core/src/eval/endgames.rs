//! Endings that are won by technique, which quick games don't teach. Rules score them instead.

use super::Score;
use super::sets::{count, from_edge, shade_of};
use crate::board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{Bitboard, Color, File, Position, Rank, Square};

/// Lifts a certain win above the ending that it was traded down from.
const WON: i32 = 2000;
/// By kind. They are generous for the same reason.
const MATERIAL: [i16; 6] = [250, 550, 550, 950, 1800, 0];

/// What `position` is worth to the side to move, if one side has only its king and the other has
/// the pieces to force mate, or plainly never will.
#[inline(always)]
pub fn bare_king(position: &Position) -> Option<Score> {
    if !has_bare_king(position) {
        return None;
    }
    hunt(
        position,
        if position.by_color(Color::White).several() { Color::White } else { Color::Black },
    )
}

#[inline(never)]
fn hunt(position: &Position, hunter: Color) -> Option<Score> {
    let (king, prey) = (position.king(hunter), position.king(!hunter));
    let (bishops, knights) = (position.by_kind(Bishop), position.by_kind(Knight));
    let (dark, light) = ((bishops & Bitboard::DARK).any(), (bishops & !Bitboard::DARK).any());
    let drive = if position.straight_sliders().any() || dark && light {
        20 * (6 - from_corner(prey))
    } else if bishops.any() && knights.any() {
        40 * towards_corner(prey, dark)
    } else if count(knights) > 2 {
        20 * towards_corner(prey, true).max(towards_corner(prey, false))
    } else {
        let drawn = position.by_kind(Pawn).is_empty()
            || knights.is_empty() && corner_is_held(position, hunter);
        return drawn.then_some(Score::DRAW);
    };
    let mut value = WON + drive as i32 - 8 * steps(king, prey);
    for square in position.by_color(hunter) {
        let Some(piece) = position.piece_on(square) else { continue };
        value += i32::from(MATERIAL[piece.kind().index()]);
        match piece.kind() {
            Pawn => value += 10 * square.relative_to(hunter).rank().index() as i32,
            Knight => value -= 2 * steps(square, prey),
            _ => {}
        }
    }
    Some(Score::evaluation(if hunter == position.side_to_move() { value } else { -value }))
}

/// What `position` is worth to the side to move, if it has a bare king or is a queen against a rook.
#[inline(always)]
pub fn by_rule(position: &Position) -> Option<Score> {
    let is_duel = position.occupied().count() == 4 && !has_bare_king(position);
    if is_duel { corner_the_rook(position) } else { bare_king(position) }
}

/// A weight is about ten times the plies that its term adds to the win, by a fit to the tablebase.
#[inline(never)]
fn corner_the_rook(position: &Position) -> Option<Score> {
    let hunter = Color::ALL.into_iter().find(|&color| position.pieces(color, Queen).any())?;
    let rook = position.pieces(!hunter, Rook).into_iter().next()?;
    let (king, prey) = (position.king(hunter), position.king(!hunter));
    let centrality = |square| from_corner(square) as i32;
    let value = 1000 + 18 * centrality(king)
        - 33 * centrality(prey)
        - 14 * centrality(rook)
        - 15 * steps(king, prey)
        - 7 * king.distance(rook) as i32;
    Some(Score(if hunter == position.side_to_move() { value } else { -value }))
}

/// Whether the pawns of `us` are all on one rook's file, with the enemy king in its corner and no
/// bishop of the right colour to drive it out.
#[inline_if_hosted(always)]
pub fn corner_is_held(position: &Position, us: Color) -> bool {
    let pawns = position.pieces(us, Pawn);
    let file = if (pawns & File::A.squares()).any() { File::A } else { File::H };
    let corner = Square::new(file, Rank::Eighth).relative_to(us);
    let helpers = pawns & !file.squares() | position.pieces(us, Bishop) & shade_of(corner);
    helpers.is_empty() && position.king(!us).distance(corner) <= 1
}

/// From 0 on the long diagonal of the other colour to 7 in a dark corner, or in a light one.
/// A bishop and a knight can force mate only in a corner of the bishop's colour.
fn towards_corner(prey: Square, dark: bool) -> usize {
    let file = prey.file().index() ^ if dark { 7 } else { 0 };
    file.abs_diff(prey.rank().index())
}

/// The steps to the nearest corner: 0 to 6.
#[inline(always)]
fn from_corner(square: Square) -> usize {
    from_edge(square.file().index()) + from_edge(square.rank().index())
}

/// The distance along files and ranks, which unlike a king's favours standing straight opposite.
fn steps(a: Square, b: Square) -> i32 {
    let files = a.file().index().abs_diff(b.file().index());
    (files + a.rank().index().abs_diff(b.rank().index())) as i32
}

/// Whether a side has only its king.
#[inline(always)]
pub fn has_bare_king(position: &Position) -> bool {
    !(position.by_color(Color::White).several() && position.by_color(Color::Black).several())
}

/// Whether a side has at most one piece beside its king. One move can then bring a rule for endings
/// in or out of force, and change the evaluation by far more than any margin.
#[inline(always)]
pub fn may_jump(position: &Position) -> bool {
    let has_two = |color| (position.by_color(color) & !position.by_kind(King)).several();
    !has_two(Color::White) || !has_two(Color::Black)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queen_gains_as_the_rook_is_cornered() {
        let score = |fen: &str| by_rule(&fen.parse().unwrap()).map(|score| score.0);
        let philidors = score("1k6/1r6/2K5/Q7/8/8/8/8 w").unwrap();
        let central = score("8/8/8/3rk3/8/8/8/K6Q w").unwrap();
        assert!(philidors > central + 300 && central > 500, "{philidors} and {central}");
        assert_eq!(score("8/8/8/8/q7/2k5/1R6/1K6 w"), Some(-philidors));
        assert_eq!(score("1k6/1n6/2K5/Q7/8/8/8/8 w"), None);
        assert_eq!(score("1k6/pr6/2K5/Q7/8/8/8/8 w"), None);
    }
}
