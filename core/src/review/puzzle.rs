//! Puzzles from mistakes.

use super::analyst::{Analyst, Choice, Effort, Halt, Variation};
use super::game::Spot;
use super::material::{self, LEAST_SACRIFICE, gain};
use super::scale::{Judgement, Standing};
use super::steps::{Step, end_of, is_checkmate};
use super::themes::{self, Capture, Themes};
use super::verdict::{MoveReview, Phase};
use crate::board::{Move, Position};
use crate::eval::Value;

// In centipawns. The margins are wide, since a deeper search moves both scores.
/// A solution that wins is worth this much, and no other move is worth more than `NO_WIN`.
const WIN: i32 = 250;
const NO_WIN: i32 = 50;
/// A solution that only saves the game is worth this much, and every other no more than `LOSS`.
const HOLD: i32 = -50;
const LOSS: i32 = -350;
const LEAST_GAP: i32 = 300;
/// A glance that finds less of a gap saves the long searches.
const LEAST_GAP_AT_A_GLANCE: i32 = 150;
/// So short a mate is the solution even where other moves win more slowly.
const SHORTEST_MATES: i32 = 2;
const MOST_MOVES: usize = 3;
const MOST_MOVES_TO_MATE: usize = 5;

/// A position in which exactly one move is good, at each of the solver's turns. It comes from
/// [`Engine::find_puzzle`](crate::Engine::find_puzzle), which has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// With the solver to move.
    pub position: Position,
    /// Whether that is the position after the mistake, which is to be punished, and not the one
    /// before it, in which the better move is to be found.
    pub is_punishment: bool,
    /// The solver's moves, with the replies between them.
    pub solution: Variation,
    /// The tactics of the solution.
    pub themes: Themes,
    /// The stage of the game.
    pub phase: Phase,
}

fn is_sole_mate(best: Standing, other: Standing) -> bool {
    best.mates_in().is_some_and(|moves| moves <= SHORTEST_MATES) && other.rank() < best.rank()
}

fn is_sole_solution(best: Standing, other: Standing) -> bool {
    let (best, other) = (best.capped(), other.capped());
    best - other >= LEAST_GAP && (best >= WIN && other <= NO_WIN || best >= HOLD && other <= LOSS)
}

impl Analyst<'_> {
    pub fn puzzle(&mut self, review: &MoveReview) -> Result<Option<Puzzle>, Halt> {
        let line = review.played.filter(|_| review.judgement >= Some(Judgement::Mistake));
        let Some(mistake) = Step::first(&review.position, line.as_slice()) else { return Ok(None) };
        // A wrong puzzle is worse than none, so even a quick review doesn't make quick ones.
        let mut analyst = self.thorough();
        for (position, is_punishment) in [(&mistake.before, false), (&mistake.after, true)] {
            analyst.clear();
            let solution = analyst.solve(position)?;
            if solution.first().is_some_and(|&first| is_punishment || first != mistake.mv) {
                let previous = Capture::of(&mistake).filter(|_| is_punishment);
                let mut themes = themes::of_line(position, &solution, previous);
                if !is_punishment {
                    // Only the review knows whether the first move is a mere recapture.
                    themes &= review.missed | !Themes::HANGING_PIECE;
                }
                let (position, phase) = (position.clone(), Phase::of(position));
                return Ok(Some(Puzzle { position, is_punishment, solution, themes, phase }));
            }
        }
        Ok(None)
    }

    /// The line for as long as the solver has one good move, or until that has won its prize. It
    /// never ends on a sacrifice, whose point would be missing. A solver
    /// knows nothing of the game before, so the position has no past.
    fn solve(&mut self, start: &Position) -> Result<Variation, Halt> {
        let (root, side) = (Spot::new(start.clone()), start.side_to_move());
        let (mut solution, mut reply) = (Variation::default(), None);
        let mut telling = Variation::default();
        loop {
            let line = solution.clone().followed_by(reply);
            let spot = root.after(&line)?;
            let Some((mv, best)) = self.sole_good_move(&spot)? else { return Ok(telling) };
            (solution, reply) = (line.followed_by([mv]), best.line.get(1).copied());
            let moves = solution.len().div_ceil(2);
            let to_mate = best.standing.mates_in().map(|left| moves + left as usize - 1);
            let prize = gain(start, &spot.position, side) + material::net_gain(&spot.position, mv);
            if prize >= 0 || spot.after(&[mv])?.outcome().is_some() {
                telling = solution.clone();
            }
            let goes_on = to_mate.is_some_and(|total| total <= MOST_MOVES_TO_MATE)
                || moves < MOST_MOVES && prize < LEAST_SACRIFICE;
            if !goes_on || reply.is_none() {
                return Ok(telling);
            }
        }
    }

    fn sole_good_move(&mut self, spot: &Spot) -> Result<Option<(Move, Choice)>, Halt> {
        let mut mates = spot.position.legal_moves();
        mates.retain(|mv| is_checkmate(&end_of(&spot.position, &[mv])));
        if let Some(&mv) = mates.first() {
            let mate = Choice { line: Variation::of(&[mv]), standing: Value::Mate(1).into() };
            return Ok((mates.len() == 1).then_some((mv, mate)));
        }
        let mut found = None;
        for effort in [Effort::Glance, Effort::Double] {
            let best = self.best(spot, effort)?;
            let Some(mv) = best.first().filter(|_| spot.outcome().is_none()) else {
                return Ok(None);
            };
            let Some(other) = self.best_but(spot, mv, effort)? else { return Ok(None) };
            let is_clear = match effort {
                Effort::Glance => {
                    best.standing.capped() - other.standing.capped() >= LEAST_GAP_AT_A_GLANCE
                }
                _ => is_sole_solution(best.standing, other.standing),
            };
            if !is_clear && !is_sole_mate(best.standing, other.standing) {
                return Ok(None);
            }
            found = Some((mv, best));
        }
        Ok(found)
    }
}
