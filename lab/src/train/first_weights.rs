//! Weights to begin training from: random ones, or another network's in a new shape.

use anyhow::{Result, ensure};
use inlay_core::unstable::{FEATURES, Random};

use super::weights::{Layer, Shape, Weights};

const RUN: usize = 32;
/// A square becomes the product of two neurons that differ by up to this for each input, or they
/// would stay alike for ever.
const SPLIT: f32 = 0.01;

fn up_to(spread: f32, random: &mut Random) -> f32 {
    spread * (random.below(2001) as f32 / 1000.0 - 1.0)
}

pub fn random(shape: Shape, random: &mut Random) -> Weights {
    let mut weights = Weights::zeros(shape);
    // Buckets begin alike, so that a neuron means the same in each.
    let mut scatter = |layer, buckets: usize, spread: f32| {
        let columns = shape.size(layer).1;
        for rows in weights[layer].floats_mut().chunks_mut(buckets * columns) {
            rows[..columns].fill_with(|| up_to(spread, random));
            (1..buckets).for_each(|bucket| rows.copy_within(..columns, bucket * columns));
        }
    };
    let by_fan_in = (2.0 / shape.activations() as f32).sqrt();
    scatter(Layer::Inputs, shape.king_bucket_count(), 0.06);
    scatter(Layer::Outputs, shape.output_buckets, by_fan_in);
    scatter(Layer::First, 1, 2.0 * by_fan_in);
    scatter(Layer::Second, 1, 0.4);
    // A clipped neuron has no slope, so all begin a little above zero.
    for (layer, bias) in
        [(Layer::Biases, 0.15), (Layer::FirstBiases, 0.4), (Layer::SecondBiases, 0.3)]
    {
        weights[layer].floats_mut().fill(bias);
    }
    weights
}

/// The `old` network in a new `shape`. It can become wider, or gain motifs, buckets or a head,
/// without losing what it knows: new neurons are muted. A narrower one keeps its first neurons.
pub fn reshape(old: &Weights, shape: Shape, chance: &mut Random) -> Result<Weights> {
    ensure!(
        shape.head || !old.shape.head,
        "a network can't lose its head: distil it with --teacher"
    );
    let mut new = random(shape, chance);
    let (buckets, old_buckets) = (shape.king_bucket_count(), old.shape.king_bucket_count());
    let mut sources = vec![0; buckets];
    for (bucket, old_bucket) in shape.king_buckets.into_iter().zip(old.shape.king_buckets) {
        sources[usize::from(bucket)] = usize::from(old_bucket);
    }
    let splits = shape.head && !old.shape.head;
    let neuron =
        |column: usize| Some(if splits { column / (2 * RUN) * RUN + column % RUN } else { column });
    let input = |row: usize| row / buckets * old_buckets + sources[row % buckets];
    copy(&mut new, old, Layer::Inputs, input, neuron);
    copy(&mut new, old, Layer::Biases, |row| row, neuron);
    copy(&mut new, old, Layer::Motifs, |row| row, neuron);
    if splits {
        split(&mut new, chance);
    }

    let activation = |column: usize| old_activation(&shape, &old.shape, column);
    let bucket = |bucket: usize| bucket * old.shape.output_buckets / shape.output_buckets;
    new[Layer::Outputs].floats_mut().fill(0.0);
    copy(&mut new, old, Layer::Outputs, bucket, activation);
    copy(&mut new, old, Layer::OutputBiases, |row| row, |column| Some(bucket(column)));
    if old.shape.head {
        new[Layer::First].floats_mut().fill(0.0);
        copy(&mut new, old, Layer::First, |row| row, activation);
        copy(&mut new, old, Layer::FirstBiases, bucket, Some);
        copy(&mut new, old, Layer::Second, |row| row, Some);
        copy(&mut new, old, Layer::SecondBiases, |row| row, Some);
        copy(&mut new, old, Layer::Last, bucket, Some);
    }
    Ok(new)
}

/// Gives each weight of `layer` the old one at its `old_row` and `old_column`, if there is one.
fn copy(
    new: &mut Weights,
    old: &Weights,
    layer: Layer,
    old_row: impl Fn(usize) -> usize,
    old_column: impl Fn(usize) -> Option<usize>,
) {
    let (columns, (old_rows, old_columns)) = (new.shape.size(layer).1, old.shape.size(layer));
    for (place, weight) in new[layer].floats_mut().iter_mut().enumerate() {
        let (row, column) = (old_row(place / columns), old_column(place % columns));
        if let Some(column) = column.filter(|&column| row < old_rows && column < old_columns) {
            *weight = old[layer].floats()[row * old_columns + column];
        }
    }
}

/// Where a network of the `old` shape has the activation that one of the `new` has at `place`.
fn old_activation(new: &Shape, old: &Shape, place: usize) -> Option<usize> {
    let (side, index) = if new.head {
        (place / RUN % 2, place / (2 * RUN) * RUN + place % RUN)
    } else {
        (place / new.width, place % new.width)
    };
    let in_blocks = index / RUN * 2 * RUN + side * RUN + index % RUN;
    (index < old.activations() / 2).then_some(if old.head {
        in_blocks
    } else {
        side * old.width + index
    })
}

/// Moves the two neurons of each pair apart, which to the first order leaves their product alone.
fn split(weights: &mut Weights, random: &mut Random) {
    let width = weights.shape.width;
    let inputs = weights[Layer::Inputs].floats_mut();
    for buckets in inputs.chunks_mut(inputs.len() / FEATURES) {
        for left in (0..width).filter(|neuron| (neuron / RUN).is_multiple_of(2)) {
            let apart = up_to(SPLIT, random);
            for row in buckets.chunks_mut(width) {
                row[left] += apart;
                row[left + RUN] -= apart;
            }
        }
    }
}
