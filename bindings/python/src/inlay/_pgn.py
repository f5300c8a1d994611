"""Reading games from PGN, as a stream."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable, Iterator, Mapping
from ctypes import byref
from typing import Literal, overload

from . import _abi as abi
from ._board import Record
from ._errors import OptionError, PgnError, log, shorten
from ._game import STANDARD_TAGS, Event, Game
from ._library import call, encode, place, quick
from ._sources import Source, read_chunks
from ._spellings import find_spellings

_ANNOTATIONS = (abi.PGN_MOVE, abi.PGN_COMMENT, abi.PGN_NAG, abi.PGN_VARIATION_START)
_VARIANTS = {None: abi.VARIANT_UNSTATED, False: abi.STANDARD, True: abi.CHESS960}
_KEYWORDS = {
    "variant": "chess960=True or chess960=False",
    "letters": "letters=",
    "encoding": "encoding=",
}
# A game is known to be over only when the next one's first tag has been read.
_LONGEST_TAG = 4100


@overload
def read_pgn(
    source: Source,
    *,
    chess960: bool | None = None,
    letters: str | None = None,
    encoding: str | None = None,
    return_errors: Literal[False] = False,
) -> Iterator[Game]: ...
@overload
def read_pgn(
    source: Source,
    *,
    chess960: bool | None = None,
    letters: str | None = None,
    encoding: str | None = None,
    return_errors: bool,
) -> Iterator[Game | PgnError]: ...
def read_pgn(
    source: Source,
    *,
    chess960: bool | None = None,
    letters: str | None = None,
    encoding: str | None = None,
    return_errors: bool = False,
) -> Iterator[Game | PgnError]:
    """Gives the games of a path or an open file one at a time.

    A path that ends in `.gz`, `.bz2`, `.xz` or `.zst` is unpacked. `chess960` chooses for games
    without a `Variant` tag. `letters` are another language's for king, queen, rook, bishop and
    knight, such as `KDTLS`. `encoding` is for a file that isn't UTF-8, UTF-16 or Windows-1252.

    A game that can't be read raises `PgnError`, after which the same iterator goes on with the
    next. With `return_errors` the error takes the game's place instead. What was mended in a game
    is among its `notices`, and is a warning of the logger `inlay`.
    """
    if isinstance(source, str) and _is_text(source):
        raise PgnError("read_pgn takes a path or a file: wrap text in io.StringIO")
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise PgnError(f"read_pgn takes a path or a file: {shorten(source)}")
    games = map(_logged, Reader(chess960, letters).games(read_chunks(source, encoding)))
    # Unlike a generator, `map` outlives an exception.
    return games if return_errors else map(_game_or_raise, games)


def _is_text(source: str) -> bool:
    looks_like_it = "\n" in source or source.startswith(("[Event ", "1. "))
    return looks_like_it and not os.path.exists(source)


def _logged(game: Game | PgnError) -> Game | PgnError:
    for notice in game.notices if isinstance(game, Game) else ():
        log(notice)
    return game


def _game_or_raise(game: Game | PgnError) -> Game:
    if isinstance(game, PgnError):
        raise game
    return game


class Reader:
    """Reads one file. `names` are what its messages call the options."""

    def __init__(
        self,
        chess960: bool | None = None,
        letters: str | None = None,
        names: Mapping[str, str] = _KEYWORDS,
    ) -> None:
        self._handle, self._memory = place("pgn_reader")
        variant = _VARIANTS[None if chess960 is None else bool(chess960)]
        call(quick.pgn_reader_set_variant, self._handle, variant)
        arguments = self._handle, encode(str(letters or ""))
        call(quick.pgn_reader_set_letters, *arguments, raises=OptionError, on=letters)
        self._names, self._index = names, 0
        self._recent = bytearray()
        # It waits for the next to begin, since comments after a file's last game are that game's.
        self._ended: Game | None = None
        self._chunk, self._offset = b"", ctypes.c_size_t()

    def games(self, chunks: Iterable[bytes]) -> Iterator[Game | PgnError]:
        """A fault of the whole file comes last, and has no `index`."""
        try:
            yield from self._assemble(self._events(chunks))
        except PgnError as error:
            yield from self._release()
            yield error

    def _release(self) -> Iterator[Game]:
        game, self._ended = self._ended, None
        if game is not None:
            yield game

    def _take_bytes(self) -> bytes:
        """The bytes of the game that has just ended, and a little of its neighbours'."""
        end = len(self._recent) - len(self._chunk) + self._offset.value
        taken = bytes(self._recent[:end])
        last_line = max(taken.rfind(b"\n"), taken.rfind(b"\r"), end - _LONGEST_TAG, 0)
        del self._recent[:last_line]
        return taken

    def _events(self, chunks: Iterable[bytes]) -> Iterator[abi.PgnEvent]:
        """Each event lasts until the next."""
        event = abi.PgnEvent()
        for chunk in chunks:
            self._chunk, self._offset.value = chunk, 0
            self._recent += chunk
            arguments = self._handle, chunk, len(chunk), byref(self._offset), byref(event)
            while call(quick.pgn_read, *arguments, raises=PgnError) == abi.OK:
                yield event
        while call(quick.pgn_finish, self._handle, byref(event), raises=PgnError) == abi.OK:
            yield event

    def _assemble(self, events: Iterable[abi.PgnEvent]) -> Iterator[Game | PgnError]:
        game, pieces = Game(), []
        for event in events:
            kind = event.kind
            if self._ended and kind != abi.PGN_COMMENT:
                yield from self._release()
            if kind == abi.PGN_MOVE and not event.depth:
                game.moves.append(event.uci.decode())
            elif kind == abi.PGN_COMMENT and event.value:
                pieces.append(event.text)
            elif kind in _ANNOTATIONS:
                text, pieces = b"".join([*pieces, event.text]).decode(), []
                note = Event(kind, text, event.value, uci=event.uci.decode())
                game._notes.setdefault(len(game.moves), []).append(note)
            elif kind == abi.PGN_VARIATION_END:
                _end_variation(game._notes[len(game.moves)])
            elif kind == abi.PGN_TAG:
                name = event.name.decode()
                game._add_tag(STANDARD_TAGS.get(name.lower(), name), event.text.decode())
            elif kind == abi.PGN_SETUP:
                game._start = Record(event.text.decode(), "", bool(event.value))
            elif kind == abi.PGN_NOTICE:
                game.notices.append(self._message(event))
                is_overruled = event.value == abi.PGN_NOTICE_RESULT_AGAINST_BOARD
                if is_overruled and game.headers.get("Result", "*") == "*":
                    # The game's end will keep it beside the result that counts.
                    game.result = event.name.decode()
            elif kind in (abi.PGN_GAME_END, abi.PGN_ERROR):
                game._spellings = find_spellings(self._take_bytes())
                if kind == abi.PGN_GAME_END:
                    game._end_with(event.text.decode())
                    self._ended = game
                else:
                    yield self._refusal(event)
                game, pieces, self._index = Game(), [], self._index + 1
        for last in self._release():
            if game._notes:
                last._notes.setdefault(len(last.moves), []).extend(game._notes[0])
                last._spellings = find_spellings(self._take_bytes()) | last._spellings
            yield last

    def _message(self, event: abi.PgnEvent) -> str:
        text = event.text.decode()
        for option, name in self._names.items():
            text = text.replace(f"the option `{option}`", name)
        word = f": {shorten(event.name.decode())}" if event.name else ""
        return f"game {self._index + 1}, line {event.line}: {text}{word}"

    def _refusal(self, event: abi.PgnEvent) -> PgnError:
        error = PgnError(self._message(event))
        error.index, error.line = self._index, event.line
        return error


def _end_variation(notes: list[Event]) -> None:
    """One that holds only comments becomes those comments, since other programs would drop it."""
    start = len(notes) - 1
    while notes[start].kind == abi.PGN_COMMENT:
        start -= 1
    if notes[start].kind == abi.PGN_VARIATION_START and start < len(notes) - 1:
        del notes[start]
    else:
        notes.append(Event(abi.PGN_VARIATION_END))
