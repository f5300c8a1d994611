# Sourced by tools/targets/run: installs whatever it lacks, and sets CROSS_BIN to the cross toolchain's programs.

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

install_programs
install_referee
. "$(dirname "${BASH_SOURCE[0]}")/cross_rust.sh"
