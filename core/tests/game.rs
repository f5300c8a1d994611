//! A game's record, its ends and its PGN.

mod common;

use inlay_core::Color::{Black, White};
use inlay_core::pgn::{Event, Notice, Reader, Writer};
use inlay_core::{ErrorKind, Move, Outcome, Position};

type Game = inlay_core::Game<[u16; 700]>;

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

fn game(fen: &str, moves: &str) -> Game {
    let start = if fen.is_empty() { Position::start() } else { fen.parse().unwrap() };
    let mut game = Game::new(start, [0xa5a5; _]);
    for word in moves.split_whitespace() {
        game.play_text(word).unwrap();
    }
    game
}

fn announce(game: &Game, san: &str) -> Option<Move> {
    game.position().parse_move(san).unwrap()
}

fn pgn_of(game: &Game, tags: &[(&str, &str)]) -> String {
    let mut pgn = String::new();
    game.write_pgn(&mut Writer::new(), &mut pgn, tags.iter().copied()).unwrap();
    pgn
}

fn read(pgn: &str, index: usize) -> Result<Option<Game>, inlay_core::Error> {
    let mut found = game("", "a3");
    let ending = found.read_pgn(&mut Reader::new(), pgn.as_bytes(), index, &mut |_| {});
    assert!(ending == Ok(true) || found == game("", "a3"), "a failure changes nothing");
    Ok(ending?.then_some(found))
}

#[test]
fn a_full_memory_or_a_bad_move_changes_nothing() {
    let mut short = inlay_core::Game::new(Position::start(), [0; 2]);
    short.play_text("e4").unwrap();
    assert_eq!(short.play_text("e4").unwrap_err().kind(), ErrorKind::IllegalMove);
    short.play_text("--").unwrap();
    assert_eq!(short.play_text("d4").unwrap_err().kind(), ErrorKind::Memory);
    let long = short.read_pgn(&mut Reader::new(), b"1. d4 d5 2. c4 *", 0, &mut |_| {});
    assert_eq!(long.unwrap_err().kind(), ErrorKind::Memory);
    assert!(short == game("", "e4 --") && short.position() == game("", "e4 --").position());
    assert_eq!(short.read_pgn(&mut Reader::new(), b"1. d4 (1. c4) d5", 0, &mut |_| {}), Ok(true));
}

#[test]
fn a_repetition_is_claimed_and_the_fifth_needs_no_claim() {
    let mut twice = game("", &format!("{SHUFFLE} Nf3 Nf6 Ng1"));
    assert_eq!(twice.claimable_draw(None), None);
    assert_eq!(
        twice.claim_draw(announce(&twice, "Nc6")).unwrap_err().kind(),
        ErrorKind::InvalidValue
    );
    assert_eq!(twice.plies(), 7);
    assert_eq!(twice.claim_draw(announce(&twice, "Ng8")), Ok(Outcome::ThreefoldRepetition));
    assert_eq!(twice.play_text("e4").unwrap_err().message(), "the game has already ended");

    let mut thrice = game("", &SHUFFLE.repeat(2));
    assert_eq!(thrice.outcome(), None);
    assert_eq!(thrice.claim_draw(announce(&thrice, "e4")), Ok(Outcome::ThreefoldRepetition));
    assert_eq!(thrice.plies(), 8);

    let five = game("", &SHUFFLE.repeat(4));
    assert_eq!(
        (five.outcome(), five.claimable_draw(None)),
        (Some(Outcome::FivefoldRepetition), None)
    );
}

#[test]
fn rights_are_part_of_a_repetition() {
    let rooks = "Rh2 Kd8 Rh1 Ke8 ";
    let castling = "4k3/8/8/8/8/8/8/4K2R w K";
    assert_eq!(game(castling, &rooks.repeat(2)).claimable_draw(None), None);
    assert!(game(castling, &rooks.repeat(3)).claimable_draw(None).is_some());
    let kings = "Kd1 Kd8 Ke1 Ke8 ".repeat(2);
    assert_eq!(game("4k3/8/8/3pP3/8/8/8/4K3 w - d6", &kings).claimable_draw(None), None);
    assert!(game("4k3/8/8/3p3P/8/8/8/4K3 w - d6", &kings).claimable_draw(None).is_some());
}

#[test]
fn only_a_quiet_fiftieth_move_that_does_not_mate_is_a_claim() {
    let last = game("6k1/5ppp/8/8/8/8/7P/R3K3 w - - 99 80", "");
    let claims = ["Ra2", "h3", "Ra8"].map(|san| last.claimable_draw(announce(&last, san)));
    assert_eq!(claims, [Some(Outcome::FiftyMoves), None, None]);
    let late = "6k1/5ppp/8/8/8/8/7P/R3K3 w - - 149 99";
    assert_eq!(game(late, "Ra2").outcome(), Some(Outcome::SeventyFiveMoves));
    assert_eq!(game(late, "Ra8").outcome(), Some(Outcome::Checkmate { winner: White }));
}

#[test]
fn a_flag_loses_only_to_mating_material() {
    for (black, white, wins) in [
        ("6qk", "K7", false),
        ("6qk", "KN6", false),
        ("6rk", "KN6", true),
        ("6bk", "KN6", true),
        ("6nk", "KN6", true),
        ("7k", "KNN5", true),
        ("6rk", "KB6", false),
        ("5qbk", "KB6", false),
        ("5b1k", "KB6", true),
        ("6nk", "KB6", true),
        ("6qk", "KB1B4", false),
        ("7k", "KBB5", true),
        ("7k", "KR6", true),
    ] {
        let fen = format!("{black}/8/8/8/8/8/8/{white} w");
        let winner = wins.then_some(White);
        assert_eq!(game(&fen, "").flag(Black), Ok(Outcome::Timeout { winner }), "{fen}");
    }
    assert!(game("", "f3 e5 g4 Qh4").flag(Black).is_err());
}

