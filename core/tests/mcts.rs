//! Monte Carlo tree search, through the public interface.

#![cfg(feature = "mcts")]

use std::collections::HashSet;
use std::ops::ControlFlow;

use inlay_core::{Clock, Control, Engine, ErrorKind, Full, Host, Limits, Move, Profile};
use inlay_core::{Small, Tiny, TreeNode, Value, Variant};

const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ";
const LEGALS_MATE: &str = "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq";
const POLICIES: [&str; 2] = ["UCB1", "PUCT"];

fn engine<P: Profile>(policy: &str, table_bytes: usize, fen: &str) -> Engine<'static, P> {
    let size = Engine::<P>::memory_size(1, table_bytes).unwrap();
    let mut engine = Engine::new(Box::leak(Box::new_uninit_slice(size)), 1).unwrap();
    engine.set_option("Search", "MCTS").unwrap();
    engine.set_option("MCTS Policy", policy).unwrap();
    engine.set_position(fen.parse().unwrap());
    engine
}

/// The best line's moves, each checked, with its value and the nodes spent.
fn search<P: Profile>(engine: &mut Engine<P>, limits: &Limits) -> (Vec<Move>, Value, u64) {
    let mut position = engine.position().clone();
    let report = engine.search(limits, &Control::new(), &mut ()).unwrap();
    let line = report.best_line();
    assert!(line.moves().all(|mv| position.play(mv).is_ok()));
    (line.moves().collect(), line.value(), report.nodes())
}

fn uci(mv: Move) -> String {
    mv.uci(Variant::Standard).to_string()
}

/// The nodes from `node` down, which must have distinct moves and counts that add up.
fn size(node: &TreeNode) -> usize {
    let moves: Vec<_> = node.children().map(|child| child.mv().unwrap()).collect();
    assert!(moves.iter().all(|&mv| node.position().is_legal(mv)));
    assert_eq!(moves.iter().collect::<HashSet<_>>().len(), moves.len());
    assert!(node.children().map(|child| child.visits()).sum::<u64>() <= node.visits());
    assert!(node.total_permille() <= 1000 * node.visits());
    1 + node.children().map(|child| size(&child)).sum::<usize>()
}

fn finds_mates_in_two<P: Profile>() {
    for policy in POLICIES {
        for (what, fen, key) in [
            ("smothered mate", "3r3k/6pp/7N/8/2Q5/8/6PP/7K w", "c4g8"),
            ("Morphy's quiet sacrifice", "kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6"),
            ("Win at Chess 1", "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w", "g3g6"),
            ("the opera game", "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k", "b3b8"),
            ("Legal's mate", LEGALS_MATE, "c4f7"),
        ] {
            let mut engine = engine::<P>(policy, 4 << 20, fen);
            let mut limits = Limits::default();
            limits.mate = Some(2);
            let (pv, value, _) = search(&mut engine, &limits);
            let found = (uci(pv[0]), value, pv.len());
            assert_eq!(found, (key.into(), Value::Mate(2), 3), "{what}, {policy}, {}", P::NAME);

            engine.play(pv[0]).unwrap();
            assert!(matches!(search(&mut engine, &Limits::default()).1, Value::Mate(..0)));
        }
    }
}

#[test]
fn every_profile_finds_mates_in_two() {
    finds_mates_in_two::<Tiny>();
    finds_mates_in_two::<Small>();
    finds_mates_in_two::<Full>();
}

#[test]
fn either_policy_mates_a_bare_king() {
    for policy in POLICIES {
        let mut engine = engine::<Full>(policy, 4 << 20, "8/8/8/3k4/8/8/8/Q3K3 w");
        while !engine.position().legal_moves().is_empty() {
            assert!(engine.position().fullmove_number() < 40, "{policy}");
            let best = search(&mut engine, &Limits::nodes(20_000)).0[0];
            engine.play(best).unwrap();
        }
        assert!(engine.position().in_check(), "{policy}");
    }
}

#[test]
fn puct_finds_a_mate_unasked() {
    let mut engine = engine::<Full>("PUCT", 4 << 20, LEGALS_MATE);
    assert_eq!(search(&mut engine, &Limits::nodes(100_000)).1, Value::Mate(2));
}

#[test]
fn the_rules_are_known() {
    for (what, fen, value) in [
        ("mated", "R5k1/5ppp/8/8/8/8/8/4K3 b", Value::Mate(0)),
        ("stalemated", "k7/P7/1K6/8/8/8/8/8 b", Value::Centipawns(0)),
        ("only stalemate keeps the pawn", "k7/P7/2K5/8/8/8/8/8 w - - 99 90", Value::Centipawns(0)),
        ("fifty moves", "7k/8/8/8/8/8/8/KQ6 w - - 99 90", Value::Centipawns(0)),
        ("mate on the hundredth ply", "6k1/8/6K1/8/8/8/8/1R6 w - - 99 130", Value::Mate(1)),
    ] {
        let mut engine = engine::<Full>("UCB1", 1 << 16, fen);
        assert_eq!(search(&mut engine, &Limits::depth(6)).1, value, "{what}");
    }
}

