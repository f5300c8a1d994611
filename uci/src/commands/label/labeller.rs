//! One engine, which turns what the input has into rows.

use anyhow::{Result, bail};
use inlay::{
    INLAY_OPTION_BUTTON, INLAY_REPAIR_MISSING_FIELDS, INLAY_REPAIR_TRAILING_TEXT, InlayLimits,
};
use serde_json::{Map, Value, json};

use super::lines;
use super::rows::{Layout, Rows, Subject};
use super::source::{Content, Item, Notation};
use crate::api::{self, Board, Control, Engine, text};
use crate::commands::Settings;
use crate::display;

/// What every worker does alike.
#[derive(Clone)]
pub struct Plan {
    pub(in crate::commands) settings: Settings,
    pub limits: InlayLimits,
    pub layout: Layout,
}

pub struct Labeller {
    engine: Engine,
    plan: Plan,
}

impl Labeller {
    pub fn new(engine: Engine, plan: Plan) -> Self {
        Self { engine, plan }
    }

    /// The first engine has told what the options' files lack.
    pub fn another(plan: &Plan) -> Result<Self> {
        let engine = plan.settings.worker()?;
        engine.notices().for_each(drop);
        Ok(Self::new(engine, plan.clone()))
    }

    pub fn layout(&self) -> Layout {
        self.plan.layout
    }

    /// All that the rows depend on but the input. Rows made in two ways must not share a file.
    pub fn method(&self, notation: &Notation) -> Result<Map<String, Value>> {
        let InlayLimits { depth, nodes, move_time_ms, .. } = self.plan.limits;
        let limit = |limit: u64| json!((limit > 0).then_some(limit));
        let mut method = Map::from_iter(
            [
                ("version", json!(api::version())),
                ("format", json!(self.plan.layout.name())),
                ("--depth", limit(depth.into())),
                ("--nodes", limit(nodes)),
                ("--movetime", limit(move_time_ms)),
                ("--chess960", json!(notation.chess960)),
                ("--letters", json!(notation.letters)),
            ]
            .map(|(name, value)| (name.to_owned(), value)),
        );
        for option in api::options()?.iter().filter(|option| option.kind != INLAY_OPTION_BUTTON) {
            let name = text(&option.name);
            if !["Threads", "UCI_Chess960"].contains(&name) {
                method.insert(name.to_owned(), self.engine.option(name)?.into());
            }
        }
        Ok(method)
    }

    /// Each position gets a cleared engine, so its row depends on no other.
    pub fn label(&mut self, items: Vec<Item>) -> Result<Rows> {
        let (mut rows, layout, limits) = (Rows::default(), self.plan.layout, self.plan.limits);
        for item in items {
            let subject = self.set_up(item);
            rows.text += &layout.beginning(&subject)?;
            if let Ok(board) = &subject.board {
                self.engine.clear()?;
                let best = self.engine.search("", &limits, &Control::default(), &mut |_| {})?;
                let lines = if layout.lines == 1 { vec![best] } else { self.engine.lines()? };
                rows.text += &layout.ending(&subject, board, &lines)?;
            }
            rows.tally += subject.tally();
        }
        self.engine.notices().for_each(|notice| eprintln!("note: {notice}"));
        Ok(rows)
    }

    /// Gives the engine the item's position, if it has one.
    pub fn set_up(&mut self, item: Item) -> Subject {
        let Item { place, content, chess960, mut notes } = item;
        let mut id = None;
        let board = self.read(&content, chess960, &mut id, &mut notes);
        let board = board.map_err(|error| format!("{error:#}"));
        let input = if let Content::Line(line) = content { Some(line) } else { None };
        Subject { place, id, board, note: (!notes.is_empty()).then(|| notes.join(". ")), input }
    }

    fn read(
        &mut self,
        content: &Content,
        chess960: Option<bool>,
        id: &mut Option<String>,
        notes: &mut Vec<String>,
    ) -> Result<Board> {
        let found;
        let (fen, moves) = match content {
            Content::Fault(cause) => bail!("{cause}"),
            Content::Game { fen, moves } => (fen.as_str(), moves.as_str()),
            Content::Line(line) => {
                found = lines::find(line)?;
                *id = found.id;
                (found.fen.as_str(), found.moves.as_str())
            }
        };
        let variant = chess960.map(|chess960| chess960.to_string());
        self.engine.set_option("UCI_Chess960", &variant.unwrap_or_default())?;
        let mut repairs = self.engine.set_position((fen != "startpos").then_some(fen), moves)?;
        // Every line of EPD lacks its counters, and has operations.
        if fen.split_whitespace().nth(3).is_some() {
            repairs &= !(INLAY_REPAIR_MISSING_FIELDS | INLAY_REPAIR_TRAILING_TEXT);
        }
        if repairs != 0 {
            notes.extend(display::repairs(repairs));
        }
        self.engine.board()
    }
}
