//! Ending a game on which both engines agree.

use inlay_core::Color;
use inlay_core::pgn::GameResult;

#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Adjudication")]
pub struct Adjudication {
    /// Play every game to its end
    #[arg(long = "no-adjudication")]
    is_off: bool,
    /// A game is won once both engines give one side this lead...
    #[arg(long, value_name = "CP", default_value_t = 1000, value_parser = clap::value_parser!(i32).range(1..))]
    win_score: i32,
    /// ...for this many moves each; 0 for never
    #[arg(long, value_name = "N", default_value_t = 3)]
    win_moves: u16,
    /// A game is drawn once both engines give neither side more than this...
    #[arg(long, value_name = "CP", default_value_t = 10, value_parser = clap::value_parser!(i32).range(0..))]
    draw_score: i32,
    /// ...for this many moves each; 0 for never
    #[arg(long, value_name = "N", default_value_t = 8)]
    draw_moves: u16,
    /// ...and each has made this many moves
    #[arg(long, value_name = "N", default_value_t = 40)]
    draw_after: u16,
}

impl Adjudication {
    /// The verdict on the scores for White that came with the engines' moves so far.
    pub fn verdict(&self, scores: &[Option<i32>]) -> Option<GameResult> {
        let agree = |moves: u16, holds: &dyn Fn(i32) -> bool| {
            let plies = 2 * usize::from(moves);
            let streak =
                scores.iter().rev().take(plies).take_while(|score| score.is_some_and(holds));
            !self.is_off && moves > 0 && streak.count() == plies
        };
        if agree(self.win_moves, &|score| score >= self.win_score) {
            Some(GameResult::Win(Color::White))
        } else if agree(self.win_moves, &|score| -score >= self.win_score) {
            Some(GameResult::Win(Color::Black))
        } else {
            let is_late = scores.len() >= 2 * usize::from(self.draw_after);
            let is_level = agree(self.draw_moves, &|score| score.abs() <= self.draw_score);
            (is_late && is_level).then_some(GameResult::Draw)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_needs_both_engines_for_long_enough() {
        let rules = Adjudication {
            is_off: false,
            win_score: 500,
            win_moves: 1,
            draw_score: 10,
            draw_moves: 1,
            draw_after: 2,
        };
        let lost = [Some(0), Some(-500), Some(-600)];
        assert_eq!(rules.verdict(&lost), Some(GameResult::Win(Color::Black)));
        assert_eq!(Adjudication { is_off: true, ..rules }.verdict(&lost), None);
        assert_eq!(rules.verdict(&[Some(600), Some(-600)]), None);
        assert_eq!(rules.verdict(&[None, Some(600)]), None);
        assert_eq!(rules.verdict(&[Some(0); 3]), None);
        assert_eq!(rules.verdict(&[Some(0); 4]), Some(GameResult::Draw));
    }
}
