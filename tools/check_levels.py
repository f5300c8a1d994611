#!/usr/bin/env python3
"""Compares the human levels with people, on the games that `inlay-lab people` holds out.

    tools/check_levels.py target/release/inlay errors people.pgn
    tools/check_levels.py target/release/inlay habits people.pgn --pgn levels.pgn
    tools/check_levels.py target/release/inlay ladder

errors  what a level's move and the person's lose in the same positions, as Stockfish judges it
habits  first moves, castling and how games end, in a level's games against itself
mating  how a queen or a rook ends a game against a bare king, from the same positions
ladder  each level against the one 200 below

It needs python-chess.
"""

import argparse
import itertools
import math
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

import chess
import chess.engine
import chess.pgn

HELD_OUT = 8
#: People count as of a rating when they are this near to it.
SPREAD = 100
#: lichess's published curve of winning chances, which run from -1 to 1, and its bar for a blunder.
STEEPNESS, BLUNDER = 0.00368208, 0.3

Engine = chess.engine.SimpleEngine
Played = tuple[list[chess.Move], chess.Color]


def people(path: Path, rating: int, *, held_out: bool) -> Iterator[Played]:
    """The moves of each game that isn't bullet, with each side that is near the rating."""
    with path.open(encoding="utf-8-sig") as file:
        for number in itertools.count(1):
            start = file.tell()
            if (tags := chess.pgn.read_headers(file)) is None:
                return
            if "bullet" in tags["Event"].lower() or (held_out and number % HELD_OUT):
                continue
            for side, tag in ((chess.WHITE, "WhiteElo"), (chess.BLACK, "BlackElo")):
                if abs(int(tags[tag]) - rating) <= SPREAD:
                    file.seek(start)
                    game = chess.pgn.read_game(file)
                    yield list(game.mainline_moves()) if game else [], side


class Level:
    def __init__(self, inlay: Engine, rating: int) -> None:
        self.inlay, self.options = inlay, {"UCI_LimitStrength": True, "UCI_Elo": rating}

    def move(self, board: chess.Board) -> chess.Move:
        # The level ends each search long before this limit does.
        move = self.inlay.play(board, chess.engine.Limit(nodes=10**8), options=self.options).move
        assert move is not None
        return move


def play(white: Level, black: Level, fen: str = chess.STARTING_FEN) -> chess.Board:
    board = chess.Board(fen)
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        board.push((white if board.turn else black).move(board))
    return board


def losses(judge: Engine, board: chess.Board, moves: list[chess.Move], nodes: int) -> list[float]:
    """The winning chances that each of the moves gives up. The best move is judged as they are."""
    limit = chess.engine.Limit(nodes=nodes)
    best = judge.analyse(board, limit)["pv"][0]
    chances = {}
    for move in {best, *moves}:
        score = judge.analyse(board, limit, root_moves=[move])["score"].relative
        centipawns = max(-1000, min(1000, score.score(mate_score=100_000)))
        chances[move] = 2 / (1 + math.exp(-STEEPNESS * centipawns)) - 1
    return [max(0.0, chances[best] - chances[move]) for move in moves]


def errors(inlay: Engine, arguments: argparse.Namespace) -> None:
    with Engine.popen_uci(arguments.stockfish) as judge:
        for rating in arguments.ratings:
            turns = [
                (moves, ply)
                for moves, side in people(arguments.people, rating, held_out=True)
                for ply in range(10 + (side == chess.BLACK), len(moves), 2)
            ]
            level, theirs, ours, same = Level(inlay, rating), [], [], []
            for moves, ply in random.Random(1).sample(turns, min(len(turns), arguments.positions)):
                board = chess.Board()
                for move in moves[:ply]:
                    board.push(move)
                drawn = level.move(board)
                lost = losses(judge, board, [moves[ply], drawn], arguments.stockfish_nodes)
                theirs.append(lost[0])
                ours.append(lost[1])
                same.append(drawn == moves[ply])
            blunders = [sum(loss >= BLUNDER for loss in side) for side in (ours, theirs)]
            print(
                f"{rating}: {len(same)} positions, {fmean(same):.1%} of draws are the person's; "
                f"mean loss {fmean(ours):.4f} to people's {fmean(theirs):.4f} "
                f"({fmean(ours) / fmean(theirs):.2f}); blunders {blunders[0]} to {blunders[1]}",
                flush=True,
            )


