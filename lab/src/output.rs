//! Printing that never panics, even where the output is closed or full.

/// Prints a line of results, and gives an error if it can't.
macro_rules! say {
    ($($words:tt)*) => {{
        use std::io::Write;
        anyhow::Context::context(writeln!(std::io::stdout(), $($words)*), "can't write the output")
    }};
}

/// Prints a line to standard error. If that fails there is nobody left to tell.
macro_rules! tell {
    ($($words:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), $($words)*);
    }};
}
