#!/usr/bin/env python3
"""Has python-chess play whole games over XBoard, and over UCI with lichess-bot's settings.

    tools/check_games.py target/release/inlay SYZYGY_FOLDER

It needs python-chess, and fails at an illegal move, an error, or a line that python-chess doesn't
expect. Clocks run, but none is judged, since a busy machine would fail that.
"""

import argparse
import logging
import time
from pathlib import Path

import chess
from chess.engine import INFO_ALL, Limit, Mate, PlayResult, SimpleEngine

QUEEN_AGAINST_ROOK = "8/8/8/8/2r5/8/2k5/K6Q w - - 0 1"
SECONDS, INCREMENT = 1.0, 0.01


class Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def require(condition: object, fault: str) -> None:
    if not condition:
        raise SystemExit(f"failed: {fault}")


def play(
    name: str, engines: list[SimpleEngine], board: chess.Board, limit: Limit | None, ponder: bool
) -> list[PlayResult]:
    """Plays to the end, on a clock if there is no `limit`."""
    clocks, results = [SECONDS, SECONDS], []
    # `claim_draw` would also end a game that the winning side merely could draw with its next move.
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        side, started = board.ply() % 2, time.monotonic()
        clock = Limit(
            white_clock=clocks[0], black_clock=clocks[1], white_inc=INCREMENT, black_inc=INCREMENT
        )
        # python-chess keeps the board. If later moves made it the one being pondered on, it would
        # begin the next game with `ponderhit`.
        result = engines[side].play(
            board.copy(), limit or clock, game=name, info=INFO_ALL, ponder=ponder
        )
        clocks[side] = max(clocks[side] - (time.monotonic() - started), 0.001) + INCREMENT
        move = result.move or chess.Move.null()
        require(board.is_legal(move), f"{name}: {move} in {board.fen()}")
        board.push(move)
        results.append(result)
    for engine in engines:
        engine.send_game_result(board)
        engine.ping()
    print(f"{name}: {board.result(claim_draw=True)} in {len(results)} plies")
    return results


def play_ending(name: str, engines: list[SimpleEngine], limit: Limit | None) -> None:
    board = chess.Board(QUEEN_AGAINST_ROOK)
    results = play(f"{name}, KQ against KR", engines, board, limit, ponder=limit is None)
    require(board.result() == "1-0", "the queen wins")
    require(results[0].info.get("tbhits"), "the tables' hits are reported")


def check_xboard(engines: list[SimpleEngine], tables: Path) -> None:
    for engine in engines:
        engine.configure({"memory": 32, "cores": 2, "egtpath syzygy": str(tables), "OwnBook": True})
        engine.configure({"Resign": False})
    play("XBoard, clock and pondering", engines, chess.Board(), None, ponder=True)
    play(
        "XBoard, Chess960", engines, chess.Board.from_chess960_pos(3), Limit(depth=3), ponder=False
    )
    play("XBoard, nodes", engines, chess.Board(), Limit(nodes=500), ponder=False)
    play_ending("XBoard", engines, Limit(depth=2))

    board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    require(engines[0].analyse(board, Limit(depth=3))["score"].white() == Mate(1), "analysis")
    only = chess.Move.from_uci("a1a2")
    line = engines[0].analyse(board, Limit(depth=3), root_moves=[only])["pv"]
    require(line[0] == only, "analysis of one move")


def check_uci(engines: list[SimpleEngine], tables: Path) -> None:
    settings = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "UCI_ShowWDL": True}
    for engine in engines:
        engine.configure({**settings, "SyzygyPath": str(tables)})
    results = play("UCI, clock and pondering", engines, chess.Board(), None, ponder=True)
    # A move that pondering had already found comes with no new line.
    scored = [result.info for result in results if "score" in result.info]
    require(scored and all("wdl" in info for info in scored), "each score has its chances")
    require(any(result.ponder for result in results), "there are moves to ponder on")
    play_ending("UCI", engines, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engine")
    parser.add_argument("tables", type=Path, help="Syzygy tables for three and four pieces")
    args = parser.parse_args()

    complaints = Complaints()
    logging.getLogger("chess.engine").addHandler(complaints)
    for start, check in (
        (SimpleEngine.popen_xboard, check_xboard),
        (SimpleEngine.popen_uci, check_uci),
    ):
        with start(args.engine, timeout=60) as white, start(args.engine, timeout=60) as black:
            check([white, black], args.tables)
            white.quit()
            black.quit()
    require(not complaints.messages, "\n".join(complaints.messages))


if __name__ == "__main__":
    main()
