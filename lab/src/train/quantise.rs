//! Between the trainer's floats and the engine's network file.

use inlay_core::unstable::{
    ACTIVE_ONE, FEATURES, FIRST_LAYER, FIRST_ONE, HIDDEN_ONE, Header, OUTPUT_ONE, PRODUCT_ONE,
    SUM_ONE, WdlModel,
};

use super::weights::{Layer, Shape, Weights};
use crate::games::SCALE;
use crate::network_file::NetworkFile;

/// The layers after the header, in the file's order, each with whether it is stored in bytes. The
/// others are `i32`, and make up a `Head`.
const STORED: [(Layer, bool); 9] = [
    (Layer::Inputs, true),
    (Layer::Biases, true),
    (Layer::Outputs, true),
    (Layer::FirstBiases, false),
    (Layer::Second, false),
    (Layer::SecondBiases, false),
    (Layer::Last, false),
    (Layer::First, true),
    (Layer::Motifs, true),
];
/// The head's sums can't overflow with weights up to this.
const HEAD_LIMIT: f32 = 4.0;

/// What stands for 1.0 in `layer` of the file.
fn one(shape: &Shape, layer: Layer) -> f32 {
    match layer {
        Layer::Inputs | Layer::Biases | Layer::Motifs => ACTIVE_ONE.into(),
        Layer::Outputs if shape.head => SUM_ONE as f32 / PRODUCT_ONE,
        Layer::Outputs => OUTPUT_ONE as f32,
        Layer::OutputBiases if shape.head => SUM_ONE as f32,
        Layer::OutputBiases => f32::from(ACTIVE_ONE) * OUTPUT_ONE as f32,
        Layer::First => FIRST_ONE as f32 / PRODUCT_ONE,
        Layer::FirstBiases => FIRST_ONE as f32,
        Layer::Second | Layer::Last => HIDDEN_ONE as f32,
        Layer::SecondBiases => HIDDEN_ONE.pow(2) as f32,
    }
}

/// The largest weight of `layer` that the file can hold.
pub fn limit(shape: &Shape, layer: Layer) -> f32 {
    if STORED.contains(&(layer, true)) {
        f32::from(i8::MAX) / one(shape, layer)
    } else {
        HEAD_LIMIT
    }
}

/// The places of `layer`'s weights among its floats, in the file's order.
fn places(shape: &Shape, layer: Layer) -> impl Iterator<Item = usize> + use<> {
    let ((rows, columns), buckets) = (shape.size(layer), shape.king_bucket_count());
    (0..rows * columns).map(move |stored| match layer {
        Layer::Inputs => {
            let input = stored / columns;
            (input % FEATURES * buckets + input / FEATURES) * columns + stored % columns
        }
        Layer::First => {
            let (four, neuron) = (stored / 4 / FIRST_LAYER, stored / 4 % FIRST_LAYER);
            neuron * columns + 4 * four + stored % 4
        }
        _ => stored,
    })
}

pub fn export(weights: &Weights, wdl: WdlModel) -> NetworkFile {
    let shape = &weights.shape;
    let rounded =
        |layer, place: usize| (weights[layer].floats()[place] * one(shape, layer)).round();
    let header = Header {
        magic: Header::MAGIC,
        version: if shape.head { Header::VERSION_WITH_HEAD } else { Header::VERSION },
        checksum: 0,
        width: shape.width as u16,
        output_buckets: shape.output_buckets as u16,
        scale: SCALE as u32,
        king_buckets: shape.king_buckets,
        wdl,
        motif_width: shape.motif_width() as u16,
        reserved: [0; _],
        output_biases: std::array::from_fn(|bucket| rounded(Layer::OutputBiases, bucket) as i32),
    };
    let mut body = Vec::new();
    for (layer, in_bytes) in STORED {
        for weight in places(shape, layer).map(|place| rounded(layer, place)) {
            if in_bytes {
                body.push(weight as i8 as u8);
            } else {
                body.extend((weight as i32).to_le_bytes());
            }
        }
    }
    NetworkFile::assemble(header, &body)
}

pub fn import(file: &NetworkFile) -> Weights {
    let shape = Shape::of(file.header());
    let (mut weights, mut body) = (Weights::zeros(shape), file.body().iter().copied());
    let mut next = || body.next().expect("the file's length fits its shape");
    for (layer, in_bytes) in STORED {
        for place in places(&shape, layer) {
            let stored = if in_bytes {
                (next() as i8).into()
            } else {
                i32::from_le_bytes([(); 4].map(|()| next()))
            };
            weights[layer].floats_mut()[place] = stored as f32 / one(&shape, layer);
        }
    }
    let biases = weights[Layer::OutputBiases].floats_mut().iter_mut();
    for (bias, stored) in biases.zip(file.header().output_biases) {
        *bias = stored as f32 / one(&shape, Layer::OutputBiases);
    }
    weights
}
