//! Faults in a game: those that only its numbers or its encoding show, and what each one costs.

use super::super::lexer::OPEN_COMMENT;
use super::super::token::Token;
use super::super::{Notice, syntax};
use super::{Found, Number, Phase, Reader, Word};
use crate::Error;

impl Reader {
    pub(super) fn doubt_encoding(&mut self) {
        let is_in_game = self.game.phase != Phase::Between && !self.game.failed;
        if self.lexer.doubts_encoding() && !self.has_doubted_encoding && is_in_game {
            self.has_doubted_encoding = true;
            self.defer(self.notice(Notice::Encoding, Word::None));
        }
    }

    /// A fault in a variation costs only the rest of that variation.
    pub(super) fn mend(&mut self, token: Token, number: Option<Number>, error: Error) -> Found {
        let is_aside = self.game.depth > 0 || matches!(token, Token::Open);
        if !is_aside || self.game.failed || error == OPEN_COMMENT {
            return self.fault(token, error);
        }
        self.lexer.keep_rest(token, number.map(|number| (number.value, number.dots)));
        if matches!(token, Token::Open) {
            // It never opened, so its `)` is part of the comment.
            self.game.depth -= 1;
            self.game.aside_is_open = true;
        }
        self.notice(Notice::FaultyVariation(error), Word::Token)
    }

    pub(super) fn fault(&self, token: Token, error: Error) -> Found {
        let has_text = matches!(token, Token::Move(..) | Token::NullMove | Token::Tag);
        Found::Error {
            line: self.line(),
            error,
            text: if has_text { Word::Token } else { Word::None },
        }
    }

    /// Numbers are often wrong, so only those that show a game out of step are held against it.
    pub(super) fn count_move(
        &mut self,
        number: Option<Number>,
        restarts: bool,
    ) -> Result<(), Error> {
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
}
