//! Weighing moves by the engine's own analysis, in the positions that good play is likeliest to reach.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};
use inlay_core::{Book, Control, Engine, Full, Limits, Move, Position, Value};

use super::{Args, Weights};
use crate::network_file::{NetworkFile, engine, engine_block};
use crate::progress;

const LINES: &str = "4";
/// A move is in the book if it gives up fewer centipawns than this, and weighs the difference.
const MARGIN: i32 = 20;
/// A line is as unlikely as the centipawns that it has given up, and this much for each ply.
const PLY_COST: i32 = 12;
/// What a first move costs at most, so that the book answers all of them.
const FIRST_MOVE_COST: i32 = 4 * PLY_COST;

pub fn weigh(positions: usize, args: &Args) -> Result<Weights> {
    let network = args.network.as_deref().map(NetworkFile::read).transpose()?;
    let mut block = engine_block(64 << 20);
    let mut engine = engine(&mut block, network.as_ref(), false)?;
    engine.set_option("MultiPV", LINES)?;

    // By cost, and among equals in the order in which they were found.
    let mut queue = BTreeMap::from([((0, 0), Vec::new())]);
    let (mut seen, mut weights, mut found) = (HashSet::new(), Weights::new(), 0);
    let bar = progress::bar(0, positions as u64, "positions");
    while seen.len() < positions && !progress::interrupted() {
        let Some(((cost, _), line)) = queue.pop_first() else { break };
        engine.set_position(Position::start());
        line.iter().try_for_each(|&mv| engine.play(mv))?;
        let key = Book::key(engine.position(), line.last().copied());
        if line.len() >= args.plies || !seen.insert(key) {
            continue;
        }
        let mut replies = losses(&mut engine, args.nodes)?;
        let good = replies.iter().filter(|&&(_, loss)| loss < MARGIN);
        weights.extend(good.map(|&(mv, loss)| ((key, mv), (MARGIN - loss) as u64)));
        if line.is_empty() {
            replies.extend(engine.position().legal_moves().iter().map(|&mv| (mv, FIRST_MOVE_COST)));
        }
        for (mv, loss) in replies {
            found += 1;
            queue.insert((cost + PLY_COST + loss, found), [&line[..], &[mv]].concat());
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    ensure!(!progress::interrupted(), "interrupted; no book was written");
    Ok(weights)
}

/// The best moves, each with the centipawns by which it falls short of the first.
fn losses(engine: &mut Engine<Full>, nodes: u64) -> Result<Vec<(Move, i32)>> {
    let report = engine.search(&Limits::nodes(nodes), &Control::new(), &mut ())?;
    let centipawns = |value| match value {
        Value::Mate(moves) => 100_000 * moves.signum() - MARGIN * moves,
        Value::Centipawns(centipawns) => centipawns,
    };
    let best = centipawns(report.best_line().value());
    let lines = report.lines();
    Ok(lines
        .filter_map(|line| Some((line.moves().next()?, best - centipawns(line.value()))))
        .collect())
}
