//! From characters to tokens.

use core::fmt::Write;

use super::aside::Aside;
use super::decode::Decoder;
use super::lookahead::Lookahead;
use super::token::{self, MAX_TOKENS, Token};
use super::{LONG_TAG, MAX_TEXT, syntax, tags};
use crate::{Error, ErrorKind};

/// Far longer than any move, so that a faulty variation's words are kept whole.
const MAX_WORD: usize = 1024;

pub const OPEN_COMMENT: Error = syntax("the comment that begins here has no closing }");

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Space,
    Word,
    /// In the parenthesis of `e8(Q)`.
    Promotion,
    Tag(Quoting),
    Comment,
    /// In a comment, after a line that is an `Event` tag: another tag shows that the comment was
    /// never closed, and that this is the next game.
    CommentOrGame,
    /// In a comment, looking ahead from its second `{`.
    InnerBrace,
    LineComment,
    /// In a variation that is kept as a comment.
    Aside(Aside),
    /// In a line of which nothing is wanted.
    Ignored,
    /// In an archive, which has been reported.
    Refused,
}

/// How far a tag's value has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    Before,
    Inside,
    Escaped,
    /// After a quote, which closes the value if a `]` follows. Many files don't escape theirs.
    After,
}

#[derive(Clone, Default)]
pub struct Lexer {
    decoder: Decoder,
    ahead: Lookahead,
    state: State,
    /// The text of the token that is being read, or of those that are waiting.
    text: heapless::String<MAX_TEXT>,
    /// Whether the waiting tokens are done with `text`, once they have been taken.
    text_is_spent: bool,
    waiting: heapless::Deque<Token, MAX_TOKENS>,
    /// A character that ended a token, and is to be read again.
    held: Option<char>,
    lines_ended: u64,
    /// The line on which the token began, less one.
    token_line: u64,
    line_has_text: bool,
    token_starts_line: bool,
    /// Where in `text` a comment's last line begins.
    comment_line: usize,
    /// How many inner braces of a comment are open; `None` once they are known not to balance.
    inner_braces: Option<u32>,
}

impl Lexer {
    /// The next token, which stays the next until it is [taken](Self::take).
    #[inline]
    pub fn peek(&mut self, input: &mut &[u8], at_end: bool) -> Option<Token> {
        while self.waiting.is_empty() {
            if core::mem::take(&mut self.text_is_spent) {
                self.text.clear();
            }
            if self.state == State::InnerBrace {
                let balances = self.ahead.balances(|| self.decoder.next(input, at_end));
                self.inner_brace(balances.or(at_end.then_some(false))?);
                continue;
            }
            let waiting = self.held.take().or_else(|| self.ahead.next());
            match waiting.or_else(|| self.decoder.next(input, at_end)) {
                Some(letter) => self.read(letter),
                None if self.decoder.is_compressed() && self.state != State::Refused => {
                    let message = "the file is compressed: unpack it first";
                    self.emit(Token::Fault(Error::new(ErrorKind::BadData, message)));
                    self.state = State::Refused;
                }
                None if !at_end => return None,
                None => match self.state {
                    State::Space | State::Refused => return None,
                    State::Comment | State::CommentOrGame => self.end(Token::Fault(OPEN_COMMENT)),
                    State::Aside(_) => self.end(Token::Comment { last: true }),
                    _ => self.read('\n'),
                },
            }
        }
        self.waiting.front().copied()
    }

