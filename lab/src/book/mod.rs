//! Making a Polyglot book, from games or from the engine's own analysis.

mod analysis;
mod games;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use inlay_core::{Book, Move};

use crate::files::{self, Kind};

/// Makes a Polyglot book from PGN files, or from the engine's own analysis
#[derive(clap::Args)]
pub struct Args {
    /// The games. A move weighs 2 for each that its side won, and 1 for each drawn or unfinished
    #[arg(required_unless_present = "analyse", conflicts_with = "analyse")]
    pgn: Vec<PathBuf>,
    /// The book to write
    #[arg(long, short)]
    output: PathBuf,
    /// The plies of the longest line
    #[arg(long, default_value_t = 24)]
    plies: usize,
    /// Leave out a move that stands in fewer games
    #[arg(long, default_value_t = 1)]
    min_games: u64,
    /// Analyse so many positions, the likeliest first, instead of reading games
    #[arg(long, value_name = "POSITIONS")]
    analyse: Option<usize>,
    /// The nodes for each position that is analysed
    #[arg(long, default_value_t = 1_000_000, requires = "analyse")]
    nodes: u64,
    /// A network file to analyse with, instead of the built-in one
    #[arg(long, requires = "analyse")]
    network: Option<PathBuf>,
}

/// The weight of each move, by its position's key.
type Weights = HashMap<(u64, Move), u64>;

pub fn run(args: &Args) -> Result<()> {
    files::check_output(&args.output, Kind::Book, args.pgn.iter().chain(&args.network))?;
    let entries = entries(&match args.analyse {
        Some(positions) => analysis::weigh(positions, args)?,
        None => games::weigh(args)?,
    });
    ensure!(!entries.is_empty(), "there is no move to put in a book");
    files::replace(&args.output, entries.as_flattened())?;
    say!("{}: {} moves", args.output.display(), entries.len())?;
    Ok(())
}

/// Each position's weights are scaled on their own, so that a rare one loses nothing to a common one.
fn entries(weights: &Weights) -> Vec<[u8; 16]> {
    let mut moves: Vec<_> = weights.iter().filter(|(_, weight)| **weight > 0).collect();
    moves.sort_by_key(|&(&(key, mv), &weight)| (key, std::cmp::Reverse(weight), mv.to_bits()));
    let positions = moves.chunk_by(|one, other| one.0.0 == other.0.0);
    let scaled = positions.flat_map(|moves| {
        let divisor = moves[0].1.div_ceil(u16::MAX.into());
        moves
            .iter()
            .map(move |&(&(key, mv), weight)| Book::entry(key, mv, weight.div_ceil(divisor) as u16))
    });
    scaled.collect()
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use inlay_core::Position;

    use super::*;

    /// The moves of the book that `flags` make of `pgn`, after `line`.
    fn offered(pgn: Option<&str>, flags: &str, line: &str) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let [games, output] = ["games.pgn", "book.bin"].map(|name| folder.path().join(name));
        let mut words = vec!["lab", "book", "-o", output.to_str().unwrap()];
        if let Some(pgn) = pgn {
            std::fs::write(&games, pgn).unwrap();
            words.push(games.to_str().unwrap());
        }
        words.extend(flags.split_whitespace());
        let crate::Command::Book(args) = crate::Command::parse_from(words) else { unreachable!() };
        run(&args).unwrap();

        let mut position = Position::start();
        for san in line.split_whitespace() {
            position.play(position.parse_san(san).unwrap()).unwrap();
        }
        let bytes = std::fs::read(output).unwrap();
        let moves = Book::new(&bytes).unwrap().moves(&position);
        moves
            .map(|choice| format!("{}:{}", position.san(choice.mv).unwrap(), choice.weight))
            .collect()
    }

    #[test]
    fn moves_weigh_as_their_games_ended() {
        let pgn = Some(
            "1. e4 e5 1-0\n\n1. e4 c5 (1... e6) 1/2-1/2\n\n1. e5 1-0\n\n1. d4 d5 *\n\n1. g4 e5 0-1\n",
        );
        assert_eq!(offered(pgn, "", ""), ["e4:3", "d4:1"]);
        assert_eq!(offered(pgn, "", "e4"), ["c5:1"]);
        assert_eq!(offered(pgn, "--min-games 2", ""), ["e4:3"]);
        assert!(offered(pgn, "--plies 1", "e4").is_empty());
    }

    #[test]
    fn analysis_answers_every_first_move() {
        assert!(!offered(None, "--analyse 60 --nodes 2000 --plies 2", "h4").is_empty());
    }

    #[test]
    fn heavy_moves_keep_their_proportions() {
        let moves = Position::start().legal_moves();
        let weights =
            Weights::from([((1, moves[0]), 120_000), ((1, moves[1]), 40_000), ((2, moves[0]), 3)]);
        let expected = [(1, moves[0], 60_000), (1, moves[1], 20_000), (2, moves[0], 3)];
        assert_eq!(
            entries(&weights),
            expected.map(|(key, mv, weight)| Book::entry(key, mv, weight))
        );
    }
}
