"""A game with its tags and annotations, and writing it as PGN."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from . import _abi as abi
from ._board import STARTING_FEN, Board, PositionLike, Record, record_of
from ._errors import PgnError
from ._library import call, encode, place, quick

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
_SETUP_TAGS = ("FEN", "SetUp", "Variant")
STANDARD_TAGS = {name.lower(): name for name in (*_ROSTER, "Result", *_SETUP_TAGS)}


class Event(NamedTuple):
    """One thing in a PGN file."""

    kind: int
    text: str = ""
    value: int = 0
    name: str = ""
    uci: str = ""


Notes = dict[int, list[Event]]
"""The comments, glyphs and variations that follow so many plies of the main line."""


class Game:
    """A game, from `read_pgn` or from the moves that were pushed on a board.

    Unless `headers` has a result, a board that ends where a draw can be claimed is drawn.
    """

    headers: dict[str, str]
    """The tags."""
    moves: list[str]
    """The main line, in UCI."""

    def __init__(
        self, position: PositionLike = STARTING_FEN, headers: Mapping[str, str] | None = None
    ) -> None:
        end = Board(position)
        self._start = record_of(end.root())
        self._notes: Notes = {}
        self.headers, self.moves = dict(headers or {}), end.moves
        if outcome := end.outcome(claim_draw=True):
            self.headers.setdefault("Result", outcome.result)

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2` or `*`: the tag `Result`."""
        return self.headers.get("Result", "*")

    @result.setter
    def result(self, result: str) -> None:
        if result != self.result:
            self.headers["Result"] = result

    def root(self) -> Board:
        """The board before the first move."""
        return self._start.board()

    def end(self) -> Board:
        """The board after the main line, with its history."""
        return self._start._replace(moves=" ".join(self.moves)).board()

    def boards(self) -> Iterator[Board]:
        """The board at the start and after each move, each with its history."""
        board = self.root()
        yield board.copy()
        for move in self.moves:
            board.push(move)
            yield board.copy()

    def comments(self, ply: int) -> list[str]:
        """The comments that follow so many plies of the main line; at 0, those before the game."""
        found, depth = [], 0
        for event in self._notes.get(ply, ()):
            depth += (event.kind == abi.PGN_VARIATION_START) - (event.kind == abi.PGN_VARIATION_END)
            if event.kind == abi.PGN_COMMENT and not depth:
                found.append(event.text)
        return found

    def pgn(self) -> str:
        """The game in export format, with the annotations and variations that it was read with."""
        return write_game(self, self.headers, self._notes)

    def __repr__(self) -> str:
        white, black = (self.headers.get(side, "?") for side in ("White", "Black"))
        return f"<Game {white!r} v {black!r}, {len(self.moves)} plies, {self.result}>"


def game_of(source: Any) -> Game:
    """Takes a python-chess game too, and the history of any board."""
    if isinstance(source, Game):
        return source
    if hasattr(source, "mainline_moves") and hasattr(source, "headers"):
        return Game(source.end().board(), source.headers)
    return Game(source)


def write_game(game: Game, headers: Mapping[str, str], notes: Notes) -> str:
    events = list(_opening(game._start, {**_ROSTER, "Result": "", **headers}, game.result))
    # People put a glyph before the first move, where the export format has none.
    events += [event for event in notes.get(0, ()) if event.kind != abi.PGN_NAG]
    for ply, move in enumerate(game.moves, 1):
        events += [Event(abi.PGN_MOVE, uci=move), *notes.get(ply, ())]
    return _write([*events, Event(abi.PGN_GAME_END, game.result)])


def _opening(start: Record, headers: Mapping[str, str], result: str) -> Iterator[Event]:
    # The writer adds the tags that an unusual start needs, and they can't disagree with the game.
    is_usual = not start.chess960 and start.board() == Board()
    for name, value in {**headers, "Result": result}.items():
        if name not in _SETUP_TAGS or (is_usual and name == "Variant"):
            yield Event(abi.PGN_TAG, str(value), name=_in_ascii(name))
    yield Event(abi.PGN_SETUP, start.fen, start.chess960)


def _in_ascii(name: str) -> str:
    return "".join(letter if letter.isascii() else f"u{ord(letter):04x}" for letter in name)


def _write(events: Iterable[Event]) -> str:
    writer, _memory = place("pgn_writer")
    pieces = []
    for event in events:
        name, text, uci = encode(event.name), encode(event.text), encode(event.uci)
        native = abi.PgnEvent(kind=event.kind, value=event.value, name=name, text=text, uci=uci)
        piece = ctypes.create_string_buffer(256 + 2 * (len(name) + len(text)))
        arguments = writer, ctypes.byref(native), piece, len(piece)
        call(quick.pgn_write, *arguments, raises=PgnError, on=event.name or event.uci or event.text)
        pieces.append(piece.value)
    return b"".join(pieces).decode()
