"""Checks what the build decides for systems that this one can't run, with Zig as their compiler."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from build import ROOT, zig_options

RUST_TARGETS = {
    "aarch64-linux-android": "aarch64-linux-android",
    "arm-linux-androideabi": "armv7-linux-androideabi",
    "aarch64-ios": "aarch64-apple-ios",
    "aarch64-ios-simulator": "aarch64-apple-ios-sim",
    "x86_64-macos": "x86_64-apple-darwin",
    "aarch64-linux-musl": "aarch64-unknown-linux-musl",
    "thumb-freestanding-eabihf -mcpu=cortex_m4+vfp4d16sp": "thumbv7em-none-eabihf",
}
WHEEL_TAGS = {
    "aarch64-macos.11.0": "macosx_11_0_arm64",
    "aarch64-macos.13.3": "macosx_14_0_arm64",
    "x86_64-macos.10.15": "macosx_10_15_x86_64",
}


def check_rust_target(zig_target: str, expected: str, scratch: Path) -> None:
    options = [*zig_options(zig_target, scratch), "CMAKE_SYSTEM_NAME=Generic"]
    options += ["CMAKE_C_COMPILER_FORCED=ON", "CMAKE_C_COMPILER_ID_RUN=ON", "INLAY_STATIC_ONLY=ON"]
    command = ["cmake", "-S", str(ROOT), "-B", str(scratch), *(f"-D{each}" for each in options)]
    said = subprocess.run(
        command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ).stdout
    if f"Rust target: {expected}\n" not in said:
        sys.exit(f"for {zig_target}, CMake should have found {expected}:\n{said}")


def check_wheel_tag(zig_target: str, expected: str, scratch: Path) -> None:
    source, library = scratch / "empty.c", scratch / "libinlay.dylib"
    source.write_text("int nothing;\n", encoding="utf-8")
    zig = [sys.executable, "-m", "ziglang", "cc", "-O2", "-target", zig_target]
    subprocess.run([*zig, "-shared", "-nostdlib", source, "-o", library], check=True)
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch],
        cwd=ROOT / "bindings/python",
        env=os.environ | {"INLAY_LIBRARY": str(library)},
        check=True,
    )
    [wheel] = scratch.glob("*.whl")
    if not wheel.name.endswith(f"-py3-none-{expected}.whl"):
        sys.exit(f"the wheel for {zig_target} should be {expected}, and is {wheel.name}")


def main() -> None:
    for check, cases in (check_rust_target, RUST_TARGETS), (check_wheel_tag, WHEEL_TAGS):
        for zig_target, expected in cases.items():
            with tempfile.TemporaryDirectory() as scratch:
                check(zig_target, expected, Path(scratch))


if __name__ == "__main__":
    main()
