//! The way of samples through the network: forward to the loss, and back to its gradient.

use inlay_core::unstable::{MOTIF_WIDTH, output_bucket, visit_motifs};
use inlay_core::{Color, Position};

use super::accumulator::Accumulator;
use super::floats::{Floats, LANES, dot, each, update, vectorised};
use super::head::Head;
use super::stretch::Stretch;
use super::weights::{Layer, Weights};

/// The cells of a run of 32 neurons, and those of a motif's row that are summed in registers.
const RUN: usize = 32 / LANES;
const TILE: usize = MOTIF_WIDTH / LANES;

/// The sum of the squared errors on `stretches`. Its gradient is added to `gradient`, if given.
pub fn loss(weights: &Weights, stretches: &[Stretch], mut gradient: Option<&mut Weights>) -> f64 {
    vectorised(
        #[inline(always)]
        || {
            let (mut pass, mut sum) = (Pass::new(weights), 0.0);
            for stretch in stretches {
                sum += f64::from(pass.along(stretch, gradient.as_deref_mut()));
            }
            sum
        },
    )
}

/// The network's output for `position`, before the sigmoid.
#[cfg(test)]
pub fn output(weights: &Weights, position: &Position) -> f32 {
    let mut pass = Pass::new(weights);
    pass.accumulators.iter_mut().for_each(|accumulator| accumulator.begin(weights, position));
    pass.forward(position)
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// What is kept of a sample from the way forward for the way back. Of two sides, the side to move
/// comes first.
struct Pass<'a> {
    weights: &'a Weights,
    /// By colour.
    accumulators: [Accumulator; 2],
    motifs: Vec<[usize; 2]>,
    /// Each side's accumulator with the motifs added, clipped; on the way back, its slopes.
    neurons: [Vec<Floats>; 2],
    activations: Vec<Floats>,
    slopes: Vec<Floats>,
    bucket: usize,
    head: Option<Head>,
}

impl<'a> Pass<'a> {
    fn new(weights: &'a Weights) -> Self {
        let (shape, zeros) = (&weights.shape, |length| vec![Floats::ZERO; length / LANES]);
        Self {
            weights,
            accumulators: Color::ALL.map(|color| Accumulator::new(color, shape)),
            motifs: Vec::new(),
            neurons: [shape.width; 2].map(zeros),
            activations: zeros(shape.activations()),
            slopes: zeros(shape.activations()),
            bucket: 0,
            head: None,
        }
    }

    /// The sum of the squared errors along `stretch`.
    #[inline(always)]
    fn along(&mut self, stretch: &Stretch, mut gradient: Option<&mut Weights>) -> f32 {
        let (mut last, mut sum) = (None::<Position>, 0.0);
        for (position, target) in stretch.samples() {
            for accumulator in &mut self.accumulators {
                match &last {
                    Some(last) => {
                        accumulator.follow(
                            self.weights,
                            gradient.as_deref_mut(),
                            [last, &position],
                        );
                    }
                    None => accumulator.begin(self.weights, &position),
                }
            }
            let expected = sigmoid(self.forward(&position));
            let error = expected - target;
            sum += error * error;
            if let Some(gradient) = &mut gradient {
                self.backward(&position, 2.0 * error * expected * (1.0 - expected), gradient);
            }
            last = Some(position);
        }
        if let Some(last) = &last {
            for accumulator in &self.accumulators {
                accumulator.end(gradient.as_deref_mut(), last);
            }
        }
        sum
    }

