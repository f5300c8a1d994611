//! What a review says of one move.

use super::analyst::{Choice, Variation};
use super::game::{Entry, Spot};
use super::marks;
use super::material::{gain, telling_length};
use super::merit::{self, Merit};
use super::reason::{Lines, Reason, ReasonKind};
use super::scale::{DECIDED, Judgement, Standing};
use super::steps::{end_of, steps};
use super::themes::Themes;
use crate::board::{Move, PieceKind, Position};
use crate::eval::Value;

const LEAST_SHOWN_PLIES: usize = 6;
/// What changes hands later than this in a line is told only of a grave fault that has no nearer
/// reason, since the end of a search's line is its least sure part.
pub(super) const HORIZON_PLIES: usize = 10;
pub(super) const FAR_HORIZON_PLIES: usize = 16;
const SHORT_PLIES: usize = 4;
const LAST_OPENING_MOVE: u32 = 12;
/// Of both sides together, without kings and pawns.
const LEAST_OPENING_PIECES: u32 = 11;
const MOST_ENDGAME_PIECES: u32 = 6;

/// A stage of the game.
///
/// ```
/// use inlay_core::review::Phase;
///
/// assert!(Phase::Opening < Phase::Endgame);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// The first twelve moves, while more than ten pieces are left besides kings and pawns.
    Opening,
    /// What lies between.
    Middlegame,
    /// Six such pieces are left, or fewer.
    Endgame,
}

impl Phase {
    pub(super) fn of(position: &Position) -> Self {
        let others = position.by_kind(PieceKind::Pawn) | position.by_kind(PieceKind::King);
        match (position.occupied() & !others).count() {
            ..=MOST_ENDGAME_PIECES => Self::Endgame,
            LEAST_OPENING_PIECES.. if position.fullmove_number() <= LAST_OPENING_MOVE => {
                Self::Opening
            }
            _ => Self::Middlegame,
        }
    }
}

/// One move beside the best, from [`Entry::review`]. Both scores are those of the side that
/// moved. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveReview {
    /// The position before the move.
    pub position: Position,
    /// The move; `None` for a null move.
    pub played: Option<Move>,
    /// What it is worth: never more than `best_score`.
    pub score: Standing,
    /// What the best move is worth.
    pub best_score: Standing,
    /// The best move and the play that should follow, as far as shows its point. It is empty for
    /// a null move.
    pub best_line: Variation,
    /// How a marked move is punished, from the reply on.
    pub refutation: Variation,
    /// The centipawns that it gave away, with both scores held within 1000.
    pub centipawn_loss: u32,
    /// The winning chances that it gave away, in hundredths of a point.
    pub chance_loss: u32,
    /// What it costs in accuracy: `chance_loss`, but at least the loss that its mark stands for.
    pub penalty: u32,
    /// Its mark, if it is bad.
    pub judgement: Option<Judgement>,
    /// Why it is marked, if the lines show that.
    pub reason: Option<Reason>,
    /// The tactics by which `best_line` mates or wins material, if the move is marked.
    pub missed: Themes,
    /// Likewise those of `refutation`.
    pub allowed: Themes,
    /// What is good about it.
    pub merit: Option<Merit>,
    /// The stage of the game.
    pub phase: Phase,
}

