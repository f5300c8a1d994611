//! What the commands and the protocols print alike.

use std::time::Instant;

use anyhow::Result;
use inlay::{INLAY_SCORE_MATE, INLAY_SCORE_TABLEBASE, INLAY_WHITE, InlayResult};

use crate::api::{Board, Control, Engine, describe_repairs, text};
use crate::console::say;

pub const NO_POSITION: &str = "there is no position, since the last one was refused";

/// What was mended in a FEN, in words; `None` if nothing was.
pub fn repairs(bits: u32) -> Option<String> {
    let made = describe_repairs(bits).unwrap_or_else(|error| error.to_string());
    (!made.is_empty()).then(|| format!("repaired the FEN: {made}"))
}

/// 1 if White is to move, and otherwise -1: what turns a score to White's side.
pub fn white_sign(board: &Board) -> Result<i32> {
    Ok(if board.info()?.side_to_move == INLAY_WHITE { 1 } else { -1 })
}

pub fn side(white_sign: i32) -> &'static str {
    if white_sign > 0 { "white" } else { "black" }
}

pub fn bound(line: &InlayResult) -> &'static str {
    match line.bound {
        inlay::INLAY_BOUND_LOWER => "lower",
        inlay::INLAY_BOUND_UPPER => "upper",
        _ => "exact",
    }
}

pub fn pawns(centipawns: i32) -> String {
    format!("{:+.2}", f64::from(centipawns) / 100.0)
}

/// A line's score from White's side: `+0.35`, `#-2` or `TB win`.
pub fn score(line: &InlayResult, white_sign: i32) -> String {
    let score = white_sign * line.score;
    match line.score_kind {
        INLAY_SCORE_MATE => format!("#{score}"),
        INLAY_SCORE_TABLEBASE => format!("TB {}", tablebase_result(score)),
        _ => pawns(score),
    }
}

/// A tablebase score in a word.
pub fn tablebase_result(score: i32) -> &'static str {
    match score {
        1.. => "win",
        0 => "draw",
        _ => "loss",
    }
}

/// The chances of White, a draw and Black, from the side to move's.
pub fn chances(mut wdl: [u32; 3], white_sign: i32) -> String {
    if white_sign < 0 {
        wdl.reverse();
    }
    wdl.map(|permille| format!("{:>3}%", (permille + 5) / 10)).join(" ")
}

pub fn board(board: &Board) -> Result<()> {
    let info = board.info()?;
    for (rank, squares) in info.squares.chunks(8).enumerate().rev() {
        let letters: Vec<_> =
            squares.iter().map(|&letter| letter as u8 as char).map(String::from).collect();
        say!("{}  {}", rank + 1, letters.join(" "));
    }
    let side = if info.side_to_move == INLAY_WHITE { "White" } else { "Black" };
    let check = if info.checkers == 0 { "" } else { ", in check" };
    say!("   a b c d e f g h\n\n{side} to move{check}\nFen: {}", board.fen()?);
    Ok(())
}

pub fn book_move(found: &inlay::InlayBookMove) -> String {
    let (uci, weight, [wins, draws, losses]) = (text(&found.uci), found.weight, found.games);
    let q = f64::from(found.q) / 1e6;
    format!("{uci} weight {weight} wins {wins} draws {draws} losses {losses} q {q:.3}")
}

pub fn perft(board: &Board, depth: u32, control: &Control) -> Result<()> {
    let leaves = board.divide(depth, control, &mut |uci, leaves| say!("{uci}: {leaves}"))?;
    say!("\nNodes searched: {leaves}");
    Ok(())
}

pub fn evaluation(engine: &mut Engine) -> Result<()> {
    let board = engine.board()?;
    let terms = board.terms()?;
    let width = terms.iter().map(|term| text(&term.name).len()).max().unwrap_or(0);
    let row = |name: &str, white: i32, black: i32| {
        say!("{name:<width$} {:>7} {:>7} {:>7}", pawns(white), pawns(black), pawns(white - black));
    };
    say!("{:<width$} {:>7} {:>7} {:>7}", "Classic term", "White", "Black", "Net");
    for term in &terms {
        row(text(&term.name), term.white, term.black);
    }
    let [white, black] =
        terms.iter().fold([0, 0], |[white, black], term| [white + term.white, black + term.black]);
    row("Total", white, black);

    let is_classic =
        engine.option("Evaluation")? == "Classic" || engine.option("Profile")? == "Tiny";
    let (found, sign) = (engine.evaluate()?, white_sign(&board)?);
    let (judge, score) = (if is_classic { "Classic" } else { "Network" }, sign * found.centipawns);
    say!("\n{judge} evaluation: {} for White, where +1.00 wins half of the games", pawns(score));
    say!("White wins, draw, Black wins: {}", chances(found.wdl, sign));
    Ok(())
}

/// Its last line is what testing frameworks read.
pub fn bench(engine: &mut Engine, depth: Option<u32>) -> Result<()> {
    let start = Instant::now();
    let bench = engine.bench(depth)?;
    let seconds = start.elapsed().as_secs_f64();
    let first = 100.0 * bench.first_move_cutoffs as f64 / bench.cutoffs.max(1) as f64;
    say!("Time: {seconds:.3} s\nFirst-move cutoffs: {first:.1}% of {}", bench.cutoffs);
    say!("{} nodes {} nps", bench.nodes, (bench.nodes as f64 / seconds) as u64);
    Ok(())
}
