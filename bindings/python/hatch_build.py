"""Builds the library into a wheel, and puts its sources into an sdist."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

HERE = Path(__file__).resolve().parent
# An sdist carries the workspace inside it, and a checkout around it.
WORKSPACE = HERE / "rust" if (HERE / "rust").is_dir() else HERE.parent.parent
# The program's crate has all of the C interface too, so one file serves the module and the command.
BUILD = ["rustc", "--release", "-p", "inlay-uci", "--lib", "--crate-type", "cdylib"]
SUFFIXES = {".so": "libinlay.so", ".dylib": "libinlay.dylib", ".dll": "inlay.dll"}


def manifest() -> str:
    return (WORKSPACE / "Cargo.toml").read_text(encoding="utf-8")


class Version(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        [metadata["version"]] = re.findall(r'^version = "(.*)"', manifest(), re.MULTILINE)


class Library(BuildHookInterface):  # type: ignore[type-arg, unused-ignore]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = Path(tempfile.mkdtemp())
        files: dict[str, str] = build_data["force_include"]
        licences = [*sorted(WORKSPACE.glob("LICENSE*")), WORKSPACE / "THIRD-PARTY-NOTICES"]
        if self.target_name == "sdist":
            files |= sources(self.scratch) | {str(path): f"rust/{path.name}" for path in licences}
            return
        library = Path(os.environ.get("INLAY_LIBRARY") or build_library())
        name, library = packed_name(library), library.resolve(strict=True)
        if version == "editable":
            shutil.copy(library, HERE / "src/inlay" / name)
        else:
            files[str(library)] = f"inlay/{name}"
        build_data["extra_metadata"] |= {str(path): path.name for path in licences}
        # ctypes ties the wheel to a platform, but to no version of Python.
        build_data.update(pure_python=False, tag=f"py3-none-{platform_tag(library, name)}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.scratch)


def packed_name(library: Path) -> str:
    """The name that the package looks for. An installed library's has a version, as in `.so.0`."""
    for suffix in library.suffixes:
        if suffix in SUFFIXES:
            return SUFFIXES[suffix]
    raise RuntimeError(f"INLAY_LIBRARY must name a shared library, such as libinlay.so: {library}")


def platform_tag(library: Path, name: str) -> str:
    """Whoever has built for an old glibc or another system says so, in INLAY_WHEEL_PLATFORM."""
    if stated := os.environ.get("INLAY_WHEEL_PLATFORM"):
        return stated
    if name == SUFFIXES[".dylib"]:
        return macos_tag(library)
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


def macos_tag(library: Path) -> str:
    """Python may be universal, or for an older macOS, where the library is neither."""
    from macholib import MachO, mach_o  # type: ignore[import-not-found, import-untyped, unused-ignore]

    oldest = {}
    for part in MachO.MachO(str(library)).headers:
        commands = {kind.cmd: command for kind, command, _ in part.commands}
        if mach_o.LC_BUILD_VERSION in commands:
            version = commands[mach_o.LC_BUILD_VERSION].minos
        else:
            version = commands[mach_o.LC_VERSION_MIN_MACOSX].version
        major, minor = version >> 16, version >> 8 & 0xFF
        # From macOS 11 on, pip knows only whole versions.
        cpu = mach_o.CPU_TYPE_NAMES[part.header.cputype].lower()
        oldest[cpu] = (major, minor) if major < 11 else (major + (minor > 0), 0)
    cpu = "universal2" if len(oldest) > 1 else next(iter(oldest))
    return "macosx_{}_{}_{}".format(*max(oldest.values()), cpu)


def build_library() -> str:
    cargo = shutil.which("cargo")
    if cargo is None:
        raise RuntimeError("building Inlay needs Rust 1.94 or later, and cargo is not on the PATH")
    command = [cargo, *BUILD, "--message-format=json-render-diagnostics", "--", "-Cstrip=symbols"]
    output = subprocess.run(command, cwd=WORKSPACE, check=True, stdout=subprocess.PIPE).stdout
    messages = map(json.loads, output.splitlines())
    ours = (each for each in messages if each.get("target", {}).get("name") == "inlay_uci")
    names: list[str] = [name for message in ours for name in message.get("filenames", ())]
    return next(name for name in names if Path(name).suffix in SUFFIXES)


def sources(scratch: Path) -> dict[str, str]:
    """The workspace, cut down to the wheel's crates: each file's place in the sdist, by path."""
    text = manifest()
    short = re.sub(r"(?ms)^(?:default-)?members = \[.*?\]\n", "", text)
    short = short.replace("[workspace]\n", '[workspace]\nmembers = ["uci"]\n')
    (scratch / "Cargo.toml").write_text(short, encoding="utf-8")
    files = {str(scratch / "Cargo.toml"): "rust/Cargo.toml"}
    crates = ["uci", *re.findall(r'path = "(.*?)"', text)]
    paths = [path for crate in crates for path in (WORKSPACE / crate).rglob("*") if path.is_file()]
    for path in [WORKSPACE / "Cargo.lock", *paths]:
        place = path.relative_to(WORKSPACE)
        if "target" not in place.parts and path.suffix != ".remainders":
            files[str(path)] = f"rust/{place.as_posix()}"
    return files
