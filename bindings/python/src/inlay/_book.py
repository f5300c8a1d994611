"""The opening book, and what games teach about it."""

from __future__ import annotations

import ctypes
import os
from ctypes import byref
from dataclasses import dataclass

from . import _abi as abi
from ._board import PositionLike
from ._core import Core
from ._game import Game
from ._library import call, encode, encode_path, quick, slow
from ._score import COLORS, Color, read_color


@dataclass(frozen=True, slots=True, kw_only=True)
class BookMove:
    """A move that the book offers, and how the engine has fared with it."""

    move: str
    weight: int
    """Its share of the games, beside the position's other moves."""
    wins: int
    draws: int
    losses: int
    q: float
    """Its Q-value, from a sure loss at -1 to a sure win at 1."""


def list_moves(core: Core, position: PositionLike, chess960: bool | None) -> list[BookMove]:
    core.set_position(core.record_of(position, chess960))
    moves: list[BookMove] = []
    row = abi.BookMove()
    while call(quick.engine_book_move, core.handle, len(moves), byref(row)) == abi.OK:
        wins, draws, losses = row.games
        move, q = row.uci.decode(), row.q / 1e6
        moves.append(
            BookMove(move=move, weight=row.weight, wins=wins, draws=draws, losses=losses, q=q)
        )
    return moves


def learn(core: Core, game: Game, side: Color | bool, result: str | None) -> None:
    record = core.record_of(game.end())
    core.use_chess960(record.chess960)
    texts = map(encode, (record.fen, record.moves, str(result or game.result)))
    call(slow.engine_learn, core.handle, *texts, COLORS.index(read_color(side)))


def learn_pgn(core: Core, path: str | os.PathLike[str], player: str | None) -> int:
    name, games = os.fsdecode(path), ctypes.c_uint64()
    core.use_chess960(core.variant(None))
    arguments = core.handle, encode_path(name), encode(player or ""), byref(games)
    call(slow.engine_learn_pgn, *arguments, on=name)
    return games.value
