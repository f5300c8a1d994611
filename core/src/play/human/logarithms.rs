//! Logarithms and powers of two in integers, so that a level plays alike on every processor.

/// 1.0 in a logarithm or a logit: twice as much, or twice as likely.
pub const BIT: i32 = 256;

/// A parabola through the ends of each doubling follows both curves to about 1%.
fn bulge(fraction: i32) -> i32 {
    fraction * (BIT - fraction) * 88 / (BIT * BIT)
}

/// The logarithm of `number`, which is from 1 to 2²³.
pub fn log2(number: i32) -> i32 {
    let whole = (number | 1).ilog2();
    let fraction = ((number * BIT) >> whole) - BIT;
    whole as i32 * BIT + fraction + bulge(fraction)
}

/// A logarithmic scale for either sign, on which `unit` is one [`BIT`] from 0.
#[inline(never)]
pub fn compressed(value: i32, unit: i32) -> i32 {
    value.signum() * (log2(value.abs() + unit) - log2(unit))
}

/// Two to the power of `logit`, which is at most 0, with 1.0 at 2²².
pub fn exp2(logit: i32) -> u32 {
    let fraction = logit.rem_euclid(BIT);
    let mantissa = (BIT + fraction - bulge(fraction)) as u32;
    (mantissa << 14).checked_shr(logit.div_euclid(BIT).unsigned_abs()).unwrap_or(0)
}

/// Gumbel noise from twelve random bits. The move whose logit is the highest with such noise is a
/// draw from the softmax of all logits, so no list of them is needed.
pub fn gumbel(bits: u32) -> i32 {
    let surprise = 13 * BIT - log2(2 * (bits % (1 << 12)) as i32 + 1);
    -log2(surprise.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn both_curves_are_near_the_real_ones() {
        for number in (1..1 << 23).step_by(997) {
            let real = f64::from(number).log2() * f64::from(BIT);
            assert!((f64::from(log2(number)) - real).abs() < 5.0, "{number}");
        }
        for logit in -12 * BIT..=0 {
            let real = (22.0 + f64::from(logit) / f64::from(BIT)).exp2();
            assert!((f64::from(exp2(logit)) / real - 1.0).abs() < 0.01, "{logit}");
        }
        assert_eq!(exp2(-1000 * BIT), 0);
        assert_eq!([-300, 0, 100].map(|value| compressed(value, 100)), [-2 * BIT, 0, BIT]);
    }

    #[test]
    fn the_highest_noisy_logit_is_a_draw_from_the_softmax() {
        let (logits, mut random, mut wins) = ([0, BIT, 2 * BIT, 0], Random::new(1), [0; 4]);
        for _ in 0..80_000 {
            let noisy = logits.map(|logit| logit + gumbel(random.bits() as u32));
            wins[(0..4).max_by_key(|&index| noisy[index]).unwrap()] += 1;
        }
        for (won, expected) in wins.into_iter().zip([10_000_u32, 20_000, 40_000, 10_000]) {
            assert!(expected.abs_diff(won) < 600, "{wins:?}");
        }
    }
}
