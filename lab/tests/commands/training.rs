//! `datagen`, `import`, `train` and `improve`.

use std::io::Read;
use std::process::Stdio;

use inlay_core::unstable::Header;

use crate::common::{Lab, assert_has, shared, wait_until};

#[test]
fn training_keeps_its_share_of_the_first_network() {
    let lab = Lab::new();
    lab.run("datagen games --nodes 20 --positions 3000").unwrap();
    let train = |words: &str| {
        lab.run(&format!("train games --width 32 --millions 0.05 --batch 500 {words}"))
    };
    train("-o first").unwrap();
    for keep in ["0", "0.5"] {
        train(&format!("--from first --rate 0.05 --keep {keep} -o {keep}")).unwrap();
    }
    let weights = |name| -> Vec<i32> {
        lab.bytes(name)[size_of::<Header>()..].iter().map(|&byte| (byte as i8).into()).collect()
    };
    let [first, free, half] = ["first", "0", "0.5"].map(weights);
    assert!(first.iter().zip(&free).any(|(first, free)| (first - free).abs() > 4));
    let sum = |each: &dyn Fn(usize) -> i32| (0..half.len()).map(|at| each(at).abs()).sum::<i32>();
    // Rounding accounts for what is left.
    let left = sum(&|at| first[at] + free[at] - 2 * half[at]);
    assert!(left < half.len() as i32 && 4 * left < sum(&|at| first[at] - free[at]), "{left}");
    assert_has(&train("--from first --keep 2 -o no").unwrap_err(), &["--keep", "from 0 to 1"]);
    assert_has(&train("--keep 0.5 -o no").unwrap_err(), &["--from"]);
}

#[test]
fn training_goes_on_from_a_networks_own_remainders() {
    let lab = Lab::new();
    lab.run("datagen games --nodes 20 --positions 3000").unwrap();
    let train = |words: &str| lab.run(&format!("train games --width 32 --millions 0.01 {words}"));
    train("-o first").unwrap();
    train("--seed 2 -o other").unwrap();
    lab.run("wdl games --network first").unwrap();
    let kept = || {
        train("--from first --rate 0 -o next").unwrap();
        lab.bytes("next.remainders")[12..].iter().filter(|&&remainder| remainder != 0).count()
    };
    let (own, mut damaged) = (lab.bytes("first.remainders"), lab.bytes("first.remainders"));
    assert!(kept() > own.len() / 2);

    damaged[99] ^= 1;
    for unfit in [lab.bytes("other.remainders"), damaged, own[..99].to_vec()] {
        std::fs::write(lab.path("first.remainders"), unfit).unwrap();
        assert_eq!(kept(), 0);
        let told = lab.command("wdl games --network first").output().unwrap().stderr;
        assert_has(&String::from_utf8(told).unwrap(), &["first.remainders", "left out"]);
    }
    std::fs::remove_file(lab.path("first.remainders")).unwrap();
    assert_eq!(kept(), 0);

    lab.write("next.remainders", "notes of my own");
    assert_has(&train("-o next").unwrap_err(), &["next.remainders", "left as it is"]);
    assert_eq!(lab.read("next.remainders"), "notes of my own");
}

#[test]
fn games_with_strays_set_no_chances_of_winning() {
    let lab = Lab::new();
    lab.run("datagen strays --nodes 20 --strays 100 --positions 3000").unwrap();
    lab.run("datagen plain --nodes 20 --positions 3000").unwrap();
    let header =
        |bytes: &[u8]| bytemuck::pod_read_unaligned::<Header>(&bytes[..size_of::<Header>()]);
    let model = |name| header(&lab.bytes(name)).wdl;
    lab.run("train strays --width 32 --millions 0.001 -o first").unwrap();
    let built_in = header(include_bytes!("../../../core/nets/full.nnue")).wdl;
    assert_eq!(model("first"), built_in);

    for command in ["wdl strays --network first", "tune strays -o weights"] {
        assert_has(&lab.run(command).unwrap_err(), &["without --strays"]);
    }
    lab.run("wdl plain --network first").unwrap();
    lab.run("train strays --width 32 --millions 0.001 --from first -o next").unwrap();
    assert!(model("next") == model("first") && model("next") != built_in);
}

