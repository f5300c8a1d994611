//! The `inlay` program: a chess engine for GUIs, and a few commands for people.
//!
//! It reaches the engine through the C interface alone, which keeps that interface complete. It is
//! a library only so that it can be fuzzed and packed into the Python wheel: nothing here is an
//! interface for other programs.

#![doc(hidden)]

mod api;
mod commands;
mod console;
mod display;
mod position_lines;
mod protocol;
mod uci;
mod xboard;

use std::ffi::OsString;
use std::io::{self, BufRead};
use std::process::ExitCode;
use std::{iter, thread};

use anyhow::Result;
use clap::Parser;

/// Several times what the deepest search takes. Some systems give a thread far less unless asked.
const SEARCH_STACK_BYTES: usize = 8 << 20;

/// The whole program.
pub fn main() -> ExitCode {
    if succeeds(std::env::args_os().skip(1).collect()) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn succeeds(arguments: Vec<OsString>) -> bool {
    match spawn_searcher(|| run(arguments)).map(thread::JoinHandle::join) {
        Ok(Ok(Ok(()))) => return true,
        Err(error) | Ok(Ok(Err(error))) => eprintln!("error: {error:#}"),
        Ok(Err(_panic)) => {}
    }
    false
}

fn run(arguments: Vec<OsString>) -> Result<()> {
    let texts: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    match texts.first() {
        None => serve(io::stdin().lock()),
        // As OpenBench calls it: inlay "genfens 8 seed 1 book None" quit
        Some(first) if first.contains(' ') && uci::is_command(first) => {
            uci::serve(console::lines(texts.join("\n").as_bytes()), uci::Client::Script)
        }
        Some(_) => {
            commands::Arguments::parse_from(iter::once("inlay".into()).chain(arguments)).run()
        }
    }
}

/// Speaks UCI or `XBoard`, until `input` ends.
///
/// # Errors
/// If no engine or thread can be had, or `genfens` has failed.
pub fn serve(input: impl BufRead) -> Result<()> {
    protocol::serve(console::lines(input))
}

/// Starts a thread with the stack that a search needs.
fn spawn_searcher<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<thread::JoinHandle<T>> {
    Ok(thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn(work)?)
}
