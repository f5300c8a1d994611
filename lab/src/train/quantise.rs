//! Between the trainer's floats and the engine's network file.

use inlay_core::unstable::{ACTIVE_ONE, Header, OUTPUT_ONE, SCALE_ONE, WdlModel};

use super::weights::{Layer, Shape, Weights};
use crate::games::SCALE;
use crate::network_file::NetworkFile;

/// The layers after the header, in the file's order.
const STORED: [Layer; 5] =
    [Layer::Inputs, Layer::Biases, Layer::Outputs, Layer::Motifs, Layer::ScaleFactor];

/// Rounding the outputs' weights costs more than rounding all the others. So the trainer keeps them
/// small enough to be stored this many times as finely, in a file whose scale is that much lower.
const FINENESS: f32 = 2.0;

/// What stands for 1.0 in `layer` of a file of that `fineness`.
fn one(layer: Layer, fineness: f32) -> f32 {
    match layer {
        Layer::Inputs | Layer::Biases | Layer::Motifs => ACTIVE_ONE.into(),
        Layer::Outputs => fineness * OUTPUT_ONE as f32,
        Layer::ScaleFactor => SCALE_ONE as f32,
        Layer::OutputBiases => fineness * f32::from(ACTIVE_ONE) * OUTPUT_ONE as f32,
    }
}

/// The largest weight of `layer` that training may give.
pub fn limit(layer: Layer) -> f32 {
    let most = if STORED.contains(&layer) { i8::MAX.into() } else { i16::MAX };
    f32::from(most) / one(layer, FINENESS)
}

/// Less than [`FINENESS`] while the weights, or their average, are still those of a coarser file.
fn fineness(weights: &Weights) -> f32 {
    let sizes = weights[Layer::Outputs].floats().iter().map(|weight| weight.abs());
    let largest = sizes.fold(0.0, f32::max) * OUTPUT_ONE as f32;
    (128.0 / largest).floor().clamp(1.0, FINENESS)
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
    let (shape, fineness) = (&weights.shape, fineness(weights));
    let rounded =
        |layer, place: usize| (weights[layer].floats()[place] * one(layer, fineness)).round();
    let header = Header {
        magic: Header::MAGIC,
        version: if shape.motifs { Header::VERSION_WITH_ALL_MOTIFS } else { Header::VERSION },
        checksum: 0,
        width: shape.width as u16,
        output_buckets: shape.output_buckets as u16,
        scale: (SCALE / fineness) as u32,
        king_buckets: shape.king_buckets,
        wdl,
        motif_width: shape.motif_width() as u16,
        reserved: [0; _],
        output_biases: std::array::from_fn(|bucket| rounded(Layer::OutputBiases, bucket) as i32),
    };
    let bytes = |layer| places(shape, layer).map(move |place| rounded(layer, place) as i8 as u8);
    let body: Vec<_> = STORED.into_iter().flat_map(bytes).collect();
    NetworkFile::assemble(header, &body)
}

/// A file of version 1 ends after the basic motifs, and the rows that it lacks begin as zeros.
pub fn import(file: &NetworkFile) -> Weights {
    let (shape, fineness) = (Shape::of(file.header()), SCALE / file.header().scale as f32);
    let (mut weights, mut body) = (Weights::zeros(shape), file.body().iter().copied());
    for layer in STORED {
        for (place, stored) in places(&shape, layer).zip(&mut body) {
            weights[layer].floats_mut()[place] = f32::from(stored as i8) / one(layer, fineness);
        }
    }
    let biases = weights[Layer::OutputBiases].floats_mut().iter_mut();
    for (bias, stored) in biases.zip(file.header().output_biases) {
        *bias = stored as f32 / one(Layer::OutputBiases, fineness);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_are_stored_finely_if_all_of_them_fit() {
        let shape = Shape { width: 32, king_buckets: [0; 32], output_buckets: 1, motifs: false };
        let stored = |outputs: [f32; 2]| {
            let mut weights = Weights::zeros(shape);
            weights[Layer::Outputs].floats_mut()[..2].copy_from_slice(&outputs);
            let file = export(&weights, WdlModel::CLASSIC);
            (file.header().scale, import(&file)[Layer::Outputs].floats()[..2].to_vec())
        };
        let (step, most) = (1.0 / 128.0, limit(Layer::Outputs));
        assert_eq!(stored([3.0 * step, most]), (120, vec![3.0 * step, most]));
        assert_eq!(stored([3.0 * step, -1.5]), (240, vec![4.0 * step, -1.5]));
    }
}
