//! The search, through the public interface.

use std::mem::MaybeUninit;
use std::ops::ControlFlow;

use inlay_core::{Backend, Clock, Control, Engine, Full, Host, Limits, Move, Position, Profile};
use inlay_core::{Bound, ErrorKind, Report, Small, Tiny, Value, Variant};

const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ";

fn engine<P: Profile>(fen: &str) -> Engine<'static, P> {
    let size = Engine::<P>::memory_size(1, Engine::<P>::DEFAULT_TABLE_BYTES).unwrap();
    let mut engine = Engine::new(Box::leak(Box::new_uninit_slice(size)), 1).unwrap();
    engine.set_backend(Backend::detect());
    engine.set_position(fen.parse().unwrap());
    engine
}

#[derive(Debug, PartialEq)]
struct Found {
    pv: Vec<Move>,
    value: Value,
    depth: u32,
    nodes: u64,
}

impl Found {
    fn best(&self) -> String {
        self.pv[0].uci(Variant::Standard).to_string()
    }
}

fn found(report: &Report) -> Found {
    let line = report.best_line();
    Found {
        pv: line.moves().collect(),
        value: line.value(),
        depth: line.depth(),
        nodes: report.nodes(),
    }
}

/// Searches, and checks that the variation is legal and ends with the game at the latest.
fn search<P: Profile>(engine: &mut Engine<P>, limits: &Limits) -> Found {
    let result = found(&engine.search(limits, &Control::new(), &mut ()).unwrap());
    let (mut position, mut history) = (engine.position().clone(), Vec::new());
    for &mv in &result.pv {
        assert!(history.is_empty() || position.outcome(&history).is_none());
        history.push(position.play(mv).unwrap());
    }
    result
}

fn solves_tactics<P: Profile>() {
    for (what, fen, depth, best, mate) in [
        ("back rank", "6k1/5ppp/8/8/8/8/8/R3K3 w", 2, "a1a8", Some(1)),
        ("smothered mate", "3r3k/6pp/7N/8/2Q5/8/6PP/7K w", 12, "c4g8", Some(2)),
        ("knight promotion", "6bq/5Ppk/6pp/8/8/8/8/K7 w", 3, "f7f8n", Some(1)),
        ("mate on the hundredth ply", "6k1/8/6K1/8/8/8/8/1R6 w - - 99 130", 6, "b1b8", Some(1)),
        ("fork", "q3k3/7p/8/3N4/8/8/5PPP/6K1 w", 6, "d5c7", None),
        ("skewer", "8/8/8/3k3q/8/8/5K2/R7 w", 6, "a1a5", None),
        ("breakthrough", "7k/ppp5/8/PPP5/8/8/8/7K w", 20, "b5b6", None),
    ] {
        if depth as usize >= P::MAX_PLIES {
            continue;
        }
        let result = search(&mut engine::<P>(fen), &Limits::depth(depth));
        assert_eq!(result.best(), best, "{what} in {}", P::NAME);
        if let Some(moves) = mate {
            assert_eq!((result.value, result.pv.len() as i32), (Value::Mate(moves), 2 * moves - 1));
        }
    }
}

#[test]
fn every_profile_solves_tactics() {
    solves_tactics::<Tiny>();
    solves_tactics::<Small>();
    solves_tactics::<Full>();
}

#[test]
fn a_search_for_mate_sees_zugzwang() {
    let mut limits = Limits::default();
    limits.mate = Some(2);
    let result = search(&mut engine::<Full>("kbK5/pp6/1P6/8/8/8/8/R7 w"), &limits);
    assert_eq!((result.best().as_str(), result.value), ("a1a6", Value::Mate(2)));
}

#[test]
fn both_evaluations_know_where_a_bare_king_is_safe() {
    for evaluation in ["Network", "Classic"] {
        for (fen, is_drawn) in [
            ("8/8/8/4k3/8/8/8/KNN5 w", true),
            ("7k/8/8/8/8/8/7P/3B2K1 w", true),
            ("7k/8/8/8/8/8/7P/2B3K1 w", false),
            ("8/p7/p7/8/3k4/8/8/1K6 w", true),
            ("8/p7/1p6/8/3k4/8/8/1K6 w", false),
        ] {
            let mut engine = engine::<Full>(fen);
            engine.set_option("Evaluation", evaluation).unwrap();
            let value = search(&mut engine, &Limits::depth(10)).value;
            assert_eq!(value == Value::Centipawns(0), is_drawn, "{evaluation} in {fen}");
        }
    }
}

