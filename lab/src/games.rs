//! The file of self-play games, from which evaluations are tuned and networks trained.
//!
//! All numbers are little-endian. After the 8 bytes `INLAYGMS` and a `u32` version, each game is:
//!
//! | bytes | what |
//! |---|---|
//! | 2 | the number of moves, n |
//! | 1 | White's result in half points |
//! | 1 | the length of the FEN, f |
//! | f | the first position, in Shredder-FEN |
//! | 4n | for each move its bits (`u16`), and the search's score for White before it (`i16`), or [`STRAY`] |
//! | 4 | the CRC-32 of the game's other bytes |

use std::fs::{File, OpenOptions};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use inlay_core::{Move, Position, Variant};

const MAGIC: &[u8; 8] = b"INLAYGMS";
const VERSION: u32 = 1;
const FILE_HEADER: usize = 12;
const GAME_HEADER: usize = 4;
const CHECKSUM: usize = 4;

/// A score beyond this is a forced mate, which says nothing of what the position is worth.
pub const DECISIVE: i16 = 20_000;

/// Stands for the score of a move that was made at random, without a search.
pub const STRAY: i16 = i16::MAX;

/// The score at which the expected result is sigmoid(1). Every generation keeps it, so that their
/// games can be mixed and the search's margins keep their meaning.
pub const SCALE: f32 = 240.0;

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// What a `score` is worth, from 0 for a loss to 1 for a win.
pub fn expected_result(score: impl Into<i32>) -> f32 {
    sigmoid(score.into() as f32 / SCALE)
}

/// One game, from the end of its opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub start: Position,
    /// Each move, with the score for White of the position in which it was played, or [`STRAY`].
    pub moves: Vec<(Move, i16)>,
    /// White's result: 0 for a loss, 1 for a draw and 2 for a win.
    pub half_points: u8,
}

impl Game {
    pub fn has_strays(&self) -> bool {
        self.moves.iter().any(|&(_, score)| score == STRAY)
    }

    /// Fails unless the result is that of real play.
    pub fn check_plain(&self) -> Result<()> {
        ensure!(
            !self.has_strays(),
            "random moves decided some of the games: play others, without --strays"
        );
        Ok(())
    }

    /// Calls `visit` with each position, the move played there and its score for White.
    pub fn replay(&self, mut visit: impl FnMut(&Position, Move, i16)) -> Result<()> {
        let mut position = self.start.clone();
        for &(mv, score) in &self.moves {
            visit(&position, mv, score);
            position.play(mv).with_context(|| format!("{mv:?} in {position:?}"))?;
        }
        Ok(())
    }

    /// As [`Self::replay`], for only the positions that are [quiet](is_quiet).
    pub fn replay_quiet(&self, mut visit: impl FnMut(&Position, i16)) -> Result<()> {
        self.replay(|position, mv, score| {
            if is_quiet(position, mv, score) {
                visit(position, score);
            }
        })
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let fen = self.start.shredder_fen();
        let count = u16::try_from(self.moves.len()).context("the game is too long to store")?;
        let mut bytes = count.to_le_bytes().to_vec();
        bytes.extend([self.half_points, fen.len() as u8]);
        bytes.extend(fen.as_bytes());
        for (mv, score) in &self.moves {
            bytes.extend(mv.to_bits().to_le_bytes());
            bytes.extend(score.to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// The bytes of the game that begins with `header`.
    fn length(header: &[u8]) -> usize {
        let moves = usize::from(u16::from_le_bytes([header[0], header[1]]));
        GAME_HEADER + usize::from(header[3]) + 4 * moves + CHECKSUM
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let (body, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
        ensure!(crc32fast::hash(body).to_le_bytes() == checksum, "its checksum is wrong");
        ensure!(body[2] <= 2, "its result is no win, draw or loss");
        let (fen, moves) = body[GAME_HEADER..].split_at(body[3].into());
        let read_move = |&[a, b, c, d]: &[u8; 4]| {
            let mv = Move::from_bits(u16::from_le_bytes([a, b])).context("it has a bad move")?;
            Ok((mv, i16::from_le_bytes([c, d])))
        };
        Ok(Self {
            start: Position::from_fen(fen, Variant::Standard)?.0,
            moves: moves.as_chunks().0.iter().map(read_move).collect::<Result<_>>()?,
            half_points: body[2],
        })
    }
}

/// Whether a static evaluation can be asked to judge `position`: it isn't in check, its `best`
/// move neither captures nor promotes, and its `score` is no forced mate or [`STRAY`].
pub fn is_quiet(position: &Position, best: Move, score: i16) -> bool {
    !is_noisy(position, best) && !position.in_check() && (-DECISIVE..DECISIVE).contains(&score)
}

pub fn is_noisy(position: &Position, mv: Move) -> bool {
    position.captured_by(mv).is_some() || mv.promotion().is_some()
}

/// The games of several files, of which there must be some.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for path in paths {
        games.extend(Reader::open(path)?.collect::<Result<Vec<_>>>()?);
    }
    ensure!(!games.is_empty(), "the files hold no game");
    Ok(games)
}

/// The games of a file, in order. A last game that was cut short is passed over.
pub struct Reader {
    path: PathBuf,
    input: BufReader<File>,
    /// Where the last whole game ended.
    offset: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        let file = File::open(path).with_context(|| format!("can't read {name}"))?;
        let mut reader = Self { path: path.into(), input: BufReader::new(file), offset: 0 };
        let mut header = Vec::new();
        if !reader.fill(&mut header, FILE_HEADER)? || !header.starts_with(MAGIC) {
            bail!("{name} is no file of self-play games");
        }
        let version = u32::from_le_bytes(header[MAGIC.len()..].try_into()?);
        ensure!(
            version == VERSION,
            "{name} has version {version}, and this program reads {VERSION}"
        );
        reader.offset = FILE_HEADER as u64;
        Ok(reader)
    }

    /// Where the next game begins.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Skips to an [`Self::offset`] of this file.
    pub fn starting_at(mut self, offset: u64) -> Result<Self> {
        self.offset = self.input.seek(SeekFrom::Start(offset))?;
        Ok(self)
    }

    /// Appends `count` bytes to `bytes`, and says whether there were so many.
    fn fill(&mut self, bytes: &mut Vec<u8>, count: usize) -> Result<bool> {
        bytes.reserve(count);
        Ok(self.input.by_ref().take(count as u64).read_to_end(bytes)? == count)
    }

    fn read_game(&mut self) -> Result<Option<Game>> {
        let mut bytes = Vec::new();
        if !self.fill(&mut bytes, GAME_HEADER)? {
            return Ok(None);
        }
        let rest = Game::length(&bytes) - GAME_HEADER;
        if !self.fill(&mut bytes, rest)? {
            ensure!(!holds_a_game(&bytes), "its length is wrong");
            return Ok(None);
        }
        let game = Game::decode(&bytes)?;
        self.offset += bytes.len() as u64;
        Ok(Some(game))
    }
}

/// Whether a whole game lies anywhere in `bytes`, which are then no game that was cut short.
fn holds_a_game(bytes: &[u8]) -> bool {
    let starts = bytes.windows(GAME_HEADER).enumerate().filter(|(_, header)| header[2] <= 2);
    let mut games = starts.filter_map(|(at, header)| bytes.get(at..at + Game::length(header)));
    games.any(|game| Game::decode(game).is_ok())
}

impl Iterator for Reader {
    type Item = Result<Game>;

