//! The end of a game: last words that look like moves and aren't, and the result that counts.

use super::super::result::Points;
use super::super::token::Token;
use super::super::{Event, GameResult, Notice, syntax};
use super::{Found, Game, Phase, Reader, Word};
use crate::notation::spelling::{Pattern, Spelling};
use crate::{Error, ErrorKind, PieceKind, Square};

/// What the last word of the main line was. Those in doubt are the reader's kept word.
#[derive(Clone, Copy, Default)]
pub enum Ending {
    #[default]
    Move,
    /// `0-0` in a game that both sides forfeited: the result, unless the game goes on.
    Zeros {
        line: u64,
    },
    /// An illegal king move to the centre, and perhaps the other king's: the way to show an
    /// electronic board the result, unless the game goes on.
    Kings {
        line: u64,
        error: Error,
        both: bool,
    },
    Result(GameResult),
}

impl Ending {
    pub fn has_strayed(self) -> bool {
        matches!(self, Self::Kings { .. })
    }
}

impl Reader {
    /// Plays the move in `word`, unless it may be the end of the game.
    pub(super) fn play_or_end(
        &mut self,
        word: Word,
        has_number: bool,
    ) -> Result<Option<Found>, Error> {
        let (line, in_main_line) = (self.line(), self.game.depth == 0);
        let is_forfeited = self.game.tags.points == Some(Points::NONE) && in_main_line;
        if is_forfeited && !has_number && Points::parse(self.text(word)) == Some(Points::NONE) {
            self.keep(word);
            self.game.ending = Ending::Zeros { line };
            return Ok(None);
        }
        if let Ending::Kings { both, .. } = &mut self.game.ending {
            *both = true;
        } else {
            match self.play(word) {
                Err(error)
                    if in_main_line
                        && error.kind() == ErrorKind::IllegalMove
                        && self.is_king_to_centre(word) =>
                {
                    self.keep(word);
                    self.game.ending = Ending::Kings { line, error, both: false };
                }
                played => return played.map(Some),
            }
        }
        self.lexer.drop_word();
        Ok(Some(Found::Comment { text: Word::Token, last: true }))
    }

    fn keep(&mut self, word: Word) {
        self.kept_word = self.text(word).try_into().unwrap_or_default();
    }

    fn is_king_to_centre(&self, word: Word) -> bool {
        let Some(Spelling::One(Pattern { kind, from, to, .. })) =
            self.letters.spelling(self.text(word))
        else {
            return false;
        };
        let kings = self.position().by_kind(PieceKind::King);
        let centre = [Square::D4, Square::E4, Square::D5, Square::E5];
        kind.map_or((from & kings).any(), |kind| kind == PieceKind::King)
            && centre.into_iter().any(|square| to == square.bit())
    }

    /// Settles a word in doubt, if `token` shows that the game goes on after it.
    pub(super) fn go_on_at(&mut self, token: Token) -> Option<Found> {
        let goes_on = matches!(token, Token::Move(..) | Token::NullMove | Token::Open);
        let is_its_own = matches!(token, Token::Nag(_) | Token::SidedNag(_) | Token::Result(_));
        let (line, played) = match (self.game.ending, token) {
            (Ending::Zeros { line }, _) if goes_on || is_its_own => (line, self.play(Word::Kept)),
            (Ending::Kings { both: false, .. }, Token::Move(start, end))
                if self.is_king_to_centre(Word::Part(start, end)) =>
            {
                return None;
            }
            (Ending::Kings { line, error, .. }, _) if goes_on => (line, Err(error)),
            _ => return None,
        };
        self.game.ending = Ending::Move;
        Some(played.unwrap_or_else(|error| Found::Error { line, error, text: Word::Kept }))
    }

    /// A result inside a variation is that of a game quoted there, and ends nothing.
    pub(super) fn end_moves(&mut self, points: Option<Points>, word: Word) -> Option<Found> {
        if self.game.depth > 0 || self.game.phase == Phase::Over {
            return None;
        }
        self.game.phase = Phase::Over;
        if self.game.failed {
            return None;
        }
        self.tell_of_kings();
        let (tagged, tagged_points) = (self.game.tags.result, self.game.tags.points);
        let result = points.and_then(Points::result).unwrap_or_default();
        let counts = if points.is_some() { result } else { tagged.unwrap_or_default() };
        let is_unusual = points.is_some() && result == GameResult::Unknown;
        let is_comparable = tagged.is_some() || tagged_points.is_some() && points.is_some();
        if points != tagged_points && is_unusual {
            self.defer(Found::Comment { text: word, last: true });
        }
        if points != tagged_points && is_comparable {
            self.defer(self.notice(Notice::ResultAgainstTag, word));
        } else if points != tagged_points && is_unusual {
            self.defer(self.notice(Notice::UnusualResult, word));
        }
        self.game.ending = Ending::Result(counts);
        Some(Found::Plain(Event::Result(result)))
    }

    fn tell_of_kings(&mut self) {
        if let Ending::Kings { line, .. } = self.game.ending {
            self.defer(Found::Notice { line, notice: Notice::KingsToCentre, text: Word::Kept });
        }
    }

    /// The next of the events that end the game at hand.
    pub(super) fn end_game(&mut self) -> Option<Found> {
        match (self.game.phase, self.game.ending) {
            _ if self.game.failed => {}
            (Phase::Between, _) => {}
            (Phase::Tags, _) => return self.begin_moves(),
            _ if self.game.depth > 0 || self.game.aside_is_open => {
                let error = syntax("the variation that begins here has no closing )");
                self.defer(Found::Error {
                    line: self.game.variation_line,
                    error,
                    text: Word::None,
                });
            }
            (_, Ending::Zeros { .. }) => return self.end_moves(Some(Points::NONE), Word::Kept),
            (_, Ending::Result(result)) => self.settle(result),
            _ => {
                self.tell_of_kings();
                if GameResult::on_board(self.position()).is_none() {
                    self.defer(self.notice_at_end(Notice::NoResult, ""));
                }
                self.settle(self.game.tags.result.unwrap_or_default());
            }
        }
        self.game = Game::default();
        self.due.pop_front()
    }

    fn settle(&mut self, mut result: GameResult) {
        if result.is_overruled_by(self.position()) {
            self.defer(self.notice_at_end(Notice::ResultAgainstBoard, result.as_str()));
            result = GameResult::on_board(self.position()).unwrap_or(result);
        }
        self.defer(Found::Plain(Event::GameEnd(result)));
    }

    /// By now the lexer may be in the next game.
    fn notice_at_end(&self, notice: Notice, text: &'static str) -> Found {
        Found::Notice { line: self.game.last_line, notice, text: Word::Fixed(text) }
    }
}
