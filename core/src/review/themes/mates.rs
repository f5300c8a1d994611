//! Patterns of mate.

use super::Themes;
use crate::board::{PieceKind, Position, Rank, attacks};
use crate::review::steps::attackers;

/// The themes of a mate that took so many `moves`.
pub fn patterns(mate: &Position, moves: usize) -> Themes {
    let loser = mate.side_to_move();
    let (king, home) = (mate.king(loser), Rank::ALL[0].relative_to(loser).squares());
    let unblocked = attacks::king(king) & !mate.by_color(loser);
    let length = Themes::MATE_IN_1.bits() << (moves.clamp(1, 5) - 1);
    let mut themes = Themes::MATE | Themes::from_bits_truncate(length);
    if home.contains(king) && (mate.checkers() & home & mate.straight_sliders()).any() {
        // Where the men in front are under attack too, lichess calls it an attack on the king.
        let is_wall =
            |square| !unblocked.contains(square) && attackers(mate, !loser, square).is_empty();
        themes.set(Themes::BACK_RANK_MATE, (attacks::king(king) & !home).into_iter().all(is_wall));
    }
    if (mate.checkers() & mate.by_kind(PieceKind::Knight)).any() {
        themes.set(Themes::SMOTHERED_MATE, unblocked.is_empty());
    }
    themes
}
