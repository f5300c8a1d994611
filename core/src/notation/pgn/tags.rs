//! Tag pairs: their text, and what they say about the game.

use super::result::Points;
use super::{GameResult, MAX_TEXT, syntax};
use crate::{Error, ErrorKind, Position, Repairs, Variant};

/// The tags that no game has twice.
const UNIQUE: [&str; 8] = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN"];

/// What sites and programs call ordinary chess, in lower case and without spaces.
const STANDARD_NAMES: [&str; 11] = [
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
    /// The tag `Result`, if it is one of PGN's four.
    pub result: Option<GameResult>,
    /// What that tag gives the players, also in `0-0` or `1-0 forfeit`.
    pub points: Option<Points>,
    /// A bit for each of [`UNIQUE`] that was met.
    seen: u8,
    variant: Option<Variant>,
    fen: Option<Readings>,
}

#[derive(Clone)]
struct Readings {
    standard: (Position, Repairs),
    chess960: (Position, Repairs),
    is_ambiguous: bool,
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

    pub fn has_variant(&self) -> bool {
        self.variant.is_some()
    }

    pub fn note(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.any = true;
        self.seen |= unique_bit(name);
        if name.eq_ignore_ascii_case("FEN") && !matches!(value.trim(), "" | "?" | "-") {
            self.fen = Some(Readings {
                standard: Position::from_fen(value, Variant::Standard)?,
                chess960: Position::from_fen(value, Variant::Chess960)?,
                is_ambiguous: Position::from_fen_unstated(value).is_err(),
            });
        } else if name.eq_ignore_ascii_case("Variant") && value.contains(char::is_alphanumeric) {
            let message = "the game's variant is neither standard chess nor Chess960";
            self.variant = Some(variant(value).ok_or(Error::new(ErrorKind::Unsupported, message))?);
        } else if name.eq_ignore_ascii_case("Result") {
            self.result = GameResult::parse(value);
            self.points =
                Points::parse(value).or_else(|| Points::parse(value.split_whitespace().next()?));
        }
        Ok(())
    }

    /// The position from which the game starts, and what its FEN needed. `chosen` is the variant
    /// of a game that names none.
    pub fn start(&self, chosen: Option<Variant>) -> Result<(Position, Repairs), Error> {
        let message = "the FEN's castling rights fit Chess960 and not standard chess: say which is \
                       meant with a Variant tag, or with the option `variant`";
        Ok(match (&self.fen, self.variant.or(chosen)) {
            (Some(fen), Some(Variant::Chess960)) => fen.chess960.clone(),
            (Some(fen), None) if fen.is_ambiguous => {
                return Err(Error::new(ErrorKind::AmbiguousVariant, message));
            }
            (Some(fen), _) => fen.standard.clone(),
            (None, Some(Variant::Chess960)) => {
                (Position::chess960(518).unwrap_or_default(), Repairs::empty())
            }
            (None, _) => (Position::start(), Repairs::empty()),
        })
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
