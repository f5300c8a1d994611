//! Q-learning over a book's moves. Its memory is laid out as its file is.

use super::{Book, polyglot};
use crate::board::{Color, Move, Position};
use crate::crc::crc32;
use crate::{Error, ErrorKind};

const MAGIC: [u8; 8] = *b"InlayLrn";
const VERSION: u32 = 1;
/// Book moves are looked for in so many plies of a game.
const MAX_PLIES: usize = 256;

/// The magic, the version, the count of records and the sum of their CRC-32s, which a change to
/// one record can keep up to date.
const HEADER_BYTES: usize = 20;
/// A key, a move, two zeros and a lesson. Numbers are big-endian, so that the bytes sort by key.
type Record = [u8; RECORD_BYTES];
const RECORD_BYTES: usize = 28;
const NAME_BYTES: usize = 12;

/// What games have shown about one move of a book.
///
/// ```
/// # use inlay_core::{Book, Color, Engine, Learning, Lesson, Position, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let start = Position::start();
/// let mut memory = [0; Learning::memory_size(10)];
/// engine.set_learning(Some(Learning::new(&mut memory)?));
/// let mv = Book::BUILT_IN.moves(&start).next().unwrap().mv;
/// engine.learn(&start, &[mv], Color::White, Some(Color::Black))?;
/// let lesson: Lesson = engine.learning().unwrap().lesson(&start, mv);
/// assert!(lesson.losses == 1 && lesson.q < 0);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// The games with it that its side won.
    pub wins: u32,
    /// Those that were drawn.
    pub draws: u32,
    /// Those that its side lost.
    pub losses: u32,
    /// Its Q-value in millionths, from a sure loss at −1,000,000 to a sure win at 1,000,000.
    pub q: i32,
}

/// A Q-value of 1.
const WIN: i32 = 1_000_000;

/// α and γ, in percent.
#[derive(Clone, Copy)]
pub struct Rates {
    pub alpha: i32,
    pub gamma: i32,
}

/// What has been learned about book moves, in the caller's memory. It doesn't depend on the book.
///
/// ```
/// use inlay_core::Learning;
///
/// let mut memory = [0; Learning::memory_size(100)];
/// let saved = Learning::new(&mut memory)?.as_bytes().to_vec();
///
/// memory[..saved.len()].copy_from_slice(&saved);
/// assert_eq!(Learning::restore(&mut memory)?.as_bytes(), saved);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Learning<'m> {
    memory: &'m mut [u8],
}

impl<'m> Learning<'m> {
    /// The most moves that one game adds.
    ///
    /// ```
    /// # use inlay_core::Learning;
    /// let mut memory = [0; Learning::memory_size(10 * Learning::MOVES_PER_GAME)]; // ten games
    /// assert!(Learning::new(&mut memory).is_ok());
    /// ```
    pub const MOVES_PER_GAME: usize = MAX_PLIES / 2;

    /// The bytes, of any alignment, that hold the lessons of so many `moves`.
    ///
    /// ```
    /// # use inlay_core::Learning;
    /// assert!(Learning::memory_size(100) > Learning::memory_size(0));
    /// ```
    pub const fn memory_size(moves: usize) -> usize {
        moves.saturating_mul(RECORD_BYTES).saturating_add(HEADER_BYTES)
    }

    /// Starts with nothing learned.
    ///
    /// ```
    /// # use inlay_core::Learning;
    /// let mut memory = [0; Learning::memory_size(10)];
    /// assert!(Learning::new(&mut memory).is_ok());
    /// assert!(Learning::new(&mut []).is_err());
    /// ```
    ///
    /// # Errors
    /// If `memory` has no room even for that.
    pub fn new(memory: &'m mut [u8]) -> Result<Self, Error> {
        let too_small = Error::new(ErrorKind::Memory, "the memory for learning is too small");
        let header = memory.get_mut(..HEADER_BYTES).ok_or(too_small)?;
        header[..MAGIC.len()].copy_from_slice(&MAGIC);
        write(&mut header[MAGIC.len()..], [VERSION, 0, 0]);
        Ok(Self { memory })
    }

    /// Goes on from what [`Self::as_bytes`] gave, with which `memory` begins.
    ///
    /// ```
    /// # use inlay_core::Learning;
    /// let mut memory = [0; Learning::memory_size(10)];
    /// assert!(Learning::restore(&mut memory).is_err());
    /// Learning::new(&mut memory)?;
    /// assert!(Learning::restore(&mut memory).is_ok());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If that is something else, is of a later version, or is damaged.
    pub fn restore(memory: &'m mut [u8]) -> Result<Self, Error> {
        let bad = |message| Err(Error::new(ErrorKind::BadData, message));
        let Some(header) = memory.get(..HEADER_BYTES).and_then(|bytes| bytes.strip_prefix(&MAGIC))
        else {
            return bad("this is no learning file of Inlay's");
        };
        let [version, count, checksum] = read(header);
        if version != VERSION {
            return bad("the learning file is of a version that this release doesn't know");
        }
        let sum =
            |records: &[u8]| records.chunks(RECORD_BYTES).map(crc32).fold(0, u32::wrapping_add);
        if memory.get(HEADER_BYTES..Self::memory_size(count as usize)).map(sum) != Some(checksum) {
            return bad("the learning file is incomplete or damaged");
        }
        Ok(Self { memory })
    }

