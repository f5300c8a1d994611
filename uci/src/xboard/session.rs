//! The game, the engine's part in it, and what each command does to them.

use std::sync::mpsc::Sender;

use anyhow::{Context, Result, bail, ensure};
use bytemuck::Zeroable;
use inlay::{INLAY_BLACK, INLAY_WHITE, InlayLimits, InlayResult};
use inlay::{INLAY_LIMIT_FULL_STRENGTH, INLAY_LIMIT_INFINITE, INLAY_LIMIT_PONDER};

use super::clock::Clock;
use super::manners::Manners;
use super::search::{Search, SharedEngine, Task};
use super::{Event, output};
use crate::api::{Board, Control, Game, text};
use crate::console::{Input, MAX_LINE_BYTES, quote, say};
use crate::display::{self, NO_POSITION};
use crate::uci::split_word;

/// About a tenth of a second.
const HINT_NODES: u64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It only follows the moves.
    Force,
    /// It plays this side.
    Player(u32),
    Analyst,
}

pub struct Session {
    engine: SharedEngine,
    events: Sender<Event>,
    search: Option<Search>,
    role: Role,
    /// `None` after a position was refused, until the next.
    game: Option<Game>,
    manners: Manners,
    /// For each side, the ply of the first move that the engine took from its book.
    first_book_plies: [Option<usize>; 2],
    /// The reply that the engine expects to its last move.
    expected: Option<String>,
    /// The moves that analysis leaves out.
    excluded: Vec<String>,
    clock: Clock,
    chess960: bool,
    posts: bool,
    ponders: bool,
}

impl Session {
    pub fn new(events: Sender<Event>) -> Result<Self> {
        Ok(Self {
            engine: SharedEngine::new()?,
            events,
            search: None,
            role: Role::Player(INLAY_BLACK),
            game: Some(Game::new(&Board::new(None, false)?.0)?),
            manners: Manners::new(),
            first_book_plies: [None; 2],
            expected: None,
            excluded: Vec::new(),
            clock: Clock::new(),
            chess960: false,
            posts: false,
            ponders: false,
        })
    }

