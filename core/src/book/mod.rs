//! Opening books, read in place from borrowed bytes, and learning which of their moves pay.

mod epd;
mod keys;
mod learning;
mod polyglot;
mod small;
#[cfg(test)]
mod tests;

use core::fmt;

pub use learning::{Learning, Lesson, Rates};

use crate::Error;
use crate::board::{Move, MoveList, Position};
use crate::random::Random;

/// An opening book: Polyglot's binary format, or lines of EPD that name their moves with `bm`.
///
/// ```
/// use inlay_core::{Book, Position};
///
/// let book = Book::new(b"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4 d4;")?;
/// assert_eq!(book.moves(&Position::start()).count(), 2);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Book<'a> {
    bytes: &'a [u8],
    /// A pointer, so that firmware links only the readers of the books that it makes.
    read: Reader,
}

/// Gives each move that the bytes offer in a position, with its weight.
type Reader = fn(&[u8], &Position, &mut dyn FnMut(Move, u32));

/// A move that a book offers.
///
/// ```
/// # use inlay_core::{Book, BookMove, Position};
/// let start = Position::start();
/// let BookMove { mv, weight, .. } = Book::BUILT_IN.moves(&start).next().unwrap();
/// assert!(start.is_legal(mv) && weight > 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, which is legal.
    pub mv: Move,
    /// Its share of the games, beside the position's other moves; never 0.
    pub weight: u32,
}

/// The moves of one position. No position has more legal ones.
type Choices = heapless::Vec<BookMove, { crate::MAX_MOVES }>;

impl<'a> Book<'a> {
    /// The book that is part of the engine, made from its own analysis.
    ///
    /// ```
    /// # use inlay_core::{Book, Position};
    /// assert!(Book::BUILT_IN.moves(&Position::start()).count() > 0);
    /// ```
    pub const BUILT_IN: Book<'static> =
        Book { bytes: include_bytes!("../../books/built-in.bin"), read: polyglot::for_each_move };

    /// The likeliest lines of [`Self::BUILT_IN`], in half a kilobyte and with next to no code.
    ///
    /// ```
    /// # use inlay_core::{Book, Position};
    /// assert!(Book::SMALL.moves(&Position::start()).count() > 0);
    /// ```
    pub const SMALL: Book<'static> =
        Book { bytes: include_bytes!("../../books/small.bin"), read: small::for_each_move };

    /// Checks `bytes`, of any alignment, and tells the format by them.
    ///
    /// ```
    /// # use inlay_core::Book;
    /// assert!(Book::new(b"7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#;").is_ok());
    /// assert!(Book::new(b"").is_err());
    /// ```
    ///
    /// # Errors
    /// If they are no book or a damaged one, with the offset of the fault.
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        // A Polyglot entry all but always has a byte that no text has.
        let is_text = |&byte: &u8| byte >= b' ' || byte.is_ascii_whitespace() || byte == epd::END;
        if !bytes.is_empty() && bytes.iter().take(4096).all(is_text) {
            Self::epd(bytes)
        } else {
            Self::polyglot(bytes)
        }
    }

    /// As [`Self::new`], for firmware that is to link only the reader of Polyglot's format.
    ///
    /// ```
    /// # use inlay_core::Book;
    /// assert!(Book::polyglot(&[0; 16]).is_ok() && Book::polyglot(&[0; 17]).is_err());
    /// ```
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn polyglot(bytes: &'a [u8]) -> Result<Self, Error> {
        polyglot::check(bytes).map(|()| Self { bytes, read: polyglot::for_each_move })
    }

    /// As [`Self::new`], for firmware that is to link only the reader of EPD.
    ///
    /// ```
    /// # use inlay_core::Book;
    /// assert!(Book::epd(b"7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#;").is_ok());
    /// ```
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn epd(bytes: &'a [u8]) -> Result<Self, Error> {
        epd::check(bytes).map(|()| Self { bytes, read: epd::for_each_move })
    }

    /// The Polyglot key of `position`, which `last_move` led to.
    ///
    /// The format counts a capture en passant even where it isn't legal, which a [`Position`]
    /// doesn't keep, so only then does `last_move` matter. [`Self::moves`] tries both keys.
    ///
    /// ```
    /// # use inlay_core::{Book, Position};
    /// assert_eq!(Book::key(&Position::start(), None), 0x463b_9618_1691_fc9c);
    /// ```
    pub fn key(position: &Position, last_move: Option<Move>) -> u64 {
        polyglot::key_after(position, last_move)
    }

    /// The sixteen bytes with which a Polyglot book offers `mv` in the position of `key`. A book
    /// is its entries in rising order.
    ///
    /// ```
    /// # use inlay_core::{Book, Position};
    /// let start = Position::start();
    /// let e4 = start.parse_san("e4")?;
    /// let bytes = Book::entry(Book::key(&start, None), e4, 1);
    /// assert_eq!(Book::new(&bytes)?.moves(&start).next().unwrap().mv, e4);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn entry(key: u64, mv: Move, weight: u16) -> [u8; 16] {
        polyglot::entry(key, mv, weight)
    }

    /// The moves for `position`, in the book's order. One that stands twice has both weights.
    ///
    /// ```
    /// # use inlay_core::{Book, Position};
    /// let start = Position::start();
    /// assert!(Book::BUILT_IN.moves(&start).all(|offer| start.is_legal(offer.mv)));
    /// ```
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = BookMove> + use<> {
        let mut choices = Choices::new();
        self.for_each_move(position, &mut |mv, weight| match choices
            .iter_mut()
            .find(|known| known.mv == mv)
        {
            Some(known) => known.weight = known.weight.saturating_add(weight),
            None => choices.extend([BookMove { mv, weight }]),
        });
        choices.into_iter()
    }

    /// As [`Self::moves`], with no list on the stack, and so with a move as often as it stands.
    #[inline(always)]
    fn for_each_move(&self, position: &Position, visit: &mut dyn FnMut(Move, u32)) {
        (self.read)(self.bytes, position, visit);
    }

    /// The moves for `position`, without their weights.
    fn list(&self, position: &Position) -> MoveList {
        let mut moves = MoveList::default();
        self.for_each_move(position, &mut |mv, _| {
            if !moves.contains(&mv) {
                moves.push(mv);
            }
        });
        moves
    }

    /// Picks a move by the book's weights, among those that are `eligible`. Each replaces the
    /// choice so far by its share of the weights so far, which needs no list.
    pub(crate) fn choose(
        &self,
        position: &Position,
        random: &mut Random,
        eligible: impl Fn(Move) -> bool,
    ) -> Option<Move> {
        let (mut chosen, mut total) = (None, 0_u32);
        self.for_each_move(position, &mut {
            // Or its table of methods would bring a second copy into firmware.
            #[inline(never)]
            |mv, weight| {
                if eligible(mv) {
                    total = total.saturating_add(weight);
                    if random.below(total) < weight {
                        chosen = Some(mv);
                    }
                }
            }
        });
        chosen
    }

    /// The ε-greedy choice: any move alike in `epsilon` percent of the cases, and otherwise one of
    /// those with the highest Q-value.
    pub(crate) fn choose_learned(
        &self,
        position: &Position,
        learning: &Learning,
        epsilon: u32,
        random: &mut Random,
    ) -> Option<Move> {
        let moves = self.list(position);
        if random.below(100) < epsilon {
            return moves.get(random.below(moves.len() as u32) as usize).copied();
        }
        let best = learning.best_q(position, &moves);
        self.choose(position, random, |mv| learning.lesson(position, mv).q == best)
    }
}

impl fmt::Debug for Book<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a book of {} bytes", self.bytes.len())
    }
}
