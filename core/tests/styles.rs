//! Variety and the human levels, through the public interface.

use std::collections::HashSet;

use inlay_core::{Control, Engine, Full, Host, Limits, Move, Position, Profile, Report};
use inlay_core::{Small, Tiny, Value, Variant};

const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ";

fn engine<P: Profile>(threads: usize, options: &[(&str, &str)]) -> Engine<'static, P> {
    let size = Engine::<P>::memory_size(threads, 1 << 16).unwrap();
    let mut engine = Engine::new(Box::leak(Box::new_uninit_slice(size)), threads).unwrap();
    for (name, value) in options {
        engine.set_option(name, value).unwrap();
    }
    engine
}

fn level<P: Profile>(elo: &str) -> Engine<'static, P> {
    engine(1, &[("UCI_LimitStrength", "true"), ("UCI_Elo", elo)])
}

fn best_move<P: Profile>(engine: &mut Engine<P>, limits: &Limits) -> Move {
    engine.search(limits, &Control::new(), &mut ()).unwrap().best_move().unwrap()
}

/// The first plies of a new game against itself.
fn opening<P: Profile>(engine: &mut Engine<P>) -> Vec<Move> {
    engine.clear();
    engine.set_position(Position::start());
    let play = |_| {
        let mv = best_move(engine, &Limits::nodes(2000));
        engine.play(mv).unwrap();
        mv
    };
    (0..20).map(play).collect()
}

#[test]
fn games_differ_with_variety_unless_there_is_a_seed() {
    let different = |options: &[_]| {
        let mut engine = engine::<Full>(1, options);
        (0..8).map(|_| opening(&mut engine)).collect::<HashSet<_>>().len()
    };
    assert_eq!(different(&[]), 1);
    assert!(different(&[("Variety", "Standard")]) >= 6);
    assert!(different(&[("Variety", "2")]) >= 6);
    assert_eq!(different(&[("Variety", "Psychological"), ("Seed", "5")]), 1);
}

#[test]
fn entropy_counts_only_without_a_seed() {
    let game = |seed, entropy| {
        let mut engine = engine::<Tiny>(1, &[("Variety", "Psychological"), ("Seed", seed)]);
        engine.set_entropy(entropy);
        opening(&mut engine)
    };
    assert_ne!(game("0", 1000), game("0", 2000));
    assert_eq!(game("1", 1000), game("1", 2000));
    assert_ne!(game("1", 1000), game("2", 1000));
}

#[test]
fn variety_leaves_decided_positions_alone() {
    for fen in ["6k1/5ppp/8/8/8/8/8/R3K3 w", "4k3/pppp4/8/8/8/8/PPPPPPPP/RNBQKBNR w"] {
        let [clean, varied] = ["Off", "Psychological"].map(|variety| {
            let mut engine = engine::<Full>(1, &[("Variety", variety)]);
            engine.set_position(fen.parse().unwrap());
            let report = engine.search(&Limits::depth(3), &Control::new(), &mut ()).unwrap();
            (report.best_move(), report.best_line().value())
        });
        assert_eq!(clean, varied, "{fen}");
    }
}

/// Keeps the first moves of the last lines that it was told of.
struct LastLines(Vec<Move>);

impl Host for LastLines {
    fn progress(&mut self, report: &Report) {
        self.0 = report.lines().map(|line| line.moves().next().unwrap()).collect();
    }
}

fn chooses_among_moves_and_says_so<P: Profile>() {
    let mut engine = level::<P>("800");
    engine.set_position(MIDDLEGAME.parse().unwrap());
    for lines in [1, 2] {
        engine.set_option("MultiPV", lines.to_string()).unwrap();
        let mut played = HashSet::new();
        for _ in 0..60 {
            let (mut told, mut position) = (LastLines(Vec::new()), engine.position().clone());
            let report = engine.search(&Limits::default(), &Control::new(), &mut told).unwrap();
            assert_eq!(report.best_move(), Some(told.0[0]));
            assert_eq!(told.0.iter().collect::<HashSet<_>>().len(), lines);
            assert!(report.best_line().moves().all(|mv| position.play(mv).is_ok()));
            played.insert(told.0[0]);
        }
        assert!(played.len() > 4, "{} in {}", played.len(), P::NAME);
    }
}

#[test]
fn every_profile_plays_the_first_move_of_its_last_line() {
    chooses_among_moves_and_says_so::<Tiny>();
    chooses_among_moves_and_says_so::<Small>();
    chooses_among_moves_and_says_so::<Full>();
}

fn probability<P: Profile>(engine: &mut Engine<P>, rating: u32, san: &str) -> f32 {
    let mv = engine.position().parse_san(san).unwrap();
    engine.human_moves(rating).unwrap().iter().find(|human| human.mv == mv).unwrap().probability
}

fn stronger_people_miss_less<P: Profile>() {
    let mut engine = engine::<P>(1, &[]);
    for (fen, only) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 30", "Ra8#"),
        ("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3", "Nxh4"),
    ] {
        engine.set_position(fen.parse().unwrap());
        let found = [700, 2000, 2850].map(|rating| probability(&mut engine, rating, only));
        assert!(found.is_sorted() && found[0] > 0.3, "{found:?} in {}", P::NAME);
        assert!(found[0] < 0.99 && found[1] > 0.85 && found[2] > 0.999, "{found:?} in {}", P::NAME);
    }
}

#[test]
fn every_profile_knows_that_stronger_people_miss_less() {
    stronger_people_miss_less::<Tiny>();
    stronger_people_miss_less::<Small>();
    stronger_people_miss_less::<Full>();
}

