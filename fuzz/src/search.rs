//! Searches with any limits, options and network, on a table full of garbage.
//!
//! With debug assertions on, each evaluation also compares its accumulators with fresh ones.

use std::ptr::null_mut;

use arbitrary::{Result, Unstructured};
use bytemuck::Zeroable;
use inlay::{INLAY_LIMIT_RESUME, INLAY_OK, InlayConfig, InlayEngine, InlayLimits, InlayResult};
use inlay_core::unstable::Random;
use inlay_core::{Backend, Position, Variant};

use crate::abi::{Block, Patience, c_text, checked, read_text};
use crate::inputs;

/// What may follow the table in an engine's block: each thread's seat, and padding.
const TAIL_BYTES: usize = 1024;
const MIN_TABLE_BYTES: usize = 2 * TAIL_BYTES;

/// Every search that `bytes` ask for must end with a legal move and legal lines.
pub fn check(bytes: &[u8]) {
    let _ = session(&mut Unstructured::new(bytes));
}

fn session(input: &mut Unstructured) -> Result<()> {
    let config = InlayConfig {
        size: size_of::<InlayConfig>() as u32,
        profile: *input.choose(&[1, 2, 2, 3, 3])?,
        threads: *input.choose(&[1, 1, 1, 2])?,
        table_bytes: input.int_in_range(MIN_TABLE_BYTES..=1 << 16)? as u64,
        flags: 0,
    };
    let network = input.ratio(1, 4)?.then(|| inputs::network(input)).transpose()?;
    let backend = c_text(input.choose_iter(Backend::supported().collect::<Vec<_>>())?.name());
    let (mut bytes, mut engine) = (0, null_mut());
    // SAFETY: the block and the network outlive the engine, and every pointer is valid.
    unsafe {
        assert_eq!(
            inlay::inlay_engine_size(&raw const config, &raw mut bytes, null_mut()),
            INLAY_OK
        );
        let block = Block::filled(bytes, 0xa5);
        let (config, built) = (&raw const config, &raw mut engine);
        let status = inlay::inlay_engine_init(block.pointer(), bytes, config, built, null_mut());
        assert_eq!(status, INLAY_OK);
        checked(|error| inlay::inlay_engine_set_backend(engine, backend.as_ptr(), error));
        if let Some(file) = &network {
            checked(|error| {
                inlay::inlay_engine_set_network(engine, file.pointer(), file.len(), error)
            });
        }
        let ending = (0..3).try_for_each(|_| {
            let position = set_up(input, engine)?;
            if input.arbitrary()? {
                drop_tree(engine);
                spoil_table(input, &block, (*config).table_bytes as usize)?;
            }
            search(input, engine, &position)
        });
        checked(|error| inlay::inlay_engine_free(engine, error));
        ending
    }
}

unsafe fn set_up(input: &mut Unstructured, engine: *mut InlayEngine) -> Result<Position> {
    let mut options = Vec::new();
    for _ in 0..input.int_in_range(0..=6)? {
        options.push(inputs::option(input)?);
    }
    options.push(("UCI_Chess960", "true".into()));
    let (start, moves, end) = inputs::game(input)?;
    let (fen, moves) = (c_text(start.shredder_fen()), c_text(moves));
    // SAFETY: the caller vouches for the engine.
    unsafe {
        for (name, value) in options {
            let (name, value) = (c_text(name), c_text(value));
            let set = |error| {
                inlay::inlay_engine_set_option(engine, name.as_ptr(), value.as_ptr(), error)
            };
            assert_eq!(checked(set), INLAY_OK, "{name:?} {value:?}");
        }
        let set =
            |error| inlay::inlay_engine_set_position(engine, fen.as_ptr(), moves.as_ptr(), error);
        assert_eq!(checked(set), INLAY_OK);
    }
    Ok(end)
}

