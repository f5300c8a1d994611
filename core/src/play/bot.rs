//! What a player decides besides its move: to resign, and to offer, accept or claim a draw.
//!
//! One score proves little, so a bot gathers evidence over its turns. Each doubt is settled in
//! favour of playing on.

use crate::board::{Color, Move, Outcome, PieceKind, Position};
use crate::eval::{Value, Verdict, Wdl};

/// Centipawns: a game is hopeless at the first, clearly worse at the second, and level within the
/// third.
const HOPELESS: i32 = -500;
const WORSE: i32 = -100;
const LEVEL: i32 = 20;
/// Pawns' worth of material. Fortresses hold against less than a whole queen.
const HOPELESS_DEFICIT: i32 = 9;
/// With this lead in material, the opponent has to show that it can hold the draw.
const LEAD_TO_PLAY_ON: i32 = 2;
/// The plies from which a search at full strength is believed by itself.
pub const TRUSTED_DEPTH: u32 = 8;
/// The evidence that it takes, of which each turn in a row gives its [`Trust`].
const EVIDENCE_TO_RESIGN: u8 = 6;
const EVIDENCE_TO_OFFER: u8 = 10;
/// The turns that pass between two offers.
const OFFER_PAUSE: u8 = 15;
/// Plies without a capture or a pawn move: fewer than the first show that a game is getting on,
/// and the second that it isn't.
const STIRRING: u32 = 4;
const STAGNANT: u32 = 8;
/// Before this move, a draw is only for a board with at most so many men.
const FIRST_DRAWING_MOVE: u32 = 30;
const ENDING_MEN: u32 = 12;

/// What one player remembers from turn to turn, for [`Engine::decide`](crate::Engine::decide). It
/// forgets by itself when a position doesn't follow from its last move, as in a new game.
///
/// ```
/// # use inlay_core::{Bot, Control, Engine, Limits, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let mut bot = Bot::new();
/// engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
/// assert!(!engine.decide(&mut bot)?.resigns);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Bot {
    /// The key of the last position that it judged, and the position after its move there.
    last: Option<(u64, Position)>,
    /// What it knew before that turn, should it be asked again, and after it.
    before: Evidence,
    after: Evidence,
}

#[derive(Clone, Copy, Debug, Default)]
struct Evidence {
    of_loss: u8,
    of_draw: u8,
    turns_until_offer: u8,
}

/// What to do at a turn. Claim or resign if it says so, accept a draw that is on offer if it says
/// so, and otherwise move.
///
/// ```
/// # use inlay_core::{Bot, Control, Engine, Limits, Small, Value};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
/// engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
/// let decision = engine.decide(&mut Bot::new())?;
/// assert_eq!((decision.value, decision.accepts_draw), (Value::Mate(1), false));
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each answers a question of its own")]
pub struct Decision {
    /// The move to play, also for a caller who won't resign.
    pub best_move: Move,
    /// The reply to ponder on.
    pub ponder_move: Option<Move>,
    /// What the move is worth to its side.
    pub value: Value,
    /// `Win`, `Draw` or `Loss`, if tablebases have decided the game and no mate is in sight.
    pub tablebase: Option<Verdict>,
    /// The chances of its side.
    pub wdl: Wdl,
    /// Whether the game is lost beyond doubt.
    pub resigns: bool,
    /// Whether to offer a draw with the move.
    pub offers_draw: bool,
    /// Whether to accept a draw, if the opponent offers one at this turn.
    pub accepts_draw: bool,
    /// Whether to [claim a draw](crate::Game::claim_draw), announcing the move.
    pub claims_draw: bool,
}

/// How far a turn's score is believed, as the evidence that it gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    /// A book's move has no score.
    None = 0,
    /// The search was shallow or cut short, or a level may have chosen a blunder.
    Doubtful = 1,
    Deep = 2,
    /// A mate, or the tablebases' word.
    Proved = 3,
}

/// What the engine knows at a turn.
pub struct Turn<'a> {
    pub position: &'a Position,
    /// How often the game has had the position of a key, the present one included.
    pub occurrences: &'a dyn Fn(u64) -> usize,
    pub trust: Trust,
    /// The centipawns of the static evaluation: a second opinion on a doubtful score.
    pub evaluation: i32,
}

