# Sourced by tools/targets/run: installs whatever it lacks, and sets CROSS_BIN to the cross toolchain's programs.

# The one version of which conda-forge has every part.
RUST=1.94.0
HOSTED_TARGETS=(wasm32-unknown-unknown aarch64-unknown-linux-gnu x86_64-pc-windows-msvc aarch64-apple-darwin)

install_programs() {
    local program package missing=() root=()
    while read -r program package; do
        command -v "$program" > /dev/null || missing+=($package)
    done <<LIST
arm-none-eabi-gcc gcc-arm-none-eabi libnewlib-arm-none-eabi
aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
qemu-system-arm qemu-system-arm
qemu-system-riscv32 qemu-system-misc
qemu-aarch64 qemu-user
${CHROMIUM:-chromium} chromium fonts-dejavu-core
npm nodejs npm
cmake cmake
LIST
    [ ${#missing[@]} -gt 0 ] || return 0
    command -v apt-get > /dev/null || { echo "Please install your system's ${missing[*]}" >&2; return 1; }
    [ "$(id -u)" = 0 ] || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

install_referee() {
    python3 -c 'import chess' 2> /dev/null && return
    python3 -m venv "$CARGO_TARGET_DIR/targets-venv"
    PATH="$CARGO_TARGET_DIR/targets-venv/bin:$PATH"
    pip install --quiet --disable-pip-version-check chess
}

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

install_programs
install_referee
install_cross_rust
