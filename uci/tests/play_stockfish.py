"""Play quick games against Stockfish, with python-chess as the referee.

usage: play_stockfish.py INLAY [--games 20] [--clock 2] [--increment 0.05] [--overhead 100]

It fails if Inlay makes or shows an illegal move, crashes, hangs or loses on time.
"""

import argparse
import random
import sys
import time

import chess
import chess.engine

# Fixed nodes cost the same on any machine, and leave Inlay games that last.
OPPONENT_LIMIT = chess.engine.Limit(nodes=2000)


def opening(number: int) -> chess.Board:
    """Each opening comes twice, and every fifth is one of Chess960."""
    chooser = random.Random(number // 2)
    board = (
        chess.Board.from_chess960_pos(chooser.randrange(960))
        if number // 2 % 5 == 4
        else chess.Board()
    )
    for _ in range(2):
        board.push(chooser.choice(list(board.legal_moves)))
    return board


def play(
    inlay: chess.engine.SimpleEngine,
    stockfish: chess.engine.SimpleEngine,
    number: int,
    clock: float,
    increment: float,
) -> float:
    """Play one game, and return Inlay's points."""
    board, side, least = opening(number), number % 2 == 0, clock
    while (outcome := board.outcome(claim_draw=board.halfmove_clock >= 8)) is None:
        if board.turn != side:
            move = stockfish.play(board, OPPONENT_LIMIT, game=number).move
        else:
            limit = chess.engine.Limit(
                white_clock=clock, black_clock=clock, white_inc=increment, black_inc=increment
            )
            start = time.monotonic()
            answer = inlay.play(board, limit, game=number, info=chess.engine.INFO_PV)
            clock -= time.monotonic() - start
            if clock < 0:
                sys.exit(f"game {number + 1}: lost on time in {board.fen()}")
            least, clock, move = min(least, clock), clock + increment, answer.move
            # python-chess drops a line that has an illegal move.
            if answer.info.get("pv", [])[:1] != [move]:
                sys.exit(f"game {number + 1}: no legal line begins with {move} in {board.fen()}")
        if move is None or not board.is_legal(move):
            sys.exit(f"game {number + 1}: illegal move {move} in {board.fen()}")
        board.push(move)
    print(
        f"game {number + 1}: {outcome.result()} after {board.ply()} plies;"
        f" least time left {least:.2f} s",
        flush=True,
    )
    return 0.5 if outcome.winner is None else float(outcome.winner == side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inlay")
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--clock", type=float, default=2, help="Inlay's seconds for a game")
    parser.add_argument("--increment", type=float, default=0.05, help="and for each move")
    parser.add_argument(
        "--overhead", type=int, default=100, help="its Move Overhead; raise it on a busy machine"
    )
    arguments = parser.parse_args()
    start = chess.engine.SimpleEngine.popen_uci
    with start(arguments.inlay) as inlay, start(arguments.stockfish) as stockfish:
        inlay.configure({"Move Overhead": arguments.overhead})
        games = range(arguments.games)
        points = sum(
            play(inlay, stockfish, game, arguments.clock, arguments.increment) for game in games
        )
    print(f"{points} of {arguments.games} points, with no illegal move, crash or loss on time")


if __name__ == "__main__":
    main()