#[test]
fn each_end_and_start_survives_pgn() {
    type End = fn(&mut Game) -> Result<Outcome, inlay_core::Error>;
    let ends: [End; 6] = [
        |game| game.resign(White),
        |game| game.flag(White),
        |game| game.flag(Black),
        Game::agree_draw,
        |game| game.adjudicate(None),
        |game| game.adjudicate(Some(White)),
    ];
    let mut games = vec![
        game("", "e4 -- d4"),
        game("4k3/8/8/8/8/8/8/4K2R b K - 7 40", "Kd7 O-O"),
        game("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb - 0 1", "O-O-O Ke7"),
        Game::new(Position::chess960(518).unwrap(), [0; _]),
    ];
    for (index, end) in (0..games.len()).flat_map(|index| ends.map(|end| (index, end))) {
        let mut ended = games[index].clone();
        end(&mut ended).unwrap();
        games.push(ended);
    }
    let mut claimed = game("", &SHUFFLE.repeat(2));
    claimed.claim_draw(None).unwrap();
    games.extend([claimed, game("", "f3 e5 g4 Qh4"), game("", &SHUFFLE.repeat(4))]);
    let file: String = games.iter().map(|game| pgn_of(game, &[])).collect();
    for (index, game) in games.iter().enumerate() {
        assert_eq!(read(&file, index).unwrap().as_ref(), Some(game), "{}", pgn_of(game, &[]));
    }
    assert_eq!(read(&file, games.len()), Ok(None));
}

#[test]
fn tags_come_in_the_standard_s_order_and_never_overrule_the_game() {
    let tags = [("ECO", "B00"), ("black", "A \"B\""), ("Result", "0-1"), ("FEN", "stale")];
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n\
                    [Black \"A \\\"B\\\"\"]\n[Result \"*\"]\n[ECO \"B00\"]\n\n1. e4 *\n\n";
    assert_eq!(pgn_of(&game("", "e4"), &tags), expected);
}

#[test]
fn a_result_without_a_cause_is_given_none() {
    let mut game = read("1. e4 e5 1-0", 0).unwrap().unwrap();
    assert!(!pgn_of(&game, &[]).contains("Termination"));
    game.undo(0).unwrap();
    game.adjudicate(None).unwrap();
    assert!(pgn_of(&game, &[]).contains("[Termination \"adjudication\"]"));
}

#[test]
fn no_tag_is_written_twice() {
    let (tags, mut pgn) = ([("Annotator", "a"), ("annotator", "b")], String::new());
    assert!(game("", "").write_pgn(&mut Writer::new(), &mut pgn, tags).is_err());
}

#[test]
fn a_pass_does_not_undo_stalemate() {
    let mut game = game("7k/5Q2/8/8/8/8/8/K7 b", "");
    assert!(game.play(None).is_err() && game.play_text("--").is_err());
}

#[test]
fn a_site_s_termination_is_understood() {
    for (termination, outcome) in [
        ("Time forfeit", Outcome::Timeout { winner: Some(White) }),
        ("someone won on time", Outcome::Timeout { winner: Some(White) }),
        ("on time won by resignation", Outcome::Resignation { winner: White }),
        ("Abandoned", Outcome::Adjudication { winner: Some(White) }),
    ] {
        let found = read(&format!("[Termination \"{termination}\"]\n1. e4 1-0"), 0);
        assert_eq!(found.unwrap().unwrap().outcome(), Some(outcome));
    }
}

#[test]
fn a_faulty_game_names_its_place_and_spares_the_others() {
    let file = "1. e4 *\n\n[White \"x\"]\n1. d4 d5\n2. Qh5 *\n\n1. c4";
    let error = read(file, 1).unwrap_err();
    assert_eq!((error.kind(), &file[error.offset()..][..3]), (ErrorKind::IllegalMove, "Qh5"));
    assert_eq!(read(file, 2), Ok(Some(game("", "c4"))));
    assert_eq!(read("Dear friend,", 0).unwrap_err().kind(), ErrorKind::Syntax);
    assert_eq!(read(" \r\n", 0), Ok(None));

    let mut notices = 0;
    let mut listen = |event: Event| {
        notices += u32::from(matches!(event, Event::Notice { notice: Notice::NoResult, .. }));
    };
    game("", "").read_pgn(&mut Reader::new(), file.as_bytes(), 2, &mut listen).unwrap();
    assert_eq!(notices, 1);
}

#[test]
fn real_files_give_the_games_that_the_streaming_reader_finds() {
    let mut count = 0;
    for folder in ["pgn", "pgn-loose"].into_iter().filter_map(common::shared) {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|kind| kind == "pgn")) {
            let (file, mut reader) = (std::fs::read(&path).unwrap(), Reader::new());
            let (mut rest, mut index, mut found) = (&file[..], 0, game("", ""));
            loop {
                let is_end = match reader.read(&mut rest) {
                    Some(Event::GameStart) => {
                        index += 1;
                        false
                    }
                    Some(event) => matches!(event, Event::GameEnd(_)),
                    None => break,
                };
                if is_end {
                    let whole = found.read_pgn(&mut Reader::new(), &file, index - 1, &mut |_| {});
                    assert_eq!(
                        (whole, found.position()),
                        (Ok(true), reader.position()),
                        "{path:?}"
                    );
                    assert_eq!(read(&pgn_of(&found, &[]), 0), Ok(Some(found.clone())), "{path:?}");
                    count += 1;
                }
            }
        }
        assert!(count > 0);
    }
}
