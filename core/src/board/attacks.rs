//! What pieces attack, from tables small enough for any profile.

use super::{Bitboard, Color, PieceKind, Square, halves};

/// How a back end finds the attacks of sliding pieces. The provided methods need no big table.
pub trait Sliders: Copy {
    /// Runs `work` in a function that may use the back end's instructions.
    ///
    /// Whatever is inlined into `work` gets them too, so each large function on a hot path wraps
    /// its body in this call.
    #[inline]
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// As [`Self::enabled`], but never inlined: for what is large, recursive or called from many
    /// places, and would otherwise swell its callers' code and frames.
    #[inline(never)]
    fn enabled_apart<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// The squares that a rook attacks.
    #[inline_if_hosted]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        if halves::IN_USE {
            return halves::rook(square, occupied);
        }
        along_line(square, square.file().squares(), occupied) | along_rank(square, occupied)
    }

    /// The squares that a bishop attacks.
    #[inline_if_hosted]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        if halves::IN_USE {
            return halves::bishop(square, occupied);
        }
        along_line(square, diagonal(square), occupied)
            | along_line(square, antidiagonal(square), occupied)
    }

    /// All that some knights, diagonal sliders and straight ones attack.
    #[inline(always)]
    fn officers(
        self,
        [knights, diagonal, straight]: [Bitboard; 3],
        occupied: Bitboard,
    ) -> Bitboard {
        let mut attacked = Bitboard::EMPTY;
        for from in knights {
            attacked |= knight(from);
        }
        for from in diagonal {
            attacked |= self.bishop(from, occupied);
        }
        for from in straight {
            attacked |= self.rook(from, occupied);
        }
        attacked
    }

    /// The squares that a rook attacks on an empty board.
    #[inline_if_hosted]
    fn rook_reach(self, square: Square) -> Bitboard {
        square.file().squares() ^ square.rank().squares()
    }

    /// The squares that a bishop attacks on an empty board.
    #[inline]
    fn bishop_reach(self, square: Square) -> Bitboard {
        diagonal(square) ^ antidiagonal(square)
    }

    /// The squares strictly between two squares; none if they share no line.
    #[inline_if_hosted]
    fn between(self, a: Square, b: Square) -> Bitboard {
        let span = Bitboard((a.bit().0 - 1) ^ (b.bit().0 - 1));
        line(a, b) & span & !(a.bit() | b.bit())
    }
}

/// The back end of the small profiles and of the rules outside a search: no big tables.
#[derive(Clone, Copy)]
pub struct Compact;

impl Sliders for Compact {}

/// The squares that any piece attacks.
#[inline_if_hosted(always)]
pub fn of(
    cpu: impl Sliders,
    color: Color,
    kind: PieceKind,
    square: Square,
    occupied: Bitboard,
) -> Bitboard {
    match kind {
        PieceKind::Pawn => pawns(color, square.bit()),
        PieceKind::Knight => knight(square),
        PieceKind::Bishop => cpu.bishop(square, occupied),
        PieceKind::Rook => cpu.rook(square, occupied),
        PieceKind::Queen => cpu.bishop(square, occupied) | cpu.rook(square, occupied),
        PieceKind::King => king(square),
    }
}

/// The squares that `color`'s `pawns` attack.
#[inline_if_roomy]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.forward(color);
    ahead.east() | ahead.west()
}

/// The squares that a knight attacks.
#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    static TABLE: [Bitboard; 64] = leaps(1, 2);
    static ROW: [Bitboard; 8] = fourth_rank(&leaps(1, 2));
    if cfg!(scarce_flash) { shift_to_rank(&ROW, square) } else { TABLE[square.index()] }
}

/// The squares that a king attacks.
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    static TABLE: [Bitboard; 64] = leaps(0, 1);
    static ROW: [Bitboard; 8] = fourth_rank(&leaps(0, 1));
    if cfg!(scarce_flash) { shift_to_rank(&ROW, square) } else { TABLE[square.index()] }
}

/// To save flash, a Cortex-M0 keeps only this rank of a leaper's table.
const fn fourth_rank(table: &[Bitboard; 64]) -> [Bitboard; 8] {
    *table.split_at(24).1.first_chunk().unwrap()
}

