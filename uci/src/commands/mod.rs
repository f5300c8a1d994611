//! The one-shot commands.

mod analyse;
mod game;
mod label;
mod spsa;

use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand, value_parser};
use game::Game;

use crate::api::{Control, Engine};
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
    /// Search a position and show its best lines, or label a whole file of positions or games
    #[command(alias = "analyze")]
    Analyse(Box<analyse::Analyse>),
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
    /// Print the search's parameters as the input of an SPSA tune on OpenBench
    Spsa,
}

/// How the engine is set up.
#[derive(Args, Clone)]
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
                let perft =
                    |_: &mut Engine, board: &_| display::perft(board, depth, &Control::default());
                game.for_each(&mut Engine::new()?, perft)
            }
            Command::Eval { game, settings } => {
                game.for_each(&mut settings.engine()?, |engine, _| display::evaluation(engine))
            }
            Command::Bench { depth, settings } => display::bench(&mut settings.engine()?, depth),
            Command::Spsa => spsa::print_input(),
        }
    }
}

impl Settings {
    fn engine(&self) -> Result<Engine> {
        self.apply(Engine::new()?)
    }

    /// The same without the wait for a large table, during which no other worker could begin.
    fn worker(&self) -> Result<Engine> {
        let mut rest = self.clone();
        let megabytes = rest.take("Hash").and_then(|value| value.parse().ok());
        match megabytes {
            Some(megabytes @ 1..) => rest.apply(Engine::with_table(megabytes)?),
            _ => self.engine(),
        }
    }

    /// Removes an option, and gives its last value.
    fn take(&mut self, wanted: &str) -> Option<String> {
        let mut last = None;
        self.options.retain(|option| match option.split_once('=') {
            Some((name, value)) if name.trim().eq_ignore_ascii_case(wanted) => {
                last = Some(value.trim().to_owned());
                false
            }
            _ => true,
        });
        last
    }

    fn apply(&self, mut engine: Engine) -> Result<Engine> {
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
