//! What every long command shares: a progress bar with an estimate, and a gentle Ctrl-C.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A bar on standard error for `total` of `unit`, of which an earlier run has `done` some.
pub fn bar(done: u64, total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.reset_eta();
    bar
}

/// Whether the user has asked the command to end. From the first call on, one Ctrl-C or SIGTERM
/// only sets this, so that the command can save its work; a second ends the process.
pub fn interrupted() -> bool {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let installed = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        if let Err(error) = installed {
            tell!("warning: Ctrl-C will end the command at once: {error}");
        }
    });
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A progress bar, which where there is no terminal prints a plain line now and then.
pub struct Status {
    bar: ProgressBar,
    unit: &'static str,
    printed: Instant,
}

impl Status {
    const INTERVAL: Duration = Duration::from_secs(30);

    pub fn new(done: usize, total: usize, unit: &'static str) -> Self {
        Self { bar: bar(done as u64, total as u64, unit), unit, printed: Instant::now() }
    }

    /// Counts one more job.
    pub fn advance(&mut self, message: String) {
        self.bar.inc(1);
        if self.bar.is_hidden() && self.printed.elapsed() >= Self::INTERVAL {
            let (done, total) = (self.bar.position(), self.bar.length().unwrap_or(0));
            let left = HumanDuration(self.bar.eta());
            tell!("{done}/{total} {}, {left} left: {message}", self.unit);
            self.printed = Instant::now();
        }
        self.bar.set_message(message);
    }

    pub fn say(&self, line: &str) {
        self.bar.suspend(|| tell!("{line}"));
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
