//! What must hold whatever a user sends.
//!
//! Each public module is a fuzz target, whose `check` takes any bytes and panics on a fault.

#![allow(clippy::missing_panics_doc, reason = "a panic is a check's way to report a fault")]

pub mod calls;
pub mod files;
pub mod game;
pub mod moves;
pub mod protocol;
pub mod review;
pub mod search;

mod abi;
mod inputs;
mod mailbox;
