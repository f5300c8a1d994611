//! A game from and to Portable Game Notation.

use core::fmt::Write;

use super::{Game, GameMemory};
use crate::board::Outcome;
use crate::pgn::{Event, GameResult, Reader, Writer};
use crate::{Error, ErrorKind};

/// The tags that the standard wants first, before `Result`, and their values if unknown.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The tags that only the game itself can give.
const OWN_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// What the tag `Termination` says, in the standard's words or a site's.
#[derive(Clone, Copy, Default)]
enum Termination {
    #[default]
    Unknown,
    ByPlayers,
    ByClock,
    ByArbiter,
}

impl Termination {
    fn parse(value: &str) -> Self {
        // Sites begin it with the winner's name, which may hold any word.
        let ends_with = |words: &&str| {
            let tail = value.trim().as_bytes().rchunks(words.len()).next();
            tail.is_some_and(|tail| tail.eq_ignore_ascii_case(words.as_bytes()))
        };
        if ["time forfeit", "on time", "timeout vs insufficient material"].iter().any(ends_with) {
            Self::ByClock
        } else if ["normal", "resignation", "agreement"].iter().any(ends_with) {
            Self::ByPlayers
        } else if ends_with(&"adjudication") {
            Self::ByArbiter
        } else {
            Self::Unknown
        }
    }
}

impl<M: GameMemory + ?Sized> Game<M> {
    /// Becomes the main line and the result of the game at `index`, counted from 0, in the whole
    /// text `pgn`; false if that has too few games. `listen` hears each of that game's events, and
    /// so its tags, comments and repairs. Of `reader`, only the variant and the letters matter.
    ///
    /// ```
    /// use inlay_core::{Color, Game, Position, pgn::Reader};
    ///
    /// let mut game = Game::new(Position::start(), [0; 600]);
    /// let pgn = b"1. e4 {best} e5 (1... c5) 2. Nf3 1-0";
    /// assert!(game.read_pgn(&mut Reader::new(), pgn, 0, &mut |_| {})?);
    /// assert_eq!((game.plies(), game.outcome().unwrap().winner()), (3, Some(Color::White)));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If that game can't be read, or doesn't fit the memory.
    pub fn read_pgn(
        &mut self,
        reader: &mut Reader,
        pgn: &[u8],
        index: usize,
        listen: &mut dyn FnMut(Event),
    ) -> Result<bool, Error> {
        // A trial first, so that a fault leaves the game as it was.
        let mut plies = 0;
        let is_found = follow(reader, pgn, index, &mut |event, in_main_line| {
            listen(event);
            plies +=
                usize::from(in_main_line && matches!(event, Event::Move { .. } | Event::NullMove));
            Ok(())
        })?;
        if !is_found {
            return Ok(false);
        }
        let too_long =
            Error::new(ErrorKind::Memory, "the game has more moves than its memory holds");
        self.memory.reserve(plies).ok_or(too_long)?;

        let mut termination = Termination::default();
        follow(reader, pgn, index, &mut |event, in_main_line| {
            match event {
                Event::Tag { name, value } if name.eq_ignore_ascii_case("Termination") => {
                    termination = Termination::parse(value);
                }
                Event::Setup(start) => self.restart(start.clone()),
                Event::Move { mv, .. } if in_main_line => self.record(Some(mv))?,
                Event::NullMove if in_main_line => self.record(None)?,
                Event::GameEnd(result) => {
                    self.declared = self.cause_of(result, termination);
                    self.is_unexplained = matches!(termination, Termination::Unknown);
                }
                _ => {}
            }
            Ok(())
        })
    }

    /// The end that gives `result`, unless the board gives it.
    fn cause_of(&self, result: GameResult, termination: Termination) -> Option<Outcome> {
        if [GameResult::Unknown, self.result()].contains(&result) {
            return None;
        }
        let winner = if let GameResult::Win(winner) = result { Some(winner) } else { None };
        Some(match (termination, winner, self.claimable_draw(None)) {
            (Termination::ByClock, ..) => Outcome::Timeout { winner },
            (Termination::ByPlayers | Termination::Unknown, None, Some(draw)) => draw,
            (Termination::ByPlayers, None, None) => Outcome::Agreement,
            (Termination::ByPlayers, Some(winner), _) => Outcome::Resignation { winner },
            _ => Outcome::Adjudication { winner },
        })
    }

    /// The [outcome](Self::outcome) as PGN gives it.
    ///
    /// ```
    /// # use inlay_core::{Color, Game, Position};
    /// let mut game = Game::new(Position::start(), []);
    /// game.resign(Color::Black)?;
    /// assert_eq!(game.result().as_str(), "1-0");
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn result(&self) -> GameResult {
        let result = |outcome: Outcome| outcome.winner().map_or(GameResult::Draw, GameResult::Win);
        self.outcome().map_or(GameResult::Unknown, result)
    }

