//! Why a move is marked. A reason is read off the lines that are shown, so it is true of them.

use super::game::{Entry, Findings};
use super::material::{self, LEAST_SACRIFICE, MINOR_PIECE, gain, is_settled, lead, worth};
use super::scale::{DECIDED, Standing};
use super::sentence::{self, Sentence};
use super::steps::{Step, end_of, is_checkmate, is_forcing, steps};
use super::terms;
use super::themes::{self, Capture, Themes};
use crate::board::{Move, Outcome, PieceKind, Position};

/// A longer mate teaches less than the material that goes on the way.
const PLAIN_MATE: u32 = 5;
/// A motif that comes later in a line isn't what the move allowed or missed.
const MOTIF_MOVES: usize = 3;
/// A draw that takes more plies is shuffling, and how it ends teaches nothing.
const NEAR_DRAW_PLIES: usize = 5;
// In centipawns for each pawn of a count of material.
const PAWN: i32 = 100;
/// With less of a fall in the score, the count is wrong or there is play for the material.
const LEAST_FALL_A_PAWN: i32 = 50;
/// With so much, the fall alone bears the count out.
const SURE_FALL_A_PAWN: i32 = 75;

/// The sorts of [`Reason`].
///
/// ```
/// use inlay_core::review::ReasonKind;
///
/// assert_eq!(ReasonKind::AllowsMate.name(), "allowsMate");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReasonKind {
    /// The refutation mates.
    AllowsMate,
    /// The best line mates.
    MissesMate,
    /// The reply takes a piece or a pawn, and at most a pawn is got for it at once.
    Hangs,
    /// The refutation wins material by a motif.
    AllowsTactic,
    /// The best line does.
    MissesTactic,
    /// The refutation wins material in another way.
    LosesMaterial,
    /// The best line does.
    MissesMaterial,
    /// The move, or its refutation, ends the game in a draw.
    AllowsDraw,
    /// There is no tactic, and a term of the classic evaluation falls.
    Positional,
}

impl ReasonKind {
    /// Its name in the style of the themes. See [`ReasonKind`].
    pub fn name(self) -> &'static str {
        match self {
            Self::AllowsMate => "allowsMate",
            Self::MissesMate => "missesMate",
            Self::Hangs => "hangs",
            Self::AllowsTactic => "allowsTactic",
            Self::MissesTactic => "missesTactic",
            Self::LosesMaterial => "losesMaterial",
            Self::MissesMaterial => "missesMaterial",
            Self::AllowsDraw => "allowsDraw",
            Self::Positional => "positional",
        }
    }

    /// Whether it speaks of the best line, and not of the refutation.
    pub(super) fn is_missed(self) -> bool {
        matches!(self, Self::MissesMate | Self::MissesTactic | Self::MissesMaterial)
    }
}

/// Why a move is marked, as data and in words. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What sort it is.
    pub kind: ReasonKind,
    /// The index of the key move: in the best line for what is missed, and else in the refutation.
    pub ply: usize,
    /// The motif of a tactic.
    pub theme: Themes,
    /// What hangs.
    pub piece: Option<PieceKind>,
    /// The moves of a mate, or 0.
    pub mate: u32,
    /// For a reason of material, the pawns by which the best line ends ahead of the refutation.
    pub material: u32,
    /// The row of [`Position::explain`] that falls most, from before the move to the refutation's
    /// end.
    pub term: Option<&'static str>,
    /// Such as `Hangs the knight to Qxd5`, without a full stop.
    pub sentence: Sentence,
}

impl Reason {
    fn new(kind: ReasonKind) -> Self {
        let (theme, sentence) = (Themes::empty(), Sentence::default());
        Self { kind, ply: 0, theme, piece: None, mate: 0, material: 0, term: None, sentence }
    }
}

/// The shown lines of a move that wasn't the best. Each begins with its own move.
pub struct Lines<'a> {
    entry: &'a Entry,
    /// The played move.
    pub step: Step<'a>,
    pub played: &'a [Move],
    pub best: &'a [Move],
    pub played_score: Standing,
    pub best_score: Standing,
}

impl<'a> Lines<'a> {
    pub fn new(
        entry: &'a Entry,
        findings: &Findings,
        played: &'a [Move],
        best: &'a [Move],
    ) -> Option<Self> {
        let step =
            Step::first(&entry.spot.position, played).filter(|_| !findings.is_best_played())?;
        let (played_score, best_score) = (findings.played.standing, findings.best.standing);
        Some(Self { entry, step, played, best, played_score, best_score })
    }

    pub fn start(&self) -> &Position {
        &self.step.before
    }