/// A tree lies in the table's memory, but no other thread writes to it, so it is trusted.
unsafe fn drop_tree(engine: *mut InlayEngine) {
    let mut search = [0; 16];
    // SAFETY: the caller vouches for the engine.
    unsafe {
        let (name, value) = (c"Search".as_ptr(), search.as_mut_ptr());
        checked(|error| inlay::inlay_engine_get_option(engine, name, value, search.len(), error));
        if read_text(&search) == "MCTS" {
            checked(|error| inlay::inlay_engine_clear(engine, error));
        }
    }
}

/// Scrambles some of the table's words. Those that it leaves keep real entries within reach.
fn spoil_table(input: &mut Unstructured, block: &Block, table_bytes: usize) -> Result<()> {
    let (mut random, percent) = (Random::new(input.arbitrary()?), input.int_in_range(0..=100)?);
    for offset in (block.len() - table_bytes..block.len() - TAIL_BYTES).step_by(2) {
        if random.below(100) < percent {
            block.write(offset, &(random.bits() as u16).to_le_bytes());
        }
    }
    Ok(())
}

pub(crate) fn limits(input: &mut Unstructured) -> Result<InlayLimits> {
    let mut number = || -> Result<u64> {
        Ok(match input.int_in_range(0..=7)? {
            0..=3 => 0,
            4 | 5 => input.int_in_range(1..=20)?,
            6 => input.int_in_range(1..=3000)?,
            _ => input.arbitrary()?,
        })
    };
    Ok(InlayLimits {
        size: size_of::<InlayLimits>() as u32,
        flags: number()? as u32 % 16,
        depth: number()? as u32,
        mate: number()? as u32,
        nodes: number()?,
        soft_nodes: number()?,
        slice_nodes: number()?,
        move_time_ms: number()?,
        clock_ms: number()? as i64,
        increment_ms: number()? as i64,
        moves_to_go: number()? as u32,
        reserved: 0,
    })
}

unsafe fn search(
    input: &mut Unstructured,
    engine: *mut InlayEngine,
    position: &Position,
) -> Result<()> {
    let mut limits = limits(input)?;
    let chosen = inputs::legal_move(input, position).filter(|_| input.ratio(1, 6) == Ok(true));
    let among = c_text(chosen.map_or(String::new(), |mv| mv.uci(Variant::Chess960).to_string()));
    let mut patience = Patience { polls: input.int_in_range(1..=8)?, now_ms: input.arbitrary()? };
    let host = patience.host();
    let mut result = InlayResult { size: size_of::<InlayResult>() as u32, ..Zeroable::zeroed() };
    for _slice in 0..4 {
        // SAFETY: the caller vouches for the engine, and every other pointer is valid.
        let status = checked(|error| unsafe {
            let (limits, host, result) = (&raw const limits, &raw const host, &raw mut result);
            inlay::inlay_search_among(engine, among.as_ptr(), limits, host, result, error)
        });
        if status != INLAY_OK {
            // The one thing that these searches can lack is room for a tree.
            assert_eq!(status, inlay::INLAY_ERROR_MEMORY);
            return Ok(());
        }
        let best = position.parse_uci(read_text(&result.best_move)).ok();
        assert_eq!(best.is_none(), position.legal_moves().is_empty(), "{position:?}");
        assert!(chosen.is_none() || best == chosen, "{position:?}");
        for index in 0..result.line_count {
            let mut line = result;
            // SAFETY: as above.
            checked(|error| unsafe {
                inlay::inlay_engine_line(engine, index, &raw mut line, error)
            });
            assert_eq!(line.wdl.iter().sum::<u32>(), 1000);
            let mut after = position.clone();
            for uci in read_text(&line.pv).split_whitespace() {
                after.play(after.parse_uci(uci).unwrap()).unwrap();
            }
        }
        if result.finished != 0 {
            break;
        }
        limits.flags |= INLAY_LIMIT_RESUME;
    }
    Ok(())
}
