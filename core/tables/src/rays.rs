//! Sliding moves, walked one square at a time: slow, and too plain to be wrong.

/// The four (file, rank) steps of a sliding piece. The first two are along one line.
pub type Steps = [(i32, i32); 4];

/// How a rook steps.
pub const ROOK_STEPS: Steps = [(1, 0), (-1, 0), (0, 1), (0, -1)];
/// How a bishop steps.
pub const BISHOP_STEPS: Steps = [(1, 1), (-1, -1), (-1, 1), (1, -1)];

/// The squares that a slider on `square` reaches, the first blocker of each ray included.
pub const fn walk(steps: &Steps, square: usize, occupied: u64) -> u64 {
    let mut reached = 0;
    let mut ray = 0;
    while ray < 4 {
        let (east, north) = steps[ray];
        let (mut file, mut rank) = (square as i32 % 8 + east, square as i32 / 8 + north);
        while (file | rank) & !7 == 0 {
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
            (file, rank) = (file + east, rank + north);
        }
        ray += 1;
    }
    reached
}

/// The squares whose occupancy matters. A ray's last square hides nothing, so it is left out.
pub const fn blocker_mask(steps: &Steps, square: usize) -> u64 {
    let edge_ranks = 0xff00_0000_0000_00ff & !(0xff << (square / 8 * 8));
    let edge_files = 0x8181_8181_8181_8181 & !(0x0101_0101_0101_0101 << (square % 8));
    walk(steps, square, 0) & !(edge_ranks | edge_files)
}

/// The subset of `mask` after `subset`, in counting order; zero after the last.
pub const fn next_subset(subset: u64, mask: u64) -> u64 {
    subset.wrapping_sub(mask) & mask
}