#[test]
fn a_mate_once_announced_comes_nearer_with_every_move() {
    for fen in ["6b1/8/8/8/6k1/8/4K2b/8 b", "7k/8/8/8/8/5B2/6K1/7N w"] {
        let mut players = [engine::<Full>(fen), engine::<Full>(fen)];
        let mut mates = Vec::new();
        for turn in 0..100 {
            let found = search(&mut players[turn % 2], &Limits::nodes([60_000, 20_000][turn % 2]));
            if let Value::Mate(moves @ 1..) = found.value {
                mates.push(moves);
            }
            let Some(&mv) = found.pv.first() else { break };
            for player in &mut players {
                player.play(mv).unwrap();
            }
        }
        assert!(mates.is_sorted_by(|a, b| a > b) && mates.ends_with(&[1]), "{mates:?} in {fen}");
    }
}

#[test]
fn a_lost_side_takes_a_threefold_repetition_but_no_twofold_one() {
    let mut engine = engine::<Full>("6k1/8/8/8/8/8/5PPP/R5K1 w");
    let mut value_after = |moves: &str| {
        for uci in moves.split(' ') {
            engine.play(engine.position().parse_uci(uci).unwrap()).unwrap();
        }
        search(&mut engine, &Limits::depth(4)).value
    };
    assert_ne!(value_after("a1a2 g8h8 a2a1"), Value::Centipawns(0));
    assert_eq!(value_after("h8g8 a1a2 g8h8 a2a1"), Value::Centipawns(0));
}

#[test]
fn a_finished_game_has_a_value_and_no_move() {
    for (fen, value) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b", Value::Mate(0)),
        ("k7/P7/1K6/8/8/8/8/8 b", Value::Centipawns(0)),
    ] {
        let result = search(&mut engine::<Tiny>(fen), &Limits::default());
        assert_eq!((result.pv.len(), result.value), (0, value));
    }
}

#[test]
fn results_depend_on_neither_back_end_nor_address_nor_earlier_searches() {
    let limits = Limits::nodes(30_000);
    let size = Engine::<Full>::memory_size(1, 1 << 16).unwrap();
    let mut block = vec![MaybeUninit::new(0xa5); size + 64];
    let mut results = Vec::new();
    for (backend, offset) in Backend::supported().zip([0, 1, 33, 63]) {
        let mut engine = Engine::<Full>::new(&mut block[offset..][..size], 1).unwrap();
        engine.set_backend(backend);
        engine.set_position(MIDDLEGAME.parse().unwrap());
        results.push(search(&mut engine, &limits));
        engine.clear();
        results.push(search(&mut engine, &limits));
    }
    assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
    assert!((30_000..30_010).contains(&results[0].nodes));
}

#[test]
fn a_small_node_limit_is_kept() {
    for nodes in [150, 700, 1500] {
        let found = search(&mut engine::<Full>(MIDDLEGAME), &Limits::nodes(nodes));
        assert!((nodes..nodes + 10).contains(&found.nodes), "{found:?}");
    }
}

#[test]
fn several_lines_are_distinct_sorted_and_of_one_depth() {
    let mut engine = engine::<Full>(MIDDLEGAME);
    let legal = engine.position().legal_moves().len();
    for (asked, nodes) in [(3, 1), (3, 20_000), (256, 1), (256, 50_000)] {
        engine.set_option("MultiPV", asked.to_string()).unwrap();
        let report = engine.search(&Limits::nodes(nodes), &Control::new(), &mut ()).unwrap();
        let firsts: std::collections::HashSet<_> =
            report.lines().map(|line| line.moves().next().unwrap()).collect();
        assert_eq!((firsts.len(), report.lines().len()), (legal.min(asked), legal.min(asked)));
        assert!(report.lines().all(|line| line.depth() == report.best_line().depth()));
        assert!(report.lines().is_sorted_by_key(|line| match line.value() {
            Value::Mate(moves) => -100_000 * moves.signum(),
            Value::Centipawns(centipawns) => -centipawns,
        }));
    }
}

