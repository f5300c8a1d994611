//! The engine, its game, and its evaluation.

use std::collections::VecDeque;
use std::fmt;
use std::mem::MaybeUninit;
use std::path::Path;

use inlay_core::{Backend, Bench, Epd, Move, Network, Position, Repairs, Value, Variant, Wdl};

use crate::config::Config;
use crate::error::{Error, Result};
use crate::loans::Loans;
use crate::notice::{Notice, NoticeKind};
use crate::pages;
use crate::pool::Pool;
use crate::profiles::each;

/// A chess engine with a game, a transposition table and threads of its own.
///
/// Engines share nothing that they write, so any number can run at once, and one can be sent to
/// another thread. Its threads sleep between searches, and end when it is dropped.
///
/// ```
/// use inlay_chess::{Engine, Limits};
///
/// let mut engine = Engine::new()?;
/// for _ in 0..4 {
///     let Some(best) = engine.search(&Limits::nodes(1000))?.best_move() else { break };
///     engine.play(best)?;
/// }
/// assert_eq!(engine.position().fullmove_number(), 3);
/// # Ok::<(), inlay_chess::Error>(())
/// ```
pub struct Engine {
    pub(crate) loans: Loans,
    pub(crate) pool: Option<Pool>,
    pub(crate) notices: VecDeque<Notice>,
    /// The values of the options that the core doesn't keep as it got them, by name.
    pub(crate) texts: Vec<(&'static str, Vec<u8>)>,
    #[cfg(feature = "book")]
    pub(crate) learning_path: Option<std::path::PathBuf>,
    pub(crate) is_variant_stated: bool,
    /// The process in which the engine last got entropy.
    pub(crate) seeded_in: Option<u32>,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("config", &self.loans.config())
            .field("position", self.position())
            .finish_non_exhaustive()
    }
}

impl Config {
    /// Makes an engine, in the start position.
    ///
    /// ```
    /// # use inlay_chess::{Config, Position};
    /// assert_eq!(Config::new().build()?.position(), &Position::start());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::memory_size`], or if the system doesn't have that much.
    pub fn build(self) -> Result<Engine> {
        Loans::allocate(self).map(Engine::around)
    }

    /// Makes an engine in `block`, without allocating. With no size of table given, the table is
    /// the rest of the block. The engine's table, threads and profile can't be changed, and its
    /// threads end with each search.
    ///
    /// ```
    /// # use inlay_chess::{Config, Limits, Profile};
    /// let config = Config::new().profile(Profile::Small);
    /// let block = Box::leak(Box::new_uninit_slice(config.memory_size()?));
    /// assert!(config.build_in(block)?.search(&Limits::depth(3))?.best_move().is_some());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::memory_size`], or if the block is too small.
    pub fn build_in(self, block: &'static mut [MaybeUninit<u8>]) -> Result<Engine> {
        Loans::in_block(self, block).map(Engine::around)
    }
}

impl Engine {
    /// An engine of one thread and a table of 16 MiB, in the start position. [`Config`] makes
    /// others.
    ///
    /// ```
    /// assert_eq!(inlay_chess::Engine::new()?.position().legal_moves().len(), 20);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the system has no memory to give.
    pub fn new() -> Result<Self> {
        Config::new().build()
    }

    fn around(loans: Loans) -> Self {
        Self {
            loans,
            pool: None,
            notices: VecDeque::new(),
            texts: Vec::new(),
            #[cfg(feature = "book")]
            learning_path: None,
            is_variant_stated: false,
            seeded_in: None,
        }
    }

