//! Reviewing games.

use core::borrow::BorrowMut;
use core::ops::ControlFlow;

use super::{Engine, Id, OptionInfo, OptionKind};
use crate::Error;
use crate::profile::Profile;
use crate::review::{Analyst, Difficulty, Entry, Halt, MoveReview, Puzzle, Searcher, Spot};
use crate::search::{Control, Host, Limits, Line};

impl<P: Profile> Engine<'_, P> {
    /// Reviews the moves of a game, and says whether it has finished. After a stop, the same call
    /// goes on from where it was. The module [`review`](crate::review) has an example.
    ///
    /// `limits` are those of the first look at each position: a depth, nodes or a time, or with
    /// none [`DEFAULT_NODES`](crate::review::DEFAULT_NODES). A verdict in doubt gets up to four
    /// times as much. The searches take one thread and full strength, and tell `host` of no
    /// progress. The engine keeps its game and options, but is cleared.
    ///
    /// # Errors
    /// If another limit is set, or as for [`Self::search`].
    pub fn review(
        &mut self,
        game: &mut [impl BorrowMut<Entry>],
        limits: &Limits,
        control: &Control,
        host: &mut dyn Host,
    ) -> Result<bool, Error> {
        Ok(self.as_analyst(limits, control, host, |analyst| analyst.review(game))?.is_some())
    }

    /// Does one move's share of [`Self::review`] ahead of it, to show progress or to share a game
    /// among engines. If those are alike in options and table, the review is the same either way.
    /// The move has a verdict at once, which the review may still correct by the moves around it.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Position, Small, review::lay_out};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let start = Position::start();
    /// let mut first = lay_out(&start, [start.parse_san("e4")?]).next().unwrap()?;
    /// engine.review_move(&mut first, &Limits::depth(4), &Control::new(), &mut ())?;
    /// assert!(first.review().is_some());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::review`].
    pub fn review_move(
        &mut self,
        entry: &mut Entry,
        limits: &Limits,
        control: &Control,
        host: &mut dyn Host,
    ) -> Result<bool, Error> {
        Ok(self.as_analyst(limits, control, host, |analyst| analyst.review_move(entry))?.is_some())
    }

    /// Makes a puzzle of a mistake or a blunder: to find the better move, or else to punish the
    /// played one. `None` where neither has exactly one good move, and after a stop. Of `limits`
    /// only the nodes count, and never fewer than [`DEFAULT_NODES`](crate::review::DEFAULT_NODES).
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Position, Small, review::{Themes, lay_out}};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let (limits, control) = (Limits::depth(4), Control::new());
    /// let start: Position = "6k1/2r2ppp/8/8/8/7P/5PP1/R5K1 b".parse()?;
    /// let mut entry = lay_out(&start, [start.parse_san("Rc2")?]).next().unwrap()?;
    /// engine.review_move(&mut entry, &limits, &control, &mut ())?;
    /// let puzzle = engine.find_puzzle(&entry.review().unwrap(), &limits, &control, &mut ())?;
    /// assert!(puzzle.unwrap().themes.contains(Themes::BACK_RANK_MATE));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::review`].
    pub fn find_puzzle(
        &mut self,
        review: &MoveReview,
        limits: &Limits,
        control: &Control,
        host: &mut dyn Host,
    ) -> Result<Option<Puzzle>, Error> {
        Ok(self.as_analyst(limits, control, host, |analyst| analyst.puzzle(review))?.flatten())
    }

    /// How many players of a lichess blitz `rating` would have found the best move, where the
    /// played one is marked, or that one where it is praised; `None` for any other move. A rating
    /// beyond the range of [`Self::human_moves`] counts as its nearer end. The engine is cleared.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Position, Small, review::lay_out};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let start: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?;
    /// let mut entry = lay_out(&start, [start.parse_san("Ra7")?]).next().unwrap()?;
    /// engine.review_move(&mut entry, &Limits::depth(4), &Control::new(), &mut ())?;
    /// let difficulty = engine.difficulty(&entry, 1500).unwrap();
    /// assert!(difficulty.sentence.ends_with("of players rated 1500 would have found Ra8#"));
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn difficulty(&mut self, entry: &Entry, rating: u32) -> Option<Difficulty> {
        let OptionKind::Spin { min, max, .. } = OptionInfo::find("UCI_Elo").ok()?.kind() else {
            return None;
        };
        let (mv, rating) = (entry.move_to_find()?, rating.clamp(min as u32, max as u32));
        let moves = self.aside(|engine| {
            engine.go_to(entry.spot());
            engine.recent = entry.recent();
            engine.human_moves(rating).ok()
        })?;
        entry.difficulty(mv, rating, moves.iter().find(|human| human.mv == mv)?.probability)
    }

    /// Lends the engine to `task`, with one line to a search; `None` if that was stopped.
    fn as_analyst<T>(
        &mut self,
        limits: &Limits,
        control: &Control,
        host: &mut dyn Host,
        task: impl FnOnce(&mut Analyst) -> Result<T, Halt>,
    ) -> Result<Option<T>, Error> {
        let result = self.aside(|engine| {
            if engine.options.get(Id::MultiPv) > 1 {
                engine.options.set(&OptionInfo::find("MultiPV")?, b"1")?;
            }
            let mut lent = Lent { engine, control, host: Quiet { host, has_stopped: false } };
            Analyst::new(&mut lent, limits).map(|mut analyst| task(&mut analyst))
        });
        match result? {
            Ok(result) => Ok(Some(result)),
            Err(Halt::Stopped) => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// Does `work`, and then has its own game and options again.
    fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (position, options) = (self.position.clone(), self.options.clone());
        let past = (self.memory.node.keys, self.recent);
        let result = work(self);
        self.set_position(position);
        self.options = options;
        (self.memory.node.keys, self.recent) = past;
        result
    }

    fn go_to(&mut self, spot: &Spot) {
        self.set_position(spot.position.clone());
        spot.keys.iter().for_each(|&key| self.memory.node.keys.push(key));
    }
}

struct Lent<'a, 'm, P: Profile> {
    engine: &'a mut Engine<'m, P>,
    control: &'a Control,
    host: Quiet<'a>,
}

impl<P: Profile> Searcher for Lent<'_, '_, P> {
    fn clear(&mut self) {
        self.engine.clear();
    }

    fn search(&mut self, spot: &Spot, limits: &Limits) -> Result<Line<'_>, Halt> {
        self.engine.go_to(spot);
        let report = self.engine.search(limits, self.control, &mut self.host);
        if self.host.poll().is_break() || self.control.is_stopped() {
            return Err(Halt::Stopped);
        }
        Ok(report?.best_line())
    }
}

/// The caller's host, which isn't told of lines in positions that it doesn't know.
struct Quiet<'a> {
    host: &'a mut dyn Host,
    has_stopped: bool,
}

impl Host for Quiet<'_> {
    fn now_ms(&mut self) -> Option<u64> {
        self.host.now_ms()
    }

    fn poll(&mut self) -> ControlFlow<()> {
        self.has_stopped = self.has_stopped || self.host.poll().is_break();
        if self.has_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
