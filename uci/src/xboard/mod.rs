//! The Chess Engine Communication Protocol, version 2: `XBoard`'s.
//!
//! One thread reads lines, one acts on them in order, and each search has a thread of its own.

mod clock;
mod manners;
mod output;
mod search;
mod session;

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Result, anyhow};
use session::Session;

use crate::console::Input;
use crate::uci::split_word;

/// The commands that end the thinking about a move, which is then not made. Others wait for it.
const INTERRUPTIONS: [&str; 8] =
    ["quit", "new", "force", "result", "setboard", "undo", "remove", "analyze"];

enum Event {
    Input(Input),
    /// Some search has ended, though perhaps one that has been dropped since.
    Searched,
    EndOfInput,
}

/// Whether a dialogue that begins with `line` is in this protocol.
pub fn is_greeting(line: &str) -> bool {
    ["xboard", "protover"].contains(&split_word(line).0)
}

/// Serves a client until `quit` or the end of the input.
pub fn serve(input: impl Iterator<Item = Input>) -> Result<()> {
    let (events, queue) = mpsc::channel();
    let session = Session::new(events.clone())?;
    let worker = crate::spawn_searcher(move || act(session, &queue))?;
    for input in input {
        let is_last = command(&input) == "quit";
        if events.send(Event::Input(input)).is_err() || is_last {
            break;
        }
    }
    // A thread that is gone is reported when it is joined.
    let _ = events.send(Event::EndOfInput);
    worker.join().map_err(|_| anyhow!("the engine's thread has failed"))?
}

fn command(input: &Input) -> &str {
    if let Input::Line(line) = input { split_word(line).0 } else { "" }
}

fn act(mut session: Session, events: &Receiver<Event>) -> Result<()> {
    let (mut waiting, mut has_ended) = (VecDeque::new(), false);
    loop {
        match events.recv()? {
            Event::Input(input) => waiting.push_back(input),
            Event::Searched => session.collect()?,
            Event::EndOfInput => has_ended = true,
        }
        while let Some(input) = next_due(&mut waiting, &session) {
            session.obey(&input);
        }
        if has_ended && !session.is_thinking() {
            return session.drop_search();
        }
        session.use_idle_time()?;
    }
}

/// The next command that needn't wait for the engine's move.
fn next_due(waiting: &mut VecDeque<Input>, session: &Session) -> Option<Input> {
    if !session.is_thinking() {
        return waiting.pop_front();
    }
    let is_urgent = |word| word == "?" || INTERRUPTIONS.contains(&word);
    let urgent = waiting.iter().position(|input| is_urgent(command(input)))?;
    if command(&waiting[urgent]) == "?" {
        return waiting.remove(urgent);
    }
    session.renounce_move();
    None
}
