//! Finds the magic multipliers by trial, and prints `src/magics.rs`.

use inlay_tables::rays::{BISHOP_STEPS, ROOK_STEPS, Steps, blocker_mask, next_subset, walk};

fn main() {
    let mut state = u64::from_be_bytes(*b"Inlay 64");
    let mut random = move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state
    };
    println!("//! Written by `cargo run --release -p inlay-tables --example find_magics`.");
    for (name, steps) in [("ROOK", ROOK_STEPS), ("BISHOP", BISHOP_STEPS)] {
        println!("\npub const {name}: [u64; 64] = [");
        for square in 0..64 {
            let magic = find(&steps, square, &mut random);
            let [a, b, c, d] = [48, 32, 16, 0].map(|shift| (magic >> shift) as u16);
            println!("    0x{a:04x}_{b:04x}_{c:04x}_{d:04x},");
        }
        println!("];");
    }
}

/// A multiplier under which only occupancies with the same attacks share a slot.
fn find(steps: &Steps, square: usize, random: &mut impl FnMut() -> u64) -> u64 {
    let mask = blocker_mask(steps, square);
    let cases: Vec<_> =
        std::iter::successors(Some(0), |&set| (set != mask).then(|| next_subset(set, mask)))
            .map(|occupied| (occupied, walk(steps, square, occupied)))
            .collect();
    let mut slots = vec![(0, 0); cases.len()];
    loop {
        // Multipliers with few bits succeed far more often.
        let magic = random() & random() & random();
        let fits = cases.iter().all(|&(occupied, attacks)| {
            let slot = &mut slots[(occupied.wrapping_mul(magic) >> mask.count_zeros()) as usize];
            let (owner, held) = std::mem::replace(slot, (magic, attacks));
            owner != magic || held == attacks
        });
        if fits {
            return magic;
        }
    }
}
