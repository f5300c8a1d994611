//! The solver's transposition table. It compares whole keys, since one false hit spoils a proof.

use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use crate::board::Move;
use crate::search::tt::{Slot, Tt};

/// What is proved of a position, in moves that the attacker has left.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    /// So many moves don't mate.
    pub too_few: u8,
    /// So many do; 0 if that isn't known.
    pub enough: u8,
    /// The attacker's mating move, or the defender's last refutation.
    pub mv: Option<Move>,
}

impl Bounds {
    /// Whether `moves` mate, if that is known.
    pub fn decide(self, moves: u8) -> Option<bool> {
        if (1..=moves).contains(&self.enough) {
            Some(true)
        } else {
            (moves <= self.too_few).then_some(false)
        }
    }

    /// A measure of the work behind it.
    fn depth(self) -> u8 {
        self.too_few.max(self.enough)
    }
}

/// Four words of key, one of both bounds, and one of move.
type Entry = [AtomicU16; 6];

/// The solver's half of the TT, with two entries to a cluster. Only one thread uses it.
#[derive(Clone, Copy)]
pub struct MateTt<'a>(pub Option<Tt<'a>>);

impl MateTt<'_> {
    fn entries(&self, key: u64) -> &[Entry] {
        let slots: &[Slot] = self.0.map_or(&[], |tt| tt.raw_slots(key));
        slots.as_flattened().as_chunks().0
    }

    pub fn probe(&self, key: u64) -> Bounds {
        self.entries(key).iter().find(|entry| key_of(entry) == key).map(bounds).unwrap_or_default()
    }

    /// Keeps `new` in place of the position's own entry, or else of the shallower one.
    pub fn store(&self, key: u64, new: Bounds) {
        let worth = |entry: &&Entry| (key_of(entry) != key, bounds(entry).depth());
        let Some(entry) = self.entries(key).iter().min_by_key(worth) else { return };
        let [a, b, c, d] = [key as u16, (key >> 16) as u16, (key >> 32) as u16, (key >> 48) as u16];
        let both = u16::from_le_bytes([new.too_few, new.enough]);
        for (word, value) in entry.iter().zip([a, b, c, d, both, new.mv.map_or(0, Move::to_bits)]) {
            word.store(value, Relaxed);
        }
    }
}

fn key_of(entry: &Entry) -> u64 {
    entry[..4].iter().rev().fold(0, |key, word| key << 16 | u64::from(word.load(Relaxed)))
}

fn bounds(entry: &Entry) -> Bounds {
    let [too_few, enough] = entry[4].load(Relaxed).to_le_bytes();
    Bounds { too_few, enough, mv: Move::from_bits(entry[5].load(Relaxed)) }
}
