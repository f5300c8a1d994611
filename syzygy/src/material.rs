//! The pieces of an ending, by which its tables are named.

use std::fmt;

use inlay_core::{Color, Piece, PieceKind, Position};

/// The pieces of the largest tables.
pub const MAX_PIECES: usize = 7;

/// How many of each kind of piece White has, and Black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Material([[u8; PieceKind::COUNT]; Color::COUNT]);

const LETTERS: &str = "PNBRQK";

impl Material {
    pub fn of(position: &Position) -> Self {
        Self(
            Color::ALL
                .map(|side| PieceKind::ALL.map(|kind| position.pieces(side, kind).count() as u8)),
        )
    }

    pub fn of_pieces(pieces: &[Piece]) -> Self {
        let mut material = Self::default();
        for piece in pieces {
            material.0[piece.color().index()][piece.kind().index()] += 1;
        }
        material
    }

    /// Reads a name such as `KRPvKR`, in either letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_uppercase();
        let (white, black) =
            name.split_once('V').filter(|_| (4..=MAX_PIECES + 1).contains(&name.len()))?;
        let mut material = Self::default();
        for (counts, letters) in material.0.iter_mut().zip([white, black]) {
            for letter in letters.chars() {
                counts[LETTERS.find(letter)?] += 1;
            }
        }
        material.0.iter().all(|side| side[PieceKind::King.index()] == 1).then_some(material)
    }

    pub fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn count(self) -> u32 {
        self.0.as_flattened().iter().map(|&count| u32::from(count)).sum()
    }

    pub fn pawns(self, side: Color) -> usize {
        self.0[side.index()][PieceKind::Pawn.index()].into()
    }

    /// The pieces that have no twin, the kings among them.
    pub fn unique_pieces(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count == 1)).sum()
    }

    /// The endings with tables that one capture or one promotion leads to.
    pub fn successors(self) -> Vec<Self> {
        let (pawn, king) = (PieceKind::Pawn.index(), PieceKind::King.index());
        let mut endings = Vec::new();
        for side in 0..Color::COUNT {
            for kind in (pawn..king).filter(|&kind| self.0[side][kind] > 0) {
                let mut fewer = self;
                fewer.0[side][kind] -= 1;
                endings.extend((fewer.count() > 2).then_some(fewer));
                for promoted in (pawn + 1..king).filter(|_| kind == pawn) {
                    let mut other = fewer;
                    other.0[side][promoted] += 1;
                    endings.push(other);
                }
            }
        }
        endings
    }
}

/// The name of the ending's files, in which the stronger side comes first.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = self.0;
        sides.sort_by_key(|&[p, n, b, r, q, _]| (p + n + b + r + q, q, r, b, n));
        let [weaker, stronger] = sides.map(|counts| {
            let kinds = LETTERS.chars().rev().zip(counts.into_iter().rev());
            kinds.flat_map(|(letter, count)| vec![letter; count.into()]).collect::<String>()
        });
        write!(f, "{stronger}v{weaker}")
    }
}