impl Entry {
    /// The verdict, once an engine has reviewed the move. The [module](super) has an example.
    pub fn review(&self) -> Option<MoveReview> {
        let (findings, position) = (self.findings.as_ref()?, &self.spot.position);
        let (score, best_score) = (findings.played.standing, findings.best.standing);
        let within = |horizon| {
            let played = punishment(&self.spot, &findings.played, horizon);
            (played, shown(&self.spot, &findings.best, horizon))
        };
        let reason = |(played, best): &(Variation, Variation)| {
            Lines::new(self, findings, played, best).as_ref().and_then(Lines::reason)
        };
        let explains = |reason: Option<&Reason>| {
            reason.is_some_and(|reason| reason.kind != ReasonKind::Positional)
        };
        let near = within(HORIZON_PLIES);
        let judgement =
            Lines::new(self, findings, &near.0, &near.1).as_ref().and_then(marks::judge);
        let near_reason = judgement.and_then(|_| reason(&near));
        let other_horizons = [
            (
                FAR_HORIZON_PLIES,
                judgement >= Some(Judgement::Mistake) && !explains(near_reason.as_ref()),
            ),
            // A gambit late in a line can blur a count of material that is plain at its start.
            (LEAST_SHOWN_PLIES, judgement.is_some() && near_reason.is_none()),
        ];
        let (played, best) = other_horizons
            .into_iter()
            .filter(|&(_, may_help)| may_help)
            .map(|(horizon, _)| within(horizon))
            .find(|lines| explains(reason(lines).as_ref()))
            .unwrap_or(near);
        let marked = judgement.and_then(|_| Lines::new(self, findings, &played, &best));
        let (missed, allowed) = marked.as_ref().map(Lines::themes).unwrap_or_default();
        Some(MoveReview {
            position: position.clone(),
            played: self.mv,
            score,
            best_score,
            refutation: marked
                .as_ref()
                .map(|lines| Variation::of(lines.refutation()))
                .unwrap_or_default(),
            centipawn_loss: best_score.capped().abs_diff(score.capped()),
            chance_loss: findings.loss(),
            penalty: findings.loss().max(judgement.map_or(0, Judgement::least_loss)),
            judgement,
            reason: marked.as_ref().and_then(Lines::reason),
            missed,
            allowed,
            merit: merit::of(self, findings).filter(|_| judgement.is_none()),
            phase: Phase::of(position),
            best_line: best,
        })
    }
}

/// As much of a line as shows its point: a mate or a draw to its end, and otherwise until its
/// material has settled.
fn shown(spot: &Spot, choice: &Choice, horizon: usize) -> Variation {
    let mut end = spot.clone();
    let is_over = |&mv: &Move| end.play(Some(mv)).is_ok() && end.outcome().is_some();
    let ending = choice.line.iter().position(is_over);
    let line = &choice.line[..ending.map_or(choice.line.len(), |ply| ply + 1)];
    if ending.is_some() && matches!(choice.standing.value, Value::Mate(_) | Value::Centipawns(0)) {
        return Variation::of(line);
    }
    let line = with_plain_promotions(&spot.position, line);
    Variation::of(&line[..telling_length(&spot.position, &line, LEAST_SHOWN_PLIES, horizon)])
}

/// To the search it is all one what a pawn becomes that is taken at once. People make a queen.
fn with_plain_promotions(start: &Position, line: &[Move]) -> Variation {
    Variation::default().followed_by(steps(start, line).map(|step| {
        let Some(reply) = step.next().filter(|reply| {
            step.ply > 0 && step.mv.is_underpromotion() && reply.mv.to() == step.mv.to()
        }) else {
            return step.mv;
        };
        let does_as_well = |&mv: &Move| {
            mv.promotion() == Some(PieceKind::Queen)
                && end_of(&step.before, &[mv, reply.mv]) == reply.after
        };
        step.before.legal_moves().iter().copied().find(does_as_well).unwrap_or(step.mv)
    }))
}

/// The played line. A side that still wins gets its material back sooner or later, which is no
/// part of the punishment: that line ends while the loss is there to see, unless it is a
/// combination that takes everything back.
fn punishment(spot: &Spot, played: &Choice, horizon: usize) -> Variation {
    let (start, whole) = (&spot.position, shown(spot, played, horizon));
    let short = &whole[..telling_length(start, &whole, SHORT_PLIES, SHORT_PLIES)];
    let gain_by = |line| gain(start, &end_of(start, line), start.side_to_move());
    let promotes = whole.iter().step_by(2).any(|mv| mv.promotion().is_some());
    let is_combination = gain_by(&whole) >= 0 && !promotes && played.standing.mates_in().is_none();
    let is_cut = played.standing.rank() >= DECIDED
        && gain_by(short) < gain_by(&whole).min(0)
        && !is_combination;
    if is_cut { Variation::of(short) } else { whole }
}
