#!/usr/bin/env python3
"""Measures how a UCI engine without tablebases judges and plays the endings that they have solved.

    tools/check_endings.py target/release/inlay SYZYGY_FOLDER --option EvalFile=next.nnue

It needs python-chess, and the tables for three and four men.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import islice

import chess
import chess.engine
import chess.syzygy
from bare_king import Player, option, positive

WON = 100
FAR_FROM_CONVERSION = range(35, 51)


def scattered(generator: random.Random, ending: str, tries: int = 100) -> Iterator[chess.Board]:
    """Random positions of an `ending` such as KQvKR, with no capture on the board."""
    white, black = ending.split("v")
    for _ in range(tries):
        symbols, board = white + black.lower(), chess.Board(None)
        board.turn = generator.choice(chess.COLORS)
        squares = generator.sample(chess.SQUARES, len(symbols))
        for symbol, square in zip(symbols, squares, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        is_playable = board.is_valid() and not board.is_game_over()
        if is_playable and not any(board.generate_legal_captures()):
            yield board


def sample(
    generator: random.Random, tables: chess.syzygy.Tablebase, is_drawn: bool
) -> Iterator[chess.Board]:
    """Drawn or won positions, evenly over the endings in which such are not too rare."""
    endings = list(chess.syzygy.tablenames(piece_count=4))
    while True:
        boards = scattered(generator, generator.choice(endings))
        yield from islice((b for b in boards if (tables.probe_wdl(b) == 0) == is_drawn), 1)


def misjudged(player: Player, tables: chess.syzygy.Tablebase, count: int, seed: int) -> int:
    """Of `count` endings, half of them drawn, those scored on the wrong side of a pawn."""
    wrong, generator = 0, random.Random(seed)
    for is_drawn in (True, False):
        for board in islice(sample(generator, tables, is_drawn), count // 2):
            info = player.engine.analyse(board, chess.engine.Limit(nodes=player.nodes), game=board)
            score = info["score"].relative.score(mate_score=100_000)
            wrong += (score > WON) - (score < -WON) != tables.probe_wdl(board) // 2
    return wrong


def longest_defence(board: chess.Board, tables: chess.syzygy.Tablebase) -> chess.Move:
    def rank(move: chess.Move) -> tuple[int, int]:
        after = board.copy(stack=False)
        after.push(move)
        return -tables.probe_wdl(after), tables.probe_dtz(after)

    return max(board.legal_moves, key=rank)


def queen_wins(start: chess.Board, player: Player, tables: chess.syzygy.Tablebase) -> bool:
    board = start.copy()
    while board.rooks and board.queens and not board.is_game_over():
        if board.is_fifty_moves() or board.is_repetition():
            return False
        is_ours = board.turn == start.turn
        board.push(player.move(board, start.fen()) if is_ours else longest_defence(board, tables))
    return tables.probe_wdl(board) == (2 if board.turn == start.turn else -2)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("engine")
    add("tables")
    add("--option", type=option, action="append", default=[], metavar="NAME=VALUE")
    add("--positions", type=positive, default=2000, help="to judge, at 20,000 nodes each")
    add("--games", type=positive, default=20, help="of queen against rook, at 100,000 nodes a move")
    add("--seed", type=int, default=1)
    args = parser.parse_args()
    start, open_tables = chess.engine.SimpleEngine.popen_uci, chess.syzygy.open_tablebase
    with start(args.engine) as engine, open_tables(args.tables) as tables:
        engine.configure(dict(args.option))
        wrong = misjudged(Player(engine, 20_000), tables, args.positions, args.seed)
        print(f"{wrong} of {args.positions} endings are on the wrong side of ±{WON}", flush=True)
        boards = scattered(random.Random(args.seed), "KQvKR", sys.maxsize)
        far = (board for board in boards if tables.probe_dtz(board) in FAR_FROM_CONVERSION)
        player = Player(engine, 100_000)
        wins = sum(queen_wins(board, player, tables) for board in islice(far, args.games))
        print(f"the queen beats the rook in {wins} of {args.games} games")


if __name__ == "__main__":
    main()
