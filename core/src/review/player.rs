//! How one player did, over any number of moves.

use super::scale::{Judgement, accuracy};
use super::verdict::MoveReview;

/// The sum of some moves: one side's in a game, say, or a player's endgames of a year.
///
/// ```
/// use inlay_core::review::{MoveReview, PlayerReview};
/// use inlay_core::Color;
///
/// # let reviews: Vec<MoveReview> = Vec::new();
/// let is_white = |review: &&MoveReview| review.position.side_to_move() == Color::White;
/// let mut white = PlayerReview::default();
/// reviews.iter().filter(is_white).for_each(|review| white.add(review));
/// assert_eq!((white.moves, white.accuracy()), (0, None));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerReview {
    /// How many there are. Null moves don't count.
    pub moves: u32,
    /// Those marked as inaccuracies.
    pub inaccuracies: u32,
    /// Those marked as mistakes.
    pub mistakes: u32,
    /// Those marked as blunders.
    pub blunders: u32,
    /// The sum of their losses in centipawns.
    pub centipawn_loss: u64,
    /// The sum of their [penalties](MoveReview::penalty).
    pub penalty: u64,
}

impl PlayerReview {
    /// Counts a move in. See [`PlayerReview`].
    pub fn add(&mut self, review: &MoveReview) {
        let is = |judgement| u32::from(review.judgement == Some(judgement));
        self.moves += u32::from(review.played.is_some());
        self.inaccuracies += is(Judgement::Inaccuracy);
        self.mistakes += is(Judgement::Mistake);
        self.blunders += is(Judgement::Blunder);
        self.centipawn_loss += u64::from(review.centipawn_loss);
        self.penalty += u64::from(review.penalty);
    }

    /// Their [`accuracy`], in hundredths of a point. See [`PlayerReview`].
    pub fn accuracy(&self) -> Option<u32> {
        accuracy(self.penalty, self.moves)
    }
}
