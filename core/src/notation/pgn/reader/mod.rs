//! From tokens to games.

mod ending;
mod faults;

use super::letters::{Letters, may_be_foreign};
use super::lexer::Lexer;
use super::tags::{self, Tags};
use super::token::Token;
use super::tree::Tree;
use super::{Event, Notice, glyphs, syntax};
use crate::{Color, Error, Move, Position, Variant};
use ending::Ending;

/// Reads PGN from chunks of bytes, cut anywhere, in UTF-8, Latin-1, Windows-1252 or UTF-16.
///
/// ```
/// use inlay_core::pgn::{Event, Reader};
///
/// let (mut reader, mut moves) = (Reader::new(), Vec::new());
/// let mut note = |event: Event| {
///     if let Event::Move { mv, before } = event {
///         moves.push(mv.uci(before.variant()));
///     }
/// };
/// for mut chunk in ["1. e4 {best by test} e5 2. N".as_bytes(), b"f3"] {
///     while let Some(event) = reader.read(&mut chunk) {
///         note(event);
///     }
/// }
/// while let Some(event) = reader.finish() {
///     note(event);
/// }
/// assert_eq!(moves, ["e2e4", "e7e5", "g1f3"]);
/// ```
#[derive(Clone, Default)]
pub struct Reader {
    lexer: Lexer,
    tree: Tree,
    game: Game,
    /// The number that stands before the coming move.
    number: Option<Number>,
    after_blank_line: bool,
    /// Events that are due before the next token is looked at: at most a FEN's repairs and a doubt.
    due: heapless::Deque<Found, 7>,
    /// A copy of a word that an event names after the lexer has moved on.
    kept_word: heapless::String<32>,
    variant: Option<Variant>,
    letters: Letters,
    has_doubted_encoding: bool,
}

/// What is known of the game at hand. One that has `failed` is followed to its end in silence.
#[derive(Clone, Default)]
struct Game {
    phase: Phase,
    failed: bool,
    tags: Tags,
    /// The plies of the main line.
    plies: u32,
    /// By how much its first number was ahead of the position's, once it has had one.
    numbering: Option<i64>,
    /// Open parentheses, and the line of the outermost.
    depth: u32,
    variation_line: u64,
    /// Whether a variation that couldn't open, and is being kept as text, still lacks its `)`.
    aside_is_open: bool,
    /// The lines of its `FEN` tag, and of its latest token.
    fen_line: u64,
    last_line: u64,
    ending: Ending,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Between,
    Tags,
    Moves,
    /// After the result, where a comment still belongs to the game.
    Over,
}

#[derive(Clone, Copy)]
struct Number {
    value: u32,
    dots: usize,
    starts_line: bool,
    after_blank_line: bool,
}

/// An event without its borrowed text or position.
#[derive(Clone, Copy)]
enum Found {
    Plain(Event<'static>),
    Tag,
    Setup,
    Move(Move),
    Comment { text: Word, last: bool },
    Notice { line: u64, notice: Notice, text: Word },
    Error { line: u64, error: Error, text: Word },
}

/// Where an event's text lies.
#[derive(Clone, Copy)]
enum Word {
    None,
    Token,
    Part(usize, usize),
    Kept,
    Fixed(&'static str),
}

impl Reader {
    /// A reader at the start of a file.
    ///
    /// ```
    /// # use inlay_core::pgn::Reader;
    /// assert_eq!(Reader::new().finish(), None);
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Goes to the start of a file, and keeps the variant and the letters.
    pub(crate) fn rewind(&mut self) {
        (self.lexer, self.game) = Default::default();
        (self.number, self.after_blank_line, self.has_doubted_encoding) = Default::default();
        self.tree.restart(Position::start());
        self.due.clear();
    }

    /// Chooses the variant of games that have no `Variant` tag. With `None`, as at first, a game
    /// is refused if its castling rights fit Chess960 and not standard chess.
    ///
    /// ```
    /// use inlay_core::Variant;
    /// use inlay_core::pgn::Reader;
    ///
    /// let mut input = "[FEN \"4k3/8/8/8/8/8/8/5KR1 w K - 0 1\"] 1. O-O ".as_bytes();
    /// let mut reader = Reader::new();
    /// reader.set_variant(Some(Variant::Chess960));
    /// while reader.read(&mut input).is_some() {}
    /// assert_eq!(reader.position().fen(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    /// ```
    pub fn set_variant(&mut self, variant: Option<Variant>) {
        self.variant = variant;
    }

