"""Naming the tactics of a line."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable

from . import _abi as abi
from ._board import Board, MoveLike, PositionLike, listed
from ._errors import MoveError
from ._library import call, quick
from ._score import Color, read_color


def themes(
    board: PositionLike,
    line: Iterable[MoveLike],
    *,
    side: Color | bool | None = None,
    chess960: bool | None = None,
) -> list[str]:
    """The tactics of the side that begins a line, with lichess's words.

    A board's last move tells a recapture from a hanging piece. From a position with no last move,
    the line may also begin with the mistake, as lichess's puzzles do, if it ends with the other
    side's mate or gain of material. With `side`, the tactics are that side's in any case.

    >>> themes("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", ["Ra8#"])
    ['mate', 'backRankMate', 'mateIn1']
    """
    start = Board(board, chess960=chess960)
    end = start.copy()
    moves, flags = [end.push(move) for move in listed(line)], 0
    if side is not None and read_color(side) != start.turn:
        flags = abi.THEMES_OF_REPLY
    elif start.moves[-1:] not in ([], ["0000"]):
        moves, flags = [start.pop(), *moves], abi.THEMES_OF_REPLY
    elif (side is not None or start.moves) and len(moves) % 2 == 0:
        # A line that ends with its own side's move is never taken for the other's.
        moves = moves[:-1]
    names = ctypes.create_string_buffer(abi.THEMES_CAPACITY)
    arguments = start._state, " ".join(moves).encode(), flags, names, len(names)
    call(quick.board_themes, *arguments, raises=MoveError)
    return names.value.decode().split()
