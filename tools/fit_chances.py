"""Fits the review's curve of winning chances to the results of people's games.

    fit_chances.py GAMES.pgn [--cache FILE]

It scores a few positions of each game, and prints the constant of `core/src/review/scale.rs` that
makes the results likeliest, with the curve beside what happened.
"""

from __future__ import annotations

import argparse
import json
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import inlay

POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
FIRST_PLY = 10
PLIES_PER_SAMPLE = 16
# Between unequal players the result says more of them than of the position.
LARGEST_RATING_GAP = 150
DECIDED = 1500
BANDS = (0, 50, 100, 200, 300, 500, 800, DECIDED, math.inf)

Sample = tuple[int, float]
"""The centipawns of the side that is ahead, and the points that it got."""


def samples(path: Path, nodes: int) -> Iterator[Sample]:
    engine, dice = inlay.Engine(), random.Random(1)
    for game in inlay.read_pgn(path):
        white, black = (int(game.headers[f"{side}Elo"]) for side in ("White", "Black"))
        if game.result not in POINTS or abs(white - black) > LARGEST_RATING_GAP:
            continue
        # There the clock decides many games, and a review judges the board.
        if "Bullet" in game.headers.get("Event", ""):
            continue
        board = game.root()
        for ply, move in enumerate(game.moves):
            if ply >= FIRST_PLY and dice.randrange(PLIES_PER_SAMPLE) == 0:
                cp = engine.analyse(board, nodes=nodes).score.white().centipawns()
                yield abs(cp), POINTS[game.result] if cp >= 0 else 1 - POINTS[game.result]
            board.push(move)


def points(cp: int, most: float, halfway: float) -> float:
    """It rises from a half by up to `most`, and at `halfway` centipawns by half of that."""
    cp = min(cp, DECIDED)
    return 0.5 + most * cp / (cp + halfway)


def logistic(cp: int, scale: float) -> float:
    return 1 / (1 + math.exp(-min(cp, DECIDED) / scale))


def surprise(found: Counter[Sample], curve: Callable[[int], float]) -> float:
    """The mean negative log-likelihood of the results."""
    logs = (
        count * (got * math.log(curve(cp)) + (1 - got) * math.log(1 - curve(cp)))
        for (cp, got), count in found.items()
    )
    return -sum(logs) / found.total()


def report(found: list[Sample]) -> None:
    counts = Counter((min(round(cp, -1), DECIDED), got) for cp, got in found)
    best, most, halfway = min(
        (surprise(counts, partial(points, most=most / 100, halfway=halfway)), most, halfway)
        for most in range(30, 51)
        for halfway in range(200, 801, 10)
    )
    rival, scale = min(
        (surprise(counts, partial(logistic, scale=scale)), scale) for scale in range(200, 901, 10)
    )
    print(f"{len(found)} positions: HALF_EDGE_CENTIPAWNS {halfway}")
    print(f"a won game, at 100 points of chances, gets {points(DECIDED, most / 100, halfway):.1%}")
    print(f"log loss {best:.4f}; of the best logistic curve, with a scale of {scale}, {rival:.4f}")
    print("centipawns positions points curve")
    for low, high in pairwise(BANDS):
        if band := [(cp, got) for cp, got in found if low <= cp < high]:
            fitted = fmean(points(cp, most / 100, halfway) for cp, _ in band)
            print(f"{low:>10} {len(band):>9} {fmean(got for _, got in band):>6.1%} {fitted:>5.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="rated games, with WhiteElo and BlackElo")
    parser.add_argument("--nodes", type=int, default=4000)
    parser.add_argument("--cache", type=Path, help="keeps the scores for the next run")
    options = parser.parse_args()
    if options.cache and options.cache.exists():
        found = [(cp, points) for cp, points in json.loads(options.cache.read_text())]
    else:
        found = list(samples(options.games, options.nodes))
    if options.cache:
        options.cache.write_text(json.dumps(found))
    report(found)


if __name__ == "__main__":
    main()
