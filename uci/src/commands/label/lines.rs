//! Finding the position in a line: a FEN, EPD, or a row of a table that has one.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

/// What parts the cells of a table, or quotes them.
pub const CELL_ENDS: [char; 7] = [',', ';', '\t', '|', '"', '\'', '['];
const NO_FEN: &str = "there is no FEN in this line: it has no board of eight ranks";
const SEVERAL: &str = "the line has several positions, so cut out the one to label";

pub struct Found {
    pub fen: String,
    /// As UCI's `position` has them after the FEN.
    pub moves: String,
    /// The EPD operation `id`, or that key of JSON.
    pub id: Option<String>,
}

impl Found {
    fn new(fen: &str, moves: &str, id: Option<&str>) -> Self {
        Self { fen: fen.to_owned(), moves: moves.to_owned(), id: id.map(str::to_owned) }
    }
}

fn is_board(word: &str) -> bool {
    let is_rank = |rank: &str| {
        !rank.is_empty() && rank.bytes().all(|byte| b"12345678pnbrqkPNBRQK".contains(&byte))
    };
    word.split('/').count() == 8 && word.split('/').all(is_rank)
}

/// The cell from its board on, without a label such as `FEN:` or `position fen`.
fn from_board(cell: &str) -> Option<&str> {
    let mut words = cell.split(|letter: char| letter.is_whitespace() || ":=".contains(letter));
    cell.find(words.find(|word| is_board(word))?).map(|at| cell[at..].trim_end())
}

pub fn has_board(line: &str) -> bool {
    line.split(CELL_ENDS).any(|cell| from_board(cell).is_some())
}

/// More slashes than a date has, though the board may be malformed.
fn has_ranks(text: &str) -> bool {
    text.split_whitespace().any(|word| word.matches('/').count() > 3)
}

pub fn is_meant_as_position(line: &str) -> bool {
    line.split(CELL_ENDS).any(has_ranks) || moves_from_start(line).is_some()
}

fn moves_from_start(line: &str) -> Option<&str> {
    let rest =
        line.strip_prefix("position ").unwrap_or(line).trim_start().strip_prefix("startpos")?;
    if rest.is_empty() { Some(rest) } else { rest.trim_start().strip_prefix("moves") }
}

pub fn find(line: &str) -> Result<Found> {
    if line.starts_with(['{', '[', '"'])
        && let Ok(value) = serde_json::from_str(line)
    {
        return in_json(&value);
    }
    in_text(quoted_epd(line).as_deref().unwrap_or(line))
}

fn in_json(value: &Value) -> Result<Found> {
    let field = |name: &str| {
        let mut fields = value.as_object()?.iter();
        fields.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    };
    let mut positions = positions_in(field("fen").unwrap_or(value));
    ensure!(positions.len() < 2, SEVERAL);
    let found = in_text(positions.pop().context(NO_FEN)?.trim())?;
    let id = field("id").filter(|id| !id.is_null());
    let id = id.map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
    Ok(Found { id: id.or(found.id), ..found })
}

fn positions_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) if is_meant_as_position(text) && !text.contains("://") => vec![text],
        Value::Array(items) => items.iter().flat_map(positions_in).collect(),
        Value::Object(fields) => fields.values().flat_map(positions_in).collect(),
        _ => Vec::new(),
    }
}

/// EPD that a spreadsheet has put in quotes, doubling its own.
fn quoted_epd(line: &str) -> Option<String> {
    let begins_with_board = |text: &str| text.split(' ').next().is_some_and(is_board);
    if !line.contains("\"\"") || begins_with_board(line) {
        return None;
    }
    b",;\t".iter().find_map(|&separator| {
        let mut reader =
            csv::ReaderBuilder::new().delimiter(separator).from_reader(line.as_bytes());
        let mut cells = reader.headers().ok()?.iter().filter(|cell| begins_with_board(cell));
        cells.next().filter(|cell| cell.contains('"') && cells.next().is_none()).map(str::to_owned)
    })
}

/// A FEN whose fields each have a cell. The counters count only as a pair.
fn joined(line: &str) -> Option<String> {
    let cells = line.split(CELL_ENDS).map(str::trim).filter(|cell| !cell.is_empty());
    let fields: Vec<_> = cells.skip_while(|cell| !is_board(cell)).take(6).collect();
    let [_, "w" | "b", _, _, counters @ ..] = &fields[..] else { return None };
    let has_counters = counters.iter().filter(|cell| cell.parse::<u32>().is_ok()).count() == 2;
    Some(fields[..if has_counters { 6 } else { 4 }].join(" "))
}

fn in_text(line: &str) -> Result<Found> {
    if let Some(moves) = moves_from_start(line) {
        return Ok(Found::new("startpos", moves, None));
    }
    let boards = || line.split(CELL_ENDS).filter_map(from_board);
    let mut cells = boards().filter(|cell| !is_board(cell));
    let Some(cell) = cells.next() else {
        ensure!(boards().count() < 2, SEVERAL);
        if let Some(fen) = joined(line) {
            return Ok(Found::new(&fen, "", None));
        } else if has_board(line) && line.contains([',', ';', '\t', '|']) {
            bail!(
                "the board isn't followed by its side to move, castling rights and en passant square"
            );
        }
        // The library says what is wrong with it.
        let cell = line.split(CELL_ENDS).find(|cell| has_ranks(cell)).context(NO_FEN)?;
        return Ok(Found::new(from_board(cell).unwrap_or(cell.trim()), "", id(line)));
    };
    if let Some((fen, moves)) = cell.split_once(" moves ") {
        return Ok(Found::new(fen, moves, None));
    }
    let fields = cell.split_whitespace().count();
    let is_operation = |text: &str| text.trim_start().starts_with(char::is_alphabetic);
    let has_operation = cell.split_whitespace().skip(4).any(is_operation);
    // An operation's text may quote another position.
    ensure!(has_operation || cells.next().is_none(), SEVERAL);
    let is_epd = line.strip_prefix(cell).is_some_and(|rest| {
        has_operation
            || fields == 4 && rest.trim_start().strip_prefix(';').is_some_and(is_operation)
    });
    Ok(Found::new(if is_epd { line } else { cell }, "", id(line)))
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
