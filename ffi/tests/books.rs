//! Books, learning and tablebases through the C functions.

#[path = "../../core/tests/common/mod.rs"]
mod common;

use std::ffi::{CStr, CString, c_char};
use std::fs;
use std::path::Path;
use std::ptr::{null, null_mut};

use bytemuck::Zeroable;
use inlay::*;

const BOOK: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm a3;\r\n";

struct Engine(*mut InlayEngine);

fn text(field: &[c_char]) -> String {
    CStr::from_bytes_until_nul(bytemuck::cast_slice(field)).unwrap().to_str().unwrap().to_owned()
}

fn check(call: impl FnOnce(*mut InlayError) -> InlayStatus) -> Result<(), String> {
    let mut error = InlayError::zeroed();
    if call(&raw mut error) == INLAY_OK { Ok(()) } else { Err(text(&error.message)) }
}

fn c_path(path: impl AsRef<Path>) -> CString {
    CString::new(path.as_ref().to_str().unwrap()).unwrap()
}

// SAFETY, of every call here: each pointer is null or to a value that outlives its use.
#[expect(clippy::undocumented_unsafe_blocks, reason = "one reason, above, covers them")]
impl Engine {
    fn new() -> Self {
        let mut engine = null_mut();
        check(|e| unsafe { inlay_engine_new(null(), &raw mut engine, e) }).unwrap();
        check(|e| unsafe { inlay_engine_set_book(engine, BOOK.as_ptr().cast(), BOOK.len(), e) })
            .unwrap();
        Self(engine)
    }

    fn learning_in(path: &Path) -> Self {
        let engine = Self::new();
        engine.set(c"BookLearningFile", path).unwrap();
        engine
    }

    fn set(&self, name: &CStr, value: impl AsRef<Path>) -> Result<(), String> {
        let value = c_path(value);
        check(|e| unsafe { inlay_engine_set_option(self.0, name.as_ptr(), value.as_ptr(), e) })
    }

    fn search(&self, fen: Option<&CStr>) -> InlayResult {
        let limits =
            InlayLimits { size: size_of::<InlayLimits>() as u32, depth: 2, ..Zeroable::zeroed() };
        let mut result =
            InlayResult { size: size_of::<InlayResult>() as u32, ..Zeroable::zeroed() };
        let fen = fen.map_or(null(), CStr::as_ptr);
        check(|e| unsafe { inlay_engine_set_position(self.0, fen, null(), e) }).unwrap();
        check(|e| unsafe { inlay_search(self.0, &raw const limits, null(), &raw mut result, e) })
            .unwrap();
        result
    }

    fn learn(&self, result: &CStr) -> Result<(), String> {
        let moves = c"a2a3 e7e5".as_ptr();
        check(|e| unsafe {
            inlay_engine_learn(self.0, null(), moves, result.as_ptr(), INLAY_WHITE, e)
        })
    }

    fn learn_pgn(&self, path: &Path, player: &CStr) -> Result<u64, String> {
        let (path, mut games) = (c_path(path), 0);
        check(|e| unsafe {
            inlay_engine_learn_pgn(self.0, path.as_ptr(), player.as_ptr(), &raw mut games, e)
        })?;
        Ok(games)
    }

    fn lend(&self, memory: *mut [u8], saved: usize) -> Result<(), String> {
        check(|e| unsafe {
            inlay_engine_set_learning(self.0, memory.cast(), memory.len(), saved, e)
        })
    }

    fn learning_size(&self) -> usize {
        let mut bytes = 0;
        check(|e| unsafe { inlay_engine_learned_bytes(self.0, &raw mut bytes, e) }).unwrap();
        bytes
    }

    fn book_move(&self) -> (String, [u32; 3], i32) {
        let mut found =
            InlayBookMove { size: size_of::<InlayBookMove>() as u32, ..Zeroable::zeroed() };
        check(|e| unsafe { inlay_engine_book_move(self.0, 0, &raw mut found, e) }).unwrap();
        (text(&found.uci), found.games, found.q)
    }

