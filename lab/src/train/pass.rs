//! The way of samples through the network: forward to the loss, and back to its gradient.

use inlay_core::unstable::{MOTIF_WIDTH, Motif, SCALE_FACTORS, SCALE_ONE, Structure};
use inlay_core::unstable::{contexts, for_each_structural_motif, output_bucket, visit_motifs};
use inlay_core::{Color, Position};

use super::accumulator::Accumulator;
use super::floats::{Floats, LANES, each, update, vectorised, weighted_squares};
use super::quantise;
use super::stretch::Stretch;
use super::weights::{Layer, Weights};
use crate::games::sigmoid;

/// The cells of a motif's row, which are summed in registers.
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
    Pass::new(weights).forward(position, None)
}

/// What is kept of a sample from the way forward for the way back. Of two sides, the side to move
/// comes first.
pub struct Pass<'a> {
    weights: &'a Weights,
    /// By colour.
    accumulators: [Accumulator; 2],
    /// The position that they stand for.
    last: Option<Position>,
    /// Its structure, the motifs of that, and the rows of its other motifs.
    structure: Option<Structure>,
    structural_motifs: Vec<Motif>,
    motifs: Vec<[usize; 2]>,
    /// Each side's accumulator with the motifs added, clipped; on the way back, its slopes.
    pub neurons: [Vec<Floats>; 2],
    pub bucket: usize,
    /// The rows of its contexts, and the sum of those and its bucket's.
    contexts: Option<[usize; 4]>,
    outputs: Vec<Floats>,
    /// The two outputs, whose product is the network's. The factor isn't yet within its limits.
    lead: f32,
    factor: f32,
}