#[test]
fn only_root_moves_are_considered() {
    let mut engine = engine::<Full>("6k1/5ppp/8/8/8/8/P7/1R4K1 w");
    let (mut limits, allowed) = (Limits::depth(5), [engine.position().parse_uci("a2a3").unwrap()]);
    limits.root_moves = &allowed;
    assert_eq!(search(&mut engine, &limits).best(), "a2a3");
    engine.set_position(MIDDLEGAME.replace(" w ", " b ").parse().unwrap());
    assert_eq!(
        engine.search(&limits, &Control::new(), &mut ()).err().unwrap().kind(),
        ErrorKind::IllegalMove
    );
}

#[test]
fn slices_keep_their_iteration() {
    let mut engine = engine::<Full>(MIDDLEGAME);
    let whole = search(&mut engine, &Limits::depth(11));
    engine.clear();
    let mut limits = Limits::depth(11);
    (limits.slice_nodes, limits.resume) = (Some(3000), true);
    let mut slices = vec![search(&mut engine, &limits)];
    while !engine.report().is_finished() {
        slices.push(search(&mut engine, &limits));
    }
    assert!(slices.len() > 2 && slices.is_sorted_by_key(|slice| slice.depth));
    assert!(slices.windows(2).all(|pair| pair[1].nodes - pair[0].nodes <= 3010));
    let last = slices.last().unwrap();
    assert!(last.depth == 11 && last.nodes < 4 * whole.nodes);
}

#[test]
fn the_shortest_slices_reach_the_end_too() {
    fn nodes<P: Profile>(slice_nodes: Option<u64>) -> u64 {
        let (mut engine, mut limits) = (engine::<P>(MIDDLEGAME), Limits::depth(7));
        (limits.slice_nodes, limits.resume) = (slice_nodes, true);
        let mut slices =
            (0..2000).map(|_| (search(&mut engine, &limits), engine.report().is_finished()));
        slices.find(|&(_, is_finished)| is_finished).unwrap().0.nodes
    }
    for slice in [1, 100] {
        assert!(nodes::<Full>(Some(slice)) < 20 * nodes::<Full>(None));
        assert!(nodes::<Tiny>(Some(slice)) < 20 * nodes::<Tiny>(None));
    }
}

/// A clock that advances a millisecond whenever the search polls, and can act at a set time.
struct Ticking<F>(u64, F);

impl<F: FnMut(u64)> Host for Ticking<F> {
    fn now_ms(&mut self) -> Option<u64> {
        Some(self.0)
    }

    fn poll(&mut self) -> ControlFlow<()> {
        self.0 += 1;
        self.1(self.0);
        ControlFlow::Continue(())
    }
}

#[test]
fn time_is_kept_and_pondering_is_free() {
    let (mut engine, control) = (engine::<Small>(MIDDLEGAME), Control::new());
    let mut time_of = |limits: &Limits| {
        let mut host = Ticking(0, |now| {
            if now == 500 {
                control.ponderhit();
            }
        });
        engine.search(limits, &control, &mut host).unwrap().time_ms()
    };
    assert!((100..103).contains(&time_of(&Limits::move_time(100))));
    let mut limits = Limits::clock(Clock::new(1000, 0));
    assert!((5..200).contains(&time_of(&limits)));
    limits.ponder = true;
    assert!((500..700).contains(&time_of(&limits)));
    assert!(engine.search(&limits, &control, &mut ()).is_err());
}

#[test]
fn a_setback_takes_time_unless_the_better_score_was_of_a_ponder_miss() {
    let at = |board: &str, number| format!("{board} w - - 0 {number}").parse().unwrap();
    let time_after = |ponder, clock| {
        let (mut engine, control) = (engine::<Small>(MIDDLEGAME), Control::new());
        engine.set_position(at("r3k3/ppp5/8/8/8/8/PPP5/R2QK3", 20));
        let mut limits = Limits::depth(3);
        limits.ponder = ponder;
        let mut host = Ticking(0, |now| {
            if now == 500 {
                control.stop();
            }
        });
        engine.search(&limits, &control, &mut host).unwrap();
        engine.set_position(at("r3k3/ppp5/8/8/8/8/PPP5/R3K3", 21));
        let (limits, mut host) = (Limits::clock(Clock::new(clock, 0)), Ticking(0, |_| {}));
        engine.search(&limits, &Control::new(), &mut host).unwrap().time_ms()
    };
    let total = |ponder| (10..20).map(|tenths| time_after(ponder, 100 * tenths)).sum::<u64>();
    assert!(total(false) > total(true));
}

