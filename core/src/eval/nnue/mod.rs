//! The efficiently updatable neural network.
//!
//! Each side sees the board from its own end, mirrored so that its king is on files a to d. Every
//! piece in that view adds one row of weights to the side's accumulator, so a move changes two or
//! three rows. The position's motifs add shorter rows. The two accumulators then go through SCReLU
//! to one output neuron, whose weights the number of pieces and the contexts choose, and to a scale
//! factor for that.

mod accumulators;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod contexts;
#[cfg(arm_dsp)]
mod dsp;
mod embedded;
mod features;
mod header;
mod motif_sums;
mod motifs;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod network;
mod scalar;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

pub use accumulators::Accumulators;
#[cfg(feature = "unstable")]
pub use contexts::{CONTEXTS, contexts};
#[cfg(feature = "unstable")]
pub use features::{FEATURES, View, output_bucket};
#[cfg(feature = "unstable")]
pub use header::{Header, checksum};
#[cfg(feature = "unstable")]
pub use motifs::{MOTIF_WIDTH, MOTIFS, Motif, Structure, for_each_structural_motif, visit_motifs};
pub use network::Network;
#[cfg(feature = "unstable")]
pub use network::{OUTPUT_ONE, SCALE_FACTORS, SCALE_ONE, SWING_ONE};

use crate::board::{Compact, Sliders};

/// The 1.0 of an input's weights and of an accumulator, which is clipped there.
pub const ACTIVE_ONE: i16 = 127;

/// A run of 32 neurons: one cache line, and one register of the widest back end.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Run(pub [i16; 32]);

impl Run {
    fn of(weights: &Weights) -> Self {
        Self(weights.map(i16::from))
    }

    #[inline(always)]
    fn lanewise<T: Copy + Into<i16>>(
        mut self,
        others: &[T; 32],
        operation: impl Fn(i16, i16) -> i16,
    ) -> Self {
        for (lane, &other) in self.0.iter_mut().zip(others) {
            *lane = operation(*lane, other.into());
        }
        self
    }
}

/// The weights of one run.
pub type Weights = [i8; 32];

#[cfg(arm_dsp)]
use dsp as target;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use neon as target;
#[cfg(not(any(
    arm_dsp,
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
use scalar as target;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use wasm as target;

/// The arithmetic of a back end. Compilers vectorise the additions of rows by themselves, but not
/// these, for which they would widen every lane first.
pub trait Simd: Sliders {
    /// Whether the motifs' sums of both sides outnumber its registers, and so are made in turn.
    const LISTS_MOTIFS: bool = false;

    /// SCReLU and the output layer: the wrapping sum of `weight * clipped(value)²`. A weight
    /// times one clipped value fits sixteen bits.
    #[inline(always)]
    fn weighted_squares(self, values: &[Run], weights: &[Weights]) -> i32 {
        let sum = target::weighted_squares(values, weights);
        debug_assert_eq!(sum, scalar::weighted_squares(values, weights));
        sum
    }

    /// The sum of the products.
    #[inline(always)]
    fn dot(self, values: &[i16; 32], weights: &Weights) -> i32 {
        values
            .iter()
            .zip(weights)
            .map(|(&value, &weight)| i32::from(value) * i32::from(weight))
            .sum()
    }
}

impl Simd for Compact {}
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
impl Simd for crate::backend::Magic {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::{Backend, dispatch};
    use crate::random::Random;

    #[test]
    fn every_back_end_sums_alike_even_at_the_extremes() {
        let mut random = Random::new(1);
        for spread in [2, 300, 65_536] {
            let mut value = |()| (126 + random.below(spread) - spread.min(250) / 2) as i16;
            let values = [(); 32].map(|()| Run([(); 32].map(&mut value)));
            let mut weight = |()| (random.below(spread.min(256)) as i32 - 128) as i8;
            let weights = [(); 32].map(|()| [(); 32].map(&mut weight));
            let lanes = values.iter().flat_map(|run| run.0).zip(weights.concat());
            let exact: i64 =
                lanes.map(|(v, w)| i64::from(v).clamp(0, 127).pow(2) * i64::from(w)).sum();
            for backend in Backend::supported() {
                let sum = dispatch!(backend, |cpu| cpu.weighted_squares(&values, &weights));
                assert_eq!(sum, exact as i32, "{}", backend.name());
            }
        }
    }

    #[test]
    fn every_back_end_finds_the_same_dot_product() {
        let values = core::array::from_fn(|lane| 100 * lane as i16 - 700);
        let weights = core::array::from_fn(|lane| (8 * lane as i32 - 128) as i8);
        for backend in Backend::supported() {
            assert_eq!(dispatch!(backend, |cpu| cpu.dot(&values, &weights)), 2_073_600);
        }
    }
}
