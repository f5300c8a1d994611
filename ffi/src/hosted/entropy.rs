//! What makes one engine's games differ from another's while the option Seed is 0.

use crate::handle::Inner;
use crate::profiles::each;

impl Inner {
    /// A fork copies an engine with its entropy, and every child would play the same game.
    pub fn seed_in_each_process(&mut self) {
        let process = std::process::id();
        if self.hosted.seeded_in.replace(process) != Some(process) {
            // No call should fail for want of randomness.
            let entropy = getrandom::u32().unwrap_or(process);
            each!(&mut self.engine, |engine| engine.set_entropy(entropy));
        }
    }
}