    fn next(&mut self) -> Option<Result<Game>> {
        let game = self.read_game();
        let place =
            || format!("{}: the game at byte {} is damaged", self.path.display(), self.offset);
        game.with_context(place).transpose()
    }
}

/// Appends games to a file, each with one write, so that a kill loses one game at most.
pub struct Writer {
    file: File,
    pub games: u64,
    pub positions: u64,
}

impl Writer {
    /// Opens or creates the file, counts what it holds, and drops a last game that was cut short.
    pub fn append_to(path: &Path) -> Result<Self> {
        let name = path.display();
        let opened = OpenOptions::new().write(true).create(true).truncate(false).open(path);
        let mut file = opened.with_context(|| format!("can't write {name}"))?;
        file.try_lock().with_context(|| format!("another process is writing {name}"))?;
        if file.metadata()?.len() == 0 {
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        }
        let mut reader = Reader::open(path)?;
        let (mut games, mut positions) = (0, 0);
        for game in &mut reader {
            (games, positions) = (games + 1, positions + game?.moves.len() as u64);
        }
        file.set_len(reader.offset)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file, games, positions })
    }

    pub fn write(&mut self, game: &Game) -> Result<()> {
        self.file.write_all(&game.encode()?)?;
        self.games += 1;
        self.positions += game.moves.len() as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(uci: &str) -> Game {
        let start = Position::start();
        Game { moves: vec![(start.parse_uci(uci).unwrap(), -37)], start, half_points: 2 }
    }

    fn read(path: &Path) -> Result<Vec<Game>> {
        Reader::open(path)?.collect()
    }

    #[test]
    fn a_file_cut_anywhere_in_its_last_game_keeps_the_others_and_can_go_on() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        Writer::append_to(&path).unwrap().write(&game("e2e4")).unwrap();
        let (whole, last) = (std::fs::read(&path).unwrap(), game("d2d4").encode().unwrap());
        for kept in 0..last.len() {
            std::fs::write(&path, [&whole, &last[..kept]].concat()).unwrap();
            assert_eq!(read(&path).unwrap(), [game("e2e4")]);
            Writer::append_to(&path).unwrap().write(&game("c2c4")).unwrap();
            assert_eq!(read(&path).unwrap(), [game("e2e4"), game("c2c4")]);
        }
    }

    #[test]
    fn a_damaged_length_is_not_taken_for_the_end_of_the_file() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut writer = Writer::append_to(file.path()).unwrap();
        writer.write(&game("e2e4")).and(writer.write(&game("d2d4"))).unwrap();
        drop(writer);
        let mut bytes = std::fs::read(&file).unwrap();
        bytes[FILE_HEADER + 1] = 0x40;
        std::fs::write(&file, &bytes).unwrap();
        assert!(Writer::append_to(file.path()).is_err());
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }

    #[test]
    fn version_1_has_these_bytes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let body = b"\x01\x00\x02\x38rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1\x0c\x17\xdb\xff";
        let mut bytes =
            [b"INLAYGMS\x01\0\0\0", &body[..], &crc32fast::hash(body).to_le_bytes()].concat();
        std::fs::write(&path, &bytes).unwrap();
        assert_eq!(read(&path).unwrap(), [game("e2e4")]);

        bytes[30] ^= 1;
        std::fs::write(&path, &bytes).unwrap();
        assert!(format!("{:#}", read(&path).unwrap_err()).contains("byte 12 is damaged"));
        assert!(Writer::append_to(&path).is_err());
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}
