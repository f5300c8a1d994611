use inlay_core::unstable::{Header, MOTIF_WIDTH, WdlModel, bare_king};
use inlay_core::{Backend, Control, Engine, Limits, Move, Position, Small};

use super::pass::Pass;
use super::stretch::Cutter;
use super::weights::{Layer, Shape};
use super::*;
use crate::games::{SCALE, expected_result, sigmoid};
use crate::network_file::{engine, engine_block};
use crate::selfplay::play_at_random;

fn shape(width: usize, king_buckets: bool) -> Shape {
    let king_buckets = std::array::from_fn(|square| u8::from(king_buckets && square >= 4));
    let motifs = width >= MOTIF_WIDTH;
    Shape { width, king_buckets, output_buckets: 4, motifs }
}

/// Random games of Chess960, which castle, promote and capture en passant: each position, with the
/// move that led to it.
fn walk(count: usize) -> Vec<(Option<Move>, Position)> {
    let (mut random, mut position) = (Random::new(5), Position::start());
    let next = |_| {
        let goes_on = position.occupied().count() > 9;
        let mv = goes_on.then(|| play_at_random(&mut position, &mut random)).flatten();
        if mv.is_none() {
            position = Position::chess960(random.below(960)).unwrap();
        }
        (mv, position.clone())
    };
    (0..count).map(next).collect()
}

/// Those positions that aren't in check, as the classic evaluation judges them.
fn labelled(count: usize) -> Vec<Stretch> {
    let (mut block, mut stretches) = (engine_block(0), Vec::new());
    let mut classic = engine(&mut block, None, true).unwrap();
    for game in walk(count).chunk_by(|_, (mv, _)| mv.is_some()) {
        let mut cutter = Cutter::new(&mut stretches);
        for (mv, position) in game {
            let target = expected_result(classic.score(position).0);
            cutter.push(*mv, position, (!position.in_check()).then_some(target));
        }
    }
    stretches
}

/// A network that has learned a little, so that its buckets differ and some neurons are clipped.
fn trained(shape: Shape) -> Trainer {
    let mut trainer = Trainer::new(first_weights::random(shape, &mut Random::new(1)));
    let mut stretches = labelled(15_000);
    Random::new(2).shuffle(&mut stretches);
    let before = trainer::loss(&trainer.weights, &stretches);
    let settings = Settings { batch: 200, decay: 0.01, ranking: 0.0, average: Some(2000.0) };
    for rate in [0.006, 0.004, 0.002] {
        trainer.learn(&mut stretches, settings, |_| rate);
    }
    let after = trainer::loss(&trainer.average, &stretches);
    assert!(after < before / 5.0, "{after} of {before}");
    trainer
}

fn scores(weights: &Weights, backend: Backend, positions: &[Position]) -> Vec<i32> {
    let (file, mut block) = (quantise::export(weights, WdlModel::CLASSIC), engine_block(0));
    let mut engine = engine(&mut block, Some(&file), false).unwrap();
    engine.set_backend(backend);
    positions.iter().map(|position| engine.score(position).0).collect()
}

fn for_the_network(count: usize) -> Vec<Position> {
    let positions = walk(count).into_iter().map(|(_, position)| position);
    positions.filter(|position| bare_king(position).is_none()).collect()
}

#[test]
fn stepping_along_a_stretch_gives_what_starting_afresh_does() {
    let (weights, stretches) = (trained(shape(64, true)).weights, labelled(2000));
    let samples = stretches.iter().flat_map(Stretch::samples);
    let error =
        |(position, target): (Position, f32)| sigmoid(pass::output(&weights, &position)) - target;
    let afresh: f64 = samples.map(|sample| f64::from(error(sample)).powi(2)).sum();
    assert!((pass::loss(&weights, &stretches, None) / afresh - 1.0).abs() < 1e-4);
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    for width in [32, 96] {
        let (mut weights, samples) = (trained(shape(width, true)).weights, labelled(60));
        // The next test has the scale factor beyond its limits.
        weights[Layer::ScaleFactor].floats_mut().iter_mut().for_each(|weight| *weight /= 4.0);
        let mut gradient = Weights::zeros(weights.shape);
        pass::loss(&weights, &samples, Some(&mut gradient));
        let is_trained = |layer: &Layer| !matches!(layer, Layer::Swings | Layer::SwingBiases);
        for layer in Layer::ALL.into_iter().filter(is_trained) {
            let ((rows, columns), all) = (weights.shape.size(layer), gradient[layer].floats());
            let mut steepest = 0.0;
            for row in (0..rows).step_by(1 + rows / 200) {
                // The steepest of each row, since rounding drowns a small slope.
                let places = row * columns..(row + 1) * columns;
                let place = places.max_by_key(|&place| all[place].abs().to_bits()).unwrap();
                let (weight, slope) = (weights[layer].floats()[place], f64::from(all[place]));
                let [above, below, here] = [0.001, -0.001, 0.0].map(|nudge| {
                    weights[layer].floats_mut()[place] = weight + nudge;
                    pass::loss(&weights, &samples, None)
                });
                // Where a neuron is just being clipped, the slopes on the two sides differ.
                let (right, left) = ((above - here) / 0.001, (here - below) / 0.001);
                let slack = 2e-4 + 0.01 * slope.abs();
                assert!(
                    (left.min(right) - slack..left.max(right) + slack).contains(&slope),
                    "{layer:?} {place}: {slope} against {left} and {right}"
                );
                steepest = slope.abs().max(steepest);
            }
            assert!(rows == 0 || steepest > 1e-3, "no slope of {layer:?} was steep enough to test");
        }
    }
}