    /// The output before the sigmoid.
    #[inline(always)]
    fn forward(&mut self, position: &Position) -> f32 {
        let (weights, us) = (self.weights, position.side_to_move());
        let sides = [&self.accumulators[us.index()], &self.accumulators[(!us).index()]];
        if weights.shape.motifs {
            let (ours, theirs) = (sides[0].view(position), sides[1].view(position));
            self.motifs.clear();
            visit_motifs(
                position,
                #[inline(always)]
                |motif| self.motifs.push([ours.motif(motif), theirs.motif(motif)]),
            );
        }
        let tiles = weights.shape.motif_width() / MOTIF_WIDTH;
        let rows = weights[Layer::Motifs].cells.as_chunks::<TILE>().0;
        for (side, neurons) in self.neurons.iter_mut().enumerate() {
            let (reached, others) = sides[side].values.split_at(tiles * TILE);
            for (tile, &(mut sums)) in reached.as_chunks::<TILE>().0.iter().enumerate() {
                for motif in &self.motifs {
                    update(&mut sums, &rows[motif[side] * tiles + tile], |sum, row| *sum += row);
                }
                update(&mut neurons[tile * TILE..], &sums, |neuron, sum| *neuron = sum.clipped());
            }
            update(&mut neurons[tiles * TILE..], others, |neuron, sum| *neuron = sum.clipped());
        }
        self.activate();

        self.bucket = output_bucket(position.occupied().count(), weights.shape.output_buckets);
        let mut output = weights[Layer::OutputBiases][0][0].0[self.bucket]
            + dot(&weights[Layer::Outputs][self.bucket], &self.activations);
        if weights.shape.head {
            let head = Head::forward(weights, self.bucket, &self.activations);
            output += self.head.insert(head).output(weights);
        }
        output
    }

    /// Pairwise products in the engine's blocks, or SCReLU.
    #[inline(always)]
    fn activate(&mut self) {
        for (side, neurons) in self.neurons.iter().enumerate() {
            if self.weights.shape.head {
                let blocks = self.activations.as_chunks_mut::<RUN>().0.as_chunks_mut::<2>().0;
                let pairs = neurons.as_chunks::<RUN>().0.as_chunks().0;
                for (block, [left, right]) in blocks.iter_mut().zip(pairs) {
                    each(
                        RUN,
                        #[inline(always)]
                        |cell| block[side][cell] = left[cell] * right[cell],
                    );
                }
            } else {
                let squares = &mut self.activations[side * neurons.len()..];
                update(squares, neurons, |square, neuron| *square = neuron * neuron);
            }
        }
    }

    /// Adds the gradient of the last sample, for which the loss has `slope` at the output.
    #[inline(always)]
    fn backward(&mut self, position: &Position, slope: f32, gradient: &mut Weights) {
        let (weights, bucket, us) = (self.weights, self.bucket, position.side_to_move());
        gradient[Layer::OutputBiases][0][0].0[bucket] += slope;
        update(&mut gradient[Layer::Outputs][bucket], &self.activations, |sum, activation| {
            *sum += activation * slope;
        });
        update(&mut self.slopes, &weights[Layer::Outputs][bucket], |at, row| *at = row * slope);
        if let Some(head) = &self.head {
            head.backward(weights, gradient, slope, &self.activations, &mut self.slopes);
        }
        self.back_through_activation();

        let tiles = weights.shape.motif_width() / MOTIF_WIDTH;
        let rows = gradient[Layer::Motifs].cells.as_chunks_mut::<TILE>().0;
        for (side, (slopes, color)) in self.neurons.iter().zip([us, !us]).enumerate() {
            update(&mut self.accumulators[color.index()].slopes, slopes, |sum, at| *sum += at);
            for (tile, &slopes) in slopes.as_chunks::<TILE>().0[..tiles].iter().enumerate() {
                for motif in &self.motifs {
                    update(&mut rows[motif[side] * tiles + tile], &slopes, |sum, at| *sum += at);
                }
            }
        }
    }

    /// Replaces the neurons by the slopes at them.
    #[inline(always)]
    fn back_through_activation(&mut self) {
        for (side, neurons) in self.neurons.iter_mut().enumerate() {
            if self.weights.shape.head {
                let blocks = self.slopes.as_chunks::<RUN>().0.as_chunks::<2>().0;
                let pairs = neurons.as_chunks_mut::<RUN>().0.as_chunks_mut().0;
                for (block, [lefts, rights]) in blocks.iter().zip(pairs) {
                    each(
                        RUN,
                        #[inline(always)]
                        |cell| {
                            let (slope, left, right) =
                                (block[side][cell], lefts[cell], rights[cell]);
                            lefts[cell] = (slope * right).unless_clipped(left);
                            rights[cell] = (slope * left).unless_clipped(right);
                        },
                    );
                }
            } else {
                let slopes = &self.slopes[side * neurons.len()..];
                update(
                    neurons,
                    slopes,
                    #[inline(always)]
                    |neuron, slope| {
                        *neuron = (slope * *neuron * 2.0).unless_clipped(*neuron);
                    },
                );
            }
        }
    }
}