    fn notice(&self) -> Option<String> {
        let mut notice = [0; INLAY_NOTICE_CAPACITY];
        check(|e| unsafe {
            inlay_engine_take_notice(self.0, notice.as_mut_ptr(), notice.len(), e)
        })
        .ok()?;
        Some(text(&notice))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // SAFETY: the engine is ours.
        unsafe { inlay_engine_free(self.0, null_mut()) };
    }
}

#[test]
fn learning_in_the_caller_s_memory_is_saved_and_restored() {
    let (mut memory, mut later) = ([7; 100], [7; 100]);
    let engine = Engine::new();
    assert!(engine.learn(c"1-0").unwrap_err().contains("off"));
    engine.lend(&raw mut memory, 0).unwrap();
    engine.learn(c"1-0").unwrap();
    assert!(engine.learn(c"*").is_err());
    assert_eq!(engine.learning_size(), 48);

    later[..48].copy_from_slice(&memory[..48]);
    let other = Engine::new();
    assert!(other.lend(&raw mut later, 47).is_err() && other.lend(&raw mut later, 101).is_err());
    other.lend(&raw mut later, 48).unwrap();
    assert_eq!(other.book_move(), ("a2a3".into(), [1, 0, 0], 200_000));
}

#[test]
fn a_book_file_is_read_in_utf_16_and_a_bad_one_is_refused_by_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, path) = (Engine::new(), folder.path().join("book.epd"));
    let wide = format!("\u{feff}{}", BOOK.replace("a3", "h3"));
    fs::write(&path, wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    engine.set(c"BookFile", &path).unwrap();

    fs::write(&path, format!("{BOOK}\r\n{}", BOOK.replace("a3", "a5"))).unwrap();
    assert!(engine.set(c"BookFile", &path).unwrap_err().starts_with("line 3: "));
    assert!(engine.set(c"BookFile", folder.path()).is_err());

    assert_eq!(engine.search(None).from_book, 0);
    engine.set(c"OwnBook", "true").unwrap();
    engine.set(c"Profile", "Tiny").unwrap();
    let result = engine.search(None);
    assert_eq!((text(&result.best_move), result.from_book), ("h2h3".into(), 1));
}

#[test]
fn engines_that_share_a_learning_file_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("learned");
    std::thread::scope(|scope| {
        for result in [c"1-0", c"1/2-1/2", c"0-1"] {
            let path = &path;
            scope.spawn(move || {
                let engine = Engine::learning_in(path);
                (0..5).for_each(|_| engine.learn(result).unwrap());
            });
        }
    });
    let engine = Engine::learning_in(&path);
    engine.set(c"Hash", "2").unwrap();
    assert_eq!(engine.book_move().1, [5, 5, 5]);
}

#[test]
fn a_file_that_is_something_else_or_can_t_be_replaced_stays_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("learned");
    let engine = Engine::learning_in(&path);
    engine.learn(c"1-0").unwrap();
    let saved = fs::read(&path).unwrap();

    let lock = folder.path().join("learned.lock");
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    assert!(engine.learn(c"1-0").unwrap_err().contains("can't be written"));
    assert_eq!((fs::read(&path).unwrap(), engine.book_move().1), (saved.clone(), [1, 0, 0]));
    fs::remove_dir(&lock).unwrap();

    for other in [BOOK.as_bytes(), &saved[..40], &[&saved[..], b"more"].concat()] {
        fs::write(&path, other).unwrap();
        assert!(
            engine.learn(c"1-0").is_err() && Engine::new().set(c"BookLearningFile", &path).is_err()
        );
        assert_eq!(fs::read(&path).unwrap(), other);
    }
    assert!(engine.set(c"BookLearningFile", folder.path().join("no/such")).is_err());
}

