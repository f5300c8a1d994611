//! Raw lines into the UCI and `XBoard` servers.

/// Commands that touch files, take any amount of memory, or run for as long as they are told to.
const UNBOUNDED: [&str; 11] = [
    "evalfile", "bookfile", "path", "learn", "genfens", "bench", "hash", "threads", "memory",
    "cores", "quit",
];

/// Serves the lines of `bytes`, and then a `quit`, after which the server must end.
pub fn check(bytes: &[u8]) {
    let is_bounded = |line: &&[u8]| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        !UNBOUNDED.iter().any(|word| line.contains(word))
    };
    let lines = bytes.split(|&byte| byte == b'\n').filter(is_bounded);
    let lines: Vec<_> = lines.chain([&b"stop"[..], b"quit"]).collect();
    inlay_uci::serve(&lines.join(&b'\n')[..]).unwrap();
}
