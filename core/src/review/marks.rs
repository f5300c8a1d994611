//! Which moves are marked. Winning chances decide, but for what they can't see.

use super::material::{MINOR_PIECE, lead, total, worth};
use super::reason::{Lines, Reason, ReasonKind};
use super::scale::{DECIDED, Judgement, Standing, VISIBLE_MATE};
use super::steps::end_of;
use super::verdict::Phase;
use crate::board::PieceKind::{Knight, Pawn, Rook};
use crate::board::{Color, Position};
use crate::eval::draws::is_known_draw;

const WORSE: i32 = 50;
/// A piece that is given up for less than this fall in the score was no slip, but a sacrifice.
const LEAST_FALL_FOR_A_PIECE: i32 = 100;
/// An ending with less of an edge than this was no win.
const LEAST_WINNING_EDGE: i32 = 100;
const DEAD_LEVEL: i32 = 15;

pub fn judge(lines: &Lines) -> Option<Judgement> {
    if stays_drawn(lines) {
        return None;
    }
    let (best, played) = (lines.best_score, lines.played_score);
    let is_lost = is_lost_anyway(lines);
    let gravest = if is_lost { Judgement::Mistake } else { Judgement::Blunder };
    let is_decided = is_lost || best.rank() >= DECIDED;
    let stays_decided = is_lost || played.rank() >= DECIDED;
    let by_chances = Judgement::between(best, played);
    let marks = [
        if stays_decided { by_chances.min(Some(Judgement::Inaccuracy)) } else { by_chances },
        for_missed_mate(best, played),
        for_allowed_mate(best, played),
        for_lost_piece(lines).filter(|_| is_decided),
    ];
    marks.into_iter().max().flatten().map(|judgement| judgement.min(gravest))
}

/// By the score, or because even the best line ends in an ending that is lost on material. The
/// evaluation is slow to see that a queen beats a rook.
fn is_lost_anyway(lines: &Lines) -> bool {
    let (end, score) = (end_of(lines.start(), lines.best), lines.best_score.rank());
    let is_outweighed = lead(&end, lines.step.side()) < -MINOR_PIECE;
    score <= -DECIDED || score <= -WORSE && is_outweighed && Phase::of(&end) == Phase::Endgame
}

fn for_missed_mate(best: Standing, played: Standing) -> Option<Judgement> {
    match (best.mates_in()?, played.mates_in()) {
        (1, _) | (2, None) => Some(Judgement::Mistake),
        (moves @ ..=VISIBLE_MATE, slower) if slower.is_none_or(|slower| slower >= 2 * moves) => {
            Some(Judgement::Inaccuracy)
        }
        _ => None,
    }
}

fn for_allowed_mate(best: Standing, played: Standing) -> Option<Judgement> {
    match (played.mated_in()?, best.mated_in().unwrap_or(i32::MAX)) {
        (1, later) if later > VISIBLE_MATE => Some(Judgement::Mistake),
        (moves @ ..=VISIBLE_MATE, later) if later > 2 * moves => Some(Judgement::Inaccuracy),
        _ => None,
    }
}

/// In a decided game. To give a rook for a knight may be the simplest way to win, so that isn't one.
fn for_lost_piece(lines: &Lines) -> Option<Judgement> {
    let (best, played) = (lines.best_score, lines.played_score);
    let is_nearly_over = |moves: Option<i32>| moves.is_some_and(|moves| moves <= VISIBLE_MATE);
    let has_fallen = best.rank() - played.rank() >= LEAST_FALL_FOR_A_PIECE
        || played.from_tablebases
        || best
            .mates_in()
            .zip(played.mates_in())
            .is_some_and(|(soon, late)| late >= soon + VISIBLE_MATE);
    if !has_fallen || is_nearly_over(played.mates_in()) || is_nearly_over(best.mated_in()) {
        return None;
    }
    let Reason { kind, piece, .. } = lines.material_lost()?;
    match piece.map_or(lines.loss(), worth).min(lines.swing() + i32::from(piece.is_some())) {
        loss if loss >= worth(Rook) => Some(Judgement::Mistake),
        MINOR_PIECE.. if kind != ReasonKind::LosesMaterial => Some(Judgement::Inaccuracy),
        _ => None,
    }
}

/// Whether both lines end in draws, whatever the evaluation makes of the material, or the played
/// one does in an ending that the best wouldn't have won.
fn stays_drawn(lines: &Lines) -> bool {
    let ends_drawn = |line, standing: Standing| {
        let end = end_of(lines.start(), line);
        standing.rank().abs() < DECIDED
            && (is_known_draw(&end) || Color::ALL.into_iter().all(|side| cannot_win(&end, side)))
    };
    let was_no_win = Phase::of(lines.start()) == Phase::Endgame
        && lines.best_score.rank().abs() < LEAST_WINNING_EDGE;
    let is_drawn = ends_drawn(lines.played, lines.played_score);
    was_no_win && (is_drawn || lines.played_score.rank().abs() <= DEAD_LEVEL)
        || is_drawn && ends_drawn(lines.best, lines.best_score)
}

/// The rule of thumb for small endings: without pawns it takes more than a minor piece to win.
fn cannot_win(position: &Position, side: Color) -> bool {
    let (material, knights) = (total(position, side), position.pieces(side, Knight).count());
    let is_small = material <= 2 * worth(Rook) && lead(position, side) <= MINOR_PIECE;
    let has_two_knights = knights == 2 && material == 2 * MINOR_PIECE;
    position.pieces(side, Pawn).is_empty() && (is_small || has_two_knights)
}
