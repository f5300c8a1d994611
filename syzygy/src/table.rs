//! One file: its header, and the value that it stores for a position.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use inlay_core::{Bitboard, Color, Piece, PieceKind, Position, Verdict};

use crate::bytes::Cursor;
use crate::checksum;
use crate::contents::Contents;
use crate::index::{Layout, folded_file};
use crate::material::{MAX_PIECES, Material};
use crate::pairs::Pairs;

// The flags of a part of a table of distances.
const BLACK_TO_MOVE: u8 = 1;
const MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAP: u8 = 16;

const CHECKSUM_BYTES: usize = 16;

/// Whether a table can be this long: blocks of 64 bytes, and the checksum.
pub fn is_whole(size: u64) -> bool {
    size % 64 == CHECKSUM_BYTES as u64
}

/// What a table stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    Verdict,
    Distance,
}

impl Metric {
    pub fn from_extension(extension: &OsStr) -> Option<Self> {
        let metrics = [Self::Verdict, Self::Distance];
        metrics.into_iter().find(|metric| extension.eq_ignore_ascii_case(metric.extension()))
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Verdict { "rtbw" } else { "rtbz" }
    }

    fn magic(self) -> u32 {
        if self == Self::Verdict { 0x5d23_e871 } else { 0xa50c_66d7 }
    }
}

/// The positions with one side to move and, if there are pawns, the first of them on one file.
struct Part {
    layout: Layout,
    pairs: Pairs,
    /// The distances that values stand for: in wins, losses, cursed wins and blessed losses.
    maps: Option<[Vec<u16>; 4]>,
}

/// What a table of distances has for a position.
pub enum Distance {
    /// The plies beyond the least that the verdict allows.
    Extra(i32),
    /// It stores only positions with the other side to move.
    OtherSide,
}

pub struct Table {
    file: Contents,
    symmetric: bool,
    /// The sides to move that have parts.
    sides: usize,
    /// File by file, and within a file side by side.
    parts: Vec<Part>,
}

impl Table {
    pub fn open(path: &Path, material: Material, metric: Metric) -> io::Result<Self> {
        let file = Contents::open(path)?;
        let symmetric = material == material.swapped();
        let sides = if metric == Metric::Verdict && !symmetric { 2 } else { 1 };
        let head = file.read(|reader| Some(reader.get(file.head())?.into_owned()));
        let head = head.ok_or_else(|| io::Error::other("it can't be read"))?;
        let mut cursor =
            Cursor { bytes: &head, at: 0, end: file.len().saturating_sub(CHECKSUM_BYTES) };
        if cursor.u32() != Some(metric.magic()) {
            return Err(io::Error::other("it is no Syzygy table"));
        }
        let parts = read_parts(&mut cursor, material, metric, sides)
            .ok_or_else(|| io::Error::other("it is incomplete or damaged"))?;
        Ok(Self { file, symmetric, sides, parts })
    }

    pub fn matches_checksum(&self) -> bool {
        self.file.read(|reader| Some(checksum::matches(&reader.get(0..self.file.len())?)))
            == Some(true)
    }

    /// The stored verdict, which may be too low where a capture is best.
    pub fn verdict(&self, position: &Position, swapped: bool) -> Option<Verdict> {
        use Verdict::{BlessedLoss, CursedWin, Draw, Loss, Win};
        let view = self.view(position, swapped);
        let value = self.value(self.part(view, view.black_to_move())?, view)?;
        [Loss, BlessedLoss, Draw, CursedWin, Win].get(usize::from(value)).copied()
    }

    /// The stored distance of a position that isn't drawn.
    pub fn distance(
        &self,
        position: &Position,
        swapped: bool,
        verdict: Verdict,
    ) -> Option<Distance> {
        let view = self.view(position, swapped);
        let part = self.part(view, false)?;
        let flags = part.pairs.flags;
        if !self.symmetric && view.black_to_move() != (flags & BLACK_TO_MOVE != 0) {
            return Some(Distance::OtherSide);
        }
        let (map, in_plies) = match verdict {
            Verdict::Win => (0, flags & WINS_IN_PLIES != 0),
            Verdict::Loss => (1, flags & LOSSES_IN_PLIES != 0),
            Verdict::CursedWin => (2, false),
            Verdict::BlessedLoss | Verdict::Draw => (3, false),
        };
        let mut value = if part.pairs.is_constant() { 0 } else { self.value(part, view)? };
        if let Some(maps) = &part.maps {
            value = *maps[map].get(usize::from(value))?;
        }
        Some(Distance::Extra(i32::from(value) * if in_plies { 1 } else { 2 }))
    }