    /// What to save.
    ///
    /// ```
    /// # use inlay_core::Learning;
    /// let mut memory = [0; Learning::memory_size(10)];
    /// assert_eq!(Learning::new(&mut memory)?.as_bytes().len(), Learning::memory_size(0));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn as_bytes(&self) -> &[u8] {
        &self.memory[..Self::memory_size(self.count())]
    }

    /// What is known of `mv` in `position`; zeros if nothing is.
    ///
    /// ```
    /// # use inlay_core::{Learning, Lesson, Position};
    /// let start = Position::start();
    /// let mut memory = [0; Learning::memory_size(10)];
    /// let lesson = Learning::new(&mut memory)?.lesson(&start, start.parse_san("e4")?);
    /// assert_eq!(lesson, Lesson::default());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn lesson(&self, position: &Position, mv: Move) -> Lesson {
        self.find(&name(position, mv)).map_or_else(
            |_| Lesson::default(),
            |index| {
                let [wins, draws, losses, q] = read(&self.records()[index][NAME_BYTES..]);
                Lesson { wins, draws, losses, q: (q as i32).clamp(-WIN, WIN) }
            },
        )
    }

    pub(super) fn best_q(&self, position: &Position, moves: &[Move]) -> i32 {
        moves.iter().map(|&mv| self.lesson(position, mv).q).max().unwrap_or(0)
    }

    /// Learns from the moves of `side` that are in `book`, and says how many those were.
    pub(crate) fn learn(
        &mut self,
        book: &Book,
        (start, moves): (&Position, &[Move]),
        (side, winner): (Color, Option<Color>),
        rates: Rates,
    ) -> Result<usize, Error> {
        let plies = self.book_plies(book, start, moves, side)?;
        let result = winner.map_or(0, |winner| if winner == side { 1 } else { -1 });
        let mut target = result * WIN;
        for ply in plies.iter().rev().map(|&ply| usize::from(ply)) {
            // Playing the moves again takes less memory than keeping the positions.
            let mut position = start.clone();
            moves[..ply].iter().try_for_each(|&mv| position.play(mv).map(drop))?;

            let mut lesson = self.lesson(&position, moves[ply]);
            let counts = [&mut lesson.losses, &mut lesson.draws, &mut lesson.wins];
            *counts[(result + 1) as usize] = counts[(result + 1) as usize].saturating_add(1);
            lesson.q += rates.alpha * (target - lesson.q) / 100;
            self.keep(&name(&position, moves[ply]), lesson);
            target = rates.gamma * self.best_q(&position, &book.list(&position)) / 100;
        }
        Ok(plies.len())
    }

    /// The plies at which `side` played a book move, if the game is legal and they all have room.
    fn book_plies(
        &self,
        book: &Book,
        start: &Position,
        moves: &[Move],
        side: Color,
    ) -> Result<heapless::Vec<u8, { MAX_PLIES / 2 }>, Error> {
        let (mut position, mut plies, mut count) =
            (start.clone(), heapless::Vec::new(), self.count());
        for (ply, &mv) in moves.iter().enumerate() {
            let counts = ply < MAX_PLIES && position.side_to_move() == side;
            if counts && book.list(&position).contains(&mv) {
                plies.extend([ply as u8]);
                count += usize::from(self.find(&name(&position, mv)).is_err());
            }
            position.play(mv)?;
        }
        if self.memory.len() < Self::memory_size(count) {
            return Err(Error::new(ErrorKind::Memory, "the memory for learning is full"));
        }
        Ok(plies)
    }

    fn keep(&mut self, name: &[u8; NAME_BYTES], lesson: Lesson) {
        let mut record = [0; RECORD_BYTES];
        record[..NAME_BYTES].copy_from_slice(name);
        write(
            &mut record[NAME_BYTES..],
            [lesson.wins, lesson.draws, lesson.losses, lesson.q as u32],
        );

        let (mut count, mut checksum) =
            (self.count(), self.checksum().wrapping_add(crc32(&record)));
        let place @ (Ok(index) | Err(index)) = self.find(name);
        let start = Self::memory_size(index);
        if place.is_ok() {
            checksum = checksum.wrapping_sub(crc32(&self.records()[index]));
        } else {
            self.memory.copy_within(start..Self::memory_size(count), start + RECORD_BYTES);
            count += 1;
        }
        self.memory[start..][..RECORD_BYTES].copy_from_slice(&record);
        write(&mut self.memory[MAGIC.len()..], [VERSION, count as u32, checksum]);
    }

    fn count(&self) -> usize {
        read::<3>(&self.memory[MAGIC.len()..])[1] as usize
    }

    pub(crate) fn checksum(&self) -> u32 {
        read::<3>(&self.memory[MAGIC.len()..])[2]
    }

    fn records(&self) -> &[Record] {
        self.as_bytes()[HEADER_BYTES..].as_chunks().0
    }

    fn find(&self, name: &[u8; NAME_BYTES]) -> Result<usize, usize> {
        self.records().binary_search_by(|record| record[..NAME_BYTES].cmp(name))
    }
}

fn name(position: &Position, mv: Move) -> [u8; NAME_BYTES] {
    let entry = polyglot::entry(polyglot::key(position), mv, 0);
    core::array::from_fn(|index| entry[index])
}

fn read<const N: usize>(bytes: &[u8]) -> [u32; N] {
    core::array::from_fn(|index| u32::from_be_bytes(bytes.as_chunks().0[index]))
}

fn write<const N: usize>(bytes: &mut [u8], numbers: [u32; N]) {
    for (place, number) in bytes.as_chunks_mut().0.iter_mut().zip(numbers) {
        *place = number.to_be_bytes();
    }
}
