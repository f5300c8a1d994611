//! How games end: PGN's four results, and the others that arbiters give.

use core::fmt;

use crate::{Color, Position};

/// How a game ended.
///
/// ```
/// # use inlay_core::Color;
/// # use inlay_core::pgn::GameResult;
/// assert_eq!(GameResult::Win(Color::Black).to_string(), "0-1");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`: the game is unfinished, or nobody knows.
    #[default]
    Unknown,
}

impl GameResult {
    /// Reads a result, also as typed or typeset: `½-½`, `1/2`, `1–0`, `0:1`, `+:-`.
    ///
    /// ```
    /// # use inlay_core::pgn::GameResult;
    /// assert_eq!(GameResult::parse("½-½"), Some(GameResult::Draw));
    /// ```
    pub fn parse(text: &str) -> Option<Self> {
        if text.trim() == "*" { Some(Self::Unknown) } else { Points::parse(text)?.result() }
    }

    /// The only result that a game can have which ends in `position`, if that is mate or stalemate.
    pub(super) fn on_board(position: &Position) -> Option<Self> {
        let mate = Self::Win(!position.side_to_move());
        (!position.can_move()).then_some(if position.in_check() { mate } else { Self::Draw })
    }

    pub(super) fn is_overruled_by(self, last: &Position) -> bool {
        self != Self::Unknown && Self::on_board(last).is_some_and(|result| result != self)
    }

    /// The result as PGN writes it.
    ///
    /// ```
    /// # use inlay_core::pgn::GameResult;
    /// assert_eq!(GameResult::Draw.as_str(), "1/2-1/2");
    /// ```
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The half points of White and Black, which after a forfeit needn't add up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Points(u8, u8);

impl Points {
    /// A double forfeit, which is written like castling.
    pub const NONE: Self = Self(0, 0);

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let sides = text.split_once(':').or_else(|| text.split_once(DASHES));
        match sides {
            // Without a colon, signs are glyphs or a null move.
            Some(_) if text.contains('+') && !text.contains(':') => None,
            Some((white, black)) => Some(Self(half_points(white)?, half_points(black)?)),
            None => (text != "=" && half_points(text) == Some(1)).then_some(Self(1, 1)),
        }
    }

    pub fn result(self) -> Option<GameResult> {
        match self {
            Self(2, 0) => Some(GameResult::Win(Color::White)),
            Self(0, 2) => Some(GameResult::Win(Color::Black)),
            Self(1, 1) => Some(GameResult::Draw),
            _ => None,
        }
    }
}

const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

/// An `F` marks a forfeit.
fn half_points(text: &str) -> Option<u8> {
    match text.trim().trim_end_matches(['F', 'f']) {
        "0" | "-" => Some(0),
        "1/2" | "½" | "0.5" | "0,5" | "=" => Some(1),
        "1" | "+" => Some(2),
        "2" => Some(4),
        "3" => Some(6),
        _ => None,
    }
}