    /// Where both sides have the same pieces, only White's turn is stored.
    fn view<'a>(&self, position: &'a Position, swapped: bool) -> View<'a> {
        let swapped =
            if self.symmetric { position.side_to_move() == Color::Black } else { swapped };
        View { position, swapped }
    }

    fn part(&self, view: View, black_to_move: bool) -> Option<&Part> {
        let first = self.parts[0].layout.pieces[0];
        let pawns = view.squares(first).into_iter().filter(|_| first.kind() == PieceKind::Pawn);
        let file = pawns.map(|pawn| folded_file(pawn.index() as u64)).min().unwrap_or(0);
        self.parts.get(file as usize * self.sides + usize::from(black_to_move))
    }

    fn value(&self, part: &Part, view: View) -> Option<u16> {
        let (mut squares, mut listed) = ([0; MAX_PIECES], Bitboard::EMPTY);
        for (slot, &piece) in squares.iter_mut().zip(&part.layout.pieces) {
            let square = (view.squares(piece) & !listed).first()?;
            listed |= square.bit();
            *slot = square.index() as u64;
        }
        part.pairs.value(&self.file, part.layout.index(&mut squares[..part.layout.pieces.len()])?)
    }
}

/// A position with its colours as the table has them.
#[derive(Clone, Copy)]
struct View<'a> {
    position: &'a Position,
    swapped: bool,
}

impl View<'_> {
    fn black_to_move(self) -> bool {
        (self.position.side_to_move() == Color::Black) != self.swapped
    }

    fn squares(self, piece: Piece) -> Bitboard {
        if self.swapped {
            Bitboard(self.position.pieces(!piece.color(), piece.kind()).0.swap_bytes())
        } else {
            self.position.pieces(piece.color(), piece.kind())
        }
    }
}

fn read_parts(
    cursor: &mut Cursor,
    material: Material,
    metric: Metric,
    sides: usize,
) -> Option<Vec<Part>> {
    // The flags say nothing that the file's name doesn't.
    cursor.u8()?;
    let mut parts = Vec::new();
    for layout in read_layouts(cursor, material, sides)? {
        parts.push(Part { pairs: Pairs::read(cursor, layout.positions)?, layout, maps: None });
    }
    if metric == Metric::Distance {
        for part in parts.iter_mut().filter(|part| part.pairs.flags & MAPPED != 0) {
            let mut map = || read_map(cursor, part.pairs.flags & WIDE_MAP != 0);
            part.maps = Some([map()?, map()?, map()?, map()?]);
        }
        cursor.align(2);
    }
    for (section, alignment) in [1, 1, 64].into_iter().enumerate() {
        for Part { pairs, .. } in &mut parts {
            cursor.align(alignment);
            pairs.sections[section] = cursor.skip(pairs.section_bytes[section])?;
        }
    }
    Some(parts)
}

/// Each byte has White's turn in its low half, and Black's in its high half.
fn read_layouts(cursor: &mut Cursor, material: Material, sides: usize) -> Option<Vec<Layout>> {
    let sides_with_pawns = Color::ALL.into_iter().filter(|&side| material.pawns(side) > 0).count();
    let mut layouts = Vec::new();
    for file in 0..if sides_with_pawns > 0 { 4 } else { 1 } {
        let digits = [cursor.u8()?, if sides_with_pawns == 2 { cursor.u8()? } else { 0xff }];
        let codes = cursor.take(material.count() as usize)?;
        for side in 0..sides {
            let half = |byte: u8| byte >> (4 * side) & 15;
            let pieces: Vec<_> =
                codes.iter().map(|&code| piece(half(code))).collect::<Option<_>>()?;
            if Material::of_pieces(&pieces) != material {
                return None;
            }
            layouts.push(Layout::new(pieces, digits.map(half), file)?);
        }
    }
    cursor.align(2);
    Some(layouts)
}

fn piece(code: u8) -> Option<Piece> {
    let kind = PieceKind::from_index(usize::from(code & 7).checked_sub(1)?)?;
    Some(Piece::new(if code < 8 { Color::White } else { Color::Black }, kind))
}

fn read_map(cursor: &mut Cursor, wide: bool) -> Option<Vec<u16>> {
    if wide {
        cursor.align(2);
    }
    let mut number = || if wide { cursor.u16() } else { cursor.u8().map(u16::from) };
    (0..number()?).map(|_| number()).collect()
}