#[test]
fn lines_are_the_most_visited_of_the_allowed_moves() {
    let mut engine = engine::<Full>("PUCT", 1 << 20, MIDDLEGAME);
    engine.set_option("MultiPV", "3").unwrap();
    let allowed = ["a2a3", "h2h4"].map(|uci| engine.position().parse_uci(uci).unwrap());
    let all = engine.position().legal_moves().len();
    for (root_moves, lines, tried) in [(&[][..], 3, all), (&allowed, 2, 2), (&[], 3, all)] {
        let mut limits = Limits::nodes(10_000);
        limits.root_moves = root_moves;
        let report = engine.search(&limits, &Control::new(), &mut ()).unwrap();
        assert!((10_000..10_010).contains(&report.nodes()));
        let firsts: Vec<_> = report.lines().map(|line| line.moves().next()).collect();
        let root = engine.tree().unwrap();
        assert_eq!(firsts, root.children().take(lines).map(|child| child.mv()).collect::<Vec<_>>());
        assert!(root.children().is_sorted_by_key(|child| u64::MAX - child.visits()));
        assert_eq!(root.children().count(), tried);
    }
}

#[test]
fn the_tree_is_kept_from_move_to_move() {
    let mut engine = engine::<Full>("PUCT", 1 << 20, MIDDLEGAME);
    let (pv, ..) = search(&mut engine, &Limits::nodes(50_000));
    let reply = engine.tree().unwrap().children().next().unwrap().children().next().unwrap();
    let (kept, position) = (reply.visits(), reply.position().clone());
    assert!(kept > 100);

    // As a GUI does it: the whole game again.
    engine.set_position(MIDDLEGAME.parse().unwrap());
    pv[..2].iter().for_each(|&mv| engine.play(mv).unwrap());
    search(&mut engine, &Limits::depth(1));
    let root = engine.tree().unwrap();
    assert!(*root.position() == position && (kept + 1..kept + 200).contains(&root.visits()));

    engine.clear();
    assert!(engine.tree().is_none());
}

#[test]
fn a_full_tree_goes_on_and_no_node_is_ever_lost() {
    for policy in POLICIES {
        let mut engine = engine::<Tiny>(policy, 16 << 10, MIDDLEGAME);
        for _ in 0..6 {
            let (pv, _, nodes) = search(&mut engine, &Limits::nodes(60_000));
            assert!(nodes >= 60_000);
            assert_eq!(engine.report().table_permille(), 1000);
            let root = engine.tree().unwrap();
            assert_eq!(size(&root), 512 - 512 / 16);
            assert_eq!(root.children().count(), root.position().legal_moves().len());
            engine.play(pv[0]).unwrap();
        }
    }
    let refused = engine::<Tiny>("UCB1", 0, MIDDLEGAME)
        .search(&Limits::depth(1), &Control::new(), &mut ())
        .map(|_| ());
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::Memory);
}

#[test]
fn slices_add_up_to_the_whole_search() {
    let mut engine = engine::<Small>("PUCT", 1 << 20, MIDDLEGAME);
    let mut limits = Limits::depth(10);
    let whole = search(&mut engine, &limits);
    engine.clear();
    (limits.slice_nodes, limits.resume) = (Some(1), true);
    let mut slices = vec![search(&mut engine, &limits)];
    while !engine.report().is_finished() {
        slices.push(search(&mut engine, &limits));
    }
    assert!(slices.len() > 50);
    assert_eq!(slices.last(), Some(&whole));
}

#[test]
fn alpha_beta_gets_its_table_back_clean() {
    let [fresh, after_tree] = [false, true].map(|grows_tree| {
        let mut engine = engine::<Full>("UCB1", 1 << 16, MIDDLEGAME);
        if grows_tree {
            search(&mut engine, &Limits::nodes(20_000));
        }
        engine.set_option("Search", "AlphaBeta").unwrap();
        assert!(engine.tree().is_none());
        search(&mut engine, &Limits::nodes(20_000))
    });
    assert_eq!(fresh, after_tree);
}

/// A clock that advances a millisecond at each poll: a ponderhit at 500, and a stop at 2000.
struct Ticking<'a>(u64, &'a Control);

impl Host for Ticking<'_> {
    fn now_ms(&mut self) -> Option<u64> {
        Some(self.0)
    }

    fn poll(&mut self) -> ControlFlow<()> {
        self.0 += 1;
        match self.0 {
            500 => self.1.ponderhit(),
            2000 => self.1.stop(),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

#[test]
fn time_pondering_and_stop_are_obeyed() {
    let mut engine = engine::<Small>("UCB1", 1 << 20, MIDDLEGAME);
    let mut time_of = |limits: &Limits| {
        let control = Control::new();
        engine.search(limits, &control, &mut Ticking(0, &control)).unwrap().time_ms()
    };
    assert!((100..103).contains(&time_of(&Limits::move_time(100))));
    let mut limits = Limits::clock(Clock::new(1000, 0));
    assert!((5..200).contains(&time_of(&limits)));
    limits.ponder = true;
    assert!((500..700).contains(&time_of(&limits)));
    assert!((2000..2003).contains(&time_of(&Limits::default())));
}
