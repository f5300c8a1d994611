#!/usr/bin/env python3
"""Has python-chess replay the games of a match without adjudication, and judge their endings.

    tools/replay_games.py GAMES.pgn...

It fails at an illegal move, a forfeit, a game that went on after its end, or another ending than
the one that the game's last comment names.
"""

import argparse
from collections import Counter
from pathlib import Path

import chess
import chess.pgn


def ending(board: chess.Board) -> str | None:
    """As the lab words it. It claims each draw as soon as that stands on the board."""
    if board.is_checkmate():
        return f"{'Black' if board.turn else 'White'} wins by checkmate"
    draws = {
        "stalemate": board.is_stalemate(),
        "insufficient material": board.is_insufficient_material(),
        "the fifty-move rule": board.is_fifty_moves(),
        "repetition": board.is_repetition(),
    }
    return next((f"Draw by {means}" for means, holds in draws.items() if holds), None)


def replay(game: chess.pgn.Game) -> str:
    """Gives the game's ending, or raises `ValueError`."""
    if game.errors:
        raise ValueError(game.errors[0])
    board = game.board()
    for move in game.mainline_moves():
        if over := ending(board):
            raise ValueError(f"it goes on after '{over}' in {board.fen()}")
        board.push(move)
    # Versions of python-chess keep comments differently, but all write them alike.
    written = game.accept(chess.pgn.StringExporter(columns=None))
    found, claimed = ending(board), " ".join(written.rpartition("{")[2].partition("}")[0].split())
    if found is None or not claimed.endswith(found):
        raise ValueError(f"it says '{claimed}', but the board says '{found}'")
    if game.headers["Result"] != {"W": "1-0", "B": "0-1", "D": "1/2-1/2"}[found[0]]:
        raise ValueError(f"its result isn't that of '{found}'")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    endings: Counter[str] = Counter()
    for path in parser.parse_args().files:
        with path.open(encoding="utf-8") as file:
            while game := chess.pgn.read_game(file):
                try:
                    endings[replay(game)] += 1
                except ValueError as fault:
                    raise SystemExit(f"{path}, round {game.headers['Round']}: {fault}") from None
    for found, count in endings.most_common():
        print(f"{count:5}  {found}")
    print(f"{endings.total():5}  games agree")


if __name__ == "__main__":
    main()
