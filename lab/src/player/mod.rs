//! A UCI engine in a process of its own.

mod limits;
mod process;
mod reply;
mod spec;

use std::fs::File;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use inlay_core::{Move, Position, Variant};

use process::Process;
use reply::Reply;
pub use reply::{Answer, Declared, Evaluation};
pub use spec::{KEYS_HELP, Spec};

use crate::pool::Halt;

/// An engine that has missed a `stop` takes a core from the other games until it is ended.
const MAX_STOPPING_TIME: Duration = Duration::from_secs(10);

/// Why an engine gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    Crashed,
    TimedOut,
    /// Nobody waits for it any more.
    Halted,
}

pub struct Player {
    process: Process,
    options: Vec<Declared>,
    variant: Variant,
    timeout: Duration,
}

impl Player {
    /// Starts the engine and sets its options. What it writes to standard error goes to `log`.
    pub fn start(spec: &Spec, log: Option<&File>, halt: &Halt) -> Result<Self> {
        let started = Process::spawn(spec, log).and_then(|process| {
            let (options, variant) = (Vec::new(), Variant::Standard);
            let mut player = Self { process, options, variant, timeout: spec.timeout };
            player.greet(spec, halt).map(|()| player)
        });
        started.with_context(|| format!("can't start {}", spec.name))
    }

    fn greet(&mut self, spec: &Spec, halt: &Halt) -> Result<()> {
        let explain = |silence| match silence {
            Silence::Crashed => anyhow!("it ended before it was ready: is it a UCI engine?"),
            Silence::TimedOut => anyhow!("it wasn't ready in time: is it a UCI engine?"),
            Silence::Halted => anyhow!("interrupted"),
        };
        self.process.send("uci");
        let deadline = Instant::now() + self.timeout;
        loop {
            match self.process.receive(deadline, halt).map_err(explain)? {
                Reply::Option(option) => self.options.push(option),
                Reply::UciOk => break,
                _ => {}
            }
        }
        for (name, value) in &spec.options {
            self.set(name, value)?;
        }
        if spec.ponders && self.option("Ponder").is_some() {
            self.set("Ponder", "true")?;
        }
        let complaints = self.synchronise(halt).map_err(explain)?;
        ensure!(complaints.is_empty(), "it refuses its options: {}", complaints.join("; "));
        Ok(())
    }

    pub fn option(&self, name: &str) -> Option<&Declared> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Engines pass over a bad option in silence, and the match would then test something else.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let option = self.option(name).with_context(|| {
            let names: Vec<_> = self.options.iter().map(|option| option.name.as_str()).collect();
            format!("it has no option {name}, only these: {}", names.join(", "))
        })?;
        let command = option.command(value)?;
        self.process.send(&command);
        Ok(())
    }

    pub fn set_variant(&mut self, variant: Variant) -> Result<()> {
        if std::mem::replace(&mut self.variant, variant) != variant {
            ensure!(self.option("UCI_Chess960").is_some(), "it doesn't play Chess960");
            self.set("UCI_Chess960", if variant == Variant::Chess960 { "true" } else { "false" })?;
        }
        Ok(())
    }

    pub fn new_game(&mut self, halt: &Halt) -> Result<(), Silence> {
        self.process.send("ucinewgame");
        self.synchronise(halt).map(drop)
    }

    /// Waits until the engine is ready, and gives what it complained of on the way.
    fn synchronise(&mut self, halt: &Halt) -> Result<Vec<String>, Silence> {
        self.process.send("isready");
        let deadline = Instant::now() + self.timeout;
        let mut complaints = Vec::new();
        loop {
            match self.process.receive(deadline, halt)? {
                Reply::ReadyOk => return Ok(complaints),
                Reply::Complaint(cause) => complaints.push(cause),
                _ => {}
            }
        }
    }

    /// Sends commands, and says when.
    pub fn send(&mut self, lines: &str) -> Instant {
        let now = Instant::now();
        self.process.send(lines);
        now
    }

    /// Waits for the search's end until `deadline`, or without one for the engine's timeout.
    pub fn answer(&mut self, deadline: Option<Instant>, halt: &Halt) -> Result<Answer, Silence> {
        let deadline = deadline.unwrap_or_else(|| Instant::now() + self.timeout);
        loop {
            if let Reply::BestMove(answer) = self.process.receive(deadline, halt)? {
                return Ok(answer);
            }
        }
    }

    pub fn stop(&mut self, halt: &Halt) -> Result<Answer, Silence> {
        let asked = self.send("stop");
        self.answer(Some(asked + self.timeout.min(MAX_STOPPING_TIME)), halt)
    }
}

/// The `position` command of a game, which grows move by move.
#[derive(Clone)]
pub struct PositionCommand {
    text: String,
    variant: Variant,
    has_moves: bool,
}

impl PositionCommand {
    pub fn new(start: &Position) -> Self {
        let text = match start.variant() {
            Variant::Chess960 => format!("position fen {}", start.shredder_fen()),
            _ if *start == Position::start() => "position startpos".into(),
            _ => format!("position fen {}", start.fen()),
        };
        Self { text, variant: start.variant(), has_moves: false }
    }

    pub fn push(&mut self, mv: Move) {
        self.text += if std::mem::replace(&mut self.has_moves, true) { " " } else { " moves " };
        self.text += &mv.uci(self.variant);
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}
