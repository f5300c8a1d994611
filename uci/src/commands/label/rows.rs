//! Rows as CSV or as JSON Lines. Each is one line, which begins with what the input alone decides:
//! by that an output is matched with its input after a kill.

use std::ops::AddAssign;

use anyhow::Result;
use inlay::{INLAY_SCORE_MATE, INLAY_SCORE_TABLEBASE, InlayResult};
use serde_json::{Value, json};

use super::source::Place;
use crate::api::{Board, text, zone};
use crate::commands::analyse::report;
use crate::display;

const MOST_INPUT_LETTERS: usize = 200;
const OF_THE_SEARCH: [&str; 16] = [
    "side",
    "best_move",
    "cp",
    "mate",
    "tablebase",
    "white_cp",
    "white_mate",
    "win",
    "draw",
    "loss",
    "zone",
    "bound",
    "depth",
    "nodes",
    "time",
    "pv",
];
const OF_EACH_FURTHER_LINE: [&str; 4] = ["move", "cp", "mate", "pv"];
const REMARKS: [&str; 3] = ["note", "error", "input"];

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub rows: u64,
    pub bad: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        (self.rows, self.bad) = (self.rows + more.rows, self.bad + more.bad);
    }
}

#[derive(Default)]
pub struct Rows {
    pub text: String,
    pub tally: Tally,
}

/// What a row is about.
pub struct Subject {
    pub place: Place,
    pub id: Option<String>,
    /// Or the cause of there being none.
    pub board: Result<Board, String>,
    pub note: Option<String>,
    pub input: Option<String>,
}

impl Subject {
    pub fn tally(&self) -> Tally {
        Tally { rows: 1, bad: self.board.is_err().into() }
    }

    fn remarks(&self) -> [Value; 3] {
        let error = self.board.as_ref().err();
        let input = error.and(self.input.as_ref());
        let input = input.map(|input| input.chars().take(MOST_INPUT_LETTERS).collect::<String>());
        [json!(self.note), json!(error), json!(input)]
    }
}

/// How much of a row some text is.
#[derive(PartialEq, Eq)]
pub enum Extent {
    Short,
    Whole,
    /// No run has written it.
    Foreign,
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub is_json: bool,
    /// Between the cells of CSV.
    pub separator: u8,
    pub is_pgn: bool,
    /// `MultiPV`.
    pub lines: usize,
}

