//! A compressed list of values: symbols that stand for pairs of symbols, in a canonical Huffman
//! code, in blocks that can each be read alone.

use std::ops::Range;

use crate::bytes::Cursor;
use crate::contents::{Contents, Reader};

const CONSTANT: u8 = 0x80;
/// The second half of a symbol that is a value and no pair.
const LEAF: u16 = 0xfff;
/// A symbol stands for no more values, so no tree of pairs is deeper.
const MAX_RUN: u16 = 256;

/// The blocks whose counts are read at once. A span rarely has more.
const COUNTS_AT_ONCE: usize = 256;

/// The symbols whose codes have one length.
struct CodeLength {
    bits: u32,
    /// The lowest of the codes, in the top bits.
    first_code: u64,
    first_symbol: u16,
}

#[derive(Default)]
pub struct Pairs {
    pub flags: u8,
    constant: Option<u16>,
    block_bits: u32,
    /// The sparse index has an entry for each span of 2 to this power of values.
    span_bits: u32,
    lengths: Vec<CodeLength>,
    halves: Vec<[u16; 2]>,
    /// The values that each symbol stands for.
    runs: Vec<u16>,
    /// The sparse index, the blocks' counts and the blocks: how long each is, and where.
    pub section_bytes: [u64; 3],
    pub sections: [Range<usize>; 3],
}

impl Pairs {
    /// Reads the header of a list of so many `values`.
    pub fn read(cursor: &mut Cursor, values: u64) -> Option<Self> {
        let flags = cursor.u8()?;
        if flags & CONSTANT != 0 {
            return Some(Self { flags, constant: Some(cursor.u8()?.into()), ..Self::default() });
        }
        let [block_bits, span_bits, spare_blocks] = cursor.array()?.map(u32::from);
        let blocks = u64::from(cursor.u32()?);
        if block_bits > 20 || !(1..=31).contains(&span_bits) {
            return None;
        }
        let lengths = read_lengths(cursor)?;
        let symbols = usize::from(cursor.u16()?);
        let packed = cursor.take(3 * symbols)?.as_chunks().0;
        cursor.take(symbols % 2)?;
        let halves: Vec<_> = packed
            .iter()
            .map(|&[low, mid, high]| {
                [u16::from_le_bytes([low, mid]) & 0xfff, u16::from_le_bytes([mid, high]) >> 4]
            })
            .collect();
        let mut runs = vec![0; symbols];
        for symbol in 0..symbols {
            measure(&halves, &mut runs, symbol, MAX_RUN)?;
        }
        let section_bytes = [
            6 * values.div_ceil(1 << span_bits),
            2 * (blocks + u64::from(spare_blocks)),
            blocks << block_bits,
        ];
        let empty = Self::default();
        Some(Self { flags, block_bits, span_bits, lengths, halves, runs, section_bytes, ..empty })
    }

    pub fn is_constant(&self) -> bool {
        self.constant.is_some()
    }

    /// The value at `index`; `None` if the file is damaged.
    pub fn value(&self, file: &Contents, index: u64) -> Option<u16> {
        if self.constant.is_some() {
            return self.constant;
        }
        let (mut symbol, mut place) = file.read(|reader| {
            let (block, place) = self.locate(reader, index)?;
            self.decode(reader, block, place)
        })?;
        loop {
            let [left, right] = *self.halves.get(symbol)?;
            if right == LEAF {
                return Some(left);
            }
            (symbol, place) = match place.checked_sub(*self.runs.get(usize::from(left))?) {
                Some(rest) => (right.into(), rest),
                None => (left.into(), place),
            };
        }
    }

    /// The block that holds the value at `index`, and the value's place in it.
    fn locate(&self, reader: &Reader, index: u64) -> Option<(usize, u16)> {
        let [sparse, counts, _] = &self.sections;
        let mut page = None;
        let mut count = |block: usize| {
            let number = block / COUNTS_AT_ONCE;
            if page.as_ref().is_none_or(|(held, _)| *held != number) {
                let start = counts.start.checked_add(number.checked_mul(2 * COUNTS_AT_ONCE)?)?;
                let end = counts.end.min(start.saturating_add(2 * COUNTS_AT_ONCE));
                page = Some((number, reader.get(start..end)?));
            }
            let stored = page.as_ref()?.1.as_chunks().0.get(block % COUNTS_AT_ONCE)?;
            Some(i64::from(u16::from_le_bytes(*stored)) + 1)
        };
        // An entry gives the block and place of the value in the middle of its span.
        let span = 1 << self.span_bits;
        let offset = usize::try_from(6 * (index / span)).ok().filter(|&at| at < sparse.len())?;
        let entry = reader.get(sparse.start + offset..sparse.start + offset + 6)?;
        let mut entry = Cursor { bytes: &entry, at: 0, end: 6 };
        let mut block = entry.u32()? as usize;
        let mut place = i64::from(entry.u16()?) + (index % span) as i64 - (span / 2) as i64;
        while place < 0 {
            block = block.checked_sub(1)?;
            place += count(block)?;
        }
        while place >= count(block)? {
            place -= count(block)?;
            block += 1;
        }
        Some((block, place as u16))
    }

    /// The symbol that holds the value at `place` of `block`, and the value's place in it.
    fn decode(&self, reader: &Reader, block: usize, mut place: u16) -> Option<(usize, u16)> {
        let blocks = &self.sections[2];
        let offset = block.checked_mul(1 << self.block_bits).filter(|&at| at < blocks.len())?;
        // A window may reach past the last block, into the checksum.
        let start = blocks.start + offset;
        let bytes = reader.get(start..start + (1 << self.block_bits) + size_of::<u64>())?;
        let mut bit = 0;
        while bit < 8 << self.block_bits {
            let window = u64::from_be_bytes(*bytes.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let length = self.lengths.iter().find(|length| window >= length.first_code)?;
            let number = (window - length.first_code) >> (64 - length.bits);
            let symbol = usize::try_from(u64::from(length.first_symbol) + number).ok()?;
            match place.checked_sub(*self.runs.get(symbol)?) {
                Some(rest) => place = rest,
                None => return Some((symbol, place)),
            }
            bit += length.bits as usize;
        }
        None
    }
}

/// The lengths of code, shortest first. Longer codes are lower, and have lower symbols.
fn read_lengths(cursor: &mut Cursor) -> Option<Vec<CodeLength>> {
    let [longest, shortest] = cursor.array()?.map(u32::from);
    if shortest == 0 || shortest > longest || longest > 56 {
        return None;
    }
    let unplaced = |bits| Some(CodeLength { bits, first_code: 0, first_symbol: cursor.u16()? });
    let mut lengths: Vec<_> = (shortest..=longest).map(unplaced).collect::<Option<_>>()?;
    let mut code = 0;
    for at in (1..lengths.len()).rev() {
        let longer_codes = lengths[at - 1].first_symbol.checked_sub(lengths[at].first_symbol)?;
        code = u64::midpoint(code, longer_codes.into());
        lengths[at - 1].first_code = code << (64 - lengths[at - 1].bits);
    }
    Some(lengths)
}

/// Fills in the run of `symbol`. One that holds itself uses up its `depth`.
fn measure(halves: &[[u16; 2]], runs: &mut [u16], symbol: usize, depth: u16) -> Option<u16> {
    if *runs.get(symbol)? == 0 {
        let mut half = |half: u16| measure(halves, runs, half.into(), depth.checked_sub(1)?);
        let [left, right] = halves[symbol];
        runs[symbol] = if right == LEAF { 1 } else { half(left)? + half(right)? };
    }
    Some(runs[symbol]).filter(|&run| run <= MAX_RUN)
}
