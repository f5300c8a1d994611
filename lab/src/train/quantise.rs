//! Between the trainer's floats and the engine's network file.

use inlay_core::unstable::{ACTIVE_ONE, Header, OUTPUT_ONE, SCALE_ONE, SWING_ONE, WdlModel};

use super::weights::{Layer, Shape, Weights};
use crate::games::SCALE;
use crate::network_file::NetworkFile;
use crate::remainders::STEPS;

/// The layers after the header, in the file's order.
const STORED: [Layer; 7] = [
    Layer::Inputs,
    Layer::Biases,
    Layer::Outputs,
    Layer::Motifs,
    Layer::ScaleFactor,
    Layer::Swings,
    Layer::Contexts,
];

/// What stands for 1.0 in `layer` of the file.
fn one(layer: Layer) -> f32 {
    match layer {
        Layer::Inputs | Layer::Biases | Layer::Motifs => ACTIVE_ONE.into(),
        Layer::Outputs | Layer::Contexts => OUTPUT_ONE as f32,
        Layer::ScaleFactor => SCALE_ONE as f32,
        Layer::Swings | Layer::SwingBiases => SWING_ONE as f32,
        Layer::OutputBiases => f32::from(ACTIVE_ONE) * OUTPUT_ONE as f32,
    }
}

/// The largest weight of `layer` that the file can hold.
pub fn limit(layer: Layer) -> f32 {
    f32::from(if STORED.contains(&layer) { i8::MAX.into() } else { i16::MAX }) / one(layer)
}

/// The whole number that stands for `weight` in `layer` of the file.
fn stored(layer: Layer, weight: f32) -> f32 {
    (weight.clamp(-limit(layer), limit(layer)) * one(layer)).round()
}

/// The weight of `layer` that the file can hold, and that is nearest to `weight`.
pub fn nearest(layer: Layer, weight: f32) -> f32 {
    stored(layer, weight) / one(layer)
}

/// The places of `layer`'s weights among its floats, in the file's order.
fn places(shape: &Shape, layer: Layer) -> impl Iterator<Item = usize> + use<> {
    let (rows, columns) = shape.size(layer);
    // The file has one king bucket after another, and the trainer an input's buckets together.
    let buckets = if layer == Layer::Inputs { shape.king_bucket_count() } else { 1 };
    let per_bucket = rows / buckets;
    (0..rows * columns).map(move |stored| {
        let row = stored / columns;
        (row % per_bucket * buckets + row / per_bucket) * columns + stored % columns
    })
}

pub fn export(weights: &Weights, wdl: WdlModel) -> NetworkFile {
    let shape = &weights.shape;
    let rounded = |layer, place: usize| stored(layer, weights[layer].floats()[place]);
    let header = Header {
        magic: Header::MAGIC,
        version: if shape.motifs { Header::VERSION_WITH_ALL_MOTIFS } else { Header::VERSION },
        checksum: 0,
        width: shape.width as u16,
        output_buckets: shape.output_buckets as u16,
        scale: SCALE as u32,
        king_buckets: shape.king_buckets,
        wdl,
        motif_width: shape.motif_width() as u16,
        swing_biases: std::array::from_fn(|swing| rounded(Layer::SwingBiases, swing) as i16),
        reserved: [0; _],
        output_biases: std::array::from_fn(|bucket| rounded(Layer::OutputBiases, bucket) as i32),
    };
    let bytes = |layer| places(shape, layer).map(move |place| rounded(layer, place) as i8 as u8);
    let body: Vec<_> = STORED.into_iter().flat_map(bytes).collect();
    NetworkFile::assemble(header, &body)
}

/// What each weight of `file` lacks of the `exact` ones that it was rounded from.
pub fn remainders(exact: &Weights, file: &NetworkFile) -> Vec<u8> {
    let steps = |layer| {
        places(&exact.shape, layer).map(move |place| exact[layer].floats()[place] * one(layer))
    };
    let lacks = |(steps, &stored): (f32, &u8)| (steps - f32::from(stored as i8)) * STEPS;
    let pairs = STORED.into_iter().flat_map(steps).zip(file.body());
    pairs.map(|pair| lacks(pair).round() as i8 as u8).collect()
}

/// A file of version 1 ends after the basic motifs, and the rows that it lacks begin as zeros.
pub fn import(file: &NetworkFile) -> Weights {
    let shape = Shape::of(file.header());
    let remainders = file.remainders.iter().flatten().chain(std::iter::repeat(&0));
    let (mut weights, mut body) = (Weights::zeros(shape), file.body().iter().zip(remainders));
    for layer in STORED {
        for (place, (&stored, &remainder)) in places(&shape, layer).zip(&mut body) {
            let steps = f32::from(stored as i8) + f32::from(remainder as i8) / STEPS;
            weights[layer].floats_mut()[place] = steps / one(layer);
        }
    }
    let biases = weights[Layer::OutputBiases].floats_mut().iter_mut();
    for (bias, stored) in biases.zip(file.header().output_biases) {
        *bias = stored as f32 / one(Layer::OutputBiases);
    }
    let biases = weights[Layer::SwingBiases].floats_mut().iter_mut();
    for (bias, stored) in biases.zip(file.header().swing_biases) {
        *bias = f32::from(stored) / one(Layer::SwingBiases);
    }
    weights
}
