//! `match`, `stats`, `ladder` and `suite`, from their command lines.

use std::collections::HashSet;
use std::fmt::Write;
use std::process::Stdio;

use crate::common::{Lab, assert_has, wait_until};

/// Whoever moves its knight mates.
const DUEL: &str = "6rk/p5pp/7N/8/8/7n/P5PP/6RK w - -";

pub fn duel_lab() -> Lab {
    let lab = Lab::new();
    lab.write("duel.epd", DUEL);
    lab
}

#[test]
fn stats_agree_with_fastchess() {
    let Some(folder) = crate::common::shared("matches") else { return };
    let printed = std::fs::read_to_string(folder.join("fastchess.txt")).unwrap();
    let figure = |label: &str, end: &str| {
        printed.split_once(label).unwrap().1.split_once(end).unwrap().0.replace("+/-", "±")
    };
    let lab = Lab::new();
    lab.write("games.pgn", std::fs::read(folder.join("fastchess.pgn")).unwrap());
    let report = lab.run("stats games.pgn --sprt 0,5,0.0001,0.0001 --svg elo.svg").unwrap();
    let elo = format!("| +{} |", figure("\nElo: ", ","));
    let llr = format!("LLR {} ({})", figure("LLR: ", " "), figure("%) (", ")"));
    let pairs = figure("Ptnml(0-2): ", ", WL");
    assert_has(&report, &["Glaurung2.2 against", "| 100 | 65 | 15 | 20 |", &elo, &llr, &pairs]);
    assert_has(&lab.read("elo.svg"), &["<polygon", "<polyline", "Glaurung2.2: +168.40"]);
}

/// Games as round, White, Black, result and book move.
fn pgn(games: &[[&str; 5]]) -> String {
    games.iter().fold(String::new(), |mut text, [round, white, black, result, book]| {
        let tags = format!("[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]");
        writeln!(text, "{tags}\n\n1. {book} {{book}} {result}\n").unwrap();
        text
    })
}

#[test]
fn stats_find_pairs_by_their_opening_where_each_game_has_its_own_round() {
    let lab = Lab::new();
    let games = [
        ["1.1", "a", "b", "1-0", "e4"],
        ["1.4", "b", "a", "1/2-1/2", "d4"],
        ["1.3", "a", "b", "0-1", "d4"],
        ["1.2", "b", "a", "0-1", "e4"],
        ["1.5", "a", "b", "*", "c4"],
        ["1.6", "b", "a", "1-0", "c5"],
    ];
    lab.write("games.pgn", pgn(&games));
    assert_has(
        &lab.run("stats games.pgn").unwrap(),
        &["a against", "[0, 1, 0, 0, 1]", "unreadable: 2"],
    );
    assert_has(&lab.run("stats games.pgn --player b").unwrap(), &["[1, 0, 0, 1, 0]"]);
    assert_has(&lab.run("stats games.pgn --player c").unwrap_err(), &["among the players: a, b"]);
}

#[test]
fn a_gauntlet_is_rated_from_its_opponents_mean_and_names_stay_text() {
    let lab = Lab::new();
    let games = [
        ["1", "<a>", "b|", "1-0", "e4"],
        ["1", "b|", "<a>", "0-1", "e4"],
        ["1", "<a>", "c", "1-0", "e4"],
        ["1", "c", "<a>", "1-0", "e4"],
    ];
    lab.write("games.pgn", pgn(&games).repeat(10));
    let report = lab.run("stats games.pgn --rating b|=2000 --rating c=2200 --svg elo.svg").unwrap();
    // 2100 + 400 log10(0.75 / 0.25)
    assert_has(&report, &["Performance: 2291 ±", "\\<a\\> against", "LOS v b\\|"]);
    assert_has(&lab.read("elo.svg"), &["&lt;a&gt;"]);
}

