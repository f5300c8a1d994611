#!/usr/bin/env python3
"""Writes the likeliest moves of a Polyglot book in the format of core/src/book/small.rs.

usage: small_book.py core/books/built-in.bin core/books/small.bin
"""

import heapq
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.polyglot

MOVES, MAX_PLIES, MAX_WEIGHT = 160, 16, 15
# A position keeps the moves that have this much of its best one's weight.
LEAST_SHARE = 0.3
# The chance of a move that the book has an answer to but doesn't play, and of people's first moves.
STRAY = 0.01
FIRST_MOVES: dict[tuple[str, ...], float] = {("d2d4",): 0.7, ("c2c4",): 0.15, ("g1f3",): 0.15}

Line = tuple[str, ...]


def likeliest_lines(book: chess.polyglot.MemoryMappedReader) -> dict[Line, int]:
    """Each line with its last move's weight. A position goes on by its likeliest line alone."""
    weights: dict[Line, int] = {}
    waiting: list[tuple[float, Line]] = [(-1.0, ())]
    seen = set()
    while waiting and len(weights) < MOVES:
        chance, line = heapq.heappop(waiting)
        # Chess960's notation has the king take its rook.
        board = chess.Board(chess960=True)
        for uci in line:
            board.push_uci(uci)
        if board.epd() in seen or len(line) == MAX_PLIES:
            continue
        seen.add(board.epd())
        moves = [
            move for move in board.legal_moves if not (move.promotion or board.is_en_passant(move))
        ]
        entries = [entry for entry in book.find_all(board) if entry.move in moves]
        if line and entries:
            weights.setdefault(line, 0)
        for move in moves if entries else ():
            longer = (*line, move.uci())
            heapq.heappush(waiting, (chance * FIRST_MOVES.get(longer, STRAY), longer))
        most = max((entry.weight for entry in entries), default=0)
        entries = [entry for entry in entries if entry.weight >= LEAST_SHARE * most]
        for entry in entries:
            longer = (*line, entry.move.uci())
            weights[longer] = round(MAX_WEIGHT * entry.weight / most)
            share = entry.weight / sum(each.weight for each in entries)
            heapq.heappush(waiting, (chance * share, longer))
    return weights


def encode(weights: dict[Line, int]) -> Iterator[int]:
    for line, weight in sorted(weights.items()):
        move = chess.Move.from_uci(line[-1])
        yield from (move.from_square, move.to_square, 16 * (len(line) - 1) + weight)


if __name__ == "__main__":
    with chess.polyglot.open_reader(sys.argv[1]) as source:
        Path(sys.argv[2]).write_bytes(bytes(encode(likeliest_lines(source))))