#[test]
fn self_play_against_another_network_rates_the_first() {
    let lab = Lab::new();
    lab.run("datagen games --nodes 20 --positions 3000").unwrap();
    lab.run("train games --width 32 --millions 0.001 -o weak").unwrap();
    let said = lab.run("datagen duel --nodes 20 --positions 3000 --against weak").unwrap();
    assert!(said.starts_with('+') && said.contains(" Elo in "), "{said}");
}

#[test]
fn a_file_in_the_checkpoints_place_is_refused_and_kept() {
    let lab = Lab::new();
    lab.run("datagen games --nodes 20 --positions 3000").unwrap();
    let command = "train games --width 32 --millions 0.01 -o net";
    lab.write("net.checkpoint", "notes of my own");
    assert_has(&lab.run(command).unwrap_err(), &["can't go on from net.checkpoint"]);
    assert_eq!(lab.read("net.checkpoint"), "notes of my own");
}

#[test]
fn tablebases_end_games_and_teach_their_endings() {
    let Some(tables) = shared("syzygy") else { return };
    let (lab, tables) = (Lab::new(), format!("--syzygy {}", tables.display()));
    lab.run(&format!("datagen games --nodes 20 --positions 3000 --endings 100 {tables}")).unwrap();
    let train = |words: &str| {
        let command = "train games --width 32 --millions 0.1 --batch 200 --rate 0.005 -o net";
        lab.run(&format!("{command} {words}")).map(|_| lab.bytes("net")).unwrap()
    };
    assert_ne!(train(&format!("{tables} --syzygy-share 1")), train(""));
    assert_eq!(train(&format!("{tables} --syzygy-share 0")), train(""));
}

const IMPROVE: &str =
    "improve run --nodes 20 --positions 2000 --test-games 8 --test-nodes 20 --from first";

fn rounds(lab: &Lab) -> Vec<serde_json::Value> {
    let state: serde_json::Value =
        serde_json::from_slice(&lab.bytes("run/state.json")).unwrap_or_default();
    state["rounds"].as_array().cloned().unwrap_or_default()
}

#[test]
fn improving_goes_on_after_a_kill_and_after_its_games_are_lost() {
    let lab = Lab::new();
    lab.run("datagen games --nodes 20 --positions 3000").unwrap();
    lab.run("train games --width 32 --millions 0.003 -o first").unwrap();
    let run_until = |words: &str, is_ready: &dyn Fn() -> bool| {
        let mut command = lab.command(&format!("{IMPROVE} --rate 0.01 {words}"));
        let mut child = wait_until(command.stdout(Stdio::null()).spawn().unwrap(), is_ready);
        assert_has(&lab.run(IMPROVE).unwrap_err(), &["another process"]);
        child.kill().and_then(|()| child.wait()).unwrap();
        rounds(&lab)
    };
    let before = run_until("--threads 2", &|| rounds(&lab).len() >= 2);
    std::fs::remove_dir_all(lab.path("run/games")).unwrap();
    let has_gained = || lab.bytes("run/best.nnue") != lab.bytes("first");
    let after =
        run_until("--threads 3", &|| rounds(&lab).len() >= before.len() + 2 && has_gained());
    assert_eq!(after[..before.len()], before);

    assert_has(
        &lab.run(&format!("{IMPROVE} --hours 1e-9")).unwrap(),
        &["best.nnue: ", "core-hours"],
    );
    assert!(rounds(&lab).len() <= after.len() + 1);
    assert_has(&lab.read("run/elo.svg"), &["<polyline", "core-hours"]);
    assert_has(&lab.run("improve .").unwrap_err(), &["holds other files"]);
}

#[test]
fn openbenchs_games_are_imported_from_packed_files_too() {
    let game = "1. e4 {+0.31/6} e5 {-0.25/6} 1/2-1/2\n\n".as_bytes();
    let mut gz = Vec::new();
    flate2::read::GzEncoder::new(game, flate2::Compression::fast()).read_to_end(&mut gz).unwrap();
    let lab = Lab::new();
    // Parallel packers write several streams into one file.
    lab.write("a.pgn.gz", gz.repeat(6));
    lab.write("b.pgn", "1. d4 1-0");
    let report = lab.run("import a.pgn.gz b.pgn -o games").unwrap();
    assert_has(&report, &["6 games, 12 positions", "1 left out"]);
    lab.run("train games --width 32 --millions 0.0001 -o net").unwrap();
    assert_has(&lab.run("import b.pgn -o games").unwrap_err(), &["no game to learn from"]);
}
