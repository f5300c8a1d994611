//! Options, searches and notices.

#[path = "../../core/tests/common/mod.rs"]
mod common;

use std::panic::{AssertUnwindSafe, catch_unwind};

use inlay_chess::options::{Chess960, HashMb, Threads};
use inlay_chess::{Config, Engine, ErrorKind, Limits, NoticeKind, OptionInfo, OptionKind};
use inlay_chess::{OptionScope, Profile, Verdict};

fn kinds(engine: &mut Engine) -> Vec<NoticeKind> {
    engine.notices().map(|notice| notice.kind).collect()
}

#[test]
#[cfg(not(feature = "tune"))]
fn every_option_has_a_type_or_a_call() {
    let source = include_str!("../src/options.rs");
    let mut engine = Engine::new().unwrap();
    for option in OptionInfo::all() {
        let name = option.name();
        if option.scope() == OptionScope::File {
            engine.set_option(name, "").unwrap();
        } else if option.kind() != OptionKind::Button && name != "UCI_ShowWDL" {
            assert!(source.contains(&format!("\"{name}\": ")), "{name} has no type");
        }
    }
}

#[test]
fn a_search_that_nothing_could_end_is_refused() {
    let mut engine = Engine::new().unwrap();
    let mut infinite = Limits::depth(1);
    infinite.infinite = true;
    for limits in [Limits::default(), infinite] {
        assert_eq!(engine.search(&limits).unwrap_err().kind(), ErrorKind::InvalidValue);
    }
}

#[test]
fn a_panic_in_a_callback_ends_the_helpers_and_leaves_the_engine_usable() {
    let mut engine = Config::new().threads(3).build().unwrap();
    let search = engine.prepare(&Limits::depth(100)).on_progress(|so_far| {
        assert!(so_far.best_line().depth < 8, "the caller's bug");
    });
    assert!(catch_unwind(AssertUnwindSafe(|| search.run())).is_err());
    engine.set(Threads(2)).unwrap();
    assert_eq!(engine.search(&Limits::depth(8)).unwrap().best_line().depth, 8);
}

#[test]
fn a_refused_call_changes_nothing() {
    let block = Box::leak(Box::new_uninit_slice(64 << 10));
    let mut engine = Config::new().profile(Profile::Tiny).build_in(block).unwrap();
    assert_eq!(engine.set(HashMb(1)).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(engine.play_uci("e2e4 e7e4").unwrap_err().kind(), ErrorKind::IllegalMove);
    let shuffled = "4k3/8/8/8/8/8/8/5KR1 w K - 0 1";
    assert_eq!(engine.set_fen(shuffled).unwrap_err().kind(), ErrorKind::AmbiguousVariant);
    assert_eq!(engine.position(), &inlay_chess::Position::start());

    engine.set(Chess960(false)).unwrap();
    (0..3).for_each(|_| engine.set_fen(shuffled).unwrap());
    assert_eq!(kinds(&mut engine), [NoticeKind::FenRepaired]);
}

#[test]
fn two_threads_search_with_tablebases_that_outlast_a_change_of_profile() {
    let Some(tables) = common::shared("syzygy") else { return };
    let mut engine = Engine::new().unwrap();
    engine.load_tablebases(["nowhere".as_ref(), tables.as_path()]).unwrap();
    assert_eq!(kinds(&mut engine), [NoticeKind::TablebasesFound, NoticeKind::TablebaseFault]);
    engine.set(Profile::Small).unwrap();
    assert_eq!(kinds(&mut engine), [NoticeKind::TablebaseFault]);

    engine.set(Profile::Full).unwrap().set(Threads(2)).unwrap();
    engine.set_fen("8/8/8/3k4/8/8/8/KBN5 w - - 0 1").unwrap();
    let found = std::thread::spawn(move || engine.search(&Limits::depth(4))).join().unwrap();
    assert_eq!(found.unwrap().best_line().tablebase, Some(Verdict::Win));
}

#[test]
fn a_side_that_the_tablebases_doom_is_not_mated_sooner_than_it_must_be() {
    let Some(tables) = common::shared("syzygy") else { return };
    let mut engine = Engine::new().unwrap();
    engine.load_tablebases([tables.as_path()]).unwrap();
    // Kc6 is mated in three, and taking the queen holds out for far longer.
    for clock in [1, 70] {
        engine.set_fen(&format!("8/8/8/3k4/3Q4/8/8/4K2R b - - {clock} 80")).unwrap();
        let found = engine.search(&Limits::depth(10)).unwrap();
        assert_eq!(found.best_line().tablebase, Some(Verdict::Loss), "{found:?}");
        assert!(clock > 1 || found.best_move() == engine.position().parse_san("Kxd4").ok());
    }
}
