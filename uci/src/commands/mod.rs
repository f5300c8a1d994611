//! The one-shot commands.

mod analyse;

use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand, value_parser};

use crate::api::{Board, Control, Engine};
use crate::console::quote;
use crate::display;

/// Inlay, a chess engine. With no command it speaks UCI, for a chess GUI.
#[derive(Parser)]
#[command(name = "inlay", version)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Search a position, and show its best lines
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    /// Count the move sequences of a given length, for each first move and in all
    Perft {
        /// Their length in plies
        depth: u32,
        #[command(flatten)]
        game: Game,
    },
    /// Show the classic evaluation term by term, and the network's score
    Eval {
        #[command(flatten)]
        game: Game,
        #[command(flatten)]
        settings: Settings,
    },
    /// Search a fixed list of positions; the node count is the search's signature
    Bench {
        /// The plies to search, in place of the profile's own
        #[arg(value_parser = value_parser!(u32).range(1..))]
        depth: Option<u32>,
        #[command(flatten)]
        settings: Settings,
    },
}

/// A position to work on.
#[derive(Args)]
struct Game {
    /// The position, with or without quotes [default: the start position]
    fen: Vec<String>,
    /// Moves to play from it first, in SAN or UCI, such as "1. e4 e5 2. Nf3"
    #[arg(long)]
    moves: Option<String>,
    /// Play Chess960, where castling is written as the king taking its rook
    #[arg(long)]
    chess960: bool,
}

/// How the engine is set up.
#[derive(Args)]
struct Settings {
    /// The size of engine to play as
    #[arg(long, value_parser = ["full", "small", "tiny"], ignore_case = true)]
    profile: Option<String>,
    /// Set a UCI option, such as Threads=4, Evaluation=Classic or Techniques=-null_move
    #[arg(long = "option", short, value_name = "NAME=VALUE")]
    options: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Analyse(analyse) => analyse.run(),
            Command::Perft { depth, game } => {
                display::perft(&game.set_up(&mut Engine::new()?)?, depth, &Control::default())
            }
            Command::Eval { game, settings } => {
                let mut engine = settings.engine()?;
                game.set_up(&mut engine)?;
                display::evaluation(&mut engine)
            }
            Command::Bench { depth, settings } => display::bench(&mut settings.engine()?, depth),
        }
    }
}

impl Game {
    /// Gives the engine the game, and returns the position that it reaches.
    fn set_up(&self, engine: &mut Engine) -> Result<Board> {
        if self.chess960 {
            engine.set_option("UCI_Chess960", "true")?;
        }
        let fen = self.fen.join(" ");
        let fen = (!self.fen.is_empty() && fen != "startpos").then_some(fen.as_str());
        if let Some(repairs) = display::repairs(engine.set_position(fen, "")?) {
            eprintln!("note: {repairs}");
        }
        let (mut board, mut moves) = (engine.board()?, Vec::new());
        let words = self.moves.iter().flat_map(|moves| moves.split_whitespace());
        for word in words.map(without_move_number).filter(|word| !["", "e.p."].contains(word)) {
            let uci = board.uci(word).with_context(|| format!("move {}", quote(word)))?;
            board.play(&uci)?;
            moves.push(uci);
        }
        engine.set_position(fen, &moves.join(" "))?;
        Ok(board)
    }
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

impl Settings {
    fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new()?;
        if let Some(profile) = &self.profile {
            engine.set_option("Profile", profile)?;
        }
        for option in &self.options {
            let (name, value) = option
                .split_once('=')
                .with_context(|| format!("the option {} isn't NAME=VALUE", quote(option)))?;
            engine.set_option(name, value)?;
        }
        Ok(engine)
    }
}
