//! Searching, with the system's threads, clock and entropy.

use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{process, thread};

use inlay_core::{Control, Host, Limits, Report};

use crate::analysis::Analysis;
use crate::engine::Engine;
use crate::error::{ErrorKind, Result, refuse};
use crate::pool::{Job, Pool};
use crate::profiles::each;

/// Short enough for `stop` to be answered at once.
const IDLE_SLEEP: Duration = Duration::from_micros(500);

impl Engine {
    /// Searches the position until the first of `limits` is met.
    ///
    /// ```
    /// use inlay_chess::{Clock, Engine, Limits};
    ///
    /// let mut engine = Engine::new()?;
    /// let in_a_game = engine.search(&Limits::clock(Clock::new(500, 10)))?;
    /// assert!(in_a_game.best_move().is_some());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// If nothing could end the search, a root move isn't legal, or the table is too small for
    /// MCTS.
    pub fn search(&mut self, limits: &Limits) -> Result<Analysis> {
        self.prepare(limits).run()
    }

    /// A search that can be followed and stopped. It begins with [`Search::run`].
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits};
    /// let found = Engine::new()?
    ///     .prepare(&Limits::depth(6))
    ///     .on_progress(|so_far| println!("{:?}", so_far.best_line()))
    ///     .run()?;
    /// assert!(found.is_finished);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn prepare<'a>(&'a mut self, limits: &Limits<'a>) -> Search<'a> {
        let system = System { host: None, on_progress: None };
        Search { engine: self, limits: *limits, control: None, system, is_alone: false }
    }

    /// The result of the last search, where it lies in the engine. It has no lines before the first.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits};
    /// let mut engine = Engine::new()?;
    /// let found = engine.search(&Limits::depth(4))?;
    /// assert_eq!(engine.report().best_move(), found.best_move());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn report(&self) -> Report<'_> {
        each!(&self.loans.core, |core| core.report())
    }

    /// The root of the last search's tree; `None` unless that was by MCTS.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits, options::Algorithm};
    /// let mut engine = Engine::new()?;
    /// engine.set(Algorithm::Mcts)?.search(&Limits::nodes(2000))?;
    /// assert_eq!(engine.tree().unwrap().children().count(), 20);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    #[cfg(feature = "mcts")]
    pub fn tree(&self) -> Option<inlay_core::TreeNode<'_>> {
        each!(&self.loans.core, |core| core.tree())
    }

    /// A fork copies an engine with its entropy, and every child would play the same game.
    fn seed_in_each_process(&mut self) {
        let process = process::id();
        if self.seeded_in != Some(process) {
            // No search should fail for want of randomness.
            self.set_entropy(getrandom::u32().unwrap_or(process));
        }
    }
}

/// A search that hasn't begun, from [`Engine::prepare`]. The thread that runs it leads the others,
/// and alone runs the callbacks.
///
/// ```
/// use inlay_chess::{Control, Engine, Limits};
///
/// let (mut engine, control) = (Engine::new()?, Control::new());
/// let found = engine
///     .prepare(&Limits::default())
///     .control(&control)
///     .on_progress(|so_far| if so_far.nodes > 1000 { control.stop() })
///     .run()?;
/// assert!(found.nodes > 1000);
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Search<'a> {
    engine: &'a mut Engine,
    limits: Limits<'a>,
    control: Option<&'a Control>,
    system: System<'a>,
    is_alone: bool,
}

