//! Jobs shared among threads, whose results one thread collects as they come.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};

use anyhow::Result;

use crate::progress;

/// Tells a job that its result is no longer wanted.
#[derive(Default)]
pub struct Halt(AtomicBool);

impl Halt {
    pub fn is_due(&self) -> bool {
        progress::interrupted() || self.0.load(Ordering::Relaxed)
    }
}

/// Runs `work` on each job, with a state that each thread keeps from job to job. It all ends
/// early on Ctrl-C, at an error, or when `collect` breaks; `work` may then give `None`.
pub fn run<State: Default, Job, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: NonZeroUsize,
    work: impl Fn(&mut State, Job, &Halt) -> Result<Option<Done>> + Sync,
    mut collect: impl FnMut(Done) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (jobs, halt, work) = (&Mutex::new(jobs), &Halt::default(), &work);
    let next_job = &|| if halt.is_due() { None } else { jobs.lock().ok()?.next() };
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, threads.get()) {
            scope.spawn(move || {
                let mut state = State::default();
                while let Some(job) = next_job()
                    && let Some(result) = work(&mut state, job, halt).transpose()
                    && sender.send(result).is_ok()
                {}
            });
        }
        let mut verdicts = results.iter().map(|result| collect(result?));
        let last = verdicts.find(|verdict| !matches!(verdict, Ok(ControlFlow::Continue(()))));
        halt.0.store(true, Ordering::Relaxed);
        last.transpose().map(drop)
    })
}

/// Gives rayon's loops so many `threads`, which stay alive between them.
pub fn start_global(threads: u16) -> Result<()> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?)
}
