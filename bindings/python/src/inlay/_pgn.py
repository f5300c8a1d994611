"""Reading games from PGN, as a stream."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from ctypes import byref
from typing import Literal, Protocol, overload

from . import _abi as abi
from ._board import Record
from ._errors import PgnError, shorten
from ._game import STANDARD_TAGS, Event, Game
from ._library import call, place, quick

_CHUNK = 1 << 16
_ANNOTATIONS = (
    abi.PGN_MOVE,
    abi.PGN_COMMENT,
    abi.PGN_NAG,
    abi.PGN_VARIATION_START,
    abi.PGN_VARIATION_END,
)


class Readable(Protocol):
    """A file that is open, in binary or as text."""

    def read(self, size: int, /) -> bytes | str: ...


Source = str | os.PathLike[str] | Readable


@overload
def read_pgn(source: Source, *, return_errors: Literal[False] = False) -> Iterator[Game]: ...
@overload
def read_pgn(source: Source, *, return_errors: bool) -> Iterator[Game | PgnError]: ...
def read_pgn(source: Source, *, return_errors: bool = False) -> Iterator[Game | PgnError]:
    """Gives the games of a path or an open file one at a time, whatever their encoding.

    A game that can't be read raises `PgnError`, after which the same iterator goes on with the
    next. With `return_errors` the error takes the game's place instead.
    """
    if isinstance(source, str) and _is_text(source):
        raise PgnError("read_pgn takes a path or a file: wrap text in io.StringIO")
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise PgnError(f"read_pgn takes a path or a file: {shorten(source)}")
    games = _games(_events(_chunks(source)))
    # Unlike a generator, `map` outlives an exception.
    return games if return_errors else map(_game_or_raise, games)


def _is_text(source: str) -> bool:
    looks_like_it = "\n" in source or source.startswith(("[Event ", "1. "))
    return looks_like_it and not os.path.exists(source)


def _game_or_raise(game: Game | PgnError) -> Game:
    if isinstance(game, PgnError):
        raise game
    return game


def _chunks(source: Source) -> Iterator[bytes]:
    with (
        open(source, "rb") if isinstance(source, str | os.PathLike) else nullcontext(source) as file
    ):
        while chunk := file.read(_CHUNK):
            yield chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else bytes(chunk)


def _events(chunks: Iterable[bytes]) -> Iterator[abi.PgnEvent]:
    """Each event lasts until the next."""
    reader, _memory = place("pgn_reader")
    event = abi.PgnEvent()
    for chunk in chunks:
        arguments = reader, chunk, len(chunk), byref(ctypes.c_size_t()), byref(event)
        while call(quick.pgn_read, *arguments, raises=PgnError) == abi.OK:
            yield event
    while call(quick.pgn_finish, reader, byref(event), raises=PgnError) == abi.OK:
        yield event


def _games(events: Iterable[abi.PgnEvent]) -> Iterator[Game | PgnError]:
    game, index, pieces = Game(), 0, []
    for event in events:
        kind = event.kind
        if kind == abi.PGN_MOVE and not event.depth:
            game.moves.append(event.uci.decode())
        elif kind == abi.PGN_COMMENT and event.value:
            pieces.append(event.text)
        elif kind in _ANNOTATIONS:
            text, pieces = b"".join([*pieces, event.text]).decode(), []
            note = Event(kind, text, event.value, uci=event.uci.decode())
            game._notes.setdefault(len(game.moves), []).append(note)
        elif kind == abi.PGN_TAG:
            name = event.name.decode()
            game.headers[STANDARD_TAGS.get(name.lower(), name)] = event.text.decode()
        elif kind == abi.PGN_SETUP:
            game._start = Record(event.text.decode(), "", bool(event.value))
        elif kind in (abi.PGN_GAME_END, abi.PGN_ERROR):
            game.result = event.text.decode()
            yield game if kind == abi.PGN_GAME_END else _refusal(event, index)
            game, index, pieces = Game(), index + 1, []


def _refusal(event: abi.PgnEvent, index: int) -> PgnError:
    word = f": {shorten(event.name.decode())}" if event.name else ""
    error = PgnError(f"game {index + 1}, line {event.line}: {event.text.decode()}{word}")
    error.index, error.line = index, event.line
    return error
