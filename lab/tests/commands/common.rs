//! Running the lab as its users do, in a folder of its own.

#[path = "../../../core/tests/common/mod.rs"]
mod data;

use std::path::PathBuf;
use std::process::{Child, Command};

pub use data::shared;

pub struct Lab(tempfile::TempDir);

impl Lab {
    pub fn new() -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        lab.write("engine.py", include_str!("../scripted_engine.py"));
        lab
    }

    /// `SCRIPTED` among the `words` stands for the scripted engine.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inlay-lab"));
        let words = words.replace("SCRIPTED", "python3 arg=engine.py");
        command.args(words.split_whitespace()).current_dir(&self.0);
        command
    }

    /// What it printed, with no more than one space in a row, or its complaint.
    pub fn run(&self, words: &str) -> Result<String, String> {
        let output = self.command(words).output().unwrap();
        if !output.status.success() {
            return Err(String::from_utf8(output.stderr).unwrap());
        }
        let text = String::from_utf8(output.stdout).unwrap();
        Ok(text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_default()
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

pub fn wait_until(mut child: Child, is_ready: impl Fn() -> bool) -> Child {
    while !is_ready() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child
}
