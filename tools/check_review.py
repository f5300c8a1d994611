"""Measures the review against lichess, against python-chess's replay, and against Stockfish.

    check_review.py themes PUZZLES.csv        the F1 of each theme
    check_review.py verdicts ANALYSED.jsonl   how far our marks and lichess's agree
    check_review.py reasons GAMES.pgn         whether each sentence is true of its line
    check_review.py puzzles GAMES.pgn         whether Stockfish finds one solution too

The last two take the games of players under 1500.
"""

from __future__ import annotations

import argparse
import csv
import json
import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
import chess.engine
from replay_reasons import is_true

import inlay

THEMES = (
    *("fork", "pin", "skewer", "discoveredAttack", "hangingPiece", "trappedPiece"),
    *("backRankMate", "promotion", *(f"mateIn{moves}" for moves in range(1, 6))),
    *("doubleCheck", "smotheredMate", "sacrifice"),
)
GRAVE = ("mistake", "blunder")
BEGINNER = 1500
# A second move is no solution if it is this far behind, on lichess's curve of winning chances.
LEAST_GAP = 0.2


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def check_themes(options: argparse.Namespace) -> None:
    """Each third puzzle is held out: the detection wasn't developed on those."""
    counts: Counter[tuple[str, bool, bool, bool]] = Counter()
    with options.file.open() as file:
        for index, row in enumerate(csv.DictReader(file)):
            board, (mistake, *solution) = inlay.Board(row["FEN"]), row["Moves"].split()
            board.push(mistake)
            ours, theirs = inlay.themes(board, solution), row["Themes"].split()
            counts.update((name, index % 3 == 2, name in ours, name in theirs) for name in THEMES)

    def f1(name: str, *parts: bool) -> str:
        both, ours, theirs = (
            sum(counts[(name, part, *said)] for part in parts)
            for said in ((True, True), (True, False), (False, True))
        )
        score = f"{2 * both / (2 * both + ours + theirs):.2f}" if both + theirs else "-"
        return f"{score:>6} of {both + theirs:<4}"

    print(f"{'F1':<18}{'all':<14}{'developed on':<14}held out")
    for name in THEMES:
        print(f"{name:<16}{f1(name, False, True)}{f1(name, False)}{f1(name, True)}")


def check_verdicts(options: argparse.Namespace) -> None:
    pairs: Counter[tuple[str | None, str]] = Counter()
    for line in options.file.read_text().splitlines():
        game, board = json.loads(line), inlay.Board()
        for move in game["moves"].split():
            board.push(move)
        moves = inlay.review(board, nodes=options.nodes).moves
        theirs = (step.get("judgement", "").lower() for step in game["analysis"])
        pairs.update(zip((move.judgement for move in moves), theirs, strict=False))
    for who, index in (("lichess's", 1), ("our", 0)):
        for name, marks in (("blunders", GRAVE[1:]), ("mistakes and blunders", GRAVE)):
            among = {pair: count for pair, count in pairs.items() if pair[index] in marks}
            agreed = sum(count for pair, count in among.items() if pair[1 - index] in GRAVE)
            print(f"{who} {name} that the other calls either: {share(agreed, sum(among.values()))}")


def beginners_reviews(options: argparse.Namespace) -> Iterator[inlay.Review]:
    def is_wanted(game: inlay.Game) -> bool:
        return all(int(game.headers[f"{side}Elo"]) < BEGINNER for side in ("White", "Black"))

    # The file is in order of rating, so a stride takes some of each.
    for game in islice(filter(is_wanted, inlay.read_pgn(options.file)), options.skip, None, 23):
        yield inlay.review(game, nodes=options.nodes)


def check_reasons(options: argparse.Namespace) -> None:
    blunders = (
        (review.game, move)
        for review in beginners_reviews(options)
        for move in review.moves
        if move.judgement == "blunder"
    )
    kinds: Counter[str] = Counter()
    true = 0
    for game, move in islice(blunders, options.count or 200):
        kinds[move.cause.kind if move.cause else "none"] += 1
        board = chess.Board(game.root().fen())
        for earlier in game.moves[: move.ply - 1]:
            board.push_uci(earlier)
        if move.reason and is_true(
            move.reason, board, [move.move, *move.refutation], move.best_line
        ):
            true += 1
        elif move.reason:
            print(f"untrue: {move.fen} {move.san}: {move.reason}")
    stated = kinds.total() - kinds["none"]
    print(f"true: {share(true, stated)}")
    print(f"concrete: {share(stated - kinds['positional'], kinds.total())}", dict(kinds))


def has_one_solution(puzzle: inlay.Puzzle, oracle: chess.engine.SimpleEngine, nodes: int) -> bool:
    def chances(line: chess.engine.InfoDict) -> float:
        return 1 / (1 + math.exp(-line["score"].relative.score(mate_score=10_000) / 272))

    board = chess.Board(puzzle.fen)
    for ply, move in enumerate(puzzle.solution):
        if ply % 2 == 0:
            best, second = oracle.analyse(board, chess.engine.Limit(nodes=nodes), multipv=2)
            ours, other = best["score"].relative, second["score"].relative
            is_sole_mate = ours >= chess.engine.Mate(2) and other < ours
            is_clear = is_sole_mate or chances(best) - chances(second) >= LEAST_GAP
            if best["pv"][0].uci() != move or not is_clear:
                print(f"{board.fen()} {move}: {best['pv'][0]} {best['score']}, {second['score']}")
                return False
        board.push_uci(move)
    return True


def check_puzzles(options: argparse.Namespace) -> None:
    found = (puzzle for review in beginners_reviews(options) for puzzle in inlay.puzzles(review))
    with chess.engine.SimpleEngine.popen_uci(options.stockfish) as oracle:
        puzzles = list(islice(found, options.count or 100))
        agreed = sum(has_one_solution(puzzle, oracle, options.oracle_nodes) for puzzle in puzzles)
    print(f"one solution: {share(agreed, len(puzzles))}")
    print("by the solver's moves:", dict(Counter(len(p.solution) // 2 + 1 for p in puzzles)))
    print("punishments:", sum(puzzle.is_punishment for puzzle in puzzles))


def main() -> None:
    checks = {"themes": check_themes, "verdicts": check_verdicts}
    checks |= {"reasons": check_reasons, "puzzles": check_puzzles}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("check", choices=checks)
    parser.add_argument("file", type=Path)
    parser.add_argument("--nodes", type=int, default=30_000)
    parser.add_argument("--count", type=int, help="200 blunders, or 100 puzzles")
    parser.add_argument("--skip", type=int, default=0, help="up to 22, for other games")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--oracle-nodes", type=int, default=500_000)
    options = parser.parse_args()
    checks[options.check](options)


if __name__ == "__main__":
    main()