#[test]
fn a_scale_factor_beyond_its_limits_is_only_led_back() {
    let (mut weights, position) = (trained(shape(64, false)).weights, Position::start());
    let sign = pass::output(&weights, &position).signum();
    for beyond in [-5.0, 5.0] {
        weights[Layer::ScaleFactor].floats_mut().fill(beyond);
        let slope = |outwards: f32| {
            let (mut pass, mut gradient) = (Pass::new(&weights), Weights::zeros(weights.shape));
            pass.forward(&position, None);
            pass.backward(&position, -outwards * sign * beyond, &mut gradient);
            beyond * gradient[Layer::ScaleFactor].floats().iter().sum::<f32>()
        };
        assert!(slope(1.0).abs() < f32::EPSILON && slope(-1.0) > 0.0);
    }
}

#[test]
fn the_moves_that_were_played_come_to_beat_their_rivals() {
    // Every score is level, so only the choices can teach that White's a-pawn likes to advance.
    let (mut random, mut stretches) = (Random::new(1), Vec::new());
    let after = |position: &Position, uci| {
        let (mut next, mv) = (position.clone(), position.parse_uci(uci).ok()?);
        next.play(mv).ok().map(|_| (mv, next))
    };
    for _ in 0..3000 {
        let mut position = Position::start();
        (0..4).for_each(|_| _ = play_at_random(&mut position, &mut random));
        let Some((mv, next)) = after(&position, "a2a3") else { continue };
        let mut cutter = Cutter::of_game(&mut stretches);
        cutter.push(None, &position, Some(0.5));
        cutter.push(Some(mv), &next, Some(0.5));
    }
    let mut lead = |ranking| {
        let mut trainer =
            Trainer::new(first_weights::random(shape(32, false), &mut Random::new(1)));
        // Each pass compares another eighth of the choices.
        for _ in 0..4 {
            let settings = Settings { batch: 10, decay: 0.0, ranking, average: None };
            trainer.learn(&mut stretches, settings, |_| 0.001);
        }
        let value =
            |uci| -pass::output(&trainer.weights, &after(&Position::start(), uci).unwrap().1);
        value("a2a3") - value("h2h3")
    };
    let (without, with) = (lead(0.0), lead(super::RANKING));
    assert!(without.abs() < 0.01 && with > 0.1, "{without} and {with}");
}

#[test]
fn the_engine_gives_the_float_networks_scores_on_every_back_end() {
    for shape in [shape(32, false), shape(96, true)] {
        let (weights, positions) = (trained(shape).average, for_the_network(3000));
        let portable = scores(&weights, Backend::PORTABLE, &positions);
        assert!(
            Backend::supported().all(|backend| scores(&weights, backend, &positions) == portable)
        );
        let file = quantise::export(&weights, WdlModel::CLASSIC);
        let (rounded, mut errors, mut sizes) = (quantise::import(&file), 0.0, 0.0);
        for (position, score) in positions.iter().zip(portable) {
            let [float, exact] =
                [&weights, &rounded].map(|net| SCALE * pass::output(net, position));
            let error = (score as f32 - exact).abs();
            assert!(error < 3.0 + 0.01 * exact.abs(), "{position:?} is off by {error}");
            (errors, sizes) = (errors + (exact - float).abs(), sizes + float.abs());
        }
        assert!(errors < 0.03 * sizes, "rounding the weights costs {errors} of {sizes}");

        // In a test build every incremental accumulator is checked against a fresh one.
        let mut block = engine_block(1 << 16);
        let mut engine = engine(&mut block, Some(&file), false).unwrap();
        for position in positions.into_iter().take(400).step_by(40) {
            engine.set_position(position);
            engine.search(&Limits::nodes(5000), &Control::new(), &mut ()).unwrap();
        }
        assert_eq!(quantise::export(&rounded, WdlModel::CLASSIC).body(), file.body());
    }
}

