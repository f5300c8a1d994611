//! Weighing moves by the games that were played with them.

use std::collections::HashMap;

use anyhow::Result;
use inlay_core::pgn::GameResult;
use inlay_core::{Book, Move};

use super::{Args, Weights};
use crate::pgn_file::{self, Game};

#[derive(Default)]
struct Tally {
    games: u64,
    half_points: u64,
}

pub fn weigh(args: &Args) -> Result<Weights> {
    let mut tallies = HashMap::new();
    for path in &args.pgn {
        let visit = |game: Result<Game>| match game {
            Ok(game) => count(&game, args.plies, &mut tallies),
            Err(fault) => {
                tell!("warning: a game of {} is left out: {fault}", path.display());
                Ok(())
            }
        };
        pgn_file::read_file(path, visit)?;
    }
    let common = tallies.into_iter().filter(|(_, tally)| tally.games >= args.min_games);
    Ok(common.map(|(choice, tally)| (choice, tally.half_points)).collect())
}

fn count(game: &Game, plies: usize, tallies: &mut HashMap<(u64, Move), Tally>) -> Result<()> {
    let (mut position, mut last_move) = (game.start.clone(), None);
    for &mv in game.moves.iter().take(plies) {
        let tally = tallies.entry((Book::key(&position, last_move), mv)).or_default();
        tally.games += 1;
        tally.half_points += match game.result {
            GameResult::Win(winner) => 2 * u64::from(winner == position.side_to_move()),
            GameResult::Draw | GameResult::Unknown => 1,
        };
        position.play(mv)?;
        last_move = Some(mv);
    }
    Ok(())
}
