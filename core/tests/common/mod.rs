//! The reference data that lies beside the checkout.

use std::path::{Path, PathBuf};

/// The path of `name` under `../shared/data`; `None` skips a test where that folder is absent.
pub fn shared(name: &str) -> Option<PathBuf> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    if data.is_dir() {
        return Some(data.join(name));
    }
    assert!(std::env::var("CI").as_deref() != Ok("true"), "../shared/data is missing");
    // Written past the test harness, which would swallow `eprintln!`.
    let notice = format!("skipped: no ../shared/data for {name}\n");
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    None
}
