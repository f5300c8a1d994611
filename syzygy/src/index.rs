//! From the squares of a position's pieces to its place in a table.
//!
//! A table lists the pieces in groups. The first, the leading pawns or two or three unique pieces,
//! is numbered with the board's symmetries taken out; each of the others, as a combination of the
//! squares that are left. The groups' numbers are the digits of the index.

use std::ops::Range;
use std::sync::LazyLock;

use inlay_core::{Piece, PieceKind};

use crate::material::Material;

/// Squares count from a1 = 0 to h8 = 63.
type Square = u64;

const TRIPLES: u64 = 31_332;
const KING_PAIRS: u64 = 462;
/// Where symmetry can put the first piece: b1, c1, d1, c2, d2, d3, and then a1, b2, c3, d4.
const TRIANGLE: [Square; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];

/// The number of each placing of two kings, by the first one's place in the triangle.
static KINGS: LazyLock<[[Option<u16>; 64]; 10]> = LazyLock::new(|| {
    let (mut numbers, mut next) = ([[None; 64]; 10], 0..);
    for both_on_diagonal in [false, true] {
        for (row, first) in numbers.iter_mut().zip(TRIANGLE) {
            for (number, second) in row.iter_mut().zip(0..) {
                let apart =
                    file(first).abs_diff(file(second)).max(rank(first).abs_diff(rank(second)));
                let mirrored = on_diagonal(first) && rank(second) > file(second);
                let both = on_diagonal(first) && on_diagonal(second);
                if apart > 1 && !mirrored && both == both_on_diagonal {
                    *number = next.next();
                }
            }
        }
    }
    numbers
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lead {
    Kings,
    Triple,
    Pawns,
}

struct Group {
    pieces: Range<usize>,
    factor: u64,
}

/// How one part of a table numbers its positions.
pub struct Layout {
    pub pieces: Vec<Piece>,
    pub positions: u64,
    lead: Lead,
    groups: Vec<Group>,
}

impl Layout {
    /// `digits` says which digit the leading group is, and which the other side's pawns are;
    /// `pawn_file` is that of the first pawn. `None` if they and `pieces` make no sense.
    pub fn new(pieces: Vec<Piece>, digits: [u8; 2], pawn_file: u64) -> Option<Self> {
        let (material, first) = (Material::of_pieces(&pieces), *pieces.first()?);
        let [own_pawns, other_pawns] =
            [first.color(), !first.color()].map(|side| material.pawns(side));
        let is_pawn = |piece: &Piece| piece.kind() == PieceKind::Pawn;
        if !pieces[..own_pawns + other_pawns].iter().all(is_pawn)
            || pieces[..own_pawns].iter().any(|&piece| piece != first)
        {
            return None;
        }
        let (lead, leaders, leads) = match (own_pawns, material.unique_pieces()) {
            (0, 2) => (Lead::Kings, 2, KING_PAIRS),
            (0, _) => (Lead::Triple, 3, TRIPLES),
            _ => (Lead::Pawns, own_pawns, pawns_before(own_pawns, pawn_file, 6)),
        };

        let mut groups = vec![Group { pieces: 0..leaders, factor: 0 }];
        let mut start = leaders;
        for twins in pieces.get(leaders..)?.chunk_by(|one, other| one == other) {
            groups.push(Group { pieces: start..start + twins.len(), factor: 0 });
            start += twins.len();
        }
        let (mut positions, mut others) = (1, 1 + usize::from(other_pawns > 0)..);
        for digit in 0..groups.len() as u8 {
            let which = match digits {
                [leading, _] if digit == leading => 0,
                [_, second] if digit == second && other_pawns > 0 => 1,
                _ => others.next()?,
            };
            let group = groups.get_mut(which)?;
            let squares = if is_pawn(&pieces[group.pieces.start]) { 48 } else { 64 };
            let free = squares - group.pieces.start as u64;
            group.factor = positions;
            positions *= if which == 0 { leads } else { choose(free, group.pieces.len()) };
        }
        Some(Self { pieces, positions, lead, groups })
    }

    /// The index of the position that has the pieces on `squares`.
    pub fn index(&self, squares: &mut [Square]) -> Option<u64> {
        let (leading, others) = self.groups.split_first()?;
        let mut index = leading.factor
            * match self.lead {
                Lead::Pawns => number_pawns(squares, leading.pieces.end),
                Lead::Kings => {
                    fold(squares, 2);
                    KINGS[in_triangle(squares[0])? as usize][squares[1] as usize]?.into()
                }
                Lead::Triple => {
                    fold(squares, 3);
                    number_triple(*squares.first_chunk()?)?
                }
            };
        for group in others {
            let (earlier, own) = squares[..group.pieces.end].split_at_mut(group.pieces.start);
            let first_square =
                if self.pieces[earlier.len()].kind() == PieceKind::Pawn { 8 } else { 0 };
            own.sort_unstable();
            for (&square, chosen) in own.iter().zip(1..) {
                let taken = earlier.iter().filter(|&&other| other < square).count() as u64;
                index += group.factor * choose(square.checked_sub(first_square + taken)?, chosen);
            }
        }
        Some(index)
    }
}

fn file(square: Square) -> u64 {
    square % 8
}

fn rank(square: Square) -> u64 {
    square / 8
}

fn on_diagonal(square: Square) -> bool {
    file(square) == rank(square)
}

fn in_triangle(square: Square) -> Option<u64> {
    TRIANGLE.iter().position(|&other| other == square).map(|place| place as u64)
}

/// Numbers the 28 squares below the long diagonal, rank by rank.
fn below_diagonal(square: Square) -> u64 {
    square - (rank(square) + 1) * (rank(square) + 2) / 2
}

fn choose(of: u64, chosen: usize) -> u64 {
    (0..chosen as u64).fold(1, |ways, step| ways * of.saturating_sub(step) / (step + 1))
}

/// A pawn's file, counted from the nearer edge.
pub fn folded_file(square: Square) -> u64 {
    file(square).min(7 - file(square))
}

/// Orders the squares of pawns from 47 down to 0: a2, h2, a3, h3 and so on to d7, e7.
fn pawn_precedence(square: Square) -> u64 {
    47 - 2 * (6 * folded_file(square) + rank(square) - 1) - u64::from(file(square) > 3)
}

/// The placings of `count` pawns whose first stands on one of the lowest `ranks` of `file`.
fn pawns_before(count: usize, file: u64, ranks: u64) -> u64 {
    (1..=ranks).map(|rank| choose(pawn_precedence(8 * rank + file), count - 1)).sum()
}

fn reflect_if(condition: bool, squares: &mut [Square], reflection: impl Fn(Square) -> Square) {
    if condition {
        for square in squares {
            *square = reflection(*square);
        }
    }
}

fn number_pawns(squares: &mut [Square], count: usize) -> u64 {
    let first = squares[..count].iter().copied().max_by_key(|&square| pawn_precedence(square));
    reflect_if(first.is_some_and(|first| file(first) > 3), squares, |square| square ^ 0o07);
    let pawns = &mut squares[..count];
    pawns.sort_unstable_by_key(|&square| pawn_precedence(square));
    let (first, rest) = (pawns[count - 1], pawns[..count - 1].iter().zip(1..));
    pawns_before(count, file(first), rank(first) - 1)
        + rest.map(|(&square, chosen)| choose(pawn_precedence(square), chosen)).sum::<u64>()
}

/// Turns the board so that the first piece is in the triangle, and the first of the `leaders` that
/// is off the long diagonal is below it.
fn fold(squares: &mut [Square], leaders: usize) {
    reflect_if(file(squares[0]) > 3, squares, |square| square ^ 0o07);
    reflect_if(rank(squares[0]) > 3, squares, |square| square ^ 0o70);
    let off = squares[..leaders].iter().find(|&&square| !on_diagonal(square));
    let above = off.is_some_and(|&square| rank(square) > file(square));
    reflect_if(above, squares, |square| 8 * file(square) + rank(square));
}

/// Numbers three pieces, in four runs by how many of the first stand on the diagonal.
fn number_triple([first, second, third]: [Square; 3]) -> Option<u64> {
    const ONE_ON: u64 = 6 * 63 * 62;
    const TWO_ON: u64 = ONE_ON + 4 * 28 * 62;
    const ALL_ON: u64 = TWO_ON + 4 * 7 * 28;
    let second_skips = u64::from(second > first);
    let third_skips = u64::from(third > first) + u64::from(third > second);
    let diagonal_pair = || 7 * rank(first) + rank(second) - second_skips;
    Some(match [first, second, third].map(on_diagonal) {
        [false, ..] => {
            (63 * in_triangle(first)? + second - second_skips) * 62 + third - third_skips
        }
        [_, false, _] => {
            ONE_ON + (28 * rank(first) + below_diagonal(second)) * 62 + third - third_skips
        }
        [.., false] => TWO_ON + 28 * diagonal_pair() + below_diagonal(third),
        _ => ALL_ON + 6 * diagonal_pair() + rank(third) - third_skips,
    })
}
