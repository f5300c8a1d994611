# Sourced: installs the cross toolchain if it is lacking, and sets CROSS_BIN to its programs.

# The one version of which conda-forge has every part.
RUST=1.94.0
HOSTED_TARGETS=(wasm32-unknown-unknown aarch64-unknown-linux-gnu x86_64-pc-windows-msvc aarch64-apple-darwin)

install_cross_rust() {
    local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/inlay/rust-$RUST" parts
    CROSS_BIN=$prefix/bin
    [ -x "$CROSS_BIN/cargo" ] && return
    if rustup toolchain install $RUST --no-self-update --profile minimal --component rust-src,llvm-tools,clippy \
        "${HOSTED_TARGETS[@]/#/--target=}"; then
        CROSS_BIN=$(dirname "$(rustup which --toolchain $RUST cargo)")
    elif command -v micromamba > /dev/null; then
        parts=(rust rust-src "${HOSTED_TARGETS[@]/#/rust-std-}")
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${parts[@]/%/=$RUST}"
    else
        echo "Rust $RUST and its targets take rustup or micromamba, and neither could be used" >&2
        return 1
    fi
}

install_cross_rust