#[test]
fn each_kind_of_forfeit_loses_the_game_and_is_counted_apart() {
    let lab = Lab::new();
    let report = lab.run(
        "match --games 2 --random-plies 0 --each tc=600 --engine SCRIPTED name=good \
         --engine SCRIPTED name=illegal arg=fault:illegal --engine SCRIPTED name=crash arg=fault:crash \
         --engine SCRIPTED name=hang arg=fault:hang tc=0.05 timeout=5 \
         --engine SCRIPTED name=slow arg=fault:slow tc=0.05 --engine SCRIPTED name=sound",
    );
    let rows = [
        "| illegal | 2 | 0 | 0 | 0 |\n",
        "| crash | 0 | 2 | 0 | 0 |\n",
        "| hang | 0 | 0 | 2 | 0 |\n",
        "| slow | 0 | 0 | 0 | 2 |\n",
        "| **all** | 10 | 8 | 2 | 0 |",
        "Without the pairs that have a forfeit",
    ];
    assert_has(report.as_ref().unwrap(), &rows);
    assert_eq!(lab.run("stats match-1.pgn"), report);
    assert_has(
        &lab.read("match-1.log"),
        &["illegal move, \"e1e8\"", "its last search was:\nposition"],
    );
}

#[test]
fn engines_get_their_own_limits_and_ponder() {
    let lab = Lab::new();
    let report = lab.run(
        "match --games 2 -j 1 --random-plies 0 --each tc=2/600+1 ponder --engine SCRIPTED \
         --engine SCRIPTED arg=fault:guess --engine SCRIPTED nodes=77 ponder=false",
    );
    assert_has(&report.unwrap(), &["| **all** | 4 | 0 | 4 | 0 |", "No forfeits"]);
    let log = lab.read("match-1.log");
    let first = "go wtime 600000 btime 600000 winc 1000 binc 1000 movestogo 2\n";
    assert_has(&log, &[first, "go nodes 77\n", "ponderhit", "g1f3 g8f6 a2a3\n", "wtime 120"]);
    assert_eq!(log.lines().filter(|&line| line == "uci").count(), 3, "each process is reused");
}

#[test]
fn sprt_stops_a_match_early_either_way() {
    for (delays, verdict) in [([0, 1], "passed"), ([1, 0], "failed")] {
        let [new, old] = delays.map(|delay| format!("--engine SCRIPTED arg=delay:{delay}"));
        let (lab, rest) = (duel_lab(), "--each st=10 --openings duel.epd --sprt 0,50 --pgn m.pgn");
        let command = format!("match {new} {old} {rest}");
        assert_has(&lab.run(&command).unwrap(), &[verdict]);
        let games = lab.read("m.pgn");
        assert!(games.matches("wins by checkmate").count() < 60);
        assert_has(&lab.run(&command).unwrap(), &[verdict]);
        assert_eq!(lab.read("m.pgn"), games);
    }
}

#[test]
fn a_killed_match_goes_on_where_it_was_but_not_with_other_settings() {
    let lab = Lab::new();
    let command =
        "match --engine SCRIPTED --engine SCRIPTED --random-plies 0 --pgn m.pgn --each depth=1";
    let child =
        lab.command(&format!("{command} --games 1000000")).stderr(Stdio::null()).spawn().unwrap();
    let mut child = wait_until(child, || lab.read("m.pgn").len() >= 5000);
    child.kill().and_then(|()| child.wait()).unwrap();
    // An engine that was being started holds the file's lock until its program is loaded.
    std::fs::File::open(lab.path("m.pgn")).and_then(|file| file.lock()).unwrap();
    let before = lab.read("m.pgn");
    let rounds =
        before.lines().filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]"));
    let games = 2 * rounds.map(|round| round.parse::<usize>().unwrap()).max().unwrap() + 4;

    assert_has(&lab.run(&format!("{command} nodes=9")).unwrap_err(), &["name another file"]);
    lab.run(&format!("{command} --games {games}")).unwrap();
    let after = lab.read("m.pgn");
    assert!(after.starts_with(&before[..before.rfind(" 1/2-1/2\n").unwrap_or(5000)]));
    let fixtures: Vec<_> =
        after.split("[Round").skip(1).map(|game| game.split("[Black").next()).collect();
    assert_eq!((fixtures.len(), HashSet::<_>::from_iter(fixtures).len()), (games, games));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_search_and_is_no_forfeit() {
    let lab = Lab::new();
    let words =
        "match --engine SCRIPTED arg=fault:slow --engine SCRIPTED arg=fault:slow --each tc=600";
    let child = lab.command(words).stderr(Stdio::piped()).spawn().unwrap();
    let child = wait_until(child, || lab.read("match-1.log").contains("go wtime"));
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let complaint = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_has(&complaint, &["interrupted", "--pgn match-1.pgn"]);
    assert_eq!(lab.read("match-1.pgn"), "");
}

