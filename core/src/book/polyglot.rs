//! The Polyglot format: entries of a key, a move and a weight, big-endian and sorted by key.

use super::keys::{CASTLING, EN_PASSANT, KEYS, WHITE_TO_MOVE};
use crate::board::{
    Bitboard, Color, Compact, Move, PieceKind, Position, Rank, Square, Wing, attacks,
};
use crate::{Error, ErrorKind};

pub type Entry = [u8; 16];

pub fn entry(key: u64, mv: Move, weight: u16) -> Entry {
    (u128::from(key) << 64 | u128::from(encode(mv)) << 48 | u128::from(weight) << 32).to_be_bytes()
}

/// The key, the move and the weight.
fn fields(entry: &Entry) -> (u64, u16, u16) {
    let bits = u128::from_be_bytes(*entry);
    ((bits >> 64) as u64, (bits >> 48) as u16, (bits >> 32) as u16)
}

/// Castling is the king taking its rook, as in a [`Move`].
pub fn encode(mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, PieceKind::index);
    (mv.to().index() | mv.from().index() << 6 | promotion << 12) as u16
}

pub fn check(bytes: &[u8]) -> Result<(), Error> {
    let bad = |message, entry| Err(Error::new(ErrorKind::BadData, message).at(16 * entry));
    if bytes.is_empty() {
        return bad("the book is empty", 0);
    }
    let (entries, rest) = bytes.as_chunks();
    if let Some(at) = entries.windows(2).position(|pair| fields(&pair[0]).0 > fields(&pair[1]).0) {
        return bad(
            "this is no EPD book in UTF-8, nor a Polyglot book with its keys in order",
            at + 1,
        );
    }
    if !rest.is_empty() {
        return bad("the Polyglot book ends in the middle of an entry", entries.len());
    }
    Ok(())
}

pub fn for_each_move(bytes: &[u8], position: &Position, add: &mut dyn FnMut(Move, u32)) {
    let entries: &[Entry] = bytes.as_chunks().0;
    let plain = key(position);
    let others = unusable_en_passant(position).map(|pawn| plain ^ en_passant_key(pawn));
    for key in [plain].into_iter().chain(others) {
        let first = entries.partition_point(|entry| fields(entry).0 < key);
        let run = entries[first..].iter().map(fields).take_while(|entry| entry.0 == key);
        // A weight of 0 is how a book's author forbids a move.
        for (_, code, weight) in run.filter(|entry| entry.2 > 0) {
            if let Some(mv) = decode(position, code) {
                add(mv, weight.into());
            }
        }
    }
}

/// Some programs write castling as the king's own two steps.
fn decode(position: &Position, code: u16) -> Option<Move> {
    let moves = position.legal_moves();
    let as_steps = |mv: Move| encode(Move::plain(mv.from(), mv.castled_squares().0));
    let castle = || moves.iter().find(|&&mv| mv.is_castle() && as_steps(mv) == code);
    moves.iter().find(|&&mv| encode(mv) == code).or_else(castle).copied()
}

/// The key, with en passant where that is legal.
pub fn key(position: &Position) -> u64 {
    let mut key = position.en_passant().map_or(0, en_passant_key);
    for square in position.occupied() {
        if let Some(piece) = position.piece_on(square) {
            let row = 2 * piece.kind().index() + usize::from(piece.color() == Color::White);
            key ^= KEYS[64 * row + square.index()];
        }
    }
    let rights = Color::ALL.map(|color| [(color, Wing::Kingside), (color, Wing::Queenside)]);
    for (&(color, wing), right) in rights.as_flattened().iter().zip(&KEYS[CASTLING..]) {
        key ^= position.castling_rook(color, wing).map_or(0, |_| *right);
    }
    key ^ if position.side_to_move() == Color::White { KEYS[WHITE_TO_MOVE] } else { 0 }
}

pub fn key_after(position: &Position, last_move: Option<Move>) -> u64 {
    let landing = last_move.filter(|mv| mv.from().distance(mv.to()) == 2).map(Move::to);
    let pushed = unusable_en_passant(position).find(|&pawn| Some(pawn) == landing);
    key(position) ^ pushed.map_or(0, en_passant_key)
}

fn en_passant_key(square: Square) -> u64 {
    KEYS[EN_PASSANT + square.file().index()]
}

/// The pawns that may have just made a double step past a pawn that can't legally take them.
/// Whether they did makes no difference to the play, but it does to the key.
fn unusable_en_passant(position: &Position) -> impl Iterator<Item = Square> {
    let us = position.side_to_move();
    let pawns = position.pieces(!us, PieceKind::Pawn) & Rank::Fifth.relative_to(us).squares();
    let pawns = if position.en_passant().is_none() { pawns } else { Bitboard::EMPTY };
    pawns.into_iter().filter(move |pawn| {
        let [target, origin] = [Rank::Sixth, Rank::Seventh]
            .map(|rank| Square::new(pawn.file(), rank.relative_to(us)).bit());
        let takers = attacks::pawns(!us, target) & position.pieces(us, PieceKind::Pawn);
        let exposes_king = |taker: Square| {
            let occupied = position.occupied() ^ taker.bit() ^ pawn.bit() ^ target;
            let attackers = position.attackers(Compact, position.king(us), occupied);
            (attackers & position.by_color(!us) & occupied).any()
        };
        (position.occupied() & (target | origin)).is_empty()
            && takers.any()
            && takers.into_iter().all(exposes_king)
    })
}