#[test]
fn an_infinite_search_waits_for_a_stop_that_may_come_early() {
    let (mut engine, control) = (engine::<Tiny>("k7/8/1K6/8/8/8/8/7R w"), Control::new());
    let mut limits = Limits::depth(1);
    limits.infinite = true;
    let mut host = Ticking(0, |now| {
        if now == 300 {
            control.stop();
        }
    });
    assert_eq!(engine.search(&limits, &control, &mut host).unwrap().time_ms(), 300);
    limits.depth = None;
    control.reset();
    control.stop();
    assert_eq!(found(&engine.search(&limits, &control, &mut ()).unwrap()).best(), "h1h8");
}

#[test]
fn a_signal_left_in_a_control_never_passes_for_a_finished_search() {
    let (mut engine, control) = (engine::<Small>(MIDDLEGAME), Control::new());
    let mut search = |limits: &Limits| {
        let report = engine.search(limits, &control, &mut ());
        report.ok().map(|report| (report.best_line().depth(), report.is_finished()))
    };
    let mut limits = Limits::depth(4);
    control.stop();
    assert_eq!(search(&limits), Some((1, false)));
    assert_eq!(search(&limits), None, "the stop was obeyed already");
    control.reset();
    assert_eq!([search(&limits), search(&limits)], [Some((4, true)); 2]);
    control.ponderhit();
    limits.ponder = true;
    assert_eq!(search(&limits), None, "the ponderhit may have come late");
    limits.ponder = false;
    control.stop();
    assert_eq!(search(&limits), None, "the stop may have come late");

    control.reset();
    (limits.depth, limits.slice_nodes, limits.resume) = (Some(19), Some(500), true);
    assert!(matches!(search(&limits), Some((_, false))));
    control.stop();
    assert!(matches!(search(&limits), Some((_, true))), "a stop between slices ends them");
}

#[test]
fn crowded_and_endless_lines_cost_only_depth() {
    for fen in [
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w",
        "qqqqkqqq/qq6/8/8/8/8/QQ6/QQQQKQQQ w",
        "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w",
    ] {
        assert!(!search(&mut engine::<Tiny>(fen), &Limits::nodes(200_000)).pv.is_empty());
        assert!(!search(&mut engine::<Small>(fen), &Limits::nodes(200_000)).pv.is_empty());
    }
}

#[test]
fn a_team_without_a_clock_ends_a_timed_search_at_once() {
    let mut engine = engine::<Tiny>(MIDDLEGAME);
    let (mut limits, control) = (Limits::nodes(1_000_000), Control::new());
    limits.move_time_ms = Some(100);
    engine.team(&limits, &control).unwrap().0.run(&mut ());
    assert!((1..5000).contains(&engine.report().nodes()));
}

#[test]
fn a_helper_counts_on_from_slice_to_slice() {
    let mut block = Box::new_uninit_slice(Engine::<Tiny>::memory_size(2, 1 << 16).unwrap());
    let mut engine = Engine::<Tiny>::new(&mut block, 2).unwrap();
    // Kings alone let a helper reach the last ply and return with the leader still at work.
    engine.set_position("4k3/8/8/8/8/8/8/4K3 w".parse().unwrap());
    let (mut limits, control) = (Limits::depth(19), Control::new());
    limits.slice_nodes = Some(1);
    let mut nodes_after_slice = |limits: &Limits, helper_first: bool| {
        let (leader, mut helpers) = engine.team(limits, &control).unwrap();
        let helper = helpers.next().unwrap();
        if helper_first {
            helper.run();
            leader.run(&mut ());
        } else {
            leader.run(&mut ());
            helper.run();
        }
        drop(helpers);
        engine.report().nodes()
    };
    let first = nodes_after_slice(&limits, true);
    limits.resume = true;
    assert!(nodes_after_slice(&limits, false) > first);
}

