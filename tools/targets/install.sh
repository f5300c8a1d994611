# Sourced by tools/targets/run: installs whatever it lacks, and sets CROSS_BIN to the cross toolchain's programs.

install_referee() {
    python3 -c 'import chess' 2> /dev/null && return
    python3 -m venv "$CARGO_TARGET_DIR/targets-venv"
    PATH="$CARGO_TARGET_DIR/targets-venv/bin:$PATH"
    pip install --quiet --disable-pip-version-check chess
}

tools/install_packages targets
install_referee
. "$(dirname "${BASH_SOURCE[0]}")/cross_rust.sh"