/// A leaper's attacks from `square`, given those from the fourth rank.
#[inline_if_hosted]
fn shift_to_rank(row: &[Bitboard; 8], square: Square) -> Bitboard {
    // The squares of the second to fifth ranks, and those of the sixth. Shifting them apart needs
    // no call into a library.
    let attacks = row[square.file().index()].0;
    let (near, far) = ((attacks >> 8) as u32, (attacks >> 40) as u32);
    let shift = (8 * square.rank().index() as u32 + 16) % 32;
    let (first, second) = (near << shift, near >> 1 >> (31 - shift) | far << shift);
    Bitboard(match square.rank().index() {
        ..2 => second.into(),
        2..6 => u64::from(second) << 32 | u64::from(first),
        _ => u64::from(first) << 32,
    })
}

/// The whole diagonal through `square` that runs like a1–h8.
#[inline(always)]
pub fn diagonal(square: Square) -> Bitboard {
    static TABLE: [Bitboard; 15] = diagonals(7);
    TABLE[square.rank().index() + (square.file().index() ^ 7)]
}

/// The whole diagonal through `square` that runs like h1–a8.
#[inline(always)]
pub fn antidiagonal(square: Square) -> Bitboard {
    static TABLE: [Bitboard; 15] = diagonals(0);
    TABLE[square.rank().index() + square.file().index()]
}

/// The whole line through two different squares; empty if they share none.
#[inline_if_hosted]
pub fn line(a: Square, b: Square) -> Bitboard {
    [a.file().squares(), a.rank().squares(), diagonal(a), antidiagonal(a)]
        .into_iter()
        .find(|line| line.contains(b))
        .unwrap_or_default()
}

/// Hyperbola quintessence: a subtraction borrows up to the first blocker, and on the flipped board
/// it does so in the other direction.
#[inline]
fn along_line(square: Square, line: Bitboard, occupied: Bitboard) -> Bitboard {
    let slider = square.bit().0;
    let others = line.0 ^ slider;
    let blockers = occupied.0 & others;
    let up = blockers.wrapping_sub(slider);
    let down = blockers.swap_bytes().wrapping_sub(slider.swap_bytes()).swap_bytes();
    Bitboard((up ^ down) & others)
}

/// Flipping the board doesn't reverse a rank, so ranks are looked up by their six inner squares.
#[inline]
fn along_rank(square: Square, occupied: Bitboard) -> Bitboard {
    let shift = 8 * square.rank().index();
    let inner = (occupied.0 >> (shift + 1)) as usize & 63;
    Bitboard(u64::from(RANK_ATTACKS[inner][square.file().index()]) << shift)
}

pub(super) static RANK_ATTACKS: [[u8; 8]; 64] = rank_attacks();

const fn rank_attacks() -> [[u8; 8]; 64] {
    use inlay_tables::rays::{ROOK_STEPS, walk};
    let mut table = [[0; 8]; 64];
    let mut case = 0;
    while case < 64 * 8 {
        let (inner, file) = (case / 8, case % 8);
        table[inner][file] = walk(&ROOK_STEPS, file, (inner as u64) << 1) as u8;
        case += 1;
    }
    table
}

/// For each square, those `far` away in one direction and from `near` to 1 away in the other.
const fn leaps(near: usize, far: usize) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut pair: usize = 0;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (files, ranks) = ((from % 8).abs_diff(to % 8), (from / 8).abs_diff(to / 8));
        let (short, long) = if files < ranks { (files, ranks) } else { (ranks, files) };
        if long == far && near <= short && short <= 1 {
            table[from].0 |= 1 << to;
        }
        pair += 1;
    }
    table
}

const fn diagonals(file_flip: usize) -> [Bitboard; 15] {
    let mut table = [Bitboard::EMPTY; 15];
    let mut square = 0;
    while square < 64 {
        table[square / 8 + ((square % 8) ^ file_flip)].0 |= 1 << square;
        square += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_rank_of_a_leapers_table_gives_all_of_it() {
        for table in [leaps(0, 1), leaps(1, 2)] {
            assert_eq!(
                Square::ALL.map(|square| shift_to_rank(&fourth_rank(&table), square)),
                table
            );
        }
    }
}
