#[path = "../../core/tests/common/mod.rs"]
mod common;

use inlay_core::unstable::{Random, is_known_draw};
use inlay_core::{Control, Engine, Full, Limits, Outcome, Tablebases, Tiny, Value, Verdict};

use super::*;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn shared_tables() -> Option<&'static Syzygy> {
    Some(Box::leak(Box::new(Syzygy::open([common::shared("syzygy")?]).unwrap())))
}

fn copy_of(names: &[&str]) -> Option<tempfile::TempDir> {
    let (source, folder) = (common::shared("syzygy")?, tempfile::tempdir().unwrap());
    for name in names {
        fs::write(folder.path().join(name), fs::read(source.join(name)).unwrap()).unwrap();
    }
    Some(folder)
}

fn notices(tables: &Syzygy) -> String {
    std::iter::from_fn(|| tables.take_notice()).collect::<Vec<_>>().join("\n")
}

fn engine(tables: &'static Syzygy, fen: &str) -> Engine<'static, Full> {
    let size = Engine::<Full>::memory_size(1, 1 << 20).unwrap();
    let mut engine = Engine::new(Box::leak(Box::new_uninit_slice(size)), 1).unwrap();
    engine.set_tablebases(Some(tables)).unwrap();
    engine.set_position(position(fen));
    engine
}

fn is_table_win(value: Value) -> bool {
    value == Value::Centipawns(Value::TABLEBASE_CENTIPAWNS)
}

/// Both sides play by the tables, at `depth`.
fn play_out(tables: &'static Syzygy, fen: &str, depth: u32) -> Outcome {
    let (mut engine, mut history) = (engine(tables, fen), Vec::new());
    loop {
        if let Some(outcome) = engine.position().outcome(&history) {
            return outcome;
        }
        let report = engine.search(&Limits::depth(depth), &Control::new(), &mut ()).unwrap();
        let mv = report.best_move().unwrap();
        history.push(engine.position().clone().play(mv).unwrap());
        engine.play(mv).unwrap();
    }
}

/// Queen against rook, 59 plies from the capture.
const LONG_WIN: &str = "8/8/8/8/2r5/8/2k5/K6Q w - -";

#[test]
fn whole_tables_match_their_checksums_and_give_known_answers() {
    let Some(tables) = shared_tables() else { return };
    assert_eq!(notices(tables), "found 35 WDL and 35 DTZ Syzygy tables of up to 4 pieces");
    for (fen, verdict, distance) in [
        (LONG_WIN, Verdict::Win, 59),
        ("8/2K5/4B3/3N4/8/8/4k3/8 b", Verdict::Loss, -53),
        ("8/8/8/8/8/4k3/4P3/4K3 w", Verdict::Draw, 0),
        ("7k/8/8/8/pP6/8/8/7K b - b3", Verdict::Win, 1),
        ("k6R/8/K7/8/8/8/8/8 b", Verdict::Loss, -1),
    ] {
        assert_eq!(tables.verdict(&position(fen)), Some(verdict), "{fen}");
        assert_eq!(tables.distance(&position(fen)), Some(distance), "{fen}");
    }
    assert_eq!(tables.verdict(&position("4k3/8/8/8/8/8/8/4K2R w K")), None);
}

#[test]
fn hard_endings_are_won_against_the_best_defence_even_at_depth_one() {
    let Some(tables) = shared_tables() else { return };
    for fen in [LONG_WIN, "8/2K5/4B3/3N4/8/8/4k3/8 b", &format!("{LONG_WIN} 40 60")] {
        for depth in [1, 5] {
            let winner = play_out(tables, fen, depth).winner();
            assert_eq!(winner, Some(inlay_core::Color::White), "{fen} at depth {depth}");
        }
    }
}

#[test]
fn the_root_knows_the_fifty_move_rule_and_reports_every_line() {
    let Some(tables) = shared_tables() else { return };
    let values = |fen: &str| {
        let mut engine = engine(tables, fen);
        engine.set_option("MultiPV", "256").unwrap();
        let report = engine.search(&Limits::depth(3), &Control::new(), &mut ()).unwrap();
        assert_eq!(report.lines().len(), position(fen).legal_moves().len());
        assert!(report.tablebase_hits() > 0);
        report.lines().map(|line| (line.value(), line.tablebase())).collect::<Vec<_>>()
    };
    let (value, verdict) = values(&format!("{LONG_WIN} 41 60"))[0];
    assert!(is_table_win(value) && verdict == Some(Verdict::Win));
    let draw = (Value::Centipawns(0), Some(Verdict::Draw));
    assert_eq!(values(&format!("{LONG_WIN} 42 60"))[0], draw);
    assert_eq!(values("k7/8/1K6/8/8/8/8/7R w - - 99 80")[..2], [(Value::Mate(1), None), draw]);
}

#[test]
fn a_distance_that_is_a_ply_short_wins_nothing_past_the_rule() {
    let Some(tables) = shared_tables() else { return };
    let value = |board: &str, clock: u32| {
        let mut engine = engine(tables, &format!("{board} - - {clock} 120"));
        engine.search(&Limits::depth(4), &Control::new(), &mut ()).unwrap().best_line().value()
    };
    for board in ["8/8/8/3k3q/8/8/5K2/R7 w", "8/3K3k/7p/8/8/6Q1/8/8 b", "8/8/8/k4K2/3p4/5P2/8/8 w"]
    {
        assert_eq!(value(board, 98).number(), 0, "{board}");
        assert_ne!(value(board, 97).number(), 0, "{board}");
    }
}

#[test]
fn the_search_sees_a_won_ending_behind_a_capture() {
    let Some(tables) = shared_tables() else { return };
    let mut engine = engine(tables, "8/8/8/3k4/8/n7/8/KNB5 w");
    let mut search = |limit| {
        engine.set_option("SyzygyProbeLimit", limit).unwrap();
        engine.clear();
        let report = engine.search(&Limits::depth(4), &Control::new(), &mut ()).unwrap();
        (is_table_win(report.best_line().value()), report.tablebase_hits() > 0)
    };
    assert_eq!([search("4"), search("0")], [(true, true), (false, false)]);

    let mut block = Box::new_uninit_slice(1 << 16);
    assert!(Engine::<Tiny>::new(&mut block, 1).unwrap().set_tablebases(Some(tables)).is_err());
}

#[test]
fn sets_are_apart_and_say_what_they_lack() {
    let Some(queen) = copy_of(&["KQvK.rtbw", "KQvK.rtbz"]) else { return };
    let rook = copy_of(&["KRvK.rtbw"]).unwrap();
    let [queen, rook] = [queen, rook].map(|folder| Syzygy::open([folder.path()]).unwrap());
    let [with_queen, with_rook] = ["8/8/8/3k4/8/8/8/KQ6 w", "8/8/8/3k4/8/8/8/KR6 w"];
    let known = |tables: &Syzygy| {
        [with_queen, with_rook].map(|fen| tables.verdict(&position(fen)).is_some())
    };
    assert_eq!([known(&queen), known(&rook)], [[true, false], [false, true]]);
    assert!(notices(&rook).ends_with("missing: KRvK.rtbz"));
    drop(queen);

    // Without distances the root still keeps the win.
    let mut engine = engine(Box::leak(Box::new(rook)), with_rook);
    let report = engine.search(&Limits::depth(2), &Control::new(), &mut ()).unwrap();
    assert!(is_table_win(report.best_line().value()));

    let empty = tempfile::tempdir().unwrap();
    assert!(
        Syzygy::open([empty.path()]).is_err() && Syzygy::open([empty.path().join("no")]).is_err()
    );
}

#[test]
fn a_damaged_table_is_named_and_left_out() {
    let Some(folder) = copy_of(&["KRvK.rtbw", "KRvK.rtbz"]) else { return };
    let path = folder.path().join("KRvK.rtbz");
    let whole = fs::read(&path).unwrap();
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 4], &whole[at + 1..]].concat();
    let cut = [0, 16, 80, 1000, whole.len() - 64].map(|length| whole[..length].to_vec());
    for damaged in (0..whole.len()).step_by(97).map(flipped).chain(cut) {
        fs::write(&path, damaged).unwrap();
        let tables = Syzygy::open([folder.path()]).unwrap();
        assert!(notices(&tables).contains("KRvK.rtbz is left out"));
        assert_eq!(tables.distance(&position("8/8/8/3k4/8/8/8/KR6 w")), None);
    }
}

