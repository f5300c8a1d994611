//! Opening books, read in place from borrowed bytes, and learning which of their moves pay.

mod epd;
mod keys;
mod learning;
mod polyglot;
#[cfg(test)]
mod tests;

use core::fmt;

pub use learning::{Learning, Lesson, Rates};

use crate::board::{Move, Position};
use crate::random::Random;
use crate::{Error, ErrorKind};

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
pub struct Book<'a>(Format<'a>);

#[derive(Clone, Copy)]
enum Format<'a> {
    Polyglot(&'a [polyglot::Entry]),
    Epd(&'a [u8]),
}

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
    /// The small book that is part of the engine, made from its own analysis.
    ///
    /// ```
    /// # use inlay_core::{Book, Position};
    /// assert!(Book::BUILT_IN.moves(&Position::start()).count() > 0);
    /// ```
    pub const BUILT_IN: Book<'static> =
        Book(Format::Polyglot(include_bytes!("../../books/built-in.bin").as_chunks().0));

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
        if bytes.is_empty() {
            Err(Error::new(ErrorKind::BadData, "the book is empty"))
        } else if bytes.iter().take(4096).all(is_text) {
            epd::check(bytes).map(|()| Self(Format::Epd(bytes)))
        } else {
            polyglot::check(bytes).map(|entries| Self(Format::Polyglot(entries)))
        }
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
        self.choices(position).into_iter()
    }

    fn choices(&self, position: &Position) -> Choices {
        let mut choices = Choices::new();
        let add = |mv, weight: u32| match choices.iter_mut().find(|known| known.mv == mv) {
            Some(known) => known.weight = known.weight.saturating_add(weight),
            None => choices.extend([BookMove { mv, weight }]),
        };
        match self.0 {
            Format::Polyglot(entries) => polyglot::for_each_move(entries, position, add),
            Format::Epd(text) => epd::for_each_move(text, position, add),
        }
        choices
    }

    /// Picks a move by the book's weights. With `learning` the choice is ε-greedy: any move alike
    /// in `epsilon` percent of the cases, and otherwise one of those with the highest Q-value.
    pub(crate) fn choose(
        &self,
        position: &Position,
        learning: Option<&Learning>,
        epsilon: u32,
        random: &mut Random,
    ) -> Option<Move> {
        let mut choices = self.choices(position);
        if let Some(learning) = learning {
            if random.below(100) < epsilon {
                return Some(choices.get(random.below(choices.len() as u32) as usize)?.mv);
            }
            let best = learning.best_q(position, &choices);
            choices.retain(|choice| learning.lesson(position, choice.mv).q == best);
        }
        let total: u64 = choices.iter().map(|choice| u64::from(choice.weight)).sum();
        let mut ticket = random.bits().checked_rem(total)?;
        choices.iter().find_map(|choice| {
            let Some(rest) = ticket.checked_sub(choice.weight.into()) else {
                return Some(choice.mv);
            };
            ticket = rest;
            None
        })
    }
}

impl fmt::Debug for Book<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Format::Polyglot(entries) => write!(f, "a Polyglot book of {} entries", entries.len()),
            Format::Epd(text) => write!(f, "an EPD book of {} bytes", text.len()),
        }
    }
}
