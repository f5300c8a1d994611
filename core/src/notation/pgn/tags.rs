//! Tag pairs: their text, and what they say about the game.

use super::{GameResult, MAX_TEXT, syntax};
use crate::{Error, ErrorKind, Position, Variant};

/// The tags that no game has twice.
const UNIQUE: [&str; 8] = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN"];

/// What sites and programs call ordinary chess, in lower case and without spaces.
const STANDARD_NAMES: [&str; 12] = [
    "",
    "standard",
    "normal",
    "chess",
    "classical",
    "fromposition",
    "oddschess",
    "rapid",
    "blitz",
    "bullet",
    "lightning",
    "untimed",
];

pub fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "_+#=:-./".contains(letter))
}

/// Rewrites what followed a tag's `[` as its name, one space and its value. Unless it
/// `has_bracket`, the line ended first, and a lost quote or bracket is made good, but not both.
pub fn normalise(text: &mut heapless::String<MAX_TEXT>, has_bracket: bool) -> Result<(), Error> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let malformed = syntax("a tag is written like [White \"Name\"], on one line");
    let raw = text.clone();
    let unbracketed = raw.trim().strip_suffix(']').filter(|_| !has_bracket);
    let pair = unbracketed.unwrap_or(&raw).trim();
    let name_end = pair.find(|letter: char| letter.is_whitespace() || QUOTES.contains(&letter));
    let (name, value) = pair.split_at(name_end.ok_or(malformed)?);
    let value = value.trim_start();
    let value = value.strip_prefix(QUOTES).unwrap_or(value);
    let unquoted = value.strip_suffix(QUOTES);
    if !is_name(name) || !has_bracket && unbracketed.is_none() && unquoted.is_none() {
        return Err(malformed);
    }
    // The new text is no longer than the old, in which something parted name and value.
    text.clear();
    text.push_str(name).and(text.push(' ')).ok();
    let mut letters = unquoted.unwrap_or(value).chars().peekable();
    while let Some(letter) = letters.next() {
        let escaped = letters.next_if(|&next| letter == '\\' && matches!(next, '"' | '\\'));
        text.push(escaped.unwrap_or(letter)).ok();
    }
    Ok(())
}

/// The name and value of a [normalised](normalise) tag.
pub fn split(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

/// What a game's tags have said so far. `FEN` and `Variant` come in either order.
#[derive(Clone, Default)]
pub struct Tags {
    pub any: bool,
    pub result: GameResult,
    /// A bit for each of [`UNIQUE`] that was met.
    seen: u8,
    variant: Option<Variant>,
    fen: Option<Readings>,
}

#[derive(Clone)]
struct Readings {
    standard: Position,
    chess960: Position,
}

fn unique_bit(name: &str) -> u8 {
    UNIQUE.iter().position(|unique| unique.eq_ignore_ascii_case(name)).map_or(0, |at| 1 << at)
}

impl Tags {
    /// Whether `name` is a tag that a game has once, and this game has it already.
    pub fn repeats(&self, name: &str) -> bool {
        self.seen & unique_bit(name) != 0
    }

    pub fn has_fen(&self) -> bool {
        self.fen.is_some()
    }

    pub fn note(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.any = true;
        self.seen |= unique_bit(name);
        if name.eq_ignore_ascii_case("FEN") && !matches!(value.trim(), "" | "?" | "-") {
            let (standard, _) = Position::from_fen(value, Variant::Standard)?;
            let (chess960, _) = Position::from_fen(value, Variant::Chess960)?;
            self.fen = Some(Readings { standard, chess960 });
        } else if name.eq_ignore_ascii_case("Variant") {
            let message = "the game's variant is neither standard chess nor Chess960";
            self.variant = Some(variant(value).ok_or(Error::new(ErrorKind::Unsupported, message))?);
        } else if name.eq_ignore_ascii_case("Result") {
            self.result = GameResult::parse(value).unwrap_or_default();
        }
        Ok(())
    }

    /// The position from which the game starts.
    pub fn start(&self) -> Position {
        match (&self.fen, self.variant) {
            (Some(fen), Some(Variant::Chess960)) => fen.chess960.clone(),
            (Some(fen), _) => fen.standard.clone(),
            (None, Some(Variant::Chess960)) => Position::chess960(518).unwrap_or_default(),
            (None, _) => Position::start(),
        }
    }
}

fn variant(value: &str) -> Option<Variant> {
    let mut name = heapless::String::<32>::new();
    for letter in value.chars().filter(|letter| letter.is_alphanumeric()) {
        name.push(letter.to_ascii_lowercase()).ok()?;
    }
    let is_chess960 =
        ["chess960", "fischer", "freestyle"].iter().any(|sign| name.starts_with(sign))
            || ["960", "frc", "dfrc", "wildfr"].contains(&name.as_str());
    let is_standard = STANDARD_NAMES.contains(&name.as_str());
    is_chess960.then_some(Variant::Chess960).or(is_standard.then_some(Variant::Standard))
}
