#!/usr/bin/env python3
"""Measures `go mate` on problems in EPD with `dm`. It needs the PyPI package `chess`.

It fails if fewer than 80% are found within the nodes, or if any answer is wrong.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine

WANTED_SHARE = 0.8


@dataclass(frozen=True)
class Answer:
    outcome: str
    mate: int | None
    nodes: int
    line_is_whole: bool


def ask(
    engine: chess.engine.SimpleEngine, board: chess.Board, moves: int, nodes: int | None
) -> Answer:
    info = engine.analyse(board, chess.engine.Limit(mate=moves, nodes=nodes), game=object())
    mate, line, end = info["score"].relative.mate(), info.get("pv", []), board.copy()
    for move in line:
        end.push(move)
    is_whole = mate is None or end.is_checkmate() and len(line) == 2 * abs(mate) - (mate > 0)
    return Answer(info["string"].split()[1].rstrip(":"), mate, info["nodes"], is_whole)


def read_problems(path: Path, longest: int) -> list[tuple[chess.Board, int]]:
    lines = filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines())
    problems = [(board, int(str(ops["dm"]))) for board, ops in map(chess.Board.from_epd, lines)]
    return [(board, moves) for board, moves in problems if 0 < moves <= longest]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("problems", type=Path)
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for each problem")
    parser.add_argument("--longest", type=int, default=5, help="the longest mate to try")
    parser.add_argument("--prove", type=int, default=4, help="and to solve with no other limit")
    arguments = parser.parse_args()

    problems = read_problems(arguments.problems, arguments.longest)
    if not problems:
        parser.error("there is no problem that short")
    found: Counter[int] = Counter()
    faults, proved, most_nodes = 0, 0, 0
    with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
        for board, moves in problems:
            answer = ask(engine, board, moves, arguments.nodes)
            found[moves] += answer.outcome == "found" and answer.mate == moves
            checks = [(answer, answer.outcome != "refuted")]
            if moves <= arguments.prove:
                answer = ask(engine, board, moves, None)
                checks.append((answer, (answer.outcome, answer.mate) == ("found", moves)))
                if moves > 1:
                    answer = ask(engine, board, moves - 1, None)
                    checks.append((answer, answer.outcome == "refuted"))
                proved += all(is_right for _, is_right in checks[1:])
                most_nodes = max(most_nodes, *(answer.nodes for answer, _ in checks[1:]))
            for answer, is_right in checks:
                if not (is_right and answer.line_is_whole):
                    faults += 1
                    print(f"{board.epd()} dm {moves}: {answer}")

    for moves, count in sorted(Counter(moves for _, moves in problems).items()):
        print(f"mate in {moves}: {found[moves]} of {count}")
    share = found.total() / len(problems)
    print(f"within {arguments.nodes} nodes: {found.total()} of {len(problems)}, {share:.1%}")
    print(f"found, and none shorter, with no other limit: {proved}, in {most_nodes} nodes at most")
    print(f"wrong answers and broken lines: {faults}")
    return int(faults > 0 or share < WANTED_SHARE)


if __name__ == "__main__":
    sys.exit(main())