    /// Writes the game in the standard's export format, with the caller's `tags`. `Result`,
    /// `Variant`, `SetUp` and `FEN` are always the game's own, and `Termination` unless it is given.
    /// What `writer` was doing is dropped.
    ///
    /// ```
    /// use inlay_core::{Game, Position, pgn::Writer};
    ///
    /// let (mut game, mut pgn) = (Game::new(Position::start(), [0; 8]), String::new());
    /// game.play_text("e4")?;
    /// game.write_pgn(&mut Writer::new(), &mut pgn, [("White", "Inlay")])?;
    /// assert!(pgn.ends_with("[White \"Inlay\"]\n[Black \"?\"]\n[Result \"*\"]\n\n1. e4 *\n\n"));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a tag can't be written or comes twice, or `out` fails.
    pub fn write_pgn<'a>(
        &self,
        writer: &mut Writer,
        out: &mut dyn Write,
        tags: impl IntoIterator<Item = (&'a str, &'a str), IntoIter: Clone>,
    ) -> Result<(), Error> {
        *writer = Writer::new();
        let (tags, result) = (tags.into_iter(), self.result());
        let given = |wanted: &str| {
            let mut found = tags.clone().filter(|(name, _)| name.eq_ignore_ascii_case(wanted));
            match (found.next(), found.next()) {
                (first, None) => Ok(first.map(|(_, value)| value)),
                _ => Err(Error::new(ErrorKind::Syntax, "the game has that tag already")),
            }
        };
        for (name, unknown) in ROSTER {
            writer.tag(out, name, given(name)?.unwrap_or(unknown))?;
        }
        writer.tag(out, "Result", result.as_str())?;
        writer.setup(out, &self.start)?;
        let written = || ROSTER.iter().map(|(name, _)| name).chain(&OWN_TAGS);
        for (name, value) in tags.clone() {
            if !written().any(|other| other.eq_ignore_ascii_case(name)) {
                given(name)?;
                writer.tag(out, name, value)?;
            }
        }
        if let (Some(outcome), None) = (self.declared, given("Termination")?)
            && !self.is_unexplained
        {
            let termination = match outcome {
                Outcome::Timeout { .. } => "time forfeit",
                Outcome::Adjudication { .. } => "adjudication",
                _ => "normal",
            };
            writer.tag(out, "Termination", termination)?;
        }
        for mv in self.moves() {
            match mv {
                Some(mv) => writer.play(out, mv)?,
                None => writer.pass(out)?,
            }
        }
        writer.end_game(out, result)
    }
}

/// Gives `take` each event of the game at `index`, and whether it is in the main line.
fn follow(
    reader: &mut Reader,
    pgn: &[u8],
    index: usize,
    take: &mut dyn FnMut(Event, bool) -> Result<(), Error>,
) -> Result<bool, Error> {
    reader.rewind();
    let (mut rest, mut is_used_up) = (pgn, false);
    let (mut begun, mut depth) = (0_usize, 0_usize);
    // Text that is no game counts as none, but may be the cause that the game is missing.
    let (mut in_game, mut stray) = (false, None);
    loop {
        let event = match if is_used_up { reader.finish() } else { reader.read(&mut rest) } {
            Some(event) => event,
            None if is_used_up => return stray.map_or(Ok(false), Err),
            None => {
                is_used_up = true;
                continue;
            }
        };
        match event {
            Event::GameStart => (begun, depth, in_game) = (begun + 1, 0, true),
            Event::VariationStart => depth += 1,
            Event::VariationEnd => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_wanted = in_game && begun - 1 == index;
        if is_wanted {
            take(event, depth == 0)?;
        }
        match event {
            Event::GameEnd(_) if is_wanted => return Ok(true),
            Event::Error { line, error, text } if is_wanted || !in_game && begun == index => {
                stray = stray.filter(|_| !is_wanted).or(Some(error.at(offset_of(pgn, line, text))));
                if is_wanted {
                    return stray.map_or(Ok(false), Err);
                }
            }
            Event::GameEnd(_) | Event::Error { .. } => in_game = false,
            _ => {}
        }
    }
}

/// Where `word` first stands in a line of `pgn`, or else where that line begins.
fn offset_of(pgn: &[u8], line: u64, word: &str) -> usize {
    let mut lines = pgn.split(|&byte| byte == b'\n');
    let Some(text) = lines.nth(line.saturating_sub(1) as usize) else { return 0 };
    let within = text.windows(word.len().max(1)).position(|found| found == word.as_bytes());
    text.as_ptr().addr() - pgn.as_ptr().addr() + within.unwrap_or(0)
}