impl<'a> Search<'a> {
    /// Obeys `control`, whose `stop` and `ponderhit` any thread may call. A signal that comes early
    /// isn't lost, so reset a control before it is used again: a signal left in it is an error.
    ///
    /// ```
    /// # use inlay_chess::{Control, Engine, Limits};
    /// let (mut engine, control) = (Engine::new()?, Control::new());
    /// let found = std::thread::scope(|scope| {
    ///     let search = scope.spawn(|| engine.prepare(&Limits::default()).control(&control).run());
    ///     control.stop();
    ///     search.join().unwrap()
    /// })?;
    /// assert!(found.best_move().is_some());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn control(self, control: &'a Control) -> Self {
        Self { control: Some(control), ..self }
    }

    /// Calls `tell` after each iteration, and at the end if the lines have changed since.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits};
    /// let (mut engine, mut depths) = (Engine::new()?, Vec::new());
    /// let search = engine.prepare(&Limits::depth(3));
    /// search.on_progress(|so_far| depths.push(so_far.best_line().depth)).run()?;
    /// assert_eq!(depths, [1, 2, 3]);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn on_progress(mut self, tell: impl FnMut(&Analysis) + 'a) -> Self {
        self.system.on_progress = Some(Box::new(tell));
        self
    }

    /// Has `host` polled every few nodes and told of progress. If it has a clock, that takes the
    /// place of the system's.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Host, Limits};
    /// struct Frozen;
    ///
    /// impl Host for Frozen {
    ///     fn now_ms(&mut self) -> Option<u64> {
    ///         Some(0)
    ///     }
    /// }
    /// assert!(Engine::new()?.prepare(&Limits::depth(8)).host(&mut Frozen).run()?.time.is_zero());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn host(mut self, host: &'a mut dyn Host) -> Self {
        self.system.host = Some(host);
        self
    }

    /// Searches on the calling thread alone, however many the engine has, as a repeatable result
    /// needs.
    ///
    /// ```
    /// # use inlay_chess::{Config, Engine, Limits};
    /// let alone = Config::new().threads(2).build()?.prepare(&Limits::depth(6)).alone().run()?;
    /// assert_eq!(alone.nodes, Engine::new()?.search(&Limits::depth(6))?.nodes);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    pub fn alone(self) -> Self {
        Self { is_alone: true, ..self }
    }

    /// Searches, and returns when that has ended.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits};
    /// assert!(Engine::new()?.prepare(&Limits::move_time(5)).run()?.best_move().is_some());
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Engine::search`].
    pub fn run(self) -> Result<Analysis> {
        self.run_in_place().map(Analysis::from)
    }

    /// As [`Self::run`], but the result stays in the engine, so that one thread allocates nothing.
    ///
    /// ```
    /// # use inlay_chess::{Engine, Limits};
    /// let mut engine = Engine::new()?;
    /// assert_eq!(engine.prepare(&Limits::depth(4)).run_in_place()?.best_line().depth(), 4);
    /// # Ok::<(), inlay_chess::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Engine::search`].
    pub fn run_in_place(self) -> Result<Report<'a>> {
        let Self { engine, limits, control, mut system, is_alone } = self;
        if control.is_none() && system.host.is_none() && needs_a_signal(&limits) {
            return refuse(ErrorKind::InvalidValue, "the search has no limit and no way to stop");
        }
        let silence = Control::new();
        let control = control.unwrap_or(&silence);
        engine.seed_in_each_process();
        // An engine in the caller's memory may never be dropped, so its threads don't stay.
        let mut passing = None;
        let pool = if engine.loans.owns_block() { &mut engine.pool } else { &mut passing };
        each!(&mut engine.loans.core, |core| {
            if is_alone || core.threads() == 1 {
                core.search(&limits, control, &mut system)?;
            } else {
                let (leader, helpers) = core.team(&limits, control)?;
                let jobs = helpers.map(|helper| Box::new(|| helper.run()) as Job).collect();
                pool.get_or_insert_with(Pool::new).run(jobs, || leader.run(&mut system));
            }
        });
        Ok(engine.report())
    }
}

fn needs_a_signal(limits: &Limits) -> bool {
    let Limits { depth, mate, nodes, soft_nodes, move_time_ms, clock, .. } = *limits;
    let counts = [depth.or(mate).map(u64::from), nodes, soft_nodes, move_time_ms];
    let is_open_ended = counts == [None; 4] && clock.is_none();
    limits.slice_nodes.is_none() && (is_open_ended || limits.infinite || limits.ponder)
}

type Listener<'a> = Box<dyn FnMut(&Analysis) + 'a>;

/// The caller's host, with the system's clock and sleep where that has none.
struct System<'a> {
    host: Option<&'a mut dyn Host>,
    on_progress: Option<Listener<'a>>,
}

/// `host`, with the system's clock if it has none.
#[cfg(feature = "review")]
pub(crate) fn with_clock(host: &mut dyn Host) -> impl Host {
    System { host: Some(host), on_progress: None }
}

impl Host for System<'_> {
    fn now_ms(&mut self) -> Option<u64> {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let own = self.host.as_mut().and_then(|host| host.now_ms());
        own.or_else(|| Some(START.elapsed().as_millis() as u64))
    }

    fn progress(&mut self, report: &Report) {
        if let Some(host) = &mut self.host {
            host.progress(report);
        }
        if let Some(tell) = &mut self.on_progress {
            tell(&Analysis::from(*report));
        }
    }

    fn poll(&mut self) -> ControlFlow<()> {
        self.host.as_mut().map_or(ControlFlow::Continue(()), |host| host.poll())
    }

    fn idle(&mut self) {
        if let Some(host) = &mut self.host {
            host.idle();
        }
        thread::sleep(IDLE_SLEEP);
    }
}
