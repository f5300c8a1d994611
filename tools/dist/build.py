"""Builds a release's files into target/dist, with the root CMakeLists.txt.

    build.py [PLATFORM ...]

Without a platform, it builds all that Linux can. `run` installs its tools first.
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from platforms import FROM_LINUX, PLATFORMS, Platform

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
DIST = TARGET / "dist"
[VERSION] = re.findall(r'(?m)^version = "(.*)"', (ROOT / "Cargo.toml").read_text("utf-8"))


def run(*command: str | Path, env: dict[str, str]) -> None:
    """Keeps the output back unless it fails, since several platforms are built at once."""
    done = subprocess.run(
        command, env=os.environ | env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if done.returncode != 0:
        sys.stderr.buffer.write(done.stdout)
        sys.exit(f"error: this failed: {shlex.join(map(str, command))}")


def rustc_says(*question: str) -> Path:
    return Path(subprocess.check_output(["rustc", "--print", *question], text=True).strip())


def standard_library(platform: Platform) -> dict[str, str]:
    """Has cargo build it from its source, for a target that the toolchain doesn't have."""
    folders = (rustc_says("target-libdir", "--target", each) for each in platform.rust_targets)
    if all(folder.is_dir() for folder in folders):
        return {}
    return {"RUSTC_BOOTSTRAP": "1", "CARGO_UNSTABLE_BUILD_STD": "std,panic_unwind"}


def zig_options(target: str, tools: Path) -> list[str]:
    """Makes Zig's commands look like programs."""
    zig = shlex.quote(f"{sysconfig.get_path('platlib')}/ziglang/zig")
    # Rust calls dlltool by MinGW's name for it.
    commands = {"zig-cc": f"cc -target {target}", "x86_64-w64-mingw32-dlltool": "dlltool"}
    tools.mkdir(parents=True, exist_ok=True)
    for name, command in (commands | {"zig-rc": "rc"}).items():
        (tools / name).write_text(f'#!/bin/sh\nexec {zig} {command} "$@"\n', encoding="utf-8")
        (tools / name).chmod(0o755)
    return [
        f"CMAKE_C_COMPILER={tools / 'zig-cc'}",
        f"CMAKE_RC_COMPILER={tools / 'zig-rc'}",
        "CMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
        "CMAKE_C_STANDARD_LIBRARIES=-lunwind",
    ]


def configure(platform: Platform, work: Path, env: dict[str, str]) -> None:
    options = [*platform.options, "CMAKE_BUILD_TYPE=Release", f"INLAY_CARGO_DIR={work / 'cargo'}"]
    options.append(f"INLAY_PROGRAM={'ON' if platform.has_program else 'OFF'}")
    if platform.zig_target:
        options += zig_options(platform.zig_target, work / "tools")
    else:
        options.append(f"INLAY_RUST_TARGET={';'.join(platform.rust_targets)}")
    if "-linux-" in platform.rust_targets[0]:
        # Unlike the system's, these know every processor.
        tools = rustc_says("target-libdir").parent / "bin"
        options += [f"CMAKE_LINKER={tools}/gcc-ld/ld.lld", f"CMAKE_OBJCOPY={tools}/rust-objcopy"]
    defines = (f"-D{option}" for option in options)
    # Only cargo's work is worth keeping from an earlier run.
    shutil.rmtree(work / "cmake", ignore_errors=True)
    run("cmake", "-S", ROOT, "-B", work / "cmake", *defines, env=env)


def install(work: Path, component: str, prefix: Path) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    run("cmake", "--install", work / "cmake", "--component", component, "--prefix", prefix, env={})


def pack_for_python(kind: str, env: dict[str, str]) -> None:
    run(sys.executable, "-m", "build", kind, "--outdir", DIST, ROOT / "bindings/python", env=env)


def build(name: str) -> None:
    platform, work, package = (
        PLATFORMS[name],
        TARGET / "dist-build" / name,
        f"inlay-{VERSION}-{name}",
    )
    env = standard_library(platform) | {"PATH": f"{work / 'tools'}{os.pathsep}{os.environ['PATH']}"}
    if name.startswith("windows"):
        # The linker keeps unused code there, so only this holds the library to its size.
        env["CARGO_PROFILE_RELEASE_LTO"] = "fat"
    configure(platform, work, env)
    run("cmake", "--build", work / "cmake", "--config", "Release", env=env)

    install(work, "Unspecified", work / package)
    kind = "zip" if name.startswith("windows") else "gztar"
    shutil.make_archive(str(DIST / package), kind, work, package)
    if platform.has_program:
        install(work, "python", work / "python")
        [library] = (work / "python").iterdir()
        tag = platform.wheel_platform or ""
        pack_for_python("--wheel", {"INLAY_LIBRARY": str(library), "INLAY_WHEEL_PLATFORM": tag})
    print(f"built {package}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PLATFORM", help=", ".join(PLATFORMS))
    names = parser.parse_args().names or list(FROM_LINUX)
    for name in set(names) - set(PLATFORMS):
        parser.error(f"there is no platform {name}: choose from {', '.join(PLATFORMS)}")
    # No file of an earlier version or run may pass for one of this.
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir(parents=True)
    # Most of a build is link-time optimisation, which keeps only one core busy.
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(build, names))
    if "linux-x86_64" in names:
        pack_for_python("--sdist", {})


if __name__ == "__main__":
    main()