    /// Names the letters of king, queen, rook, bishop and knight, and perhaps the pawn's, with
    /// spaces between if one is longer than a character. None at all are the English ones.
    ///
    /// ```
    /// use inlay_core::pgn::Reader;
    ///
    /// let (mut reader, mut input) = (Reader::new(), "1. Sf3 ".as_bytes());
    /// reader.set_letters("KDTLS")?;
    /// while reader.read(&mut input).is_some() {}
    /// assert!(reader.position().fen().contains("5N2"));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless they are five or six, all different, and each begins with a capital.
    pub fn set_letters(&mut self, letters: &str) -> Result<(), Error> {
        self.letters = Letters::parse(letters)?;
        Ok(())
    }

    /// The next event, for which it takes what it needs from the front of `input`. `None` means
    /// that `input` is used up: go on with the next chunk, or with [`Self::finish`].
    ///
    /// ```
    /// # use inlay_core::pgn::{Event, Reader};
    /// let (mut reader, mut input) = (Reader::new(), "1. e4 e5 ".as_bytes());
    /// let mut moves = 0;
    /// while let Some(event) = reader.read(&mut input) {
    ///     moves += u32::from(matches!(event, Event::Move { .. }));
    /// }
    /// assert_eq!(moves, 2);
    /// ```
    pub fn read(&mut self, input: &mut &[u8]) -> Option<Event<'_>> {
        let found = self.advance(input, false)?;
        Some(self.event(found))
    }

    /// The next of the events that had to wait for the end of the file; call it until `None`.
    ///
    /// ```
    /// # use inlay_core::pgn::Reader;
    /// let (mut reader, mut input) = (Reader::new(), "1. e4".as_bytes());
    /// while reader.read(&mut input).is_some() {}
    /// assert!(reader.finish().is_some());
    /// ```
    pub fn finish(&mut self) -> Option<Event<'_>> {
        let found = self.advance(&mut &[][..], true).or_else(|| self.end_game())?;
        Some(self.event(found))
    }

    /// The position that the last event left: at a game's end, that after its main line.
    ///
    /// ```
    /// # use inlay_core::Color;
    /// # use inlay_core::pgn::Reader;
    /// let (mut reader, mut input) = (Reader::new(), "1. e4 ".as_bytes());
    /// while reader.read(&mut input).is_some() {}
    /// assert_eq!(reader.position().side_to_move(), Color::Black);
    /// ```
    pub fn position(&self) -> &Position {
        self.tree.position()
    }

    /// How many variations are open; 0 in the main line.
    ///
    /// ```
    /// # use inlay_core::pgn::Reader;
    /// let (mut reader, mut input) = (Reader::new(), "1. e4 (1. d4 ".as_bytes());
    /// while reader.read(&mut input).is_some() {}
    /// assert_eq!(reader.depth(), 1);
    /// ```
    pub fn depth(&self) -> usize {
        self.tree.depth()
    }

    /// The line that the reader has reached, counted from 1.
    ///
    /// ```
    /// # use inlay_core::pgn::Reader;
    /// let (mut reader, mut input) = (Reader::new(), "1. e4 e5\n2. Nf3 ".as_bytes());
    /// while reader.read(&mut input).is_some() {}
    /// assert_eq!(reader.line(), 2);
    /// ```
    pub fn line(&self) -> u64 {
        self.lexer.line()
    }

