//! The small book: a tree of moves from the start position, which `tools/small_book.py` writes.
//!
//! The moves are in depth-first order, with three bytes each: the two squares, and then the ply
//! times 16 plus the weight, which is 0 if only the opponent is to play it.
//! A position's moves stand once, and it is found by playing through the
//! whole tree, so by any order of moves. Castling is the king taking its rook, and no move is a
//! promotion or a capture en passant.

use crate::board::{Compact, Move, Position, Square, Undo};

const MAX_PLIES: usize = 16;

pub fn for_each_move(bytes: &[u8], position: &Position, add: &mut dyn FnMut(Move, u32)) {
    let (mut walked, mut line) = (Position::start(), heapless::Vec::<Undo, MAX_PLIES>::new());
    for &[from, to, rest] in bytes.as_chunks().0 {
        while line.len() > usize::from(rest / 16)
            && let Some(undo) = line.pop()
        {
            walked.unmake(&undo);
        }
        let (from, to) = (Square::at(usize::from(from % 64)), Square::at(usize::from(to % 64)));
        let castles = walked.by_color(walked.side_to_move()).contains(to);
        let mv = if castles { Move::castle(from, to) } else { Move::plain(from, to) };
        if rest % 16 > 0 && walked.key() == position.key() && position.is_legal(mv) {
            add(mv, (rest % 16).into());
        }
        let _ = line.push(walked.make(Compact, mv));
    }
}