#[test]
fn a_match_that_cannot_be_played_says_why_and_leaves_no_file() {
    let lab = Lab::new();
    for (words, cause) in [
        ("option.Hsah=1", "no option Hsah"),
        ("option.UCI_Elo=1", "from 1200 to 2800"),
        ("arg=nonsense", "is it a UCI engine?"),
        ("--chess960", "doesn't play Chess960"),
        ("--openings engine.py", "engine.py, line 1"),
        ("--sprt 5,0", "below the second"),
    ] {
        let refusal = lab.run(&format!("match --engine SCRIPTED --engine SCRIPTED {words}"));
        assert_has(&refusal.unwrap_err(), &[cause]);
        assert!(lab.run("stats match-1.pgn").unwrap_err().contains("can't read"));
    }
}

#[test]
fn no_match_is_played_by_an_engine_that_refuses_an_option() {
    let refusing = "--engine SCRIPTED arg=fault:refuse option.UCI_Elo=1500";
    let error = Lab::new().run(&format!("match {refusing} --engine SCRIPTED name=b")).unwrap_err();
    assert_has(&error, &["it refuses its options: no such file"]);
}

#[test]
fn a_test_without_a_clock_plays_each_opening_once() {
    let lab = duel_lab();
    let engines = "--engine SCRIPTED name=a --engine SCRIPTED name=b arg=delay:1 --each depth=1";
    lab.run(&format!("match {engines} --openings duel.epd --sprt 0,15 --pgn m.pgn")).unwrap();
    assert_eq!(lab.read("m.pgn").matches("[Round ").count(), 2);
}

#[test]
fn the_ladder_brackets_the_level_at_which_the_opponent_turns_strong() {
    let lab = duel_lab();
    let command = "ladder --engine SCRIPTED arg=delay:1 depth=1 --opponent SCRIPTED arg=delay:2 \
                   --openings duel.epd --games 2 -j 1 --width 400";
    let expected = ["between 1600 and 2000", "4 games: 1800 ±", "no FIDE or CCRL rating"];
    assert_has(&lab.run(command).unwrap(), &expected);
    assert_has(&lab.run(&format!("{command} --high 1600")).unwrap(), &["even at 1600"]);
}

#[test]
fn a_suite_is_judged_saved_resumed_and_compared() {
    let lab = Lab::new();
    let goals =
        ["bm Nf7#", "bm h6f7", "bm a4 Nf7", "am a3", "dm 1", "bm Nf7; dm 3", "bm a3; id \"odd\""];
    lab.write("s.epd", goals.map(|goal| format!("{DUEL} {goal};\n")).concat());
    let sharp = "suite s.epd --engine SCRIPTED depth=1 --out new";
    let report = lab.run(sharp).unwrap();
    assert_has(&report, &["solved 6 of 7", "| odd | a3 | Nf7# (+M1) |"]);

    let saved = lab.read("new");
    lab.write("new", &saved[..saved.len() - 70]);
    assert_eq!(lab.run(sharp).unwrap(), report);
    assert_eq!(lab.read("new").lines().count(), 8);

    let dull = "suite s.epd --engine SCRIPTED arg=delay:1 depth=1 --out";
    assert_has(
        &lab.run(&format!("{dull} new")).unwrap_err(),
        &["another suite, program or settings"],
    );
    assert_has(&lab.run(&format!("{dull} old")).unwrap(), &["solved 1 of 7"]);
    assert_has(
        &lab.run("suite --compare old new").unwrap(),
        &["Lost: odd", "not significant", "p = 0.125"],
    );
}
