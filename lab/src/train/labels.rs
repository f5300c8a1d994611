//! What the network is taught about the positions of a game.

use anyhow::Result;
use inlay_core::Color;
use inlay_core::unstable::bare_king;

use super::stretch::{Cutter, Stretch};
use crate::games::{Game, STRAY, expected_result, is_quiet};

/// The longest look ahead in a game with strays, on a full board and on an empty one. Random moves
/// waste an advantage, so what comes much later is only noise.
const WITH_STRAYS: [f32; 2] = [0.7, 0.95];

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Labels")]
pub struct Labels {
    /// The share of the game's result in the target; the rest is the search's score
    #[arg(long, default_value_t = 0.0, value_parser = super::share)]
    pub result_weight: f32,
    /// The share of each score that is taken from those later in its game: the λ of TD(λ). In a game
    /// with strays it is at most 0.7
    #[arg(long, default_value_t = 0.98, value_parser = super::share)]
    pub look_ahead: f32,
    /// The same with no men left but the kings; it rises to this as they leave the board. With
    /// strays it is at most 0.95
    #[arg(long, default_value_t = 0.99, value_parser = super::share)]
    pub ending_look_ahead: f32,
    /// How hard the move that was played is taught to beat its rivals; 0 trains faster
    #[arg(long, default_value_t = super::RANKING, value_parser = super::share)]
    pub ranking: f32,
}

impl Labels {
    /// Adds the samples of `game` to `stretches`.
    pub fn cut(self, game: &Game, stretches: &mut Vec<Stretch>) -> Result<()> {
        let mut positions = Vec::with_capacity(game.moves.len());
        game.replay(|position, _, _| positions.push(position.clone()))?;
        let men = positions.iter().map(|position| position.occupied().count());
        let targets = self.targets(game, men);

        let (mut cutter, mut last_move) = (Cutter::of_game(stretches), None);
        for ((position, &(mv, score)), for_white) in positions.iter().zip(&game.moves).zip(targets)
        {
            let target =
                if position.side_to_move() == Color::White { for_white } else { 1.0 - for_white };
            let teaches = is_quiet(position, mv, score) && bare_king(position).is_none();
            cutter.push(last_move, position, teaches.then_some(target));
            last_move = Some(mv);
        }
        Ok(())
    }

    /// White's expected result in each position, given the `men` in each. It is the λ-return of
    /// TD(λ): later searches saw deeper than this one, so their scores are a better label for
    /// nothing, and a far steadier one than the result.
    ///
    /// A large jump counts in full, though it may be a blunder: an attack pays off all at once and
    /// fades slowly, so to damp the jumps would teach greed.
    fn targets(self, game: &Game, men: impl DoubleEndedIterator<Item = u32>) -> Vec<f32> {
        let between = |from: f32, to: f32, share: f32| from + share * (to - from);
        let result = f32::from(game.half_points) / 2.0;
        let (mut next, mut trend, mut targets) = (Some(result), 0.0, vec![0.0; game.moves.len()]);
        let mut result_weight = self.result_weight;
        let longest = if game.has_strays() { WITH_STRAYS } else { [1.0; 2] };
        let (full, empty) =
            (self.look_ahead.min(longest[0]), self.ending_look_ahead.min(longest[1]));
        for ((target, &(_, score)), men) in targets.iter_mut().zip(&game.moves).rev().zip(men.rev())
        {
            let look_ahead = between(empty, full, (men - 2) as f32 / 30.0);
            // What a random move lost says nothing of what came before, but the trend after it does.
            if score == STRAY {
                (next, result_weight) = (None, 0.0);
                continue;
            }
            let own = expected_result(score);
            let jump = next.replace(own).map_or(0.0, |next| next - own);
            trend = look_ahead * (jump + trend);
            *target = between((own + trend).clamp(0.0, 1.0), result, result_weight);
        }
        targets
    }
}

#[cfg(test)]
mod tests {
    use inlay_core::Position;

    use super::*;

    /// In thousandths, for a game that White wins, with 32 men at first and then only the kings.
    fn targets(
        scores: [i16; 3],
        result_weight: f32,
        [look_ahead, ending_look_ahead]: [f32; 2],
    ) -> Vec<f32> {
        let start = Position::start();
        let moves = scores.map(|score| (start.legal_moves()[0], score)).into();
        let game = Game { start, moves, half_points: 2 };
        let labels = Labels { result_weight, look_ahead, ending_look_ahead, ranking: 0.0 };
        labels
            .targets(&game, [32, 2, 2].into_iter())
            .iter()
            .map(|target| (1000.0 * target).round())
            .collect()
    }

    #[test]
    fn a_small_gain_is_handed_back_along_the_game() {
        let scores = [763, 763, 31_000];
        assert_eq!(targets(scores, 0.0, [0.0, 0.0]), [960.0, 960.0, 1000.0]);
        assert_eq!(targets(scores, 0.0, [0.5, 0.5]), [970.0, 980.0, 1000.0]);
        assert_eq!(targets(scores, 0.0, [0.0, 1.0]), [960.0, 1000.0, 1000.0]);
        assert_eq!(targets(scores, 0.5, [0.0, 0.0]), [980.0, 980.0, 1000.0]);
    }

    #[test]
    fn neither_a_strays_jump_nor_the_result_is_handed_back_across_it() {
        assert_eq!(targets([0, STRAY, 31_000], 0.5, [1.0, 1.0])[..1], [500.0]);
        assert_eq!(targets([0, STRAY, 763], 0.5, [0.5, 0.5])[..1], [510.0]);
    }

    #[test]
    fn a_game_with_strays_looks_less_far_ahead() {
        assert_eq!(targets([763, 763, 31_000], 0.0, [1.0, 1.0])[..2], [1000.0, 1000.0]);
        assert_eq!(targets([STRAY, 763, 31_000], 0.0, [1.0, 1.0])[1..], [998.0, 1000.0]);
        assert_eq!(targets([763, 31_000, STRAY], 0.0, [1.0, 1.0])[..1], [988.0]);
    }

    #[test]
    fn a_large_jump_is_handed_back_in_full() {
        assert_eq!(targets([0, 0, 31_000], 0.0, [1.0, 1.0]), [1000.0; 3]);
    }
}
