#!/usr/bin/env python3
"""Counts how many of an engine's games against itself, from the start position, are different.

    tools/different_games.py target/release/inlay Off Standard

It needs python-chess.
"""

import argparse

import chess
import chess.engine


def play(engine: chess.engine.SimpleEngine, nodes: int) -> tuple[chess.Move, ...]:
    board, game = chess.Board(), object()
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        move = engine.play(board, chess.engine.Limit(nodes=nodes), game=game).move
        if not move:
            raise chess.engine.EngineError(f"no move came for {board.fen()}")
        board.push(move)
    return tuple(board.move_stack)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("inlay", help="the engine")
    parser.add_argument("varieties", nargs="+", choices=["Off", "Standard", "Psychological"])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=5000, help="for each move")
    arguments = parser.parse_args()

    with chess.engine.SimpleEngine.popen_uci(arguments.inlay) as engine:
        for variety in arguments.varieties:
            engine.configure({"Variety": variety})
            games = {play(engine, arguments.nodes) for _ in range(arguments.games)}
            print(f"{variety}: {len(games)} different in {arguments.games} games", flush=True)


if __name__ == "__main__":
    main()
