//! The tokens of PGN, and how a word such as `12.Nf3!?` falls into them.

use super::{GameResult, glyphs, syntax};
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
    Open,
    Close,
    Result(GameResult),
    BlankLine,
    Fault(Error),
}

/// Symbols after one move, beyond which the word is taken for no move.
const MAX_SYMBOLS: usize = 3;

/// The most tokens in a word: a number, its dots, a move and its symbols.
pub const MAX_TOKENS: usize = 3 + MAX_SYMBOLS;

pub fn split_word(word: &str, starts_line: bool, mut emit: impl FnMut(Token)) {
    if let Some(digits) = word.strip_prefix('$') {
        let nag = number(digits.as_bytes()).and_then(|nag| nag.try_into().ok());
        let fault = Token::Fault(syntax("a $ must be followed by a number from 0 to 255"));
        return emit(nag.map_or(fault, Token::Nag));
    }
    let mut rest = word;
    if result(word).is_none() && !word.starts_with('0') {
        rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        if let Some(value) = number(&word.as_bytes()[..word.len() - rest.len()]) {
            emit(Token::Number { value, starts_line });
        }
        let dotted = rest;
        rest = rest.trim_start_matches(['.', '…']);
        if rest.len() < dotted.len() {
            // An ellipsis takes three bytes, as three dots do.
            emit(Token::Dots(dotted.len() - rest.len()));
        }
    }
    let start = word.len() - rest.len();
    let mut nags = heapless::Vec::<u8, MAX_SYMBOLS>::new();
    while let Some((body, nag)) = glyphs::split_last(rest)
        && nags.push(nag).is_ok()
    {
        rest = body;
    }
    match rest {
        "" | "e.p." | "e.p" | "ep" | "e.p.+" | "+" | "++" | "#" => {}
        "--" | "--+" | "Z0" | "0000" | "@@@@" | "null" => emit(Token::NullMove),
        _ => emit(result(rest).map_or(Token::Move(start, start + rest.len()), Token::Result)),
    }
    nags.into_iter().rev().map(Token::Nag).for_each(emit);
}

fn result(word: &str) -> Option<GameResult> {
    let may_be = word.starts_with(['0', '1', '½', '*']) && !word.ends_with('.');
    may_be.then(|| GameResult::parse(word))?
}

/// Whether `word` is a pawn's move to the last rank, so that a `(` goes on to name its piece.
pub fn awaits_promotion(word: &str) -> bool {
    let san = word.rsplit('.').next().unwrap_or_default().as_bytes();
    matches!(san, [b'a'..=b'h', b'1' | b'8'] | [b'a'..=b'h', b'x', _, b'1' | b'8'])
}

/// Whether `word` may go on after a space, as `1 - 0` does. A move number joined so to its move
/// reads as it did.
pub fn is_half_a_result(word: &str) -> bool {
    matches!(word.strip_suffix(['-', '–', ':']).unwrap_or(word), "0" | "1" | "1/2" | "½")
}

/// Whether the last word of `text` is spelt as a move that no ordinary word could be.
pub fn ends_with_move(text: &str) -> bool {
    let word = text.trim_end().rsplit([' ', '\n', '.']).next().unwrap_or_default();
    word.contains(|letter: char| letter.is_ascii_digit() || letter == '-')
        && Spelling::read(word.as_bytes()).is_some()
}
