//! What a chess board does for its player: levels, hints, legal moves, taking back, and the score
//! sheet.

use inlay_core::{Color, Control, Host, Limits, Move, Position};

use crate::console::{print, print_number};
use crate::{Outcome, Session, board};

/// A level that needs longer plays the best that it has by then.
const THINKING_MS: u64 = 5000;

struct Timer;

impl Host for Timer {
    fn now_ms(&mut self) -> Option<u64> {
        Some(board::now_ms())
    }
}

impl Session {
    pub fn obey_player(&mut self, command: &[u8]) -> Outcome {
        match command {
            b"new" => self.begin_game(),
            b"level" => {
                let rating = self.console.number().and_then(|number| number.try_into().ok());
                let rating = Some(rating.unwrap_or(u32::MAX)).filter(|&rating| rating > 0);
                self.engine.set_level(rating).map_err(|error| error.message())?;
            }
            b"move" => {
                let mv = self.read_move()?;
                self.require_no_more_words()?;
                self.announce("played ", mv)?;
            }
            b"reply" => self.think(false)?,
            b"hint" => self.think(true)?,
            b"back" => self.require_no_more_words().and_then(|()| self.take_back())?,
            b"legal" => self.list_legal_moves()?,
            b"sheet" => self.print_sheet()?,
            _ => return Err("unknown command"),
        }
        Ok(())
    }

    /// Or `back 2` would take back one ply, and say nothing.
    #[inline(never)]
    fn require_no_more_words(&mut self) -> Outcome {
        self.console.word().map_or(Ok(()), |_| Err("the command has too many words"))
    }

    #[inline(never)]
    fn begin_game(&mut self) {
        // The moment of a key press is all the chance that a board needs.
        let seed = self.console.number().map_or_else(board::now_ms, i64::cast_unsigned);
        self.engine.set_entropy(u32::try_from(seed % (1 << 32)).unwrap_or(0));
        self.engine.clear();
        self.game.restart(Position::start());
        self.position_refused = false;
    }

    /// Plays the level's move, or shows the best one as a hint. A number of nodes replaces the clock.
    fn think(&mut self, is_hint: bool) -> Outcome {
        let mut limits = Limits::default();
        limits.full_strength = is_hint;
        limits.nodes = self.console.number().filter(|&nodes| nodes > 0).map(i64::cast_unsigned);
        limits.move_time_ms = limits.nodes.is_none().then_some(THINKING_MS);
        self.take_game()?;
        let report = self.engine.search(&limits, &Control::new(), &mut Timer);
        let report = report.map_err(|error| error.message())?;
        print_number(
            if report.is_from_book() { "book nodes " } else { "search nodes " },
            report.nodes(),
        );
        print_number(" time ", report.time_ms());
        print("\n");
        let mv = report.best_move().ok_or("the game is over")?;
        self.announce(if is_hint { "hint " } else { "played " }, mv)?;
        if is_hint { self.take_back() } else { Ok(()) }
    }

    #[inline(never)]
    fn read_move(&mut self) -> Outcome<Move> {
        self.require_game()?;
        let text = self.console.word().unwrap_or_default();
        self.game.position().parse_uci(text).map_err(|error| error.message())
    }

    /// Plays a move, and prints it with the result if the game ends there.
    #[inline(never)]
    fn announce(&mut self, label: &str, mv: Move) -> Outcome {
        if self.game.outcome().is_some() {
            return Err("the game is over");
        }
        let san = self.game.position().san(mv).map_err(|error| error.message())?;
        self.game.play(mv).map_err(|error| error.message())?;
        print(label);
        print(&san);
        print(match self.game.outcome().map(inlay_core::Outcome::winner) {
            Some(Some(Color::White)) => " 1-0\n",
            Some(Some(Color::Black)) => " 0-1\n",
            Some(None) => " 1/2-1/2\n",
            None if self.game.claimable_draw(None).is_some() => " * claimable\n",
            None => " *\n",
        });
        Ok(())
    }

    #[inline(never)]
    fn take_back(&mut self) -> Outcome {
        self.require_game()?;
        self.game.undo(1).map_err(|error| error.message())
    }

    #[inline(never)]
    fn list_legal_moves(&self) -> Outcome {
        self.require_game()?;
        print("legal");
        for mv in &self.game.position().legal_moves() {
            print(" ");
            print(&mv.uci(self.game.position().variant()));
        }
        print("\n");
        Ok(())
    }

    #[inline(never)]
    fn print_sheet(&self) -> Outcome {
        self.require_game()?;
        print("sheet");
        for ply in self.game.history() {
            print(" ");
            print(&ply.san());
        }
        print("\n");
        Ok(())
    }
}
