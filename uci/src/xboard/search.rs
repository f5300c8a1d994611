//! A search on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use inlay::{INLAY_LIMIT_INFINITE, INLAY_LIMIT_PONDER, InlayLimits, InlayResult};

use super::{Event, output};
use crate::api::{Control, Engine};

/// The engine, which a search holds for as long as it runs.
#[derive(Clone)]
pub struct SharedEngine(Arc<Mutex<Engine>>);

impl SharedEngine {
    pub fn new() -> Result<Self> {
        Ok(Self(Arc::new(Mutex::new(Engine::new()?))))
    }

    pub fn get(&self) -> MutexGuard<'_, Engine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Task {
    pub limits: InlayLimits,
    pub root_moves: String,
    pub posts: bool,
}

#[derive(Default)]
struct Signals {
    control: Control,
    is_done: AtomicBool,
    is_renounced: AtomicBool,
}

pub struct Search {
    /// As against pondering or analysis, which go on until they are dropped.
    pub is_for_move: bool,
    signals: Arc<Signals>,
    thread: JoinHandle<Result<InlayResult>>,
}

impl Search {
    /// Searches the engine's position, and sends an event at the end.
    pub fn start(engine: SharedEngine, task: Task, events: Sender<Event>) -> Result<Self> {
        let is_for_move = task.limits.flags & (INLAY_LIMIT_INFINITE | INLAY_LIMIT_PONDER) == 0;
        let signals = Arc::new(Signals::default());
        let (own, board) = (Arc::clone(&signals), engine.get().board()?);
        let thread = crate::spawn_searcher(move || {
            let mut post = |line: &InlayResult| {
                if task.posts {
                    output::thinking(&board, line);
                }
            };
            let best = engine.get().search(&task.root_moves, &task.limits, &own.control, &mut post);
            own.is_done.store(true, SeqCst);
            // Nobody listens once the session is over.
            let _ = events.send(Event::Searched);
            best
        })?;
        Ok(Self { is_for_move, signals, thread })
    }

    pub fn is_done(&self) -> bool {
        self.signals.is_done.load(SeqCst)
    }

    pub fn hurry(&self) {
        self.signals.control.stop();
    }

    /// Ends it, with no move to be made.
    pub fn renounce(&self) {
        self.signals.is_renounced.store(true, SeqCst);
        self.hurry();
    }

    /// Waits for the end, and gives the best line if its move is to be made.
    pub fn finish(self) -> Result<Option<InlayResult>> {
        let best = self.thread.join().map_err(|_| anyhow!("the search has failed"))??;
        Ok((self.is_for_move && !self.signals.is_renounced.load(SeqCst)).then_some(best))
    }
}
