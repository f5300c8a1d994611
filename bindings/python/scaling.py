"""Measures how labelling scales, in the lazy call and in the command: memory, and two workers.

Run it where the package is installed, on an idle Linux machine with two cores or more.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from benchmark import positions

LAZY = """
import sys, inlay
path, depth, workers, table = sys.argv[1], *map(int, sys.argv[2:])
for result in inlay.Engine(hash_mb=table).analyse_iter(open(path), depth=depth, workers=workers):
    pass
"""
# A child's peak memory counts from its parent's, so the parent is a small one.
LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, file=sys.stderr)
sys.exit(bool(status))
"""
LEAST_SPEED_UP = 1.8
MOST_GROWTH = 1.1


class Cost(NamedTuple):
    wall: float
    processor: float
    megabytes: float


def measure(way: str, path: Path, depth: int, workers: int, table: int) -> Cost:
    arguments = ["-c", LAZY, path, depth, workers, table]
    if way == "command":
        arguments = ["-m", "inlay_command", "analyse", "--file", path, "--depth", depth]
        arguments += ["--workers", workers, "-o", f"Hash={table}"]
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    began = time.perf_counter()
    ran = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return Cost(time.perf_counter() - began, *map(float, ran.stderr.split()[-2:]))


def write(path: Path, fens: list[str], count: int) -> Path:
    with path.open("w") as file:
        file.writelines(f"{fen}\n" for fen in islice(cycle(fens), count))
    return path


def memory(way: str, folder: Path, fens: list[str]) -> bool:
    paths = (write(folder / "fens", fens, count) for count in (100_000, 1_000_000))
    few, many = (measure(way, path, 1, 2, 16) for path in paths)
    print(
        f"{way}: {few.megabytes:.0f} MB for 100,000 positions, and {many.megabytes:.0f} MB for a"
        f" million, which took {many.wall:.0f} s ({many.processor:.0f} s of processor time)"
    )
    return many.megabytes <= MOST_GROWTH * few.megabytes


def speed(way: str, path: Path, depth: int, table: int) -> bool:
    one, two = (measure(way, path, depth, workers, table) for workers in (1, 2))
    print(
        f"{way}, Hash {table}: {one.wall:.1f} s with one worker and {two.wall:.1f} s with two, or"
        f" {one.wall / two.wall:.2f} times; processor time {one.processor:.1f} and"
        f" {two.processor:.1f} s"
    )
    return one.wall >= LEAST_SPEED_UP * two.wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["memory", "speed"])
    parser.add_argument("--positions", type=int, default=8000, help="for speed")
    parser.add_argument("--depth", type=int, default=6, help="for speed")
    options, fens, passed = parser.parse_args(), positions(2000), []
    print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder:
        for way in ("lazy call", "command"):
            if options.what == "memory":
                passed.append(memory(way, Path(folder), fens))
            else:
                path = write(Path(folder) / "fens", fens, options.positions)
                passed += [speed(way, path, options.depth, table) for table in (16, 512)]
    sys.exit(None if all(passed) else "A figure is short of its goal.")


if __name__ == "__main__":
    main()
