//! Finding the position in a line: a FEN, EPD, or a row of a table that has one.

use anyhow::{Result, ensure};

/// What parts the cells of a table, or quotes them.
const CELL_ENDS: [char; 6] = [',', ';', '\t', '|', '"', '['];

pub struct Found<'a> {
    pub fen: &'a str,
    /// As UCI's `position` has them after the FEN.
    pub moves: &'a str,
    /// The EPD operation `id`.
    pub id: Option<&'a str>,
}

fn is_board(word: &str) -> bool {
    let is_rank = |rank: &str| {
        !rank.is_empty() && rank.bytes().all(|byte| b"12345678pnbrqkPNBRQK".contains(&byte))
    };
    word.split('/').count() == 8 && word.split('/').all(is_rank)
}

pub fn has_board(line: &str) -> bool {
    line.split(CELL_ENDS).flat_map(str::split_whitespace).any(is_board)
}

/// Where it finds none, the whole line is given, so that the library says what is wrong with it.
pub fn find(line: &str) -> Result<Found<'_>> {
    // A board alone in its cell may have its side to move in the next.
    let is_position = |cell: &&str| cell.split_once(' ').is_some_and(|(first, _)| is_board(first));
    let mut cells = line.split(CELL_ENDS).map(str::trim).filter(is_position);
    let Some(cell) = cells.next() else {
        return Ok(Found { fen: line, moves: "", id: id(line) });
    };
    if let Some((fen, moves)) = cell.split_once(" moves ") {
        return Ok(Found { fen, moves, id: None });
    }
    let fields = cell.split_whitespace().count();
    let is_operation = |text: &str| text.trim_start().starts_with(char::is_alphabetic);
    let has_operation = cell.split_whitespace().skip(4).any(is_operation);
    // An operation's text may quote another position.
    ensure!(
        has_operation || cells.next().is_none(),
        "the line has several positions, so cut out the one to label"
    );
    let is_epd = line.strip_prefix(cell).is_some_and(|rest| {
        has_operation
            || fields == 4 && rest.trim_start().strip_prefix(';').is_some_and(is_operation)
    });
    Ok(Found { fen: if is_epd { line } else { cell }, moves: "", id: id(line) })
}

fn id(line: &str) -> Option<&str> {
    let is_opcode = |&(at, _): &(usize, &str)| {
        line[..at].ends_with([' ', ';', '\t']) && line[..at].matches('"').count().is_multiple_of(2)
    };
    let (at, opcode) = line.match_indices("id ").find(is_opcode)?;
    let operand = line[at + opcode.len()..].trim_start();
    match operand.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => operand.split(';').next().map(str::trim),
    }
}