#[test]
fn a_level_draws_from_the_model() {
    const DRAWS: usize = 300;
    let mut engine = level::<Full>("1200");
    let played: Vec<_> = (0..DRAWS).map(|_| best_move(&mut engine, &Limits::default())).collect();
    for human in &engine.human_moves(1200).unwrap()[..4] {
        let share = played.iter().filter(|&&mv| mv == human.mv).count() as f32 / DRAWS as f32;
        assert!((share - human.probability).abs() < 0.1, "{human:?} was played {share}");
    }
}

#[test]
fn more_lines_cost_a_level_little_depth() {
    let [one, five] = ["1", "5"].map(|lines| {
        let mut engine = level::<Full>("2400");
        engine.set_option("MultiPV", lines).unwrap();
        engine.search(&Limits::default(), &Control::new(), &mut ()).unwrap().best_line().depth()
    });
    assert!(five + 1 >= one, "{five} {one}");
}

#[test]
fn no_earlier_search_changes_a_levels_move() {
    fn check<P: Profile>() {
        let mut engine = level::<P>("1800");
        engine.set_option("Seed", "7").unwrap();
        let nodes = |engine: &mut Engine<P>| {
            engine.search(&Limits::default(), &Control::new(), &mut ()).unwrap().nodes()
        };
        assert_eq!(nodes(&mut engine), nodes(&mut engine));
    }
    check::<Tiny>();
    check::<Full>();
}

#[test]
fn the_model_depends_on_the_last_moves_and_on_no_option_or_search() {
    let mut plain = engine::<Full>(1, &[]);
    let options = [("MultiPV", "3"), ("Variety", "Psychological"), ("OwnBook", "true")];
    let mut busy = engine::<Full>(2, &options);
    for san in ["d4", "Nf6", "Bg5", "h6", "Bxf6"] {
        let mv = plain.position().parse_san(san).unwrap();
        plain.play(mv).and(busy.play(mv)).unwrap();
    }
    busy.search(&Limits::depth(6), &Control::new(), &mut ()).unwrap();
    let in_game = plain.human_moves(1500).unwrap();
    assert_eq!(in_game, busy.human_moves(1500).unwrap());
    plain.set_position(plain.position().clone());
    assert_ne!(in_game, plain.human_moves(1500).unwrap());
    assert!([0, 599, 2851, u32::MAX].iter().all(|&rating| plain.human_moves(rating).is_err()));
}

#[test]
fn every_move_of_a_crowded_position_has_a_probability() {
    let mut engine = engine::<Tiny>(1, &[]);
    engine.set_position("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w".parse().unwrap());
    let moves = engine.human_moves(1000).unwrap();
    let sum: f32 = moves.iter().map(|human| human.probability).sum();
    assert!(moves.len() == 218 && (sum - 1.0).abs() < 1e-3);
}

#[test]
fn a_level_keeps_to_the_root_moves() {
    let mut engine = level::<Tiny>("600");
    let allowed = ["e2e4", "d2d4"].map(|uci| engine.position().parse_uci(uci).unwrap());
    let mut limits = Limits::default();
    limits.root_moves = &allowed;
    let played: HashSet<_> = (0..40).map(|_| best_move(&mut engine, &limits)).collect();
    assert_eq!(played, HashSet::from(allowed));
}

#[test]
fn a_level_answers_soon_in_a_drawn_ending() {
    // The table makes iterations nearly free here, until one is so deep that it has no end.
    let options = [("UCI_LimitStrength", "true"), ("UCI_Elo", "2000"), ("Seed", "1")];
    let mut engine = engine::<Full>(1, &options);
    let ending = Position::from_fen("8/8/5K2/8/8/8/6k1/4R2r w - - 0 1", Variant::Standard);
    engine.set_position(ending.unwrap().0);
    for _ in 0..100 {
        let report = engine.search(&Limits::nodes(200_000), &Control::new(), &mut ()).unwrap();
        assert!(report.best_move().is_some() && report.nodes() < 60_000, "{}", report.nodes());
    }
}

#[test]
fn neither_threads_nor_pondering_strengthen_a_level() {
    let result = |threads, ponder| {
        let options = [("UCI_LimitStrength", "true"), ("UCI_Elo", "2000"), ("Seed", "3")];
        let (mut engine, control) = (engine::<Small>(threads, &options), Control::new());
        let mut limits = Limits::default();
        // With slices, a search that has only to wait for the ponderhit returns.
        (limits.ponder, limits.slice_nodes) = (ponder, Some(1_000_000));
        let (leader, helpers) = engine.team(&limits, &control).unwrap();
        std::thread::scope(|scope| {
            helpers.for_each(|helper| drop(scope.spawn(|| helper.run())));
            leader.run(&mut ());
        });
        (engine.report().best_move(), engine.report().nodes())
    };
    assert_eq!(result(1, false), result(3, false));
    assert_eq!(result(1, false), result(1, true));
}

#[test]
fn a_level_chooses_in_slices_too() {
    let mut engine = level::<Full>("2000");
    let mut limits = Limits::default();
    (limits.slice_nodes, limits.resume) = (Some(200), true);
    let mut played = HashSet::new();
    for _ in 0..20 {
        engine.clear();
        let slices = (0..2000).take_while(|_| {
            !engine.search(&limits, &Control::new(), &mut ()).unwrap().is_finished()
        });
        assert!((1..2000).contains(&slices.count()));
        assert!(matches!(engine.report().best_line().value(), Value::Centipawns(-300..300)));
        played.insert(engine.report().best_move());
    }
    assert!(played.len() > 1);
}
