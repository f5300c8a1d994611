//! How many people would have found the best move.

use super::game::Entry;
use super::sentence::{self, Sentence};
use crate::board::Move;
use crate::play::human::Recent;

/// How hard a best move was to find, from [`Engine::difficulty`](crate::Engine::difficulty), which
/// has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The rating that the model of people's moves was asked about.
    pub rating: u32,
    /// The thousandths of such players who would have played it.
    pub found_by_permille: u32,
    /// Such as `31% of players rated 1200 would have found g6`.
    pub sentence: Sentence,
}

impl Entry {
    /// The best move if the played one is marked, and the played one if that is praised.
    pub(crate) fn move_to_find(&self) -> Option<Move> {
        let review = self.review()?;
        let better = review.judgement.and(review.best_line.first().copied());
        better.or(review.merit.and(self.mv))
    }

    pub(crate) fn spot(&self) -> &super::Spot {
        &self.spot
    }

    /// The last two moves, which draw a person's eye.
    pub(crate) fn recent(&self) -> Recent {
        let mut recent = Recent::UNKNOWN;
        self.last_moves
            .into_iter()
            .flatten()
            .for_each(|mv| recent.push(mv, self.previous.is_some()));
        recent
    }

    pub(crate) fn difficulty(&self, mv: Move, rating: u32, probability: f32) -> Option<Difficulty> {
        let found_by_permille = (1000.0 * probability + 0.5) as u32;
        let sentence =
            sentence::found_by(found_by_permille, rating, &self.spot.position.san(mv).ok()?);
        Some(Difficulty { rating, found_by_permille, sentence })
    }
}
