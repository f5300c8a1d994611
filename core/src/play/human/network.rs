//! The network that judges a move by its looks: two layers of rectified neurons, and two outputs.

use bytemuck::{Pod, Zeroable, must_cast};

use super::features::{BASIC_ROWS, Input, ROWS};
use super::logarithms::BIT;
use super::openings::OPENINGS;

/// 1.0 in the weights of the first layer, the second, and the outputs.
pub const SCALES: [i32; 3] = [64, 64, 32];

/// The weights of a network with so many input rows, and neurons in its two layers.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Network<const INPUTS: usize, const FIRST: usize, const SECOND: usize> {
    /// What each input adds to the first layer.
    pub rows: [[i8; FIRST]; INPUTS],
    /// The weights of the second layer's neurons. The first layer's neuron 0 is always 1: a bias.
    pub second: [[i8; FIRST]; SECOND],
    /// Each output's weights for the first layer.
    pub from_first: [[i8; FIRST]; 2],
    /// And for the second.
    pub from_second: [[i8; SECOND]; 2],
}

// SAFETY: all of its fields are arrays of bytes, so it has no padding and any bytes make one.
unsafe impl<const I: usize, const F: usize, const S: usize> Zeroable for Network<I, F, S> {}
// SAFETY: likewise.
unsafe impl<const I: usize, const F: usize, const S: usize> Pod for Network<I, F, S> {}

/// The network of the full and small profiles.
pub type Rich = Network<ROWS, 32, 16>;
/// That of the tiny profile.
pub type Basic = Network<BASIC_ROWS, 8, 2>;

/// The length of the model's file.
pub const FILE_BYTES: usize = size_of::<Rich>() + size_of::<Basic>() + 5 * OPENINGS;
/// The two networks, and then the prior for the opening. Each part is copied out, so that a profile
/// links only what it reads.
pub const FILE: &[u8; FILE_BYTES] = include_bytes!("../../../nets/people.bin");
pub static RICH: Rich = must_cast::<[u8; size_of::<Rich>()], _>(*FILE.first_chunk().unwrap());
pub static BASIC: Basic = must_cast::<[u8; size_of::<Basic>()], _>(
    *FILE.split_at(size_of::<Rich>()).1.first_chunk().unwrap(),
);

/// What a person makes of a move before calculating it. Both have 1.0 at [`BIT`].
#[derive(Clone, Copy)]
pub struct Opinion {
    /// The move's logit, if a deeper search finds nothing wrong with it.
    pub logit: i32,
    /// What the logit loses for each unit of a fault. It is never negative.
    pub alertness: i32,
}

impl<const INPUTS: usize, const FIRST: usize, const SECOND: usize> Network<INPUTS, FIRST, SECOND> {
    /// Runs the network. Activations have 1.0 at [`BIT`].
    #[inline(always)]
    pub fn opinion(&self, inputs: &[Input]) -> Opinion {
        let mut first = [0; FIRST];
        for (row, past) in inputs.iter().map(|input| input.place()) {
            for (weights, share) in self.rows.iter().skip(row).zip([Input::STEPS - past, past]) {
                for (sum, &weight) in first.iter_mut().zip(weights) {
                    *sum += share * i32::from(weight);
                }
            }
        }
        for sum in &mut first {
            *sum = (*sum).max(0) / (Input::STEPS * SCALES[0] / BIT);
        }
        first[0] = BIT;
        let mut second = [0; SECOND];
        for (neuron, weights) in second.iter_mut().zip(&self.second) {
            *neuron = dot(&first, weights).max(0) / SCALES[1];
        }
        let output = |index: usize| {
            (dot(&first, &self.from_first[index]) + dot(&second, &self.from_second[index]))
                / SCALES[2]
        };
        Opinion { logit: output(0), alertness: output(1).max(0) }
    }
}

#[inline(never)]
fn dot(activations: &[i32], weights: &[i8]) -> i32 {
    activations
        .iter()
        .zip(weights)
        .map(|(activation, &weight)| activation * i32::from(weight))
        .sum()
}
