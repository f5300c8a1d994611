//! Games that OpenBench's datagen played, as games to train on.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use inlay_core::unstable::{Score, WdlModel};
use inlay_core::{Color, Position};

use crate::games::{DECISIVE, Game, Writer};
use crate::network_file::NetworkFile;
use crate::pgn_file;
use crate::stats::Forfeit;

/// Appends the games of OpenBench's datagen to a file of self-play games
#[derive(clap::Args)]
pub struct Args {
    /// PGN files, which may end in .bz2, .gz or .zst, with a score such as {+0.31/6} after each move
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// The file of games
    #[arg(long, short)]
    output: PathBuf,
    /// The network that played them, which says what their centipawns stand for
    /// [default: the built-in one]
    #[arg(long)]
    network: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let wdl = NetworkFile::read_or_built_in(args.network.as_deref())?.header().wdl;
    let mut writer = Writer::append_to(&args.output)?;
    let (before, mut left_out) = (writer.games, 0);
    for path in &args.pgn {
        pgn_file::read_file(path, |game| {
            let game = game.and_then(|game| {
                convert(&game, &wdl).with_context(|| format!("the game at line {}", game.line))
            });
            game.map_or_else(
                |fault| {
                    tell!("warning: {}, {fault:#}", path.display());
                    left_out += 1;
                    Ok(())
                },
                |game| writer.write(&game),
            )
        })?;
    }
    let Writer { games, positions, .. } = writer;
    let added = games - before;
    ensure!(added > 0, "the files hold no game to learn from");
    let name = args.output.display();
    say!("{name}: {games} games, {positions} positions ({added} games added, {left_out} left out)")
}

/// The game from its first move that has a score.
fn convert(pgn: &pgn_file::Game, wdl: &WdlModel) -> Result<Game> {
    let half_points = pgn.half_points()?;
    ensure!(pgn.tag("Termination").and_then(Forfeit::of).is_none(), "it ends in a forfeit");
    let (mut start, mut position, mut moves) = (pgn.start.clone(), pgn.start.clone(), Vec::new());
    for (&mv, comment) in pgn.moves.iter().zip(&pgn.comments) {
        let score = score(comment, &position, wdl);
        let (number, sign) = (
            position.fullmove_number(),
            if position.side_to_move() == Color::White { 1 } else { -1 },
        );
        position.play(mv)?;
        match score {
            Some(score) => moves.push((mv, sign * score)),
            None if moves.is_empty() => start = position.clone(),
            None => bail!("move {number} has no score"),
        }
    }
    ensure!(!moves.is_empty(), "no move has a score such as {{+0.31/6}}");
    Ok(Game { start, moves, half_points })
}

/// The mover's score in the evaluation's own units, from its pawns such as `+0.31/6` or its plies
/// to mate such as `-M4/12`.
fn score(comment: &str, position: &Position, wdl: &WdlModel) -> Option<i16> {
    let (text, _depth) = comment.split_whitespace().next()?.split_once('/')?;
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let size = text.trim_start_matches(['+', '-']);
    let score = if let Some(plies) = size.strip_prefix('M') {
        Score::mate_at(plies.parse::<u8>().ok()?.into()).0
    } else {
        let pawns = size.parse::<f32>().ok().filter(|pawns| pawns.is_finite())?;
        let centipawns = (100.0 * pawns).round().min(DECISIVE.into());
        wdl.curve(position).units(centipawns as i32).min(i32::from(DECISIVE) + 1)
    };
    Some(sign * score as i16)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(pgn: &str) -> Result<Game> {
        let (wdl, mut games) = (WdlModel { even: [400, 200, 50], doubling: [50; 3] }, Vec::new());
        pgn_file::read(pgn.as_bytes(), |game| game.map(|game| games.push(game)))?;
        convert(&games[0], &wdl)
    }

    #[test]
    fn scores_become_whites_in_the_evaluations_units() {
        let game =
            read("1. f3 {book} e5 {+1.00/6} 2. g4 {-M2/9 0.001s} Qh4# {+M1/3, Black mates} 0-1")
                .unwrap();
        assert_eq!(game.start.side_to_move(), Color::Black);
        let scores: Vec<_> = game.moves.iter().map(|&(_, score)| score).collect();
        assert_eq!((scores, game.half_points), (vec![-50, -31_998, -31_999], 0));
    }

    #[test]
    fn a_game_that_would_mislead_is_refused() {
        for (pgn, cause) in [
            ("1. e4 {+0.31/6} e5 2. Nf3 {0.00/5} 1-0", "move 1 has no score"),
            ("1. e4 {+0.31/6} *", "unfinished"),
            ("1. e4 {good} 1-0", "no move has a score"),
            ("[Termination \"time forfeit\"]\n1. e4 {+0.31/6} 1-0", "forfeit"),
        ] {
            assert!(read(pgn).unwrap_err().to_string().contains(cause), "{pgn}");
        }
    }
}
