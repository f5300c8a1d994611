//! Raw lines into the UCI and `XBoard` servers.

/// Commands that touch files, take any amount of memory, or run for as long as they are told to.
const UNBOUNDED: [&str; 10] =
    ["file", "path", "learn", "genfens", "bench", "hash", "threads", "memory", "cores", "quit"];

/// Serves the lines of `bytes`, and then a `quit`, after which the server must end.
pub fn check(bytes: &[u8]) {
    let is_bounded = |line: &&str| !UNBOUNDED.iter().any(|word| line.to_lowercase().contains(word));
    let text = String::from_utf8_lossy(bytes);
    let lines = text.lines().filter(is_bounded).chain(["stop", "quit"]);
    inlay_uci::serve(lines.map(str::to_owned)).unwrap();
}
