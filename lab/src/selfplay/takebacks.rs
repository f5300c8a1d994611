//! Takebacks: a move whose score collapses within two plies is searched again, for longer.
//!
//! Most of a quick game's luck is blunders that the next search already sees, so nodes are best
//! spent on those.

use inlay_core::{Color, Move};

use crate::games::expected_result;

/// The fall in the mover's expected result at which a move is taken back, the first time and the
/// second. After that it stands.
const REGRETS: [f32; 2] = [0.1, 0.15];
/// Each time, the search gets so many times the nodes.
const GROWTH: u64 = 4;
/// No move is taken back that lies further behind the longest line so far, or no game would be lost.
const REACH: usize = 8;

/// How often the move at each ply has been taken back, as far as the longest line so far.
#[derive(Default)]
pub struct Takebacks(Vec<usize>);

impl Takebacks {
    /// By how much the nodes of the search at `ply` are multiplied.
    pub fn effort(&self, ply: usize) -> u64 {
        GROWTH.pow(self.0.get(ply).map_or(0, |&times| times as u32))
    }

    /// The ply to go back to, if the last of the `moves` has a score that shows one of the two
    /// before it to be a blunder. `side` is to play that last move.
    pub fn regret(&mut self, moves: &[(Move, i16)], side: Color) -> Option<usize> {
        let last = moves.len() - 1;
        self.0.resize(self.0.len().max(moves.len()), 0);
        let (ply, _) = (0..last).rev().zip([!side, side]).find(|&(ply, player)| {
            let fall = expected_result(moves[ply].1) - expected_result(moves[last].1);
            let fall = if player == Color::White { fall } else { -fall };
            ply + REACH + 1 >= self.0.len()
                && REGRETS.get(self.0[ply]).is_some_and(|&regret| fall > regret)
        })?;
        self.0[ply] += 1;
        self.0[ply + 1..].fill(0);
        Some(ply)
    }
}

#[cfg(test)]
mod tests {
    use inlay_core::Position;

    use super::*;

    /// For a game that White began, with these scores.
    fn regret(takebacks: &mut Takebacks, scores: &[i16]) -> Option<usize> {
        let mv = Position::start().legal_moves()[0];
        let moves: Vec<_> = scores.iter().map(|&score| (mv, score)).collect();
        takebacks.regret(&moves, Color::ALL[(scores.len() - 1) % 2])
    }

    #[test]
    fn the_side_whose_score_fell_takes_its_last_move_back() {
        let first = |scores| regret(&mut Takebacks::default(), scores);
        assert_eq!(first(&[0, 0, 200]), Some(1));
        assert_eq!(first(&[0, 0, -200]), Some(0));
        assert_eq!(first(&[0, 0, 0, 200]), Some(1));
        assert_eq!(first(&[0, 30, -50]), None);
        assert_eq!(first(&[900, 900, 1200]), None, "Black was lost anyway");
        assert_eq!(first(&[500]), None);
    }

    #[test]
    fn a_move_is_searched_longer_each_time_and_stands_the_third() {
        let mut takebacks = Takebacks::default();
        for effort in [4, 16] {
            assert_eq!(regret(&mut takebacks, &[0, 0, 300]), Some(1));
            assert_eq!(takebacks.effort(1), effort);
        }
        assert_eq!(regret(&mut takebacks, &[0, 0, 300]), None);
        assert_eq!(regret(&mut takebacks, &[0, -300]), Some(0));
        assert_eq!([0, 1].map(|ply| takebacks.effort(ply)), [4, 1]);
    }

    #[test]
    fn a_move_far_behind_the_longest_line_stands() {
        let mut takebacks = Takebacks::default();
        assert_eq!(regret(&mut takebacks, &[0; REACH + 2]), None);
        assert_eq!(regret(&mut takebacks, &[0, -300]), None);
        assert_eq!(regret(&mut takebacks, &[0, 0, 300]), Some(1));
    }
}