    pub fn refutation(&self) -> &'a [Move] {
        &self.played[1..]
    }

    /// How the game ends in the refutation.
    pub fn ending(&self) -> Option<Outcome> {
        self.entry.spot.after(self.played).ok()?.outcome()
    }

    /// Whether the best move only takes back.
    pub fn is_recapture_best(&self) -> bool {
        let first = Step::first(self.start(), self.best);
        self.entry.previous.zip(first).is_some_and(|(capture, step)| capture.is_returned_by(&step))
    }

    pub fn gain_by(&self, line: &[Move]) -> i32 {
        gain(self.start(), &end_of(self.start(), line), self.step.side())
    }

    /// The material that the move and its refutation cost.
    pub fn loss(&self) -> i32 {
        -self.gain_by(self.played)
    }

    /// The material by which the best line ends ahead.
    pub fn swing(&self) -> i32 {
        self.gain_by(self.best) + self.loss()
    }

    /// Whether `material` that changes hands in one line mostly doesn't in the other.
    fn is_at_stake(&self, material: i32) -> bool {
        self.swing() > 0 && 2 * self.swing() >= material
    }

    /// Whether the scores bear out the material that is won in the best line, or else lost in the
    /// played one. A line may end just before a quiet move that wins it back.
    fn is_borne_out(&self, is_missed: bool) -> bool {
        let (best, played, swing) =
            (self.best_score.rank(), self.played_score.rank(), self.swing());
        let (line, winner, score) = if is_missed {
            (self.best, self.step.side(), best)
        } else {
            (self.played, !self.step.side(), -played)
        };
        let count = lead(&end_of(self.start(), line), winner);
        let fits_the_score = score >= (PAWN * (count - 1)).min(LEAST_FALL_A_PAWN * count);
        let stays_decided = played >= DECIDED || best <= -DECIDED;
        stays_decided
            || best - played >= SURE_FALL_A_PAWN * swing
            || best - played >= LEAST_FALL_A_PAWN * (swing - 1) && fits_the_score
    }

    fn ends_settled(&self, line: &[Move]) -> bool {
        steps(self.start(), line).last().is_some_and(|step| is_settled(&step))
    }

    /// Whether the move is to blame for how the refutation ends. All moves score alike in a drawn
    /// line, so after a free one a stalemate, or the loss of the last pawn, may be a gift.
    pub fn is_draw_forced(&self) -> bool {
        let may_be_a_gift =
            matches!(self.ending(), Some(Outcome::Stalemate | Outcome::InsufficientMaterial));
        is_forcing(&self.step.after, self.refutation())
            || !may_be_a_gift && self.refutation().len() <= NEAR_DRAW_PLIES
    }

    /// The tactics that the move missed, and those that it allowed.
    pub fn themes(&self) -> (Themes, Themes) {
        let in_best = themes::of_line(self.start(), self.best, self.entry.previous);
        let in_refutation =
            themes::of_line(&self.step.after, self.refutation(), Capture::of(&self.step));
        (
            telling_themes(in_best, self.mate_missed(), self.material_missed()),
            telling_themes(in_refutation, self.mate_allowed(), self.material_lost()),
        )
    }

    /// Of all that is true, what a player could most easily have seen.
    pub fn reason(&self) -> Option<Reason> {
        let within = |moves| move |reason: &Reason| reason.mate <= moves;
        let hangs_a_piece =
            |reason: &Reason| reason.piece.is_some_and(|kind| kind != PieceKind::Pawn);
        let lost = self.material_lost();
        let is_loss_greater = self.loss() >= self.gain_by(self.best);
        // What ends the game, or would have at once.
        let reason = (self.mate_allowed().filter(within(PLAIN_MATE)))
            .or_else(|| self.draw_allowed().filter(|_| self.refutation().is_empty()))
            .or_else(|| self.mate_missed().filter(within(1)))
            // What takes one move to see, and then what takes a few forced ones.
            .or_else(|| lost.clone().filter(hangs_a_piece).filter(|_| is_loss_greater))
            .or_else(|| self.mate_missed().filter(within(PLAIN_MATE)))
            .or_else(|| self.draw_allowed().filter(|_| self.is_draw_forced()))
            .or_else(|| lost.clone().filter(|lost| !lost.theme.is_empty()))
            .or_else(|| self.mate_allowed())
            // Material without a motif, the greater amount first.
            .or_else(|| lost.clone().filter(|_| is_loss_greater))
            .or_else(|| self.material_missed())
            .or(lost)
            // What shows only at the end of the lines.
            .or_else(|| self.draw_allowed())
            .or_else(|| self.mate_missed())
            .or_else(|| self.worse_bargain())
            .or_else(|| self.fallen_term())?;
        Some(Reason { sentence: sentence::of_reason(&reason, self)?, ..reason })
    }

    fn mate(&self, kind: ReasonKind, line: &[Move], moves: Option<i32>) -> Option<Reason> {
        let is_shown = 2 * moves? as usize == line.len() + usize::from(kind.is_missed())
            && is_checkmate(&end_of(self.start(), line));
        is_shown.then_some(Reason { mate: moves? as u32, ..Reason::new(kind) })
    }

    fn mate_allowed(&self) -> Option<Reason> {
        self.mate(ReasonKind::AllowsMate, self.played, self.played_score.mated_in())
    }

    fn mate_missed(&self) -> Option<Reason> {
        self.mate(ReasonKind::MissesMate, self.best, self.best_score.mates_in())
    }

    fn draw_allowed(&self) -> Option<Reason> {
        let is_drawn = self.played_score.rank() == 0 && self.ending()?.winner().is_none();
        is_drawn.then(|| Reason::new(ReasonKind::AllowsDraw))
    }

    fn of_material(&self, kind: ReasonKind) -> Reason {
        Reason { material: self.swing().unsigned_abs(), ..Reason::new(kind) }
    }

    fn tactic(&self, kind: ReasonKind, start: &Position, line: &[Move]) -> Option<Reason> {
        let motif = themes::winning_motif(start, line, MOTIF_MOVES)?;
        // A pawn that queens in both lines is not what tells them apart.
        let other = if kind.is_missed() { self.played } else { self.best.get(1..)? };
        let promotes_anyway = other.iter().step_by(2).any(|mv| mv.promotion().is_some());
        if motif.theme == Themes::PROMOTION && promotes_anyway {
            return None;
        }
        Some(Reason { theme: motif.theme, ply: motif.ply, ..self.of_material(kind) })
    }

    pub fn material_lost(&self) -> Option<Reason> {
        if !self.is_at_stake(self.loss())
            || !self.ends_settled(self.played)
            || !self.is_borne_out(false)
        {
            return None;
        }
        let (loss, after) = (self.loss(), &self.step.after);
        // What the move itself takes is no comfort if the best move takes as much.
        let taken = gain(self.start(), after, self.step.side());
        let given_back = loss + taken.min(self.gain_by(self.best)).max(0);
        let tactic = || self.tactic(ReasonKind::AllowsTactic, after, self.refutation());
        (self.hung_piece())
            .map(|piece| Reason { piece: Some(piece), ..self.of_material(ReasonKind::Hangs) })
            .or_else(|| tactic().filter(|_| loss > 0 || given_back >= MINOR_PIECE))
            .or_else(|| (loss > 0).then(|| self.of_material(ReasonKind::LosesMaterial)))
    }

    /// What the reply takes, if that is most of the story: it is lost at once, and the line wins
    /// little back, or for a queen no more than a rook.
    fn hung_piece(&self) -> Option<PieceKind> {
        let reply = self.step.next()?;
        let (piece, taken) = (reply.victim()?, gain(self.start(), &reply.before, self.step.side()));
        let least = (worth(piece) - 1).max(1);
        let most = if piece == PieceKind::Pawn { 2 } else { 2 * worth(piece) };
        let at_once = material::net_gain(&reply.before, reply.mv) - taken;
        (at_once >= least && (least.min(MINOR_PIECE + 1)..=most).contains(&self.loss()))
            .then_some(piece)
    }

    fn material_missed(&self) -> Option<Reason> {
        let gain = self.gain_by(self.best);
        if gain <= 0
            || !self.is_at_stake(gain)
            || !self.ends_settled(self.best)
            || !self.is_borne_out(true)
        {
            return None;
        }
        // A first move that simply takes most of the gain needs no motif to explain it.
        let is_plain = 2 * material::net_gain(self.start(), *self.best.first()?)
            > self.gain_by(self.best)
            && self.best[0].promotion().is_none();
        let tactic = self.tactic(ReasonKind::MissesTactic, self.start(), self.best);
        tactic.filter(|_| !is_plain).or_else(|| Some(self.of_material(ReasonKind::MissesMaterial)))
    }

    /// Both lines win material, or both lose it, and the best comes out clearly better.
    fn worse_bargain(&self) -> Option<Reason> {
        let are_settled = self.ends_settled(self.best) && self.ends_settled(self.played);
        (self.swing() >= LEAST_SACRIFICE
            && are_settled
            && self.is_borne_out(true)
            && self.is_borne_out(false))
        .then(|| self.of_material(ReasonKind::MissesMaterial))
    }

    fn fallen_term(&self) -> Option<Reason> {
        let term = terms::most_fallen(self.start(), &end_of(self.start(), self.played))?;
        Some(Reason { term: Some(term), ..Reason::new(ReasonKind::Positional) })
    }
}

/// Of `all` the themes of a line, those by which it mates or wins material. What a plain mate
/// takes on its way is beside the point.
fn telling_themes(all: Themes, mate: Option<Reason>, material: Option<Reason>) -> Themes {
    if mate.is_some_and(|reason| reason.mate <= PLAIN_MATE) {
        return all & Themes::MATES | material.map_or(Themes::empty(), |reason| reason.theme);
    }
    material.map_or(Themes::empty(), |reason| reason.theme | all & Themes::HANGING_PIECE)
}
