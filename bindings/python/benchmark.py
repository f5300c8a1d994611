"""Measures the package beside python-chess with Stockfish, in one run: `make python-bench`.

Each figure is the best of several rounds, in which the two sides take turns.
"""

from __future__ import annotations

import argparse
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import chess
import chess.engine
import psutil  # type: ignore[import-untyped]

import inlay

Clock = Callable[[], float]


@dataclass
class Contest:
    """The same job done both ways, with how many times each call does it."""

    name: str
    goal: int | None
    ours: Callable[[], object]
    our_count: int
    theirs: Callable[[], object]
    their_count: int


def positions(count: int) -> list[str]:
    """Different positions of games that mix random moves with sensible ones."""
    dice, engine, board = random.Random(0), inlay.Engine(), inlay.Board()
    fens: dict[str, None] = {}
    while len(fens) < count:
        is_random = len(board.moves) < 6 or dice.random() < 0.1
        board.push(dice.choice(board.legal_moves) if is_random else engine.play(board, depth=2))
        if board.is_game_over() or len(board.moves) > 100:
            board = inlay.Board()
        elif not board.is_check():
            fens[board.fen()] = None
    return list(fens)


@contextmanager
def start_up(stockfish: str, fens: list[str]) -> Iterator[Contest]:
    def ours() -> None:
        for fen in fens[:20]:
            with inlay.Engine() as engine:
                engine.analyse(fen, depth=1)

    def theirs() -> None:
        for fen in fens[:3]:
            with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
                engine.analyse(chess.Board(fen), chess.engine.Limit(depth=1))

    yield Contest("start, answer once and close", 20, ours, 20, theirs, 3)


@contextmanager
def analysis(stockfish: str, fens: list[str]) -> Iterator[Contest]:
    engine, boards = inlay.Engine(), [chess.Board(fen) for fen in fens[::10]]

    def theirs() -> None:
        for board in boards:
            # A new `game` sends ucinewgame.
            other.analyse(board, chess.engine.Limit(depth=1), game=object())

    def ours() -> None:
        engine.analyse_many(fens, depth=1)

    with chess.engine.SimpleEngine.popen_uci(stockfish) as other:
        yield Contest("analyse_many at depth 1", 20, ours, len(fens), theirs, len(boards))


@contextmanager
def evaluation(stockfish: str, fens: list[str]) -> Iterator[Contest]:
    engine, many, few = inlay.Engine(), fens * 50, fens[::2]
    pipe: Any = subprocess.Popen(stockfish, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def theirs() -> None:
        for fen in few:
            pipe.stdin.write(f"position fen {fen}\neval\n".encode())
            pipe.stdin.flush()
            next(line for line in pipe.stdout if line.startswith(b"Final evaluation"))

    def ours() -> None:
        engine.evaluate_many(many)

    with pipe:
        # It has no goal, since a better network lowers the ratio.
        yield Contest("evaluate_many", None, ours, len(many), theirs, len(few))


@contextmanager
def move_lists(stockfish: str, fens: list[str]) -> Iterator[Contest]:
    our_boards = [inlay.Board(fen) for fen in fens] * 10
    their_boards = [chess.Board(fen) for fen in fens]

    def ours() -> int:
        return sum(len(board.legal_moves) for board in our_boards)

    def theirs() -> int:
        # Given the generator itself, `list` would make the moves twice, once only to count them.
        return sum(len(list(board.generate_legal_moves())) for board in their_boards)

    yield Contest("a list of legal moves", 10, ours, len(our_boards), theirs, len(their_boards))


def processor_time() -> float:
    """That of this process and all of its children, which other programs disturb far less."""
    me = psutil.Process()
    while True:
        ended = sum(me.cpu_times()[2:4])
        with suppress(psutil.NoSuchProcess):
            living = sum(sum(child.cpu_times()[:2]) for child in me.children())
            # A child that was reaped meanwhile would count twice, or not at all.
            if ended == sum(me.cpu_times()[2:4]):
                return float(time.process_time() + ended + living)


def microseconds(work: Callable[[], object], count: int, clock: Clock) -> float:
    began = clock()
    work()
    return 1e6 * (clock() - began) / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stockfish", default=shutil.which("stockfish") or "/usr/games/stockfish")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    clock = processor_time if options.cpu else time.perf_counter
    fens, is_short = positions(2000), False
    print(f"Inlay {inlay.__version__}, python-chess {chess.__version__}, {options.stockfish}")
    print(f"{'microseconds each':30}{'Inlay':>10}{'peer':>12}{'ratio':>8}{'goal':>6}")
    for prepare in (start_up, analysis, evaluation, move_lists):
        ours, theirs = [], []
        with prepare(options.stockfish, fens) as contest:
            for _ in range(options.rounds):
                ours.append(microseconds(contest.ours, contest.our_count, clock))
                theirs.append(microseconds(contest.theirs, contest.their_count, clock))
        ratio = min(theirs) / min(ours)
        goal = contest.goal or ""
        print(f"{contest.name:30}{min(ours):10.2f}{min(theirs):12.1f}{ratio:8.1f}{goal:6}")
        is_short |= ratio < (contest.goal or 0)
    sys.exit("A ratio is short of its goal." if is_short else None)


if __name__ == "__main__":
    main()
