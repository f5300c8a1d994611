"""The platforms of a release, and how CMake is told to build for each."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Platform:
    rust_targets: tuple[str, ...]
    zig_target: str | None = None
    """If this is set, Zig is the C toolchain."""
    options: tuple[str, ...] = ()
    has_program: bool = True
    """Otherwise it has only a static library, and no wheel."""
    wheel_platform: str | None = None
    """The wheel's tag, unless the library tells it."""


def linux(cpu: str) -> Platform:
    # Rust's standard library supports no older glibc.
    return Platform(
        (f"{cpu}-unknown-linux-gnu",),
        zig_target=f"{cpu}-linux-gnu.2.17",
        options=("CMAKE_SYSTEM_NAME=Linux",),
        wheel_platform=f"manylinux_2_17_{cpu}",
    )


def phone(rust_target: str) -> Platform:
    """No C is compiled for a static library, so this takes neither the NDK nor Xcode."""
    return Platform((rust_target,), options=("INLAY_STATIC_ONLY=ON",), has_program=False)


FROM_LINUX = {
    "windows-x86_64": Platform(
        ("x86_64-pc-windows-gnu",),
        zig_target="x86_64-windows-gnu",
        options=("CMAKE_SYSTEM_NAME=Windows",),
        wheel_platform="win_amd64",
    ),
    "linux-x86_64": linux("x86_64"),
    "linux-aarch64": linux("aarch64"),
    "android-arm64": phone("aarch64-linux-android"),
    "ios-arm64": phone("aarch64-apple-ios"),
}

# The release workflow builds these, each on its own system.
FROM_ELSEWHERE = {
    "macos-universal": Platform(
        ("aarch64-apple-darwin", "x86_64-apple-darwin"),
        options=("CMAKE_OSX_ARCHITECTURES=arm64;x86_64", "CMAKE_OSX_DEPLOYMENT_TARGET=11.0"),
    ),
    "ios-simulator-arm64": phone("aarch64-apple-ios-sim"),
    "windows-x86_64-msvc": Platform(
        ("x86_64-pc-windows-msvc",), options=("CMAKE_GENERATOR_PLATFORM=x64",), has_program=False
    ),
}

PLATFORMS = FROM_LINUX | FROM_ELSEWHERE