    /// The position that the game has reached.
    ///
    /// ```
    /// # use inlay_chess::{Color, Engine};
    /// assert_eq!(Engine::new()?.position().side_to_move(), Color::White);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn position(&self) -> &Position {
        each!(&self.loans.core, |core| core.position())
    }

    /// Sets the position, as the first of a game.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Position};
    /// let mut engine = Engine::new()?;
    /// engine.set_position(Position::chess960(0).unwrap());
    /// assert!(engine.position().fen().starts_with("bbqnnrkr"));
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn set_position(&mut self, position: Position) {
        each!(&mut self.loans.core, |core| core.set_position(position));
    }

    /// As [`Self::set_position`], from a FEN or a line of EPD in the engine's
    /// [variant](Self::variant). A repair gives a [notice](Self::notices).
    ///
    /// ```
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.set_fen("7k/8/8/8/8/8/8/KQ6 b - - 0 1")?;
    /// assert_eq!(engine.position().legal_moves().len(), 2);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no FEN, its position can't be played, or its castling rights only fit
    /// Chess960 and the variant is unstated.
    pub fn set_fen(&mut self, fen: &str) -> Result {
        let (mut position, repairs) = match self.variant() {
            Some(variant) => Position::from_fen(fen, variant),
            None => Position::from_fen_unstated(fen),
        }?;
        if repairs.contains(Repairs::TRAILING_TEXT) {
            let record = Epd::parse(fen.as_bytes(), self.variant().unwrap_or_default())?;
            position = record.position().clone();
        }
        self.set_position(position);
        self.replace_notices(&[NoticeKind::FenRepaired], Notice::of_repairs(repairs));
        Ok(())
    }

    /// What the option [`Chess960`](crate::options::Chess960) says; `None` until it is set.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Variant, options::Chess960};
    /// let mut engine = Engine::new()?;
    /// assert_eq!(engine.variant(), None);
    /// engine.set(Chess960(true))?;
    /// assert_eq!(engine.variant(), Some(Variant::Chess960));
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn variant(&self) -> Option<Variant> {
        self.is_variant_stated.then(|| each!(&self.loans.core, |core| core.variant()))
    }

    /// Plays a move of the game, which the engine remembers for repetitions.
    ///
    /// ```
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.play(engine.position().parse_san("Nf3")?)?;
    /// assert_eq!(engine.position().halfmove_clock(), 1);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move isn't legal.
    pub fn play(&mut self, mv: Move) -> Result {
        Ok(each!(&mut self.loans.core, |core| core.play(mv))?)
    }

    /// As [`Self::play`], or for `None` passes the turn.
    ///
    /// ```
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.play_or_pass(None)?;
    /// assert_eq!(engine.position().side_to_move(), inlay_chess::Color::Black);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move isn't legal, or a side in check would pass.
    pub fn play_or_pass(&mut self, mv: Option<Move>) -> Result {
        Ok(each!(&mut self.loans.core, |core| core.play_or_pass(mv))?)
    }

    /// Plays moves in UCI's notation, parted by spaces: all of them, or none.
    ///
    /// ```
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.play_uci("f2f3 e7e5 g2g4 d8h4")?;
    /// assert!(engine.position().in_check());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move is malformed or illegal.
    pub fn play_uci(&mut self, moves: &str) -> Result {
        let (mut position, mut line) = (self.position().clone(), Vec::new());
        for word in moves.split_whitespace() {
            let offset = word.as_ptr().addr() - moves.as_ptr().addr();
            let mv = position.parse_uci(word).map_err(|error| Error::from(error).at(offset))?;
            position.play(mv)?;
            line.push(mv);
        }
        line.into_iter().try_for_each(|mv| self.play(mv))
    }

    /// Forgets all that searches have learned, as for a new game, and keeps the position and the
    /// options. With one thread and no limit of time, the next search is then repeatable.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits};
    /// let mut engine = Engine::new()?;
    /// let first = engine.search(&Limits::depth(6))?;
    /// engine.clear();
    /// assert_eq!(engine.search(&Limits::depth(6))?.nodes, first.nodes);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn clear(&mut self) {
        each!(&mut self.loans.core, |core| core.clear());
    }

    /// What `position` is worth to the side to move, without a search.
    ///
    /// ```
    /// let queen_up = "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w".parse()?;
    /// let (value, chances) = inlay_chess::Engine::new()?.evaluate(&queen_up);
    /// assert!(value.number() > 100 && chances.win > 500);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn evaluate(&mut self, position: &Position) -> (Value, Wdl) {
        each!(&mut self.loans.core, |core| core.evaluate(position))
    }

    /// Evaluates with the network in a file from now on, and clears the engine: the option
    /// `EvalFile`.
    ///
    /// ```
    /// # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../core/nets"))?;
    /// inlay_chess::Engine::new()?.load_network("small.nnue")?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file can't be read, is no network, or is too large for the profile.
    pub fn load_network(&mut self, path: impl AsRef<Path>) -> Result {
        self.load_network_at(path.as_ref())
    }

    fn load_network_at(&mut self, path: &Path) -> Result {
        self.loans.lend_network(pages::read(path)?)?;
        self.keep_path("EvalFile", path);
        Ok(())
    }

    /// As [`Self::load_network`], for a network in memory, or with `None` the built-in one.
    ///
    /// ```
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.set_network(None)?;
    /// assert_eq!(engine.option("EvalFile")?.to_string(), "");
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is too large for the profile.
    pub fn set_network(&mut self, network: Option<Network<'static>>) -> Result {
        self.loans.set_network(network)?;
        self.keep_text("EvalFile", b"");
        Ok(())
    }

    /// Replaces the system's entropy, from which `Variety`, the book and the human levels draw
    /// while the option [`Seed`](crate::options::Seed) is 0.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits, options::OwnBook};
    /// let first_move = || -> inlay_chess::Result<_> {
    ///     let mut engine = Engine::new()?;
    ///     engine.set(OwnBook(true))?.set_entropy(7);
    ///     Ok(engine.search(&Limits::depth(1))?.best_move())
    /// };
    /// assert_eq!(first_move()?, first_move()?);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn set_entropy(&mut self, entropy: u32) {
        self.seeded_in = Some(std::process::id());
        each!(&mut self.loans.core, |core| core.set_entropy(entropy));
    }

    /// Chooses other instructions than the fastest, for a test. It never changes a result.
    ///
    /// ```
    /// # use inlay_chess::{Backend, Engine, Position};
    /// let mut engine = Engine::new()?;
    /// let fast = engine.evaluate(&Position::start());
    /// engine.set_backend(Backend::PORTABLE);
    /// assert_eq!(engine.evaluate(&Position::start()), fast);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn set_backend(&mut self, backend: Backend) {
        each!(&mut self.loans.core, |core| core.set_backend(backend));
    }

    /// Searches a fixed list of positions with one thread, to `depth` or else the profile's own.
    /// It leaves the engine cleared, in the start position.
    ///
    /// ```
    /// assert!(inlay_chess::Engine::new()?.bench(Some(2))?.nodes > 0);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the table is smaller than the profile's default.
    pub fn bench(&mut self, depth: Option<u32>) -> Result<Bench> {
        Ok(each!(&mut self.loans.core, |core| core.bench(depth))?)
    }

    /// Notes the value of an option that the core doesn't keep. Empty text takes no memory.
    pub(crate) fn keep_text(&mut self, name: &'static str, text: &[u8]) {
        self.texts.retain(|(other, _)| *other != name);
        if !text.is_empty() {
            self.texts.push((name, text.to_owned()));
        }
    }

    pub(crate) fn keep_path(&mut self, name: &'static str, path: &Path) {
        self.keep_text(name, path.as_os_str().as_encoded_bytes());
    }

    /// A call's notices replace those of its last time, so that unread ones don't pile up.
    pub(crate) fn replace_notices(
        &mut self,
        kinds: &[NoticeKind],
        new: impl IntoIterator<Item = Notice>,
    ) {
        self.notices.retain(|notice| !kinds.contains(&notice.kind));
        self.notices.extend(new);
    }

    /// Takes the messages for a person that are waiting, oldest first. Ask after setting a FEN,
    /// loading tablebases, searching or learning: the library prints nothing.
    ///
    /// ```
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.set_fen("4k3/8/8/8/8/8/8/4K3 w KQ - 0 1")?;
    /// for notice in engine.notices() {
    ///     eprintln!("{notice}");
    /// }
    /// assert_eq!(engine.notices().count(), 0);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn notices(&mut self) -> impl Iterator<Item = Notice> {
        std::iter::from_fn(|| {
            self.peek_notice()?;
            self.notices.pop_front()
        })
    }

    /// The first of the [notices](Self::notices), which stays where it is.
    ///
    /// ```
    /// let mut engine = inlay_chess::Engine::new()?;
    /// engine.set_fen("4k3/8/8/8/8/8/8/4K3 w KQ - 0 1")?;
    /// assert!(engine.peek_notice().is_some() && engine.peek_notice().is_some());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn peek_notice(&mut self) -> Option<&Notice> {
        // Damage in a large table shows only when a probe meets it.
        let fault = self.loans.tablebases().and_then(inlay_syzygy::Syzygy::take_notice);
        self.notices.extend(fault.map(|fault| Notice::new(NoticeKind::TablebaseFault, fault)));
        self.notices.front()
    }
}
