//! Beginning a search, alone or as a team, and reading its result.

use core::mem::MaybeUninit;
use core::sync::atomic::Ordering::Relaxed;

use super::{Engine, Helper, Id, Leader};
use crate::profile::Profile;
use crate::search::{Budget, Control, Host, Limits, Memory, Report, Setup, Style};
use crate::{Error, ErrorKind};

impl<P: Profile> Engine<'_, P> {
    /// Searches the position on the calling thread alone.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small, Square};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// engine.set_position("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
    /// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
    /// assert_eq!(report.best_move().unwrap().to(), Square::A8);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::team`], or if there is a limit of time and `host` has no clock.
    pub fn search(
        &mut self,
        limits: &Limits,
        control: &Control,
        host: &mut dyn Host,
    ) -> Result<Report<'_>, Error> {
        if (limits.clock.is_some() || limits.move_time_ms.is_some()) && host.now_ms().is_none() {
            return Err(Error::new(ErrorKind::Unsupported, "a limit of time needs a clock"));
        }
        self.begin_search(limits, control)?;
        self.leader(limits, control).0.search(host);
        Ok(self.report())
    }

    /// Prepares a search by all of the engine's workers, for the caller to give threads to.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Full, Limits};
    /// # let mut block = Box::new_uninit_slice(16 << 20);
    /// let mut engine = Engine::<Full>::new(&mut block, 2)?;
    /// let (limits, control) = (Limits::depth(8), Control::new());
    /// let (leader, helpers) = engine.team(&limits, &control)?;
    /// std::thread::scope(|scope| {
    ///     for helper in helpers {
    ///         scope.spawn(|| helper.run());
    ///     }
    ///     leader.run(&mut ());
    /// });
    /// assert!(engine.report().best_move().is_some());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a root move isn't legal, the table is too small for MCTS, or `control` has a signal and
    /// wasn't reset after an earlier search.
    pub fn team<'a>(
        &'a mut self,
        limits: &'a Limits<'a>,
        control: &'a Control,
    ) -> Result<(Leader<'a, P>, impl Iterator<Item = Helper<'a, P>> + use<'a, P>), Error> {
        self.begin_search(limits, control)?;
        let network = self.network;
        let (leader, helpers) = self.leader(limits, control);
        let (setup, keys) = (leader.setup, leader.memory.node.keys);
        let seated = helpers.iter_mut().zip(&setup.seats[1..]);
        Ok((
            leader,
            seated.map(move |(memory, seat)| Helper { memory, setup, seat, network, keys }),
        ))
    }

    pub(super) fn begin_search(&mut self, limits: &Limits, control: &Control) -> Result<(), Error> {
        if !limits.root_moves.iter().all(|&mv| self.position.is_legal(mv)) {
            return Err(Error::new(ErrorKind::IllegalMove, "a move to search isn't legal"));
        }
        if !(limits.resume && self.memory.root.progress.paused) {
            control.claim(limits.ponder)?;
            self.claim_tt(limits);
            #[cfg(feature = "mcts")]
            self.plant_tree(limits)?;
            self.entropy = self.entropy.wrapping_add(1);
            self.begin_afresh();
        }
        self.seats.iter().for_each(|seat| seat.dismissed.store(false, Relaxed));
        Ok(())
    }

    /// Begins a search that resumes no other.
    #[inline(always)]
    pub(super) fn begin_afresh(&mut self) {
        self.abandon_search();
        self.tt.begin_search();
        self.curve = self.curve_for(&self.position);
        for seat in self.seats {
            seat.nodes.store(0, Relaxed);
            if P::TABLEBASES {
                seat.tablebase_hits.store(0, Relaxed);
            }
            if P::VOTES {
                seat.ballot.clear();
            }
        }
    }

    /// The options' style of play, unless `limits` ask for analysis.
    pub(super) fn style_for(&self, limits: &Limits) -> Style {
        let mut style = self.style();
        if limits.is_analysis() {
            (style.effort, style.noise) = (None, 0);
            #[cfg(feature = "mcts")]
            {
                style.tree = self.chosen_tree_policy().filter(|_| !Self::solves_mate(limits));
            }
        }
        style
    }

    fn solves_mate(limits: &Limits) -> bool {
        P::SOLVES_MATES && limits.mate.is_some()
    }

    /// Clears the engine if a search of another style has filled the TT. The mate solver always
    /// clears it: its entries have another format, and depend on the game's history.
    fn claim_tt(&mut self, limits: &Limits) {
        // Earlier searches would let a level's shallow looks see deeper than its model expects.
        if self.level.is_some() && !limits.is_analysis() {
            self.clear();
        }
        let solves = Self::solves_mate(limits);
        let tt_use = if solves { u8::MAX } else { self.style_for(limits).tt_use() };
        if solves || ![0, tt_use].contains(&self.memory.root.tt_use) {
            self.clear();
        }
        self.memory.root.tt_use = tt_use;
    }

    /// The leader of a search that has begun, and the memories that are left for helpers.
    pub(super) fn leader<'a>(
        &'a mut self,
        limits: &'a Limits<'a>,
        control: &'a Control,
    ) -> (Leader<'a, P>, &'a mut [MaybeUninit<Memory<P>>]) {
        let overhead = self.options.get(Id::MoveOverhead) as u32;
        let style = self.style_for(limits);
        let setup = Setup {
            root: &self.position,
            limits,
            control,
            seats: self.seats,
            tt: self.tt,
            network: self.active_network(),
            // Perfect endings would defeat a level, and MCTS doesn't probe.
            tablebases: self.tablebase_source().filter(|_| !style.is_solitary()),
            #[cfg(feature = "book")]
            book_move: self.book_move(limits),
            curve: self.curve,
            budget: Budget::new(
                limits,
                self.position.occupied().count(),
                overhead,
                self.options.is_on(Id::Ponder),
            ),
            lines: self.options.get(Id::MultiPv) as usize,
            techniques: self.options.techniques,
            style,
            backend: self.backend,
            #[cfg(feature = "tune")]
            params: &self.options.params,
        };
        let level = self.level.as_ref().filter(|_| style.effort.is_some());
        (Leader { memory: self.memory, setup, level, recent: self.recent }, self.helpers)
    }

    /// The result of the last search; it has no lines before the first.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// assert_eq!(engine.report().lines().len(), 0);
    /// engine.search(&Limits::depth(2), &Control::new(), &mut ())?;
    /// assert_eq!(engine.report().lines().len(), 1);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn report(&self) -> Report<'_> {
        let leader = &self.memory;
        let helpers: u64 = self.seats[1..].iter().map(|seat| seat.nodes.load(Relaxed) as u64).sum();
        leader.root.report(
            self.tt,
            self.curve,
            leader.root.progress.nodes + helpers,
            !leader.root.progress.paused && !leader.root.progress.stopped_before_start,
        )
    }
}
