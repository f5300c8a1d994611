//! The tokens of PGN, and how a word such as `12.Nf3!?` falls into them.

use super::result::Points;
use super::{glyphs, syntax};
use crate::Error;
use crate::notation::spelling::Spelling;
use crate::notation::words::number;

/// A token's text is the lexer's, until the next token that has one.
#[derive(Clone, Copy)]
pub enum Token {
    Tag,
    /// What began like a tag, and isn't one.
    BadTag(Error),
    Comment {
        last: bool,
    },
    Number {
        value: u32,
        starts_line: bool,
    },
    Dots(usize),
    /// What stands where a move should, from and to these bytes of the text.
    Move(usize, usize),
    NullMove,
    Nag(u8),
    /// A glyph that is White's or Black's, by who has moved.
    SidedNag(u8),
    /// A sign or word with no glyph, from and to these bytes of the text.
    Remark(usize, usize),
    Open,
    Close,
    /// `None` for `*`.
    Result(Option<Points>),
    BlankLine,
    Fault(Error),
}

/// Symbols after one move, beyond which the word is taken for no move.
const MAX_SYMBOLS: usize = 8;

/// The most tokens in a word: a `$n`, a leading symbol, a number, its dots, a move and its symbols.
pub const MAX_TOKENS: usize = 5 + MAX_SYMBOLS;

/// What people write after the last move.
const LAST_WORDS: [&str; 7] =
    ["mate", "checkmate", "stalemate", "resigns", "draw", "forfeit", "etc"];

pub fn split_word(word: &str, starts_line: bool, mut emit: impl FnMut(Token)) {
    let mut rest = word;
    if let Some(digits) = word.strip_prefix('$') {
        rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let nag = number(&digits.as_bytes()[..digits.len() - rest.len()]);
        let Some(nag) = nag.and_then(|nag| nag.try_into().ok()) else {
            return emit(Token::Fault(syntax("a $ must be followed by a number from 0 to 255")));
        };
        emit(Token::Nag(nag));
    }
    let mut leading = take_leading(&mut rest);
    if result(rest).is_none() && !rest.starts_with('0') {
        let numbered = rest;
        rest = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        if let Some(value) = number(&numbered.as_bytes()[..numbered.len() - rest.len()]) {
            emit(Token::Number { value, starts_line });
        }
        let dotted = rest;
        rest = rest.trim_start_matches(['.', '…']);
        if rest.len() < dotted.len() {
            // An ellipsis takes three bytes, as three dots do.
            emit(Token::Dots(dotted.len() - rest.len()));
        }
        leading = leading.or_else(|| take_leading(&mut rest));
    }
    let start = word.len() - rest.len();
    let mut symbols = heapless::Vec::<Token, MAX_SYMBOLS>::new();
    while let Some((body, symbol)) = split_symbol(rest, start)
        && symbols.push(symbol).is_ok()
    {
        rest = body;
    }
    let end = start + rest.len();
    let is_last_word = |word: &str| word.eq_ignore_ascii_case(rest.trim_end_matches('.'));
    match rest {
        "" | "e.p." | "e.p" | "ep" | "e.p.+" | "+" | "++" | "#" | "†" | "‡" => {}
        "--" | "Z0" | "0000" | "@@@@" | "null" => emit(Token::NullMove),
        _ if LAST_WORDS.into_iter().any(is_last_word) => emit(Token::Remark(start, end)),
        _ => emit(result(rest).unwrap_or(Token::Move(start, end))),
    }
    leading.map(Token::Nag).into_iter().chain(symbols.into_iter().rev()).for_each(emit);
}

fn take_leading(word: &mut &str) -> Option<u8> {
    let (nag, rest) = glyphs::split_first(word)?;
    *word = rest;
    Some(nag)
}

/// Splits off the last symbol of `word`, which begins at byte `start` of the text.
fn split_symbol(word: &str, start: usize) -> Option<(&str, Token)> {
    if word == "@@@@" || result(word).is_some() {
        return None;
    }
    if let Some((body, nag)) = glyphs::split_last(word) {
        return Some((
            body,
            if glyphs::has_sides(nag) { Token::SidedNag } else { Token::Nag }(nag),
        ));
    }
    let body = word.trim_end_matches(glyphs::is_remark);
    (body.len() < word.len())
        .then_some((body, Token::Remark(start + body.len(), start + word.len())))
}

/// `0-0` is left for a move, since only its game can tell.
fn result(word: &str) -> Option<Token> {
    if word == "*" {
        return Some(Token::Result(None));
    }
    let may_be = word.starts_with(['0', '1', '2', '3', '½', '+', '-', '=']) && !word.ends_with('.');
    let points = may_be.then(|| Points::parse(word))??;
    Spelling::read(word.as_bytes()).is_none().then_some(Token::Result(Some(points)))
}

/// Whether a comma after `word` is that of `0,5`.
pub fn awaits_decimals(word: &str) -> bool {
    matches!(word, "0" | "0,5-0" | "0,5:0" | "0,5–0")
}

/// Whether `word` is a pawn's move to the last rank, so that a `(` goes on to name its piece.
pub fn awaits_promotion(word: &str) -> bool {
    let san = word.rsplit('.').next().unwrap_or_default().as_bytes();
    matches!(san, [b'a'..=b'h', b'1' | b'8'] | [b'a'..=b'h', b'x', _, b'1' | b'8'])
}

/// Whether `word` may go on after a space, as `1 - 0` does. A move number joined so to its move
/// reads as it did.
pub fn is_half_a_result(word: &str) -> bool {
    matches!(
        word.strip_suffix(['-', '–', ':']).unwrap_or(word),
        "0" | "1" | "1/2" | "½" | "0.5" | "0,5"
    )
}

/// Whether the last word of `text` is spelt as a move that no ordinary word could be.
pub fn ends_with_move(text: &str) -> bool {
    let word = text.trim_end().rsplit([' ', '\n', '.']).next().unwrap_or_default();
    word.contains(|letter: char| letter.is_ascii_digit() || letter == '-')
        && Spelling::read(word.as_bytes()).is_some()
}
