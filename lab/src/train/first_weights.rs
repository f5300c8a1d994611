//! Weights to begin training from: random ones, or another network's in a new shape.

use inlay_core::unstable::Random;

use super::weights::{Layer, Shape, Weights};

fn up_to(spread: f32, random: &mut Random) -> f32 {
    spread * (random.below(2001) as f32 / 1000.0 - 1.0)
}

/// Has `fill` draw the first of each `buckets` rows of `layer`. Buckets begin alike, so that a
/// neuron means the same in each.
fn scatter(weights: &mut Weights, layer: Layer, buckets: usize, mut fill: impl FnMut(&mut [f32])) {
    let columns = weights.shape.size(layer).1;
    for rows in weights[layer].floats_mut().chunks_mut(buckets * columns) {
        fill(&mut rows[..columns]);
        (1..buckets).for_each(|bucket| rows.copy_within(..columns, bucket * columns));
    }
}

pub fn random(shape: Shape, random: &mut Random) -> Weights {
    let mut weights = Weights::zeros(shape);
    for (layer, buckets, spread) in [
        (Layer::Inputs, shape.king_bucket_count(), 0.06),
        (Layer::Outputs, shape.output_buckets, (shape.width as f32).sqrt().recip()),
    ] {
        scatter(&mut weights, layer, buckets, |row| row.fill_with(|| up_to(spread, random)));
    }
    // A clipped neuron has no slope, so all begin a little above zero.
    weights[Layer::Biases].floats_mut().fill(0.15);
    weights
}

/// Random neurons in pairs with the same inputs and opposite outputs. A neuron whose output began
/// at zero would have no slope at its inputs, and would hardly learn.
fn twins(shape: Shape, random: &mut Random) -> Weights {
    const INPUT_SPREAD: f32 = 0.12;
    const OUTPUT: f32 = 0.08;
    let mut weights = Weights::zeros(shape);
    scatter(&mut weights, Layer::Inputs, shape.king_bucket_count(), |row| {
        row.as_chunks_mut().0.fill_with(|| [up_to(INPUT_SPREAD, random); 2]);
    });
    // What is good for the side to move is mostly bad when its opponent has it.
    let sides = weights[Layer::Outputs].floats_mut().chunks_mut(shape.width);
    for (side, output) in sides.zip([OUTPUT, -OUTPUT].into_iter().cycle()) {
        side.as_chunks_mut().0.fill([output, -output]);
    }
    weights
}

/// The `old` network in a new `shape`. It can become wider, or gain motifs or buckets,
/// without losing what it knows: new neurons cancel in pairs. A narrower one keeps its first
/// neurons.
pub fn reshape(old: &Weights, shape: Shape, chance: &mut Random) -> Weights {
    let mut new = twins(shape, chance);
    let (buckets, old_buckets) = (shape.king_bucket_count(), old.shape.king_bucket_count());
    let mut sources = vec![0; buckets];
    for (bucket, old_bucket) in shape.king_buckets.into_iter().zip(old.shape.king_buckets) {
        sources[usize::from(bucket)] = usize::from(old_bucket);
    }
    let input = |row: usize| row / buckets * old_buckets + sources[row % buckets];
    copy(&mut new, old, Layer::Inputs, input, Some);
    copy(&mut new, old, Layer::Biases, |row| row, Some);
    copy(&mut new, old, Layer::Motifs, |row| row, Some);
    copy(&mut new, old, Layer::ScaleFactor, |row| row, Some);

    let activation = |column: usize| {
        let (side, neuron) = (column / shape.width, column % shape.width);
        (neuron < old.shape.width).then_some(side * old.shape.width + neuron)
    };
    let bucket = |bucket: usize| bucket * old.shape.output_buckets / shape.output_buckets;
    copy(&mut new, old, Layer::Outputs, bucket, activation);
    copy(&mut new, old, Layer::Contexts, |row| row, activation);
    copy(&mut new, old, Layer::OutputBiases, |row| row, |column| Some(bucket(column)));
    new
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
