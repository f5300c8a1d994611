#!/usr/bin/env python3
"""Measures the anchors of the human levels, and prints the table that would put them right.

    tools/calibrate_levels.py target/release/inlay target/release/inlay-lab --games 200

An anchor from 1350 up plays Stockfish at the same UCI_Elo, and a lower one the anchor above it.
Paste the table into core/src/play/level.rs, build, and repeat until little changes.
"""

import argparse
import bisect
import math
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev

SOURCE = Path(__file__).resolve().parent.parent / "core/src/play/level.rs"
ANCHOR = re.compile(r"\((\d+), Level \{ nodes: ([\d_]+), slack: (\d+) \}\)")
GAME = re.compile(r'\[White "(.*)"\]\n\[Black ".*"\]\n\[Result "(1-0|0-1|1/2-1/2)"\]')
WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
STOCKFISH_LOWEST = 1350
# Closer ratings than this are noise, and would make the slope between two anchors wild.
LEAST_GAP = 100


@dataclass
class Anchor:
    elo: float
    nodes: int
    slack: int


def limited(program: str, name: str, elo: float, nodes: int) -> list[str]:
    level = ["option.UCI_LimitStrength=true", f"option.UCI_Elo={elo:.0f}"]
    return ["--engine", program, f"name={name}", f"nodes={nodes}", *level]


def inlay(arguments: argparse.Namespace, name: str, elo: float) -> list[str]:
    # The level ends each search long before this limit does.
    return limited(arguments.inlay, name, elo, 100_000_000)


def play(arguments: argparse.Namespace, words: list[str]) -> list[float]:
    """The points of the engine called `level`, game by game."""
    with tempfile.TemporaryDirectory() as folder:
        pgn = Path(folder, "games.pgn")
        command = [arguments.lab, "match", *words, "--pgn", pgn, "--games", str(arguments.games)]
        if arguments.openings:
            command += ["--openings", arguments.openings]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        games = GAME.findall(pgn.read_text(encoding="utf-8"))
    return [
        WHITE_POINTS[result] if white == "level" else 1 - WHITE_POINTS[result]
        for white, result in games
    ]


def lead(score: float, games: int) -> float:
    """The Elo that a score is worth; a clean sweep counts as having dropped half a point."""
    score = min(max(score, 0.5 / games), 1 - 0.5 / games)
    return 400 * math.log10(score / (1 - score))


def measure(arguments: argparse.Namespace, anchors: list[Anchor]) -> list[Anchor]:
    """The anchors with their measured ratings, in the same order."""
    measured: list[Anchor] = []
    for index, anchor in reversed(list(enumerate(anchors))):
        if anchor.elo >= STOCKFISH_LOWEST:
            name, rating = "Stockfish", anchor.elo
            opponent = limited(arguments.stockfish, name, rating, arguments.stockfish_nodes)
        else:
            above = anchors[index + 1].elo
            name, rating = f"level {above:.0f}", measured[0].elo
            # A weak player may yet throw a won game away.
            opponent = [*inlay(arguments, name, above), "--no-adjudication"]
        points = play(arguments, inlay(arguments, "level", anchor.elo) + opponent)
        games, score = len(points), fmean(points)
        # A clean sweep has no spread, and takes its margin from the rule of three.
        margin = max(1.96 * stdev(points) / math.sqrt(games), 3 / games)
        low, elo, high = (rating + lead(score + side * margin, games) for side in (-1, 0, 1))
        print(
            f"{anchor.elo:.0f}: {score:.0%} of {games} games against {name}, "
            f"so {elo:.0f} ({low:.0f} to {high:.0f})",
            flush=True,
        )
        elo = min(elo, measured[0].elo - LEAST_GAP) if measured else elo
        measured.insert(0, Anchor(elo, anchor.nodes, anchor.slack))
    return measured


def refit(measured: list[Anchor], elo: float) -> Anchor:
    """The level that should play at `elo`: nodes and slack change by a factor for each point."""
    index = bisect.bisect([anchor.elo for anchor in measured], elo, 1, len(measured) - 1)
    low, high = measured[index - 1], measured[index]
    share = (elo - low.elo) / (high.elo - low.elo)

    def between(start: int, end: int) -> int:
        return max(1, round(start * math.pow(end / start, share)))

    return Anchor(elo, between(low.nodes, high.nodes), between(low.slack, high.slack))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("inlay", help="the engine, built from this checkout")
    parser.add_argument("lab", help="inlay-lab")
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--stockfish-nodes", type=int, default=50_000)
    parser.add_argument("--games", type=int, default=200, help="for each anchor")
    parser.add_argument("--openings", help="a file of openings; random ones without it")
    arguments = parser.parse_args()

    rows = ANCHOR.findall(SOURCE.read_text(encoding="utf-8"))
    anchors = [Anchor(*map(int, row)) for row in rows]
    try:
        measured = measure(arguments, anchors)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"a match failed: {error}")
    for anchor in (refit(measured, anchor.elo) for anchor in anchors):
        nodes = f"{anchor.nodes:_}" if anchor.nodes >= 10_000 else anchor.nodes
        print(f"    ({anchor.elo:.0f}, Level {{ nodes: {nodes}, slack: {anchor.slack} }}),")


if __name__ == "__main__":
    main()
