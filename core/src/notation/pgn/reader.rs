//! From tokens to games.

use super::lexer::Lexer;
use super::tags::{self, Tags};
use super::token::Token;
use super::tree::Tree;
use super::{Event, GameResult, syntax};
use crate::notation::spelling::Spelling;
use crate::{Error, Move, Position};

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

/// An event, before it is given what it borrows.
#[derive(Clone, Copy)]
enum Found {
    Plain(Event<'static>),
    Tag,
    Setup,
    Move(Move),
    Comment { last: bool },
    Error { line: u64, error: Error, has_text: bool },
}

impl Reader {
    /// A reader at the start of a file.
    pub fn new() -> Self {
        Self::default()
    }

    /// The next event, for which it takes what it needs from the front of `input`. `None` means
    /// that `input` is used up: go on with the next chunk, or with [`Self::finish`].
    pub fn read(&mut self, input: &mut &[u8]) -> Option<Event<'_>> {
        let found = self.advance(input, false)?;
        Some(self.event(found))
    }

    /// The next of the events that had to wait for the end of the file; call it until `None`.
    pub fn finish(&mut self) -> Option<Event<'_>> {
        let found = self.advance(&mut &[][..], true).or_else(|| self.end_game())?;
        Some(self.event(found))
    }

    /// The position that the last event left: at a game's end, that after its main line.
    pub fn position(&self) -> &Position {
        self.tree.position()
    }

    /// How many variations are open; 0 in the main line.
    pub fn depth(&self) -> usize {
        self.tree.depth()
    }

    /// The line that the reader has reached, counted from 1.
    pub fn line(&self) -> u64 {
        self.lexer.line()
    }

    fn event(&self, found: Found) -> Event<'_> {
        let text = self.lexer.text();
        match found {
            Found::Plain(event) => event,
            Found::Tag => {
                let (name, value) = tags::split(text);
                Event::Tag { name, value }
            }
            Found::Setup => Event::Setup(self.tree.position()),
            Found::Move(mv) => Event::Move { mv, before: self.tree.before() },
            Found::Comment { last } => Event::Comment { text, last },
            Found::Error { line, error, has_text } => {
                Event::Error { line, error, text: if has_text { text } else { "" } }
            }
        }
    }

    fn advance(&mut self, input: &mut &[u8], at_end: bool) -> Option<Found> {
        loop {
            let token = self.lexer.peek(input, at_end)?;
            let found = if self.is_past_the_game(token) {
                self.end_game()
            } else if let Some(found) = self.enter_phase_of(token) {
                Some(found)
            } else {
                self.lexer.take();
                let found =
                    self.accept(token).unwrap_or_else(|error| Some(self.fault(token, error)));
                self.after_blank_line = matches!(token, Token::BlankLine);
                let failed_before = self.game.failed;
                self.game.failed |= matches!(found, Some(Found::Error { .. }));
                found.filter(|_| !failed_before)
            };
            if found.is_some() {
                return found;
            }
        }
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
            (Phase::Over, _) => !matches!(token, Token::Comment { .. } | Token::Result(_)),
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
                Token::BlankLine | Token::Comment { .. } | Token::Number { .. } | Token::Dots(_),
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
            Token::Move(start, end) => Spelling::read(self.word(start, end)).is_some(),
            _ => {
                matches!(token, Token::Tag | Token::BadTag(_) | Token::NullMove | Token::Result(_))
            }
        }
    }

    fn word(&self, start: usize, end: usize) -> &[u8] {
        &self.lexer.text().as_bytes()[start..end]
    }

    fn begin_moves(&mut self) -> Option<Found> {
        self.game.phase = Phase::Moves;
        self.tree.restart(self.game.tags.start());
        (!self.game.failed).then_some(Found::Setup)
    }

    /// The next of the events that end the game at hand.
    fn end_game(&mut self) -> Option<Found> {
        if self.game.phase == Phase::Tags && !self.game.failed {
            return self.begin_moves();
        }
        let game = core::mem::take(&mut self.game);
        if game.failed || game.phase == Phase::Between {
            None
        } else if game.depth > 0 {
            let error = syntax("the variation that begins here has no closing )");
            Some(Found::Error { line: game.variation_line, error, has_text: false })
        } else {
            Some(Found::Plain(Event::GameEnd(game.tags.result)))
        }
    }

    fn fault(&self, token: Token, error: Error) -> Found {
        let has_text = matches!(token, Token::Move(..) | Token::NullMove | Token::Tag);
        Found::Error { line: self.line(), error, has_text }
    }

    fn accept(&mut self, token: Token) -> Result<Option<Found>, Error> {
        if !matches!(token, Token::Dots(_) | Token::Comment { .. } | Token::BlankLine) {
            let number = self.number;
            let restarts = self.restart().is_some();
            self.number = None;
            if matches!(token, Token::Move(..) | Token::NullMove) {
                self.count_move(number, restarts)?;
            }
        }
        Ok(match token {
            Token::Tag => {
                let (name, value) = tags::split(self.lexer.text());
                self.game.tags.note(name, value)?;
                Some(Found::Tag)
            }
            Token::Comment { last } => Some(Found::Comment { last }),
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
                let mv = self.position().parse_san(self.word(start, end))?;
                self.tree.play(Some(mv))?;
                Some(Found::Move(mv))
            }
            Token::NullMove => {
                self.tree.play(None).map(|()| Some(Found::Plain(Event::NullMove)))?
            }
            Token::Nag(nag) => Some(Found::Plain(Event::Nag(nag))),
            Token::Open => Some(self.open_variation()?),
            Token::Close => Some(self.close_variation()?),
            Token::Result(result) => self.end_moves(result),
            Token::BlankLine => None,
            Token::BadTag(error) => {
                self.game.tags.any = true;
                return Err(error);
            }
            Token::Fault(error) => return Err(error),
        })
    }

    /// Numbers are often wrong, so only those that show a game out of step are held against it.
    fn count_move(&mut self, number: Option<Number>, restarts: bool) -> Result<(), Error> {
        let game = &mut self.game;
        if game.depth > 0 {
            return Ok(());
        }
        game.plies = game.plies.saturating_add(1);
        let expected = i64::from(self.tree.position().fullmove_number());
        let lead = number.map(|number| i64::from(number.value) - expected);
        game.numbering = game.numbering.or(lead);
        if restarts {
            Err(syntax("the move numbers start again at 1 in the middle of a line"))
        } else if lead > game.numbering {
            Err(syntax("the move's number is ahead of the game: moves, or a }, are missing"))
        } else if game.plies == 1 && !game.tags.has_fen() && number.is_some_and(|n| n.value > 1) {
            Err(syntax("the game begins after move 1, and has no FEN tag"))
        } else {
            Ok(())
        }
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

    /// A result inside a variation is that of a game quoted there, and ends nothing.
    fn end_moves(&mut self, result: GameResult) -> Option<Found> {
        if self.game.depth > 0 || self.game.phase == Phase::Over {
            return None;
        }
        self.game.phase = Phase::Over;
        if result != GameResult::Unknown {
            self.game.tags.result = result;
        }
        Some(Found::Plain(Event::Result(result)))
    }
}
