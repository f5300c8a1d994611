//! The prior for the opening: people's commonest first moves are habits, which no feature explains.

use super::logarithms::BIT;
use crate::board::{Move, Position};
use crate::profile::{Class, Profile};

/// The entries, with the commonest first. Each has an [`opening_key`], and two `i8` to add to the
/// logit: for a beginner, and for an expert.
pub const OPENINGS: usize = 1024;
/// The entries that the tiny profile has.
pub const COMMONEST_OPENINGS: usize = 40;
/// 1.0 in an entry.
pub const OPENING_ONE: i32 = 16;
/// No later move is looked up, which keeps chance matches of so short a key rare.
pub const OPENING_PLIES: u32 = 16;

const FILE: &[u8; 5 * OPENINGS] = super::network::FILE.last_chunk().unwrap();
static ALL: [u8; 5 * OPENINGS] = *FILE;
static COMMONEST: [u8; 5 * COMMONEST_OPENINGS] = *FILE.first_chunk().unwrap();

/// Tells a move in a position from the others.
pub fn opening_key(position: &Position, mv: Move) -> [u8; 3] {
    let mixed = (position.key() as u32 ^ u32::from(mv.to_bits())).wrapping_mul(0x9e37_79b9);
    let [_, key @ ..] = mixed.to_le_bytes();
    key
}

/// How far `rating` is from a beginner's to an expert's, out of [`BIT`].
pub fn rating_share(rating: u32) -> i32 {
    (rating.clamp(600, 2648) as i32 - 600) / 8
}

#[inline(always)]
pub fn prior<P: Profile>(position: &Position, mv: Move, rating: u32) -> i32 {
    if 2 * position.fullmove_number() > OPENING_PLIES {
        return 0;
    }
    let entries: &[u8] = if P::CLASS == Class::Tiny { &COMMONEST } else { &ALL };
    let (key, share) = (opening_key(position, mv), rating_share(rating));
    let found = entries.as_chunks().0.iter().find(|&&[a, b, c, _, _]| [a, b, c] == key);
    found.map_or(0, |&[.., beginner, expert]| {
        (i32::from(beginner as i8) * (BIT - share) + i32::from(expert as i8) * share) / OPENING_ONE
    })
}
