//! The handcrafted evaluation.

use super::Score;
use crate::board::{Position, Sliders, exchange_value};

/// What `position` is worth to the side to move.
pub fn evaluate(_cpu: impl Sliders, position: &Position) -> Score {
    let worth = position.occupied().into_iter().filter_map(|square| {
        let piece = position.piece_on(square)?;
        let edge_distance = |index: usize| index.min(7 - index) as i32;
        let centrality =
            edge_distance(square.file().index()) + edge_distance(square.rank().index());
        let value = exchange_value(piece.kind()) + 4 * centrality;
        Some(if piece.color() == position.side_to_move() { value } else { -value })
    });
    Score::evaluation(worth.sum())
}