#[test]
fn a_stored_win_does_not_outlive_the_clock() {
    let Some(tables) = shared_tables() else { return };
    let fen = "8/8/8/3k3q/8/8/5K2/R7 w - -";
    let mut engine = engine(tables, fen);
    engine.set_option("SyzygyProbeLimit", "3").unwrap();
    for (clock, is_won) in [(0, true), (98, false), (60, true)] {
        engine.set_position(position(&format!("{fen} {clock} 120")));
        let report = engine.search(&Limits::depth(10), &Control::new(), &mut ()).unwrap();
        assert_eq!(is_table_win(report.best_line().value()), is_won, "{clock}");
    }
}

#[test]
fn known_draws_are_draws_by_the_tables_too() {
    let Some(tables) = shared_tables() else { return };
    let mut engines = ["Network", "Classic"].map(|evaluation| {
        let mut engine = engine(tables, LONG_WIN);
        engine.set_option("Evaluation", evaluation).unwrap();
        engine
    });
    let mut random = Random::new(3);
    let mut draws = 0;
    for position in (0..40_000).filter_map(|round| scatter(["KkP", "Kkp"][round % 2], &mut random))
    {
        if is_known_draw(&position) {
            assert!(
                engines.iter_mut().all(|engine| engine.score(&position).0 == 0),
                "{position:?}"
            );
            assert_eq!(tables.verdict(&position), Some(Verdict::Draw), "{position:?}");
            draws += 1;
        }
    }
    assert!(draws > 500);

    for board in ["k7/1p6/1P6", "1k6/1p6/1P6", "k7/p7/P7", "1k6/p7/P7", "2k5/p7/P7"] {
        for (rest, side) in ["K7/8/8", "2K5/8/8", "3K4/8/8", "8/3K4/8", "8/8/1K6"]
            .iter()
            .flat_map(|rest| [(rest, "w"), (rest, "b")])
        {
            let position = position(&format!("{board}/{rest}/8/8 {side}"));
            assert_eq!(
                (engines[0].score(&position).0, tables.verdict(&position)),
                (0, Some(Verdict::Draw)),
                "{position:?}"
            );
        }
    }
}