impl Bot {
    /// A player who remembers nothing.
    ///
    /// ```
    /// let players = [inlay_core::Bot::new(), inlay_core::Bot::new()];
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers the questions of `found`, whose move must be legal.
    pub(crate) fn decide(&mut self, turn: &Turn, found: Decision) -> Decision {
        let (position, after) = (turn.position, turn.after(found.best_move));
        let mut evidence = self.recall(position);
        self.before = evidence;

        let (worst, best) = turn.score_range(found.value);
        let (lead, is_scored) = (material_lead(position), turn.trust != Trust::None);
        let is_lost =
            best <= HOPELESS && (turn.trust == Trust::Proved || lead <= -HOPELESS_DEFICIT);
        let is_no_better = is_scored && best <= LEVEL && lead < LEAD_TO_PLAY_ON;
        let may_draw = is_no_better && !is_opening(position);
        let gather = |sum: u8, holds| {
            if holds && is_scored { sum.saturating_add(turn.trust as u8) } else { 0 }
        };
        evidence.of_loss = gather(evidence.of_loss, is_lost);
        evidence.of_draw = gather(evidence.of_draw, may_draw && worst >= -LEVEL);
        evidence.turns_until_offer = evidence.turns_until_offer.saturating_sub(1);

        let (now, next) = (turn.outcome_now(), turn.outcome_in(&after));
        let cannot_win = !position.has_mating_material(position.side_to_move());
        let gains_by_draw = cannot_win || is_scored && best <= WORSE;
        let may_claim = now.into_iter().chain(next).any(Outcome::needs_claim)
            && now.is_none_or(Outcome::needs_claim);
        let claims_draw = may_claim && (gains_by_draw || is_no_better);
        let offers_draw = evidence.of_draw >= EVIDENCE_TO_OFFER
            && evidence.turns_until_offer == 0
            && after.halfmove_clock() >= STAGNANT
            && now.or(next).is_none();
        if offers_draw {
            evidence.turns_until_offer = OFFER_PAUSE;
        }
        let resigns = evidence.of_loss >= EVIDENCE_TO_RESIGN && !turn.has_hope();
        let accepts_draw = gains_by_draw || may_draw || claims_draw;
        (self.last, self.after) = (Some((position.key(), after)), evidence);
        Decision { resigns, offers_draw, accepts_draw, claims_draw, ..found }
    }

    /// The evidence of the turns that led to `position`.
    fn recall(&self, position: &Position) -> Evidence {
        let Some((judged, left)) = &self.last else { return Evidence::default() };
        let leads_here = |&reply: &Move| {
            let mut next = left.clone();
            next.play(reply).is_ok() && next.key() == position.key()
        };
        if left.legal_moves().iter().any(leads_here) {
            self.after
        } else if *judged == position.key() {
            self.before
        } else {
            Evidence::default()
        }
    }
}

impl Turn<'_> {
    /// The least and the most centipawns that the position may be worth.
    fn score_range(&self, value: Value) -> (i32, i32) {
        let score = match value {
            Value::Mate(moves) => moves.signum() * i32::MAX,
            Value::Centipawns(centipawns) => centipawns,
        };
        let other = if self.trust == Trust::Doubtful { self.evaluation } else { score };
        (score.min(other), score.max(other))
    }

    /// Whether anything speaks against resigning, whatever the scores say.
    fn has_hope(&self) -> bool {
        let (position, is_proved) = (self.position, self.trust == Trust::Proved);
        let (them, moves) = (!position.side_to_move(), position.legal_moves());
        let saves = |&mv: &Move| {
            let after = self.after(mv);
            // A check may begin a perpetual, or a sacrifice for stalemate, beyond the horizon.
            self.outcome_in(&after).is_some()
                || !after.has_mating_material(them)
                || !is_proved && after.in_check()
        };
        let is_slow =
            |mv: &Move| matches!(position.mover(*mv).kind(), PieceKind::King | PieceKind::Pawn);
        let nears_stalemate = !position.in_check() && !moves.iter().any(is_slow);
        let may_be_fortress = position.halfmove_clock() >= STIRRING;
        self.outcome_now().is_some()
            || moves.iter().any(saves)
            || !is_proved && (nears_stalemate || may_be_fortress)
    }

    fn after(&self, mv: Move) -> Position {
        let mut after = self.position.clone();
        let played = after.play(mv);
        debug_assert!(played.is_ok());
        after
    }

    fn outcome_now(&self) -> Option<Outcome> {
        self.position.outcome_with_repeats((self.occurrences)(self.position.key()) - 1)
    }

    /// The outcome in a position one move on.
    fn outcome_in(&self, after: &Position) -> Option<Outcome> {
        after.outcome_with_repeats((self.occurrences)(after.key()))
    }
}

fn is_opening(position: &Position) -> bool {
    position.fullmove_number() < FIRST_DRAWING_MOVE && position.occupied().count() > ENDING_MEN
}

/// In pawns, for the side to move.
fn material_lead(position: &Position) -> i32 {
    let of = |side: Color| -> u32 {
        let worth = PieceKind::ALL.into_iter().zip([1, 3, 3, 5, 9]);
        worth.map(|(kind, worth)| worth * position.pieces(side, kind).count()).sum()
    };
    of(position.side_to_move()) as i32 - of(!position.side_to_move()) as i32
}
