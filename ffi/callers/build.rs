//! Compiles the callers against the committed headers, with every warning an error.

fn strict(standard: &str) -> cc::Build {
    let mut build = cc::Build::new();
    build.include("../../include").std(standard).opt_level(0).warnings_into_errors(true);
    build.flag_if_supported("-pedantic").flag_if_supported("-Wconversion");
    build
}

fn main() {
    println!("cargo::rerun-if-changed=c");
    println!("cargo::rerun-if-changed=../../include");
    let files = ["rules", "game", "engine", "search", "batch", "human", "pgn", "review"]
        .map(|name| format!("c/{name}.c"));
    strict("c99").files(files).compile("c_callers");
    strict("c++17").cpp(true).file("c/wrapper.cpp").compile("cpp_callers");
    let mut like_a_game = strict("c++20");
    for flag in ["-fno-exceptions", "-fno-rtti", "-Wno-missing-field-initializers"] {
        like_a_game.flag_if_supported(flag);
    }
    like_a_game.cpp(true).file("c/no_exceptions.cpp").compile("cpp_callers_without_exceptions");
}