    pub fn take(&mut self) {
        self.waiting.pop_front();
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the file is likely in a code page that wasn't named.
    pub fn doubts_encoding(&self) -> bool {
        self.decoder.is_in_doubt()
    }

    /// Makes a comment of the variation's rest, from `token` on, which was just taken. `number` is
    /// the move number before it, with its dots.
    pub fn keep_rest(&mut self, token: Token, number: Option<(u32, usize)>) {
        let is_whole = matches!(token, Token::Open);
        let mut opening = heapless::String::<16>::new();
        if let Some((value, dots)) = number.filter(|_| !self.text.starts_with(char::is_numeric)) {
            write!(opening, "{value}{:.<dots$} ", "").ok();
        }
        if is_whole {
            opening.push('(').ok();
        }
        self.text.insert_str(0, &opening).ok();
        self.waiting.clear();
        (self.state, self.text_is_spent) = (State::Aside(Aside::new(is_whole)), false);
        self.comment_line = usize::MAX;
    }

    /// Takes the rest of the last word's tokens.
    pub fn drop_word(&mut self) {
        self.waiting.clear();
    }

    /// The line of the last token, counted from 1.
    pub fn line(&self) -> u64 {
        self.token_line + 1
    }

    #[inline]
    fn read(&mut self, letter: char) {
        match self.state {
            State::Space | State::Refused => self.begin(letter),
            State::Word | State::Promotion => self.word(letter),
            State::Tag(quoting) => self.tag(quoting, letter),
            State::Comment | State::InnerBrace => self.comment(letter),
            State::Aside(aside) => self.aside(aside, letter),
            State::CommentOrGame => self.comment_or_game(letter),
            State::LineComment if letter == '\n' => {
                self.held = Some(letter);
                self.end(Token::Comment { last: true });
            }
            State::LineComment => self.comment_text(letter),
            State::Ignored if letter == '\n' => {
                (self.state, self.held) = (State::Space, Some(letter));
            }
            State::Ignored => {}
        }
    }

    fn emit(&mut self, token: Token) {
        let queued = self.waiting.push_back(token);
        debug_assert!(queued.is_ok());
        self.text_is_spent = true;
    }

    fn end(&mut self, token: Token) {
        self.emit(token);
        self.state = State::Space;
    }

    fn begin(&mut self, letter: char) {
        if letter == '\n' {
            self.lines_ended += 1;
            if !core::mem::take(&mut self.line_has_text) {
                self.emit(Token::BlankLine);
            }
        }
        if is_space(letter) {
            return;
        }
        self.token_line = self.lines_ended;
        self.token_starts_line = !core::mem::replace(&mut self.line_has_text, true);
        match letter {
            '[' => self.state = State::Tag(Quoting::Before),
            '{' => {
                (self.state, self.inner_braces) = (State::Comment, Some(0));
                self.comment_line = usize::MAX;
            }
            ';' => self.state = State::LineComment,
            '%' if self.token_starts_line => self.state = State::Ignored,
            '(' => self.emit(Token::Open),
            ')' => self.emit(Token::Close),
            '}' => {
                self.word_text(letter);
                self.emit(Token::Fault(syntax("a } closes no comment")));
            }
            _ => {
                self.state = State::Word;
                self.word_text(letter);
            }
        }
    }

    fn word(&mut self, letter: char) {
        match letter {
            '(' if token::awaits_promotion(&self.text) => self.state = State::Promotion,
            ')' if self.state == State::Promotion => self.state = State::Word,
            '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*' => return self.end_word(letter),
            ' ' if token::is_half_a_result(&self.text) => return,
            ',' if token::awaits_decimals(&self.text) => {}
            _ if is_space(letter) => return self.end_word(letter),
            _ => {}
        }
        self.word_text(letter);
    }

    fn word_text(&mut self, letter: char) {
        if self.text.len() < MAX_WORD {
            self.text.push(letter).ok();
        }
    }

    fn end_word(&mut self, next: char) {
        (self.state, self.held, self.text_is_spent) = (State::Space, Some(next), true);
        if self.text.len() >= MAX_WORD {
            return self.emit(Token::Fault(syntax("a word is too long to be a move")));
        }
        token::split_word(&self.text, self.token_starts_line, |token| {
            let queued = self.waiting.push_back(token);
            debug_assert!(queued.is_ok());
        });
    }

    fn tag(&mut self, quoting: Quoting, letter: char) {
        let is_quote = matches!(letter, '"' | '“' | '”' | '„');
        let next = match (quoting, letter) {
            (Quoting::Before | Quoting::After, ']') => return self.end_tag(true),
            (_, '\n') => {
                self.held = Some(letter);
                return self.end_tag(false);
            }
            (Quoting::Before, _) if is_quote => Quoting::Inside,
            (Quoting::Before, _) | (Quoting::After, ' ' | '\t') => quoting,
            (Quoting::Escaped, _) => Quoting::Inside,
            (_, '\\') => Quoting::Escaped,
            // Typographic quotes close only a value that one of them opened.
            _ if letter == '"' || is_quote && !self.text.contains('"') => Quoting::After,
            _ => Quoting::Inside,
        };
        self.state = State::Tag(next);
        if self.text.push(letter).is_err() {
            self.emit(Token::BadTag(LONG_TAG));
            self.state = State::Ignored;
        }
    }

    fn end_tag(&mut self, has_bracket: bool) {
        if has_bracket && self.text.is_empty() {
            // The box of an only move, in ASCII.
            return self.end(Token::Nag(7));
        }
        let looks_like_one = self.token_starts_line && self.text.starts_with(char::is_alphabetic);
        let token = match tags::normalise(&mut self.text, has_bracket) {
            Ok(()) => Token::Tag,
            Err(error) if looks_like_one => Token::BadTag(error),
            Err(error) => {
                self.text.insert(0, '[').ok();
                self.text.push_str(if has_bracket { "]" } else { "" }).ok();
                Token::Fault(error)
            }
        };
        self.end(token);
    }

    fn comment(&mut self, letter: char) {
        match (letter, self.inner_braces) {
            ('}', None | Some(0)) => return self.end(Token::Comment { last: true }),
            ('}', Some(open)) => self.inner_braces = Some(open - 1),
            ('{', Some(0)) => {
                self.state = State::InnerBrace;
                return self.ahead.begin();
            }
            ('{', Some(open)) => self.inner_braces = Some(open + 1),
            ('{', None) => return self.inner_brace(false),
            _ => {}
        }
        if letter == '\n' {
            self.lines_ended += 1;
            let line = self.text.get(self.comment_line..).unwrap_or_default().trim_end();
            if line.starts_with("[Event \"") && line.ends_with("\"]") {
                self.state = State::CommentOrGame;
                return;
            }
            return self.comment_newline();
        }
        self.comment_text(letter);
    }

    fn inner_brace(&mut self, balances: bool) {
        (self.state, self.inner_braces) = (State::Comment, balances.then_some(1));
        if !balances && token::ends_with_move(&self.text) {
            // The next move's comment, so this one has swallowed that move.
            return self.emit(Token::Fault(OPEN_COMMENT));
        }
        self.comment_text('{');
    }

    fn aside(&mut self, mut aside: Aside, letter: char) {
        if letter.is_ascii_uppercase() && self.text.ends_with("\n[") {
            // The `)` is lost, and this is the next game's tag.
            self.text.clear();
            (self.token_line, self.token_starts_line) = (self.lines_ended, true);
            (self.state, self.held) = (State::Tag(Quoting::Before), Some(letter));
        } else if !aside.ends_at(letter) {
            self.lines_ended += u64::from(letter == '\n');
            self.state = State::Aside(aside);
            self.comment_text(letter);
        } else {
            if aside.is_whole {
                self.text.push(letter).ok();
            } else {
                self.held = Some(letter);
            }
            self.end(Token::Comment { last: true });
        }
    }

    fn comment_newline(&mut self) {
        self.comment_text('\n');
        self.comment_line = if self.text_is_spent { 0 } else { self.text.len() };
    }

    /// Pieces end at a line's end or else a word's where they can, so each reads well alone.
    fn comment_text(&mut self, letter: char) {
        self.text.push(letter).ok();
        let enough = match letter {
            '\n' => MAX_TEXT / 2,
            ' ' => MAX_TEXT * 3 / 4,
            _ => MAX_TEXT - char::MAX.len_utf8(),
        };
        if self.text.len() >= enough {
            self.emit(Token::Comment { last: false });
            self.comment_line = usize::MAX;
        }
    }

    fn comment_or_game(&mut self, letter: char) {
        self.held = Some(letter);
        if letter != '[' {
            self.state = State::Comment;
            return self.comment_newline();
        }
        self.emit(Token::Fault(OPEN_COMMENT));
        self.text.drain(..=self.comment_line);
        (self.line_has_text, self.token_starts_line) = (false, true);
        self.end_tag(false);
    }
}

/// Besides white space: the commas of typed games, byte order marks, which joined files have in
/// their middle, zero-width spaces, and the end-of-file mark of DOS.
#[inline]
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}