def describe(games: Iterable[Played]) -> str:
    """The commonest first moves and answers to 1.e4, castling in long games, and their length."""
    first, answers = Counter[str](), Counter[str]()
    castled, lengths = [], []
    for moves, side in games:
        board, has_castled = chess.Board(), False
        for ply, move in enumerate(moves):
            if board.turn == side:
                has_castled |= board.is_castling(move)
                if ply == 0 or (ply == 1 and moves[0].uci() == "e2e4"):
                    (answers if ply else first)[board.san(move)] += 1
            board.push(move)
        lengths.append(len(moves) / 2)
        if len(moves) >= 40:
            castled.append(has_castled)
    shares = [
        ", ".join(f"{san} {count / moves.total():.0%}" for san, count in moves.most_common(4))
        for moves in (first, answers)
    ]
    return (
        f"{shares[0]}; after 1.e4 {shares[1]}; {fmean(castled):.0%} castle in games of 20 moves; "
        f"{fmean(lengths):.0f} moves a game ({len(lengths)} sides)"
    )


def habits(inlay: Engine, arguments: argparse.Namespace) -> None:
    for rating in arguments.ratings:
        level = Level(inlay, rating)
        boards = [play(level, level) for _ in range(arguments.games)]
        own = ((board.move_stack, side) for board in boards for side in chess.COLORS)
        outcomes = (board.outcome(claim_draw=True) for board in boards)
        ends = Counter(outcome.termination.name.lower() for outcome in outcomes if outcome)
        print(f"{rating} people: {describe(people(arguments.people, rating, held_out=False))}")
        print(f"{rating} level:  {describe(own)}; {dict(ends)}", flush=True)
        for board in boards if arguments.pgn else ():
            game = chess.pgn.Game.from_board(board)
            game.headers["White"] = game.headers["Black"] = f"Level {rating}"
            print(game, end="\n\n", file=arguments.pgn)


def is_simple_win(board: chess.Board) -> bool:
    is_bare = board.occupied_co[not board.turn].bit_count() == 1
    return is_bare and bool(board.queens | board.rooks) and not board.is_game_over()


def mating(inlay: Engine, arguments: argparse.Namespace) -> None:
    for rating in arguments.ratings:
        level, theirs, ours = Level(inlay, rating), [], []
        for moves, side in people(arguments.people, rating, held_out=False):
            board = chess.Board()
            start = None
            for move in moves:
                if start is None and board.turn == side and is_simple_win(board):
                    start = board.fen()
                    board.clear_stack()
                board.push(move)
            # A game that ended by the clock or by resigning says nothing of technique.
            if start and board.is_game_over(claim_draw=True):
                theirs.append(board)
                ours += [play(level, level, start) for _ in range(5)]
        for name, boards in (("people:", theirs), ("level: ", ours)):
            lengths = [len(board.move_stack) / 2 for board in boards if board.is_checkmate()]
            pace = f", in {fmean(lengths):.1f} moves" if lengths else ""
            print(f"{rating} {name} {len(lengths)} of {len(boards)} are mates{pace}", flush=True)


def ladder(inlay: Engine, arguments: argparse.Namespace) -> None:
    for rating in arguments.ratings:
        upper, lower, points = Level(inlay, rating), Level(inlay, rating - 200), []
        for game in range(arguments.games):
            is_white = game % 2 == 0
            outcome = (play(upper, lower) if is_white else play(lower, upper)).outcome()
            winner = outcome.winner if outcome else None
            points.append(0.5 if winner is None else float(winner == is_white))
        tally = ", ".join(str(points.count(each)) for each in (1, 0.5, 0))
        print(f"{rating} against {rating - 200}: {fmean(points):.1%} ({tally})", flush=True)


def main() -> None:
    checks = {"errors": errors, "habits": habits, "mating": mating, "ladder": ladder}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("inlay", help="the engine")
    parser.add_argument("check", choices=checks)
    parser.add_argument("people", type=Path, nargs="?", help="lichess games, with both ratings")
    parser.add_argument("--ratings", type=int, nargs="+", default=[1000, 1400, 2000])
    parser.add_argument("--positions", type=int, default=2000, help="for each rating")
    parser.add_argument("--games", type=int, default=200, help="for each rating")
    parser.add_argument("--profile", default="Full")
    parser.add_argument("--pgn", type=argparse.FileType("x"), help="a new file for habits' games")
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--stockfish-nodes", type=int, default=10_000)
    arguments = parser.parse_args()
    if arguments.check != "ladder" and arguments.people is None:
        parser.error(f"{arguments.check} needs a file of people's games")
    try:
        with Engine.popen_uci(arguments.inlay) as inlay:
            inlay.configure({"Profile": arguments.profile})
            checks[arguments.check](inlay, arguments)
    except (OSError, chess.engine.EngineError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
