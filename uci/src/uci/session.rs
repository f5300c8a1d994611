//! The thread that owns the engine, and does what it is told in order.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use inlay::{INLAY_LIMIT_INFINITE, INLAY_OPTION_BUTTON, InlayResult};

use super::{Client, Go, Ticket, book, genfens, output, split_at_word, split_word, styles};
use crate::api::{self, Board, Engine, text};
use crate::console::{MAX_LINE_BYTES, quote, say};
use crate::display;

pub enum Job {
    /// A command, with its arguments.
    Command(&'static str, String),
    Go(Box<Go>, Arc<Ticket>),
    /// A line with no command in it.
    Unknown(String),
    TooLong,
}

pub struct Session {
    engine: Engine,
    /// The last `position` was refused, so the engine's is not the one that the client means.
    is_lost: bool,
    client: Client,
    /// The first error that the exit status has to tell of.
    failure: Option<anyhow::Error>,
}

impl Session {
    pub fn new(client: Client) -> Result<Self> {
        let mut engine = Engine::new()?;
        engine.state_variant()?;
        Ok(Self { engine, is_lost: false, client, failure: None })
    }

    pub fn end(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    fn refuse(&mut self, command: &str, error: anyhow::Error) {
        output::error(&error);
        if self.client == Client::Script || command == "genfens" {
            self.failure.get_or_insert(error);
        }
    }

    pub fn run(&mut self, job: Job) {
        match job {
            Job::Command(command, arguments) => {
                if let Err(error) = self.command(command, &arguments) {
                    self.refuse(command, error);
                }
                output::notices(&self.engine);
            }
            Job::Go(go, ticket) => self.go(&go, &ticket),
            Job::Unknown(line) => self.refuse("", anyhow!("unknown command {line}; try help")),
            Job::TooLong => {
                self.is_lost = true;
                output::error(format!("a line is longer than {} MiB", MAX_LINE_BYTES >> 20));
            }
        }
    }

    fn command(&mut self, command: &str, arguments: &str) -> Result<()> {
        match command {
            "uci" => output::identity()?,
            "isready" => say!("readyok"),
            "setoption" => self.set_option(arguments)?,
            "ucinewgame" => self.engine.clear()?,
            "position" => self.set_position(arguments)?,
            "d" => display::board(&self.board()?)?,
            "eval" => self.board().and_then(|_| display::evaluation(&mut self.engine))?,
            "tree" => styles::tree(&self.engine, arguments)?,
            "bench" => {
                let depth = (!arguments.is_empty()).then(|| arguments.parse()).transpose();
                let depth = depth.ok().context("bench takes a depth, or nothing")?;
                display::bench(&mut self.twin()?, depth)?;
            }
            "book" => self.board().and_then(|_| book::show(&self.engine))?,
            "learn" => book::learn(&mut self.engine, arguments)?,
            "genfens" => genfens::run(&mut self.twin()?, arguments)?,
            "help" => say!("{}", output::HELP),
            // There is nothing to `debug` or to `register`.
            _ => {}
        }
        Ok(())
    }

    fn set_option(&mut self, arguments: &str) -> Result<()> {
        let Some(("", rest)) = split_at_word(arguments, "name") else {
            bail!("an option is set like this: setoption name Hash value 64");
        };
        let (name, value) = split_at_word(rest, "value").unwrap_or((rest, ""));
        self.engine.set_option(name, if value == "<empty>" { "" } else { value })?;
        self.engine.state_variant()
    }

    fn set_position(&mut self, arguments: &str) -> Result<()> {
        self.is_lost = true;
        let (start, moves) = split_at_word(arguments, "moves").unwrap_or((arguments, ""));
        let (kind, rest) = split_word(start);
        let fen = match (kind.to_ascii_lowercase().as_str(), rest) {
            ("startpos", "") => None,
            ("fen", fen) => Some(fen.trim_matches('"')),
            _ => {
                bail!("a position is startpos, or fen and a FEN, and then perhaps moves and a list")
            }
        };
        let moves = moves.replace(char::is_whitespace, " ");
        if let Some(repairs) = display::repairs(self.engine.set_position(fen, &moves)?) {
            say!("info string {repairs}");
        }
        self.is_lost = false;
        Ok(())
    }

    fn board(&self) -> Result<Board> {
        ensure!(!self.is_lost, display::NO_POSITION);
        self.engine.board()
    }

    /// An engine with the same options but the default memory, for work that must leave the game
    /// alone and give the same result each time.
    fn twin(&self) -> Result<Engine> {
        let mut twin = Engine::new()?;
        for option in api::options()?.iter().filter(|option| option.kind != INLAY_OPTION_BUTTON) {
            let name = text(&option.name);
            let value = self.engine.option(name)?;
            if value != text(&option.default_value) && !["Hash", "Threads"].contains(&name) {
                twin.set_option(name, &value)?;
            }
        }
        Ok(twin)
    }

    fn go(&mut self, go: &Go, ticket: &Ticket) {
        go.faults.iter().for_each(output::error);
        if go.is_perft {
            self.perft(go, ticket).unwrap_or_else(output::error);
            ticket.finish();
            return;
        }
        let best = self.search(go, ticket).map_err(output::error).ok();
        output::notices(&self.engine);
        // A search has waited by itself, but a refusal hasn't.
        while best.is_none() && ticket.must_wait() {
            std::thread::sleep(Duration::from_millis(1));
        }
        // First, so that an `isready` that follows the move waits its turn.
        ticket.finish();
        output::best_move(best.as_ref());
    }

    fn perft(&self, go: &Go, ticket: &Ticket) -> Result<()> {
        let Some(depth) = go.perft_depth else { return Ok(()) };
        ensure!(depth >= 0, "a perft's depth can't be negative");
        display::perft(&self.board()?, depth.try_into().unwrap_or(u32::MAX), &ticket.control)
    }

    fn search(&mut self, go: &Go, ticket: &Ticket) -> Result<InlayResult> {
        let board = self.board()?;
        let mut root_moves = Vec::new();
        for word in &go.root_moves {
            match board.uci(word).with_context(|| format!("searchmoves {}", quote(word))) {
                Ok(uci) => root_moves.push(uci),
                Err(error) => output::error(error),
            }
        }
        ensure!(go.root_moves.is_empty() || !root_moves.is_empty(), "no move is left to search");
        let limits = go.limits(board.info()?.side_to_move);
        let shows_wdl = self.engine.is_on("UCI_ShowWDL")?;
        let mut zone = "";
        let mut progress = |line: &InlayResult| {
            output::info(line, shows_wdl);
            if limits.flags & INLAY_LIMIT_INFINITE != 0 {
                styles::name_zone(line, &mut zone);
            }
        };
        self.engine.search(&root_moves.join(" "), &limits, &ticket.control, &mut progress)
    }
}