    /// Whether it is searching for a move to make.
    pub fn is_thinking(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.is_for_move)
    }

    pub fn renounce_move(&self) {
        self.search.iter().for_each(Search::renounce);
    }

    pub fn drop_search(&mut self) -> Result<()> {
        self.renounce_move();
        self.search.take().map(Search::finish).transpose()?;
        Ok(())
    }

    /// Makes the move of a search that has ended.
    pub fn collect(&mut self) -> Result<()> {
        let search = self.search.take_if(|search| search.is_for_move && search.is_done());
        match search.map(Search::finish).transpose()?.flatten() {
            Some(best) => self.make_move(&best),
            None => Ok(()),
        }
    }

    pub fn obey(&mut self, input: &Input) {
        let Input::Line(line) = input else {
            say!("Error (a line is longer than {} MiB): ...", MAX_LINE_BYTES >> 20);
            return;
        };
        let (command, arguments) = split_word(line);
        if let Err(error) = self.command(command, arguments) {
            say!("Error ({error:#}): {}", bare(line));
        }
        if self.search.is_none() {
            self.pass_on_notices();
        }
    }

    /// Takes the commands that leave pondering and analysis alone, and hands on the others.
    fn command(&mut self, command: &str, arguments: &str) -> Result<()> {
        match command {
            "ping" => say!("pong {arguments}"),
            "protover" => output::features()?,
            "post" | "nopost" => self.posts = command == "post",
            "level" | "st" | "sd" | "nps" | "time" => {
                let ply = self.game.as_ref().map_or(Ok(0), Game::plies)?;
                self.clock.set(command, arguments, ply)?;
            }
            "?" => self.search.iter().filter(|search| search.is_for_move).for_each(Search::hurry),
            "draw" => self.manners.hear_offer(),
            "hint" => self.drop_search().and_then(|()| self.hint())?,
            "xboard" | "accepted" | "rejected" | "otim" | "random" | "computer" | "name"
            | "rating" | "ics" | "." => {}
            _ => self.drop_search().and_then(|()| self.change(command, arguments))?,
        }
        Ok(())
    }

    fn change(&mut self, command: &str, arguments: &str) -> Result<()> {
        match command {
            "new" => self.begin_game()?,
            "variant" => self.set_variant(arguments)?,
            "setboard" => self.set_board(Some(arguments))?,
            "force" | "exit" | "quit" => self.role = Role::Force,
            "analyze" => self.role = Role::Analyst,
            "playother" => self.role = Role::Player(INLAY_WHITE + INLAY_BLACK - self.side()?),
            "go" => self.go()?,
            "usermove" => self.take_move(arguments)?,
            "undo" => self.take_back(1)?,
            "remove" => self.take_back(2)?,
            "result" => self.end_game(split_word(arguments).0)?,
            "hard" | "easy" => self.ponders = command == "hard",
            "exclude" | "include" => self.restrict(arguments, command == "exclude")?,
            "bk" => self.show_book()?,
            "memory" => self.engine.get().set_option("Hash", arguments)?,
            "cores" => self.engine.get().set_option("Threads", arguments)?,
            "egtpath" => match split_word(arguments) {
                ("syzygy", path) => self.engine.get().set_option("SyzygyPath", path)?,
                _ => bail!("the only tablebases are syzygy"),
            },
            "option" => {
                let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
                if !self.manners.set_option(name, value)? {
                    self.engine.get().set_option(name, value)?;
                }
            }
            _ if arguments.is_empty() && looks_like_move(command) => self.take_move(command)?,
            _ => bail!("unknown command"),
        }
        Ok(())
    }

    fn game(&self) -> Result<&Game> {
        self.game.as_ref().context(NO_POSITION)
    }

    /// The game, for a change that outdates what was said of its last position.
    fn game_mut(&mut self) -> Result<&mut Game> {
        (self.expected, self.excluded) = (None, Vec::new());
        self.game.as_mut().context(NO_POSITION)
    }

    fn side(&self) -> Result<u32> {
        Ok(self.game()?.board()?.info()?.side_to_move)
    }

    fn begin_game(&mut self) -> Result<()> {
        if self.role != Role::Analyst {
            self.role = Role::Player(INLAY_BLACK);
        }
        self.clock.begin_game();
        self.set_variant("normal")?;
        self.engine.get().clear()
    }

    fn set_variant(&mut self, name: &str) -> Result<()> {
        ensure!(["normal", "fischerandom"].contains(&name), "unsupported variant");
        self.chess960 = name != "normal";
        self.set_board(None)?;
        self.engine.get().set_option("UCI_Chess960", &self.chess960.to_string())
    }

    fn set_board(&mut self, fen: Option<&str>) -> Result<()> {
        let board = Board::new(fen, self.chess960);
        let board = board.inspect_err(|error| say!("tellusererror Illegal position: {error}"));
        if let Some(repairs) = board.as_ref().ok().and_then(|&(_, bits)| display::repairs(bits)) {
            say!("# {repairs}");
        }
        self.clock.go_back_to(0);
        self.manners.forget();
        self.game = board.ok().map(|(board, _)| Game::new(&board)).transpose()?;
        (self.expected, self.excluded, self.first_book_plies) = (None, Vec::new(), [None; 2]);
        Ok(())
    }

    fn take_move(&mut self, word: &str) -> Result<()> {
        let played =
            self.game_mut().and_then(|game| game.play(if word == "@@@@" { "--" } else { word }));
        if played.is_ok() {
            self.manners.note_client_s_move();
        }
        match played {
            Err(error) => say!("Illegal move ({error}): {}", bare(word)),
            Ok(()) if self.role != Role::Player(self.side()?) => {}
            Ok(()) if output::result(self.game()?)? => {}
            Ok(()) => self.think()?,
        }
        Ok(())
    }

    fn take_back(&mut self, plies: u32) -> Result<()> {
        self.game_mut()?.undo(plies)?;
        let left = self.game()?.plies()?;
        self.manners.forget();
        self.clock.go_back_to(left);
        self.first_book_plies = self.first_book_plies.map(|ply| ply.filter(|&ply| ply < left));
        Ok(())
    }

    fn restrict(&mut self, word: &str, excludes: bool) -> Result<()> {
        let board = self.game()?.board()?;
        let moves = if word == "all" { board.legal_moves()? } else { vec![board.uci(word)?] };
        self.excluded.retain(|excluded| !moves.contains(excluded));
        self.excluded.extend(moves.into_iter().filter(|_| excludes));
        Ok(())
    }

    /// Searches the game's position, or that after the `reply`.
    fn start_search(&mut self, reply: Option<&str>, task: Task) -> Result<()> {
        let mut game = self.game()?.clone();
        reply.map(|reply| game.play(reply)).transpose()?;
        self.engine.get().set_game(&game)?;
        self.search = Some(Search::start(self.engine.clone(), task, self.events.clone())?);
        Ok(())
    }

    /// A client that asks for a move in a drawn game may mean to play on, so it gets one.
    fn go(&mut self) -> Result<()> {
        self.role = Role::Player(self.side()?);
        output::result(self.game()?)?;
        if self.game()?.board()?.legal_moves()?.is_empty() { Ok(()) } else { self.think() }
    }

    fn think(&mut self) -> Result<()> {
        let overhead = self.engine.get().option("Move Overhead")?.parse()?;
        let limits = self.clock.limits(self.game()?.plies()?, overhead);
        self.start_search(None, Task { limits, root_moves: String::new(), posts: self.posts })
    }

    /// Analyses or ponders, if that is wanted and no search runs.
    pub fn use_idle_time(&mut self) -> Result<()> {
        let (None, Some(game)) = (&self.search, &self.game) else { return Ok(()) };
        // Pondering is part of playing, and keeps to the level.
        let flags =
            if self.role == Role::Analyst { INLAY_LIMIT_INFINITE } else { INLAY_LIMIT_PONDER };
        let limits = InlayLimits { flags, ..Zeroable::zeroed() };
        match (self.role, self.expected.clone()) {
            (Role::Analyst, _) => {
                let mut moves = game.board()?.legal_moves()?;
                moves.retain(|uci| !self.excluded.contains(uci));
                if moves.is_empty() && !self.excluded.is_empty() {
                    return Ok(());
                }
                let root_moves =
                    if self.excluded.is_empty() { String::new() } else { moves.join(" ") };
                self.start_search(None, Task { limits, root_moves, posts: true })
            }
            // The search that follows the reply finds all this in the table, and has the true clock.
            (Role::Player(_), Some(reply)) if self.ponders => self.start_search(
                Some(&reply),
                Task { limits, root_moves: String::new(), posts: false },
            ),
            _ => Ok(()),
        }
    }

    fn make_move(&mut self, best: &InlayResult) -> Result<()> {
        let (side, ply, uci) = (self.side()?, self.game()?.plies()?, text(&best.best_move));
        self.pass_on_notices();
        if !self.manners.plays_on(&mut self.engine.get(), side)? {
            self.role = Role::Force;
            return Ok(());
        }
        say!("move {}", output::spell(&self.game()?.board()?, uci, self.chess960)?);
        self.game_mut()?.play(uci)?;
        self.clock.charge(ply, best.time_ms, best.nodes);
        if best.from_book != 0 {
            self.first_book_plies[side as usize].get_or_insert(ply);
        }
        if !output::result(self.game()?)? && best.pv_length > 1 {
            self.expected = Some(text(&best.ponder_move).to_owned());
        }
        Ok(())
    }

    /// Learns from the game, but not from an opening that the client played for the engine.
    fn end_game(&mut self, result: &str) -> Result<()> {
        self.role = Role::Force;
        self.manners.forget();
        let (plies, mut engine) = (std::mem::take(&mut self.first_book_plies), self.engine.get());
        if result == "*" || engine.option("BookLearningFile")?.is_empty() {
            return Ok(());
        }
        for (side, ply) in [INLAY_WHITE, INLAY_BLACK].into_iter().zip(plies) {
            let Some(ply) = ply else { continue };
            let (board, moves) = (self.game()?.board_after(ply)?, self.game()?.moves()?);
            let after = moves.splitn(ply + 1, ' ').last().unwrap_or_default();
            engine.learn(&board.portable_fen()?, after, result, side)?;
        }
        Ok(())
    }

    /// The reply that the engine expects, unless a level is all that expects it.
    fn hint(&self) -> Result<()> {
        let mut hint = self.expected.clone();
        if self.engine.get().is_on("UCI_LimitStrength")? {
            self.engine.get().set_game(self.game()?)?;
            let limits = InlayLimits {
                flags: INLAY_LIMIT_FULL_STRENGTH,
                nodes: HINT_NODES,
                ..Zeroable::zeroed()
            };
            let best = self.engine.get().search("", &limits, &Control::default(), &mut |_| {})?;
            hint = (best.pv_length > 0).then(|| text(&best.best_move).to_owned());
        }
        if let Some(hint) = hint {
            say!("Hint: {}", output::spell(&self.game()?.board()?, &hint, self.chess960)?);
        }
        Ok(())
    }

    fn show_book(&self) -> Result<()> {
        self.engine.get().set_game(self.game()?)?;
        for found in self.engine.get().book_moves()? {
            say!(" {}", display::book_move(&found));
        }
        say!("");
        Ok(())
    }

    fn pass_on_notices(&self) {
        self.engine.get().notices().for_each(|notice| say!("# {notice}"));
    }
}

fn looks_like_move(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit()) || word.starts_with(['O', '@', '-'])
}

/// The client's own words, as the protocol has them sent back.
fn bare(words: &str) -> String {
    let quoted = quote(words.trim());
    quoted[1..quoted.len() - 1].to_owned()
}
