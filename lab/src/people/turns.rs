//! People's turns, with the engine's scores of every move that they could have played.

use std::path::PathBuf;

use anyhow::Result;
use inlay_core::unstable::human::{Glance, Recent, Reference, Speed};
use inlay_core::{Color, Engine, Full, Move, Position, Variant};
use rayon::prelude::*;

use crate::network_file::{engine, engine_block};
use crate::pgn_file::{self, Game};
use crate::progress;

/// The last game of every so many in a file is not learned from.
const HELD_OUT: usize = 8;

/// Higher ratings are scored as this one is: their own searches would take hours.
const DEEPEST: u32 = 1800;

pub struct Turn {
    pub position: Position,
    pub recent: Recent,
    pub rating: u32,
    pub speed: Speed,
    pub is_held_out: bool,
    pub played: Move,
    pub reference: Reference,
    /// Each legal move, with its scores at a glance and in depth.
    pub moves: Vec<(Move, Glance, i32)>,
}

pub fn read(paths: &[PathBuf]) -> Result<Vec<Turn>> {
    let mut games = Vec::new();
    for path in paths {
        let mut count = 0;
        pgn_file::read_file(path, |game| {
            count += 1;
            match game {
                Ok(game) => games.push((game, count % HELD_OUT == 0)),
                Err(fault) => tell!("warning: a game of {} is left out: {fault}", path.display()),
            }
            Ok(())
        })?;
    }
    let bar = progress::bar(0, games.len() as u64, "games");
    let scored = games.par_chunks(64).map(|games| {
        let (mut block, mut turns) = (engine_block(1 << 20), Vec::new());
        let mut engine = engine(&mut block, None, false)?;
        for (game, is_held_out) in games {
            add_turns(game, *is_held_out, &mut engine, &mut turns)?;
            bar.inc(1);
        }
        Ok(turns)
    });
    let scored = scored.collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();
    Ok(scored.into_iter().flatten().collect())
}

/// By lichess's name for the speed, as in "Rated Blitz game".
fn speed(game: &Game) -> Speed {
    let event = game.tag("Event").unwrap_or_default().to_lowercase();
    if event.contains("bullet") {
        Speed::Bullet
    } else if ["blitz", "rapid", "classical", "correspondence"]
        .iter()
        .any(|name| event.contains(name))
    {
        Speed::Slower
    } else {
        Speed::Unknown
    }
}

fn rating(game: &Game, color: Color) -> Option<u32> {
    let tag = if color == Color::White { "WhiteElo" } else { "BlackElo" };
    Some(game.tag(tag)?.parse::<u32>().ok()?.clamp(600, 2500))
}

fn add_turns(
    game: &Game,
    is_held_out: bool,
    engine: &mut Engine<Full>,
    turns: &mut Vec<Turn>,
) -> Result<()> {
    engine.set_position(game.start.clone());
    let (mut recent, speed) = (Recent::UNKNOWN, speed(game));
    for &played in &game.moves {
        let position = engine.position().clone();
        let captures = position.captured_by(played).is_some();
        if let Some(rating) = rating(game, position.side_to_move())
            && position.variant() == Variant::Standard
        {
            let (mut found, mut moves) = (None, Vec::new());
            engine.score_as_person(rating.min(DEEPEST), |reference, mv, glance, deep| {
                found = Some(*reference);
                moves.push((mv, glance, deep));
            })?;
            if let Some(reference) = found.filter(|_| moves.len() == position.legal_moves().len()) {
                turns.push(Turn {
                    position,
                    recent,
                    rating,
                    speed,
                    is_held_out,
                    played,
                    reference,
                    moves,
                });
            }
        }
        recent.push(played, captures);
        engine.play(played)?;
    }
    Ok(())
}