#[test]
fn a_pgn_file_teaches_the_named_player_s_games() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, path) =
        (Engine::learning_in(&folder.path().join("learned")), folder.path().join("games"));
    let game = |white, moves| format!("[White \"{white}\"]\n[Black \"Other\"]\n\n{moves}\n\n");
    let games = [
        game("Inlay 1", "1. a3 (1. e4) e5 1-0"),
        game("Inlay 1", "1. a5 1-0"),
        game("Inlay 1", "1. a3 *"),
        game("Other", "1. a3 0-1"),
        game("inlay", "1. a3 1/2-1/2"),
    ];
    fs::write(&path, games.concat()).unwrap();
    assert_eq!(engine.learn_pgn(&path, c"INLAY"), Ok(2));
    assert_eq!(engine.book_move(), ("a2a3".into(), [1, 1, 0], 160_000));
    let mut notice = InlayNotice { size: size_of::<InlayNotice>() as u32, ..Zeroable::zeroed() };
    // SAFETY: every pointer is null or to a live value.
    unsafe {
        let short = inlay_engine_take_notice(engine.0, [0; 9].as_mut_ptr(), 9, null_mut());
        assert_eq!(short, INLAY_ERROR_SHORT_BUFFER);
        assert_eq!(inlay_engine_next_notice(engine.0, &raw mut notice, null_mut()), INLAY_OK);
    }
    assert_eq!(notice.kind, INLAY_NOTICE_GAME_LEFT_OUT);
    assert!(text(&notice.message).contains("line 9") && engine.notice().is_none());
}

#[test]
fn the_learning_file_grows_as_far_as_the_games_need() {
    let folder = tempfile::tempdir().unwrap();
    let engine = Engine::learning_in(&folder.path().join("learned"));
    let (mut book, mut games) = (String::new(), String::new());
    for number in 0..300 {
        let position = inlay_core::Position::chess960(number).unwrap();
        let fen = position.shredder_fen();
        book.extend([&fen, " bm a3;\n"]);
        games.extend(["[Variant \"Chess960\"]\n[FEN \"", &fen, "\"]\n\n1. a3 1-0\n\n"]);
    }
    let [book_path, games_path] = ["book", "games"].map(|name| folder.path().join(name));
    fs::write(&book_path, book).and_then(|()| fs::write(&games_path, games)).unwrap();
    engine.set(c"BookFile", &book_path).unwrap();
    assert_eq!(engine.learn_pgn(&games_path, c""), Ok(300));
    assert_eq!(fs::metadata(folder.path().join("learned")).unwrap().len(), 20 + 28 * 300);
}

#[test]
fn each_engine_has_its_own_tablebases() {
    let Some(all) = common::shared("syzygy") else { return };
    let few = tempfile::tempdir().unwrap();
    fs::copy(all.join("KQvK.rtbw"), few.path().join("KQvK.rtbw")).unwrap();
    fs::write(few.path().join("KRvK.rtbw"), &fs::read(all.join("KRvK.rtbw")).unwrap()[..99])
        .unwrap();
    let probes = |engine: &Engine| engine.search(Some(c"8/8/8/3k4/8/8/8/KR6 w")).tablebase_hits > 0;

    let (rich, poor) = (Engine::new(), Engine::new());
    rich.set(c"SyzygyPath", std::env::join_paths([Path::new("nowhere"), &all]).unwrap()).unwrap();
    poor.set(c"SyzygyPath", few.path()).unwrap();
    assert!(poor.notice().unwrap().starts_with("found 1 WDL"));
    assert!(poor.notice().unwrap().ends_with("KRvK.rtbw is left out: it is incomplete"));
    assert!(probes(&rich) && !probes(&poor));
    drop(poor);

    assert!(rich.set(c"SyzygyPath", "nowhere").unwrap_err().contains("nowhere"));
    for (profile, has_tables) in [("Small", false), ("Full", true)] {
        rich.set(c"Profile", profile).unwrap();
        assert_eq!(probes(&rich), has_tables);
    }
    rich.set(c"SyzygyPath", "").unwrap();
    assert!(!probes(&rich));
}
