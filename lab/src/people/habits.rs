//! The prior for the opening: which moves have an entry, and what each adds to its logit.

use std::cmp::Reverse;
use std::collections::HashMap;

use inlay_core::unstable::human::{OPENING_ONE, OPENING_PLIES, OPENINGS, opening_key};
use inlay_core::{Move, Position};

use super::turns::Turn;

type Key = [u8; 3];

pub struct Habits {
    /// With the commonest first.
    keys: Vec<Key>,
    places: HashMap<Key, u16>,
    /// For each, what it adds for a beginner and for an expert.
    pub logits: Vec<[f32; 2]>,
}

fn key(position: &Position, mv: Move) -> Option<Key> {
    (2 * position.fullmove_number() <= OPENING_PLIES).then(|| opening_key(position, mv))
}

impl Habits {
    pub fn commonest(turns: &[Turn]) -> Self {
        let mut counts = HashMap::<Key, u32>::new();
        for key in turns.iter().filter_map(|turn| key(&turn.position, turn.played)) {
            *counts.entry(key).or_default() += 1;
        }
        let mut keys: Vec<Key> = counts.keys().copied().collect();
        keys.sort_by_key(|key| (Reverse(counts[key]), *key));
        keys.truncate(OPENINGS);
        let places = keys.iter().copied().zip(0..).collect();
        Self { logits: vec![[0.0; 2]; keys.len()], keys, places }
    }

    /// The same entries in the same places, of which only so many count.
    pub fn first(&self, count: usize) -> Self {
        let logits = self.logits.iter().take(count).copied().collect();
        Self { keys: self.keys.clone(), places: self.places.clone(), logits }
    }

    pub fn place(&self, position: &Position, mv: Move) -> Option<u16> {
        self.places.get(&key(position, mv)?).copied()
    }

    /// What the entry at `place` adds for a player who is this far from a beginner to an expert.
    pub fn logit(&self, place: Option<u16>, expertise: f32) -> f32 {
        let entry = place.and_then(|place| self.logits.get(usize::from(place)));
        entry.map_or(0.0, |[beginner, expert]| beginner + (expert - beginner) * expertise)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let byte = |logit: f32| (logit * OPENING_ONE as f32).round() as i8 as u8;
        let entries = self.keys.iter().zip(&self.logits);
        let mut bytes: Vec<u8> =
            entries.flat_map(|(key, logits)| key.iter().copied().chain(logits.map(byte))).collect();
        bytes.resize(5 * OPENINGS, 0);
        bytes
    }
}
