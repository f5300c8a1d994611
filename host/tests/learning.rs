//! Learning from files of games.

use std::fs;
use std::io::Read;

use inlay_chess::{Color, Engine, ErrorKind, NoticeKind, Position, Result};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tempfile::TempDir;

const GAME: &[u8] = b"[Result \"1-0\"]\n\n1. e4 e5 1-0\n\n";

struct Student {
    engine: Engine,
    folder: TempDir,
}

impl Student {
    fn new() -> Self {
        let (mut engine, folder) = (Engine::new().unwrap(), tempfile::tempdir().unwrap());
        engine.load_learning(folder.path().join("learned")).unwrap();
        Self { engine, folder }
    }

    fn read(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<u64> {
        fs::write(self.folder.path().join(name), bytes).unwrap();
        self.engine.learn_pgn(self.folder.path().join(name), None)
    }

    fn wins(&self) -> u32 {
        let start = Position::start();
        self.engine.learning().unwrap().lesson(&start, start.parse_san("e4").unwrap()).wins
    }

    fn notices(&mut self) -> Vec<(NoticeKind, String)> {
        self.engine.notices().map(|notice| (notice.kind, notice.message)).collect()
    }
}

fn packed(mut encoder: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_packed_file_of_several_pieces_teaches_all_or_nothing() {
    let skippable = b"\x50\x2a\x4d\x18\x04\0\0\0size";
    let pieces = [
        ("games.pgn.gz", packed(flate2::read::GzEncoder::new(GAME, flate2::Compression::fast()))),
        ("GAMES.BZ2", packed(bzip2::read::BzEncoder::new(GAME, bzip2::Compression::fast()))),
        ("games.zst", [&skippable[..], &compress_to_vec(GAME, CompressionLevel::Fastest)].concat()),
    ];
    for (name, piece) in pieces {
        let (mut student, file) = (Student::new(), piece.repeat(3));
        assert_eq!(student.read(name, &file), Ok(3), "{name}");

        let mut damaged = file.clone();
        damaged[file.len() - 3] ^= 1;
        let cuts = (2 * piece.len() + 1..file.len()).filter(|cut| cut % piece.len() != 12);
        for bad in cuts.map(|cut| &file[..cut]).chain([&damaged[..]]) {
            assert_eq!(student.read(name, bad).unwrap_err().kind(), ErrorKind::File, "{name}");
        }
        assert_eq!((student.wins(), student.notices()), (3, vec![]));
        // A browser may unpack a download and keep its name.
        assert_eq!(student.read(name, GAME), Ok(1), "{name}");
    }
}

#[test]
fn a_refused_zstandard_file_is_told_in_plain_words() {
    let whole = compress_to_vec(GAME, CompressionLevel::Fastest);
    let wide_window = b"\x28\xb5\x2f\xfd\x00\xa8";
    for (bytes, cause) in [(&whole[..12], "cut off"), (wide_window, "128 MiB")] {
        let error = Student::new().read("games.zst", bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_cut_off_game_is_left_out_and_a_mended_one_is_told() {
    let mut student = Student::new();
    let deep = format!("1. e4 {}{} 1-0", "(1. d4 ".repeat(129), ")".repeat(129));
    assert_eq!(student.read("games", format!("{deep}\n\n[Result \"1-0\"]\n\n1. e4 e5")), Ok(1));
    let [cut_off, mended] = &student.notices()[..] else { panic!("there are two notices") };
    assert!(cut_off.0 == NoticeKind::GameLeftOut && cut_off.1.contains("line 5"), "{cut_off:?}");
    assert!(mended.0 == NoticeKind::GameRepaired && mended.1.contains("comment: variations nest"));
    assert_eq!(student.wins(), 1);
}

#[test]
fn notices_past_the_twentieth_are_counted() {
    let mut student = Student::new();
    assert_eq!(student.read("games", "[Event \"?\"]\n\n1. e5 1-0\n\n".repeat(25)), Ok(0));
    assert_eq!(student.notices()[20].1, "5 more games are left out");
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_that_can_t_be_written_is_forgotten() {
    let mut student = Student::new();
    student.read("games", GAME).unwrap();
    // A name has at most 255 bytes: there is room for the lock's ending, and not for the draft's.
    let path = student.folder.path().join("x".repeat(250));
    fs::rename(student.folder.path().join("learned"), &path).unwrap();
    student.engine.load_learning(&path).unwrap();
    let (saved, start) = (fs::read(&path).unwrap(), Position::start());

    let e4 = start.parse_san("e4").unwrap();
    let error = student.engine.learn(&start, &[e4], Color::White, Some(Color::White)).unwrap_err();
    assert!(error.to_string().contains("can't be written"));
    assert!(path.with_added_extension("lock").exists(), "the game was learned before the failure");
    assert_eq!((student.wins(), fs::read(&path).unwrap()), (1, saved));
}
