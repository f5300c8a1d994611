//! `inlay analyse`: a position's best lines, for a person or a script.

use anyhow::Result;
use bytemuck::Zeroable;
use clap::{Args, value_parser};
use inlay::{INLAY_SCORE_MATE, InlayLimits, InlayResult};
use serde_json::{Value, json};

use super::label::Label;
use super::{Game, Settings};
use crate::api::{Board, Control, Engine, text, zone};
use crate::console::say;
use crate::display;

const DEFAULT_MOVE_TIME_MS: u64 = 1000;

#[derive(Args)]
pub struct Analyse {
    #[command(flatten)]
    game: Game,
    /// Stop at this depth, in plies
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after this many nodes
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop after this many milliseconds [default: 1000, with no other limit]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// The lines to show, each with a different first move [default: 1]
    #[arg(long, value_name = "LINES")]
    multipv: Option<u32>,
    /// Print a line of JSON for each position, with scores from the side to move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    label: Label,
}

impl Analyse {
    pub fn run(mut self) -> Result<()> {
        self.settings.options.extend(self.multipv.map(|lines| format!("MultiPV={lines}")));
        if let Some(file) = &self.label.file {
            let (limits, chess960) = (self.limits(), self.game.chess960);
            return self.label.run(file, self.settings, &limits, chess960, self.json);
        }
        let mut engine = self.settings.engine()?;
        self.game.for_each(&mut engine, |engine, board| self.analyse(engine, board))
    }

    fn analyse(&self, engine: &mut Engine, board: &Board) -> Result<()> {
        if !self.json {
            display::board(board)?;
        }
        let best = engine.search("", &self.limits(), &Control::default(), &mut |_| {})?;
        let show = if self.json { print_json } else { print_table };
        show(board, &best, &engine.lines()?)
    }

    fn limits(&self) -> InlayLimits {
        let is_limited = self.depth.is_some() || self.nodes.is_some();
        InlayLimits {
            flags: inlay::INLAY_LIMIT_FULL_STRENGTH,
            depth: self.depth.unwrap_or(0),
            nodes: self.nodes.unwrap_or(0),
            move_time_ms: self.movetime.unwrap_or(if is_limited {
                0
            } else {
                DEFAULT_MOVE_TIME_MS
            }),
            ..Zeroable::zeroed()
        }
    }
}

fn print_table(board: &Board, best: &InlayResult, lines: &[InlayResult]) -> Result<()> {
    if best.pv_length == 0 {
        say!("\n{}", if best.score_kind == INLAY_SCORE_MATE { "Checkmate" } else { "Stalemate" });
        return Ok(());
    }
    let sign = display::white_sign(board)?;
    say!("\n{:>7}  White Draw Black  Line", "Score");
    for line in lines {
        let score = display::score(line, sign);
        let chances = display::chances(line.wdl, sign);
        say!("{score:>7}   {chances}   {}", numbered(board, text(&line.pv))?);
    }
    say!("\nBest move: {}", board.san(text(&best.best_move))?);
    say!("Zone of the side to move: {}", zone(best));
    say!("Depth {}, {} nodes, {} ms. Scores are White's.", best.depth, best.nodes, best.time_ms);
    Ok(())
}

/// A line as a book prints it: `5... Nf6 6. O-O`.
fn numbered(board: &Board, moves: &str) -> Result<String> {
    let info = board.info()?;
    let first_ply = 2 * u64::from(info.fullmove_number) + u64::from(info.side_to_move);
    let number = |(san, ply): (&str, u64)| match ply % 2 {
        0 => format!("{}. {san}", ply / 2),
        _ if ply == first_ply => format!("{}... {san}", ply / 2),
        _ => san.to_owned(),
    };
    Ok(board.san(moves)?.split(' ').zip(first_ply..).map(number).collect::<Vec<_>>().join(" "))
}

fn print_json(board: &Board, best: &InlayResult, lines: &[InlayResult]) -> Result<()> {
    let mut report = report(board, best, lines)?;
    report["fen"] = board.fen()?.into();
    say!("{report}");
    Ok(())
}

/// What a search has found in `board`.
pub(super) fn report(board: &Board, best: &InlayResult, lines: &[InlayResult]) -> Result<Value> {
    let lines = lines.iter().map(|line| line_json(board, line)).collect::<Result<Vec<_>>>()?;
    Ok(json!({
        "side_to_move": display::side(display::white_sign(board)?),
        "best_move": Some(text(&best.best_move)).filter(|uci| !uci.is_empty()),
        "zone": zone(best),
        "depth": best.depth,
        "nodes": best.nodes,
        "time_ms": best.time_ms,
        "lines": lines,
    }))
}

fn line_json(board: &Board, line: &InlayResult) -> Result<Value> {
    let unit = if line.score_kind == INLAY_SCORE_MATE { "mate" } else { "cp" };
    let mut score = json!({ unit: line.score });
    if line.score_kind == inlay::INLAY_SCORE_TABLEBASE {
        score["tablebase"] = display::tablebase_result(line.score).into();
    }
    Ok(json!({
        "score": score,
        "bound": display::bound(line),
        "wdl": line.wdl,
        "pv": text(&line.pv).split_whitespace().collect::<Vec<_>>(),
        "san": board.san(text(&line.pv))?.split_whitespace().collect::<Vec<_>>(),
    }))
}
