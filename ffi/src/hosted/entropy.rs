//! What makes one engine's games differ from another's while the option Seed is 0.

use std::hash::{BuildHasher, RandomState};

/// The standard library seeds each hasher from the operating system.
pub fn entropy() -> u32 {
    RandomState::new().hash_one(()) as u32
}
