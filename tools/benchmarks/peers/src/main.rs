//! Perft with cozy-chess, counting the last ply in bulk: `cozy-perft DEPTH FEN`.

use cozy_chess::Board;

fn perft(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
        return leaves;
    }
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            leaves += perft(&child, depth - 1);
        }
        false
    });
    leaves
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [depth, fen] = &arguments[..] else { return Err("usage: cozy-perft DEPTH FEN".into()) };
    let board = fen.parse().map_err(|error| format!("{error:?}"))?;
    println!("{}", perft(&board, depth.parse::<std::num::NonZeroU32>()?.get()));
    Ok(())
}