impl Layout {
    fn place_names(self) -> &'static [&'static str] {
        if self.is_pgn { &["line", "game", "ply", "played", "fen"] } else { &["line", "id", "fen"] }
    }

    fn search_names(self) -> impl Iterator<Item = String> {
        let further = |rank| OF_EACH_FURTHER_LINE.map(|name| format!("{name}_{rank}"));
        OF_THE_SEARCH.map(str::to_owned).into_iter().chain((2..=self.lines).flat_map(further))
    }

    /// Empty for JSON.
    pub fn header(self) -> String {
        if self.is_json {
            return String::new();
        }
        let search: Vec<_> = self.search_names().collect();
        let search: Vec<_> = search.iter().map(String::as_str).collect();
        [self.place_names(), &search, &REMARKS]
            .concat()
            .join(&char::from(self.separator).to_string())
            + "\n"
    }

    pub fn name(self) -> &'static str {
        match (self.is_json, self.separator) {
            (true, _) => "JSON",
            (false, b'\t') => "TSV",
            (false, _) => "CSV",
        }
    }

    pub fn extent(self, row: &[u8]) -> Extent {
        if row.trim_ascii_end().contains(&b'\r') {
            return Extent::Foreign;
        } else if self.is_json {
            return match serde_json::from_slice::<Value>(row) {
                Ok(_) => Extent::Whole,
                Err(error) if error.is_eof() => Extent::Short,
                Err(_) => Extent::Foreign,
            };
        }
        let mut reader = csv::ReaderBuilder::new();
        let mut reader = reader.delimiter(self.separator).buffer_capacity(256).from_reader(row);
        let columns = self.place_names().len() + self.search_names().count() + REMARKS.len();
        match reader.byte_headers().map(csv::ByteRecord::len) {
            Ok(cells) if cells < columns => Extent::Short,
            Ok(cells) if cells == columns => Extent::Whole,
            _ => Extent::Foreign,
        }
    }

    /// All that needs no search, which for a bad position is the whole row.
    pub fn beginning(self, subject: &Subject) -> Result<String> {
        let Place { line, game, ply, played } = &subject.place;
        let fen = subject.board.as_ref().ok().map(Board::portable_fen).transpose()?;
        let place = if self.is_pgn {
            vec![json!(line), json!(game), json!(ply), json!(played), json!(fen)]
        } else {
            vec![json!(line), json!(subject.id), json!(fen)]
        };
        Ok(match (self.is_json, subject.board.is_ok()) {
            (false, true) => csv(place, self.separator, self.separator)?,
            (false, false) => {
                let blanks = self.search_names().map(|_| Value::Null);
                csv(
                    place.into_iter().chain(blanks).chain(subject.remarks()),
                    self.separator,
                    b'\n',
                )?
            }
            (true, is_good) => {
                let names = self.place_names().iter().chain(&REMARKS);
                let pairs = names.zip(place.into_iter().chain(subject.remarks()));
                let pairs = pairs.filter(|(_, value)| !value.is_null());
                let pairs: Vec<_> =
                    pairs.map(|(name, value)| format!(r#""{name}":{value}"#)).collect();
                ["{", &pairs.join(","), if is_good { "," } else { "}\n" }].concat()
            }
        })
    }

    /// The rest of a good position's row. There is always a line, if only an empty one.
    pub fn ending(self, subject: &Subject, board: &Board, lines: &[InlayResult]) -> Result<String> {
        let best = &lines[0];
        if self.is_json {
            return Ok(format!("{}\n", &report(board, best, lines)?.to_string()[1..]));
        }
        let sign = display::white_sign(board)?;
        let ([best_move, cp, mate, pv], [_, white_cp, white_mate, _]) =
            (line_cells(best, 1), line_cells(best, sign));
        let tablebase = (best.score_kind == INLAY_SCORE_TABLEBASE)
            .then(|| display::tablebase_result(best.score));
        let mut cells = vec![json!(display::side(sign)), best_move, cp, mate, json!(tablebase)];
        cells.extend([white_cp, white_mate].into_iter().chain(best.wdl.map(Value::from)));
        cells.extend([json!(zone(best)), json!(display::bound(best)), json!(best.depth)]);
        cells.extend([json!(best.nodes), json!(best.time_ms as f64 / 1000.0), pv]);
        for index in 1..self.lines {
            cells.extend(lines.get(index).map(|line| line_cells(line, 1)).unwrap_or_default());
        }
        csv(cells.into_iter().chain(subject.remarks()), self.separator, b'\n')
    }
}

fn line_cells(line: &InlayResult, sign: i32) -> [Value; 4] {
    let (score, is_mate) = (sign * line.score, line.score_kind == INLAY_SCORE_MATE);
    let [cp, mate] = [!is_mate, is_mate].map(|is_unit| json!(is_unit.then_some(score)));
    [json!(text(&line.best_move)), cp, mate, json!(text(&line.pv))]
}

fn csv(cells: impl IntoIterator<Item = Value>, separator: u8, end: u8) -> Result<String> {
    let mut writer = csv::WriterBuilder::new();
    writer.buffer_capacity(256).delimiter(separator).terminator(csv::Terminator::Any(end));
    let mut writer = writer.from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(|cell| match cell {
        Value::Null => String::new(),
        Value::String(text) => defused(&text),
        number => number.to_string(),
    }))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Text on one line, with an apostrophe wherever a spreadsheet could see the start of a formula.
/// Many of them part cells at semicolons, and then heed no quotes that were meant for commas.
fn defused(text: &str) -> String {
    let (mut safe, mut may_begin_cell) = (String::with_capacity(text.len()), true);
    for letter in text.chars() {
        let breaks_line = letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
        let letter = if breaks_line { ' ' } else { letter };
        if may_begin_cell && "=+-@＝＋－＠".contains(letter) {
            safe.push('\'');
        }
        safe.push(letter);
        let is_padding = letter.is_whitespace() || matches!(letter, '"' | '\u{feff}');
        may_begin_cell = matches!(letter, ';' | ',') || may_begin_cell && is_padding;
    }
    safe
}
