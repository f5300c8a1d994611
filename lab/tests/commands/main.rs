//! The lab's commands, from their command lines.

mod common;
mod files;
mod matches;
mod people;
mod spsa;
mod training;
