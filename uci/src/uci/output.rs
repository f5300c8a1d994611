//! The engine's side of the dialogue.

use anyhow::Result;
use inlay::{INLAY_BOUND_LOWER, INLAY_BOUND_UPPER, INLAY_SCORE_MATE, InlayOption, InlayResult};
use inlay::{INLAY_MATE_FOUND, INLAY_MATE_REFUTED, INLAY_MATE_UNDECIDED};
use inlay::{INLAY_OPTION_BUTTON, INLAY_OPTION_CHECK, INLAY_OPTION_COMBO, INLAY_OPTION_SPIN};

use crate::api::{self, text};
use crate::console::say;

pub const HELP: &str = "\
Inlay speaks the Universal Chess Interface, for a chess GUI. To try it by hand:
  position startpos moves e2e4    or: position fen FEN
  go movetime 1000                or: go depth 12, go infinite and then stop
  d, eval, book, tree 2, go perft 5, bench, quit
`inlay --help` lists the commands that need no dialogue.";

pub fn error(cause: impl std::fmt::Display) {
    say!("info string error: {cause:#}");
}

pub fn notices(engine: &api::Engine) {
    engine.notices().for_each(|notice| say!("info string {notice}"));
}

pub fn identity() -> Result<()> {
    say!("id name Inlay {}\nid author The Inlay authors", api::version());
    for option in api::options()? {
        say!("option name {} type {}", text(&option.name), declaration(&option));
    }
    say!("uciok");
    Ok(())
}

fn declaration(option: &InlayOption) -> String {
    let default = text(&option.default_value);
    match option.kind {
        INLAY_OPTION_CHECK => format!("check default {default}"),
        INLAY_OPTION_SPIN => {
            format!("spin default {default} min {} max {}", option.min, option.max)
        }
        INLAY_OPTION_COMBO => {
            format!("combo default {default} var {}", text(&option.choices).replace(' ', " var "))
        }
        INLAY_OPTION_BUTTON => "button".to_owned(),
        _ => format!("string default {}", if default.is_empty() { "<empty>" } else { default }),
    }
}

pub fn info(line: &InlayResult, shows_wdl: bool) {
    let InlayResult { depth, selective_depth, score, nodes, time_ms, table_permille, .. } = *line;
    let unit = if line.score_kind == INLAY_SCORE_MATE { "mate" } else { "cp" };
    let bound = match line.bound {
        INLAY_BOUND_LOWER => " lowerbound",
        INLAY_BOUND_UPPER => " upperbound",
        _ => "",
    };
    let [win, draw, loss] = line.wdl;
    let wdl = if shows_wdl { format!(" wdl {win} {draw} {loss}") } else { String::new() };
    let (rank, nps) = (line.line + 1, nodes.saturating_mul(1000) / time_ms.max(1));
    let pv_label = if line.pv_length == 0 { "" } else { " pv " };
    say!(
        "info depth {depth} seldepth {selective_depth} multipv {rank} \
         score {unit} {score}{bound}{wdl} nodes {nodes} nps {nps} hashfull {table_permille} \
         tbhits {} time {time_ms}{pv_label}{}",
        line.tablebase_hits,
        text(&line.pv)
    );
}

/// The null move where there is no result, or no legal move.
pub fn best_move(best: Option<&InlayResult>) {
    match best.map(|best| best.mate_outcome) {
        Some(INLAY_MATE_FOUND) => say!("info string mate found"),
        Some(INLAY_MATE_REFUTED) => say!("info string mate refuted: there is none in so few moves"),
        Some(INLAY_MATE_UNDECIDED) => say!("info string mate undecided: the search was cut short"),
        _ => {}
    }
    match best.map(|best| (text(&best.best_move), text(&best.ponder_move))) {
        None | Some(("", _)) => say!("bestmove 0000"),
        Some((best, "")) => say!("bestmove {best}"),
        Some((best, ponder)) => say!("bestmove {best} ponder {ponder}"),
    }
}
