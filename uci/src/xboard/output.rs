//! The engine's side of the dialogue.

use anyhow::Result;
use inlay::{INLAY_OPTION_BUTTON, INLAY_OPTION_CHECK, INLAY_OPTION_COMBO, INLAY_OPTION_SPIN};
use inlay::{INLAY_OUTCOME_CHECKMATE, INLAY_OUTCOME_INSUFFICIENT_MATERIAL, INLAY_OUTCOME_NONE};
use inlay::{INLAY_OUTCOME_FIFTY_MOVES, INLAY_OUTCOME_SEVENTY_FIVE_MOVES, INLAY_OUTCOME_STALEMATE};
use inlay::{INLAY_SCOPE_FILE, INLAY_SCORE_MATE, INLAY_WHITE, InlayOption, InlayResult};

use super::manners;
use crate::api::{self, Board, Game, text};
use crate::console::say;

/// The options for which the protocol has commands of its own, or no use.
const UNLISTED: [&str; 6] =
    ["Hash", "Threads", "SyzygyPath", "Ponder", "UCI_Chess960", "UCI_ShowWDL"];
const MATE: i32 = 100_000;

pub fn features() -> Result<()> {
    say!("feature myname=\"Inlay {}\" variants=\"normal,fischerandom\"", api::version());
    say!("feature ping=1 setboard=1 playother=1 usermove=1 time=1 analyze=1 exclude=1 nps=1");
    say!("feature draw=1 sigint=0 colors=0 name=0 debug=1 memory=1 smp=1 egt=\"syzygy\"");
    for option in api::options()?.iter().filter(|option| !UNLISTED.contains(&text(&option.name))) {
        // Some clients end a name at its first space.
        say!("feature option=\"{} {}\"", text(&option.name).replace(' ', "_"), control(option));
    }
    for name in manners::OPTIONS {
        say!("feature option=\"{name} -check 1\"");
    }
    say!("feature done=1");
    Ok(())
}

fn control(option: &InlayOption) -> String {
    let default = text(&option.default_value);
    match option.kind {
        INLAY_OPTION_CHECK => format!("-check {}", u8::from(default == "true")),
        INLAY_OPTION_SPIN => format!("-spin {default} {} {}", option.min, option.max),
        INLAY_OPTION_COMBO => {
            let mark = |choice| format!("{}{choice}", if choice == default { "*" } else { "" });
            let choices: Vec<_> = text(&option.choices).split(' ').map(mark).collect();
            format!("-combo {}", choices.join(" /// "))
        }
        INLAY_OPTION_BUTTON => "-button".to_owned(),
        _ if option.scope == INLAY_SCOPE_FILE => format!("-file {default}"),
        _ => format!("-string {default}"),
    }
}

pub fn thinking(board: &Board, line: &InlayResult) {
    let InlayResult { depth, selective_depth, nodes, time_ms, tablebase_hits, .. } = *line;
    let score = match line.score_kind {
        INLAY_SCORE_MATE if line.score > 0 => line.score + MATE,
        INLAY_SCORE_MATE => line.score - MATE,
        _ => line.score,
    };
    let (centiseconds, speed) = (time_ms / 10, nodes.saturating_mul(1000) / time_ms.max(1));
    let moves = board.san(text(&line.pv)).unwrap_or_default();
    let source = if line.from_book == 0 { "" } else { " (book)" };
    say!(
        "{depth} {score} {centiseconds} {nodes} {selective_depth} {speed} {tablebase_hits}\t{moves}{source}"
    );
}

/// A move in coordinates, but for castling in Chess960.
pub fn spell(board: &Board, uci: &str, chess960: bool) -> Result<String> {
    let san = board.san(uci)?;
    let is_named = chess960 && san.starts_with("O-O");
    Ok(if is_named { san.trim_end_matches(['+', '#']) } else { uci }.to_owned())
}

/// Announces the result if the game is over or can be claimed, and says whether it is.
pub fn result(game: &Game) -> Result<bool> {
    let info = game.info()?;
    let is_over = info.outcome != INLAY_OUTCOME_NONE;
    let reason = match if is_over { info.outcome } else { info.claimable } {
        INLAY_OUTCOME_NONE => return Ok(false),
        INLAY_OUTCOME_CHECKMATE if info.winner == INLAY_WHITE => "White mates",
        INLAY_OUTCOME_CHECKMATE => "Black mates",
        INLAY_OUTCOME_STALEMATE => "Stalemate",
        INLAY_OUTCOME_INSUFFICIENT_MATERIAL => "Insufficient material",
        INLAY_OUTCOME_FIFTY_MOVES | INLAY_OUTCOME_SEVENTY_FIVE_MOVES => "Fifty-move rule",
        _ => "Draw by repetition",
    };
    say!("{} {{{reason}}}", if is_over { text(&info.result) } else { "1/2-1/2" });
    Ok(true)
}
