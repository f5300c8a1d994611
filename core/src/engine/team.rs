//! Lazy SMP: threads that search the same position, and help each other through the TT.

use core::mem::MaybeUninit;
use core::sync::atomic::Ordering::Relaxed;

use crate::eval::nnue::Network;
use crate::play::{Level, human::Recent};
use crate::profile::Profile;
use crate::search::{Chooser, Host, KeyRing, Memory, Seat, Setup, Style, work};

/// The worker that keeps the time, talks to the host and gives the result.
///
/// The search is over when it has run or is dropped, and then every [`Helper`] returns.
///
/// ```
/// # use inlay_core::{Control, Engine, Limits, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let (limits, control) = (Limits::depth(2), Control::new());
/// let (leader, _) = engine.team(&limits, &control)?;
/// leader.run(&mut ());
/// assert!(engine.report().is_finished());
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub struct Leader<'a, P: Profile> {
    pub(super) memory: &'a mut Memory<P>,
    pub(super) setup: Setup<'a>,
    pub(super) level: Option<&'a Level>,
    pub(super) recent: Recent,
}

impl<P: Profile> Leader<'_, P> {
    /// Searches until a limit is met. [`Engine::report`](crate::Engine::report) then has the
    /// result. A limit of time ends the search at once if the host has no clock.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// let (limits, control) = (Limits::depth(2), Control::new());
    /// engine.team(&limits, &control)?.0.run(&mut ());
    /// assert_eq!(engine.report().best_line().depth(), 2);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn run(mut self, host: &mut dyn Host) {
        if host.now_ms().is_none() {
            self.setup.budget.hard = self.setup.budget.hard.map(|_| 0);
        }
        self.search(host);
    }

    #[inline(always)]
    pub(super) fn search(&mut self, host: &mut dyn Host) {
        let (level, recent) = (self.level, self.recent);
        match level {
            Some(level) => self.search_with(host, Some(&mut |root| level.choose(root, recent))),
            None => self.search_with(host, None),
        }
    }

    /// Leaves out the options' lines, tablebases, book and style.
    pub(super) fn make_plain(&mut self, style: Style) {
        (self.setup.lines, self.setup.tablebases, self.setup.style) = (1, None, style);
        #[cfg(feature = "book")]
        self.setup.book_move.take();
    }

    #[inline(always)]
    pub(super) fn search_with(&mut self, host: &mut dyn Host, chooser: Option<Chooser>) {
        work(self.memory, &self.setup, &self.setup.seats[0], host, chooser);
    }
}

impl<P: Profile> Drop for Leader<'_, P> {
    fn drop(&mut self) {
        for seat in self.setup.seats {
            seat.dismissed.store(true, Relaxed);
        }
    }
}

/// A worker to run on a thread of its own, beside the [`Leader`].
///
/// ```
/// # use inlay_core::{Control, Engine, Limits, Tiny};
/// let mut block = Box::new_uninit_slice(1 << 15);
/// let mut engine = Engine::<Tiny>::new(&mut block, 3)?;
/// let (limits, control) = (Limits::depth(2), Control::new());
/// assert_eq!(engine.team(&limits, &control)?.1.count(), 2);
/// # Ok::<(), inlay_core::Error>(())
/// ```
pub struct Helper<'a, P: Profile> {
    pub(super) memory: &'a mut MaybeUninit<Memory<P>>,
    pub(super) setup: Setup<'a>,
    pub(super) seat: &'a Seat,
    /// The engine's, even while the search does without it.
    pub(super) network: Option<Network<'a>>,
    /// The game so far.
    pub(super) keys: KeyRing<P>,
}

impl<P: Profile> Helper<'_, P> {
    /// Searches until the leader is done.
    ///
    /// ```
    /// # use inlay_core::{Control, Engine, Limits, Tiny};
    /// let mut block = Box::new_uninit_slice(1 << 15);
    /// let mut engine = Engine::<Tiny>::new(&mut block, 2)?;
    /// let (limits, control) = (Limits::depth(3), Control::new());
    /// let (leader, mut helpers) = engine.team(&limits, &control)?;
    /// let helper = helpers.next().unwrap();
    /// drop(helpers);
    /// std::thread::scope(|scope| {
    ///     scope.spawn(|| helper.run());
    ///     leader.run(&mut ());
    /// });
    /// assert!(engine.report().is_finished());
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    pub fn run(self) {
        if self.setup.style.is_solitary() {
            return;
        }
        let is_prepared = self.seat.is_prepared.load(Relaxed);
        // SAFETY: zeros are a valid `Memory`, and the seat is marked only once they are written.
        let memory = unsafe {
            self.memory.as_mut_ptr().write_bytes(0, usize::from(!is_prepared));
            self.memory.assume_init_mut()
        };
        if let Some(network) = self.network.filter(|_| !is_prepared) {
            memory.node.accumulators.adopt(&network);
        }
        self.seat.is_prepared.store(true, Relaxed);
        memory.node.keys = self.keys;
        work(memory, &self.setup, self.seat, &mut (), None);
        self.seat.nodes.store(memory.root.progress.nodes as usize, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::boxed::Box;

    use crate::eval::Score;
    use crate::search::Vote;
    use crate::{Control, Engine, Full, Limits, Position};

    #[test]
    fn a_helper_outvotes_the_leader_unless_a_depth_is_asked_for() {
        let mut block = Box::new_uninit_slice(8 << 20);
        let mut engine = Engine::<Full>::new(&mut block, 2).unwrap();
        let mv = Position::start().parse_san("h4").unwrap();
        for (limits, depth, wins) in [
            (Limits::nodes(5000), Some(30), true),
            (Limits::nodes(5000), None, false),
            (Limits::depth(5), Some(30), false),
        ] {
            let control = Control::new();
            let (leader, mut helpers) = engine.team(&limits, &control).unwrap();
            if let Some(depth) = depth {
                let vote = Vote { mv, score: Score(300), depth };
                helpers.next().unwrap().seat.ballot.cast(vote, crate::Bound::Exact);
            }
            drop(helpers);
            leader.run(&mut ());
            let (report, mut position) = (engine.report(), Position::start());
            assert_eq!(report.best_move() == Some(mv), wins);
            assert!(report.best_line().moves().all(|mv| position.play(mv).is_ok()));
        }
    }
}
