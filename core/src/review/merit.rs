//! Good moves.

use super::game::{Entry, Findings};
use super::material::{self, LEAST_SACRIFICE, gain};
use super::scale::{Judgement, POINT, Standing};
use super::sentence::{self, Sentence};
use super::steps::{Step, is_checkmate};
use crate::board::PieceKind;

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
    /// It gives up two pawns' worth or more, not to win it back at once, and is sound.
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
    let gap = findings.played.standing.lead_over(findings.runner_up?);
    (gap >= Judgement::Blunder.least_loss())
        .then(|| Merit { kind: MeritKind::OnlyMove, sentence: sentence::only_move() })
}

/// Nobody needs praise for taking back, for taking what hangs, or for having no choice.
pub fn could_be_only_move(entry: &Entry, standing: Standing) -> bool {
    Step::first(&entry.spot.position, entry.mv.as_slice()).is_some_and(|step| {
        standing.chances() >= HOLDS
            && !is_checkmate(&step.after)
            && !entry.previous.is_some_and(|capture| capture.is_returned_by(&step))
            && (step.victim().is_none() || material::outcome(&step.before, step.mv) < 0)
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
    let (reply, side) = (step.next()?, step.side());
    let is_behind = |later: &Step| gain(&step.before, &later.after, side) <= -LEAST_SACRIFICE;
    let is_offered = material::outcome(&step.before, step.mv) <= -LEAST_SACRIFICE;
    let next_two = || core::iter::successors(reply.next(), Step::follow_up).take(2);
    let mates = findings.played.standing.mates_in().is_some();
    let lasts = mates || next_two().filter(is_behind).count() == 2;
    let piece = if reply.mv.to() == step.mv.to() {
        (is_offered && lasts).then(|| step.piece())
    } else if is_behind(&reply) {
        // A piece that was left to be taken counts only if the move had a greater aim than to save
        // another: a mate, or play that is worth the material.
        let is_chosen = !step.before.in_check() && findings.is_best_played();
        let has_aim = mates || material::lead(&reply.after, side) <= -LEAST_SACRIFICE;
        reply.victim().filter(|_| lasts && is_chosen && has_aim)
    } else {
        // The offer is declined. If taking it lost at once, it would be no sacrifice.
        (is_offered && !is_refused_for_material(&step)).then(|| step.piece())
    };
    piece.filter(|&piece| piece != PieceKind::Pawn)
}

/// Whether each capture of the offered piece gives as much back on the very next move.
fn is_refused_for_material(offer: &Step) -> bool {
    let mut captures = offer.after.legal_moves();
    captures.retain(|mv| mv.to() == offer.mv.to());
    captures.iter().filter_map(|mv| Step::first(&offer.after, core::slice::from_ref(mv))).all(
        |taken| {
            let deficit = -gain(&offer.before, &taken.after, offer.side());
            let regains = |&mv| deficit - material::outcome(&taken.after, mv) < LEAST_SACRIFICE;
            taken.after.legal_moves().iter().any(regains)
        },
    )
}
