//! What every long command shares: a progress bar with an estimate, and a gentle Ctrl-C.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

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
            eprintln!("warning: Ctrl-C will end the command at once: {error}");
        }
    });
    INTERRUPTED.load(Ordering::Relaxed)
}
