//! The shape of a network, and its weights in floating point.

use std::ops::{Index, IndexMut};

use anyhow::{Result, bail, ensure};
use inlay_core::unstable::{CONTEXTS, FEATURES, Header, MOTIF_WIDTH, MOTIFS};
use serde::{Deserialize, Serialize};

use super::floats::{Floats, LANES};

/// The full profile has room for no more.
const MAX_WIDTH: usize = 1024;
const MAX_OUTPUT_BUCKETS: usize = 16;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The network's shape")]
pub struct ShapeArgs {
    /// The neurons in each side's accumulator: a multiple of 32
    #[arg(long, default_value_t = 128)]
    width: usize,
    /// The sets of input weights that the king's square chooses among: 1, 2, 3, 4 or 8
    #[arg(long, default_value_t = 1)]
    king_buckets: u8,
    /// The output neurons that the number of pieces chooses among
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=16))]
    output_buckets: u8,
    /// Show the network mobility, threats and other motifs, and their contexts; for the full profile only
    #[arg(long)]
    motifs: bool,
}

impl ShapeArgs {
    pub fn shape(&self) -> Result<Shape> {
        // The ranks of the board's queenside half, from the king's own end. Most games are
        // decided with the king at home, so the home ranks are told apart most finely.
        let ranks: &[[u8; 4]] = match self.king_buckets {
            1 => &[[0; 4]],
            2 => &[[0; 4], [1; 4]],
            3 => &[[0, 0, 1, 1], [0, 0, 1, 1], [2; 4]],
            4 => &[[0, 0, 1, 1], [2; 4], [3; 4]],
            8 => &[[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [6; 4], [7; 4]],
            _ => bail!("the king buckets must be 1, 2, 3, 4 or 8"),
        };
        let king_buckets =
            std::array::from_fn(|square| ranks[(square / 4).min(ranks.len() - 1)][square % 4]);
        let Self { width, motifs, .. } = *self;
        let shape =
            Shape { width, king_buckets, output_buckets: self.output_buckets.into(), motifs };
        ensure!(
            width.is_multiple_of(32) && (32..=MAX_WIDTH).contains(&width),
            "the width must be a multiple of 32, up to {MAX_WIDTH}"
        );
        ensure!(!motifs || width >= MOTIF_WIDTH, "motifs need a width of {MOTIF_WIDTH} or more");
        Ok(shape)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub width: usize,
    pub king_buckets: [u8; 32],
    pub output_buckets: usize,
    pub motifs: bool,
}

impl Shape {
    pub fn of(header: &Header) -> Self {
        Self {
            width: header.width.into(),
            king_buckets: header.king_buckets,
            output_buckets: header.output_buckets.into(),
            motifs: header.motif_width != 0,
        }
    }

    pub fn king_bucket_count(&self) -> usize {
        usize::from(self.king_buckets.into_iter().max().unwrap_or(0)) + 1
    }

    /// The first neurons, which motifs reach too.
    pub fn motif_width(&self) -> usize {
        if self.motifs { MOTIF_WIDTH } else { 0 }
    }

    /// The rows of `layer`, and the weights in each.
    pub fn size(&self, layer: Layer) -> (usize, usize) {
        match layer {
            Layer::Inputs => (FEATURES * self.king_bucket_count(), self.width),
            Layer::Biases => (1, self.width),
            Layer::Motifs if self.motifs => (MOTIFS, MOTIF_WIDTH),
            Layer::ScaleFactor if self.motifs => (2, MOTIF_WIDTH),
            Layer::Swings if self.motifs => (4, MOTIF_WIDTH),
            Layer::Motifs | Layer::ScaleFactor | Layer::Swings => (0, MOTIF_WIDTH),
            Layer::SwingBiases => (1, LANES),
            Layer::Outputs => (self.output_buckets, 2 * self.width),
            Layer::Contexts => (if self.motifs { CONTEXTS } else { 0 }, 2 * self.width),
            Layer::OutputBiases => (1, MAX_OUTPUT_BUCKETS),
        }
    }
}

/// The weights of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// A row for each king bucket of the first feature, then of the next.
    Inputs,
    Biases,
    Motifs,
    /// For each output bucket, from the side to move's neurons and then from its opponent's.
    Outputs,
    OutputBiases,
    /// A row from the first neurons of the side that leads, and one from its opponent's.
    ScaleFactor,
    /// What each context adds to its bucket's row of `Outputs`.
    Contexts,
    /// For the risk and then the promise, a row from the first neurons of the side to move and one
    /// from its opponent's. They are fitted after the rest is trained.
    Swings,
    SwingBiases,
}

impl Layer {
    pub const ALL: [Self; 9] = [
        Self::Inputs,
        Self::Biases,
        Self::Motifs,
        Self::Outputs,
        Self::OutputBiases,
        Self::ScaleFactor,
        Self::Contexts,
        Self::Swings,
        Self::SwingBiases,
    ];
}

/// Rows of one length.
#[derive(Clone, PartialEq)]
pub struct Matrix {
    pub cells: Vec<Floats>,
    /// The cells in a row.
    pub stride: usize,
}

impl Matrix {
    pub fn zeros((rows, columns): (usize, usize)) -> Self {
        Self { cells: vec![Floats::ZERO; rows * columns / LANES], stride: columns / LANES }
    }

    pub fn floats(&self) -> &[f32] {
        bytemuck::cast_slice(&self.cells)
    }

    pub fn floats_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.cells)
    }
}

impl Index<usize> for Matrix {
    type Output = [Floats];

    #[inline(always)]
    fn index(&self, row: usize) -> &[Floats] {
        &self.cells[row * self.stride..][..self.stride]
    }
}

impl IndexMut<usize> for Matrix {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut [Floats] {
        &mut self.cells[row * self.stride..][..self.stride]
    }
}

/// One number for each weight of a network: the weights themselves, or their gradient.
#[derive(Clone, PartialEq)]
pub struct Weights {
    pub shape: Shape,
    pub layers: [Matrix; Layer::ALL.len()],
}

impl Weights {
    pub fn zeros(shape: Shape) -> Self {
        Self { shape, layers: Layer::ALL.map(|layer| Matrix::zeros(shape.size(layer))) }
    }

    /// Takes each weight that `share` of the way to its like in `other`.
    pub fn move_towards(&mut self, other: &Self, share: f32) {
        for (own, other) in self.layers.iter_mut().zip(&other.layers) {
            for (weight, other) in own.floats_mut().iter_mut().zip(other.floats()) {
                *weight += share * (other - *weight);
            }
        }
    }
}

impl Index<Layer> for Weights {
    type Output = Matrix;

    #[inline(always)]
    fn index(&self, layer: Layer) -> &Matrix {
        &self.layers[layer as usize]
    }
}

impl IndexMut<Layer> for Weights {
    #[inline(always)]
    fn index_mut(&mut self, layer: Layer) -> &mut Matrix {
        &mut self.layers[layer as usize]
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Weights that differ from their neighbours, all times `factor`.
    pub fn times(factor: f32) -> Weights {
        let shape = Shape { width: 128, king_buckets: [0; 32], output_buckets: 1, motifs: true };
        let mut weights = Weights::zeros(shape);
        let floats = weights.layers.iter_mut().flat_map(Matrix::floats_mut);
        floats.enumerate().for_each(|(place, float)| *float = factor * (place % 1001) as f32);
        weights
    }

    #[test]
    fn every_weight_moves_its_share_of_the_way() {
        let mut weights = times(1.0);
        weights.move_towards(&times(9.0), 0.25);
        assert!(weights == times(3.0));
    }
}
