//! The sixteen bytes that end a table: `CityHash128` of its `CityHashCrc256`, both of version 1.0.3.

use std::num::Wrapping;

/// Larger files are hashed in parts, and aren't checked.
pub const MAX_BYTES: u64 = 16 << 20;

type Word = Wrapping<u64>;

const K0: Word = Wrapping(0xc3a5_c85c_97cb_3127);
/// The bytes that one step takes in, and those of a round of six steps.
const STEP: usize = 40;
const ROUND: usize = 6 * STEP;

pub fn matches(file: &[u8]) -> bool {
    file.split_last_chunk().is_some_and(|(body, &stored)| {
        let digest = crc256(body).map(|word| word.0.to_le_bytes());
        let sum = cityhash_rs::cityhash_103_128(digest.as_flattened());
        sum.rotate_left(64) == u128::from_le_bytes(stored)
    })
}

fn word(bytes: &[u8], at: usize) -> Word {
    Wrapping(u64::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte])))
}

fn shift_mix(value: Word) -> Word {
    value ^ value >> 47
}

fn combine(low: Word, high: Word) -> Word {
    const MULTIPLIER: Word = Wrapping(0x9ddf_ea08_eb38_2d69);
    shift_mix((high ^ shift_mix((low ^ high) * MULTIPLIER)) * MULTIPLIER) * MULTIPLIER
}

/// Six words that turn like a ring, of which five each feed a CRC.
struct State {
    ring: [Word; 6],
    crcs: [u32; 5],
    /// What each CRC has yet to take in: it is much faster in long runs.
    pending: [Vec<u8>; 5],
}

impl State {
    fn step(&mut self, input: &[u8], is_strong: bool) {
        let (multiplier, twist) = if is_strong { (K0, 0) } else { (Wrapping(1), 1) };
        let first = self.ring[0];
        for (lane, rotation) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            let next = Wrapping(self.ring[lane + 1].0.rotate_right(rotation ^ twist));
            self.ring[lane] = next * multiplier + word(input, 8 * lane);
            self.pending[lane].extend(self.ring[lane].0.to_le_bytes());
        }
        self.ring[5] = first;
        if self.pending[0].len() >= 4096 {
            self.flush();
        }
    }

    fn flush(&mut self) {
        for (crc, pending) in self.crcs.iter_mut().zip(&mut self.pending) {
            *crc = !crc32c::crc32c_append(!*crc, pending);
            pending.clear();
        }
    }
}

fn crc256(bytes: &[u8]) -> [Word; 4] {
    let mut padded = [0; ROUND];
    let (bytes, seed) = if bytes.len() < ROUND {
        padded[..bytes.len()].copy_from_slice(bytes);
        (&padded[..], !(bytes.len() as u32))
    } else {
        (bytes, 0)
    };
    let length = Wrapping(bytes.len() as u64);
    let second = word(bytes, 96) + K0;
    let start = [combine(second, length), word(bytes, 120) * K0 + length];
    let fifth = word(bytes, 184) + Wrapping(seed.into());
    let ring = [word(bytes, 56) + K0, second, start[0], start[1], fifth, start[0] + start[1]];
    let mut state = State { ring, crcs: [seed, 0, 0, 0, 0], pending: Default::default() };

    let steps_in_rounds = bytes.len() / ROUND * 6;
    for (step, input) in bytes.chunks_exact(STEP).enumerate() {
        state.step(input, step % 2 == 1 || step >= steps_in_rounds);
    }
    if bytes.len() % STEP != 0 {
        state.step(&bytes[bytes.len() - STEP..], true);
    }
    state.flush();
    finish(state.ring, state.crcs.map(|crc| Wrapping(crc.into())), start)
}

#[expect(clippy::many_single_char_names, reason = "a hash's words have no meaning to name")]
fn finish(ring: [Word; 6], crcs: [Word; 5], start: [Word; 2]) -> [Word; 4] {
    let ([a, b, c, d, e, t], [f, g, h, i, j]) = (ring, crcs);
    let (j, h) = (j + (i << 32), h + (g << 32));
    let (a, b, c, d) = (combine(a, j), b + h, combine(c, f) + i, combine(d, e + start[0]));
    let (j, i) = (j + e, i + combine(h, t));
    let (e, f, g) = (combine(a, d) + j, combine(b, c) + a, combine(j, i) + c);
    let scramble = |value| shift_mix(value * K0) * K0;
    let first = e + f + g + h;
    let a = scramble(a + g) + b;
    let second = start[1] + a + first;
    let a = scramble(a) + c;
    [first, second, a + second, scramble(a + e) + a + second]
}
