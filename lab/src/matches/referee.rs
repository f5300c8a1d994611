//! One game between two engines.

use std::fmt::Write;

use anyhow::Result;
use inlay_core::pgn::GameResult;
use inlay_core::{Color, Move, Outcome, Position, Undo};

use super::adjudication::Adjudication;
use super::openings::Opening;
use super::seat::{Failure, Seat};
use crate::player::{Answer, PositionCommand};
use crate::pool::Halt;
use crate::stats::Forfeit;

pub struct Played {
    pub start: Position,
    /// Each with its comment.
    pub moves: Vec<(Move, String)>,
    pub ending: Ending,
}

pub struct Ending {
    pub result: GameResult,
    /// The value of the PGN tag.
    pub termination: &'static str,
    pub cause: String,
    /// Who forfeited the game, and the commands of its last search.
    pub culprit: Option<(Color, String)>,
}

pub struct Referee<'a> {
    seats: [Seat<'a>; 2],
    halt: &'a Halt,
    position: Position,
    history: Vec<Undo>,
    command: PositionCommand,
    moves: Vec<(Move, String)>,
    /// For White, of each move that an engine chose.
    scores: Vec<Option<i32>>,
}

impl<'a> Referee<'a> {
    /// Plays a game; `None` if it was halted.
    pub fn play(
        seats: [Seat<'a>; 2],
        opening: &Opening,
        adjudication: &Adjudication,
        halt: &'a Halt,
    ) -> Result<Option<Played>> {
        let start = opening.start.clone();
        let (position, command) = (start.clone(), PositionCommand::new(&start));
        let (history, moves, scores) = Default::default();
        let mut referee = Self { seats, halt, position, history, command, moves, scores };
        for &mv in &opening.moves {
            referee.record(mv, "book".into())?;
        }
        let ending = match referee.play_out(adjudication) {
            Ok(ending) => ending,
            Err((_, Failure::Halted)) => return Ok(None),
            Err((color, Failure::Forfeit(kind, deed))) => Ending {
                result: GameResult::Win(!color),
                termination: kind.termination(),
                cause: format!("{color:?} {deed}"),
                culprit: Some((color, referee.seats[color.index()].last_request.clone())),
            },
        };
        Ok(Some(Played { start, moves: referee.moves, ending }))
    }

    fn play_out(&mut self, adjudication: &Adjudication) -> Result<Ending, (Color, Failure)> {
        for (seat, color) in self.seats.iter_mut().zip(Color::ALL) {
            seat.player.new_game(self.halt).map_err(|silence| (color, silence.into()))?;
        }
        let ending = loop {
            if let Some(ending) = self.ending(adjudication) {
                break ending;
            }
            let color = self.position.side_to_move();
            self.take_turn(color).map_err(|failure| (color, failure))?;
        };
        for (seat, color) in self.seats.iter_mut().zip(Color::ALL) {
            seat.stop_pondering(self.halt).map_err(|silence| (color, silence.into()))?;
        }
        Ok(ending)
    }

    fn ending(&self, adjudication: &Adjudication) -> Option<Ending> {
        let (result, termination, means) = match self.position.outcome(&self.history) {
            Some(outcome) => (
                outcome.winner().map_or(GameResult::Draw, GameResult::Win),
                "normal",
                means(outcome),
            ),
            None => (adjudication.verdict(&self.scores)?, "adjudication", "adjudication"),
        };
        let cause = match result {
            GameResult::Win(winner) => format!("{winner:?} wins by {means}"),
            _ => format!("Draw by {means}"),
        };
        Some(Ending { result, termination, cause, culprit: None })
    }

    fn take_turn(&mut self, color: Color) -> Result<(), Failure> {
        let request = self.request(color, &self.command, "go");
        let last_move = self.history.last().and_then(Undo::played);
        let (answer, used) = self.seats[color.index()].think(last_move, request, self.halt)?;

        let seconds = used.as_secs_f64();
        let comment = match answer.score {
            Some(score) => format!("{score}/{} {seconds:.3}s", answer.depth),
            None => format!("{seconds:.3}s"),
        };
        let played = self.position.parse_uci(&answer.best).and_then(|mv| self.record(mv, comment));
        played.map_err(|error| {
            let deed = format!("makes an illegal move, {:?}: {error}", answer.best);
            Failure::Forfeit(Forfeit::IllegalMove, deed)
        })?;
        let sign = if color == Color::White { 1 } else { -1 };
        self.scores.push(answer.score.map(|score| sign * score.centipawns()));

        if let Some(reply) = self.reply_to_ponder(color, &answer) {
            let mut command = self.command.clone();
            command.push(reply);
            let request = self.request(color, &command, "go ponder");
            self.seats[color.index()].ponder(reply, request);
        }
        Ok(())
    }

    fn record(&mut self, mv: Move, comment: String) -> Result<(), inlay_core::Error> {
        self.history.push(self.position.play(mv)?);
        self.command.push(mv);
        self.moves.push((mv, comment));
        Ok(())
    }

    /// The reply that the engine expects, if it ponders and would have a move after it.
    fn reply_to_ponder(&self, color: Color, answer: &Answer) -> Option<Move> {
        let text = answer.ponder.as_ref().filter(|_| self.seats[color.index()].spec.ponders)?;
        let (reply, mut after) = (self.position.parse_uci(text).ok()?, self.position.clone());
        after.play(reply).ok()?;
        (!after.legal_moves().is_empty()).then_some(reply)
    }

    fn request(&self, color: Color, position: &PositionCommand, go: &str) -> String {
        let seat = &self.seats[color.index()];
        let mut text = format!("{}\n{go}", position.as_str());
        if let Some(own) = seat.clock() {
            // An opponent without a clock is shown with the engine's own.
            let [(wtime, winc), (btime, binc)] =
                self.seats.each_ref().map(|seat| seat.clock().unwrap_or(own));
            write!(text, " wtime {wtime} btime {btime} winc {winc} binc {binc}").ok();
        }
        if let Some(moves) = seat.moves_to_go() {
            write!(text, " movestogo {moves}").ok();
        }
        text + &seat.spec.limits.arguments()
    }
}

fn means(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Checkmate { .. } => "checkmate",
        Outcome::Stalemate => "stalemate",
        Outcome::InsufficientMaterial => "insufficient material",
        Outcome::FiftyMoves | Outcome::SeventyFiveMoves => "the fifty-move rule",
        _ => "repetition",
    }
}