    fn event(&self, found: Found) -> Event<'_> {
        match found {
            Found::Plain(event) => event,
            Found::Tag => {
                let (name, value) = tags::split(self.lexer.text());
                Event::Tag { name, value }
            }
            Found::Setup => Event::Setup(self.tree.position()),
            Found::Move(mv) => Event::Move { mv, before: self.tree.before() },
            Found::Comment { text, last } => Event::Comment { text: self.text(text), last },
            Found::Notice { line, notice, text } => {
                Event::Notice { line, notice, text: self.text(text) }
            }
            Found::Error { line, error, text } => {
                Event::Error { line, error, text: self.text(text) }
            }
        }
    }

    fn text(&self, word: Word) -> &str {
        match word {
            Word::None => "",
            Word::Token => self.lexer.text(),
            Word::Part(start, end) => &self.lexer.text()[start..end],
            Word::Fixed(text) => text,
            Word::Kept => &self.kept_word,
        }
    }

    fn defer(&mut self, found: Found) {
        let queued = self.due.push_back(found);
        debug_assert!(queued.is_ok());
    }

    fn notice(&self, notice: Notice, text: Word) -> Found {
        Found::Notice { line: self.line(), notice, text }
    }

    fn advance(&mut self, input: &mut &[u8], at_end: bool) -> Option<Found> {
        loop {
            if let Some(found) = self.due.pop_front() {
                return Some(found);
            }
            let token = self.lexer.peek(input, at_end)?;
            let failed_before = self.game.failed;
            let found = if self.is_past_the_game(token) {
                self.end_game()
            } else {
                let found = self.step(token).filter(|_| !failed_before);
                self.game.failed |= matches!(found, Some(Found::Error { .. }));
                self.doubt_encoding();
                found
            };
            if found.is_some() {
                return found;
            }
        }
    }

    /// Gives what must come before `token`, or else takes it.
    fn step(&mut self, token: Token) -> Option<Found> {
        self.enter_phase_of(token).or_else(|| self.go_on_at(token)).or_else(|| {
            self.lexer.take();
            self.game.last_line = self.line();
            let number = self.number;
            let found = self.accept(token);
            self.after_blank_line = matches!(token, Token::BlankLine);
            found.unwrap_or_else(|error| Some(self.mend(token, number, error)))
        })
    }

    /// Whether `token` belongs to what follows the game at hand.
    fn is_past_the_game(&self, token: Token) -> bool {
        match (self.game.phase, token) {
            (Phase::Tags, Token::Tag) => {
                let (name, _) = tags::split(self.lexer.text());
                let signs = [self.game.tags.repeats(name), self.after_blank_line, name == "Event"];
                self.game.tags.any && signs.into_iter().filter(|&sign| sign).count() >= 2
            }
            (Phase::Moves, Token::Tag | Token::BadTag(_)) => true,
            (Phase::Moves, Token::Move(..)) => self.restart().is_some_and(|one| one.starts_line),
            (Phase::Over, _) => {
                !matches!(token, Token::Comment { .. } | Token::Remark(..) | Token::Result(_))
            }
            _ => false,
        }
    }

    /// The coming move's number, if it is a `1.` that this game can't own. Games without tags or
    /// results are told apart by nothing else.
    fn restart(&self) -> Option<Number> {
        let game = &self.game;
        self.number.filter(|number| number.value == 1 && number.dots <= 1).filter(|number| {
            let is_second = number.after_blank_line || game.depth == 0 && game.plies >= 2;
            if game.numbering.is_some() { is_second } else { game.failed && !game.tags.any }
        })
    }

    /// Begins a game, or its moves, if `token` calls for that first.
    fn enter_phase_of(&mut self, token: Token) -> Option<Found> {
        match (self.game.phase, token) {
            (Phase::Moves | Phase::Over, _)
            | (
                _,
                Token::BlankLine
                | Token::Comment { .. }
                | Token::Remark(..)
                | Token::Number { .. }
                | Token::Dots(_),
            )
            | (Phase::Tags, Token::Tag | Token::BadTag(_) | Token::Fault(_)) => None,
            (Phase::Tags, _) => self.begin_moves(),
            (Phase::Between, _) if self.may_begin_game(token) => {
                self.game.phase = Phase::Tags;
                Some(Found::Plain(Event::GameStart))
            }
            (Phase::Between, _) => {
                self.lexer.take();
                (self.game.phase, self.game.failed, self.number) = (Phase::Moves, true, None);
                let stray = syntax("there is text between games that is no tag, move or comment");
                Some(self.fault(token, if let Token::Fault(error) = token { error } else { stray }))
            }
        }
    }

    fn may_begin_game(&self, token: Token) -> bool {
        match token {
            Token::Move(start, end) => {
                let word = self.text(Word::Part(start, end));
                self.letters.spelling(word).is_some()
                    || self.number.is_some() && may_be_foreign(word)
            }
            _ => {
                matches!(token, Token::Tag | Token::BadTag(_) | Token::NullMove | Token::Result(_))
            }
        }
    }

    fn begin_moves(&mut self) -> Option<Found> {
        self.game.phase = Phase::Moves;
        if self.game.failed {
            return None;
        }
        let line = self.game.fen_line;
        match self.game.tags.start(self.variant) {
            Ok((start, repairs)) => {
                self.tree.restart(start);
                for notice in repairs.iter().map(Notice::Fen) {
                    self.defer(Found::Notice { line, notice, text: Word::None });
                }
                Some(Found::Setup)
            }
            Err(error) => {
                self.game.failed = true;
                Some(Found::Error { line, error, text: Word::None })
            }
        }
    }

    fn accept(&mut self, token: Token) -> Result<Option<Found>, Error> {
        let number = self.number;
        if !matches!(token, Token::Dots(_) | Token::Comment { .. } | Token::BlankLine) {
            let restarts = self.restart().is_some();
            self.number = None;
            if matches!(token, Token::Move(..) | Token::NullMove) && !self.game.ending.has_strayed()
            {
                self.count_move(number, restarts)?;
            }
        }
        Ok(match token {
            Token::Tag => {
                let (name, value) = tags::split(self.lexer.text());
                self.game.tags.note(name, value)?;
                if name.eq_ignore_ascii_case("FEN") {
                    self.game.fen_line = self.line();
                }
                Some(Found::Tag)
            }
            Token::Comment { last } => {
                self.game.aside_is_open &= !(last && self.lexer.text().ends_with(')'));
                Some(Found::Comment { text: Word::Token, last })
            }
            Token::Remark(start, end) => {
                Some(Found::Comment { text: Word::Part(start, end), last: true })
            }
            Token::Number { value, starts_line } => {
                let after_blank_line = self.after_blank_line;
                self.number = Some(Number { value, dots: 0, starts_line, after_blank_line });
                None
            }
            Token::Dots(dots) => {
                self.number.iter_mut().for_each(|number| number.dots = (number.dots + dots).min(3));
                None
            }
            Token::Move(..) | Token::NullMove if self.game.failed => None,
            Token::Move(start, end) => {
                self.play_or_end(Word::Part(start, end), number.is_some())?
            }
            Token::NullMove => {
                self.tree.play(None).map(|()| Some(Found::Plain(Event::NullMove)))?
            }
            Token::Nag(nag) => Some(Found::Plain(Event::Nag(nag))),
            Token::SidedNag(nag) => {
                let is_white = self.position().side_to_move() == Color::Black;
                Some(Found::Plain(Event::Nag(glyphs::for_mover(nag, is_white))))
            }
            Token::Open => Some(self.open_variation()?),
            Token::Close => Some(self.close_variation()?),
            Token::Result(points) => self.end_moves(points, Word::Token),
            Token::BlankLine => None,
            Token::BadTag(error) => {
                self.game.tags.any = true;
                return Err(error);
            }
            Token::Fault(error) => return Err(error),
        })
    }

    fn play(&mut self, word: Word) -> Result<Found, Error> {
        let mv = self.letters.read(self.position(), self.text(word))?;
        self.tree.play(Some(mv))?;
        Ok(Found::Move(mv))
    }

    fn open_variation(&mut self) -> Result<Found, Error> {
        if self.game.depth == 0 {
            self.game.variation_line = self.line();
        }
        self.game.depth = self.game.depth.saturating_add(1);
        self.tree.open().map(|()| Found::Plain(Event::VariationStart))
    }

    fn close_variation(&mut self) -> Result<Found, Error> {
        self.game.depth = self.game.depth.saturating_sub(1);
        self.tree.close().map(|()| Found::Plain(Event::VariationEnd))
    }
}
