//! Which lines get a row: all but comments, empty rows and a table's header.

use super::lines::{self, CELL_ENDS, has_board};

#[derive(Default)]
pub struct Sieve {
    /// With the number of its line.
    header: Option<(u64, String)>,
    has_begun: bool,
    /// Whether the last position had a cell before it; `None` until there is one.
    has_cell_before: Option<bool>,
}

impl Sieve {
    pub fn header_line(&self) -> Option<u64> {
        self.header.as_ref().map(|&(line, _)| line)
    }

    pub fn is_row(&mut self, line: &str, number: u64) -> bool {
        let is_first = !self.has_begun;
        // Spreadsheets may name the separator first, and files that were joined repeat the header.
        if is_first && line.starts_with("sep=")
            || self.header.as_ref().is_some_and(|(_, header)| header == line)
            || line.chars().all(|letter| letter.is_whitespace() || ",;\"".contains(letter))
            || self.is_comment(line)
        {
            return false;
        }
        self.has_begun = true;
        if is_first && is_header(line) {
            self.header = Some((number, line.to_owned()));
            return false;
        }
        if has_board(line) {
            self.has_cell_before = Some(!has_board(first_cell(line)));
        }
        true
    }

    /// A table's row may begin like a comment: with a mate such as `#+1`, or an empty cell.
    fn is_comment(&self, line: &str) -> bool {
        let Some(rest) = line.strip_prefix(['#', '%', ';', '/']) else { return false };
        let is_table = self.has_cell_before == Some(true);
        if line.starts_with(';') {
            let may_be_table =
                self.has_cell_before.is_none() && (self.header.is_some() || !rest.starts_with(' '));
            return !(has_board(line) && (is_table || may_be_table));
        }
        let first = first_cell(rest);
        let is_mate = line.starts_with('#') && first.trim_end().parse::<i32>().is_ok();
        // Prose may quote a position too.
        let is_cell = is_table || first.trim_end().split(' ').count() == 1;
        !((is_table || self.header.is_some()) && is_mate
            || is_cell && has_board(line) && !has_board(first))
    }
}

fn first_cell(line: &str) -> &str {
    line.split([',', ';', '\t', '|']).next().unwrap_or_default()
}

/// It names a column of positions, or has several names, or the numbers that pandas gives columns.
fn is_header(line: &str) -> bool {
    if line.starts_with(['{', '[']) || lines::is_meant_as_position(line) {
        return false;
    }
    let cells: Vec<_> =
        line.split(CELL_ENDS).map(str::trim).filter(|cell| !cell.is_empty()).collect();
    let names_positions = |cell: &&str| {
        let names = ["fen", "fens", "epd", "position", "positions", "board"];
        names.iter().any(|name| cell.eq_ignore_ascii_case(name))
    };
    cells.iter().any(names_positions)
        || cells.len() > 1 && cells.iter().all(|cell| cell.contains(char::is_alphabetic))
        || !cells.is_empty() && cells.iter().zip(0..).all(|(cell, index)| cell.parse() == Ok(index))
}
