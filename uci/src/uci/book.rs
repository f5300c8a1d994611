//! `book` and `learn FILE player NAME`, which UCI itself doesn't have.

use anyhow::{Context, Result, ensure};

use super::split_at_word;
use crate::api::Engine;
use crate::console::{quote, say};
use crate::display;

pub fn show(engine: &Engine) -> Result<()> {
    let moves = engine.book_moves()?;
    for found in &moves {
        say!("{}", display::book_move(found));
    }
    if moves.is_empty() {
        say!("The book has no move here.");
    }
    Ok(())
}

pub fn learn(engine: &mut Engine, arguments: &str) -> Result<()> {
    let named = split_at_word(arguments, "player").map(|(path, player)| (path, Some(player)));
    let (path, player) = named.unwrap_or((arguments, None));
    ensure!(!path.is_empty(), "it is asked for like this: learn games.pgn player Inlay");
    let player = player.map(|name| name.trim_matches('"'));
    let games = engine.learn_pgn(path.trim_matches('"'), player).with_context(|| quote(path))?;
    say!("info string games learned from: {games}");
    Ok(())
}
