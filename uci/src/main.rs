//! The `inlay` program.

fn main() -> std::process::ExitCode {
    inlay_uci::main()
}