#[test]
fn remainders_give_back_all_but_a_sixteenth_of_a_step() {
    let exact = trained(shape(64, true)).average;
    let labels =
        Labels { result_weight: 0.0, look_ahead: 0.0, ending_look_ahead: 0.0, ranking: 0.0 };
    let sampler = Sampler { labels, teacher: None, tables: None };
    let mut file = finish(exact.clone(), WdlModel::CLASSIC, &[], &sampler).unwrap();
    let most_lost = |file: &NetworkFile| {
        let read = quantise::import(file);
        let lost = [Layer::Inputs, Layer::Motifs, Layer::Outputs, Layer::Contexts].map(|layer| {
            let pairs = read[layer].floats().iter().zip(exact[layer].floats());
            let most = pairs.map(|(read, exact)| (read - exact).abs()).fold(0.0, f32::max);
            most * f32::from(i8::MAX) / quantise::limit(layer)
        });
        lost.map(|steps| (steps * 16.0).round())
    };
    assert!(most_lost(&file).iter().all(|&sixteenths| sixteenths <= 1.0));
    file.remainders = None;
    assert!(most_lost(&file).iter().all(|&sixteenths| sixteenths >= 7.0));
}

#[test]
fn the_built_in_network_has_its_own_remainders() {
    assert!(NetworkFile::read_or_built_in(None).unwrap().remainders.is_some());
}

#[test]
fn a_network_can_grow_without_changing_its_mind() {
    // The first has no motifs, and gains them.
    let (positions, backend) = (for_the_network(500), Backend::detect());
    for width in [32, 64] {
        let narrow = trained(shape(width, false)).average;
        let wide = Shape { output_buckets: 8, ..shape(192, true) };
        let grown = first_weights::reshape(&narrow, wide, &mut Random::new(3));
        assert_eq!(scores(&grown, backend, &positions), scores(&narrow, backend, &positions));
    }
}

#[test]
fn new_neurons_have_a_slope_from_the_first_step() {
    let (narrow, wide) = (trained(shape(32, false)).average, shape(64, false));
    let grown = first_weights::reshape(&narrow, wide, &mut Random::new(3));
    let (mut stretches, mut gradient) = (Vec::new(), Weights::zeros(wide));
    for position in for_the_network(500) {
        Cutter::new(&mut stretches).push(None, &position, Some(0.9));
    }
    pass::loss(&grown, &stretches, Some(&mut gradient));
    let slopes = &gradient[Layer::Biases].floats()[32..];
    assert!(slopes.iter().all(|&slope| slope != 0.0), "{slopes:?}");
}

#[test]
fn an_engine_keeps_nothing_of_its_last_network() {
    let (weights, positions) = (trained(shape(64, false)).average, for_the_network(100));
    let (file, mut block) = (quantise::export(&weights, WdlModel::CLASSIC), engine_block(0));
    let mut engine = engine(&mut block, None, false).unwrap();
    for position in &positions {
        engine.score(position);
    }
    engine.set_network(Some(file.network().unwrap())).unwrap();
    let again: Vec<_> = positions.iter().map(|position| engine.score(position).0).collect();
    assert_eq!(again, scores(&weights, Backend::detect(), &positions));
}

#[test]
fn motifs_of_version_1_score_as_they_did() {
    let header = Header {
        version: Header::VERSION,
        width: 64,
        output_buckets: 1,
        king_buckets: [0; 32],
        output_biases: [0; 16],
        ..*NetworkFile::read_or_built_in(None).unwrap().header()
    };
    let body: Vec<_> = (0..295_104u64).map(|at| ((at * at % 251 % 31) as i8 - 15) as u8).collect();
    let (file, mut block) = (NetworkFile::assemble(header, &body), engine_block(0));
    let mut engine = engine(&mut block, Some(&file), false).unwrap();
    let fens = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "3r2k1/3r1ppp/8/1B6/P7/2Q5/3P1PPP/4R1K1 b - -",
    ];
    assert_eq!(fens.map(|fen| engine.score(&fen.parse().unwrap()).0), [139, -112]);

    let imported = quantise::export(&quantise::import(&file), WdlModel::CLASSIC);
    assert!(imported.header().has_all_motifs() && imported.body().starts_with(&body));
}

#[test]
fn the_small_profile_refuses_motifs() {
    for motifs in [false, true] {
        let weights = Weights::zeros(Shape { motifs, ..shape(64, false) });
        let (file, mut block) = (quantise::export(&weights, WdlModel::CLASSIC), engine_block(0));
        let mut small = Engine::<Small>::new(&mut block, 1).unwrap();
        assert_eq!(small.set_network(Some(file.network().unwrap())).is_err(), motifs);
    }
}

#[test]
fn a_checkpoint_restores_the_trainer_that_wrote_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.checkpoint");
    assert!(checkpoint::load::<u8>(&path).unwrap().is_none());
    let trainer = trained(shape(64, true));
    checkpoint::save(&path, &trainer, &7).unwrap();
    assert!(checkpoint::load(&path).unwrap() == Some((trainer, 7)));

    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    assert!(
        checkpoint::load::<u8>(&path)
            .is_err_and(|error| format!("{error:#}").ends_with("cut short"))
    );
}
