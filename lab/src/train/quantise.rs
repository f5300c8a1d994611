//! Between the trainer's floats and the engine's network file.

use inlay_core::unstable::{ACTIVE_ONE, FEATURES, Header, OUTPUT_ONE, Random, WdlModel};

use super::model::{Shape, Weights};
use crate::network_file::NetworkFile;

const OUTPUT_BIAS_ONE: f32 = ACTIVE_ONE as f32 * OUTPUT_ONE as f32;

/// What stands for 1.0 in `row` of the file.
fn one(shape: &Shape, row: usize) -> f32 {
    if row <= shape.bias_row() { ACTIVE_ONE.into() } else { OUTPUT_ONE as f32 }
}

pub fn export(weights: &Weights, scale: f32, wdl: WdlModel) -> NetworkFile {
    let shape = &weights.shape;
    let biases = weights.row(shape.output_bias_row());
    let header = Header {
        magic: Header::MAGIC,
        version: Header::VERSION,
        checksum: 0,
        width: shape.width as u16,
        output_buckets: shape.output_buckets as u16,
        scale: scale.round() as u32,
        king_buckets: shape.king_buckets,
        wdl,
        motif_width: shape.motif_width() as u16,
        reserved: [0; _],
        output_biases: std::array::from_fn(|bucket| {
            (biases[bucket] * OUTPUT_BIAS_ONE).round() as i32
        }),
    };
    let mut rows = Vec::new();
    for row in 0..shape.output_bias_row() {
        let one = one(shape, row);
        rows.extend(weights.row(row).iter().map(|weight| (weight * one).round() as i8));
    }
    rows.extend(
        weights.motifs().iter().map(|weight| (weight * f32::from(ACTIVE_ONE)).round() as i8),
    );
    NetworkFile::assemble(header, &rows)
}

/// Weights to begin training from.
pub fn random(shape: Shape, random: &mut Random) -> Weights {
    let mut weights = Weights::zeros(shape);
    let mut row = |spread: f32| -> Vec<f32> {
        (0..shape.width).map(|_| spread * (random.below(2001) as f32 / 1000.0 - 1.0)).collect()
    };
    // Buckets begin alike, so that a neuron means the same in each.
    for feature in 0..FEATURES {
        let row = row(0.06);
        for bucket in 0..shape.king_bucket_count() {
            weights.row_mut(bucket * FEATURES + feature).copy_from_slice(&row);
        }
    }
    // A squared activation has no slope at zero, so the neurons begin a little above it.
    weights.row_mut(shape.bias_row()).fill(0.15);
    for side in 0..2 {
        let row = row(1.0 / (shape.width as f32).sqrt());
        for bucket in 0..shape.output_buckets {
            weights.row_mut(shape.output_row(bucket) + side).copy_from_slice(&row);
        }
    }
    weights
}

/// Overwrites the first neurons of `weights` with those of `file`, and mutes any others, so that
/// training can widen a network or give it more buckets without losing what it knows. A narrower
/// one gets as many neurons as it has room for.
pub fn import(file: &NetworkFile, weights: &mut Weights) {
    let (header, shape) = (file.header(), weights.shape);
    let old = Shape {
        width: header.width.into(),
        motifs: header.motif_width != 0,
        king_buckets: header.king_buckets,
        output_buckets: header.output_buckets.into(),
    };
    let copy = |weights: &mut Weights, to: usize, from: usize| {
        let (stored, one) = (&file.rows()[from * old.width..][..old.width], one(&old, from));
        for (weight, &stored) in weights.row_mut(to).iter_mut().zip(stored) {
            *weight = f32::from(stored) / one;
        }
    };
    for (bucket, old_bucket) in shape.king_buckets.into_iter().zip(old.king_buckets) {
        for feature in 0..FEATURES {
            copy(
                weights,
                usize::from(bucket) * FEATURES + feature,
                usize::from(old_bucket) * FEATURES + feature,
            );
        }
    }
    copy(weights, shape.bias_row(), old.bias_row());
    let motifs = &file.rows()[old.output_bias_row() * old.width..];
    for (weight, &stored) in weights.motifs_mut().iter_mut().zip(motifs) {
        *weight = f32::from(stored) / f32::from(ACTIVE_ONE);
    }
    for bucket in 0..shape.output_buckets {
        let old_bucket = bucket * old.output_buckets / shape.output_buckets;
        for side in 0..2 {
            weights.row_mut(shape.output_row(bucket) + side).fill(0.0);
            copy(weights, shape.output_row(bucket) + side, old.output_row(old_bucket) + side);
        }
        weights.row_mut(shape.output_bias_row())[bucket] =
            header.output_biases[old_bucket] as f32 / OUTPUT_BIAS_ONE;
    }
}
