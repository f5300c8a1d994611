//! Threads that sleep between searches.
//!
//! A general pool such as rayon's keeps global state that outlives it. A library must leave
//! nothing behind, since its program may unload it or look for leaks.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::{mem, process};

/// Several times what the deepest search takes, even unoptimised. Untouched stack costs nothing.
const STACK_BYTES: usize = 4 << 20;

pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

pub struct Pool {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    process: u32,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    has_work: Condvar,
    is_idle: Condvar,
}

#[derive(Default)]
struct State {
    /// A job for each thread. A worker keeps its thread, so that its memory stays near its core.
    waiting: Vec<Option<Job<'static>>>,
    running: usize,
    panic: Option<Box<dyn Any + Send>>,
    is_closed: bool,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self, signal: &Condvar, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = signal.wait_while(self.lock(), |state| !is_ready(state));
        state.unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, index: usize) {
        let is_called = |state: &State| state.waiting.get(index).is_some_and(Option::is_some);
        loop {
            let mut state = self.wait(&self.has_work, |state| state.is_closed || is_called(state));
            let Some(job) = state.waiting.get_mut(index).and_then(Option::take) else { return };
            state.running += 1;
            drop(state);
            let panic = catch_unwind(AssertUnwindSafe(job)).err();
            let mut state = self.lock();
            state.running -= 1;
            state.panic = state.panic.take().or(panic);
            if state.running == 0 {
                self.is_idle.notify_one();
            }
        }
    }
}

impl Pool {
    pub fn new() -> Self {
        Self { shared: Arc::default(), threads: Vec::new(), process: process::id() }
    }

    /// A fork copies the pool, but none of its threads.
    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }

    /// Offers each job a thread while `lead` runs on this one, and then waits for those that have
    /// begun. The others are dropped, so fewer threads than were asked for still give a move.
    #[expect(unsafe_code, reason = "`thread::scope` can't lend to threads that outlive it")]
    pub fn run(&mut self, jobs: Vec<Job<'_>>, lead: impl FnOnce()) {
        if self.is_inherited() {
            *self = Self::new();
        }
        while self.threads.len() < jobs.len() {
            let (shared, index) = (Arc::clone(&self.shared), self.threads.len());
            let builder = thread::Builder::new().name("inlay-search".into());
            let Ok(thread) = builder.stack_size(STACK_BYTES).spawn(move || shared.serve(index))
            else {
                break;
            };
            self.threads.push(thread);
        }
        // SAFETY: only the lifetime changes, and each job has ended or is dropped before this
        // function returns or unwinds.
        let jobs = unsafe { mem::transmute::<Vec<Job<'_>>, Vec<Job<'static>>>(jobs) };
        self.shared.lock().waiting = jobs.into_iter().map(Some).collect();
        self.shared.has_work.notify_all();
        let own_panic = catch_unwind(AssertUnwindSafe(lead)).err();

        let unstarted = mem::take(&mut self.shared.lock().waiting);
        let panic = self.shared.wait(&self.shared.is_idle, |state| state.running == 0).panic.take();
        drop(unstarted);
        if let Some(panic) = own_panic.or(panic) {
            resume_unwind(panic);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        if self.is_inherited() {
            // The lock may be held for ever, and the system may have reused the threads' handles.
            mem::forget((Arc::clone(&self.shared), mem::take(&mut self.threads)));
            return;
        }
        self.shared.lock().is_closed = true;
        self.shared.has_work.notify_all();
        for thread in self.threads.drain(..) {
            // The panics of its jobs were caught.
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// Runs `job` on one of the pool's threads.
    fn help(pool: &mut Pool, job: impl FnOnce() + Send) {
        let begun = Barrier::new(2);
        let job = Box::new(|| {
            begun.wait();
            job();
        });
        pool.run(vec![job], || _ = begun.wait());
    }

    #[test]
    fn the_same_thread_serves_each_run_even_after_a_panic() {
        let (mut pool, mut ids) = (Pool::new(), Vec::new());
        help(&mut pool, || ids.push(thread::current().id()));
        assert!(catch_unwind(AssertUnwindSafe(|| help(&mut pool, || panic!("a bug")))).is_err());
        help(&mut pool, || ids.push(thread::current().id()));
        assert!(ids[0] == ids[1] && ids[0] != thread::current().id());

        let shared = Arc::downgrade(&pool.shared);
        drop(pool);
        assert_eq!(shared.strong_count(), 0, "the thread has ended");
    }
}
