//! The Universal Chess Interface.
//!
//! One thread reads commands, and answers those that can't wait for a search. The rest go, in
//! their order, to a second thread that owns the engine.

mod book;
mod genfens;
mod go;
mod opening_book;
mod output;
mod session;
mod styles;
mod ticket;

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use anyhow::{Result, anyhow};
use go::Go;
use session::{Job, Session};
use ticket::Ticket;

use crate::console::{Input, quote, say};

const COMMANDS: [&str; 19] = [
    "uci",
    "isready",
    "setoption",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "debug",
    "register",
    "d",
    "eval",
    "tree",
    "bench",
    "book",
    "learn",
    "genfens",
    "help",
];

/// Whether `line` begins with one of the commands.
pub fn is_command(line: &str) -> bool {
    COMMANDS.contains(&split_word(line).0)
}

/// The first word of `text`, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// What comes before the word `keyword` and after it, with its spaces as they are.
fn split_at_word<'a>(text: &'a str, keyword: &str) -> Option<(&'a str, &'a str)> {
    let word = text.split_whitespace().find(|word| word.eq_ignore_ascii_case(keyword))?;
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    Some((text[..start].trim(), text[start + word.len()..].trim()))
}

/// The command in `line` and its arguments. The protocol has unknown words before it passed over.
fn find_command(line: &str) -> Option<(&'static str, &str)> {
    let known = |word| COMMANDS.into_iter().find(|command| command.eq_ignore_ascii_case(word));
    let command = line.split_whitespace().find_map(known)?;
    Some((command, split_at_word(line, command)?.1))
}

/// Who gives the commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Client {
    /// A GUI or a person, who reads each error and goes on.
    Dialogue,
    /// The program's arguments, whose sender looks at the exit status.
    Script,
}

/// Serves a client until `quit` or the end of the input.
pub fn serve(input: impl Iterator<Item = Input>, client: Client) -> Result<()> {
    let mut session = Session::new(client)?;
    let (jobs, queue) = mpsc::channel();
    let worker = crate::spawn_searcher(move || {
        for job in queue {
            session.run(job);
        }
        session.end()
    })?;

    let mut listener = Listener { jobs, tickets: Vec::new() };
    for input in input {
        match input {
            Input::TooLong => listener.send(Job::TooLong),
            Input::Line(line) => match find_command(&line) {
                Some(("quit", _)) => {
                    listener.searches().for_each(Ticket::stop);
                    break;
                }
                Some((command, arguments)) => listener.take(command, arguments),
                None => listener.send(Job::Unknown(quote(line.trim()))),
            },
        }
    }
    listener.stop_unbounded();
    drop(listener);
    worker.join().map_err(|_| anyhow!("the engine's thread has failed"))?
}

struct Listener {
    jobs: Sender<Job>,
    /// One for each `go` that may not have been answered.
    tickets: Vec<Arc<Ticket>>,
}

impl Listener {
    fn take(&mut self, command: &'static str, arguments: &str) {
        self.tickets.retain(|ticket| !ticket.is_done());
        match command {
            "stop" => self.tickets.iter().for_each(|ticket| ticket.stop()),
            "ponderhit" => self.searches().for_each(Ticket::ponderhit),
            "isready" if self.searches().next().is_some() => say!("readyok"),
            "go" => {
                // Or the new search would wait for ever.
                self.stop_unbounded();
                let go = Go::parse(arguments);
                let ticket = Arc::new(Ticket::new(&go));
                self.tickets.push(Arc::clone(&ticket));
                self.send(Job::Go(Box::new(go), ticket));
            }
            _ => self.send(Job::Command(command, arguments.to_owned())),
        }
    }

    fn send(&self, job: Job) {
        // A thread that is gone is reported when it is joined.
        let _ = self.jobs.send(job);
    }

    /// Not the perfts, which scripts expect to end before `readyok` or `quit`.
    fn searches(&self) -> impl Iterator<Item = &Ticket> {
        self.tickets.iter().map(Arc::as_ref).filter(|ticket| ticket.is_search)
    }

    fn stop_unbounded(&self) {
        self.searches().filter(|ticket| ticket.is_unbounded()).for_each(Ticket::stop);
    }
}
