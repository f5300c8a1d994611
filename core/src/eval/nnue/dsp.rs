//! The network on a Cortex-M4 or M7, whose DSP instructions work on two 16-bit lanes at once.

use core::arch::asm;

use bytemuck::{must_cast_mut, must_cast_ref};

use super::{Run, Weights};

/// Four neurons: the first and second in one word, and the third and fourth in the next.
type Four = [u32; 2];

/// One instruction that reads registers and writes one.
macro_rules! instruction {
    ($text:literal, $($input:expr),+) => {{
        let output: u32;
        // SAFETY: it touches no memory, and the target has the instruction.
        unsafe { asm!($text, lateout(reg) output, $(in(reg) $input,)+ options(pure, nomem, nostack)) };
        output
    }};
}

#[inline(always)]
fn word(weights: &Weights, index: usize) -> u32 {
    u32::from_le_bytes(must_cast_ref::<_, [[u8; 4]; 8]>(weights)[index])
}

/// Widens four weights. The first and third share a word, and so do the second and fourth.
#[inline(always)]
fn widen(weights: u32) -> (u32, u32) {
    (instruction!("sxtb16 {}, {}", weights), instruction!("sxtb16 {}, {}, ror #8", weights))
}

/// `after = before + added - removed`, for one run.
#[inline(always)]
pub fn combine<const A: usize, const R: usize>(
    after: &mut Run,
    before: &Run,
    added: [&Weights; A],
    removed: [&Weights; R],
) {
    let sum = |rows: &[&Weights], index| {
        rows[1..].iter().fold(widen(word(rows[0], index)), |(even, odd), row| {
            let weights = word(row, index);
            let even = instruction!("sxtab16 {}, {}, {}", even, weights);
            (even, instruction!("sxtab16 {}, {}, {}, ror #8", odd, weights))
        })
    };
    let before = must_cast_ref::<_, [Four; 8]>(before);
    for (index, after) in must_cast_mut::<_, [Four; 8]>(after).iter_mut().enumerate() {
        let (gained, lost) = (sum(&added, index), sum(&removed, index));
        let even = instruction!("ssub16 {}, {}, {}", gained.0, lost.0);
        let odd = instruction!("ssub16 {}, {}, {}", gained.1, lost.1);
        let first = instruction!("pkhbt {}, {}, {}, lsl #16", even, odd);
        let second = instruction!("pkhtb {}, {}, {}, asr #16", odd, even);
        *after = [
            instruction!("sadd16 {}, {}, {}", before[index][0], first),
            instruction!("sadd16 {}, {}, {}", before[index][1], second),
        ];
    }
}

#[inline(never)]
pub fn weighted_squares(values: &[Run], weights: &[Weights]) -> i32 {
    const { assert!(super::ACTIVE_ONE == (1 << 7) - 1) };
    let mut sum = 0;
    for (values, weights) in values.iter().zip(weights) {
        for (index, values) in must_cast_ref::<_, [Four; 8]>(values).iter().enumerate() {
            let first = instruction!("usat16 {}, #7, {}", values[0]);
            let second = instruction!("usat16 {}, #7, {}", values[1]);
            let (even, odd) = widen(word(weights, index));
            let product = instruction!("smulbb {}, {}, {}", first, even);
            sum = instruction!("smlabb {}, {}, {}, {}", product, first, sum);
            let product = instruction!("smultb {}, {}, {}", first, odd);
            sum = instruction!("smlabt {}, {}, {}, {}", product, first, sum);
            let product = instruction!("smulbt {}, {}, {}", second, even);
            sum = instruction!("smlabb {}, {}, {}, {}", product, second, sum);
            let product = instruction!("smultt {}, {}, {}", second, odd);
            sum = instruction!("smlabt {}, {}, {}, {}", product, second, sum);
        }
    }
    sum as i32
}
