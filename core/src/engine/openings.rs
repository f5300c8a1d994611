//! The engine's book, and what it learns about it.

use super::{Engine, Id};
use crate::board::{Color, Move, Position};
use crate::book::{Book, Learning, Rates};
use crate::play::{book_move, learned_move};
use crate::profile::Profile;
use crate::search::{Limits, Style};
use crate::{Error, ErrorKind};

type Choose<'m> = fn(&Openings<'m>, &Position, u32, &Style) -> Option<Move>;

/// Firmware links the built-in book, each reader and learning only if it makes the call that puts
/// them here.
#[derive(Default)]
pub struct Openings<'m> {
    /// `None` stands for the built-in one.
    book: Option<Book<'m>>,
    learning: Option<Learning<'m>>,
    /// The way to the book's move, once a call has said that there may be one.
    choose: Option<Choose<'m>>,
    choose_learned: Option<LearnedMove>,
}

type LearnedMove = fn(&Book, &Learning, &Position, u32, &Style) -> Option<Move>;

impl Openings<'_> {
    /// From now on `OwnBook` may be on with no book given.
    pub(super) fn offer_built_in(&mut self) {
        self.choose = Some(|openings, position, epsilon, style| {
            openings.move_from(&openings.book.unwrap_or(Book::BUILT_IN), position, epsilon, style)
        });
    }

    fn move_from(
        &self,
        book: &Book,
        position: &Position,
        epsilon: u32,
        style: &Style,
    ) -> Option<Move> {
        match (&self.learning, self.choose_learned) {
            (Some(learning), Some(choose)) => choose(book, learning, position, epsilon, style),
            _ => book_move(book, position, style),
        }
    }
}

impl<'m, P: Profile> Engine<'m, P> {
    /// Plays from `book`, or from the built-in one, while the option `OwnBook` is on.
    ///
    /// ```
    /// # use inlay_core::{Book, Control, Engine, Limits, Small, Square};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let book = Book::new(b"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm h4;")?;
    /// engine.set_book(Some(book));
    /// engine.set_option("OwnBook", "true")?;
    /// let best = engine.search(&Limits::depth(3), &Control::new(), &mut ())?.best_move();
    /// assert_eq!(best.unwrap().to(), Square::H4);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn set_book(&mut self, book: Option<Book<'m>>) {
        self.openings.book = book;
        self.openings.offer_built_in();
    }

    /// Plays from `book` from now on, or from none: [`Self::set_book`] and the option `OwnBook` in
    /// one. Firmware that calls neither of those links no other book than this.
    ///
    /// ```
    /// # use inlay_core::{Book, Control, Engine, Limits, Tiny};
    /// # let mut block = Box::new_uninit_slice(1 << 14);
    /// # let mut engine = Engine::<Tiny>::new(&mut block, 1)?;
    /// engine.use_book(Some(Book::SMALL));
    /// assert!(engine.search(&Limits::depth(3), &Control::new(), &mut ())?.is_from_book());
    /// engine.use_book(None);
    /// assert!(!engine.search(&Limits::depth(3), &Control::new(), &mut ())?.is_from_book());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn use_book(&mut self, book: Option<Book<'m>>) {
        self.options.put(Id::OwnBook, book.is_some().into());
        self.openings.book = book;
        self.openings.choose.get_or_insert(|openings, position, epsilon, style| {
            openings.move_from(&openings.book?, position, epsilon, style)
        });
        self.abandon_search();
    }

    /// The book that is in use.
    ///
    /// ```
    /// # use inlay_core::{Book, Engine, Position, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let start = Position::start();
    /// assert!(engine.book().moves(&start).eq(Book::BUILT_IN.moves(&start)));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn book(&self) -> Book<'m> {
        self.openings.book.unwrap_or(Book::BUILT_IN)
    }

    /// Chooses book moves by `learning` from now on, or by the book's weights alone, and gives
    /// back the one that it had.
    ///
    /// ```
    /// # use inlay_core::{Engine, Learning, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let mut memory = [0; Learning::memory_size(10)];
    /// assert!(engine.set_learning(Some(Learning::new(&mut memory)?)).is_none());
    /// assert!(engine.set_learning(None).is_some());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn set_learning(&mut self, learning: Option<Learning<'m>>) -> Option<Learning<'m>> {
        self.openings.choose_learned = Some(learned_move);
        core::mem::replace(&mut self.openings.learning, learning)
    }

    /// What has been learned.
    ///
    /// ```
    /// # use inlay_core::{Engine, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// assert!(engine.learning().is_none());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn learning(&self) -> Option<&Learning<'m>> {
        self.openings.learning.as_ref()
    }

    /// Learns from a game of `moves` from `start`, in which the engine played `side`, and that
    /// `winner` won or nobody did. It says how many of that side's moves were in the book.
    ///
    /// ```
    /// # use inlay_core::{Book, Color, Engine, Learning, Position, Tiny};
    /// # let mut block = Box::new_uninit_slice(1 << 16);
    /// let mut memory = [0; Learning::memory_size(100)];
    /// let mut engine = Engine::<Tiny>::new(&mut block, 1)?;
    /// engine.set_learning(Some(Learning::new(&mut memory)?));
    ///
    /// let start = Position::start();
    /// let mv = Book::BUILT_IN.moves(&start).next().unwrap().mv;
    /// engine.learn(&start, &[mv], Color::White, Some(Color::White))?;
    /// assert_eq!(engine.learning().unwrap().lesson(&start, mv).wins, 1);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the engine has no [`Learning`] or that is full, or a move isn't legal.
    pub fn learn(
        &mut self,
        start: &Position,
        moves: &[Move],
        side: Color,
        winner: Option<Color>,
    ) -> Result<usize, Error> {
        let (alpha, gamma) = (self.options.get(Id::BookAlpha), self.options.get(Id::BookGamma));
        let book = self.book();
        let off = Error::new(ErrorKind::Unsupported, "book learning is off");
        let learning = self.openings.learning.as_mut().ok_or(off)?;
        learning.learn(&book, (start, moves), (side, winner), Rates { alpha, gamma })
    }

    /// The move to play without a search. A caller who analyses wants none.
    // Not inlined, to keep its frame from under the search.
    #[inline(never)]
    pub(super) fn book_move(&self, limits: &Limits) -> Option<Move> {
        let analyses = limits.is_analysis() || !limits.root_moves.is_empty();
        let resumes = limits.resume && self.memory.root.progress.paused;
        if analyses || resumes || !self.options.is_on(Id::OwnBook) {
            return None;
        }
        // A book ignores the game's history. After a repetition its move may allow a draw, and only
        // the search can tell whether that is welcome.
        if self.memory.node.keys.has_repeated(&self.position) {
            return None;
        }
        let epsilon = self.options.get(Id::BookEpsilon) as u32;
        self.openings.choose?(&self.openings, &self.position, epsilon, &self.style())
    }
}
