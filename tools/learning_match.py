#!/usr/bin/env python3
"""Measures what book learning gains: the same games over XBoard without it, and then with it.

    tools/learning_match.py target/release/inlay --games 400

The opponent is the same engine, which learns nothing. It needs python-chess.
"""

import argparse
import math
import statistics
import tempfile
from pathlib import Path

import chess
from chess.engine import INFO_SCORE, Limit, SimpleEngine

# A game ends once both sides see so many centipawns, or is drawn at so many plies.
DECIDED, LONGEST = 500, 160


def play(engines: dict[chess.Color, SimpleEngine], nodes: int) -> chess.Color | None:
    board, game, scores = chess.Board(), object(), [0, 0]
    while not board.is_game_over() and not board.is_repetition() and board.ply() < LONGEST:
        result = engines[board.turn].play(board, Limit(nodes=nodes), game=game, info=INFO_SCORE)
        board.push(result.move or chess.Move.null())
        score = result.info.get("score")
        scores = [scores[1], score.white().score(mate_score=9999) if score else 0]
        if min(scores) >= DECIDED or max(scores) <= -DECIDED:
            break
    winner = scores[1] > 0 if abs(scores[1]) >= DECIDED else None
    for engine in engines.values():
        engine.send_game_result(board, winner, "adjudication")
    return winner


def run(args: argparse.Namespace, learning_file: str) -> list[float]:
    with (
        SimpleEngine.popen_xboard(args.engine) as us,
        SimpleEngine.popen_xboard(args.engine) as them,
    ):
        us.configure({"OwnBook": True, "BookFile": args.book, "BookLearningFile": learning_file})
        them.configure({"OwnBook": args.opponent_book, "BookFile": args.book})
        points = []
        for game in range(args.games):
            side = game % 2 == 0
            winner = play({side: us, not side: them}, args.nodes)
            points.append(0.5 if winner is None else float(winner == side))
        return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engine")
    parser.add_argument("--book", default="", help="instead of the built-in one")
    parser.add_argument("--opponent-book", action="store_true", help="the opponent uses it too")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=1000)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        for name, path in ("without", ""), ("with", str(Path(folder, "learning"))):
            points = run(args, path)
            margin = 1.96 * statistics.stdev(points) / math.sqrt(len(points))
            wins, draws, losses = map(points.count, (1, 0.5, 0))
            score = f"{statistics.mean(points):.1%} ± {margin:.1%}"
            print(f"{name} learning: +{wins} ={draws} -{losses}, {score}", flush=True)


if __name__ == "__main__":
    main()
