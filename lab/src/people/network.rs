//! The network of `core/src/play/human/network.rs` in floats, with its gradient.

use inlay_core::unstable::Random;
use inlay_core::unstable::human::{self, Input, SCALES};

use crate::train::floats::dot;

/// Its weights lie in the order of the engine's: the rows, the second layer, and the outputs'.
#[derive(Clone)]
pub struct Network<const INPUTS: usize, const FIRST: usize, const SECOND: usize> {
    pub weights: Vec<f32>,
}

/// The activations for one move.
#[derive(Clone, Copy)]
pub struct Pass<const FIRST: usize, const SECOND: usize> {
    first: [f32; FIRST],
    second: [f32; SECOND],
    /// The logit, and the alertness before it is rectified.
    pub outputs: [f32; 2],
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N], times: f32) {
    for lane in 0..N {
        sum[lane] += times * row[lane];
    }
    // Or the compiler would vectorise the caller's loop instead of this one.
    std::hint::black_box(());
}

#[inline(always)]
fn share(steps: i32) -> f32 {
    steps as f32 / Input::STEPS as f32
}

impl<const INPUTS: usize, const FIRST: usize, const SECOND: usize> Network<INPUTS, FIRST, SECOND> {
    const SECOND_AT: usize = INPUTS;
    const OUTPUTS_AT: usize = INPUTS + SECOND;
    const LAST_AT: usize = (Self::OUTPUTS_AT + 2) * FIRST;

    pub fn zeroed() -> Self {
        Self { weights: vec![0.0; Self::LAST_AT + 2 * SECOND] }
    }

    pub fn new(random: &mut Random) -> Self {
        let mut network = Self::zeroed();
        for (index, weight) in network.weights.iter_mut().enumerate() {
            let spread = if index < INPUTS * FIRST { 0.08 } else { 0.25 };
            *weight = spread * (random.below(2001) as f32 / 1000.0 - 1.0);
        }
        // A rectified output that began below 0 would never learn.
        network.weights[(Self::OUTPUTS_AT + 1) * FIRST] = 1.5;
        network
    }

    /// 1.0 in the weight at `index`.
    pub fn scale(index: usize) -> f32 {
        let layer = [Self::SECOND_AT, Self::OUTPUTS_AT].iter().filter(|&&at| index >= at * FIRST);
        SCALES[layer.count()] as f32
    }

    pub fn quantised(&self) -> human::Network<INPUTS, FIRST, SECOND> {
        let byte =
            |(index, weight): (usize, &f32)| (weight * Self::scale(index)).round() as i8 as u8;
        *bytemuck::from_bytes(&self.weights.iter().enumerate().map(byte).collect::<Vec<_>>())
    }

    #[inline(always)]
    fn parts(&self) -> (&[[f32; FIRST]], &[[f32; SECOND]]) {
        let (wide, last) = self.weights.split_at(Self::LAST_AT);
        (wide.as_chunks().0, last.as_chunks().0)
    }

    /// The inputs' rows and shares of the next. Those beyond its rows are the other network's.
    #[inline(always)]
    fn places(inputs: &[Input]) -> impl Iterator<Item = (usize, i32)> {
        inputs.iter().map(|input| input.place()).take_while(|&(row, _)| row < INPUTS)
    }

    #[inline(always)]
    pub fn forward(&self, inputs: &[Input]) -> Pass<FIRST, SECOND> {
        let ((wide, last), mut first) = (self.parts(), [0.0; FIRST]);
        for (row, past) in Self::places(inputs) {
            add(&mut first, &wide[row], 1.0 - share(past));
            if past > 0 {
                add(&mut first, &wide[row + 1], share(past));
            }
        }
        for sum in &mut first {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        first[0] = 1.0;
        let mut second = [0.0; SECOND];
        for (neuron, weights) in second.iter_mut().zip(&wide[Self::SECOND_AT..]) {
            *neuron = dot(&first, weights).max(0.0);
        }
        let output = |index: usize| {
            dot(&first, &wide[Self::OUTPUTS_AT + index]) + dot(&second, &last[index])
        };
        Pass { first, second, outputs: [output(0), output(1)] }
    }

    /// Adds to `gradient`, given the loss's `slopes` at the outputs.
    #[inline(always)]
    pub fn backward(
        &self,
        inputs: &[Input],
        pass: &Pass<FIRST, SECOND>,
        slopes: [f32; 2],
        gradient: &mut Self,
    ) {
        let (wide, last) = self.parts();
        let (to_wide, to_last) = gradient.weights.split_at_mut(Self::LAST_AT);
        let (to_wide, to_last) =
            (to_wide.as_chunks_mut::<FIRST>().0, to_last.as_chunks_mut::<SECOND>().0);
        let (mut at_first, mut at_second) = ([0.0; FIRST], [0.0; SECOND]);
        for (index, slope) in slopes.into_iter().enumerate() {
            add(&mut to_wide[Self::OUTPUTS_AT + index], &pass.first, slope);
            add(&mut to_last[index], &pass.second, slope);
            add(&mut at_first, &wide[Self::OUTPUTS_AT + index], slope);
            add(&mut at_second, &last[index], slope);
        }
        for neuron in (0..SECOND).filter(|&neuron| pass.second[neuron] > 0.0) {
            add(&mut to_wide[Self::SECOND_AT + neuron], &pass.first, at_second[neuron]);
            add(&mut at_first, &wide[Self::SECOND_AT + neuron], at_second[neuron]);
        }
        for (slope, activation) in at_first.iter_mut().zip(pass.first) {
            *slope = if activation > 0.0 { *slope } else { 0.0 };
        }
        at_first[0] = 0.0;
        for (row, past) in Self::places(inputs) {
            add(&mut to_wide[row], &at_first, 1.0 - share(past));
            if past > 0 {
                add(&mut to_wide[row + 1], &at_first, share(past));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use inlay_core::Position;
    use inlay_core::unstable::human::{BIT, Glance, ROWS, Recent, Reference, Speed, View};

    use super::*;

    #[test]
    fn it_agrees_with_the_engines_network_and_with_its_own_gradient() {
        let (position, shallow) = (&Position::start(), [20, 30]);
        let mv = position.legal_moves()[0];
        let reference = &Reference { best_move: mv, depth: 3, deep: 25, shallow };
        let glance = Glance { at_once: -10, threat: 70, shallow: [5, -40] };
        let (recent, speed) = (Recent::UNKNOWN, Speed::Slower);
        let view = View { position, recent, reference, rating: 1234, speed };
        let mut inputs = view.basic_inputs(mv, &glance);
        view.add_rich_inputs(mv, &glance, &mut inputs);

        let network = Network::<ROWS, 32, 16>::new(&mut Random::new(1));
        let (pass, opinion) = (network.forward(&inputs), network.quantised().opinion(&inputs));
        for (float, integer) in pass.outputs.into_iter().zip([opinion.logit, opinion.alertness]) {
            assert!((float - integer as f32 / BIT as f32).abs() < 0.1, "{float} {integer}");
        }

        let mut gradient = Network::zeroed();
        network.backward(&inputs, &pass, [1.0, -2.0], &mut gradient);
        let loss = |outputs: [f32; 2]| outputs[0] - 2.0 * outputs[1];
        for index in (0..400).chain(ROWS * 32..network.weights.len()) {
            let mut moved = network.clone();
            moved.weights[index] += 0.001;
            let slope = (loss(moved.forward(&inputs).outputs) - loss(pass.outputs)) / 0.001;
            assert!((slope - gradient.weights[index]).abs() < 0.01, "{index}");
        }
    }
}
