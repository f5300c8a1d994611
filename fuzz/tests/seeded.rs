//! The fuzz targets' checks on seeded bytes, and on each input that once broke one.

use std::fs;
use std::path::Path;

use inlay_core::unstable::Random;

/// The files in `fuzz/seeds/<target>`, from which the fuzzer starts too.
fn seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target));
    folder.into_iter().flatten().map(|file| fs::read(file.unwrap().path()).unwrap()).collect()
}

fn holds(target: &str, check: fn(&[u8]), rounds: u32, length: usize) {
    for seed in seeds(target) {
        check(&seed);
    }
    let mut random = Random::new(1);
    for _ in 0..rounds {
        check(&(0..length).map(|_| random.bits() as u8).collect::<Vec<_>>());
    }
}

#[test]
fn moves_agree_with_both_oracles() {
    holds("moves", inlay_fuzz::moves::check, 150, 90);
}

#[test]
fn no_sequence_of_calls_meets_a_bug() {
    holds("calls", inlay_fuzz::calls::check, 300, 1000);
}

#[test]
fn a_game_agrees_with_a_list_of_positions() {
    holds("game", inlay_fuzz::game::check, 100, 250);
}

#[test]
fn every_search_ends_with_a_legal_move() {
    holds("search", inlay_fuzz::search::check, 300, 400);
}

#[test]
fn every_review_is_true_to_its_own_lines() {
    holds("review", inlay_fuzz::review::check, 60, 200);
}

#[test]
fn damaged_files_are_read_or_refused() {
    let (mut random, seeds) = (Random::new(1), seeds("files"));
    assert!(!seeds.is_empty());
    for mut file in seeds {
        for _ in 0..60 {
            inlay_fuzz::files::check(&file);
            let [from, to] = [(); 2].map(|()| random.below(file.len() as u32) as usize);
            file[to] = file[from];
        }
    }
}

#[test]
fn each_dialogue_is_served_to_its_end() {
    holds("protocol", inlay_fuzz::protocol::check, 1, 40);
}