#[test]
fn a_table_full_of_garbage_still_gives_a_legal_move() {
    let size = Engine::<Small>::memory_size(1, 4096).unwrap();
    for byte in [0x00, 0x17, 0x7f, 0x80, 0xff] {
        let garbage = |index: usize| if index % 7 < 3 { 0 } else { byte ^ (index / 64) as u8 };
        let mut block: Vec<_> = (0..size).map(|index| MaybeUninit::new(garbage(index))).collect();
        // SAFETY: every byte has just been written.
        let mut engine = unsafe { Engine::<Small>::new_zeroed(&mut block, 1) }.unwrap();
        engine.set_position(Position::start());
        assert!(!search(&mut engine, &Limits::nodes(20_000)).pv.is_empty());
    }
}

#[test]
fn bad_options_and_blocks_are_refused() {
    let mut engine = engine::<Tiny>(MIDDLEGAME);
    for (name, value, kind) in [
        ("Contempt", "1", ErrorKind::UnknownOption),
        ("MultiPV", "0", ErrorKind::InvalidValue),
        ("MultiPV", "99999999999", ErrorKind::InvalidValue),
        ("Ponder", "maybe", ErrorKind::InvalidValue),
        ("Techniques", "-guessing", ErrorKind::InvalidValue),
        ("Hash", "32", ErrorKind::Unsupported),
    ] {
        assert_eq!(engine.set_option(name, value).unwrap_err().kind(), kind, "{name}");
    }
    engine.set_option("move_overhead", " 25 ").unwrap();
    let least = Engine::<Tiny>::memory_size(1, 0).unwrap();
    assert!(Engine::<Tiny>::new(&mut Box::new_uninit_slice(least), 1).is_ok());
    assert!(Engine::<Tiny>::new(&mut Box::new_uninit_slice(least - 1), 1).is_err());
}

#[test]
fn a_limit_of_nodes_holds_wherever_in_a_node_it_is_met() {
    let mut engine = engine::<Full>(MIDDLEGAME);
    for nodes in (2000..6000).step_by(13) {
        assert_eq!(search(&mut engine, &Limits::nodes(nodes)).nodes, nodes);
    }
}

#[test]
fn analysis_ignores_the_ways_of_playing() {
    let mut analysis = Limits::depth(7);
    analysis.full_strength = true;
    let plain = search(&mut engine::<Full>(MIDDLEGAME), &Limits::depth(7));
    for (name, value) in [("UCI_LimitStrength", "true"), ("Variety", "Psychological")] {
        let mut engine = engine::<Full>(MIDDLEGAME);
        engine.set_option("UCI_Elo", "800").unwrap();
        engine.set_option(name, value).unwrap();
        let played = search(&mut engine, &Limits::depth(7));
        assert_ne!(played, plain, "{name}");
        assert_eq!(search(&mut engine, &analysis), plain, "{name}");
    }
}

#[test]
fn a_lazy_guess_is_not_the_score_of_the_best_line() {
    for fen in ["1k6/ppp5/4b3/3r1P2/8/8/PPP5/2KR4 w", "1k6/ppp5/5n2/3r2P1/8/8/PPP5/2KR4 w"] {
        let [lazy, exact] = ["", "-lazy_evaluation"].map(|techniques| {
            let mut engine = engine::<Tiny>(fen);
            engine.set_option("Techniques", techniques).unwrap();
            found(&engine.search(&Limits::depth(1), &Control::new(), &mut ()).unwrap()).value
        });
        assert_eq!(lazy, exact, "{fen}");
    }
}

#[test]
fn a_search_that_is_stopped_after_a_fail_high_has_a_reply_to_ponder_on() {
    let mut engine = engine::<Full>(MIDDLEGAME);
    let after_fail_high = |number| {
        engine.set_position(Position::chess960(number).unwrap());
        let report = engine.search(&Limits::nodes(3000), &Control::new(), &mut ()).unwrap();
        (report.best_line().bound() == Bound::Lower).then(|| report.ponder_move())
    };
    let replies: Vec<_> = (0..960).filter_map(after_fail_high).take(10).collect();
    assert!(replies.iter().flatten().count() >= 8, "{replies:?}");
}
