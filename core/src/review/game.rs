//! A game, laid out so that any engine can review any of its moves.

use super::analyst::Choice;
use super::material::winning_captures;
use super::scale::Standing;
use super::steps::Step;
use super::themes::Capture;
use crate::Error;
use crate::board::{Bitboard, Move, Outcome, Position};
use crate::eval::FIFTY_MOVES;

/// A position, with as much of its past as can still repeat.
#[derive(Clone, Debug)]
pub struct Spot {
    pub position: Position,
    /// Oldest first.
    pub keys: heapless::Vec<u64, { FIFTY_MOVES as usize }>,
}

impl Spot {
    pub fn new(position: Position) -> Self {
        Self { position, keys: heapless::Vec::new() }
    }

    /// Plays a move, or with `None` passes.
    pub fn play(&mut self, mv: Option<Move>) -> Result<(), Error> {
        let undo = match mv {
            Some(mv) => self.position.play(mv),
            None => self.position.pass(),
        }?;
        if self.keys.is_full() {
            self.keys.remove(0);
        }
        let _ = self.keys.push(undo.key());
        if mv.is_none() || self.position.halfmove_clock() == 0 {
            self.keys.clear();
        }
        Ok(())
    }

    pub fn after(&self, line: &[Move]) -> Result<Self, Error> {
        let mut spot = self.clone();
        line.iter().try_for_each(|&mv| spot.play(Some(mv)))?;
        Ok(spot)
    }

    /// A draw that can be claimed counts.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome_after(self.keys.iter().rev().copied())
    }
}

/// A move of a game with all that its review needs, and then with what that has found.
///
/// ```
/// use inlay_core::{Position, review::lay_out};
///
/// let start = Position::start();
/// let first = lay_out(&start, [start.parse_san("e4")?]).next().unwrap()?;
/// assert!(first.review().is_none(), "no engine has looked at it yet");
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) spot: Spot,
    pub(super) mv: Option<Move>,
    pub(super) previous: Option<Capture>,
    /// Where the opponent could have won material with the move before.
    pub(super) declined: Bitboard,
    /// The two moves before it, the older first.
    pub(super) last_moves: [Option<Move>; 2],
    pub(super) findings: Option<Findings>,
    /// Its findings have been squared with those of the next move.
    pub(super) is_reconciled: bool,
}

/// What the searches say of a move. Each line begins with the move that it is of.
#[derive(Clone, Debug)]
pub struct Findings {
    pub played: Choice,
    /// Never worse than `played`.
    pub best: Choice,
    /// The best of the other moves, where the played one was best and that was worth asking.
    pub runner_up: Option<Standing>,
}

impl Findings {
    pub fn is_best_played(&self) -> bool {
        self.played.first() == self.best.first()
    }

    pub fn loss(&self) -> u32 {
        self.best.standing.lead_over(self.played.standing)
    }
}

/// Lays out the `moves` that were played from `start`; `None` among them is a null move, which is
/// never marked. A move that isn't legal is an error, and ends the list.
///
/// ```
/// use inlay_core::{Position, review::lay_out};
///
/// let start = Position::start();
/// let e4 = start.parse_san("e4")?;
/// let game: Vec<_> = lay_out(&start, [e4, e4, e4]).collect();
/// assert!(matches!(game[..], [Ok(_), Err(_)]));
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub fn lay_out<Moves: IntoIterator<Item: Into<Option<Move>>>>(
    start: &Position,
    moves: Moves,
) -> impl Iterator<Item = Result<Entry, Error>> + use<Moves> {
    moves.into_iter().scan(
        Some((Spot::new(start.clone()), None, Bitboard::EMPTY, [None; 2])),
        |state, mv| {
            let ((spot, previous, declined, last_moves), mv) = (state.take()?, mv.into());
            let mut next = spot.clone();
            Some(next.play(mv).map(|()| {
                let capture =
                    Step::first(&spot.position, mv.as_slice()).as_ref().and_then(Capture::of);
                let on_offer = winning_captures(&spot.position)
                    .iter()
                    .fold(Bitboard::EMPTY, |squares, mv| squares | mv.to().bit());
                *state = Some((next, capture, on_offer, [mv.and(last_moves[1]), mv]));
                Entry {
                    spot,
                    mv,
                    previous,
                    declined,
                    last_moves,
                    findings: None,
                    is_reconciled: false,
                }
            }))
        },
    )
}