#[test]
fn a_large_table_that_is_copied_over_is_left_out() {
    let Some(small) = common::shared("syzygy") else { return };
    let (source, folder) = (common::shared("syzygy-five").unwrap(), tempfile::tempdir().unwrap());
    let (whole, path) =
        (fs::read(source.join("KBBvKN.rtbz")).unwrap(), folder.path().join("KBBvKN.rtbz"));
    assert!(whole.len() > 1 << 20);
    let cursed = position("1K2B3/B7/8/8/2k5/8/4n3/8 w - - 0 1");
    for replacement in [&[][..], &whole[..4096], &vec![0; whole.len() + 64]] {
        fs::write(&path, &whole).unwrap();
        let tables = Syzygy::open([folder.path(), &source, &small]).unwrap();
        assert_eq!(tables.distance(&cursed), Some(113));
        fs::write(&path, replacement).unwrap();
        assert_eq!(tables.distance(&cursed), None);
        assert_eq!(tables.verdict(&cursed), Some(Verdict::CursedWin));
        assert!(notices(&tables).contains("KBBvKN.rtbz is left out"));
    }
}

/// Large tables aren't compared with their checksums, so any bytes must be safe to read.
#[test]
fn no_damage_makes_a_probe_panic() {
    let Some(source) = common::shared("syzygy") else { return };
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(1));
    for (name, pieces) in [("KPvKP", "KkPp"), ("KPPvK", "KkPP"), ("KRRvK", "KkRR"), ("KQvK", "KkQ")]
    {
        let positions: Vec<_> = (0..60).filter_map(|_| scatter(pieces, &mut random)).collect();
        for metric in [Metric::Verdict, Metric::Distance] {
            let whole = fs::read(source.join(name).with_extension(metric.extension())).unwrap();
            let path = folder.path().join("table");
            for round in 0..300 {
                let mut bytes = whole.clone();
                let reach = [32, 512, whole.len()][round % 3].min(whole.len());
                for _ in 0..=reach / 200 {
                    bytes[random.below(reach as u32) as usize] = random.bits() as u8;
                }
                fs::write(&path, bytes).unwrap();
                let Ok(table) = Table::open(&path, Material::from_name(name).unwrap(), metric)
                else {
                    continue;
                };
                for position in &positions {
                    match metric {
                        Metric::Verdict => drop(table.verdict(position, false)),
                        Metric::Distance => drop(table.distance(position, false, Verdict::Win)),
                    }
                }
            }
        }
    }
}

fn scatter(pieces: &str, random: &mut Random) -> Option<Position> {
    let mut board = [b'1'; 64];
    for piece in pieces.bytes() {
        *Some(&mut board[random.below(64) as usize]).filter(|square| **square == b'1')? = piece;
    }
    let ranks = String::from_utf8(board.chunks(8).collect::<Vec<_>>().join(&b'/')).ok()?;
    format!("{ranks} {}", ["w", "b"][random.below(2) as usize]).parse().ok()
}
