#!/usr/bin/env python3
"""Checks that a UCI engine mates a bare king with KQ, KR, KBB and KBN inside fifty moves.

    tools/bare_king.py target/release/inlay --option Evaluation=Classic

It needs python-chess and Stockfish, and exits with 1 if any king got away.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import chess
import chess.engine

ENDINGS = ["KQ", "KR", "KBB", "KBN"]


@dataclass
class Player:
    engine: chess.engine.SimpleEngine
    nodes: int

    def move(self, board: chess.Board, game: str) -> chess.Move:
        move = self.engine.play(board, chess.engine.Limit(nodes=self.nodes), game=game).move
        if not move:
            raise chess.engine.EngineError(f"no move came for {board.fen()}")
        return move


def is_won(board: chess.Board) -> bool:
    """Whether the side to move wins, erring towards no: a king near a piece may trap it."""
    hunter, prey = board.turn, board.king(not board.turn)
    bishops = board.pieces_mask(chess.BISHOP, hunter)
    if chess.popcount(bishops) == 2 and chess.popcount(bishops & chess.BB_DARK_SQUARES) != 1:
        return False
    minors = chess.SquareSet(board.bishops | board.knights)
    near = prey is None or any(chess.square_distance(prey, square) <= 2 for square in minors)
    return board.is_valid() and not near


def won_positions(ending: str, seed: int) -> Iterator[chess.Board]:
    generator = random.Random(f"{ending} {seed}")
    while True:
        board = chess.Board(None)
        men = ending + "k"
        for symbol, square in zip(men, generator.sample(chess.SQUARES, len(men)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if is_won(board):
            yield board.mirror() if generator.random() < 0.5 else board


def moves_to_mate(start: chess.Board, hunter: Player, prey: Player) -> int | None:
    board = start.copy()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        player = hunter if board.turn == start.turn else prey
        board.push(player.move(board, game=start.fen()))
    return (len(board.move_stack) + 1) // 2 if board.is_checkmate() else None


def check(ending: str, games: int, seed: int, hunter: Player, prey: Player) -> bool:
    lengths = []
    for _, start in zip(range(games), won_positions(ending, seed), strict=False):
        if length := moves_to_mate(start, hunter, prey):
            lengths.append(length)
        else:
            print(f"no mate from {start.fen()}")
    summary = f"{ending}: {len(lengths)} of {games} mated"
    if lengths:
        summary += f", in {sum(lengths) / len(lengths):.1f} moves and {max(lengths)} at most"
    print(summary, flush=True)
    return len(lengths) == games


def option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write {text!r} as NAME=VALUE")
    return name.strip(), value.strip()


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is no whole number above 0")
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("engine", help="the engine that must mate")
    add("--option", type=option, action="append", default=[], metavar="NAME=VALUE")
    add("--nodes", type=positive, default=100_000, help="for each of its moves")
    add("--defender", default="/usr/games/stockfish", help="the engine with the bare king")
    add("--defender-nodes", type=positive, default=20_000, help="for each of its moves")
    add("--games", type=positive, default=20, help="for each ending")
    add("--ending", choices=ENDINGS, action="append", help="only this ending")
    add("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> int:
    args = arguments()
    start = chess.engine.SimpleEngine.popen_uci
    try:
        with start(args.engine) as engine, start(args.defender) as defender:
            engine.configure(dict(args.option))
            players = Player(engine, args.nodes), Player(defender, args.defender_nodes)
            passed = [check(e, args.games, args.seed, *players) for e in args.ending or ENDINGS]
    except (OSError, chess.engine.EngineError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
