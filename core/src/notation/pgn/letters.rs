//! The letters of the pieces in other languages.

use super::syntax;
use crate::notation::spelling::Spelling;
use crate::{Error, ErrorKind, Move, Position};

const ENGLISH: [char; 6] = ['K', 'Q', 'R', 'B', 'N', 'P'];

/// Longer than any move.
type Word = heapless::String<32>;

/// What a file has in the place of each of [`ENGLISH`]; none for English itself.
#[derive(Clone, Default)]
pub struct Letters(heapless::Vec<heapless::String<8>, 6>);

impl Letters {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let is_gap = |letter: char| letter == ',' || letter.is_whitespace();
        let text = text.trim();
        let letters = if text.contains(is_gap) {
            Self::from_names(text.split(is_gap))
        } else {
            Self::from_names(text.split(""))
        };
        let message = "the letters are the capitals of king, queen, rook, bishop and knight, all \
                       different, like KDTLS or Кр Ф Л С К";
        letters.ok_or(Error::new(ErrorKind::InvalidValue, message))
    }

    fn from_names<'a>(names: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut letters = Self::default();
        for name in names.filter(|name| !name.is_empty()) {
            let is_sound = name.starts_with(|first: char| !first.is_lowercase())
                && name.chars().all(char::is_alphabetic)
                && letters.0.iter().all(|other| other != name);
            letters.0.push(name.try_into().ok().filter(|_| is_sound)?).ok()?;
        }
        matches!(letters.0.len(), 0 | 5 | 6).then_some(letters)
    }

    /// The legal move that `word` names.
    pub fn read(&self, position: &Position, word: &str) -> Result<Move, Error> {
        if !self.0.is_empty() {
            let other = syntax("the move isn't written with the option `letters` that was given");
            return position.parse_san(self.in_english(word).ok_or(other)?.as_str());
        }
        position.parse_san(word).map_err(|error| {
            let is_foreign = error.kind() == ErrorKind::Syntax && may_be_foreign(word);
            let message = "a move is written like e4, Nf3, exd8=Q or O-O, and another language's \
                           pieces need the option `letters`";
            if is_foreign { syntax(message) } else { error }
        })
    }

    pub fn spelling(&self, word: &str) -> Option<Spelling> {
        if self.0.is_empty() {
            return Spelling::read(word.as_bytes());
        }
        Spelling::read(self.in_english(word)?.as_bytes())
    }

    /// `None` if a piece has an English letter that this language lacks: the game is then in
    /// English, and its `R` would be misread.
    fn in_english(&self, word: &str) -> Option<Word> {
        let (mut english, mut rest) = (Word::new(), word);
        while let Some(first) = rest.chars().next() {
            let named = self.0.iter().zip(ENGLISH).filter(|(name, _)| rest.starts_with(&***name));
            let (letter, length) = match named.max_by_key(|(name, _)| name.len()) {
                Some((name, letter)) => (letter, name.len()),
                None if english.is_empty() && "KQRBNkqrn".contains(first) => return None,
                None => (in_latin(first), first.len_utf8()),
            };
            english.push(letter).ok()?;
            rest = &rest[length..];
        }
        Some(english)
    }
}

/// Whether `word` could be a piece's move in some language.
pub fn may_be_foreign(word: &str) -> bool {
    word.contains(char::is_uppercase) && word.contains(|letter: char| letter.is_ascii_digit())
}

/// Those who type Cyrillic pieces often type the files and marks that look the same in it too.
fn in_latin(letter: char) -> char {
    let mut twins = "асехО".chars().zip("acexO".chars());
    twins.find(|&(cyrillic, _)| cyrillic == letter).map_or(letter, |(_, latin)| latin)
}
