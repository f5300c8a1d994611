use inlay_core::unstable::WdlModel;
use inlay_core::{Control, Engine, Limits, Position, Small};

use super::model::Weights;
use super::*;
use crate::network_file::{engine, engine_block};

const TARGET: Target = Target { scale: SCALE, result_weight: 0.3 };

fn shape(width: usize, king_buckets: bool) -> Shape {
    let king_buckets = std::array::from_fn(|square| u8::from(king_buckets && square >= 4));
    Shape { width, king_buckets, output_buckets: 4, motifs: width >= MOTIF_WIDTH }
}

/// The positions of random games of Chess960, which castle, promote and capture en passant.
fn positions(count: usize) -> Vec<Position> {
    let mut random = Random::new(5);
    let mut position = Position::start();
    let next = |_| {
        let moves = position.legal_moves();
        match moves.get(random.below(moves.len() as u32) as usize) {
            Some(&mv) if position.occupied().count() > 9 => drop(position.play(mv)),
            _ => position = Position::chess960(random.below(960)).unwrap(),
        }
        position.clone()
    };
    (0..count).map(next).collect()
}

fn labelled(positions: &[Position]) -> Vec<Sample> {
    let mut block = engine_block(0);
    let mut classic = engine(&mut block, None, true).unwrap();
    positions
        .iter()
        .map(|position| Sample::new(position, classic.score(position).0 as i16, Some(1)))
        .collect()
}

/// A network that has learned a little, so that its buckets differ and some neurons are clipped.
fn trained(shape: Shape, threads: usize) -> Trainer {
    let schedule = Schedule { samples: 40_000, batch: 200, rate: 0.01, decay: 0.01 };
    let mut trainer =
        Trainer::new(quantise::random(shape, &mut Random::new(1)), TARGET, schedule, threads);
    let mut samples = labelled(&positions(40_000));
    Random::new(2).shuffle(&mut samples);
    let before = trainer.loss(&samples);
    trainer.learn(&samples);
    assert!(trainer.loss(&samples) < before / 5.0);
    trainer
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    for width in [32, 64, 128] {
        let (mut weights, samples) =
            (trained(shape(width, true), 1).weights, labelled(&positions(60)));
        let mut gradient = Weights::zeros(weights.shape);
        model::loss(&weights, &samples, TARGET, Some(&mut gradient));
        let mut checked = 0;
        let (biases, all) = (weights.shape.bias_row() * width, gradient.all());
        let inputs = (0..biases).step_by(5 * width);
        for row in inputs.chain((biases..all.len()).step_by(width)) {
            // The steepest of each row, since rounding drowns a small slope.
            let place = (row..row + width).max_by_key(|&place| all[place].abs().to_bits()).unwrap();
            let (weight, slope) = (weights.all()[place], f64::from(all[place]));
            let [above, below, here] = [0.001, -0.001, 0.0].map(|nudge| {
                weights.all_mut()[place] = weight + nudge;
                model::loss(&weights, &samples, TARGET, None)
            });
            // Where a neuron is just being clipped, the slopes on the two sides differ.
            let (right, left) = ((above - here) / 0.001, (here - below) / 0.001);
            let slack = 2e-4 + 0.01 * slope.abs();
            assert!(
                (left.min(right) - slack..left.max(right) + slack).contains(&slope),
                "weight {place}: {slope} against {left} and {right}"
            );
            checked += usize::from(slope.abs() > 2e-3);
        }
        assert!(checked > 10, "only {checked} slopes were steep enough to test");
    }
}

#[test]
fn the_engine_gives_the_float_networks_scores() {
    let weights = trained(shape(96, true), 2).weights;
    let file = quantise::export(&weights, SCALE, WdlModel::CLASSIC);
    let mut block = engine_block(1 << 16);
    let mut engine = engine(&mut block, Some(&file), false).unwrap();
    let (mut errors, mut sizes) = (0.0, 0.0);
    for position in positions(3000).iter().filter(|position| {
        position.by_color(!position.side_to_move()).several()
            && position.by_color(position.side_to_move()).several()
    }) {
        let float = SCALE * model::output(&weights, &Sample::new(position, 0, None));
        let error = (engine.score(position).0 as f32 - float).abs();
        assert!(error < 25.0 + 0.03 * float.abs(), "{position:?} is off by {error}");
        (errors, sizes) = (errors + error, sizes + float.abs());
    }
    assert!(errors < 0.02 * sizes, "{errors} of {sizes}");

    // In a test build every incremental accumulator is checked against a fresh one.
    for position in positions(400).into_iter().step_by(20) {
        engine.set_position(position);
        engine.search(&Limits::nodes(5000), &Control::new(), &mut ()).unwrap();
    }
}

#[test]
fn a_network_can_grow_without_changing_its_mind() {
    // The first has no motifs, and gains them.
    for width in [32, 64] {
        let narrow =
            quantise::export(&trained(shape(width, false), 1).weights, SCALE, WdlModel::CLASSIC);
        let mut wide =
            quantise::random(Shape { output_buckets: 8, ..shape(96, true) }, &mut Random::new(3));
        quantise::import(&narrow, &mut wide);
        let wide = quantise::export(&wide, SCALE, WdlModel::CLASSIC);
        let [before, after] = [narrow, wide].map(|file| {
            let mut block = engine_block(0);
            let mut engine = engine(&mut block, Some(&file), false).unwrap();
            positions(500).iter().map(|position| engine.score(position)).collect::<Vec<_>>()
        });
        assert_eq!(before, after);
    }
}

#[test]
fn the_small_profile_refuses_motifs() {
    for motifs in [false, true] {
        let weights = Weights::zeros(Shape { motifs, ..shape(64, false) });
        let file = quantise::export(&weights, SCALE, WdlModel::CLASSIC);
        let mut block = engine_block(0);
        let mut small = Engine::<Small>::new(&mut block, 1).unwrap();
        assert_eq!(small.set_network(Some(file.network().unwrap())).is_err(), motifs);
    }
}

#[test]
fn a_checkpoint_restores_the_run_that_wrote_it_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.checkpoint");
    let trainer = trained(shape(32, true), 1);
    let rounds = [Round { samples: 7, training: 0.5, held_out: 0.25 }];
    checkpoint::save(&path, "recipe", &rounds, &trainer.optimiser).unwrap();

    let mut weights = Weights::zeros(trainer.weights.shape);
    let mut restored = optimiser::Optimiser::new(&weights);
    assert!(checkpoint::resume(&path, "another", &mut restored).is_err());
    assert_eq!(checkpoint::resume(&path, "recipe", &mut restored).unwrap()[0].samples, 7);
    restored.write(&mut weights);
    assert!(
        weights.all() == trainer.weights.all() && restored.squares == trainer.optimiser.squares
    );
}
