//! What the network is taught about the positions of a game.

use anyhow::Result;
use inlay_core::Color;
use inlay_core::unstable::bare_king;

use super::pass::sigmoid;
use super::stretch::{Cutter, Stretch};
use crate::games::{Game, SCALE, is_quiet};

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Labels")]
pub struct Labels {
    /// The share of the game's result in the target; the rest is the search's score
    #[arg(long, default_value_t = 0.0, value_parser = super::share)]
    pub result_weight: f32,
    /// The share of each score that is taken from those later in its game: the λ of TD(λ)
    #[arg(long, default_value_t = 0.7, value_parser = super::share)]
    pub look_ahead: f32,
    /// The same with no men left but the kings; it rises to this as they leave the board
    #[arg(long, default_value_t = 0.9, value_parser = super::share)]
    pub ending_look_ahead: f32,
}

impl Labels {
    /// Adds the samples of `game` to `stretches`.
    pub fn cut(self, game: &Game, stretches: &mut Vec<Stretch>) -> Result<()> {
        let mut positions = Vec::with_capacity(game.moves.len());
        game.replay(|position, _, _| positions.push(position.clone()))?;
        let men = positions.iter().map(|position| position.occupied().count());
        let targets = self.targets(game, men);

        let (mut cutter, mut last_move) = (Cutter::new(stretches), None);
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
    fn targets(self, game: &Game, men: impl DoubleEndedIterator<Item = u32>) -> Vec<f32> {
        let between = |from: f32, to: f32, share: f32| from + share * (to - from);
        let result = f32::from(game.half_points) / 2.0;
        let (mut later, mut targets) = (result, vec![0.0; game.moves.len()]);
        for ((target, &(_, score)), men) in targets.iter_mut().zip(&game.moves).rev().zip(men.rev())
        {
            let look_ahead =
                between(self.ending_look_ahead, self.look_ahead, (men - 2) as f32 / 30.0);
            later = between(sigmoid(f32::from(score) / SCALE), later, look_ahead);
            *target = between(later, result, self.result_weight);
        }
        targets
    }
}

#[cfg(test)]
mod tests {
    use inlay_core::Position;

    use super::*;

    #[test]
    fn the_result_is_handed_back_along_the_game() {
        let start = Position::start();
        let moves = [0, 0, 31_000].map(|score| (start.legal_moves()[0], score)).into();
        let game = Game { start, moves, half_points: 2 };
        let targets = |result_weight, look_ahead, ending_look_ahead| {
            Labels { result_weight, look_ahead, ending_look_ahead }
                .targets(&game, [32, 2, 2].into_iter())
        };
        assert_eq!(targets(0.0, 0.0, 0.0), [0.5, 0.5, 1.0]);
        assert_eq!(targets(0.0, 0.5, 0.5), [0.625, 0.75, 1.0]);
        assert_eq!(targets(0.0, 0.0, 1.0), [0.5, 1.0, 1.0]);
        assert_eq!(targets(0.5, 0.0, 0.0), [0.75, 0.75, 1.0]);
    }
}
