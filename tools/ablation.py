#!/usr/bin/env python3
"""Prints the table of docs/search.md: what each technique of the search saves, and gains.

    tools/ablation.py INLAY [--lab LAB --openings FILE --play TECHNIQUE...]

Each row switches one technique from its default. It gives the nodes of `bench` as a multiple of the
default's. A second table has the Elo against the default of those that --play names.
"""

import argparse
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "core/src/search/techniques.rs"


def switches() -> list[str]:
    """Each technique, with the sign that changes it."""
    source = SOURCE.read_text()
    off = re.findall(r"Self::([A-Z_]+)", source.split("difference(")[1].split(";")[0])
    names = re.findall(r"const ([A-Z_]+) = 1", source)
    return [("+" if name in off else "-") + name.lower() for name in names]


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def nodes(args: argparse.Namespace, switch: str) -> int:
    printed = output(args.inlay, "bench", args.depth, "-o", f"Techniques={switch}")
    return int(printed.splitlines()[-1].split()[0])


def elo(args: argparse.Namespace, switch: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        printed = output(
            *(args.lab, "match", "--games", args.games, "--each", args.limit, "--seed", "1"),
            *("--pgn", f"{folder}/games.pgn"),
            *(("--openings", args.openings) if args.openings else ()),
            *("--engine", args.inlay, "name=switched", f"option.Techniques={switch}"),
            *("--engine", args.inlay),
        )
    figure, margin = re.findall(r"([-+][\d.]+) ± ([\d.]+)", printed)[0]
    return f"{float(figure):+.0f} ± {float(margin):.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("inlay")
    parser.add_argument("--depth", default="11")
    names = [switch[1:] for switch in switches()]
    parser.add_argument("--play", nargs="+", default=[], choices=names, metavar="TECHNIQUE")
    parser.add_argument("--lab", default="inlay-lab")
    parser.add_argument("--openings", help="a file of openings; random ones without it")
    parser.add_argument("--games", default="200")
    parser.add_argument("--limit", default="nodes=10000")
    args = parser.parse_args()

    with ThreadPoolExecutor(2) as pool:
        default, *counts = pool.map(lambda switch: nodes(args, switch), ["", *switches()])
    print(f"| switch | nodes, times the default's {default:,} |\n|---|---|")
    for switch, count in zip(switches(), counts, strict=True):
        print(f"| `{switch}` | {count / default:.2f} |", flush=True)
    if args.play:
        print("\n| switch | Elo (95%) |\n|---|---|")
    for switch in switches():
        if switch[1:] in args.play:
            print(f"| `{switch}` | {elo(args, switch)} |", flush=True)


if __name__ == "__main__":
    main()
