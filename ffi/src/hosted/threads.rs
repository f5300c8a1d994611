//! Threads and time for a search.

use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use inlay_core::{Control, Engine, Host, Limits, Profile};

use crate::status::Fallible;

/// Several times what the deepest search takes, even unoptimised. Untouched stack costs nothing.
const HELPER_STACK_BYTES: usize = 4 << 20;

pub fn now_ms() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_millis() as u64
}

/// Short enough for `stop` to be answered at once.
pub fn idle() {
    thread::sleep(Duration::from_micros(500));
}

/// The calling thread leads, so that it alone runs the callbacks.
pub fn search_with_helpers<P: Profile>(
    engine: &mut Engine<P>,
    limits: &Limits,
    control: &Control,
    host: &mut dyn Host,
) -> Fallible {
    let (leader, helpers) = engine.team(limits, control)?;
    thread::scope(|scope| {
        // Fewer threads than were asked for still give a move.
        let threads: Vec<_> = helpers
            .take_while(|_| !control.is_stopped())
            .map_while(|helper| {
                let builder = thread::Builder::new().stack_size(HELPER_STACK_BYTES);
                builder.spawn_scoped(scope, || helper.run()).ok()
            })
            .collect();
        leader.run(host);
        // The scope waits for their work but not for their end, and the host may unload the library.
        for thread in threads {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
    Ok(())
}