impl<'a> Pass<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        let (shape, zeros) = (&weights.shape, |length| vec![Floats::ZERO; length / LANES]);
        Self {
            weights,
            accumulators: Color::ALL.map(|color| Accumulator::new(color, shape)),
            last: None,
            structure: None,
            structural_motifs: Vec::new(),
            motifs: Vec::new(),
            neurons: [shape.width; 2].map(zeros),
            bucket: 0,
            contexts: None,
            outputs: zeros(2 * shape.width),
            lead: 0.0,
            factor: 1.0,
        }
    }

    /// The sum of the squared errors along `stretch`.
    #[inline(always)]
    fn along(&mut self, stretch: &Stretch, mut gradient: Option<&mut Weights>) -> f32 {
        let mut sum = 0.0;
        for (position, target) in stretch.samples() {
            let expected = sigmoid(self.forward(&position, gradient.as_deref_mut()));
            let error = expected - target;
            sum += error * error;
            if let Some(gradient) = &mut gradient {
                self.backward(&position, 2.0 * error * expected * (1.0 - expected), gradient);
            }
        }
        self.leave(gradient);
        sum
    }

    /// Steps to `position`, and gives the output before the sigmoid.
    #[inline(always)]
    pub fn forward(&mut self, position: &Position, mut gradient: Option<&mut Weights>) -> f32 {
        for accumulator in &mut self.accumulators {
            match &self.last {
                Some(last) => {
                    accumulator.follow(self.weights, gradient.as_deref_mut(), [last, position]);
                }
                None => accumulator.begin(self.weights, position),
            }
        }
        if self.weights.shape.motifs {
            self.follow_structure(position, gradient);
        }
        self.last = Some(position.clone());
        self.choose_outputs(position);
        self.output(position)
    }

    #[inline(always)]
    fn follow_structure(&mut self, position: &Position, mut gradient: Option<&mut Weights>) {
        let structure = Some(Structure::of(position));
        let is_new = std::mem::replace(&mut self.structure, structure) != structure;
        let motifs = &mut self.structural_motifs;
        if is_new {
            motifs.clear();
            for_each_structural_motif(position, |motif| motifs.push(motif));
        }
        for accumulator in &mut self.accumulators {
            if is_new || accumulator.lacks_motifs() {
                accumulator.set_motifs(self.weights, gradient.as_deref_mut(), position, motifs);
            }
        }
    }

    /// Completes the gradient of the steps so far. The next begins afresh.
    #[inline(always)]
    pub fn leave(&mut self, mut gradient: Option<&mut Weights>) {
        if let Some(last) = self.last.take() {
            for accumulator in &self.accumulators {
                accumulator.end(gradient.as_deref_mut(), &last);
            }
        }
    }

    #[inline(always)]
    fn choose_outputs(&mut self, position: &Position) {
        let (weights, limit) = (self.weights, quantise::limit(Layer::Outputs));
        self.bucket = output_bucket(position.occupied().count(), weights.shape.output_buckets);
        self.contexts = weights.shape.motifs.then(|| contexts(position));
        let bucket = &weights[Layer::Outputs][self.bucket];
        let Some(contexts) = self.contexts else { return self.outputs.copy_from_slice(bucket) };
        let rows = contexts.map(|context| &weights[Layer::Contexts][context]);
        each(
            bucket.len(),
            #[inline(always)]
            |cell| {
                let sum =
                    bucket[cell] + rows[0][cell] + rows[1][cell] + rows[2][cell] + rows[3][cell];
                self.outputs[cell] = sum.within(-limit, limit);
            },
        );
    }

    #[inline(always)]
    fn output(&mut self, position: &Position) -> f32 {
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
        let rows = weights[Layer::Motifs].cells.as_chunks::<TILE>().0;
        let outputs = self.outputs.chunks(weights.shape.width / LANES);
        let mut output = weights[Layer::OutputBiases][0][0].0[self.bucket];
        for (side, (neurons, outputs)) in self.neurons.iter_mut().zip(outputs).enumerate() {
            update(neurons, &sides[side].values, |neuron, sum| *neuron = sum.clipped());
            if let Some(&(mut sums)) = sides[side].values.first_chunk::<TILE>() {
                for motif in &self.motifs {
                    update(&mut sums, &rows[motif[side]], |sum, row| *sum += row);
                }
                update(neurons, &sums, |neuron, sum| *neuron = sum.clipped());
            }
            output += weighted_squares(neurons, outputs);
        }
        (self.lead, self.factor) = (output, 1.0);
        if weights.shape.motifs {
            for (side, neurons) in self.neurons.iter().enumerate() {
                let row = &weights[Layer::ScaleFactor][scale_row(output, side)];
                self.factor += weighted_squares(&neurons[..TILE], row);
            }
        }
        output * limited(self.factor)
    }

    /// Adds the gradient of the last sample, for which the loss has `slope` at the output.
    #[inline(always)]
    pub fn backward(&mut self, position: &Position, slope: f32, gradient: &mut Weights) {
        let (weights, bucket, us) = (self.weights, self.bucket, position.side_to_move());
        let (factor, mut at_factor) = (limited(self.factor), slope * self.lead);
        // Beyond its limits the factor only follows a slope that leads back.
        if at_factor * (self.factor - factor) < 0.0 {
            at_factor = 0.0;
        }
        let slope = slope * factor;
        gradient[Layer::OutputBiases][0][0].0[bucket] += slope;
        for (side, (neurons, color)) in self.neurons.iter_mut().zip([us, !us]).enumerate() {
            let cells = neurons.len();
            let mut through_factor = [Floats::ZERO; TILE];
            if weights.shape.motifs {
                let row = scale_row(self.lead, side);
                let at_row = &mut gradient[Layer::ScaleFactor][row];
                for (cell, &weight) in weights[Layer::ScaleFactor][row].iter().enumerate() {
                    let (neuron, half) = (neurons[cell], neurons[cell] * at_factor);
                    at_row[cell] += half * neuron;
                    through_factor[cell] = ((half + half) * weight).unless_clipped(neuron);
                }
            }
            for context in self.contexts.into_iter().flatten() {
                let at_row = &mut gradient[Layer::Contexts][context][side * cells..];
                update(at_row, neurons, |sum, neuron| *sum += neuron * neuron * slope);
            }
            let outputs = &self.outputs[side * cells..][..cells];
            let at_outputs = &mut gradient[Layer::Outputs][bucket][side * cells..][..cells];
            let at_inputs = &mut self.accumulators[color.index()].slopes[..cells];
            each(
                cells,
                #[inline(always)]
                |cell| {
                    let (neuron, half) = (neurons[cell], neurons[cell] * slope);
                    at_outputs[cell] += half * neuron;
                    neurons[cell] = ((half + half) * outputs[cell]).unless_clipped(neuron);
                    at_inputs[cell] += neurons[cell];
                },
            );
            update(neurons, &through_factor, |sum, slope| *sum += slope);
            update(at_inputs, &through_factor, |sum, slope| *sum += slope);
            let rows = gradient[Layer::Motifs].cells.as_chunks_mut::<TILE>().0;
            if let Some(&slopes) = neurons.first_chunk::<TILE>() {
                for motif in &self.motifs {
                    update(&mut rows[motif[side]], &slopes, |sum, at| *sum += at);
                }
            }
        }
    }
}

/// The row of the scale factor for `side`, where the side to move is 0 and has that `lead`.
#[inline(always)]
fn scale_row(lead: f32, side: usize) -> usize {
    side ^ usize::from(lead < 0.0)
}

#[inline(always)]
fn limited(factor: f32) -> f32 {
    let [least, most] = SCALE_FACTORS.map(|limit| limit as f32 / SCALE_ONE as f32);
    factor.clamp(least, most)
}
