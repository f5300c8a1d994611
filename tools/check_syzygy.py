#!/usr/bin/env python3
"""Checks that Inlay's Syzygy probes agree with python-chess on random positions.

    cargo build -p inlay-syzygy --example probe
    tools/check_syzygy.py target/debug/examples/probe FOLDER

It needs python-chess, and exits with 1 if any verdict or distance differs.
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path

import chess
import chess.syzygy


def scatter(ending: str, dice: random.Random) -> chess.Board:
    """A legal position of an ending such as KRvKP, with either side as White."""
    first, second = dice.sample(ending.split("v"), 2)
    letters = first + second.lower()
    while True:
        board = chess.Board(None)
        for letter, square in zip(letters, dice.sample(range(64), len(letters)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = dice.choice(chess.COLORS)
        if board.is_valid():
            return board


def with_en_passant(dice: random.Random) -> chess.Board:
    while True:
        board = scatter("KPvKP", dice)
        for move in list(board.generate_legal_moves(board.pawns)):
            board.push(move)
            if board.has_legal_en_passant():
                return board
            board.pop()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("probe", help="the example program of inlay-syzygy")
    parser.add_argument("tables", type=Path)
    parser.add_argument("--positions", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    dice = random.Random(args.seed)
    endings = sorted(path.stem for path in args.tables.glob("*.rtbw"))
    if not endings:
        parser.error(f"{args.tables} holds no tables")
    boards = [scatter(dice.choice(endings), dice) for _ in range(args.positions)]
    if "KPvKP" in endings:
        boards += [with_en_passant(dice) for _ in range(args.positions // 50)]
    fens = "".join(f"{board.fen()}\n" for board in boards)
    answers = subprocess.check_output([args.probe, args.tables], input=fens, text=True)

    differences = 0
    with chess.syzygy.open_tablebase(str(args.tables)) as tables:
        for board, answer in zip(boards, answers.splitlines(), strict=True):
            expected = f"{tables.probe_wdl(board)} {tables.probe_dtz(board)}"
            if answer != expected:
                differences += 1
                print(f"{board.fen()}: {answer}, but python-chess says {expected}")
    print(f"{len(boards)} positions of {len(endings)} endings, {differences} differences")
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main())
