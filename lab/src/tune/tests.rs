use std::path::Path;

use clap::Parser;
use inlay_core::Position;
use inlay_core::unstable::Random;
use inlay_core::unstable::tuning::Term;

use super::samples::Samples;
use super::*;
use crate::games::{Game, Writer};

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    args: Args,
}

/// The arguments for the files `games` and `weights.rs` in `folder`.
fn args(folder: &Path, flags: &str) -> Args {
    let words = "tune games".split(' ').chain(flags.split_whitespace());
    let args = Command::parse_from(words).args;
    Args { games: vec![folder.join("games")], output: folder.join("weights.rs"), ..args }
}

/// Random games in which every score is the built-in evaluation, and the last decides the result.
fn synthetic_games(count: usize) -> Vec<Game> {
    let mut random = Random::new(7);
    let play = |_| {
        let start = Position::chess960(random.below(960)).unwrap();
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for _ in 0..140 {
            let legal = position.legal_moves();
            let Some(&mv) = legal.get(random.below(legal.len() as u32) as usize) else { break };
            moves.push((mv, position.explain().total() as i16));
            position.play(mv).unwrap();
        }
        let half_points = (position.explain().total().signum() + 1) as u8;
        Game { start, moves, half_points }
    };
    (0..count).map(play).collect()
}

fn folder_with_games(count: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = Writer::append_to(&folder.path().join("games")).unwrap();
    for game in synthetic_games(count) {
        writer.write(&game).unwrap();
    }
    folder
}

fn synthetic_samples(games: usize) -> Samples {
    let mut samples = Samples::default();
    for game in synthetic_games(games) {
        game.replay(|position, _, score| samples.push(position, score.into(), 0.5)).unwrap();
    }
    samples
}

#[test]
fn the_model_is_the_evaluation_but_for_rounding() {
    let (samples, weights) = (synthetic_samples(50), Table::built_in(Terms::Full));
    for sample in &samples.all {
        let value = weights.evaluate(sample, &samples.uses(sample)).value;
        assert!(
            (value - sample.score).abs() < 4.0 + value.abs() / 64.0,
            "{value} {}",
            sample.score
        );
    }
}

#[test]
fn slopes_agree_with_finite_differences() {
    let (samples, weights) = (synthetic_samples(20), Table::built_in(Terms::Full));
    let total = |weights: &Table| -> f64 {
        let value = |sample| weights.evaluate(sample, &samples.uses(sample)).value;
        samples.all.iter().map(|sample| f64::from(value(sample))).sum()
    };
    let mut slopes = Table::default();
    for sample in &samples.all {
        let uses = samples.uses(sample);
        slopes.add_slopes(&weights.evaluate(sample, &uses), &uses, 1.0);
    }
    for term in [Term::Material, Term::ZoneWeak, Term::ScaleBothWings] {
        for half in 0..2 {
            let slot = term.slots().start;
            let [low, high] = [-0.5, 0.5].map(|nudge| {
                let mut nudged = weights.clone();
                nudged.0[slot][half] += nudge;
                total(&nudged)
            });
            let slope = f64::from(slopes.0[slot][half]);
            assert!((high - low - slope).abs() < 0.02 * slope.abs() + 0.5, "{term:?}: {slope}");
        }
    }
}

#[test]
fn it_recovers_known_weights() {
    let (folder, truth) = (folder_with_games(500), Table::built_in(Terms::Full));
    let flags = format!(
        "--result-share 0 --pull 0 --epochs 45 --batch 256 --pawn {}",
        truth.pawn(Terms::Full)
    );
    let args = args(folder.path(), &flags);
    let data = Data::read(Terms::Full, &args.games, 1, 1).unwrap().unwrap();
    // Terms of each role that no mix of other terms can stand in for.
    let spoilt =
        [Term::BishopPair, Term::RookOpenFile, Term::Doubled, Term::ZoneWeak, Term::ScaleBothWings];
    let mut start = truth.clone();
    for term in spoilt {
        start.0[term.slots().start] = truth.0[term.slots().start].map(|value| value + 25.0);
    }
    let descent = Descent::new(&data, &args.settings);
    let mut state = descent.start_from(start);
    let before = descent.loss(&state, &data.held_out);
    for _ in 0..args.settings.epochs {
        descent.run_epoch(&mut state);
    }
    assert!(descent.loss(&state, &data.held_out) < before / 20.0);
    assert!((state.weights.pawn(Terms::Full) - truth.pawn(Terms::Full)).abs() < 3.0);
    for term in spoilt {
        let [found, known] = [&state.weights, &truth].map(|table| table.0[term.slots().start]);
        let near = |half: usize| (found[half] - known[half]).abs() <= 4.0;
        assert!(near(0) && near(1), "{term:?}: {found:?} for {known:?}");
    }
}

#[test]
fn an_interrupted_run_ends_as_a_whole_one_does() {
    let folder = folder_with_games(40);
    let args = args(folder.path(), "--epochs 4 --batch 64");
    tune(&args, Table::built_in(Terms::Full), || false).unwrap();
    let whole = std::fs::read_to_string(&args.output).unwrap();
    assert_ne!(whole, files::source(Terms::Full, &Table::built_in(Terms::Full)));

    let mut epochs = 0..3;
    assert!(tune(&args, Table::built_in(Terms::Full), || epochs.next().is_none()).is_err());
    let other = self::args(folder.path(), "--epochs 5");
    let refusal = tune(&other, Table::built_in(Terms::Full), || false).unwrap_err();
    assert!(refusal.to_string().contains("other settings"));

    let mut epochs = 0..1;
    tune(&args, Table::built_in(Terms::Full), || epochs.next().is_none()).unwrap();
    assert_eq!(std::fs::read_to_string(&args.output).unwrap(), whole);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_damaged_checkpoint_and_too_few_games_are_refused() {
    let folder = folder_with_games(40);
    let args = args(folder.path(), "");
    assert!(tune(&args, Table::built_in(Terms::Full), || true).is_err());
    let path = folder.path().join("weights.rs.checkpoint");
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..1000]).unwrap();
    assert!(
        tune(&args, Table::built_in(Terms::Full), || false)
            .unwrap_err()
            .to_string()
            .contains("damaged")
    );

    let empty = folder_with_games(0);
    let refusal =
        tune(&self::args(empty.path(), ""), Table::built_in(Terms::Full), || false).unwrap_err();
    assert!(refusal.to_string().contains("too few games"));
}

#[test]
fn the_weights_file_is_what_the_tuner_would_write() {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>().replace(",]", "]");
    for (terms, committed) in [
        (Terms::Full, include_str!("../../../core/src/eval/classic/weights.rs")),
        (Terms::Lean, include_str!("../../../core/src/eval/classic/lean/weights.rs")),
    ] {
        assert_eq!(squeeze(&files::source(terms, &Table::built_in(terms))), squeeze(committed));
    }
}
