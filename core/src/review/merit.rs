//! Good moves.

use super::game::{Entry, Findings};
use super::material::{self, LEAST_SACRIFICE, MINOR_PIECE, gain, worth};
use super::scale::{Judgement, POINT, Standing};
use super::sentence::{self, Sentence};
use super::steps::{Step, is_checkmate};
use crate::board::{PieceKind, Position, Square};

/// A move that leaves fewer chances hasn't held the game.
const HOLDS: u32 = 40 * POINT;
const HAS_THE_BETTER_GAME: u32 = 55 * POINT;
/// With more, a sacrifice that the engine wouldn't have chosen may be an oversight that does no harm.
const WINS_ANYWAY: u32 = 75 * POINT;
const MOST_LOSS_OF_A_SACRIFICE: u32 = 2 * POINT;

/// What is good about a move.
///
/// ```
/// use inlay_core::review::MeritKind;
///
/// assert_eq!(MeritKind::OnlyMove.name(), "onlyMove");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MeritKind {
    /// Every other move would have been a blunder, and this one is no plain capture.
    OnlyMove,
    /// It gives up two pawns' worth, or a piece for pawns, not to win it back at once, and is sound.
    Sacrifice,
}

impl MeritKind {
    /// Its name in the style of the themes. See [`MeritKind`].
    pub fn name(self) -> &'static str {
        match self {
            Self::OnlyMove => "onlyMove",
            Self::Sacrifice => "sacrifice",
        }
    }
}

/// A [`MoveReview`](super::MoveReview)'s praise, as data and in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merit {
    /// What is good.
    pub kind: MeritKind,
    /// Such as `A sound sacrifice of the bishop`.
    pub sentence: Sentence,
}

pub fn of(entry: &Entry, findings: &Findings) -> Option<Merit> {
    if let Some(piece) = sacrificed(entry, findings) {
        return Some(Merit { kind: MeritKind::Sacrifice, sentence: sentence::sacrifice(piece) });
    }
    (Judgement::between(findings.played.standing, findings.runner_up?) == Some(Judgement::Blunder))
        .then(|| Merit { kind: MeritKind::OnlyMove, sentence: sentence::only_move() })
}

/// Nobody needs praise for taking back, for taking what hangs, or for having no choice.
pub fn could_be_only_move(entry: &Entry, standing: Standing) -> bool {
    Step::first(&entry.spot.position, entry.mv.as_slice()).is_some_and(|step| {
        standing.chances() >= HOLDS
            && !is_checkmate(&step.after)
            && !entry.previous.is_some_and(|capture| capture.is_returned_by(&step))
            && (step.victim().is_none() || material::net_gain(&step.before, step.mv) < 0)
    })
}

fn sacrificed(entry: &Entry, findings: &Findings) -> Option<PieceKind> {
    let chances = findings.played.standing.chances();
    // In a level position, to throw a piece away may do no harm and yet have no point.
    let saves =
        |other| findings.played.standing.lead_over(other) >= Judgement::Mistake.least_loss();
    let is_sound = (chances >= HAS_THE_BETTER_GAME || findings.runner_up.is_some_and(saves))
        && findings.loss() <= MOST_LOSS_OF_A_SACRIFICE
        && (findings.is_best_played() || chances < WINS_ANYWAY);
    let step = Step::first(&entry.spot.position, &findings.played.line).filter(|_| is_sound)?;
    let (reply, (square, piece)) = (step.next()?, offer(entry, &step)?);
    let mates = findings.played.standing.mates_in().is_some();
    let next_two = core::iter::successors(reply.next(), Step::follow_up).take(2);
    let lasts =
        mates || next_two.filter(|later| is_down(&step, &settled(later), 0, 0)).count() == 2;
    let is_taken = reply.mv.to() == square;
    if square == step.mv.to() {
        return (lasts || !is_taken).then_some(piece);
    }
    // A piece that was left to be taken counts only if that was a free choice and, if it is lost,
    // had a greater aim than to save another: a mate, or play that is worth the material.
    let is_chosen = !step.before.in_check() && findings.is_best_played();
    let has_aim = mates || material::lead(&reply.after, step.side()) <= -LEAST_SACRIFICE;
    let is_lost = is_taken || lasts && is_down(&step, &reply.after, 0, 0);
    (is_chosen && (!is_lost || lasts && has_aim)).then_some(piece)
}

/// The position after `step` and any recapture: half of a trade wins nothing back.
fn settled(step: &Step) -> Position {
    let recapture = step.next().filter(|reply| reply.mv.to() == step.mv.to());
    recapture.map_or_else(|| step.after.clone(), |reply| reply.after)
}

/// The greatest piece that the opponent can take after `step` without giving as much back on the
/// very next move. One that it has already declined is no new offer.
fn offer(entry: &Entry, step: &Step) -> Option<(Square, PieceKind)> {
    let moves = step.after.legal_moves();
    let captures =
        moves.iter().filter_map(|mv| Step::first(&step.after, core::slice::from_ref(mv)));
    let offered = |taken: Step| {
        let (square, after) = (taken.mv.to(), &taken.after);
        let piece = taken.victim().filter(|&piece| piece != PieceKind::Pawn)?;
        let stays_down = |&mv| {
            let piece_back = after.captured_by(mv).filter(|&kind| kind != PieceKind::Pawn);
            let regained = material::net_gain(after, mv);
            regained <= 0 || is_down(step, after, regained, piece_back.map_or(0, worth))
        };
        let is_new = square == step.mv.to() || !entry.declined.contains(square);
        (is_new && is_down(step, after, 0, 0) && after.legal_moves().iter().all(stays_down))
            .then_some((square, piece))
    };
    captures.filter_map(offered).max_by_key(|&(_, piece)| worth(piece))
}

/// Whether the side that made `step` is `later` down by a sacrifice, once it has `regained` so
/// much, and so much of that `in_pieces`.
fn is_down(step: &Step, later: &Position, regained: i32, in_pieces: i32) -> bool {
    let side = step.side();
    let pawn_lead = |position: &Position| {
        let count = |side| position.pieces(side, PieceKind::Pawn).count() as i32;
        count(side) - count(!side)
    };
    let all = gain(&step.before, later, side);
    let pieces = all - (pawn_lead(later) - pawn_lead(&step.before));
    all + regained <= -LEAST_SACRIFICE || all + regained < 0 && pieces + in_pieces <= -MINOR_PIECE
}
