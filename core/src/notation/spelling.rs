//! What the letters of an algebraic move say, before any position is looked at.

use crate::board::{Bitboard, File, PieceKind, Rank, Wing};

/// The moves that a text could mean.
pub enum Spelling {
    Castle(Wing),
    One(Pattern),
    /// A text like `bc4`, whose first letter is a file or a piece. It `is_standard` if it is
    /// exactly how the standard writes the pawn's move.
    PawnOrBishop {
        pawn: Pattern,
        bishop: Pattern,
        is_standard: bool,
    },
}

pub struct Pattern {
    /// `None` for plain coordinates, which move whatever stands there.
    pub kind: Option<PieceKind>,
    pub from: Bitboard,
    pub to: Bitboard,
    pub promotion: Option<PieceKind>,
}

/// Room for the wordiest of moves, such as `Pe5 x d6 e.p. +!!`.
type Letters = heapless::Vec<u8, 24>;

impl Spelling {
    pub fn read(text: &[u8]) -> Option<Self> {
        let mut letters = to_ascii(text.trim_ascii())?;
        let length = without_remarks(&letters).len();
        let letters = &mut letters[..length];
        if let Some(wing) = castling(letters) {
            return Some(Self::Castle(wing));
        }
        let (body, promotion) = split_promotion(letters);
        // In a move typed in capitals, the case of a `B` says nothing.
        let capitals = matches!(body, [.., b'A'..=b'H', b'1'..=b'8']);
        let length = body.len();
        let body = &mut letters[..length];
        if capitals {
            body.make_ascii_lowercase();
        }
        let (&first, rest) = body.split_first()?;
        let by_piece = PieceKind::from_letter(first)
            .and_then(|kind| Pattern::read(Some(kind), rest, promotion));
        match (Pattern::read(None, body, promotion), by_piece) {
            (Some(pawn), Some(bishop)) if pawn.kind.is_some() => {
                let is_standard = !capitals && matches!(rest, [b'x', _, _]);
                Some(Self::PawnOrBishop { pawn, bishop, is_standard })
            }
            (unnamed, named) => unnamed.or(named).map(Self::One),
        }
    }
}

impl Pattern {
    /// Reads what follows the piece's letter: all or part of a square, a mark, and a square.
    fn read(kind: Option<PieceKind>, text: &[u8], promotion: Option<PieceKind>) -> Option<Self> {
        let mut rest = text;
        let to_rank = take_last(&mut rest, Rank::from_digit);
        let to_file = take_last(&mut rest, File::from_letter)?;
        let mark = take_last(&mut rest, |mark| b"xX:-".contains(&mark).then_some(mark));
        let from_rank = take_last(&mut rest, Rank::from_digit);
        let from_file = take_last(&mut rest, File::from_letter);

        let has_origin = from_file.is_some() && from_rank.is_some();
        let kind = kind.or((!has_origin).then_some(PieceKind::Pawn));
        let mut from = from_file.map_or(Bitboard::ALL, File::squares)
            & from_rank.map_or(Bitboard::ALL, Rank::squares);
        let mut is_whole = to_rank.is_some();
        if kind == Some(PieceKind::Pawn) && !has_origin {
            let captures = from_file.is_some() || mark.is_some_and(|mark| mark != b'-');
            from &= if captures { !to_file.squares() } else { to_file.squares() };
            // Old books write a pawn's capture by its files alone: `exd` or `ed`.
            is_whole = from_rank.is_none() && (is_whole || from_file.is_some());
        }
        let to = to_file.squares() & to_rank.map_or(Bitboard::ALL, Rank::squares);
        (rest.is_empty() && is_whole).then_some(Self { kind, from, to, promotion })
    }
}

fn take_last<T>(text: &mut &[u8], read: impl Fn(u8) -> Option<T>) -> Option<T> {
    let (&last, rest) = text.split_last()?;
    let value = read(last)?;
    *text = rest;
    Some(value)
}

/// Replaces figurines and the marks of typeset books with their plain forms.
fn to_ascii(text: &[u8]) -> Option<Letters> {
    let mut letters = Letters::new();
    let mut rest = text;
    loop {
        let (letter, length) = match *rest {
            [] => return Some(letters),
            [letter @ ..0x80, ..] => (letter, 1),
            [0xe2, 0x99, figure @ 0x94..=0x9f, ..] => {
                (b"KQRBNP"[usize::from(figure - 0x94) % 6], 3)
            }
            [0xe2, 0x80, 0x90..=0x95, ..] | [0xe2, 0x88, 0x92, ..] => (b'-', 3),
            [0xe2, 0x80, 0xa0 | 0xa1, ..] => (b'+', 3),
            [0xe2, 0x80, 0xbc, ..] | [0xe2, 0x81, 0x87..=0x89, ..] => (b'!', 3),
            [0xc3, 0x97, ..] => (b'x', 2),
            _ => return None,
        };
        letters.push(letter).ok()?;
        rest = &rest[length..];
    }
}

/// The move without its marks of check, of quality and of en passant.
fn without_remarks(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text {
            [rest @ .., b'+' | b'#' | b'!' | b'?' | b' ']
            | [rest @ .., b'e', b'.', b'p', b'.']
            | [rest @ .., b'e', b'.', b'p']
            | [rest @ .., b'e', b'p'] => rest,
            _ => return text,
        };
    }
}

fn castling(text: &[u8]) -> Option<Wing> {
    let is_ring = |letter: &u8| matches!(letter, b'O' | b'o' | b'0');
    match text {
        [a, b'-', b] | [a @ (b'O' | b'o'), b] if [a, b].into_iter().all(is_ring) => {
            Some(Wing::Kingside)
        }
        [a, b'-', b, b'-', c] | [a @ (b'O' | b'o'), b, c] if [a, b, c].into_iter().all(is_ring) => {
            Some(Wing::Queenside)
        }
        _ => None,
    }
}

fn split_promotion(text: &[u8]) -> (&[u8], Option<PieceKind>) {
    let (body, letter) = match text {
        [body @ .., b'(', letter, b')'] | [body @ .., b'=' | b'/', letter] => (body, letter),
        // The last letter of `ab` is a file.
        [body @ .., letter] if *letter != b'b' || body.last().is_some_and(u8::is_ascii_digit) => {
            (body, letter)
        }
        _ => return (text, None),
    };
    match PieceKind::from_letter(*letter) {
        None | Some(PieceKind::Pawn | PieceKind::King) => (text, None),
        promotion => (body, promotion),
    }
}
