#!/usr/bin/env python3
"""Checks that Inlay's Polyglot keys and moves agree with python-chess.

    tools/check_books.py target/release/inlay BOOK.bin...

It walks each book from the start position, and then a book of its own that is rich in castling,
en passant (legal or not) and promotions. It needs python-chess, and exits with 1 at a difference.
"""

import argparse
import random
import struct
import subprocess
import sys
import tempfile
from collections import Counter, deque
from pathlib import Path

import chess
import chess.polyglot

# A book of fewer entries may hold one side's moves only, so every move of the other is tried.
SMALL_BOOK = 1000
# After a double step each has an en passant capture that would expose the king.
PINNED = [
    "4k3/3p4/8/K3P2r/8/8/8/8 b - - 0 1",
    "4k3/3pr3/8/4P3/8/8/8/4K3 b - - 0 1",
    "8/8/8/8/R2p3k/8/2P1P3/4K3 w - - 0 1",
]


def walk(path: Path, most: int) -> list[chess.Board]:
    """The positions that the book's moves reach, those where it ends among them."""
    boards: dict[int, chess.Board] = {}
    queue = deque([chess.Board()])
    with chess.polyglot.open_reader(path) as book:
        while queue and len(boards) < most:
            board = queue.popleft()
            if boards.setdefault(chess.polyglot.zobrist_hash(board), board) is board:
                moves = [entry.move for entry in book.find_all(board)]
                queue.extend(after(board, move) for move in moves)
                if not moves and len(book) < SMALL_BOOK:
                    replies = (after(board, move) for move in board.legal_moves)
                    queue.extend(reply for reply in replies if book.get(reply))
    return list(boards.values())


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    board = board.copy(stack=False)
    board.push(move)
    return board


def is_special(board: chess.Board, move: chess.Move) -> bool:
    return board.is_castling(move) or board.is_en_passant(move) or move.promotion is not None


def special_positions(dice: random.Random) -> list[chess.Board]:
    boards = [
        after(start, move) for start in map(chess.Board, PINNED) for move in start.legal_moves
    ]
    for _ in range(60):
        board = chess.Board()
        while board.ply() < 120 and (moves := list(board.legal_moves)):
            if board.ep_square or any(is_special(board, move) for move in moves):
                boards.append(board)
            board = after(board, dice.choice(moves))
    return boards


def write_book(path: Path, boards: list[chess.Board], dice: random.Random) -> None:
    """Offers every legal move of each position."""
    entries = {}
    for board in boards:
        key = chess.polyglot.zobrist_hash(board)
        for move in map(
            chess.Move.from_uci, (board.uci(m, chess960=True) for m in board.legal_moves)
        ):
            code = move.to_square | move.from_square << 6 | ((move.promotion or 1) - 1) << 12
            entries[key, code] = dice.randrange(1, 1 << 16)
    path.write_bytes(b"".join(struct.pack(">QHHI", *at, entries[at], 0) for at in sorted(entries)))


def compare(engine: str, path: Path, boards: list[chess.Board]) -> int:
    script = f"setoption name BookFile value {path}\n"
    script += "".join(f"position fen {b.fen(en_passant='fen')}\nbook\nisready\n" for b in boards)
    answers = subprocess.check_output([engine], input=script, text=True).split("readyok")[:-1]
    seen: Counter[str] = Counter(differences=0)
    with chess.polyglot.open_reader(path) as book:
        for board, answer in zip(boards, answers, strict=True):
            expected: Counter[str] = Counter()
            for entry in book.find_all(board):
                expected[entry.move.uci()] += entry.weight
                seen["castlings"] += board.is_castling(entry.move)
                seen["captures en passant"] += board.is_en_passant(entry.move)
            rows = [line.split() for line in answer.splitlines() if " weight " in line]
            if {row[0]: int(row[2]) for row in rows} != expected:
                seen["differences"] += 1
                print(f"{board.fen(en_passant='fen')}: {rows}, but python-chess says {expected}")
    print(
        f"{path.name}: {len(boards)} positions", *(f"{n} {of}" for of, n in seen.items()), sep=", "
    )
    return seen["differences"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engine")
    parser.add_argument("books", type=Path, nargs="*")
    parser.add_argument("--positions", type=int, default=100_000, help="the most for each book")
    args = parser.parse_args()

    differences = sum(compare(args.engine, path, walk(path, args.positions)) for path in args.books)
    with tempfile.TemporaryDirectory() as folder:
        path, dice = Path(folder, "special.bin"), random.Random(1)
        boards = special_positions(dice)
        write_book(path, boards, dice)
        differences += compare(args.engine, path, boards)
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main())
